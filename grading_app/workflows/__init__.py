"""What a user does, one module each. A function takes the study's name first and the workspace as `db`.

Modules import the heavy layers inside the functions that need them, so that `blindgrade status` starts quickly.
"""

from grading_app.store import Db

__all__ = ["Db"]

"""From a study's tables to one typed `Results`. Nothing here reads or writes anything."""

from grading_app.analysis.families import family, sharing_family
from grading_app.analysis.results import Results

__all__ = ["Results", "family", "sharing_family"]

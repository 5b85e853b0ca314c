"""Files in and out. Importing this loads neither pandas nor pyarrow."""

from grading_app.formats.columns import ROLES
from grading_app.formats.dataset import Preview, preview, read_dataset
from grading_app.formats.grades import read_grades
from grading_app.formats.rubrics import parse_rubric, read_rubric, rubric_text
from grading_app.formats.sources import Source, Upload
from grading_app.formats.text import read_text
from grading_app.formats.yaml_files import read_facts

__all__ = [
    "ROLES",
    "Preview",
    "Source",
    "Upload",
    "parse_rubric",
    "preview",
    "read_dataset",
    "read_facts",
    "read_grades",
    "read_rubric",
    "read_text",
    "rubric_text",
]

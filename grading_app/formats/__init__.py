"""Files in and out. Importing this loads neither pandas nor pyarrow.

A source is opened as tables of text (`opening`). Each gets a `layout`, by which its rows become `entries` and `votes`.
Entries are gathered into cases and outputs (`gathering`), and votes are checked into `grades`.
"""

from grading_app.formats.columns import ROLES
from grading_app.formats.reading import Preview, preview, read_dataset, read_grades
from grading_app.formats.records import write_grades, write_outputs
from grading_app.formats.rubrics import parse_rubric, read_rubric, rubric_text
from grading_app.formats.saving import save
from grading_app.formats.sources import Files, Upload, each_source
from grading_app.formats.text import read_text
from grading_app.formats.writing import FORMATS, table_format, write_table
from grading_app.formats.yaml_files import read_facts

__all__ = [
    "FORMATS",
    "ROLES",
    "Files",
    "Preview",
    "Upload",
    "each_source",
    "parse_rubric",
    "preview",
    "read_dataset",
    "read_facts",
    "read_grades",
    "read_rubric",
    "read_text",
    "rubric_text",
    "save",
    "table_format",
    "write_grades",
    "write_outputs",
    "write_table",
]

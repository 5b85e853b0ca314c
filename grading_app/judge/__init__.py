"""LLM judges: their definitions, the prompt of each pass, and the verdict in a reply. Nothing here makes a call."""

from grading_app.judge.definition import Definition, built_in_definition, read_definition
from grading_app.judge.fields import safe_columns
from grading_app.judge.prompt import Prompter
from grading_app.judge.verdict import Answer, read_answer

__all__ = ["Answer", "Definition", "Prompter", "built_in_definition", "read_answer", "read_definition", "safe_columns"]

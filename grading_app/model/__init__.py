"""The frozen types that every layer shares. Importing them loads nothing heavy."""

from grading_app.model.blind import BlindItem, BlindOutput, Masked
from grading_app.model.content import Case, Dataset, Image, Output, System
from grading_app.model.conversation import Message, ToolCall, read_conversation, write_conversation
from grading_app.model.estimate import Estimate
from grading_app.model.grade import Blindness, Grade, Grader, Kind, Order, Reason, Status, Winner
from grading_app.model.items import Item, OutputRef
from grading_app.model.person import OWNER, Person
from grading_app.model.rubric import Criterion, Level, Mode, Rubric
from grading_app.model.study import Batch, Settings, Study, Tables

__all__ = [
    "OWNER",
    "Batch",
    "BlindItem",
    "BlindOutput",
    "Blindness",
    "Case",
    "Criterion",
    "Dataset",
    "Estimate",
    "Grade",
    "Grader",
    "Image",
    "Item",
    "Kind",
    "Level",
    "Masked",
    "Message",
    "Mode",
    "Order",
    "Output",
    "OutputRef",
    "Person",
    "Reason",
    "Rubric",
    "Settings",
    "Status",
    "Study",
    "System",
    "Tables",
    "ToolCall",
    "Winner",
    "read_conversation",
    "write_conversation",
]

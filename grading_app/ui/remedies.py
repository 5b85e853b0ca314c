"""Messages name the terminal's options. On a page they name the fields that do the same."""

import re

COLUMN_FIELDS = {
    "prompt": "Prompt",
    "output": "Output",
    "system": "System",
    "case_id": "Case id",
    "reference": "Reference",
    "context": "Context",
    "image": "Image",
    "trial": "Trial",
    "label": "Label",
    "grader": "Rater",
    "note": "Note",
    "verdict": "Judge’s verdict",
    "versus": "Versus",
    "grade": "Grade",
}

ON_THE_PAGE = {
    "--system": "the System name field",
    "--rubric pass-fail": "pass-fail",
    "--rubric": "rubric",
    "--as-me": "“These labels are mine”",
    "with `blindgrade add-grades`": "on its Settings page",
    "with `blindgrade add`": "on the study’s Settings page",
    "pass --allow-same-family": "allow it below",
    "Name the variable that holds it with --key-env": "Paste it under API key",
    "name another endpoint with --base-url": "paste the key under API key",
    "Give --price": "Give a price under More",
    "Give a price to see the cost": "Give a price under More to see the cost",
    "a lower --concurrency": "fewer calls at a time",
    "leave out --labelled": "judge every item",
    "end it with --stop": "stop it",
    "Give --name": "Give it a name of",
    "give --verdict-pattern": "give a verdict pattern",
    "--baseline SYSTEM": "a system in use today",
}

_COLUMN = re.compile(rf"--column ({'|'.join(COLUMN_FIELDS)})=(?:\S*[^\s.,:])?")


def on_the_page(message: str) -> str:
    message = _COLUMN.sub(lambda found: f"the {COLUMN_FIELDS[found[1]]} field", message)
    message = message.replace("field the", "field and the")
    for option, field in ON_THE_PAGE.items():
        message = message.replace(option, field)
    return message

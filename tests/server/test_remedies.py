import ast
from pathlib import Path

import grading_app
from grading_app.ui import remedies


def test_every_phrase_that_a_page_rewords_is_still_in_some_message():
    sources = (path for path in Path(grading_app.__file__).parent.rglob("*.py") if path != Path(remedies.__file__))
    nodes = (node for path in sources for node in ast.walk(ast.parse(path.read_bytes())))
    messages = "\n".join(node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str))
    assert [phrase for phrase in remedies.ON_THE_PAGE if phrase not in messages] == []


def test_a_column_option_becomes_its_field():
    assert remedies.on_the_page("Name it with --column case_id=NAME.") == "Name it with the Case id field."

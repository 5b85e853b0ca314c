"""Choose how a text is shown."""

from markdown_it import MarkdownIt

_PARSER = MarkdownIt("zero", {"breaks": True}).enable(["fence", "list", "heading", "newline", "backticks"])


def to_html(text: str) -> str:
    """The text as safe HTML."""
    return str(_PARSER.render(text)) if text.strip() else '<p class="empty">(empty)</p>'

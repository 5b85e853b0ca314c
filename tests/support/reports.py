"""Reports from tables, and what a reader would see in them."""

from datetime import date
from html.parser import HTMLParser

from markdown_it import MarkdownIt

from grading_app.analysis import analyse
from grading_app.report.document import Section
from grading_app.report.subject import Subject


def subject_of(tables):
    return Subject(analyse(tables), "1.2.3", date(2026, 1, 2))


def flattened(blocks):
    for block in blocks:
        yield block
        if isinstance(block, Section):
            yield from flattened(block.blocks)


class Page(HTMLParser):
    """The tags, attributes and text of some HTML. Styles are not text."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text, self._in_style = set(), set(), "", False
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attributes)
        self._in_style = tag == "style"

    def handle_data(self, data):
        self.text += "" if self._in_style else data


def read_markdown(text):
    """As a permissive viewer would show it, with raw HTML let through."""
    return Page(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(text))

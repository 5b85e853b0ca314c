"""Hard texts for the markup, and a reading of HTML that does not depend on the code under test."""

from html.parser import HTMLParser

HOSTILE = {
    "stars": "*a " * 60_000,
    "nested stars": "*a " * 20_000 + "b* " * 20_000,
    "backticks": "".join("`" * length + "a" for length in range(1, 600)),
    "dollars": "$a " * 60_000,
    "open formulas": "\\( \\[ " * 30_000,
    "many formulas": "$x^2$ " * 30_000,
    "quotations": "> " * 50_000 + "a",
    "lazy quotations": "> # a\nb\n" * 20_000,
    "lists": "".join(" " * (2 * depth) + "- a\n" for depth in range(400)),
    "table": "|a" * 20_000 + "\n" + "|-" * 20_000 + "\n" + "|a\n" * 20_000,
    "table of dollars": "a|b\n" + "|$a \\(" * 30_000,
    "heading": "# a" + " " * 90_000 + "#" * 90_000 + "b",
    "brackets": "[" * 90_000 + "]" * 90_000,
    "unclosed comments": "```c\n" + "/* a (\n" * 4_000,
    "unclosed calls": "```java\n" + ("a " * 400 + "\n") * 35,
    "macros": "$$\\def\\a{\\a\\a}\\a$$",
    "lines": "\n" * 190_000 + "a",
    "huge": "word <b> " * 500_000,
}


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.text, self.tags, self.attributes = "", [], set()
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes.update(name for name, _ in attrs)

    def handle_data(self, data):
        self.text += data

"""Results as a reader gets them.

`parts` turns `Results` into the blocks of `document`, once. `as_text`, `as_markdown` and `as_html` lay out any such
blocks, and `cells` makes figures and tables for them. `as_json` is for programs.
"""

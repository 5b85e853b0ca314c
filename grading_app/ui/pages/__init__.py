"""One module a page, each with `show(visit)`. A page imports what is heavy only when it is shown."""

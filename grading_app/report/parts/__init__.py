"""Turns `Results` into a document's blocks, a topic to a module."""

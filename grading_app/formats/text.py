"""Bytes to text, however the file was saved."""

import codecs
from pathlib import Path

from grading_app.errors import InputError
from grading_app.formats.sources import read_bytes


def read_text(path: str | Path) -> str:
    """A text file in any usual encoding, with plain line ends."""
    return decode(read_bytes(path), str(path)).replace("\r\n", "\n")


def decode(data: bytes, name: str) -> str:
    try:
        return data.decode("utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig")
    except UnicodeDecodeError:
        try:
            return data.decode("cp1252")
        except UnicodeDecodeError:
            raise InputError(f"{name} is not text in a known encoding. Save it as UTF-8.") from None

"""A user's file, as bytes and as text."""

import logging
import sys
from contextlib import nullcontext
from pathlib import Path

from bayes_arcade.core.errors import InputError

MEGABYTE = 2**20


def read_bytes(path: str, most_megabytes: int) -> bytes:
    """The path `-` is standard input."""
    most = most_megabytes * MEGABYTE
    too_large = InputError(f"the file is larger than the limit of {most_megabytes} MB")
    try:
        if path != "-" and Path(path).stat().st_size > most:
            raise too_large
        with nullcontext(sys.stdin.buffer) if path == "-" else Path(path).open("rb") as file:
            saved = file.read(most + 1)
    except OSError as error:
        raise InputError(f"cannot read the file ({error.strerror})") from None
    if len(saved) > most:
        raise too_large
    return saved


def as_text(saved: bytes) -> str:
    """From UTF-8, UTF-16 or Windows-1252."""
    from bs4.dammit import UnicodeDammit

    logging.getLogger("bs4.dammit").disabled = True  # or it prints a warning of its own
    text = UnicodeDammit(saved, user_encodings=["utf-8", "windows-1252"]).unicode_markup if saved else ""
    if text is None or "\0" in text or text.startswith(("PK\3\4", "%PDF")):
        raise InputError("this is a binary file, not text; save it as CSV or plain text in UTF-8")
    return text

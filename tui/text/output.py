"""Printing lines safely."""

import re
import sys
from collections.abc import Iterable

from bayes_arcade.core.wording import printable
from bayes_arcade.tui.terminal.ascii import is_unicode, to_ascii


def print_lines(lines: Iterable[str], *, ascii_only: bool = False, err: bool = False) -> None:
    """With control codes spelt out, and in ASCII if the locale needs that."""
    text = "".join(f"{printable(line)}\n" for line in lines)
    (sys.stderr if err else sys.stdout).write(to_ascii(text) if ascii_only or not is_unicode() else text)


def print_json(value: object) -> None:
    """On one line, in ASCII. Python's own encoder takes five times as long over many floats."""
    import json

    import msgspec

    text = msgspec.json.format(msgspec.json.encode(value, enc_hook=float), indent=0).decode()
    print(text if text.isascii() else re.sub(r"[^ -~]+", lambda run: json.dumps(run[0])[1:-1], text))

"""Printing lines safely."""

import sys
from collections.abc import Iterable

from bayes_arcade.core.wording import printable
from bayes_arcade.tui.terminal.ascii import is_unicode, to_ascii


def print_lines(lines: Iterable[str], *, ascii_only: bool = False, err: bool = False) -> None:
    """With control codes spelt out, and in ASCII if the locale needs that."""
    text = "".join(f"{printable(line)}\n" for line in lines)
    (sys.stderr if err else sys.stdout).write(to_ascii(text) if ascii_only or not is_unicode() else text)

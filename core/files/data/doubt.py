"""The refusal of a file that could be meant in more than one way."""

import shlex
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bayes_arcade.core.errors import InputError
from bayes_arcade.core.wording import printable


class Offer(NamedTuple):
    """One way to read the file, and the options that pick it."""

    options: Mapping[str, str]  # a flag's value is empty
    meaning: str


class Doubt(InputError):
    """Each offer is tried on the file before it is shown, so that none is suggested that would fail."""

    def __init__(self, problem: str, offers: Sequence[Offer], place: str = "") -> None:
        super().__init__(problem, place)
        self.offers = offers


def command(options: Mapping[str, str]) -> str:
    """Options as they would be typed at a shell."""
    typed = [word for name, value in options.items() for word in (f"--{name}", value) if word]
    return printable(shlex.join(typed))

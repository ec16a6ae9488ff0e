"""Saying and asking, line by line. Every prompt is one whole line that starts with ">"."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import TextIO, TypeVar

from bayes_arcade.core import numbers
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.wording import choices, folded, listed, printable, quoted
from bayes_arcade.tui.terminal.ascii import to_ascii
from bayes_arcade.tui.visit import Visit

T = TypeVar("T")


class Quit(Exception):
    """The player has typed quit, or their input has ended."""


class Console:
    """A player's two streams."""

    def __init__(self, visit: Visit, source: TextIO, sink: TextIO) -> None:
        self._visit, self._source, self._sink = visit, source, sink
        self._trouble = ""

    def say(self, *lines: str) -> None:
        """Print lines, with their control codes spelt out."""
        for line in map(printable, lines):
            print(to_ascii(line) if self._visit.is_ascii else line, file=self._sink)

    def ask(self, prompt: str, read: Callable[[str], T]) -> T:
        """Ask until `read` accepts a line. Quitting, or the end of input, raises Quit."""
        while True:
            if self._visit.trouble != self._trouble:
                self._trouble = self._visit.trouble
                self.say(self._trouble or "Progress is being saved again.")
            self.say(f"> {prompt}")
            self._sink.flush()
            line = self._source.readline(self._visit.limits.longest_field)
            if not line or line.strip().lower() in ("q", "quit"):
                raise Quit
            if line.strip().lower() in ("help", "?"):
                self.say("Type one of the things that the prompt lists, by its name or its number, or quit.")
                continue
            try:
                return read(line.strip())
            except InputError as error:
                self.say(f"Error: {self._visit.explain(error)}")

    def choose(self, prompt: str, options: Mapping[str, T], others: Mapping[str, T] = {}) -> T:
        """One of the numbered options, or of the `others`, which have only names."""
        also = f", or {listed(others, 'or')}" if others else ""
        return self.ask(f"{prompt} Type {numbered(options)}{also}:", partial(read_choice, options, others))


def numbered(names: Iterable[str]) -> str:
    """`1) this, 2) that`"""
    return ", ".join(f"{number}) {name}" for number, name in enumerate(names, 1))


def read_choice(options: Mapping[str, T], others: Mapping[str, T], text: str) -> T:
    """By its name, its name without a leading verb, or its number."""
    known = {folded(name): one for name, one in {**others, **options}.items()}
    for name in (text, f"call {text}", f"buy {text}"):
        if folded(name) in known:
            return known[folded(name)]
    if text.isdecimal():
        return list(options.values())[numbers.count(text, 1, len(options)) - 1]
    raise InputError(f"{quoted(text)} is not a move; {choices(text, list(options))}")

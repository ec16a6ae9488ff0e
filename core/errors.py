"""The one error that is the user's to fix."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(Exception):
    """Its message names the value and what would be right; `place` says where the value stood."""

    def __init__(self, problem: str, place: str = "") -> None:
        super().__init__(f"{place}: {problem}" if place else problem)
        self.problem = problem
        self.place = place


@contextmanager
def at(place: str) -> Iterator[None]:
    """Name the place in any InputError raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(str(error), place) from None

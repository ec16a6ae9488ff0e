"""What every game offers to `solve` and to its lab."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from textwrap import wrap
from typing import Any, ClassVar

WIDTH = 78  # of `solve`'s lines


class Model(ABC):
    """A question with its observations. A game's `model` module has `read` and `of_round`, which make one."""

    game: ClassVar[str]  # the folder whose lab and plot show it
    is_drawn: ClassVar[bool] = True  # and otherwise it has neither

    @abstractmethod
    def as_json(self) -> dict[str, Any]:
        """The answer, at full precision."""

    @abstractmethod
    def lines(self) -> Iterator[str]:
        """The answer and its working, in words."""

    @abstractmethod
    def rows(self) -> Iterator[Sequence[object]]:
        """The answer's main table, under its header, for CSV."""

    def what_to_add(self) -> str:
        """What line mode's lab asks for, after the word "Add"."""
        raise NotImplementedError

    def with_typed(self, text: str) -> "Model":
        """The same question with more observations, for a lab."""
        raise NotImplementedError

    def with_example(self) -> "Model":
        """With the observations that its story tells of, if it has any."""
        return self


def wrapped(text: str) -> list[str]:
    """A paragraph, as `solve`'s lines."""
    return wrap(text[:20_000], WIDTH, break_on_hyphens=False)


def finite_log10(log: float) -> float | None:
    """For JSON, which has no infinity."""
    return log / math.log(10) if math.isfinite(log) else None


def finite_ratio(log: float) -> float | None:
    """A ratio from its log, if a float can hold it."""
    return math.exp(log) if abs(log) < 708 or log == -math.inf else None


def ratio_as_json(name: str, log: float | None) -> dict[str, float | None]:
    """A ratio, and its log for when it is beyond a float."""
    log = math.nan if log is None else log
    return {name: finite_ratio(log), f"log10_{name}": finite_log10(log)}

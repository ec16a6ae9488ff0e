"""What every game offers to `solve` and to its lab."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any, ClassVar

WIDTH = 78  # of `solve`'s lines


class Model(ABC):
    """A question with its observations. A game's `model` module has `read` and `of_round`, which make one."""

    game: ClassVar[str]  # whose lab and plot show it

    @abstractmethod
    def as_json(self) -> dict[str, Any]:
        """The answer, at full precision."""

    @abstractmethod
    def lines(self) -> Iterator[str]:
        """The answer and its working, in words."""

    @abstractmethod
    def what_to_add(self) -> str:
        """What line mode asks for, after the word "Add"."""

    @abstractmethod
    def with_typed(self, text: str) -> "Model":
        """The same question with more observations."""

    def with_example(self) -> "Model":
        """With the observations that its story tells of, if it has any."""
        return self


def finite_log10(log: float) -> float | None:
    """For JSON, which has no infinity."""
    return log / math.log(10) if math.isfinite(log) else None

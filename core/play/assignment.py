"""What one student has been set, and so which of their matches count, and for what mark."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bayes_arcade.core.play.levels import MYSTERY, Level

WORTHLESS = 20.0  # the loss, for a prize of 100, at which a round earns nothing


class Deal(NamedTuple):
    """Which cases a match has. The first match of each deal is the one that counts."""

    game: str
    number: int
    name: str
    seed: str

    @classmethod
    def of(cls, game: str, number: int, name: str, seed: str) -> "Deal":
        """A level is known by its number and a generated case by its seed, whatever they are called."""
        return cls(game, number, "" if number or game == MYSTERY else name, seed)


@dataclass(frozen=True)
class Task:
    """A level, a story, a case or a scenario file, on the seed that this student plays it on."""

    key: str  # as the teacher named it
    level: Level
    seed: str
    source: str = field(default="", repr=False)  # a scenario's text
    is_marked: bool = False  # it is part of a lesson for marks
    lesson: str = ""  # that lesson's seed, by which the teacher knows it
    unmarked: frozenset[int] = frozenset()  # its rounds that are the same for everyone

    @property
    def deal(self) -> Deal:
        """That of the match that does it."""
        return Deal.of(self.level.game, self.level.number, self.level.name, self.seed)


@dataclass(frozen=True)
class Assignment:
    """A first attempt on a task's seed counts, even if the task has since been dropped."""

    tasks: Sequence[Task] = ()  # with none, any of the `others` may be played for the lesson
    others: Sequence[Task] = ()  # they are not set, but earn credit in this lesson
    earlier: Sequence[Task] = ()  # of past lessons, which stay open

    def task_of(self, deal: Deal) -> Task | None:
        """The task, of this lesson or an earlier one, that a first attempt at this deal does."""
        return next((task for task in (*self.tasks, *self.others, *self.earlier) if task.deal == deal), None)


def mark(losses: Mapping[int, float], marked: Collection[int]) -> float:
    """Out of 100, by loss alone. A marked round that is not among the `losses` earns nothing."""
    earned = (min(max(1 - loss / WORTHLESS, 0), 1) for index, loss in losses.items() if index in marked)
    return 100 * sum(earned) / len(marked)

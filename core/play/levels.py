"""A game and its levels, as data. Light enough for the home screen to import."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

FILE = "file"  # the game of a level that is played from a scenario file
FILE_LESSON = "Buy the evidence that is worth its price, then call. An exact coach grades every move."

RawSettings = Mapping[str, Any]  # typed when they are dealt, by `Dealer.settings`


@dataclass(frozen=True)
class Level:
    """A short scored match that adds one idea. Two are equal if they have the same game and number."""

    game: str
    number: int
    name: str = field(compare=False)
    lesson: str = field(compare=False)
    game_title: str = field(default="", compare=False)
    rounds: int = field(default=5, compare=False)
    tips: Sequence[str] = field(default=(), compare=False)  # for the rounds after the first
    practises: Sequence[str] = field(default=(), compare=False)  # the slips that it is the cure for
    deal: str = field(default="deal", compare=False)  # the function in the game's dealer that deals a case
    fixed: RawSettings = field(default_factory=dict, compare=False)
    vary: Mapping[str, Sequence[Any]] = field(default_factory=dict, compare=False)
    opening: Sequence[RawSettings] = field(default=(), compare=False)  # pins the first rounds

    @classmethod
    def of_file(cls, title: str) -> "Level":
        """The level that plays a scenario of this title."""
        return cls(FILE, 0, title, FILE_LESSON)

    @property
    def key(self) -> str:
        """Its name in options and saves, such as `die:2`."""
        return f"{self.game}:{self.number}"

    @property
    def title(self) -> str:
        """Its name on screen."""
        return f"{self.game_title} · {self.number} {self.name}" if self.game_title else self.name

    def teaching(self, round_: int) -> str:
        """What is said as this round opens, if anything."""
        return next(iter([self.lesson, *self.tips][round_:]), "")


@dataclass(frozen=True)
class Game:
    """What the home screen shows of a game."""

    title: str
    blurb: str
    picture: str
    levels: tuple[Level, ...]

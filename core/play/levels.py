"""A game and its levels, as data. Light enough for the home screen to import."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

FILE = "file"  # the game of a level that is played from a scenario file
STORY = "story"  # and of a shipped story's one question
# The casebook's: a case from a file, a generated one, and the case of the day.
CASE, MYSTERY, DAILY = CASEBOOK = ("case", "mystery", "daily")
FILE_LESSON = "Work out how far the evidence should move you. An exact coach grades every move."
STORY_LESSON = "Guess first. Then see the counts, and try it in the lab."
MIXED = 0  # the revision of a match that was begun on one and went on with another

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
    revision: int = field(default=1, compare=False)  # raised whenever its cases or their marking change
    rule: str = field(default="", compare=False)  # of thumb, which earns three stars with no calculator
    help: Sequence[str] = field(default=("placed",), compare=False)  # round by round; the last goes on
    tips: Sequence[str] = field(default=(), compare=False)  # round by round, in place of the lesson
    practises: Sequence[str] = field(default=(), compare=False)  # the slips that it is the cure for
    deal: str = field(default="deal", compare=False)  # the function in the game's dealer that deals a case
    fixed: RawSettings = field(default_factory=dict, compare=False)
    vary: Mapping[str, Sequence[Any]] = field(default_factory=dict, compare=False)
    setups: Sequence[RawSettings] = field(default=(), compare=False)  # settings that vary together
    opening: Sequence[RawSettings] = field(default=(), compare=False)  # pins the first rounds

    @classmethod
    def of_scenario(cls, game: str, title: str) -> "Level":
        """The level that plays a scenario of this title, as a FILE, a STORY or one of the CASEBOOK."""
        if game == STORY:
            return cls(STORY, 0, title, STORY_LESSON, rounds=1, help=("guess",))
        if game in CASEBOOK:
            return cls(game, 0, title, "", rounds=1, help=("worked",))
        return cls(FILE, 0, title, FILE_LESSON)

    @property
    def is_scenario(self) -> bool:
        """It is played from a scenario, and not one of the games' own."""
        return self.number == 0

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
        return next(iter((self.tips or [self.lesson])[round_:]), "")


@dataclass(frozen=True)
class Game:
    """What the home screen shows of a game."""

    title: str
    blurb: str
    picture: str
    levels: tuple[Level, ...]

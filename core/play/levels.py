"""The games and their levels, read from assets/levels. Light enough for the home screen to import."""

import tomllib
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from bayes_arcade.assets import ASSETS
from bayes_arcade.core import numbers
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.wording import choices, quoted

# Each name is a module in core/games and in tui/stages, and a file in assets/levels.
GAMES = ("brunch", "die", "hand", "court", "coin")
FILE = "file"
FILE_LESSON = "Buy the evidence that is worth its price, then call. An exact coach grades every move."


class Level(NamedTuple):
    game: str
    number: int
    name: str
    lesson: str
    rounds: int = 5
    tips: Sequence[str] = ()  # for the rounds after the first
    deal: str = "deal"  # the function in the game's module that deals a case
    fixed: dict[str, Any] = {}  # noqa: RUF012
    vary: dict[str, list[Any]] = {}  # noqa: RUF012
    opening: list[dict[str, Any]] = []  # noqa: RUF012

    @property
    def key(self) -> str:
        return f"{self.game}:{self.number}"

    def teaching(self, round_: int) -> str:
        """What is said as this round opens, if anything."""
        return next(iter([self.lesson, *self.tips][round_:]), "")

    @property
    def title(self) -> str:
        return self.name if self.game == FILE else f"{game(self.game).title} · {self.number} {self.name}"


class Game(NamedTuple):
    title: str
    blurb: str
    picture: str
    levels: tuple[Level, ...]


@cache
def game(name: str) -> Game:
    table = tomllib.loads((ASSETS / "levels" / f"{name}.toml").read_text(encoding="utf-8"))
    levels = (
        Level(name, number, **{**entry, "fixed": {**table.get("fixed", {}), **entry.get("fixed", {})}})
        for number, entry in enumerate(table["level"], 1)
    )
    return Game(table["title"], table["blurb"], table["picture"], tuple(levels))


def all_levels() -> list[Level]:
    return [level for name in GAMES for level in game(name).levels]


def find_level(name: str, number: str) -> Level:
    if name not in GAMES:
        raise InputError(f"{quoted(name)} is not a game; {choices(name, GAMES)}")
    levels = game(name).levels
    return levels[numbers.count(number, 1, len(levels)) - 1]


def read_levels(text: str) -> list[Level]:
    """Read `die:2,court:4`. A game's bare name stands for all its levels."""
    found: list[Level] = []
    for item in numbers.items(text.lower()):
        name, _, number = item.partition(":")
        found += game(name).levels if name in GAMES and not number else [find_level(name, number)]
    return list({level.key: level for level in found}.values())

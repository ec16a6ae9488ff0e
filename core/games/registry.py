"""The one place that knows the games by name. It imports no maths until a game's part is asked for."""

import tomllib
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import TYPE_CHECKING

from bayes_arcade.assets import ASSETS
from bayes_arcade.core import numbers
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.options import Option, Options, Typed
from bayes_arcade.core.play.levels import Game, Level
from bayes_arcade.core.wording import choices, quoted

if TYPE_CHECKING:
    from bayes_arcade.core.games.model import Model
    from bayes_arcade.core.inference.scenario import Events
    from bayes_arcade.core.play.case import Case

# Each is a folder in core/games and in tui/games, and a file in assets/levels.
GAMES = ("brunch", "die", "hand", "court", "coin")
GENERIC = "generic"
# A question that has a lab and no levels, and its folder inside the game that it builds on.
QUESTIONS = {"test": "court.screening"}
SUBJECTS = (*GAMES, *QUESTIONS)


@cache
def part(package: str, game: str, name: str) -> ModuleType:
    """A game's module of this name, or the generic one if the game has none of its own."""
    has_own = (
        game.partition(".")[0] in GAMES
        and find_spec(f"{package}.{game}")
        and find_spec(f"{package}.{game}.{name}")
    )
    return import_module(f"{package}.{game if has_own else GENERIC}.{name}")


@cache
def game(name: str) -> Game:
    """A game and its levels, from its file in assets/levels."""
    table = tomllib.loads((ASSETS / "levels" / f"{name}.toml").read_text(encoding="utf-8"))
    shared, levels = table.pop("fixed", {}), []
    for number, entry in enumerate(table.pop("level"), 1):
        fixed = shared | entry.pop("fixed", {})
        levels.append(Level(name, number, game_title=table["title"], fixed=fixed, **entry))
    return Game(levels=tuple(levels), **table)


def all_levels() -> list[Level]:
    """Every game's levels, in the order of the home screen."""
    return [level for name in GAMES for level in game(name).levels]


def find_level(name: str, number: str) -> Level:
    """A level by its game and its number, as they were typed."""
    if name not in GAMES:
        raise InputError(f"{quoted(name)} is not a game; {choices(name, GAMES)}")
    levels = game(name).levels
    return levels[numbers.count(number, 1, len(levels)) - 1]


def saved_level(name: str, number: int, title: str) -> Level:
    """The level of a stored match."""
    return Level.of_scenario(name, title) if number == 0 else find_level(name, str(number))


def level_to_practise(slip: str) -> Level:
    """Where a player who makes this slip should go."""
    return next(level for level in all_levels() if slip in level.practises)


def read_levels(text: str) -> list[Level]:
    """Read `die:2,court:4`. A game's bare name stands for all its levels."""
    found: list[Level] = []
    for item in numbers.items(text.lower()):
        name, _, number = item.partition(":")
        found += game(name).levels if name in GAMES and not number else [find_level(name, number)]
    return list(dict.fromkeys(found))


def deal(level: Level, seed: str, number: int) -> "Case":
    """The case of one round of a level."""
    from bayes_arcade.core.play.dealer import Dealer

    case: Case = getattr(_own(level.game, "dealer"), level.deal)(Dealer(level, seed, number))
    return case


def known_options(subject: str) -> tuple[Option, ...]:
    """The model options of a game, or else of any scenario."""
    return tuple(_own(_folder(subject), "options").OPTIONS)


def options_of(subject: str, typed: Typed | None = None) -> Options:
    """What was typed for a game, a story or a file, checked against the options that it takes."""
    return Options(subject, known_options(subject), typed or {})


def read_model(options: Options, seed: str) -> "Model":
    """What `solve` answers and `lab` opens."""
    model: Model = _own(_folder(options.subject), "model").read(options, seed)
    return model


def model_of_round(case: "Case", events: "Events", seed: str) -> "Model":
    """A position from a played round, to open in a lab."""
    model: Model = _own(case.game, "model").of_round(case, events, seed)
    return model


def _folder(subject: str) -> str:
    name = subject.lower()
    return QUESTIONS.get(name, name) if name in SUBJECTS else GENERIC


def _own(game: str, name: str) -> ModuleType:
    return part("bayes_arcade.core.games", game, name)

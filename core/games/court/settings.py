"""The types of the court's level settings. Chances are in percent."""

from typing import NamedTuple

from bayes_arcade.core.play.dealer import Settings


class Clue(Settings, frozen=True, kw_only=True):
    """A kind of finding, and the pairs of chances that it may have: if guilty, and if innocent."""

    name: str
    outcomes: tuple[str, str]
    chances: list[tuple[int, int]]


class Clues(Settings, frozen=True, kw_only=True):
    """What every level has to draw on."""

    clues: list[Clue]


class Judge(NamedTuple):
    """What each error costs, and why."""

    jailed: int
    freed: int
    view: str


class Doubt(Clues, frozen=True, kw_only=True):
    """A judge, and bystanders for hire."""

    stakes: Judge
    bystander: tuple[int, int]
    cost: int
    limit: int


class Stakes(NamedTuple):
    """How many of 100 are guilty, and what each error costs."""

    guilty: int
    jailed: int
    freed: int


class Lead(NamedTuple):
    """A clue on offer: its chances if guilty and if innocent, and its price."""

    name: str
    if_guilty: int
    if_innocent: int
    cost: int


class TwoDays(Clues, frozen=True, kw_only=True):
    """Four leads, and time for two."""

    stakes: Stakes
    leads: list[Lead]


class Claim(Settings, frozen=True, kw_only=True):
    """What a juror says, which is sound unless it has a slip."""

    says: str
    why: str
    slip: str = ""


class Search(NamedTuple):
    """One person in `rarity` matches, and so many others could have done it."""

    rarity: int
    others: int


class ColdHit(Clues, frozen=True, kw_only=True):
    """A match found by searching a town."""

    search: Search
    trace: str


class Echo(Clues, frozen=True, kw_only=True):
    """Two witnesses, the second of whom may copy."""

    guilty: int
    copies: int
    picks: tuple[int, int]

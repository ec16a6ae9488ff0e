"""The types of the brunch's level settings, and of the facts that its art needs. Chances are in percent."""

from bayes_arcade.core.play.dealer import Settings


class Sunday(Settings, frozen=True, kw_only=True):
    """A base rate and a clue."""

    season: str
    base: int
    busy: tuple[int, int]  # how often a busy week comes before each bake
    week: str | None = None  # this week, where it is part of the set-up
    counts: int = 0  # how many of the groups are counted before the forecast
    is_tip: bool = False  # the clue is her brother's word, which invites a guess
    is_bet: bool = True  # what the forecast would pay is on show


class Gossip(Settings, frozen=True, kw_only=True):
    """Three sources and their prices."""

    base: int
    diary_price: int
    honest: int
    boast: int
    brother_price: int
    cocoa: tuple[int, int]
    grocer_price: int


class NewBaker(Settings, frozen=True, kw_only=True):
    """A baker whose rate is one of several."""

    name: str
    rates: list[int]
    sundays: int


class Props(Settings, frozen=True, kw_only=True, omit_defaults=True):
    """The base rate where there is one to picture, or the rates that a new baker may have."""

    base: int | None = None
    rates: list[float] | None = None
    is_bet: bool = True

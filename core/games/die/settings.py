"""The types of the hidden die's level settings, and of the facts that its art needs."""

from bayes_arcade.core.play.dealer import Settings


class Table(Settings, frozen=True, kw_only=True):
    """Every level's."""

    dice: list[int]
    cost: int
    limit: int
    bag: list[int] | None = None  # how many of each die; one each by default
    prizes: list[int] | None = None  # for naming each die; 100 by default
    noise: float = 0
    handful: int | None = None  # the price of hearing only the highest of several rolls
    live: bool = False  # the chances stay on screen
    ask_after: int | None = None  # ask for an estimate after this many rolls


class Props(Settings, frozen=True, kw_only=True):
    """What is in the bag, and how often the croupier mumbles."""

    dice: list[int]
    bag: list[int]
    noise: float

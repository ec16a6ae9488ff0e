"""The types of pick-a-hand's level settings, and of the facts that its art needs."""

from typing import NamedTuple

from bayes_arcade.core.play.dealer import Settings


class Price(NamedTuple):
    """A question on offer: is the roll `target` or more?"""

    target: int
    cost: int


class Fists(Settings, frozen=True, kw_only=True):
    """Every level's."""

    hands: tuple[str, ...]
    dice: tuple[int, int]  # the good one, then the other
    prices: list[Price]
    limit: int
    habit: list[int] | None = (
        None  # how many times in all she hides the good die in each fist; even by default
    )
    is_mirrored: bool = False  # the habit runs from right to left
    live: bool = False  # the chances stay on screen
    ask_after: int | None = None  # ask for an estimate after this many answers


class Props(Settings, frozen=True, kw_only=True):
    """The two kinds of die, and each question's target."""

    dice: tuple[int, int]
    targets: list[int]

"""A run as it stands. It holds its cards, dice and luck by value, so a change of content cannot alter it."""

from __future__ import annotations

from typing import Literal

from bayes_arcade.core.circuit.cards import Card, Data
from bayes_arcade.core.circuit.content import HEART, TABLES_AN_ACT, Charm, Rules
from bayes_arcade.core.circuit.review import Review
from bayes_arcade.core.circuit.table import Luck, Posting, Terms
from bayes_arcade.core.storage.runs import TABLES

Service = Literal["sharpen", "drop", "heart"]
# The reveal is the table after its call. A run is over only once its last reveal has been left.
Stage = Literal["table", "reveal", "shop", "over"]


class Sitting(Data, frozen=True):
    """A table, and the player's moves at it."""

    terms: Terms
    luck: Luck
    pile: tuple[Card, ...] = ()  # what swaps will bring, in order: one for each that is left
    played: tuple[int, ...] = ()  # tests
    call: int | None = None
    coins: int = 0  # won
    damage: int = 0
    is_hit: bool = False
    review: Review | None = None


class Shop(Data, frozen=True):
    """Between two tables."""

    cards: tuple[Card, ...]
    charms: tuple[Charm, ...]
    routes: tuple[Posting, ...]  # the tables to choose from, before any charm has changed them
    taken: tuple[str, ...] = ()  # the wares that are sold, and the services that are used


class Run(Data, frozen=True):
    """Everything about one run."""

    seed: str
    deck_name: str
    stakes: int  # from 1
    rules: Rules  # without the charms'
    deck: tuple[Card, ...]
    hearts: int
    coins: int
    stage: Stage = "table"
    charms: tuple[Charm, ...] = ()
    sittings: tuple[Sitting, ...] = ()
    shop: Shop | None = None

    @property
    def sitting(self) -> Sitting:
        """The latest."""
        return self.sittings[-1]

    @property
    def reviews(self) -> list[Review]:
        """Of the finished tables."""
        return [sitting.review for sitting in self.sittings if sitting.review]

    @property
    def rules_now(self) -> Rules:
        """With the charms'."""
        return Rules.together([self.rules, *(charm.rules for charm in self.charms)])

    @property
    def is_won(self) -> bool:
        """Whether the last table has been survived."""
        return self.hearts > 0 and len(self.reviews) == TABLES

    @property
    def is_decided(self) -> bool:
        """Whether it is won or lost."""
        return self.is_won or self.hearts <= 0

    @property
    def outcome(self) -> str:
        """Empty until it is over."""
        if self.stage != "over":
            return ""
        if self.is_decided:
            return "won" if self.is_won else "lost"
        return "given up"

    @property
    def hearts_lost(self) -> float:
        """At the tables, in whole hearts, less any that were mended there."""
        return sum(sitting.damage for sitting in self.sittings) / HEART


def act_of(table: int) -> int:
    """Both count from 1."""
    return (table - 1) // TABLES_AN_ACT + 1

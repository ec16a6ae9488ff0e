"""The saved form of a run of the circuit.

As in `records`, these classes are the format. A run is converted to them by name, so a field that the game
gains, loses or renames is an error as soon as a run is saved. To change one, raise VERSION and add a step to
`migrations`.
"""

from typing import Any, Literal

from bayes_arcade.core.storage.records import Record

VERSION = 1
Rules = dict[str, Any]  # only those that are in force, which are checked by name as they are read


class DieRecord(Record, frozen=True):
    """A die."""

    name: str
    faces: tuple[int, ...]


class CardRecord(Record, frozen=True):
    """A question."""

    name: str
    suit: str
    ask: str
    rolls: int
    sharp: int
    price: int
    of: str
    is_free: bool
    refunds: tuple[str, ...]


class CharmRecord(Record, frozen=True):
    """A charm."""

    name: str
    icon: str
    gist: str
    text: str
    price: int
    rules: Rules
    unlock: int


class HostRecord(Record, frozen=True):
    """The croupier or a boss."""

    name: str
    face: str
    greets: tuple[str, ...]
    loses: tuple[str, ...]
    wins: tuple[str, ...]
    rule: str
    rules: Rules
    acts: tuple[int, ...]
    dice: int


class PostingRecord(Record, frozen=True):
    """A table, from outside."""

    room: str
    host: HostRecord
    bag: tuple[DieRecord, ...]
    copies: tuple[int, ...]
    prize: int
    risk: int
    is_high: bool
    coat: tuple[DieRecord, ...]
    wanted: int | None


class TermsRecord(Record, frozen=True):
    """A table, as it was dealt."""

    posting: PostingRecord
    hand: tuple[CardRecord, ...]
    rules: Rules
    hearts: int
    heart_price: int
    last_heart_price: int


class LuckRecord(Record, frozen=True):
    """What a table hides."""

    world: int
    rolls: tuple[tuple[tuple[int, ...], ...], ...]
    lies: tuple[bool, ...]
    echoes: bool


class GradedRecord(Record, frozen=True):
    """A graded move."""

    move: str
    best: str
    grade: str
    loss: float
    hearts: float
    why: str


class TableReviewRecord(Record, frozen=True):
    """A finished table's debrief."""

    score: float
    par: float
    luck: float
    loss: float
    perfect_hearts: float
    moves: tuple[GradedRecord, ...]


class SittingRecord(Record, frozen=True):
    """A table and its moves."""

    terms: TermsRecord
    luck: LuckRecord
    pile: tuple[CardRecord, ...]
    played: tuple[int, ...]
    call: int | None
    coins: int
    damage: int
    is_hit: bool
    review: TableReviewRecord | None


class ShopRecord(Record, frozen=True):
    """An open shop."""

    cards: tuple[CardRecord, ...]
    charms: tuple[CharmRecord, ...]
    routes: tuple[PostingRecord, ...]
    taken: tuple[str, ...]


class RunRecord(Record, frozen=True):
    """A whole run."""

    version: int
    seed: str
    deck_name: str
    stakes: int
    rules: Rules
    deck: tuple[CardRecord, ...]
    hearts: int
    coins: int
    stage: Literal["table", "reveal", "shop", "over"]
    charms: tuple[CharmRecord, ...]
    sittings: tuple[SittingRecord, ...]
    shop: ShopRecord | None

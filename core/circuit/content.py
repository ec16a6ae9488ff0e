"""What a run is made of, from assets/circuit."""

import tomllib
from collections.abc import Iterable
from functools import cache
from typing import Any

import msgspec

from bayes_arcade.assets import ASSETS
from bayes_arcade.core.circuit.cards import Card, Data, Die, Reply, Suit
from bayes_arcade.core.storage.runs import TABLES

ACTS = 3
TABLES_AN_ACT = TABLES // ACTS
HEART = 2  # hearts are counted in halves


class Rules(Data, frozen=True, omit_defaults=True):
    """How a table is played. The house's, the deck's, the stakes', the charms' and the boss's add up."""

    hand: int = 0
    plays: int = 0
    answers: int = 0  # the most cards that a host answers, free ones too
    swaps: int = 0  # of a card for the next in the deck, before any is played
    spare: int = 0  # coins for each unused play
    hearts: int = 0  # to start with, and at most
    markup: float = 0  # on the shop's prices
    # The bag.
    crowded: bool = False  # bags gain a die
    moths: int = 0  # dice that leave a bag of four or more
    lead: int = 0  # more copies of the lowest die
    stacked: bool = False
    stranger: bool = False
    fists: bool = False
    # The cards.
    sharp_suits: tuple[Suit, ...] = ()
    free_suits: tuple[Suit, ...] = ()
    first_is_free: bool = False
    refunds: tuple[Reply, ...] = ()
    lies: float = 0  # the chance that an answer is flipped
    echo: float = 0  # the chance that the second answer copies the first
    # The call.
    prize: int = 0
    interest: int = 0  # the prize grows by a coin for every so many held
    consolation: int = 0  # coins for a miss
    hurts: int = 0  # what a miss costs beyond a heart
    mends: int = 0  # for naming the highest die
    near_miss: bool = False
    bounty: bool = False
    may_walk: bool = False
    # What is shown, and who is heeded.
    fog: bool = False
    futures: bool = False
    earplugs: bool = False

    @classmethod
    def together(cls, parts: Iterable["Rules"]) -> "Rules":
        """Numbers add up, lists join, and a rule is on if any has it on."""
        total: dict[str, Any] = {}
        for part in parts:
            for name, value in msgspec.to_builtins(part).items():
                total[name] = total[name] + value if name in total and value is not True else value
        return cls(**total)


class Charm(Data, frozen=True):
    """A rule bent in the player's favour, for the rest of the run."""

    name: str
    icon: str
    gist: str
    text: str
    price: int
    rules: Rules
    unlock: int = 0


class Host(Data, frozen=True):
    """The croupier, or a boss who breaks one rule."""

    name: str
    face: str
    greets: tuple[str, ...]
    loses: tuple[str, ...]
    wins: tuple[str, ...]
    rule: str = ""
    rules: Rules = Rules()
    acts: tuple[int, ...] = ()  # those that a boss may end
    dice: int = 0  # in a boss's bag


class Room(Data, frozen=True):
    """A kind of table."""

    name: str
    dice: tuple[str, ...] = ()
    bonus: int = 0
    size: int = 0  # of its bags, if not the act's
    is_porch: bool = False


class Deck(Data, frozen=True):
    """One to start with."""

    name: str
    text: str
    cards: tuple[str, ...]  # by title
    rules: Rules = Rules()
    unlock: int = 0


class Stakes(Data, frozen=True):
    """A step up in difficulty."""

    name: str
    text: str
    rules: Rules = Rules()
    unlock: int = 0


class House(Data, frozen=True):
    """The numbers that hold for every run."""

    rules: Rules
    coins: int
    heart_price: int
    last_heart_price: int
    sharpen_price: int
    drop_price: int
    charm_slots: int
    fewest_cards: int
    bags: tuple[tuple[int, ...], ...]
    prizes: dict[str, int]
    risks: tuple[int, ...]
    high_chance: float
    high_bonus: int
    extra_risk: int
    boss_bonus: int


class Content(
    Data,
    frozen=True,
    rename={
        "faces": "dice",
        "cards": "card",
        "charms": "charm",
        "rooms": "room",
        "bosses": "boss",
        "decks": "deck",
    },
):
    """All the files, as one."""

    faces: dict[str, tuple[int, ...]]
    rooms: tuple[Room, ...]
    cards: tuple[Card, ...]
    charms: tuple[Charm, ...]
    croupier: Host
    bosses: tuple[Host, ...]
    house: House
    decks: tuple[Deck, ...]
    stakes: tuple[Stakes, ...]

    def dice(self, names: Iterable[str] = ()) -> list[Die]:
        """These, or with no names all of them."""
        return [Die(name=name, faces=self.faces[name]) for name in names or self.faces]

    @property
    def cards_for_sale(self) -> list[Card]:
        """All but those that only start a deck."""
        return [card for card in self.cards if card.price]

    def card(self, title: str) -> Card:
        """With a + after its name, it is sharpened."""
        card = next(card for card in self.cards if card.name == title.removesuffix("+"))
        return card.sharpened() if title.endswith("+") else card


@cache
def content() -> Content:
    """Read once."""
    tables: dict[str, Any] = {}
    for path in (ASSETS / "circuit").glob("*.toml"):
        tables |= tomllib.loads(path.read_text(encoding="utf-8"))
    return msgspec.convert(tables, Content)

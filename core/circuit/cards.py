"""Dice, and the cards that ask about them.

A question is read off the rolls one at a time, by keeping a small tally. The same steps give a card's answer
from real rolls and its exact chance from a die's faces, so the two cannot disagree.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import cache, reduce
from statistics import fmean
from typing import Any, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

Reply = Literal["yes", "no"]
Suit = Literal["high", "low", "number", "shape"]
# `of` lists numbers: "above 8", "below 3", "5 to 8", "3, 6 or 9", "odd" or "prime". They are what is asked
# of any, all or most of the rolls; of their average; of the gap between the highest and the lowest; or of any
# step from one roll to the next. For "variety", it is the most different numbers that may show.
Ask = Literal["any", "all", "most", "average", "gap", "step", "variety"]
_NAMED = {"odd": (1, 3, 5, 7, 9, 11), "prime": (2, 3, 5, 7, 11)}
# In `of`, these stand for a number that the table's bag fills in.
_OF_THE_BAG = {"highest": "the bag's highest", "lowest": "the bag's lowest", "par": "the bag's own"}


class Data(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The base of the circuit's content and state. A misspelt name is an error."""


class Die(Data, frozen=True):
    """Each face is as likely as any other."""

    name: str
    faces: tuple[int, ...]

    @property
    def average(self) -> float:
        """Of its faces. A bag is laid out in this order."""
        return fmean(self.faces)


class Card(Data, frozen=True):
    """A yes-or-no question about some rolls."""

    name: str
    suit: Suit
    ask: Ask
    rolls: int
    sharp: int  # its rolls once it is sharpened
    price: int = 0  # none, if the shop never sells it
    of: str = ""
    is_free: bool = False  # it takes no play
    refunds: tuple[Reply, ...] = ()  # the answers that give its play back

    @property
    def is_sharp(self) -> bool:
        """Whether it has been sharpened."""
        return self.rolls == self.sharp

    @property
    def title(self) -> str:
        """Its name, with a + once it is sharpened."""
        return f"{self.name}+" if self.is_sharp else self.name

    @property
    def question(self) -> str:
        """What is asked of the rolls."""
        return re.sub("|".join(_OF_THE_BAG), lambda word: _OF_THE_BAG[word[0]], self.brief).replace(
            "any the", "is any the"
        )

    @property
    def brief(self) -> str:
        """The question, as it fits on the card."""
        of = self.of
        if self.ask == "step":
            return f"any step of {of}?" if of.isdecimal() else f"any step {of}?"
        if self.ask == "variety":
            return "a pair?" if int(of) == self.rolls - 1 else f"at most {of} numbers?"
        return f"is it {of}?" if self.rolls == 1 else f"{self.ask} {of}?"

    @property
    def text(self) -> str:
        """`4 rolls: any above 8?`"""
        return f"{self.rolls} roll{'' if self.rolls == 1 else 's'}: {self.question}"

    def sharpened(self) -> "Card":
        """With more rolls."""
        return replace(self, rolls=self.sharp)

    def fitted(self, bag: Sequence[Die]) -> "Card":
        """With any number that depends on the bag filled in."""
        faces = [face for die in bag for face in die.faces]
        numbers = {
            "highest": max(faces),
            "lowest": min(faces),
            "par": round(fmean(die.average for die in bag)),
        }
        return replace(self, of=re.sub("|".join(numbers), lambda word: str(numbers[word[0]]), self.of))

    def favours(self, face: int) -> bool:
        """Whether a roll of this face, by itself, tells towards a yes."""
        return self.ask in ("any", "all", "most", "average") and _among(self.of)(face)

    def answer(self, rolls: Sequence[int]) -> bool:
        """The true one."""
        reading = _reading(self.ask, self.of, self.rolls)
        return reading.is_yes(reduce(reading.step, rolls, reading.start))

    def chance(self, die: Die) -> float:
        """Of a true yes."""
        return _chance(self.ask, self.of, self.rolls, die.faces)


class _Reading(NamedTuple):
    start: Hashable
    step: Callable[[Any, int], Hashable]  # the tally after one more roll
    is_yes: Callable[[Any], bool]


@cache
def _among(of: str) -> Callable[[float], bool]:
    numbers = _NAMED.get(of) or tuple(map(int, re.findall(r"\d+", of)))
    match of.split():
        case ["above", _]:
            return lambda value: value > numbers[0]
        case ["below", _]:
            return lambda value: value < numbers[0]
        case [_, "to", _]:
            return lambda value: numbers[0] <= value <= numbers[1]
    return numbers.__contains__


def _reading(ask: Ask, of: str, rolls: int) -> _Reading:
    counts = _among(of)
    match ask:
        case "any" | "all" | "most":
            needed = {"any": 1, "all": rolls, "most": rolls // 2 + 1}[ask]
            return _Reading(0, lambda hits, face: hits + counts(face), lambda hits: hits >= needed)
        case "average":
            return _Reading(0, lambda total, face: total + face, lambda total: counts(total / rolls))
        case "gap":
            return _Reading(
                (),
                lambda ends, face: (min((*ends, face)), max((*ends, face))),
                lambda ends: counts(ends[1] - ends[0]),
            )
        case "step":
            # The tally is the last roll, until such a step is seen.
            def step(last: int | str, face: int) -> int | str:
                is_seen = last == "seen" or (isinstance(last, int) and counts(abs(face - last)))
                return "seen" if is_seen else face

            return _Reading("none", step, lambda last: last == "seen")
    most = int(of)
    # The tally is the numbers seen, until there are too many.
    return _Reading(
        frozenset(),
        lambda seen, face: None if seen is None or len(seen | {face}) > most else seen | {face},
        lambda seen: seen is not None,
    )


@cache
def _chance(ask: Ask, of: str, rolls: int, faces: tuple[int, ...]) -> float:
    reading = _reading(ask, of, rolls)

    @cache
    def steps(tally: Hashable) -> list[tuple[Hashable, int]]:
        return list(Counter(reading.step(tally, face) for face in faces).items())

    ways: dict[Hashable, int] = {reading.start: 1}
    for _ in range(rolls):
        following: defaultdict[Hashable, int] = defaultdict(int)
        for tally, count in ways.items():
            for later, faces_to_it in steps(tally):
                following[later] += count * faces_to_it
        ways = following
    return sum(count for tally, count in ways.items() if reading.is_yes(tally)) / sum(ways.values())

"""One table with all its luck settled, and the scenario that its rules come to.

Every charm and boss ends up here as a change to the hypotheses, the tests or the payoffs. From then on a
table is a round like any other, and the one coach is exact for it.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import permutations, product
from typing import Literal, NamedTuple

import numpy as np

from bayes_arcade.core.circuit.cards import Card, Data, Die
from bayes_arcade.core.circuit.content import HEART, Host, Rules
from bayes_arcade.core.inference.belief import Floats, logs_of
from bayes_arcade.core.inference.scenario import Scenario, Test
from bayes_arcade.core.play.case import Case

YES, NO = 0, 1
REPLIES = ("yes", "no")
FISTS = ("left", "right")
STRANGER, WALK = "stranger", "walk away"
BOUNTY_TIMES = 3
Turn = Literal["any", "first", "after yes", "after no", "later"]


class Posting(Data, frozen=True):
    """What is known of a table before sitting down."""

    room: str
    host: Host
    bag: tuple[Die, ...]
    copies: tuple[int, ...]  # of each die
    prize: int
    risk: int  # what a miss costs
    is_high: bool = False  # an ordinary table, played for more
    coat: tuple[Die, ...] = ()  # the Stranger's own dice, which together count as one more copy
    wanted: int | None = None  # the die with a bounty on it

    @property
    def is_boss(self) -> bool:
        """Whether it ends an act."""
        return bool(self.host.rule)

    @property
    def title(self) -> str:
        """Its room, and whether it is a high table."""
        return f"{self.room}, high table" if self.is_high else self.room

    @property
    def answers(self) -> tuple[str, ...]:
        """What the die may be."""
        return (*(die.name for die in self.bag), *([STRANGER] if self.coat else []))

    @property
    def names(self) -> tuple[str, ...]:
        """Of the dice, those in the coat too."""
        return tuple(die.name for die in (*self.bag, *self.coat))


class Terms(Data, frozen=True):
    """All that the player knows on sitting down."""

    posting: Posting
    hand: tuple[Card, ...]
    rules: Rules
    hearts: int
    heart_price: int
    last_heart_price: int


class Luck(Data, frozen=True):
    """What is hidden, and is drawn before any card is played."""

    world: int
    rolls: tuple[tuple[tuple[int, ...], ...], ...]  # for each card, and each die that it may be asked of
    lies: tuple[bool, ...]  # for each card
    echoes: bool


class World(NamedTuple):
    """One way that the draw may have gone."""

    answer: int
    held: tuple[Die, ...]  # what cards are asked of: one die, or one in each fist
    weight: float


class Play(NamedTuple):
    """One of the scenario's tests. Against the Echo, a card is a different test on each turn."""

    card: int
    fist: int
    turn: Turn


class Outcome(NamedTuple):
    """What a call comes to."""

    coins: int
    damage: int  # in half hearts, and below 0 if it mends


@dataclass(frozen=True, eq=False)
class Table:
    """The terms, worked out."""

    terms: Terms

    @cached_property
    def worlds(self) -> list[World]:
        """The hypotheses."""
        posting = self.terms.posting
        bag, copies = posting.bag, posting.copies
        if self.terms.rules.fists:
            orders = permutations(range(len(bag)))
            return [World(kept, (bag[left], bag[right]), copies[kept]) for kept, left, right in orders]
        strangers = [World(len(bag), (die,), 1 / len(posting.coat)) for die in posting.coat]
        return [World(index, (die,), copies[index]) for index, die in enumerate(bag)] + strangers

    @cached_property
    def plays(self) -> list[Play]:
        """The tests."""
        turns: tuple[Turn, ...] = (
            ("first", "after yes", "after no", "later") if self.terms.rules.echo else ("any",)
        )
        cards, fists = range(len(self.terms.hand)), range(len(self.worlds[0].held))
        return [Play(*play) for play in product(cards, fists, turns)]

    @property
    def calls(self) -> tuple[str, ...]:
        """The answers, and any other way to leave."""
        return (*self.terms.posting.answers, *([WALK] if self.terms.rules.may_walk else []))

    def yes_chance(self, play: Play, die: Die) -> float:
        """That the host says yes, true or not."""
        rules, true = self.terms.rules, self.terms.hand[play.card].chance(die)
        said = true * (1 - rules.lies) + (1 - true) * rules.lies
        if play.turn in ("after yes", "after no"):
            return said * (1 - rules.echo) + (rules.echo if play.turn == "after yes" else 0)
        return said

    def outcome(self, call: int, answer: int) -> Outcome:
        """Of a call, if this is the truth. It leaves out the unused plays."""
        posting, rules, hearts = self.terms.posting, self.terms.rules, self.terms.hearts
        if self.calls[call] == WALK:
            return Outcome(0, min(HEART if posting.risk >= 2 * HEART else 1, hearts))
        is_wanted = answer == posting.wanted
        if call == answer:
            mended = min(rules.mends, rules.hearts - hearts) if answer == len(posting.bag) - 1 else 0
            return Outcome(posting.prize * (BOUNTY_TIMES if is_wanted else 1), -mended)
        is_near = rules.near_miss and abs(call - answer) == 1
        damage = posting.risk + rules.hurts + (HEART if is_wanted else 0) - (1 if is_near else 0)
        return Outcome(rules.consolation, min(damage, hearts))

    def worth(self, outcome: Outcome) -> float:
        """In coins, at the posted price of a heart. Whatever ends the run costs as the last heart does."""
        terms = self.terms
        if outcome.damage < terms.hearts:
            return outcome.coins - terms.heart_price * outcome.damage / HEART
        return outcome.coins - terms.last_heart_price - terms.heart_price * max(terms.hearts / HEART - 1, 0)

    @cached_property
    def damage(self) -> Floats:
        """In hearts: a row for each call, and a column for each world."""
        return np.array([[one.damage / HEART for one in row] for row in self._outcomes])

    @cached_property
    def scenario(self) -> Scenario:
        """Plays are its hours. All are paid for as if unused, and a card costs the pay that it forgoes."""
        rules, worlds, answers = self.terms.rules, self.worlds, self.terms.posting.answers
        pay = np.array([list(map(self.worth, row)) for row in self._outcomes]) + rules.plays * rules.spare
        sums = {
            name: tuple(index for index, world in enumerate(worlds) if world.answer == answer)
            for answer, name in enumerate(answers)
        }
        return Scenario(
            title=self.terms.posting.room,
            hypotheses=tuple(" and ".join(die.name for die in world.held) for world in worlds),
            log_prior=logs_of([world.weight for world in worlds]),
            tests=tuple(map(self._test, self.plays)),
            payoffs=dict(zip(self.calls, pay)),
            sums=sums if len(worlds) > len(answers) else {},
            hours=rules.plays,
            limit=rules.answers,
        )

    def case(self, luck: Luck) -> Case:
        """The round that is played."""
        deck = tuple((YES if self.says_yes(play, luck) else NO,) for play in self.plays)
        return Case("circuit", self.scenario, "", luck.world, deck=deck, live=True)

    def says_yes(self, play: Play, luck: Luck) -> bool:
        """What the host says, true or not."""
        if luck.echoes and play.turn in ("after yes", "after no"):
            return play.turn == "after yes"
        return self.terms.hand[play.card].answer(luck.rolls[play.card][play.fist]) != luck.lies[play.card]

    @cached_property
    def _outcomes(self) -> list[list[Outcome]]:
        return [
            [self.outcome(call, world.answer) for world in self.worlds] for call in range(len(self.calls))
        ]

    def _test(self, play: Play) -> Test:
        card, rules = self.terms.hand[play.card], self.terms.rules
        yes = np.array([self.yes_chance(play, world.held[play.fist]) for world in self.worlds])
        plays = 0 if card.is_free else 1
        seconds = self._events(("after yes", "after no"))
        after, until = {
            "any": ((), ()),
            "first": ((), self._events(("first",))),
            "after yes": (self._events(("first",))[YES::2], seconds),
            "after no": (self._events(("first",))[NO::2], seconds),
            "later": (seconds, ()),
        }[play.turn]
        twins = (index for index, other in enumerate(self.plays) if other.card == play.card and other != play)
        return Test(
            name=f"{card.title} ({FISTS[play.fist]})" if rules.fists else card.title,
            outcomes=REPLIES,
            log_chances=logs_of([yes, 1 - yes]),
            cost=plays * rules.spare,
            once=True,
            hours=plays,
            after=after,
            until=(*until, *(2 * twin + outcome for twin in twins for outcome in (YES, NO))),
            refunds=tuple(map(REPLIES.index, card.refunds)),
        )

    def _events(self, turns: tuple[Turn, ...]) -> tuple[int, ...]:
        """Every answer on these turns, with yes and no in turn."""
        return tuple(
            2 * index + outcome
            for index, play in enumerate(self.plays)
            if play.turn in turns
            for outcome in (YES, NO)
        )

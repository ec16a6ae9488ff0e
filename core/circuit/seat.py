"""Playing one table: its moves, and all that the player may see of it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from bayes_arcade.core.circuit import dealing
from bayes_arcade.core.circuit.review import review
from bayes_arcade.core.circuit.run import Run, Sitting
from bayes_arcade.core.circuit.table import NO, YES, Play, Table, Terms
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.inference.belief import Floats
from bayes_arcade.core.inference.coach import Coach
from bayes_arcade.core.play.case import Move
from bayes_arcade.core.play.round import Round


class Answer(NamedTuple):
    """What the host said to a card."""

    play: Play
    is_yes: bool
    is_refunded: bool


class Preview(NamedTuple):
    """What a card would do."""

    yes: float  # its chance
    by_die: list[float]  # the chance of a yes from each die in the bag, and then from the coat
    if_yes: list[float]  # the answers' chances afterwards; empty if that cannot be said
    if_no: list[float]


@dataclass(frozen=True, eq=False)
class Position:
    """A table as the player knows it. It has no way to reach the luck."""

    table: Table
    events: tuple[int, ...]

    @property
    def terms(self) -> Terms:
        """The table's."""
        return self.table.terms

    @cached_property
    def answers(self) -> list[Answer]:
        """In the order given."""
        scenario = self.table.scenario
        return [
            Answer(self.table.plays[test], outcome == YES, bool(scenario.is_refunded[event]))
            for event in self.events
            for test, outcome in [scenario.split(event)]
        ]

    @cached_property
    def curve(self) -> list[list[float]]:
        """The answers' chances at the start, and after each card."""
        return [self.table.scenario.after(self.events[:step]).chances for step in range(len(self.events) + 1)]

    @property
    def chances(self) -> list[float]:
        """Of each answer."""
        return self.curve[-1]

    @cached_property
    def plays_left(self) -> int:
        """Free cards can be played even with none."""
        return int(self.table.scenario.hours_left(self.table.scenario.counts(self.events)))

    @cached_property
    def open_plays(self) -> dict[tuple[int, int], int]:
        """For each card and fist that can be played now, its test."""
        scenario, plays = self.table.scenario, self.table.plays
        return {
            (plays[test].card, plays[test].fist): test
            for test in scenario.open_tests(scenario.counts(self.events))
        }

    @cached_property
    def world_chances(self) -> Floats:
        """Of each way that the draw may have gone."""
        return np.exp(self.table.scenario.belief(self.table.scenario.counts(self.events)).logs)

    def held_chances(self, fist: int) -> list[float]:
        """That each die of the bag is in this fist."""
        worlds = list(zip(self.table.worlds, self.world_chances.tolist()))
        return [
            sum(chance for world, chance in worlds if world.held[fist] == die)
            for die in self.terms.posting.bag
        ]

    def yes_chances(self, test: int) -> list[float]:
        """From each die in the bag, and then from each in the coat."""
        posting = self.terms.posting
        return [self.table.yes_chance(self.table.plays[test], die) for die in (*posting.bag, *posting.coat)]

    def preview(self, test: int) -> Preview:
        """Of an open play."""
        scenario = self.table.scenario
        joint = self.world_chances * np.exp(scenario.tests[test].log_chances)
        futures = [
            scenario.after([*self.events, scenario.event(test, outcome)]).chances
            if joint[outcome].any()
            else []
            for outcome in (YES, NO)
        ]
        return Preview(float(joint[YES].sum() / joint.sum()), self.yes_chances(test), *futures)


@lru_cache(maxsize=8)
def _worked_out(terms: Terms) -> tuple[Table, Coach]:
    table = Table(terms)
    return table, Coach(table.scenario)


@dataclass(frozen=True, eq=False)
class Seat:
    """The rules of a sitting."""

    sitting: Sitting

    @cached_property
    def table(self) -> Table:
        """Shared between a sitting's moves, as its coach is."""
        return _worked_out(self.sitting.terms)[0]

    @property
    def coach(self) -> Coach:
        """Its first advice is slow, and may be asked for early on a thread."""
        return _worked_out(self.sitting.terms)[1]

    @cached_property
    def round(self) -> Round:
        """Up to the call."""
        moves = tuple(Move("buy", test) for test in self.sitting.played)
        return Round.replay(self.table.case(self.sitting.luck), moves)

    @cached_property
    def position(self) -> Position:
        """What the player knows."""
        return Position(self.table, self.round.events)

    def play(self, card: int, fist: int = 0) -> Sitting:
        """After a card, or an InputError if it cannot be played."""
        self._check_open()
        if (card, fist) not in self.position.open_plays:
            is_played = any(answer.play.card == card for answer in self.position.answers)
            raise InputError("That card has been played." if is_played else "No play is left for that card.")
        return replace(self.sitting, played=(*self.sitting.played, self.position.open_plays[card, fist]))

    def call(self, call: int) -> Sitting:
        """After the call, with its review."""
        self._check_open()
        finished, table = self.round.apply(Move("call", call)), self.table
        truth = table.worlds[self.sitting.luck.world].answer
        outcome = table.outcome(call, truth)
        return replace(
            self.sitting,
            call=call,
            coins=outcome.coins + self.position.plays_left * table.terms.rules.spare,
            damage=outcome.damage,
            is_hit=call == truth,
            review=review(table, finished, self.coach),
        )

    def _check_open(self) -> None:
        if self.sitting.call is not None:
            raise InputError("The die has been named.")


def with_sitting(run: Run, sitting: Sitting) -> Run:
    """The run after a move at its table. A call is paid at once."""
    run = replace(run, sittings=(*run.sittings[:-1], sitting))
    if sitting.call is None:
        return run
    return replace(run, stage="reveal", coins=run.coins + sitting.coins, hearts=run.hearts - sitting.damage)


def get_up(run: Run) -> Run:
    """From a reveal to the shop, or to the end."""
    return (
        replace(run, stage="over") if run.is_decided else replace(run, stage="shop", shop=dealing.stock(run))
    )

"""Deals one round's case from a level's data and a seed. The set-up and the truth use separate keys."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import msgspec
import numpy as np

from bayes_arcade.core import draws
from bayes_arcade.core.inference.scenario import Scenario
from bayes_arcade.core.play.case import Case, Help
from bayes_arcade.core.play.levels import Level

T = TypeVar("T")


class Settings(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The base of a level's settings and a case's props. A misspelt name is an error."""


S = TypeVar("S", bound=Settings)


def read_props(props: Mapping[str, Any], kind: type[S]) -> S:
    """The public facts that a game's dealer left on a case, in their own type again."""
    return msgspec.convert(props, kind)


@dataclass(frozen=True)
class Dealer:
    """What a game's dealing function is handed."""

    level: Level
    seed: str
    round: int
    attempt: int = 0  # a dealer that filters set-ups tries again with the next

    def settings(self, kind: type[S]) -> S:
        """This round's. Those that vary come round in a shuffled order, so a match meets a spread of them."""
        level, chosen = self.level, dict(self.level.fixed)
        for name, values in level.vary.items():
            key = (self.seed, level.key, "vary", name, self.attempt)
            order = draws.shuffled(values, *key)
            chosen[name] = order[self.round % len(order)]
        if level.setups:
            order = draws.shuffled(level.setups, self.seed, level.key, "setups", self.attempt)
            chosen |= order[self.round % len(order)]
        if self.round < len(level.opening):
            chosen |= level.opening[self.round]
        try:
            return msgspec.convert(chosen, kind)
        except msgspec.ValidationError as error:
            raise ValueError(f"the settings of level {level.key}: {error}") from None

    def attempts(self) -> Iterable["Dealer"]:
        """This dealer and others, each with a different set-up and the same luck."""
        return (replace(self, attempt=attempt) for attempt in range(10_000))

    def key(self, *purpose: object) -> tuple[object, ...]:
        """The key of one draw of this round."""
        return (self.seed, self.level.key, self.round, *purpose)

    def shuffled(self, items: Sequence[T], purpose: str) -> list[T]:
        """A shuffle that is part of the set-up."""
        return draws.shuffled(items, *self.key("set-up", purpose, self.attempt))

    def hand(self, deck: Sequence[T], size: int, purpose: str) -> list[T]:
        """This round's share of a deck that is shuffled once for the match, so that nothing comes twice."""
        return draws.shuffled(deck, self.seed, self.level.key, purpose)[self.round * size :][:size]

    def choose(self, items: Sequence[T], purpose: str) -> T:
        """A choice that is part of the set-up."""
        return items[int(len(items) * draws.draw(*self.key("set-up", purpose, self.attempt)))]

    def case(
        self,
        scenario: Scenario,
        story: str,
        *,
        known: Sequence[int] = (),
        clues: Sequence[int] = (),
        props: Settings | None = None,
    ) -> Case:
        """`known` events are part of the set-up, so the truth is drawn after them; `clues` are free tests."""
        weights = np.exp(scenario.belief(scenario.counts(known)).logs).tolist()
        truth = draws.pick(weights, *self.key("truth"))

        def outcomes(test: int, purpose: str, amount: int) -> list[int]:
            return [scenario.tests[test].draw(truth, *self.key(purpose, test, use)) for use in range(amount)]

        drawn = {test: iter(outcomes(test, "clue", clues.count(test))) for test in clues}
        given = (*known, *(scenario.event(test, next(drawn[test])) for test in clues))
        room = len(scenario.tests) if scenario.limit is None else scenario.limit - len(given)
        if not scenario.calls:
            room = 0
        deck = tuple(
            tuple(outcomes(index, "buy", min(room, 1) if test.once else room))
            for index, test in enumerate(scenario.tests)
        )
        facts = msgspec.json.decode(msgspec.json.encode(props)) if props else {}
        help = msgspec.convert(self.level.help[min(self.round, len(self.level.help) - 1)], Help)
        case = Case(self.level.game, scenario, story, truth, given=given, shown=len(known), deck=deck)
        return replace(case, help=help, props=facts)

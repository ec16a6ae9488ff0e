"""A match: a level's rounds on one seed."""

from __future__ import annotations

from dataclasses import dataclass, replace
from importlib import import_module

from bayes_arcade.core.coach import HORIZON, Coach
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.play.case import Case, Move
from bayes_arcade.core.play.dealer import Dealer
from bayes_arcade.core.play.levels import FILE, FILE_LESSON, Level
from bayes_arcade.core.play.review import Ledger, Review, stars
from bayes_arcade.core.play.round import Round
from bayes_arcade.core.scenario import Scenario

MOST_PURCHASES = 1_000


@dataclass(frozen=True, eq=False)
class Match:
    level: Level
    seed: str
    rounds: tuple[Round, ...]
    reviews: tuple[Review, ...] = ()
    practice: bool = False  # these cases have been seen before

    @classmethod
    def start(cls, level: Level, seed: str) -> Match:
        return cls(level, seed, (Round.replay(deal(level, seed, 0)),))

    @classmethod
    def of_scenario(cls, scenario: Scenario, seed: str) -> Match:
        if not scenario.payoffs:
            raise InputError(
                "it has no [payoffs], so there is no call to score; add them, or open it with `lab`"
            )
        if scenario.limit is None and not all(test.once for test in scenario.tests):
            scenario = replace(scenario, limit=HORIZON)
        if (scenario.limit or 0) > MOST_PURCHASES:
            raise InputError(f"a round allows at most {MOST_PURCHASES:,} tests; lower the limit")
        Coach(scenario, thorough=True).advise(
            []
        )  # one that is too large is refused now, not after a round is played
        level = level_of_file(scenario.title)
        return cls(level, seed, (Round.replay(_deal_scenario(scenario, Dealer(level, seed, 0))),))

    @property
    def round(self) -> Round:
        return self.rounds[-1]

    @property
    def reviewed(self) -> bool:
        """The latest round has its review."""
        return len(self.reviews) == len(self.rounds)

    @property
    def finished(self) -> bool:
        return len(self.reviews) >= self.level.rounds

    @property
    def total(self) -> Ledger:
        return Ledger.total([review.ledger for review in self.reviews])

    @property
    def stars(self) -> int:
        return stars([review.ledger for review in self.reviews])

    @property
    def assisted(self) -> bool:
        return any(review.assisted for review in self.reviews)

    def apply(self, move: Move) -> Match:
        return replace(self, rounds=(*self.rounds[:-1], self.round.apply(move)))

    def with_review(self, review: Review) -> Match:
        return replace(self, reviews=(*self.reviews, review))

    def next_round(self) -> Match:
        if self.level.game == FILE:
            case = _deal_scenario(self.round.case.scenario, Dealer(self.level, self.seed, len(self.rounds)))
        else:
            case = deal(self.level, self.seed, len(self.rounds))
        return replace(self, rounds=(*self.rounds, Round.replay(case)))

    def retry(self, case: Case) -> Match:
        """One of its cases again, as a match of one round."""
        return Match(self.level._replace(rounds=1), self.seed, (Round.replay(case),), practice=True)

    def rematch(self, seed: str) -> Match:
        if self.level.game == FILE:
            return Match.of_scenario(self.round.case.scenario, seed)
        return Match.start(self.level, seed)


def deal(level: Level, seed: str, number: int) -> Case:
    case: Case = getattr(import_module(f"bayes_arcade.core.games.{level.game}"), level.deal)(
        Dealer(level, seed, number)
    )
    return case


def level_of_file(title: str) -> Level:
    return Level(FILE, 0, title, FILE_LESSON)


def _deal_scenario(scenario: Scenario, dealer: Dealer) -> Case:
    return dealer.case(scenario, scenario.story, ask="How likely is “{}” now?", about_call=True)

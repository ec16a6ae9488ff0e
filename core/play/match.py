"""A match: a level's rounds on one seed."""

from __future__ import annotations

from dataclasses import dataclass, replace

from bayes_arcade.core.play.assignment import Deal
from bayes_arcade.core.play.case import Case, Move
from bayes_arcade.core.play.levels import MIXED, STORY, Level
from bayes_arcade.core.play.review import Ledger, Review, stars
from bayes_arcade.core.play.round import Round


@dataclass(frozen=True, eq=False)
class Match:
    """The rounds so far, and a review of each that is finished."""

    level: Level
    seed: str
    rounds: tuple[Round, ...]
    reviews: tuple[Review, ...] = ()
    practice: bool = False  # these cases have been seen before
    revision: int = 1  # of the level as its rounds were dealt, or MIXED

    @classmethod
    def start(cls, level: Level, seed: str, case: Case) -> Match:
        """A match whose first round is this case."""
        return cls(level, seed, (Round.replay(case),), revision=level.revision)

    @property
    def round(self) -> Round:
        """The latest."""
        return self.rounds[-1]

    @property
    def deal(self) -> Deal:
        """Which cases it has."""
        return Deal.of(self.level.game, self.level.number, self.level.name, self.seed)

    @property
    def reviewed(self) -> bool:
        """The latest round has its review."""
        return len(self.reviews) == len(self.rounds)

    @property
    def finished(self) -> bool:
        """Whether every round has its review."""
        return len(self.reviews) >= self.level.rounds

    @property
    def counted(self) -> list[Review]:
        """The reviews of all but a first guess."""
        return [review for review, round_ in zip(self.reviews, self.rounds) if not round_.case.is_warm_up]

    @property
    def total(self) -> Ledger:
        """The counted rounds' ledgers, added up."""
        return Ledger.total([review.ledger for review in self.counted])

    @property
    def loss_a_round(self) -> float:
        """On the scale of a prize of 100."""
        return self.total.shortfall / (len(self.counted) or 1)

    @property
    def teaching(self) -> str:
        """What is said as the latest round opens. A retry has heard it."""
        is_retry = self.practice and self.level.rounds == 1 and self.level.game != STORY
        return "" if is_retry else self.level.teaching(len(self.rounds) - 1)

    @property
    def stars(self) -> int:
        """From 0 to 3, by the losses so far."""
        return stars(self.loss_a_round)

    @property
    def assisted(self) -> bool:
        """Whether a finished round had a hint that was not free."""
        return any(round_.forfeits_stars for round_ in self.rounds[: len(self.reviews)])

    def apply(self, move: Move) -> Match:
        """After a move in the latest round."""
        return replace(self, rounds=(*self.rounds[:-1], self.round.apply(move)))

    def with_review(self, review: Review) -> Match:
        """With the latest round's review."""
        return replace(self, reviews=(*self.reviews, review))

    def with_round(self, case: Case) -> Match:
        """The match with its next round dealt."""
        revision = self.revision if self.revision == self.level.revision else MIXED
        return replace(self, rounds=(*self.rounds, Round.replay(case)), revision=revision)

    def retry(self, index: int) -> Match:
        """One of its cases again, as a match of one round."""
        again = Match.start(replace(self.level, rounds=1), self.seed, self.rounds[index].case)
        return replace(again, practice=True, revision=self.revision)

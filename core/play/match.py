"""A match: a level's rounds on one seed."""

from __future__ import annotations

from dataclasses import dataclass, replace

from bayes_arcade.core.play.case import Case, Move
from bayes_arcade.core.play.levels import Level
from bayes_arcade.core.play.review import Ledger, Review, stars
from bayes_arcade.core.play.round import Round


@dataclass(frozen=True, eq=False)
class Match:
    level: Level
    seed: str
    rounds: tuple[Round, ...]
    reviews: tuple[Review, ...] = ()
    practice: bool = False  # these cases have been seen before

    @classmethod
    def start(cls, level: Level, seed: str, case: Case) -> Match:
        """A match whose first round is this case."""
        return cls(level, seed, (Round.replay(case),))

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

    def with_round(self, case: Case) -> Match:
        """The match with its next round dealt."""
        return replace(self, rounds=(*self.rounds, Round.replay(case)))

    def retry(self, index: int) -> Match:
        """One of its cases again, as a match of one round."""
        again = Match.start(replace(self.level, rounds=1), self.seed, self.rounds[index].case)
        return replace(again, practice=True)

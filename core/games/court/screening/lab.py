"""The test lab's state: the court's chain, in which every finding is a result of the same test."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Self

from bayes_arcade.core.errors import InputError
from bayes_arcade.core.games.court.evidence import MOST_EVIDENCE, Evidence, EvidenceChain
from bayes_arcade.core.games.court.lab import USUAL_COST, CourtLabState, Dial
from bayes_arcade.core.games.court.screening.model import ScreeningModel
from bayes_arcade.core.games.court.screening.rates import NEGATIVE, POSITIVE, RESULTS, Rates
from bayes_arcade.core.games.generic.coaching import PRIZE_ASSUMED, Position, with_prizes
from bayes_arcade.core.numbers import Ratio

RATE_OF = {Dial.PRIOR: "prevalence", Dial.IF_GUILTY: "sensitivity", Dial.IF_INNOCENT: "specificity"}


@dataclass(frozen=True)
class ScreeningLabState(CourtLabState):
    """The dials are the test's three rates."""

    rates: Rates

    @classmethod
    def of(cls, rates: Rates, results: Sequence[str], link: int) -> Self:
        """Or an InputError, if nobody could have these results."""
        if len(results) > MOST_EVIDENCE:
            raise InputError(f"the lab holds {MOST_EVIDENCE} results; solve takes any number")
        try:
            chain = EvidenceChain(
                rates.prevalence, tuple(Evidence(one, *rates.chances(one)) for one in results)
            )
        except InputError:
            raise InputError("At those rates nobody, ill or healthy, could have these results.") from None
        return cls(chain, link, rates)

    @classmethod
    def of_model(cls, model: ScreeningModel) -> Self:
        """With no result yet, it shows what a positive would mean."""
        tallied = () if model.tally is None else zip(RESULTS, model.tally.tolist())
        results = [one for one, count in tallied for _ in range(min(count, MOST_EVIDENCE + 1))]
        results += [RESULTS[event] for event in model.events[: MOST_EVIDENCE + 1].tolist()]
        results = results or [POSITIVE if any(model.rates.shares(POSITIVE)) else NEGATIVE]
        return cls.of(model.rates, results, len(results) - 1)

    @property
    def results(self) -> list[str]:
        """In order."""
        return [finding.name for finding in self.chain.findings]

    def value(self, dial: Dial) -> Ratio:
        rate: Fraction = getattr(self.rates, RATE_OF[dial])
        return rate

    def with_value(self, dial: Dial, value: Ratio) -> Self:
        return self.of(replace(self.rates, **{RATE_OF[dial]: Fraction(value)}), self.results, self.link)

    def with_boundary(self, dial: Dial, share: Fraction) -> Self:
        if dial is Dial.PRIOR:
            return self.with_value(dial, self.chain.with_prior_of(self.link, share).prior)
        is_right = (self.evidence.name == POSITIVE) == (dial is Dial.IF_GUILTY)
        return self.with_value(dial, share if is_right else 1 - share)

    def with_another(self, result: str = POSITIVE) -> Self:
        """On a new last result."""
        return self.of(self.rates, [*self.results, result], len(self.results))

    def flipped(self) -> Self:
        """With this result the other way."""
        results = self.results
        results[self.link] = NEGATIVE if results[self.link] == POSITIVE else POSITIVE
        return self.of(self.rates, results, self.link)

    def struck_out(self) -> Self:
        if len(self.results) == 1:
            raise InputError("This is the only result. Press r to make it the other one.")
        return super().struck_out()

    def position(self) -> Position:
        """For the coach: after this result, is another test worth its price?"""
        scenario = self.rates.scenario()
        tests = (replace(scenario.tests[0], name="test again", cost=USUAL_COST),)
        scenario = replace(scenario, log_prior=self.chain.beliefs[self.link + 1].logs, tests=tests)
        return Position(with_prizes(scenario), f"{PRIZE_ASSUMED} and a test costs {USUAL_COST}")

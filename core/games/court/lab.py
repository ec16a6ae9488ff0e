"""The court lab's state: a chain of evidence, and the link that is being worked on."""

from dataclasses import dataclass, replace
from enum import Enum
from fractions import Fraction
from typing import Self

from bayes_arcade.core.errors import InputError
from bayes_arcade.core.games.court.evidence import SIDES, Evidence, EvidenceChain
from bayes_arcade.core.games.generic.coaching import PRIZE_ASSUMED, Position, with_prizes
from bayes_arcade.core.inference.scenario import Scenario, Test
from bayes_arcade.core.numbers import Ratio

USUAL_COST = 5


class Dial(Enum):
    """What can be set, by its letter on the area diagram."""

    RATIO = "L"
    PRIOR = "C"
    IF_GUILTY = "A"
    IF_INNOCENT = "B"


@dataclass(frozen=True)
class CourtLabState:
    """Each change gives a new state, or an InputError if it would be a contradiction."""

    chain: EvidenceChain
    link: int

    @property
    def evidence(self) -> Evidence:
        """The finding being worked on."""
        return self.chain.findings[self.link]

    def value(self, dial: Dial) -> Ratio:
        """Where a dial stands."""
        evidence = self.evidence
        if dial is Dial.PRIOR and self.link:
            return Fraction(self.chain.beliefs[self.link].chances[0]).limit_denominator(10**12)
        values = {
            Dial.RATIO: evidence.ratio,
            Dial.PRIOR: self.chain.prior,
            Dial.IF_GUILTY: evidence.if_guilty,
            Dial.IF_INNOCENT: evidence.if_innocent,
        }
        return values[dial]

    def with_value(self, dial: Dial, value: Ratio) -> Self:
        """With one dial turned, and the others following it."""
        if dial is Dial.PRIOR:
            return replace(self, chain=self.chain.with_prior_of(self.link, Fraction(value)))
        if dial is Dial.RATIO:
            evidence = self.evidence.with_ratio(value)
        elif dial is Dial.IF_GUILTY:
            evidence = replace(self.evidence, if_guilty=Fraction(value))
        else:
            evidence = replace(self.evidence, if_innocent=Fraction(value))
        return replace(self, chain=self.chain.with_evidence(self.link, evidence))

    def with_boundary(self, dial: Dial, share: Fraction) -> Self:
        """With C at this share of all cases, or the band at this share of A's side or of B's."""
        return self.with_value(dial, share)

    def at(self, link: int) -> Self:
        """On another link, or the nearest that there is."""
        return replace(self, link=min(max(link, 0), len(self.chain.findings) - 1))

    def with_another(self) -> Self:
        """On a new last finding. They help and hurt by turns."""
        links = len(self.chain.findings)
        return replace(
            self, chain=self.chain.extended(Fraction(1, 3) if links % 2 else Fraction(2)), link=links
        )

    def struck_out(self) -> Self:
        """Without this finding."""
        if len(self.chain.findings) == 1:
            raise InputError("This is the only evidence. To make it count for nothing, set L to 1.")
        return replace(self, chain=self.chain.without(self.link)).at(self.link)

    def position(self) -> Position:
        """For the coach: before the finding, was it worth looking for?"""
        chances = [float(self.evidence.if_guilty), float(self.evidence.if_innocent)]
        test = Test.yes_no("look for it", ("found", "not"), chances, USUAL_COST, once=True)
        scenario = with_prizes(Scenario("", SIDES, self.chain.beliefs[self.link].logs, (test,)))
        return Position(scenario, f"{PRIZE_ASSUMED} and looking costs {USUAL_COST}")

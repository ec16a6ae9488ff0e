"""A chain of evidence against Sam, in exact fractions. Each posterior is the next prior."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

import numpy as np

from bayes_arcade.core import numbers
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.inference.belief import NEARLY_NEVER, Belief
from bayes_arcade.core.numbers import Ratio

SIDES = GUILTY, INNOCENT = ("guilty", "innocent")
CONVICT, ACQUIT = "convict", "acquit"
LARGER_CHANCE = Fraction(4, 5)
MOST_EVIDENCE = 100
# The verbal scale of forensic reporting. An edge belongs to the weaker word.
STRENGTHS = (
    (10, "weak"),
    (100, "moderate"),
    (1_000, "moderately strong"),
    (10_000, "strong"),
    (1_000_000, "very strong"),
    (math.inf, "extremely strong"),
)
PRINTS = "prints"  # the first finding, which the story is about
_NAMES = (PRINTS, "alibi", "sighting", "dye", "cash", "car", "boots", "note")


@dataclass(frozen=True)
class Evidence:
    """A finding, and how often it turns up either way."""

    name: str
    if_guilty: Fraction = LARGER_CHANCE
    if_innocent: Fraction = LARGER_CHANCE

    @property
    def ratio(self) -> Ratio:
        """The likelihood ratio, L."""
        return self.if_guilty / self.if_innocent if self.if_innocent else math.inf

    @property
    def log_ratio(self) -> float:
        """Its natural log."""
        return numbers.log(self.ratio)

    def with_ratio(self, ratio: Ratio) -> Evidence:
        """Hold the larger of the two chances where it is, and derive the other."""
        larger = max(self.if_guilty, self.if_innocent)
        if ratio == math.inf:
            return Evidence(self.name, larger, Fraction(0))
        exact = Fraction(ratio)
        return Evidence(self.name, larger * min(exact, Fraction(1)), larger / max(exact, Fraction(1)))

    @property
    def strength(self) -> str:
        """L in the words of the forensic scale."""
        if self.ratio == 1:
            return "no support for either side"
        size = max(self.ratio, 1 / self.ratio) if self.ratio else math.inf
        word = next(word for edge, word in STRENGTHS if size <= edge)
        return f"{word} support for {'guilt' if self.ratio > 1 else 'innocence'}"


@dataclass(frozen=True)
class EvidenceChain:
    """A prior and findings. One that contradicts itself cannot be made."""

    prior: Fraction
    findings: tuple[Evidence, ...]

    def __post_init__(self) -> None:
        if len(self.findings) > MOST_EVIDENCE:
            raise InputError(f"the limit is {MOST_EVIDENCE} pieces of evidence")
        guilt, innocence = self.prior > 0, self.prior < 1
        for evidence in self.findings:
            if not (evidence.if_guilty or evidence.if_innocent):
                raise InputError("a contradiction: evidence that cannot happen either way has not happened")
            certain = "guilty" if guilt else "innocent"
            guilt, innocence = guilt and evidence.if_guilty > 0, innocence and evidence.if_innocent > 0
            if not (guilt or innocence):
                raise InputError(
                    f"a contradiction: Sam is certainly {certain}, "
                    f"and L = {'0' if certain == 'guilty' else 'inf'} "
                    "says that he cannot be; soften one of the two"
                )

    @cached_property
    def beliefs(self) -> list[Belief]:
        """The prior, and then the posterior after each piece of evidence."""
        beliefs = [Belief(SIDES, np.array([numbers.log(self.prior), numbers.log(1 - self.prior)]))]
        for evidence in self.findings:
            likelihood = np.array([numbers.log(evidence.if_guilty), numbers.log(evidence.if_innocent)])
            beliefs.append(beliefs[-1].updated(likelihood))
        return beliefs

    def shares(self, link: int) -> tuple[float, float, float, float]:
        """Of all cases: guilty with this evidence, guilty without, innocent with, innocent without."""
        guilty, innocent = self.beliefs[link].chances
        evidence = self.findings[link]
        chances = (evidence.if_guilty, 1 - evidence.if_guilty, evidence.if_innocent, 1 - evidence.if_innocent)
        a, b, c, d = (
            max(side * float(chance), NEARLY_NEVER) if side and chance else 0.0
            for side, chance in zip((guilty, guilty, innocent, innocent), chances)
        )
        return a, b, c, d

    def with_evidence(self, link: int, evidence: Evidence) -> EvidenceChain:
        """With one finding replaced."""
        return replace(self, findings=(*self.findings[:link], evidence, *self.findings[link + 1 :]))

    def with_prior_of(self, link: int, chance: Fraction) -> EvidenceChain:
        """Move the first prior so that this link's prior becomes `chance`."""
        guilty, innocent = chance, 1 - chance
        for evidence in self.findings[:link]:
            if not (evidence.if_guilty and evidence.if_innocent):
                raise InputError(f"the {evidence.name} settled the case, so no prior can move this")
            guilty, innocent = guilty / evidence.if_guilty, innocent / evidence.if_innocent
        return replace(self, prior=guilty / (guilty + innocent))

    def extended(self, ratio: Ratio) -> EvidenceChain:
        """With one more finding, under a name that is not taken."""
        taken = {evidence.name for evidence in self.findings}
        spare = (*_NAMES, *(f"clue {number}" for number in range(len(_NAMES) + 1, MOST_EVIDENCE + 2)))
        name = next(name for name in spare if name not in taken)
        return replace(self, findings=(*self.findings, Evidence(name).with_ratio(ratio)))

    def without(self, link: int) -> EvidenceChain:
        """With one finding struck out."""
        return replace(self, findings=(*self.findings[:link], *self.findings[link + 1 :]))

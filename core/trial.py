"""A chain of evidence against Sam, in exact fractions. Each posterior is the next prior."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

import numpy as np

from bayes_arcade.core import numbers
from bayes_arcade.core.belief import NEARLY_NEVER, Belief
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.numbers import Ratio
from bayes_arcade.core.options import Options

SIDES = ("guilty", "innocent")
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
_NAMES = ("prints", "alibi", "sighting", "dye", "cash", "car", "boots", "note")


@dataclass(frozen=True)
class Evidence:
    name: str
    if_guilty: Fraction = LARGER_CHANCE
    if_innocent: Fraction = LARGER_CHANCE

    @property
    def ratio(self) -> Ratio:
        return self.if_guilty / self.if_innocent if self.if_innocent else math.inf

    @property
    def log_ratio(self) -> float:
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
        if self.ratio == 1:
            return "no support for either side"
        size = self.ratio if self.ratio > 1 else 1 / self.ratio if self.ratio else math.inf
        word = next(word for edge, word in STRENGTHS if size <= edge)
        return f"{word} support for {'guilt' if self.ratio > 1 else 'innocence'}"


@dataclass(frozen=True)
class Trial:
    prior: Fraction
    chain: tuple[Evidence, ...]

    def __post_init__(self) -> None:
        if len(self.chain) > MOST_EVIDENCE:
            raise InputError(f"the limit is {MOST_EVIDENCE} pieces of evidence")
        guilt, innocence = self.prior > 0, self.prior < 1
        for evidence in self.chain:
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
        for evidence in self.chain:
            likelihood = np.array([numbers.log(evidence.if_guilty), numbers.log(evidence.if_innocent)])
            beliefs.append(beliefs[-1].updated(likelihood))
        return beliefs

    def shares(self, link: int) -> tuple[float, float, float, float]:
        """Of all cases: guilty with this evidence, guilty without, innocent with, innocent without."""
        guilty, innocent = self.beliefs[link].chances
        evidence = self.chain[link]
        chances = (evidence.if_guilty, 1 - evidence.if_guilty, evidence.if_innocent, 1 - evidence.if_innocent)
        a, b, c, d = (
            max(side * float(chance), NEARLY_NEVER) if side and chance else 0.0
            for side, chance in zip((guilty, guilty, innocent, innocent), chances)
        )
        return a, b, c, d

    def with_evidence(self, link: int, evidence: Evidence) -> Trial:
        return replace(self, chain=(*self.chain[:link], evidence, *self.chain[link + 1 :]))

    def with_prior_of(self, link: int, chance: Fraction) -> Trial:
        """Move the first prior so that this link's prior becomes `chance`."""
        guilty, innocent = chance, 1 - chance
        for evidence in self.chain[:link]:
            if not (evidence.if_guilty and evidence.if_innocent):
                raise InputError(f"the {evidence.name} settled the case, so no prior can move this")
            guilty, innocent = guilty / evidence.if_guilty, innocent / evidence.if_innocent
        return replace(self, prior=guilty / (guilty + innocent))

    def extended(self, ratio: Ratio) -> Trial:
        taken = {evidence.name for evidence in self.chain}
        spare = (*_NAMES, *(f"clue {number}" for number in range(len(_NAMES) + 1, MOST_EVIDENCE + 2)))
        name = next(name for name in spare if name not in taken)
        return replace(self, chain=(*self.chain, Evidence(name).with_ratio(ratio)))

    def without(self, link: int) -> Trial:
        return replace(self, chain=(*self.chain[:link], *self.chain[link + 1 :]))


def read(options: Options) -> Trial:
    trial = Trial(options.one("prior", numbers.probability), ())
    for ratio in options.every("lr", numbers.ratio):
        try:
            trial = trial.extended(ratio)
        except InputError as error:
            raise InputError(error.problem, "--lr") from None
    return trial

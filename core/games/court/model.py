"""A prior and a chain of likelihood ratios, and the chance of guilt."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from bayes_arcade.core import numbers
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.games.court import working
from bayes_arcade.core.games.court.evidence import SIDES, Evidence, EvidenceChain
from bayes_arcade.core.games.generic import model as generic
from bayes_arcade.core.games.model import Model, finite_log10
from bayes_arcade.core.inference.scenario import Events
from bayes_arcade.core.options import Options
from bayes_arcade.core.play.case import Case
from bayes_arcade.core.wording import percent, precise_percent, rate


@dataclass(frozen=True)
class CourtModel(Model):
    """Did Sam do it?"""

    game = "court"

    chain: EvidenceChain

    def what_to_add(self) -> str:
        return "an L"

    def with_typed(self, text: str) -> "CourtModel":
        return CourtModel(self.chain.extended(numbers.ratio(text)))

    def as_json(self) -> dict[str, Any]:
        beliefs = self.chain.beliefs
        steps = [
            {
                "log10_lr": finite_log10(evidence.log_ratio),
                "strength": evidence.strength,
                "guilty": after.chances[0],
            }
            for evidence, after in zip(self.chain.findings, beliefs[1:])
        ]
        return {"posterior": beliefs[-1].as_dict(), "prior": beliefs[0].as_dict(), "steps": steps}

    def rows(self) -> Iterator[Sequence[object]]:
        yield "answer", "prior", "posterior"
        yield from zip(SIDES, self.chain.beliefs[0].chances, self.chain.beliefs[-1].chances)

    def lines(self) -> Iterator[str]:
        chain = self.chain
        yield "The fingerprint"
        yield f"Before any evidence, Sam is guilty with chance {rate(chain.beliefs[0].chances[0])}."
        for link, evidence in enumerate(chain.findings):
            after = percent(chain.beliefs[link + 1].chances[0])
            yield ""
            yield f"{evidence.name}: {working.odds_step(chain, link)}, so {after} guilty."
            yield f"  On the forensic scale that is {evidence.strength}."
            yield f"  {working.caveat(chain, link) or working.counts_with_finding(chain, link)}"
        guilty, innocent = map(precise_percent, chain.beliefs[-1].chances, chain.beliefs[-1].logs)
        yield from ["", f"Guilty: {guilty}. Innocent: {innocent}."]


def read(options: Options, seed: str) -> CourtModel:
    """The prior, and a finding for each --lr."""
    chain = EvidenceChain(options.one("prior", numbers.probability), ())
    for ratio in options.every("lr", numbers.ratio):
        try:
            chain = chain.extended(ratio)
        except InputError as error:
            raise InputError(error.problem, "--lr") from None
    return CourtModel(chain)


def of_round(case: Case, events: Events, seed: str) -> Model:
    """Each finding's chances are taken given those before it, so an echo gets its true weight."""
    scenario, findings = case.scenario, []
    if scenario.calls:
        return generic.of_round(case, events, seed)
    for seen, event in enumerate(events):
        before = scenario.belief(scenario.counts(events[:seen])).logs
        chances = np.exp(scenario.summed(before + scenario.log_chances[event]) - scenario.summed(before))
        test, outcome = scenario.split(int(event))
        findings.append(Evidence(scenario.tests[test].outcomes[outcome], *map(_fraction, chances.tolist())))
    return CourtModel(EvidenceChain(_fraction(scenario.after([]).chances[0]), tuple(findings)))


def _fraction(chance: float) -> Fraction:
    return Fraction(chance).limit_denominator(10**8)

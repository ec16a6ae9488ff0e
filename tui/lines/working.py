"""The working behind an answer, as words and table rows. Labs draw these, and `solve` prints them."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bayes_arcade.core.belief import NEARLY_NEVER, NEARLY_SURE, Ints
from bayes_arcade.core.bias.posterior import Posterior, Span
from bayes_arcade.core.bias.sampler import Chain
from bayes_arcade.core.bias.study import Study
from bayes_arcade.core.inquiry import fits_badly
from bayes_arcade.core.scenario import Scenario
from bayes_arcade.core.trial import Trial
from bayes_arcade.core.wording import crowd_for, listed, magnitude, odds, percent, plural, rate, tally, times

BAD_FIT = (
    "No hypothesis fits these data: even the best would almost never give them. "
    "The winner of a bad list is still wrong."
)
INDEPENDENT = "Repeated tests are taken as independent, given the hypothesis."
WEIGHTINGS = {
    "exact": "exact: the binomial chance of these heads",
    "observe": "observe: counts next to the one seen get a sliver of weight",
    "factor": "factor: a heuristic that trusts a few tosses less",
}


class Figure(NamedTuple):
    name: str
    value: str
    meaning: str


def bayes_table(scenario: Scenario, counts: Ints, shown: Sequence[int], digits: int = 3) -> list[list[str]]:
    likelihood = scenario.full_log_likelihood(counts)
    joint = scenario.prior.logs + likelihood
    chances = scenario.belief(counts).chances
    rows = [["", "prior", "× likelihood", "= joint", "posterior"]]
    for index in shown:
        posterior = (
            percent(chances[index])
            if digits <= 3
            else precise(chances[index], joint[index] - np.logaddexp.reduce(joint))
        )
        prior = rate(scenario.prior.chances[index], digits)
        rows.append(
            [
                scenario.hypotheses[index],
                prior,
                magnitude(likelihood[index], digits),
                magnitude(joint[index], digits),
                posterior,
            ]
        )
    return [*rows, ["all", "100%", "", magnitude(float(np.logaddexp.reduce(joint)), digits), "100%"]]


def precise(chance: float, log_chance: float) -> str:
    if 0 < chance < 1e-6:
        return f"{magnitude(log_chance + math.log(100))}%"
    return ">99.9999%" if 1 - 1e-6 < chance < 1 else f"{chance:.0%}" if chance in (0, 1) else f"{chance:.4%}"


def counted(scenario: Scenario, counts: Ints) -> str:
    """The observations, as counts."""
    parts = [f"{counts[event]:,} × {scenario.describe(event)}" for event in np.flatnonzero(counts).tolist()]
    return (
        f"{plural(int(counts.sum()), 'observation')}: {listed(parts, most=20)}"
        if parts
        else "No observations yet"
    )


def caveats(scenario: Scenario, counts: Ints) -> list[str]:
    repeated = max(scenario.uses(counts), default=0) > 1
    return [BAD_FIT] * fits_badly(scenario, counts) + [INDEPENDENT] * repeated


def joint_shares(scenario: Scenario, counts: Ints) -> tuple[list[float], list[float]]:
    """For each answer, the share of all cases in which it holds with this evidence, and without."""
    logs = scenario.summed(scenario.prior.logs + scenario.full_log_likelihood(counts))
    fitting = np.where(logs > -np.inf, np.maximum(np.exp(logs), NEARLY_NEVER), 0)
    return fitting.tolist(), np.maximum(np.exp(scenario.after([]).logs) - fitting, 0).tolist()


def trial_counts(trial: Trial, link: int) -> str:
    guilty, _, innocent, _ = trial.shares(link)
    crowd = crowd_for([guilty, innocent])
    found, his = tally(crowd * (guilty + innocent)), tally(crowd * guilty)
    if innocent and his == found:
        his = f"all but {tally(crowd * innocent)}"
    what = "the prints" if trial.chain[link].name == "prints" else "this finding"
    return f"Of {crowd:,} such cases, {found} have {what}, and in {his} of those Sam is guilty."


def trial_share(trial: Trial, link: int) -> str:
    """Counts among the cases with the finding. L alone does not say how common those are."""
    guilty, innocent = trial.beliefs[link + 1].chances
    crowd = crowd_for([guilty, innocent])
    his = tally(crowd * guilty)
    if innocent and his == tally(crowd):
        his = f"all but {tally(crowd * innocent)}"
    return f"Of {crowd:,} cases with the same evidence, Sam is guilty in {his}."


def trial_odds(trial: Trial, link: int) -> str:
    before, after = trial.beliefs[link : link + 2]
    return (
        f"odds {odds(before.log_odds(0))} × {times(trial.chain[link].log_ratio)} = {odds(after.log_odds(0))}"
    )


def trial_caveat(trial: Trial, link: int) -> str:
    return "No evidence moves a certainty." if trial.beliefs[link].chances[0] in (0, 1) else ""


def tosses_seen(study: Study) -> str:
    seen, made = study.tosses, study.made
    text = f"{plural(seen.heads, 'head')} in {plural(seen.total, 'toss')}"
    return text if study.seen is None else f"{text}, the first of {made.total:,} with {made.heads:,} heads"


def coin_figures(study: Study, curve: Posterior, least_digits: int = 1) -> list[Figure]:
    central, densest = curve.intervals(study.mass, zooms=1 if least_digits < 3 else 2)
    digits = min(max(least_digits, math.ceil(-math.log10(max(central[1] - central[0], 1e-14)))), 12)

    def point(p: float) -> str:
        return (
            rate(p) if p in (0, 1) or not 10**-digits / 100 < p < 1 - 10**-digits / 100 else f"{p:.{digits}%}"
        )

    def span(ends: Span) -> str:
        return f"{point(ends[0])} to {point(ends[1])}"

    mass = rate(study.mass)
    factor = curve.log_bayes_factor
    flat = not curve.modes
    return [
        Figure("mean", point(curve.mean), "the chance that the next toss is heads"),
        Figure(
            "mode",
            ", ".join(map(point, curve.modes)) or "none",
            "the curve is flat" if flat else "where the curve peaks",
        ),
        Figure(f"central {mass}", span(central), "leaves as much out on each side"),
        Figure(
            f"{mass} HDI",
            ", ".join(map(span, densest)),
            "not unique here, so the central one" if flat else f"the shortest range that holds {mass}",
        ),
        Figure("Bayes factor", times(factor), "above 1 favours an exactly even coin"),
    ]


def sampler_report(study: Study, chain: Chain) -> str:
    mean_off = float(chain.samples.mean()) - chain.target.mean
    fair_off = chain.share_within(*study.fair) - min(chain.target.chance_within(*study.fair), NEARLY_SURE)
    return (
        f"{plural(chain.size, 'sample')}, {chain.acceptance:.0%} of steps accepted; "
        f"off by {100 * mean_off:+.2g} points in the mean and {100 * fair_off:+.1f} in P(fair)"
    )

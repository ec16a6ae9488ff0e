"""The figures of a coin's curve, in words. The lab draws these, and `solve` prints them."""

import math
from typing import NamedTuple

from bayes_arcade.core.inference.belief import NEARLY_SURE
from bayes_arcade.core.inference.rate.posterior import Interval, Posterior
from bayes_arcade.core.inference.rate.sampler import Walk
from bayes_arcade.core.wording import plural, rate, times

WEIGHTINGS = {
    "exact": "exact: the binomial chance of these heads",
    "observe": "observe: counts next to the one seen get a sliver of weight",
    "factor": "factor: a heuristic that trusts a few tosses less",
}


class Figure(NamedTuple):
    """A summary of a curve, and what it means."""

    name: str
    value: str
    meaning: str


def figures(curve: Posterior, mass: float, least_digits: int = 1) -> list[Figure]:
    """The mean, mode, intervals and Bayes factor, to as many digits as the curve's width needs."""
    central, densest = curve.intervals(mass, zooms=1 if least_digits < 3 else 2)
    digits = min(max(least_digits, math.ceil(-math.log10(max(central[1] - central[0], 1e-14)))), 12)

    def point(p: float) -> str:
        return (
            rate(p) if p in (0, 1) or not 10**-digits / 100 < p < 1 - 10**-digits / 100 else f"{p:.{digits}%}"
        )

    def span(ends: Interval) -> str:
        return f"{point(ends[0])} to {point(ends[1])}"

    share = rate(mass)
    factor = curve.log_bayes_factor
    flat = not curve.modes
    return [
        Figure("mean", point(curve.mean), "the chance that the next toss is heads"),
        Figure(
            "mode",
            ", ".join(map(point, curve.modes)) or "none",
            "the curve is flat" if flat else "where the curve peaks",
        ),
        Figure(f"central {share}", span(central), "leaves as much out on each side"),
        Figure(
            f"{share} HDI",
            ", ".join(map(span, densest)),
            "not unique here, so the central one" if flat else f"the shortest range that holds {share}",
        ),
        Figure("Bayes factor", times(factor), "above 1 favours an exactly even coin"),
    ]


def sampler_report(walk: Walk, fair: Interval) -> str:
    """How far the sampler is from the exact answer."""
    mean_off = float(walk.samples.mean()) - walk.target.mean
    fair_off = walk.share_within(*fair) - min(walk.target.chance_within(*fair), NEARLY_SURE)
    return (
        f"{plural(walk.size, 'sample')}, {walk.acceptance:.0%} of steps accepted; "
        f"off by {100 * mean_off:+.2g} points in the mean and {100 * fair_off:+.1f} in P(fair)"
    )

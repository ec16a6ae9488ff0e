"""The figures of a coin's curve, in words. The lab draws these, and `solve` prints them."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from bayes_arcade.core.games.coin.terms import Terms
from bayes_arcade.core.inference.belief import NEARLY_SURE
from bayes_arcade.core.inference.rate.posterior import Certainty, Interval, Posterior, posterior
from bayes_arcade.core.inference.rate.priors import UNIFORM
from bayes_arcade.core.inference.rate.sampler import Walk
from bayes_arcade.core.wording import percent, plural, rate, times

WEIGHTINGS = {
    "exact": "exact: the binomial chance of this count",
    "observe": "observe: counts next to the one seen get a sliver of weight",
    "factor": "factor: a heuristic that trusts a small sample less",
}


class Figure(NamedTuple):
    """A summary of a curve, and what it means."""

    name: str
    value: str
    meaning: str


def digits_for(interval: Interval, least: int) -> int:
    """As many decimals of a percentage as an interval's width needs."""
    return min(max(least, math.ceil(-math.log10(max(interval[1] - interval[0], 1e-14)))), 12)


def figures(curve: Posterior, mass: float, terms: Terms, least_digits: int = 1) -> list[Figure]:
    """The mean, the mode and the intervals."""
    if isinstance(curve, Certainty):
        meaning = "cannot give these data" if curve.is_ruled_out else "is certain, so no data can move it"
        return [Figure("rate", rate(curve.mean, 6), f"this prior {meaning}")]
    central, densest = curve.intervals(mass, zooms=1 if least_digits < 3 else 2)
    digits = digits_for(central, least_digits)

    def point(p: float) -> str:
        return (
            rate(p) if p in (0, 1) or not 10**-digits / 100 < p < 1 - 10**-digits / 100 else f"{p:.{digits}%}"
        )

    def span(ends: Interval) -> str:
        return f"{point(ends[0])} to {point(ends[1])}"

    share, flat = rate(mass), not curve.modes
    shortest = f"the shortest range that holds {share}"
    return [
        Figure("mean", point(curve.mean), f"the chance that the next {terms.unit} is {terms.word}"),
        Figure(
            "mode",
            ", ".join(map(point, curve.modes)) or "none",
            "the curve is flat" if flat else "where the curve peaks",
        ),
        Figure(f"central {share}", span(central), "leaves as much out on each side"),
        Figure(
            f"{share} HDI",
            ", ".join(map(span, densest)),
            "not unique here, so the central one" if flat and densest == [central] else shortest,
        ),
    ]


def factors(curve: Posterior, terms: Terms, first: Posterior) -> Iterator[Figure]:
    """The Bayes factors that bear on the question, the most telling first. `first` is the first prior's."""
    is_point = isinstance(curve, Certainty)
    if terms.is_about_fairness and not is_point:
        yield Figure("Bayes factor", times(curve.log_bayes_factor), "above 1 favours an exactly even coin")
    if terms.has_band and (factor := curve.log_band_factor(*terms.band)) is not None:
        name = "for the band" if terms.is_about_fairness else "Bayes factor"
        yield Figure(name, times(factor), f"how much the data raised the odds of {terms.claim}")
    if not curve.prior.is_uniform:
        factor = log_factor_between(curve, posterior(UNIFORM, curve.tosses))
        yield Figure(
            "Bayes factor" if is_point else "vs uniform",
            times(factor),
            "above 1 favours this prior over a uniform one",
        )
    if not (first.prior.is_uniform or first is curve or first.is_ruled_out):
        yield Figure(
            "vs the first",
            times(log_factor_between(curve, first)),
            "above 1 favours this prior over that one",
        )


def log_factor_between(curve: Posterior, other: Posterior) -> float:
    """How much better one prior foresaw the data than another. NaN if neither could give them."""
    return curve.log_evidence - other.log_evidence


def beta_name(curve: Posterior) -> str:
    """The posterior's name, if it has one."""
    return "Beta({:.15g}, {:.15g})".format(*curve.beta) if curve.beta else ""


def verdict(curve: Posterior, terms: Terms) -> str:
    """One prior's answer to the question."""
    if curve.is_ruled_out:
        return "ruled out"
    if not terms.has_band:
        return f"about {rate(curve.mean)}"
    chance = curve.chance_within(*terms.band)
    exactly = f" ({chance:.6f})" if 1e-6 < chance < 1 - 1e-6 else ""
    return f"{terms.claim} with chance {percent(chance)}{exactly}"


def sampler_report(walk: Walk, terms: Terms) -> str:
    """How far the sampler is from the exact answer."""
    mean_off = float(walk.samples.mean()) - walk.target.mean
    band_off = walk.share_within(*terms.band) - min(walk.target.chance_within(*terms.band), NEARLY_SURE)
    in_band = f" and {100 * band_off:+.1f} in P({terms.claim})" if terms.has_band else ""
    return (
        f"{plural(walk.size, 'sample')}, {walk.acceptance:.0%} of steps accepted; "
        f"off by {100 * mean_off:+.2g} points in the mean{in_band}"
    )

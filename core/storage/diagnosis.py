"""What a player's estimates say about how they judge: calibration, and the weight they give each part."""

import math
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from bayes_arcade.core.inference.belief import Flags, Floats

BINS = 10
# The most often that an unbiased player is told of any bias, in one look at the profile.
ERROR_RATE = 0.05
FEWEST_ESTIMATES = 20
# A weight is called biased only if its whole interval is further than this from 1.
TOLERANCE = 0.1
WIDEST_CLEAN_INTERVAL = 0.7
# Near 0% and 100% a slider's step is huge in log-odds, so the fit leaves such questions out and caps answers.
FIT_RANGE = 0.1
ANSWER_CAP = 0.02
LEAST_SPREAD = 0.2  # in log-odds


@dataclass(frozen=True)
class Bin:
    """The estimates in one range, and how often the thing happened."""

    low: float
    high: float
    count: int
    happened: int
    mean_forecast: float | None
    interval: tuple[float, float] | None  # Wilson's 95% interval for the share that happened


@dataclass(frozen=True)
class Weight:
    """1 is Bayes' rule, 0 ignores that part, and 2 counts it twice."""

    of: str
    value: float
    interval: tuple[float, float]

    @property
    def verdict(self) -> str:
        """A bias is named only if the whole interval shows one."""
        low, high = self.interval
        if high < 1 - TOLERANCE:
            return "too little"
        if low > 1 + TOLERANCE:
            return "too much"
        return "about right" if high - low < WIDEST_CLEAN_INTERVAL else "unclear"

    @property
    def sentence(self) -> str:
        """The verdict, for the player."""
        figures = (
            f"(weight {self.value:.2f}, plausibly {self.interval[0]:.2f} "
            f"to {self.interval[1]:.2f}; 1 is right)"
        )
        if self.verdict == "unclear":
            return f"It is too early to say how you weigh {self.of} {figures}."
        if self.verdict == "about right":
            return f"No bias shows in how you weigh {self.of} {figures}."
        if self.interval[1] < 0:
            return f"You read {self.of} backwards {figures}."
        shares = {
            0: "almost none of",
            0.25: "about a quarter of",
            0.5: "about half",
            0.75: "about three quarters of",
        }
        shares |= {
            1.25: "somewhat more than",
            1.5: "about one and a half times",
            2: "about twice",
            3: "far more than",
        }
        return (
            f"You give {self.of} {shares[min(shares, key=lambda share: abs(share - self.value))]} "
            f"their due {figures}."
        )


def calibration(answers: Floats, happened: Floats) -> list[Bin]:
    """Each bin holds its lower edge, and the last holds 100% too."""
    places = np.minimum((answers * BINS + 1e-9).astype(int), BINS - 1)
    bins = []
    for index in range(BINS):
        inside = places == index
        count, hits = int(inside.sum()), int(happened[inside].sum())
        mean = float(answers[inside].mean()) if count else None
        bins.append(
            Bin(
                index / BINS,
                (index + 1) / BINS,
                count=count,
                happened=hits,
                mean_forecast=mean,
                interval=_wilson(hits, count) if count else None,
            )
        )
    return bins


def usable(priors: Floats, exacts: Floats) -> Flags:
    """Which estimates are far enough from 0% and 100% to be fitted."""
    return (np.minimum(exacts, 1 - exacts) >= FIT_RANGE) & (np.minimum(priors, 1 - priors) >= ANSWER_CAP)


def weights(priors: Floats, exacts: Floats, answers: Floats) -> list[Weight]:
    """Fit logit(answer) = a x logit(prior) + b x log L, in two ways, and trust only what both allow.

    Noise on the slider inflates a fit in log-odds, and noise in the log-odds shrinks a fit in
    probabilities. An unbiased player of either kind lies between the two.
    """
    kept = usable(priors, exacts)
    before, after = _logits(priors[kept]), _logits(exacts[kept])
    parts = {"base rates": before, "clues": after - before}
    if len(before) < FEWEST_ESTIMATES:
        return []
    # A part that hardly varied says nothing, and is taken at its due.
    varied = {name: part for name, part in parts.items() if part.std() > LEAST_SPREAD}
    design = np.column_stack([*varied.values(), np.empty((len(before), 0))])
    if not varied or np.linalg.cond(design) > 1e3:
        return []
    offset = after - design.sum(axis=1)
    said = answers[kept]
    in_log_odds = _least_squares(design, _logits(said.clip(ANSWER_CAP, 1 - ANSWER_CAP)) - offset)
    in_chances = in_log_odds
    for _ in range(12):  # Newton's method for a fractional logit
        fitted = np.clip(design @ in_chances[1] + offset, -8, 8)
        expected = 1 / (1 + np.exp(-fitted))
        spread = np.sqrt(expected * (1 - expected))
        in_chances = _least_squares(
            design * spread[:, None], (fitted - offset) * spread + (said - expected) / spread
        )
    lows, highs = np.minimum(in_log_odds[0], in_chances[0]), np.maximum(in_log_odds[2], in_chances[2])
    values = (in_log_odds[1] + in_chances[1]) / 2
    return [
        Weight(name, value, (low, high))
        for name, value, low, high in zip(varied, values.tolist(), lows.tolist(), highs.tolist())
    ]


def _least_squares(design: Floats, target: Floats) -> tuple[Floats, Floats, Floats]:
    """The low ends, the values and the high ends, with errors that allow uneven noise (HC3)."""
    solver = np.linalg.pinv(design)
    values = solver @ target
    leverage = np.einsum("ij,ji->i", design, solver)
    errors = np.sqrt(solver**2 @ ((target - design @ values) / np.maximum(1 - leverage, 1e-6)) ** 2)
    z = NormalDist().inv_cdf(1 - ERROR_RATE / 4)  # two sides of two weights
    reach = errors * (z + (z**3 + z) / (4 * (len(target) - 2)))  # Student's t, to first order
    return values - reach, values, values + reach


def _logits(chances: Floats) -> Floats:
    return np.log(chances / (1 - chances))


def _wilson(hits: int, count: int) -> tuple[float, float]:
    z = NormalDist().inv_cdf(0.975)
    middle = (hits + z * z / 2) / (count + z * z)
    reach = z * math.sqrt(hits * (count - hits) / count + z * z / 4) / (count + z * z)
    return (middle - reach if hits else 0.0), (middle + reach if hits < count else 1.0)

"""A coin as a scenario, so that the one coach serves it too.

A mint's Beta prior times any run of tosses is a polynomial in the chance of heads. So Gauss nodes,
taken as hypotheses, give the continuous answers exactly.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np

from bayes_arcade.core.inference.belief import Floats, logistic, logit, normalised
from bayes_arcade.core.inference.rate.density import merged
from bayes_arcade.core.inference.rate.posterior import Interval, Posterior
from bayes_arcade.core.inference.scenario import PRIZE, Scenario, Test

BATCH = 5
FAIR = (0.4, 0.6)
STAMPS = ("fair", "biased")

Shape = tuple[int, int]


@lru_cache(maxsize=64)
def minted_coin(shapes: tuple[Shape, ...], batches: int, cost: float = 0) -> Scenario:
    """A coin from one of these Beta mints, each as likely."""
    degree = max(a + b - 2 for a, b in shapes) + BATCH * batches
    p, log_widths = _gauss_nodes([0, *FAIR, 1], degree // 2 + 1)
    densities = [normalised(log_widths + (a - 1) * np.log(p) + (b - 1) * np.log1p(-p)) for a, b in shapes]
    return _coin(p, np.logaddexp.reduce(densities), FAIR, batches, cost)


def coin_believed(curve: Posterior, fair: Interval, batches: int, cost: float) -> Scenario:
    """Any belief, on pieces that follow its mass. This is close, where a mint is exact."""
    quantiles = curve.rough_quantiles(np.linspace(0, 1, 7).clip(1e-9, 1 - 1e-9))
    edges = merged([*quantiles, *map(logit, fair), *curve.prior.corners])
    t, log_widths = _gauss_nodes(edges[np.isfinite(edges)].tolist(), 16)
    p = np.array([logistic(node) for node in t.tolist()])
    return _coin(p, log_widths + curve.log_density_of_log_odds(t), fair, batches, cost)


def _coin(p: Floats, log_prior: Floats, fair: Interval, batches: int, cost: float) -> Scenario:
    """A test's outcome is its number of heads."""
    heads = np.arange(BATCH + 1, dtype=np.float64)[:, None]
    ways = np.log([[math.comb(BATCH, k)] for k in range(BATCH + 1)])
    outcomes = tuple(f"{k} of {BATCH} heads" for k in range(BATCH + 1))
    log_chances = ways + heads * np.log(p) + (BATCH - heads) * np.log1p(-p)
    toss = Test(f"toss {BATCH}", outcomes, log_chances, float(cost))
    is_fair = (fair[0] < p) & (p < fair[1])
    stamps = dict(zip(STAMPS, (is_fair, ~is_fair)))
    sums = {name: tuple(np.flatnonzero(mask).tolist()) for name, mask in stamps.items()}
    payoffs = {name: np.where(mask, PRIZE, 0.0) for name, mask in stamps.items()} if cost else {}
    names = tuple(f"it lands heads {node:.2%} of the time" for node in p.tolist())
    return Scenario("Suspect coin", names, log_prior, (toss,), payoffs=payoffs, limit=batches, sums=sums)


def _gauss_nodes(edges: Sequence[float], size: int) -> tuple[Floats, Floats]:
    """The nodes on each piece between the edges, and the logs of their weights."""
    nodes, weights = _gauss_rule(size)
    places = np.concatenate([low + (high - low) * (nodes + 1) / 2 for low, high in pairwise(edges)])
    return places, np.log(np.concatenate([(high - low) * weights for low, high in pairwise(edges)]))


@lru_cache(maxsize=16)
def _gauss_rule(size: int) -> tuple[Any, Any]:
    return np.polynomial.legendre.leggauss(size)

"""The first few of a shuffled run of tosses, without making the run."""

import math
from functools import lru_cache
from statistics import NormalDist

import numpy as np

from bayes_arcade.core import draws


def heads_among_first(seen: int, heads: int, total: int, seed: str) -> int:
    """Shuffle by halving: 10^12 tosses take forty steps, and seeing more never changes what was seen."""
    start = before = 0
    while 0 < seen < total:
        half = total // 2
        first = heads_in(half, heads, total, draws.draw(seed, "shuffle", start, total))
        if seen <= half:
            heads, total = first, half
        else:
            start, seen, total = start + half, seen - half, total - half
            before, heads = before + first, heads - first
    return before + (heads if seen else 0)


@lru_cache(maxsize=256)
def heads_in(drawn: int, heads: int, total: int, uniform: float) -> int:
    """A hypergeometric draw, from the normal curve where that is a thousand heads wide."""
    mean = drawn * heads / total
    spread = math.sqrt(mean * (1 - heads / total) * (1 - drawn / total))
    if spread > 1000:
        return round(NormalDist(mean, spread).inv_cdf(max(uniform, 1e-18)))
    least = max(0, drawn + heads - total, int(mean - 9 * spread - 30))
    k = np.arange(least, min(drawn, heads, int(mean + 9 * spread + 30)), dtype=float)
    logs = np.concatenate(
        [[0], np.log((heads - k) * (drawn - k) / ((k + 1) * (total - heads - drawn + k + 1))).cumsum()]
    )
    below = np.exp(logs - logs.max()).cumsum()
    return least + int(np.searchsorted(below, uniform * below[-1], side="right"))

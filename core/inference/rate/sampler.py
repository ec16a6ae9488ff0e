"""A Metropolis-Hastings random walk over the log-odds, to show what sampling does and how far off it is."""

from __future__ import annotations

from bisect import bisect
from dataclasses import dataclass

import numpy as np

from bayes_arcade.core import draws
from bayes_arcade.core.inference.belief import Floats
from bayes_arcade.core.inference.rate.density import Points
from bayes_arcade.core.inference.rate.posterior import Posterior

BURN_IN = 1_000
SAMPLES = 25_000
MOST_SAMPLES = 1_000_000
_TABLE_SIZE = 2**13


@dataclass(frozen=True, eq=False)
class Walk:
    """A chain of samples from a posterior."""

    target: Posterior
    seed: str
    positions: Floats  # every position so far, the burn-in included

    @classmethod
    def start(cls, target: Posterior, seed: str) -> Walk:
        """Out in the tail, so that the burn-in has something to do."""
        return cls(target, seed, target.rough_quantiles([0.01]))

    @property
    def size(self) -> int:
        """How many samples there are after the burn-in."""
        return max(len(self.positions) - 1 - BURN_IN, 0)

    @property
    def samples(self) -> Floats:
        """As rates."""
        return np.asarray(np.exp(Points(self.positions[1 + BURN_IN :]).log_p))

    @property
    def acceptance(self) -> float:
        """The share of steps that moved."""
        return float((np.diff(self.positions[BURN_IN:]) != 0).mean())

    def share_within(self, low: float, high: float) -> float:
        """The samples' estimate of a band's chance."""
        samples = self.samples
        return float(((low <= samples) & (samples <= high)).mean())

    def grown(self, size: int) -> Walk:
        """Walk on until there are `size` samples. The walk is the same however it is divided up."""
        first, low, high, last = self.target.rough_quantiles([1e-7, 0.16, 0.84, 1 - 1e-7]).tolist()
        # A table of the density keeps numpy out of the loop. Its cells narrow towards the middle.
        middle, width = (low + high) / 2, (high - low) / 2
        bounds = np.arcsinh((np.array([first, last]) - middle) / width)
        edges = np.linspace(bounds[0], bounds[1], _TABLE_SIZE + 1)
        centres = middle + width * np.sinh((edges[:-1] + edges[1:]) / 2)
        heights = [-np.inf, *self.target.log_density_of_log_odds(centres).tolist(), -np.inf]
        cell_starts = (middle + width * np.sinh(edges)).tolist()

        steps = BURN_IN + size
        noise = np.frombuffer(draws.noise(8 * steps, self.seed, "sampler"), dtype="<u4").reshape(steps, 2)
        uniform = (noise[len(self.positions) - 1 :] + 0.5) / 2**32
        jumps = ((uniform[:, 0] - 0.5) * 8 * width).tolist()
        here = float(self.positions[-1])
        height = heights[bisect(cell_starts, here)]
        walk = []
        for jump, bar in zip(jumps, np.log(uniform[:, 1]).tolist()):
            there = heights[bisect(cell_starts, here + jump)]
            if there - height > bar:
                here, height = here + jump, there
            walk.append(here)
        return Walk(self.target, self.seed, np.concatenate([self.positions, walk]))

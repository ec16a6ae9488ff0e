"""One numerical method for every prior and weighting: Gauss quadrature on a mesh that follows the mass.

The mesh is dense at each peak and widens geometrically away from it. Interval ends are read off the
mesh, which is then refined around them.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from bayes_arcade.core.inference.belief import (
    NEARLY_NEVER,
    NEARLY_SURE,
    Floats,
    Ints,
    logistic,
    logit,
    logs_of,
)
from bayes_arcade.core.inference.rate.density import Points, Tosses, merged
from bayes_arcade.core.inference.rate.priors import CurvePrior, PointPrior, Prior

Interval = tuple[float, float]

# The four-point Gauss-Legendre rule on 0 to 1.
_NODES = 0.5 + np.array([-1, -1, 1, 1]) * np.sqrt(3 / 7 + np.array([2, -2, -2, 2]) / 7 * math.sqrt(1.2)) / 2
_WEIGHTS = (18 + np.array([-1, 1, 1, -1]) * math.sqrt(30)) / 72
BACKBONE = np.linspace(-36, 36, 145)
_ZOOM = np.linspace(0, 1, 40)[1:-1]
_STENCIL = np.array([-1.0, 0.0, 1.0])
KNOTS_PER_WIDTH = 6
# A bump that holds less than this is not reported as a mode.
SLIGHTEST_MODE = 1e-9
# Below this, a difference of two cumulative chances has lost its digits.
FAR_TAIL = 1e-5
# Round a corner of the prior, so that a mode or an interval's end can lie exactly on it.
_AT_A_CORNER = 2e-10 * _STENCIL
# A level stretch of a drawn prior is ranked with this slight hump, so that an HDI can take a part of it.
TILT = 1e-7
LOWEST_RANK = -1e30  # where the density is 0
_EDGE_STEPS = np.geomspace(1e-13, 1, 170)


class _Table(NamedTuple):
    t: Floats
    height: Floats  # rises and falls with the density of p
    below: Floats  # the probability of less


class Posterior:
    """The belief about a rate p after some tosses."""

    is_ruled_out = False  # the prior cannot give these tosses

    def __init__(self, prior: Prior, tosses: Tosses) -> None:
        self.prior, self.tosses = prior, tosses
        # Under a flat prior the factor's floor hides the slope, and the exact curve ranks each p alike.
        is_floored = tosses.weighting == "factor" and prior.is_uniform
        self._ranking = replace(tosses, weighting="exact") if is_floored else tosses
        peaks = prior.peaks(tosses.heads, tosses.tails)
        if tosses.weighting == "factor":
            peaks += prior.peaks(0, 0)
        reach = 40 + 40 / min(prior.a, prior.b, 1)
        fans = [
            (centre + width * np.sinh(_steps(math.asinh(reach / width)))).clip(low, high)
            for centre, width, low, high in peaks
        ]
        self.mesh = merged(np.concatenate([BACKBONE, *fans, *(t + _AT_A_CORNER for t in prior.corners)]))

        nodes, widths = gauss_nodes(self.mesh[:-1], self.mesh[1:])
        logs = self._log_mass(nodes)
        top = float(logs.max())
        masses = np.exp(logs - top) * widths
        self._log_total = top + math.log(masses.sum())
        masses /= masses.sum()
        self._below = np.concatenate([[0], masses.sum(axis=1).cumsum()])
        self.mean = min(float((masses * np.exp(nodes.log_p)).sum()), NEARLY_SURE)

    def density(self, p: Floats) -> Floats:
        """The curve's height at each p."""
        inside = np.minimum(np.maximum(p, 1e-300), NEARLY_SURE)
        return np.exp(
            np.minimum(self._height(Points(np.log(inside) - np.log1p(-inside))) - self._log_total, 700)
        )

    def log_density_of_log_odds(self, t: Floats) -> Floats:
        """The log height of the same belief, drawn over the log-odds."""
        return self._log_mass(Points(t)) - self._log_total

    def chance_within(self, low: float, high: float) -> float:
        """That p lies in a band."""
        if not (self.prior.allows(0, low) or self.prior.allows(high, 1)):
            return 1.0
        if not self.prior.allows(low, high):
            return 0.0
        within = float(np.diff(self.cumulative(np.array([logit(low), logit(high)])))[0])
        if within < FAR_TAIL:
            within = math.exp(self._log_chance_within(low, high))
        return min(max(within, NEARLY_NEVER), NEARLY_SURE)

    def log_band_factor(self, low: float, high: float) -> float | None:
        """How much the tosses raised a band's odds. None if the prior was already sure, either way."""
        before = posterior(self.prior, Tosses())._log_odds_within(low, high)
        return self._log_odds_within(low, high) - before if math.isfinite(before) else None

    def cumulative(self, t: Floats) -> Floats:
        """The chance that the log-odds are less than each t."""
        t = np.minimum(np.maximum(t, self.mesh[0]), self.mesh[-1])
        cells = np.searchsorted(self.mesh, t, side="right") - 1
        nodes, widths = gauss_nodes(self.mesh[cells], t)
        partial = np.exp(np.minimum(self._log_mass(nodes) - self._log_total, 700)) * widths
        return np.asarray(self._below[cells] + partial.sum(axis=1))

    def rough_quantiles(self, shares: ArrayLike) -> Floats:
        """In log-odds, good to a hundredth of the curve's width."""
        return np.asarray(np.interp(np.asarray(shares, dtype=float), self._below, self.mesh))

    def intervals(self, mass: float, zooms: int = 2) -> tuple[Interval, list[Interval]]:
        """The central interval, and the highest-density one in pieces (central too on a flat curve)."""

        def ends(table: _Table) -> list[float]:
            central = np.interp([(1 - mass) / 2, (1 + mass) / 2], table.below, table.t).tolist()
            return [*central, *(self._densest(table, mass) or central)]

        low, high, *densest = self.chances_at(self._refined(ends, zooms))
        return (low, high), list(zip(densest[::2], densest[1::2]))

    @cached_property
    def modes(self) -> list[float]:
        """Where the curve peaks. A flat one has no peak."""
        turns, rising = self._turns
        if not turns:
            return []
        below = np.interp([turns[0], *turns, turns[-1]], self.mesh, self._below)
        tops = range(int(rising), len(turns), 2)
        found = self.chances_at([turns[top] for top in tops if below[top + 2] - below[top] > SLIGHTEST_MODE])
        return [p for p in found if not (self._is_drawn and self._is_level_beside(p))]

    @property
    def beta(self) -> tuple[float, float] | None:
        """Its two parameters, if it is a Beta density."""
        if self.prior.is_beta and (self.tosses.weighting == "exact" or not self.tosses.total):
            return self.prior.a + self.tosses.heads, self.prior.b + self.tosses.tails
        return None

    @property
    def log_evidence(self) -> float:
        """The chance that the prior gave to this many heads."""
        return self._log_total - posterior(self.prior, Tosses())._log_total

    @cached_property
    def log_bayes_factor(self) -> float:
        """How much likelier the tosses are if p is exactly 1/2 than under this prior."""
        if not self.tosses.total:
            return 0.0
        return float(self.tosses.log_likelihood(Points(np.zeros(1)))[0]) - self.log_evidence

    def chances_at(self, log_odds: ArrayLike) -> list[float]:
        """Only the mesh's ends stand for 0 and 1."""
        ends = {self.mesh[0]: 0.0, self.mesh[-1]: 1.0}
        inside = np.clip(np.asarray(log_odds), self.mesh[0], self.mesh[-1]).tolist()
        return [ends[t] if t in ends else logistic(t) for t in inside]

    def _height(self, points: Points) -> Floats:
        return self.prior.log_density(points) + self.tosses.log_likelihood(points)

    def _rank(self, points: Points) -> Floats:
        """Rises and falls with the density."""
        rank = self.prior.log_density(points) + self._ranking.log_likelihood(points)
        if self._is_drawn:
            return np.asarray(np.maximum(rank - TILT * np.abs(np.exp(points.log_p) - 0.5), LOWEST_RANK))
        return rank

    @property
    def _is_drawn(self) -> bool:
        return isinstance(self.prior, CurvePrior)

    def _is_level_beside(self, p: float) -> bool:
        sides = [side for side in (p - 1e-4, p - 2e-4, p + 1e-4, p + 2e-4) if 0 < side < 1]
        heights = self.density(np.array(sides)).tolist()
        return any(
            near and math.isclose(near, far, rel_tol=1e-12) for near, far in zip(heights[::2], heights[1::2])
        )

    def _log_mass(self, points: Points) -> Floats:
        return np.asarray(self._height(points) + points.log_p + points.log_q)

    def _log_odds_within(self, low: float, high: float) -> float:
        outside = np.logaddexp(self._log_chance_within(0, low), self._log_chance_within(high, 1))
        return self._log_chance_within(low, high) - float(outside)

    def _log_chance_within(self, low: float, high: float) -> float:
        """Far from the peak a band's mass hugs one of its ends, so the mesh closes in on both."""
        if not self.prior.allows(low, high):
            return -math.inf
        low, high = np.clip([logit(low), logit(high)], self.mesh[0], self.mesh[-1]).tolist()
        steps = (high - low) * _EDGE_STEPS
        mesh = merged(np.concatenate([[low], low + steps, high - steps, self.mesh]).clip(low, high))
        nodes, widths = gauss_nodes(mesh[:-1], mesh[1:])
        logs = (self._log_mass(nodes) + logs_of(widths)).ravel()
        return float(np.logaddexp.reduce(logs, initial=-np.inf)) - self._log_total

    @cached_property
    def _table(self) -> _Table:
        return _Table(self.mesh, self._rank(Points(self.mesh)), self._below)

    @cached_property
    def _turns(self) -> tuple[list[float], bool]:
        """The ends of the stretches on which the curve only rises or falls, and whether the first rises."""
        t, height, _ = self._table
        rises = np.diff(height)
        moving = np.flatnonzero(np.abs(rises) > 1e-13 * (1 + np.abs(height[1:])))
        if not moving.size:
            return [], False
        signs = rises[moving] > 0
        flips = np.flatnonzero(signs[1:] != signs[:-1])
        left, right = t[moving[flips]], t[moving[flips + 1] + 1]
        turns = t[moving[flips + 1]]
        if flips.size and self._is_drawn:
            turns = self._turns_by_search(left, right, np.where(signs[flips], 1, -1))
        elif flips.size:
            turns = self._turns_by_parabola(turns, left, right)
        return [t[0], *np.sort(turns).tolist(), t[-1]], bool(signs[0])

    def _turns_by_parabola(self, turns: Floats, left: Floats, right: Floats) -> Floats:
        for closeness in (0.2, 0.01, 0.001):
            step = closeness * (right - left)
            before, here, after = self._rank(Points(turns + np.multiply.outer(_STENCIL, step)))
            bend = 2 * (2 * here - before - after)
            turns = turns + step * (after - before) / np.where(bend == 0, np.inf, bend)
            turns = np.minimum(np.maximum(turns, left), right)
        return turns

    def _turns_by_search(self, left: Floats, right: Floats, upward: Ints) -> Floats:
        """Slower, but not misled by a corner."""
        for _ in range(7):
            tried = left + np.multiply.outer(_ZOOM, right - left)
            turns = tried[(upward * self._rank(Points(tried))).argmax(axis=0), np.arange(len(left))]
            left, right = turns - _ZOOM[0] * (right - left), turns + _ZOOM[0] * (right - left)
        return np.asarray(turns)

    def _densest(self, table: _Table, mass: float) -> list[float]:
        """Lower a level until the mass above it is enough. Returns the ends of the pieces, in order."""
        turns, rising = self._turns
        slopes = []
        for index, (first, last) in enumerate(pairwise(np.searchsorted(table.t, turns).tolist())):
            uphill = 1 if rising == (index % 2 == 0) else -1
            t, height, below = (column[first : last + 1][::uphill] for column in table)
            slopes.append(_Table(t, np.maximum.accumulate(height), below))
        if not slopes:
            return []
        levels = np.sort(table.height)[::-1]
        above = sum(np.abs(below[-1] - np.interp(levels, height, below)) for _, height, below in slopes)
        level = np.interp(mass, above, levels)
        ends: list[float] = []
        for t, height, _ in slopes:
            if level < height[-1]:
                low, high = sorted([float(np.interp(level, height, t)), float(t[-1])])
                ends = [*ends[:-1], high] if ends and ends[-1] == low else [*ends, low, high]
        return ends

    def _refined(self, read: Callable[[_Table], list[float]], zooms: int) -> list[float]:
        """Each zoom adds about two digits to the three that the mesh gives."""
        table, extra = self._table, np.array(self._turns[0][1:-1])
        found = read(table)
        for _ in range(zooms):
            cells = np.array(
                sorted({min(max(cell, 2), len(table.t) - 2) for cell in table.t.searchsorted(found).tolist()})
            )
            low, high = table.t[cells - 2, None], table.t[cells + 1, None]
            t = np.concatenate([extra, (low + (high - low) * _ZOOM).ravel()])
            added = _Table(t, self._rank(Points(t)), self.cumulative(t))
            _, order = np.unique(np.concatenate([table.t, t]), return_index=True)
            table = _Table(*(np.concatenate(pair)[order] for pair in zip(table, added)))
            found = read(table)
        return found


class Certainty(Posterior):
    """A point prior, which no toss can move, though one may rule it out."""

    def __init__(self, prior: PointPrior, tosses: Tosses) -> None:
        self.prior, self.tosses, self.mean = prior, tosses, prior.at
        self.is_ruled_out = bool((prior.at == 0 and tosses.heads) or (prior.at == 1 and tosses.tails))
        self.modes = [prior.at]

    @property
    def log_evidence(self) -> float:
        if self.mean in (0, 1):
            return -math.inf if self.is_ruled_out else 0.0
        return float(self.tosses.log_likelihood(Points(np.array([logit(self.mean)])))[0])

    def density(self, p: Floats) -> Floats:
        return np.zeros_like(p)

    def chance_within(self, low: float, high: float) -> float:
        """A rate is not under or over itself."""
        threshold = {(True, False): high, (False, True): low}.get((low == 0, high == 1))
        return float(low <= self.mean <= high and self.mean != threshold)

    def log_band_factor(self, low: float, high: float) -> None:
        return None

    def rough_quantiles(self, shares: ArrayLike) -> Floats:
        return np.full(np.shape(shares), logit(self.mean))

    def chances_at(self, log_odds: ArrayLike) -> list[float]:
        return [self.mean] * np.size(log_odds)

    def intervals(self, mass: float, zooms: int = 2) -> tuple[Interval, list[Interval]]:
        return (self.mean, self.mean), [(self.mean, self.mean)]


@lru_cache(maxsize=64)
def posterior(prior: Prior, tosses: Tosses) -> Posterior:
    """A Posterior, from the cache if it was asked for lately."""
    return Certainty(prior, tosses) if isinstance(prior, PointPrior) else Posterior(prior, tosses)


def _steps(reach: float) -> Floats:
    half = math.ceil(reach * KNOTS_PER_WIDTH)
    return np.arange(-half, half + 1) / KNOTS_PER_WIDTH


def gauss_nodes(lows: Floats, highs: Floats) -> tuple[Points, Floats]:
    """Four nodes in each cell, and their weights."""
    widths = (highs - lows)[:, None]
    return Points(lows[:, None] + widths * _NODES), widths * _WEIGHTS

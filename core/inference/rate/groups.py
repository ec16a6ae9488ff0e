"""Several groups' rates, side by side under one prior. Each figure is a quadrature on their meshes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from bayes_arcade.core.inference.belief import NEARLY_NEVER, NEARLY_SURE, Floats
from bayes_arcade.core.inference.rate.density import Points, merged
from bayes_arcade.core.inference.rate.posterior import BACKBONE, Interval, Posterior, gauss_nodes

NEGLIGIBLE = 1e-13  # the mass beyond the part of a mesh that is used
MOST_STEPS = 60  # in finding an interval's end; about five are usual
_NORMAL = NormalDist()


class Standing(NamedTuple):
    """A group among the others."""

    p_best: float
    expected_loss: float  # how far its rate falls short of the best one, on average


def standings(curves: Sequence[Posterior], *, lowest_is_best: bool = False) -> list[Standing]:
    """A rate is best if it beats all the others. Its loss spans the rates that beat it, but not all."""
    if len(curves) == 1:
        return [Standing(1.0, 0.0)]
    nodes, widths = _nodes([BACKBONE, *map(_mesh_of_mass, curves)])
    below = np.array([curve.cumulative(nodes.t) for curve in curves]).clip(0, 1)
    beaten = 1 - below if lowest_is_best else below
    rate_widths = widths * np.exp(nodes.log_p + nodes.log_q)
    chances, losses = [], []
    for index, curve in enumerate(curves):
        others = np.delete(beaten, index, 0).prod(axis=0)
        chances.append((np.exp(curve.log_density_of_log_odds(nodes.t)) * widths) @ others)
        losses.append(float((beaten[index] * (1 - others)) @ rate_widths))
    return list(
        map(Standing, np.clip(np.array(chances) / sum(chances), NEARLY_NEVER, NEARLY_SURE).tolist(), losses)
    )


@dataclass(frozen=True)
class Difference:
    """One rate less another."""

    rate: Posterior
    baseline: Posterior

    @property
    def mean(self) -> float:
        """Its expected value."""
        return self.rate.mean - self.baseline.mean

    @cached_property
    def p_higher(self) -> float:
        """That it is above 0."""
        return standings([self.rate, self.baseline])[0].p_best

    def chance_below(self, gap: float) -> float:
        """That it is less than this. The mesh follows the baseline, and the other curve moved by the gap."""
        moved = np.exp(Points(_mesh_of_mass(self.rate)).log_p) - gap
        own = _mesh_of_mass(self.baseline)
        nodes, widths = _nodes([own, _log_odds(np.append(moved, [-gap, 1 - gap])).clip(own[0], own[-1])])
        below = self.rate.cumulative(_log_odds(np.exp(nodes.log_p) + gap))
        return float((np.exp(self.baseline.log_density_of_log_odds(nodes.t)) * widths) @ below)

    def span(self, tail: float) -> Interval:
        """A range that leaves out less than `tail` at each end."""
        (low, high), (least, most) = (
            curve.chances_at(curve.rough_quantiles([tail / 4, 1 - tail / 4]))
            for curve in (self.rate, self.baseline)
        )
        return low - most, high - least

    def interval(self, mass: float) -> Interval:
        """The central one."""
        tail = (1 - mass) / 2
        bracket = self.span(tail)
        return self._quantile(tail, bracket), self._quantile(1 - tail, bracket)

    def outline(self, size: int = 60) -> tuple[Floats, Floats]:
        """Gaps, and its density at each, close enough to draw."""
        low, high = self.span(1e-3)
        step, starts, masses = max(high - low, 1e-15) / size, [], []
        for curve in (self.rate, self.baseline):
            first, last = curve.chances_at(curve.rough_quantiles([2.5e-4, 1 - 2.5e-4]))
            edges = first + step * np.arange(-1, (last - first) / step + 2)
            starts.append(edges)
            masses.append(np.diff(curve.cumulative(_log_odds(edges))))
        heights = np.convolve(masses[0], masses[1][::-1]) / step
        return starts[0][0] - starts[1][-2] + step * np.arange(len(heights)), heights

    def _quantile(self, share: float, bracket: Interval) -> float:
        """By false position with the Illinois rule, on a scale where the curve is nearly straight."""

        def excess(gap: float) -> float:
            chance = min(max(self.chance_below(gap), 1e-15), 1 - 1e-15)
            return _NORMAL.inv_cdf(chance) - _NORMAL.inv_cdf(share)

        (old, old_excess), (new, new_excess) = ((end, excess(end)) for end in bracket)
        for _ in range(MOST_STEPS):
            if abs(new_excess) < 1e-8 or abs(new - old) < 1e-15 or old_excess == new_excess:
                break
            gap = new - new_excess * (new - old) / (new_excess - old_excess)
            found = excess(gap)
            old, old_excess = (new, new_excess) if found * new_excess < 0 else (old, old_excess / 2)
            new, new_excess = gap, found
        return min(max(new, bracket[0]), bracket[1])


def _mesh_of_mass(curve: Posterior) -> Floats:
    first, last = curve.mesh.searchsorted(curve.rough_quantiles([NEGLIGIBLE, 1 - NEGLIGIBLE])).tolist()
    return curve.mesh[max(first - 1, 0) : last + 1]


def _nodes(meshes: Sequence[Floats]) -> tuple[Points, Floats]:
    mesh = merged(np.concatenate(meshes))
    nodes, widths = gauss_nodes(mesh[:-1], mesh[1:])
    return Points(nodes.t.ravel()), widths.ravel()


def _log_odds(rates: Floats) -> Floats:
    """Infinite outside 0 to 1."""
    inside = rates.clip(0, 1)
    with np.errstate(divide="ignore"):
        return np.asarray(np.log(inside) - np.log1p(-inside))

"""Several groups' rates, side by side under one prior."""

from collections.abc import Sequence

import numpy as np

from bayes_arcade.core.inference.belief import NEARLY_NEVER, NEARLY_SURE
from bayes_arcade.core.inference.rate.posterior import Posterior, gauss_nodes


def chances_of_best(curves: Sequence[Posterior]) -> list[float]:
    """The chance that each rate is the highest: its density times the others' chances of less."""
    if len(curves) == 1:
        return [1.0]
    mesh = np.unique(np.concatenate([curve.mesh for curve in curves]))
    nodes, widths = gauss_nodes(mesh[:-1], mesh[1:])
    t = nodes.t.ravel()
    below = np.array([curve.cumulative(t) for curve in curves])
    chances = [
        (np.exp(curve.log_density_of_log_odds(t)) * widths.ravel()) @ np.delete(below, index, 0).prod(axis=0)
        for index, curve in enumerate(curves)
    ]
    return list(np.clip(np.array(chances) / sum(chances), NEARLY_NEVER, NEARLY_SURE).tolist())

"""The table of chances behind a bag of dice."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bayes_arcade.core.inference.belief import logs_of
from bayes_arcade.core.inference.scenario import Scenario, Test

HANDFUL = 4  # rolls


class Misread(NamedTuple):
    """A reporter's habit of giving one face for another."""

    true: int
    reported: int
    share: float


def die_scenario(
    dice: Sequence[int], cost: float = 0, noise: float = 0, misread: Misread | None = None
) -> Scenario:
    """One of these dice, each as likely. With `noise`, that share of the reports is a random face."""
    faces = np.arange(1, max(*dice, misread.reported if misread else 1) + 1)[:, None]
    chances = (faces <= np.array(dice)) / np.array(dice)
    if misread:
        chances[misread.reported - 1] += misread.share * chances[misread.true - 1]
        chances[misread.true - 1] *= 1 - misread.share
    chances = (1 - noise) * chances + np.where(faces <= max(dice), noise / max(dice), 0)
    roll = Test("roll", tuple(str(face) for face in faces.ravel().tolist()), logs_of(chances), float(cost))
    return Scenario("Hidden die", tuple(f"d{sides}" for sides in dice), np.zeros(len(dice)), (roll,))


def handful(dice: Sequence[int], cost: float) -> Test:
    """Several rolls at once, of which only the highest is told. That says all that they would."""
    at_most = np.minimum(np.arange(max(dice) + 1)[:, None] / np.array(dice), 1) ** HANDFUL
    faces = tuple(str(face) for face in range(1, max(dice) + 1))
    return Test("handful", faces, logs_of(np.diff(at_most, axis=0)), float(cost))

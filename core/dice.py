"""The tables of chances behind the two games of dice."""

from collections.abc import Sequence

import numpy as np

from bayes_arcade.core.scenario import Scenario, Test

YES_NO = ("yes", "no")

Misread = tuple[int, int, float]  # the true face, the reported one, and how often


def die_scenario(
    dice: Sequence[int], cost: float = 0, noise: float = 0, misread: Misread | None = None
) -> Scenario:
    faces = np.arange(1, max(*dice, *(misread or (1, 1))[:2]) + 1)[:, None]
    chances = (faces <= np.array(dice)) / np.array(dice)
    if misread:
        true, reported, share = misread
        chances[reported - 1] += share * chances[true - 1]
        chances[true - 1] *= 1 - share
    chances = (1 - noise) * chances + noise * (faces <= max(dice)) / max(dice)
    with np.errstate(divide="ignore"):
        roll = Test("roll", tuple(str(face) for face in faces.ravel().tolist()), np.log(chances), float(cost))
    return Scenario("Hidden die", tuple(f"d{sides}" for sides in dice), np.zeros(len(dice)), (roll,))


def hand_test(name: str, hand: int, hands: int, dice: Sequence[int], target: int, cost: float) -> Test:
    good, other = (max(sides - target + 1, 0) / sides for sides in dice)
    return Test.yes_no(name, YES_NO, [good if holder == hand else other for holder in range(hands)], cost)

"""The chances behind a yes or a no from a fist."""

from collections.abc import Sequence

YES_NO = ("yes", "no")


def chances_of_yes(hand: int, hands: int, dice: Sequence[int], target: int) -> list[float]:
    """That this hand rolls `target` or more, for each hand that might hold the good die."""
    good, other = (max(sides - target + 1, 0) / sides for sides in dice)
    return [good if holder == hand else other for holder in range(hands)]

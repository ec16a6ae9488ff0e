"""Chips: one doubles the odds, so weighing evidence is adding."""

import math
from collections.abc import Sequence

from bayes_arcade.core.wording import magnitude, points

HALF = 0.5
MOST = 40.0  # for one clue on one pan
CHIP = math.log(2)  # in log-odds


def to_half(chips: float) -> float:
    """To the nearest half chip."""
    return round(2 * chips) / 2 + 0.0 if math.isfinite(chips) else chips


def above_least(chips: Sequence[float]) -> tuple[float, ...]:
    """Only differences matter, so the lightest pan that is not ruled out gets none."""
    least = min((one for one in chips if one > -math.inf), default=0)
    return tuple(round(one - least, 9) + 0.0 for one in chips)


def chances(stacks: Sequence[float]) -> tuple[float, ...]:
    """What stacks of chips mean."""
    weights = [2 ** (stack - max(stacks)) for stack in stacks]
    return tuple(weight / sum(weights) for weight in weights)


def stacks_for(shares: Sequence[float]) -> tuple[float, ...]:
    """The stacks that mean these chances. One that is ruled out has -inf."""
    return above_least([math.log2(share) if share else -math.inf for share in shares])


def amount(chips: float) -> str:
    """`2`, `1.5` or, where the scales are exact, `0.6`."""
    return points(round(chips, 1))


def counted(chips: float) -> str:
    """`1 chip` or `2.5 chips`."""
    return f"{amount(chips)} chip{'' if amount(chips) == '1' else 's'}"


def whole_percent(chance: float) -> str:
    """As the scales read it. 0% and 100% appear only when they are exactly so."""
    if chance in (0, 1) or 0.005 < chance < 0.995:
        return f"{chance:.0%}"
    return "<1%" if chance < 0.5 else ">99%"


def reading(lead: float) -> str:
    """`3 chips = 8 to 1 = 89%`, for a lead of so many."""
    chance = min(chances([lead, 0])[0], 0.9999)
    return f"{counted(lead)} = {magnitude(lead * CHIP, 2)} to 1 = {whole_percent(chance)}"


def towards(lead: float, infinite: str) -> str:
    """`◂2`, `0` or `1.5▸`, for the right pan's lead."""
    shown = infinite if math.isinf(lead) else amount(abs(lead))
    return "0" if shown == "0" else (f"◂{shown}", f"{shown}▸")[lead > 0]

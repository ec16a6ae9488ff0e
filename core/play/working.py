"""The arithmetic behind an estimate. Its figures carry enough digits to arrive at the exact answer."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction

import numpy as np

from bayes_arcade.core.inference.belief import Floats
from bayes_arcade.core.inference.scenario import Events
from bayes_arcade.core.play.case import Case
from bayes_arcade.core.play.weights import Weight, blend, pans_of, weights
from bayes_arcade.core.wording import crowd_for, magnitude, percent, rate

LARGEST_CROWD = 100_000
MOST_RIVALS = 5
MOST_FACTORS = 3


def working(case: Case, events: Events, about: int) -> str:
    """How one answer's chance after these events comes about."""
    scenario, rows = case.scenario, weights(case, events)
    exact, name = scenario.after(events).chances[about], scenario.answers[about]
    if not len(events):
        return f"With no clue, the base rate is the answer: {rate(exact)} of {case.noun}s are “{name}”."
    if exact in (0, 1):
        return f"The evidence rules out {'all but ' if exact else ''}“{name}”, so it is {percent(exact)}."
    joint = np.sum([row.logs * row.repeats for row in rows], axis=0)
    if case.pans:
        return _blended(case, rows, joint, about, exact)
    is_plain = len(rows) <= MOST_FACTORS + 1 and all(row.repeats == 1 and not row.is_run for row in rows)
    is_plain &= len(events) == len(rows) - 1
    if is_plain and len(joint) <= 3 and (crowd := crowd_for(np.exp(joint).tolist())) <= LARGEST_CROWD:
        return _counted(case, rows, crowd, about, exact)
    return _compared(case, rows, joint, about, exact)


def _counted(case: Case, rows: list[Weight], crowd: int, about: int, exact: float) -> str:
    """In a crowd of cases, each answer's share is thinned by each clue in turn."""
    factors = np.exp([row.logs for row in rows]).T
    counts, digits = _enough_digits(crowd * factors.prod(axis=1), lambda counts: counts[about], exact)
    parts = [
        f"{_figure(round(crowd * prior, digits - 2))} {name} × "
        f"{' × '.join(rate(one, digits + 1) for one in clues)} = {_figure(count)}"
        for name, (prior, *clues), count in zip(case.scenario.answers, factors.tolist(), counts)
        if prior
    ]
    share = f"{_figure(counts[about])} of {_figure(sum(counts))} is {_shown(exact, exact)}"
    return f"Of {crowd:,} {case.noun}s: {'; '.join(parts)}. So {share}."


def _compared(case: Case, rows: list[Weight], joint: Floats, about: int, exact: float) -> str:
    """The likeliest answer weighs 100, and the others are measured against it."""
    names = case.scenario.answers
    order = [one for one in np.argsort(-joint.round(9), kind="stable").tolist() if joint[one] > -np.inf]
    shown = list(dict.fromkeys([*order[:MOST_RIVALS], about]))
    rest = [one for one in order if one not in shown]
    sizes = 100 * np.exp(joint - joint.max())
    figures, _ = _enough_digits(
        [*sizes[shown], sizes[rest].sum()], lambda some: some[shown.index(about)], exact
    )
    parts = [f"{names[one]}: {_weight(figure)}" for one, figure in zip(shown, figures)]
    parts[1] = f"{names[shown[1]]} weighs {_derivation(rows, shown[1], shown[0])}{_weight(figures[1])}"
    others = [*parts[1:], *([f"the rest: {_weight(figures[-1])}"] if rest else [])]
    share = f"{_weight(figures[shown.index(about)])} of {_weight(sum(figures))} is {_shown(exact, exact)}"
    return f"If {names[shown[0]]} weighs 100, {'; '.join(others)}. So {share}."


def _blended(case: Case, rows: list[Weight], joint: Floats, about: int, exact: float) -> str:
    """The pans are weighed first, and then each gives the answer its own chance."""
    shares, names, best = blend(case)[about], list(pans_of(case)), int(joint.argmax())
    sizes = 100 * np.exp(joint - joint.max())
    figures, _ = _enough_digits(sizes, lambda some: float(np.dot(some, shares)), exact)
    others = "; ".join(
        f"“{name}” weighs {_derivation(rows, pan, best) if pan == (best == 0) else ''}{_weight(figure)}"
        for pan, (name, figure) in enumerate(zip(names, figures))
        if pan != best
    )
    terms = " + ".join(f"{_weight(figure)} × {rate(share)}" for figure, share in zip(figures, shares))
    return (
        f"If “{names[best]}” weighs 100, {others}. "
        f"So ({terms}) ÷ {_weight(sum(figures))} is {_shown(exact, exact)}."
    )


def _derivation(rows: list[Weight], pan: int, against: int) -> str:
    """`100 × (3/4)^4 = `, or nothing if that would be long."""
    gaps = [(float(row.logs[pan] - row.logs[against]), row.repeats) for row in rows]
    factors = [_power(gap, repeats) for gap, repeats in gaps if abs(gap) > 1e-9]
    return f"100 × {' × '.join(factors)} = " if 0 < len(factors) <= MOST_FACTORS + 1 else ""


def _power(log_ratio: float, repeats: int) -> str:
    ratio = magnitude(log_ratio, 4)
    if abs(log_ratio) < math.log(1000):
        fraction = Fraction(math.exp(log_ratio)).limit_denominator(100)
        ratio = str(fraction) if math.isclose(fraction, math.exp(log_ratio)) else ratio
    if repeats == 1:
        return ratio
    return f"({ratio})^{repeats}" if "/" in ratio else f"{ratio}^{repeats}"


def _enough_digits(
    sizes: Sequence[float] | Floats, part: Callable[[list[float]], float], exact: float
) -> tuple[list[float], int]:
    """The sizes, rounded only so far that their `part` of the total still reads as the exact chance."""
    for digits in range(3, 10):
        rounded = [round(float(size), digits - 2) for size in sizes]
        if _shown(min(max(part(rounded) / sum(rounded), 1e-9), 1 - 1e-9), exact) == _shown(exact, exact):
            break
    return rounded, digits


def _shown(chance: float, exact: float) -> str:
    """With a second decimal where the exact chance, such as 18.75%, could round either way."""
    is_on_the_edge = abs(1000 * exact % 1 - 0.5) < 0.02 and 0.001 < exact < 0.999
    return f"{chance:.2%}" if is_on_the_edge else percent(chance)


def _figure(size: float) -> str:
    return f"{size:,.12g}"


def _weight(size: float) -> str:
    """Of an answer that is still possible, however slight."""
    return _figure(size) if size else "<0.1"

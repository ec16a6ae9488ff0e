"""What each clue is now worth: how the case would look without it."""

from typing import NamedTuple

import numpy as np

from bayes_arcade.core.inference.belief import Ints
from bayes_arcade.core.inference.scenario import Events, Scenario
from bayes_arcade.core.play.chips import CHIP, MOST


class Thread(NamedTuple):
    """From a clue to the answer that it bears on most."""

    answer: int
    chips: float  # below 0, it tells in that answer's favour


def threads(scenario: Scenario, events: Events, opening: int) -> tuple[Thread, ...]:
    """Each is weighed given all the rest, so a witness who has been explained away goes slack.

    Opening statements that point the same way could each stand in for the others, so they share their worth.
    """
    counts, nothing = scenario.counts(events), scenario.counts([])
    alone = [_pull(scenario, nothing, scenario.counts([event])) for event in events[:opening]]
    sides = [(thread.answer, thread.chips > 0) for thread in alone]
    found = []
    for place, event in enumerate(events):
        group = (
            [one for one, side in zip(events, sides) if side == sides[place]] if place < opening else [event]
        )
        thread = _pull(scenario, counts - scenario.counts(group), counts)
        if place < opening and thread.answer != alone[place].answer and abs(thread.chips) < 1:
            thread = Thread(alone[place].answer, 0)
        found.append(Thread(thread.answer, thread.chips / len(group)))
    return tuple(found)


def _pull(scenario: Scenario, before: Ints, after: Ints) -> Thread:
    """The answer that moves furthest against the middling one."""
    old, new = scenario.verdict(before).logs, scenario.verdict(after).logs
    is_open, pulls = old > -np.inf, np.zeros(len(old))
    pulls[is_open] = np.maximum(new[is_open] - old[is_open], -MOST) / CHIP
    pulls[is_open] -= np.sort(pulls[is_open])[(is_open.sum() - 1) // 2]
    answer = int(np.abs(pulls).round(6).argmax())
    return Thread(answer, float(pulls[answer]))

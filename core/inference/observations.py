"""A scenario's observations: reading them as they are typed, and checking that they can be."""

from __future__ import annotations

import math
import re
from collections.abc import Callable

import numpy as np

from bayes_arcade.core import numbers
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.inference.belief import Flags, Ints
from bayes_arcade.core.inference.nodes import TRUTH
from bayes_arcade.core.inference.scenario import Events, Scenario
from bayes_arcade.core.wording import choices, folded, listed, quoted

# Data that the best hypothesis would give less often than this are called a bad fit.
BAD_FIT = 1e-5
MOST_REPEATS = 10_000
_REPEAT = re.compile(r"\s*(\d+)\s*[x×*]\s+(.+)", re.IGNORECASE)  # 5 x loss


def checked(
    scenario: Scenario, events: Events, place: Callable[[int], str], tally: Ints | None = None
) -> Ints:
    """Refuse a repeat of a once-only test, and observations that no hypothesis can explain."""
    ordered = np.asarray(events, dtype=np.intp)
    # Two of each event are enough to show either fault.
    tallied = np.empty(0, np.intp) if tally is None else np.arange(len(tally)).repeat(np.minimum(tally, 2))
    seen = np.concatenate([tallied, ordered]) if len(tallied) else ordered

    def place_of(position: int) -> str:
        return "the tally" if position < len(tallied) else place(position - len(tallied))

    counts = scenario.counts(seen)
    for index, used in enumerate(scenario.uses(counts)):
        if used > 1 and scenario.tests[index].once:
            second = int(np.flatnonzero(scenario.test_of[seen] == index)[1])
            name = quoted(scenario.tests[index].name)
            raise InputError(
                f"{name} can be observed only once, and this is its second outcome", place_of(second)
            )
    alive = scenario.log_prior > -np.inf
    if not (alive & (scenario.log_likelihood(counts) > -np.inf)).any():
        for position in np.sort(np.unique(seen, return_index=True)[1]).tolist():
            names = np.array(scenario.hypotheses)
            if scenario.network:
                names = np.array(scenario.network.truth.outcomes)[list(scenario.worlds[TRUTH])]
            left = listed(dict.fromkeys(names[alive].tolist()))
            alive &= scenario.log_chances[seen[position]] > -np.inf
            if not alive.any():
                raise InputError(
                    f"{quoted(scenario.describe(seen[position]))} is a contradiction: it is impossible under "
                    f"all that is left ({left}), so the truth is not on the list",
                    place_of(position),
                )
    return ordered


def fits_badly(scenario: Scenario, counts: Ints) -> bool:
    """Whether even the best-fitting hypothesis would almost never give these counts."""
    return bool(counts.any() and bad_fits(scenario, counts[None])[0])


def bad_fits(scenario: Scenario, counts: Ints) -> Flags:
    """For each row: a G-test of the best hypothesis, by Chernoff's bound on the chi-squared tail."""
    seen = np.flatnonzero(counts.any(axis=0))
    uses = scenario.uses_in_rows(counts)
    counts, logs = counts[:, seen], scenario.log_chances[seen][:, scenario.log_prior > -np.inf]
    perfect = (counts * np.log(np.maximum(counts, 1) / np.maximum(uses[:, scenario.test_of[seen]], 1))).sum(
        axis=1
    )
    is_impossible = counts @ np.isneginf(logs).astype(float) > 0
    best = np.where(is_impossible, -np.inf, counts @ np.where(np.isneginf(logs), 0, logs)).max(axis=1)
    freedom = (uses > 0) @ (np.diff(scenario.first_events) - 1)
    excess = np.clip(2 * (perfect - best) / np.maximum(freedom, 1), 1, 1e300)
    return np.asarray(freedom / 2 * (1 - excess + np.log(excess)) < math.log(BAD_FIT))


class Vocabulary:
    """Turns typed outcomes, bare or as `test=outcome`, into events."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self._events: dict[str, list[int]] = {}
        for index, test in enumerate(scenario.tests):
            for event, outcome in enumerate(test.outcomes, scenario.event(index, 0)):
                for name in (outcome, f"{test.name}={outcome}", f"{test.name}: {outcome}"):
                    self._events.setdefault(folded(name), []).append(event)

    def event(self, text: str, test: int | None = None) -> int:
        """Given a `test`, a bare outcome must be one of its own."""
        found, tests = self.events_called(text), self.scenario.tests
        if test is not None and "=" not in text:
            found, tests = [event for event in found if self.scenario.test_of[event] == test], (tests[test],)
        if len(found) == 1:
            return found[0]
        if found:
            spelt = [self.scenario.describe(event).replace(": ", "=", 1) for event in found]
            raise InputError(f"{quoted(text)} belongs to several tests; write {listed(spelt, 'or')}")
        outcomes = list(dict.fromkeys(name for one in tests for name in one.outcomes))
        advice = choices(text, outcomes) if outcomes else "this scenario has no tests"
        raise InputError(f"{quoted(text)} is not an outcome; {advice}")

    def events(self, text: str, test: int | None = None) -> list[int]:
        """Read a list. Outcomes may hold spaces, so spaces divide it only where they must."""
        if self.knows(text):
            return [self.event(text, test)]
        found = []
        for piece in filter(str.strip, re.split("[,;]", text)):
            if not self.knows(piece) and (repeat := _REPEAT.fullmatch(piece)):
                found += [self.event(repeat[2], test)] * numbers.count(repeat[1], most=MOST_REPEATS)
                continue
            words = [piece] if self.knows(piece) else folded(piece).split()
            parts = words if all(map(self.knows, words)) else [piece]
            found += [self.event(part, test) for part in parts]
        return found

    def events_called(self, text: str) -> list[int]:
        """Each event that goes by this name."""
        return self._events.get(folded(text), [])

    def knows(self, text: str) -> bool:
        """Whether any does."""
        return folded(text) in self._events

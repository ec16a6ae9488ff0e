"""The true weight of each clue in a round, which the scales and the working both rest on.

A *pan* is one side of the scales: an answer or, where a case says so, a group of hypotheses.
"""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from bayes_arcade.core.inference.belief import Floats
from bayes_arcade.core.inference.scenario import Events
from bayes_arcade.core.play.case import Case
from bayes_arcade.core.wording import listed, plural

PRIOR = "at first"


@dataclass(frozen=True)
class Weight:
    """The prior, or a clue with all its repeats."""

    key: int  # 0 for the prior, or else the place of one of its observations, from 1
    label: str
    repeats: int
    logs: Floats  # the log chance of one such clue under each pan; -inf under one that is ruled out
    is_run: bool = False  # several observations weighed as one, whose chances mean little alone


def pans_of(case: Case) -> dict[str, tuple[int, ...]]:
    """Each pan's hypotheses."""
    scenario = case.scenario
    return case.pans or scenario.sums or {name: (one,) for one, name in enumerate(scenario.hypotheses)}


def by_pan(case: Case, logs: Floats) -> Floats:
    """From the hypotheses' log chances to the pans', along the last axis."""
    if not (case.pans or case.scenario.sums):
        return logs
    return np.stack([np.logaddexp.reduce(logs[..., list(part)], -1) for part in pans_of(case).values()], -1)


def next_logs(case: Case, events: Events) -> Floats:
    """The log chance of each next event under each pan, given these."""
    scenario = case.scenario
    belief = scenario.belief(scenario.counts(events)).logs
    return _less(by_pan(case, belief + scenario.log_chances), by_pan(case, belief))


@lru_cache(maxsize=8)
def blend(case: Case) -> tuple[tuple[float, ...], ...]:
    """Each answer's chance under each pan, where the pans are not the answers."""
    scenario = case.scenario
    answers = np.arange(len(scenario.answers))[:, None]
    is_part = answers == [scenario.answer_of(one) for one in range(len(scenario.hypotheses))]
    logs = by_pan(case, np.where(is_part, scenario.prior.logs, -np.inf)) - by_pan(case, scenario.prior.logs)
    return tuple(map(tuple, np.exp(logs).tolist()))


def weights(case: Case, events: Events) -> list[Weight]:
    """The prior and then each clue. Their logs, each times its repeats, add up to the posterior's."""
    scenario, events = case.scenario, [int(event) for event in events]
    is_alive = by_pan(case, scenario.belief(scenario.counts(events)).logs) > -np.inf
    prior = Weight(0, PRIOR, 1, by_pan(case, scenario.prior.logs))
    is_dependent = scenario.sums and not case.pans
    return [prior, *(_by_test(case, events) if is_dependent else _by_weight(case, events, is_alive))]


def likeness(logs: Floats) -> bytes:
    """The same for clues that shift the odds alike."""
    return bytes(((logs - np.nan_to_num(logs.max(), neginf=0)).round(9) + 0.0).tobytes())


def outcomes_named(outcomes: list[str]) -> str:
    """`1-4` for a run of numbers, and otherwise a list, with an ending that they share said once."""
    if len(outcomes) > 1 and all(outcome.isdecimal() for outcome in outcomes):
        faces = sorted(outcomes, key=int)
        is_run = int(faces[-1]) - int(faces[0]) == len(faces) - 1
        return f"{faces[0]}-{faces[-1]}" if is_run else ",".join(faces)
    firsts, rests = zip(*(outcome.partition(" ")[::2] for outcome in outcomes))
    if len(set(rests)) == 1:
        return f"{listed(firsts, 'or', 3)} {rests[0]}".strip()
    return listed(outcomes, "or", 3)


def _by_weight(case: Case, events: list[int], is_alive: np.ndarray) -> list[Weight]:
    """A test's outcomes that weigh the same, among the pans that are left, are repeats of one clue."""
    scenario, table, repeats = case.scenario, next_logs(case, []), Counter(events)
    groups: dict[tuple[int, bytes], list[int]] = {}
    for event in repeats:
        groups.setdefault((scenario.split(event)[0], likeness(table[event, is_alive])), []).append(event)
    found = []
    for (test, _), members in groups.items():
        outcomes = outcomes_named([scenario.tests[test].outcomes[scenario.split(one)[1]] for one in members])
        needs_name = len(scenario.tests) > 1 or outcomes[0].isdecimal()
        label = f"{scenario.tests[test].name}: {outcomes}" if needs_name else outcomes
        if len(members) > 1 and [one for one, _ in groups].count(test) == 1:
            label = scenario.tests[test].name
        # The least chance, so that a pan which any of them rules out shows as such.
        logs = np.where(np.isneginf(table[members]).any(axis=0), -np.inf, table[members[0]])
        found.append(
            Weight(events.index(members[0]) + 1, label, sum(map(repeats.__getitem__, members)), logs)
        )
    return found


def _by_test(case: Case, events: list[int]) -> list[Weight]:
    """Clues may depend on each other, so each test's are weighed together, given those before."""
    scenario, found = case.scenario, []
    joint = scenario.prior.logs
    for test in dict.fromkeys(scenario.test_of[events].tolist()):
        own = [event for event in events if scenario.test_of[event] == test]
        before, joint = joint, joint + scenario.full_log_likelihood(scenario.counts(own))
        label = scenario.describe(own[0]) if len(own) == 1 else f"all {plural(len(own), 'result')}"
        if len(own) > 1 and len(scenario.tests) > 1:
            label = f"{scenario.tests[test].name}: {label}"
        logs = _less(by_pan(case, joint), by_pan(case, before))
        # Keyed by its latest observation, since chips put down before that were for less.
        key = len(events) - scenario.test_of[events[::-1]].tolist().index(test)
        found.append(Weight(key, label, 1, logs, is_run=len(own) > 1))
    return found


def _less(logs: Floats, by: Floats) -> Floats:
    """What was already impossible stays so."""
    return np.asarray(logs - np.where(by > -np.inf, by, 0))

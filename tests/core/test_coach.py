import random
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from bayes_arcade.core.inference.belief import logs_of
from bayes_arcade.core.inference.coach import Coach
from bayes_arcade.core.inference.scenario import Scenario, Test
from tests.support.nine_tests import nine_tests


def brute_force(weights, tests, payoffs, left):
    """Every path, in fractions, with nothing merged or pruned. Values are weighted by `weights`."""
    values = [sum(weight * pay for weight, pay in zip(weights, row)) for row in payoffs]
    for index, (table, cost, once) in tests.items() if left else ():
        rest = {other: test for other, test in tests.items() if other != index or not once}
        futures = ([weight * p for weight, p in zip(weights, row)] for row in table)
        values.append(
            sum(max(brute_force(future, rest, payoffs, left - 1)) for future in futures) - cost * sum(weights)
        )
    return values


def random_shares(rng, size):
    parts = [rng.choice([0, 1, 1, 2, 5]) for _ in range(size)]
    parts[rng.randrange(size)] += 1
    return [Fraction(part, sum(parts)) for part in parts]


@given(st.integers())
def test_against_brute_force_on_every_position_of_a_random_walk(seed):
    rng = random.Random(seed)
    size, limit = rng.randint(2, 4), rng.randint(0, 4)
    weights = random_shares(rng, size)
    tests = {}
    for index in range(rng.randint(1, 3)):
        outcomes = rng.randint(2, 3)
        tests[index] = (
            list(zip(*(random_shares(rng, outcomes) for _ in range(size)))),
            rng.choice([0, 1, 4, 15]),
            rng.random() < 0.5,
        )
    payoffs = [[rng.randint(-100, 100) for _ in range(size)] for _ in range(rng.randint(1, 3))]
    scenario = Scenario(
        "",
        tuple("abcd"[:size]),
        logs_of(weights),
        tuple(
            Test("", tuple("xyz"[: len(table)]), logs_of(table), cost, once)
            for table, cost, once in tests.values()
        ),
        payoffs={str(call): np.array(row, dtype=float) for call, row in enumerate(payoffs)},
        limit=limit,
    )
    coach, events = Coach(scenario), []
    while True:
        expected = [
            float(value / sum(weights)) for value in brute_force(weights, tests, payoffs, limit - len(events))
        ]
        for advice in (coach.advise(events), Coach(scenario, events).advise(events)):
            assert [*advice.calls, *advice.tests.values()] == approx(expected, abs=1e-9)
        if not advice.tests:
            break
        test = rng.choice(list(advice.tests))
        table, _, once = tests.pop(test) if tests[test][2] else tests[test]
        futures = [[weight * p for weight, p in zip(weights, row)] for row in table]
        outcome = rng.choice([outcome for outcome, future in enumerate(futures) if any(future)])
        weights, events = futures[outcome], [*events, scenario.event(test, outcome)]
        assert scenario.tests[test].once == once


@pytest.mark.parametrize(
    "options",
    [
        "die --cost 0.01 --limit 200 --noise 10%",
        "die --dice 2,3,5,7,11,13,17,19,23,29,31,37 --noise 1% --cost 0",
    ],
)
def test_too_large_says_so_and_still_gives_the_posterior(solve, options):
    answer = solve(options)
    assert answer["moves"] is None and "too large" in answer["coach"]
    assert sum(answer["posterior"].values()) == approx(1)


def test_seven_noisy_dice_fit(solve):
    assert solve("die --noise 10% --cost 3 --limit 20")["best"] == "roll"


@pytest.mark.parametrize(("limit", "value"), [(4, 54.9573632), (6, 59.630816122)])
def test_nine_tests_have_their_known_value(solve, limit, value):
    Path("nine.toml").write_text("\n".join(nine_tests(limit)))
    assert max(solve("nine.toml")["moves"].values()) == approx(value, abs=1e-8)


def test_nine_tests_fit_with_a_limit_of_eight(solve):
    Path("nine.toml").write_text("\n".join(nine_tests(8)))
    assert 59.630816122 < max(solve("nine.toml")["moves"].values()) < 100

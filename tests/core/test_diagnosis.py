"""Simulated players, whose biases are known, answer the levels' real questions."""

from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats
from scipy.special import expit, logit

from bayes_arcade.core.games.registry import deal, read_levels
from bayes_arcade.core.play.bots import BOTS
from bayes_arcade.core.play.review import Referee
from bayes_arcade.core.storage import diagnosis


@cache
def questions():
    cases = [
        deal(level, str(seed), number)
        for level in read_levels("brunch court:3 court:4 court:5 die:2 hand:2")
        for seed in range(6)
        for number in range(level.rounds)
    ]
    marks = [mark for case in cases for mark in BOTS["Bayes"].play(case, Referee(case).coach).marks]
    return np.array(
        [
            (mark.question.prior, mark.question.exact)
            for mark in marks
            if mark.question.kind in ("chance", "forecast")
        ]
    )


def diagnose(rng, count, base=1.0, clue=1.0, wobble=0.6, slop=0.0):
    """`wobble` is noise in the log-odds, and `slop` noise on the slider."""
    priors, exacts = questions()[rng.integers(len(questions()), size=count)].T
    said = expit(base * logit(priors) + clue * (logit(exacts) - logit(priors)) + rng.normal(0, wobble, count))
    return diagnosis.weights(priors, exacts, (said + rng.normal(0, slop, count)).clip(0, 1).round(2))


@pytest.mark.parametrize(
    ("base", "clue", "verdicts", "words"),
    [
        (0.5, 1, ["too little", "about right"], "You give base rates about half their due"),
        (1, 0.5, ["about right", "too little"], "You give clues about half their due"),
        (1, 1.5, ["about right", "too much"], "You give clues about one and a half times their due"),
    ],
)
def test_known_biases_are_recovered(base, clue, verdicts, words):
    weights = diagnose(np.random.default_rng(1), 400, base, clue)
    assert [weight.value for weight in weights] == approx([base, clue], abs=0.13)
    assert [weight.verdict for weight in weights] == verdicts
    assert any(words in weight.sentence for weight in weights)


@pytest.mark.parametrize("count", [10, 35, 100, 1000])
@pytest.mark.parametrize(
    "noise", [{"wobble": 0.3}, {"wobble": 1.2}, {"wobble": 0, "slop": 0.1}, {"wobble": 0, "slop": 0.2}]
)
def test_an_unbiased_player_is_accused_no_more_than_stated(count, noise):
    rng = np.random.default_rng(2)
    accused = [
        any(weight.verdict.startswith("too") for weight in diagnose(rng, count, **noise)) for _ in range(200)
    ]
    assert np.mean(accused) <= diagnosis.ERROR_RATE


def test_too_little_data_gets_no_verdict():
    assert diagnose(np.random.default_rng(3), 19, base=0) == []
    assert diagnosis.weights(np.full(50, 0.7), np.full(50, 0.8), np.full(50, 0.3)) == []


@given(st.lists(st.tuples(st.floats(0, 1) | st.sampled_from([n / 10 for n in range(11)]), st.booleans())))
def test_no_forecast_is_lost_between_bins(forecasts):
    answers, happened = np.array(forecasts, dtype=float).reshape(-1, 2).T
    bins = diagnosis.calibration(answers, happened)
    assert (sum(one.count for one in bins), sum(one.happened for one in bins)) == (
        len(forecasts),
        happened.sum(),
    )
    for one in (one for one in bins if one.count):
        assert one.low - 1e-8 <= one.mean_forecast <= one.high + 1e-8
        assert one.interval == approx(
            tuple(stats.binomtest(one.happened, one.count).proportion_ci(method="wilson"))
        )

"""Every figure in what the coach says is read back out of the sentence, and checked by plain enumeration."""

import random
import re
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from bayes_arcade.core.files.library import shipped
from bayes_arcade.core.games.generic.dealer import deal_story
from bayes_arcade.core.games.registry import all_levels, deal
from bayes_arcade.core.inference import reasons
from bayes_arcade.core.play.review import Referee
from bayes_arcade.core.play.round import Round
from bayes_arcade.core.play.working import working
from bayes_arcade.core.wording import how_often, percent
from tests.fairness.matches import coach_of
from tests.support.history import random_move

LEVELS = all_levels()
NUMBER = r"-?[\d,]*\.?\d+(?:e-?\d+)?"


def number(text):
    return float(text.replace(",", ""))


def played(case, seed):
    rng, round_ = random.Random(seed), Round.replay(case)
    while round_.phase != "over":
        round_ = round_.apply(random_move(round_, rng))
    return round_


def enumerated(coach, events, test, alone):
    """The chance of another call, the gain and the cost, by following every outcome one at a time."""
    scenario, start = coach.scenario, coach.advise(events)
    before = scenario.after(events).chances[0]

    @cache
    def after(path, test):
        if test is None:
            chances = np.exp(scenario.belief(scenario.counts([*events, *path])).logs)
            values = scenario.call_values(chances)
            change = values.max() > values[start.best_call] + 1e-8
            if scenario.forecast:
                change = abs(scenario.after([*events, *path]).chances[0] - before)
            return np.array([change, values.max() - max(start.calls), 0])
        belief = np.exp(scenario.belief(scenario.counts([*events, *path])).logs)
        total, table = np.array([0, 0, scenario.tests[test].cost]), np.exp(scenario.tests[test].log_chances)
        alike = {}
        for outcome, row in enumerate(table):
            if chance := row @ belief:
                alike.setdefault((row * belief / chance).round(9).tobytes(), []).append((outcome, chance))
        for outcomes in alike.values():
            longer = tuple(sorted([*path, scenario.event(test, outcomes[0][0])]))
            following = None if alone else coach.advise([*events, *longer]).best_test
            total = total + sum(chance for _, chance in outcomes) * after(longer, following)
        return total

    return after((), test)


def chance_in(sentence):
    if found := re.search(rf"(\d+) times? in ({NUMBER})", sentence):
        return int(found[1]) / number(found[2])
    if found := re.search(rf"by about ({NUMBER}) points", sentence):
        return number(found[1]) / 100
    return 1 if "every time" in sentence else 0


@pytest.mark.parametrize(
    "level", [one for one in LEVELS if deal(one, "any", 0).scenario.tests[-1].cost], ids=lambda one: one.key
)
def test_the_figures_for_a_clue_are_true(level):
    for seed in range(10):
        case = deal(level, f"seed{seed}", seed % level.rounds)
        coach, events = coach_of(case), played(case, seed).events
        events = events[: max(len(events) - seed % 2, len(case.given))]
        position = coach.advise(events)
        for test in list(position.tests)[:3]:
            sentence = reasons.test_worth(coach, events, test)
            is_plan = "best plan" in sentence
            change, gain, cost = enumerated(coach, events, test, alone=not is_plan)
            assert chance_in(sentence) == approx(change, rel=0.06, abs=1e-3), sentence
            said = re.search(rf"gains ({NUMBER})", sentence)
            assert (number(said[1]) if said else 0) == approx(gain, abs=0.051), sentence
            assert number(re.search(rf"costs ({NUMBER})", sentence)[1]) == approx(cost, abs=0.051)
            # The figures lead to the coach's own verdict, and a whole plan's to its very value.
            net = position.tests[test] - max(position.calls)
            assert gain - cost == approx(net, abs=1e-6) if is_plan else (gain > cost + 1e-8) == (net > 1e-8)
            if "alone cannot" in sentence:
                assert enumerated(coach, events, test, alone=True)[0] == 0


def test_where_one_clue_cannot_change_the_call_the_whole_plan_is_given(solve):
    why = solve("hand --prior 70% --cost 1 --limit 10")["why"]
    assert why.startswith("Go on.") and "alone cannot change your call" in why


@given(st.floats(1e-9, 1))
def test_how_often_is_close(chance):
    assert chance_in(how_often(chance)) == approx(chance, rel=0.06)


@pytest.mark.parametrize("level", LEVELS, ids=lambda one: one.key)
def test_a_debrief_names_its_biggest_error_and_its_calls_add_up(level):
    for seed in range(5):
        case = deal(level, f"seed{seed}", 1 + seed % (level.rounds - 1))
        review = Referee(case).review(played(case, seed))
        if any(one.grade == "blunder" for one in review.decisions) or any(
            one.loss >= 5 for one in review.marks
        ):
            assert review.sentence.startswith("A blunder: you ")
        assert review.sentence.startswith(("Right", "Weighed")) == (review.ledger.shortfall < 0.5)
        for decision in review.decisions:
            for worth, terms in re.findall(rf"averages ({NUMBER}): (.*?%)\.(?: |$)", decision.why):
                pairs = [
                    (number(pay), number(p) / 100)
                    for pay, p in re.findall(rf"({NUMBER}) × [<>]?({NUMBER})", terms)
                ]
                slack = 0.06 + sum(abs(pay) for pay, _ in pairs) / 1000
                assert sum(pay * p for pay, p in pairs) == approx(number(worth), abs=slack), decision.why


def evaluated(expression):
    """Arithmetic as the working writes it."""
    for sign, python in {
        "<0.1": "0",
        ",": "",
        "×": "*",
        "÷": "/",
        "^": "**",
        "%": "/100",
        " of ": "/",
    }.items():
        expression = expression.replace(sign, python)
    assert re.fullmatch(r"[\d\s.*/+()e-]+", expression), expression
    return eval(expression)


def check_working(text, exact):
    if exact in (0, 1):
        assert text.endswith(f"so it is {percent(exact)}.")
        return
    if text.startswith("With no clue"):
        assert number(re.search(rf"({NUMBER})%", text)[1]) == approx(100 * exact)
        return
    last, result = re.search(r"So (.+) is (\S+%)\.$", text).groups()
    shown = "{:.2%}".format if re.search(r"\.\d\d%", result) else percent
    assert result == shown(exact) == shown(min(max(evaluated(last), 1e-9), 1 - 1e-9)), text
    assert not re.search(r"[1-9]\d*\.\d{6}", text), text
    step = rf"(?:: |; |weighs )({NUMBER})(?: [a-z][^×;]*?)? × ([^=a-df-z]+) = ({NUMBER})"
    for start, factors, product in re.findall(step, text):
        assert evaluated(f"{start} × {factors}") == approx(number(product), rel=0.005, abs=0.08), text


@pytest.mark.parametrize("level", LEVELS, ids=lambda one: one.key)
def test_the_working_arrives_at_the_exact_answer(level):
    for seed in range(40):
        case = deal(level, f"seed{seed}", seed % level.rounds)
        round_ = played(case, seed)
        for mark in round_.marks:
            if mark.question.kind in ("chance", "forecast"):
                check_working(mark.question.why, mark.question.exact)
        if round_.events:
            check_working(working(case, round_.events, 1), case.scenario.after(round_.events).chances[1])


@pytest.mark.parametrize("name", shipped())
def test_so_does_each_storys(name):
    (question,) = deal_story(name)[1].questions
    check_working(question.why, question.exact)

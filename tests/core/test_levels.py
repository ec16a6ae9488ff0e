"""One contract for every level, and a check that each teaches what it claims."""

import math
import random
from contextlib import suppress
from dataclasses import replace
from statistics import mean, stdev

import pytest
from pytest import approx

from bayes_arcade.core.errors import InputError
from bayes_arcade.core.games.registry import all_levels, deal, read_levels
from bayes_arcade.core.play.bots import BOTS, Bot, exact_answer
from bayes_arcade.core.play.case import Move
from bayes_arcade.core.play.questions import answer_for, mark
from bayes_arcade.core.play.review import Referee, judge
from bayes_arcade.core.play.round import Round
from bayes_arcade.core.play.slips import SLIPS
from bayes_arcade.core.play.view import view_of
from bayes_arcade.core.storage.packing import pack_case
from tests.fairness.matches import coach_of
from tests.support.history import random_move

LEVELS = all_levels()
DECISION_LEVELS = [level for level in LEVELS if deal(level, "any", 0).scenario.calls]


def each(levels):
    return pytest.mark.parametrize("level", levels, ids=lambda level: level.key)


def cases(level, matches):
    return [deal(level, f"seed{seed}", number) for seed in range(matches) for number in range(level.rounds)]


def random_play(case, seed):
    rng, rounds = random.Random(seed), [Round.replay(case)]
    while rounds[-1].phase != "over":
        rounds.append(rounds[-1].apply(random_move(rounds[-1], rng)))
        assert len(rounds) < 40
    return rounds


def test_every_slip_has_a_level_to_practise():
    assert sorted(slip for level in LEVELS for slip in level.practises) == sorted(SLIPS)


@each(LEVELS)
def test_a_misspelt_setting_is_an_error(level):
    with pytest.raises(ValueError, match="unknown field `nosie`"):
        deal(replace(level, vary={**level.vary, "nosie": [0.2]}), "any", 0)


@each(LEVELS)
def test_a_round_ends_replays_and_refuses_illegal_moves(level):
    for seed, case in enumerate(cases(level, 2)):
        *before, last = random_play(case, seed)
        again = Round.replay(deal(level, f"seed{seed // level.rounds}", seed % level.rounds), last.moves)
        assert view_of(again) == view_of(last)
        illegal = [
            Move("buy", 99),
            Move("call", 99),
            Move("call", -1),
            Move("answer", -1),
            Move("answer", math.nan),
        ]
        for round_, move in [
            *((round_, move) for round_ in before for move in illegal),
            (last, Move("hint")),
            (last, Move("see")),
        ]:
            with pytest.raises(InputError):
                round_.apply(move)


@each(LEVELS)
def test_a_view_hides_the_truth_the_future_and_the_answer(level):
    for seed, case in enumerate(cases(level, 1)):
        for round_ in random_play(case, seed)[:-1]:
            seen, used = len(round_.events), case.scenario.uses(case.scenario.counts(round_.purchases))
            other = replace(
                case,
                truth=(case.truth + 1) % len(case.scenario.hypotheses),
                given=case.given[:seen] + (0,) * len(case.given[seen:]),
                deck=tuple(
                    outcomes[:count] + (0,) * len(outcomes[count:])
                    for outcomes, count in zip(case.deck, used)
                ),
                questions=(
                    *case.questions[: len(round_.marks)],
                    *(replace(one, exact=0, why="") for one in case.questions[len(round_.marks) :]),
                ),
            )
            view = view_of(round_)
            assert view == view_of(Round.replay(other, round_.moves))
            if view.prompt and view.prompt.kind in ("chance", "forecast", "ratio") and view.seen:
                assert view.foggy


@each(LEVELS)
def test_cases_vary_with_the_seed_and_a_hint_changes_no_luck(level):
    assert len({pack_case(deal(level, str(seed), 3)) for seed in range(8)}) > 4
    case = deal(level, "hint", 0)
    played = random_play(case, 0)[-1]
    hinted = Round.replay(case, (Move("hint"), *played.moves))
    assert hinted.events == played.events and hinted.assisted and not played.assisted


@each(DECISION_LEVELS)
def test_score_is_par_plus_luck_less_loss_and_luck_averages_nothing(level):
    lucks = []
    for seed, case in enumerate(cases(level, 50)):
        ledger, _ = judge(random_play(case, seed)[-1], coach_of(case))
        assert ledger.score == approx(ledger.par + ledger.luck - ledger.loss, abs=1e-8)
        assert ledger.loss > -1e-9
        lucks.append(ledger.luck)
    assert abs(mean(lucks)) < 3.3 * stdev(lucks) / math.sqrt(len(lucks))


@pytest.mark.parametrize("key", ["die:1", "die:2", "hand:1", "hand:4", "coin:1"])
def test_perfect_play_earns_par_in_simulation(key):
    (level,) = read_levels(key)
    ledgers = [
        judge(BOTS["Bayes"].play(case, coach_of(case)), coach_of(case))[0] for case in cases(level, 160)
    ]
    scores = [ledger.score for ledger in ledgers]
    par = mean(ledger.par for ledger in ledgers)
    assert max(ledger.shortfall for ledger in ledgers) < 1e-6
    assert mean(scores) == approx(par, abs=3 * stdev(scores) / math.sqrt(len(scores)))


def call_at_once(round_, coach):
    return None


def cheapest(round_, coach):
    return min(round_.open_tests, key=lambda test: coach.scenario.tests[test].cost)


def biggest_ratio(round_, coach):
    return max(round_.open_tests, key=lambda test: abs(coach.scenario.tests[test].log_chances[0] @ [1, -1]))


def first_test(round_, coach):
    return round_.open_tests[0]


def until_85(choose):
    return lambda round_, coach: (
        choose(round_, coach) if max(coach.scenario.after(round_.events).chances) < 0.85 else None
    )


def when_worth_it(choose):
    return lambda round_, coach: (
        None if coach.advise(round_.events).best_test is None else choose(round_, coach)
    )


LAZY_RULES = [
    *(
        (level.key, call_at_once)
        for level in DECISION_LEVELS
        if level.key not in ("brunch:1", "brunch:2", "brunch:4", "hand:1")  # its questions are dear
    ),
    ("brunch:3", cheapest),
    ("brunch:3", when_worth_it(cheapest)),
    ("die:3", until_85(first_test)),
    ("hand:3", until_85(cheapest)),
    ("hand:3", until_85(biggest_ratio)),
    ("hand:4", until_85(first_test)),
    ("court:2", until_85(first_test)),
    ("court:3", when_worth_it(cheapest)),
    ("court:3", when_worth_it(biggest_ratio)),
]


@pytest.mark.parametrize(("key", "rule"), LAZY_RULES)
def test_the_lazy_rule_loses_two_points_a_round(key, rule):
    (level,) = read_levels(key)
    losses = [
        judge(Bot(rule, exact_answer).play(case, coach_of(case)), coach_of(case))[0].loss
        for case in cases(level, 12)
    ]
    assert mean(losses) >= 2


@pytest.mark.parametrize("key", ["die:5", "court:2"])
def test_calling_the_likeliest_whatever_the_stakes_loses_two_points_a_round(key):
    losses = []
    for case in cases(read_levels(key)[0], 20):
        events = BOTS["Bayes"].play(case, coach_of(case)).events
        advice = coach_of(case).advise(events)
        losses.append(advice.value - advice.calls[case.scenario.after(events).leader])
    assert mean(losses) >= 2


def test_ignoring_the_bag_loses_two_points_a_round():
    losses = []
    for case in cases(read_levels("die:4")[0], 20):
        even = replace(case, scenario=replace(case.scenario, log_prior=0 * case.scenario.log_prior))
        moves = BOTS["Bayes"].play(even, coach_of(even)).moves
        losses.append(judge(Round.replay(case, moves), coach_of(case))[0].loss)
    assert mean(losses) >= 2


@pytest.mark.parametrize(
    ("key", "slip"),
    [
        ("brunch:1", "base-rate"),
        ("brunch:2", "base-rate"),
        ("brunch:2", "reversed"),
        ("brunch:4", "carried"),
        ("die:2", "too-little"),
        ("die:4", "base-rate"),
        ("hand:2", "negative"),
        ("court:1", "wrong-way"),
        ("court:3", "negative"),
        ("court:4", "base-rate"),
        ("court:5", "twice"),
        ("coin:3", "too-little"),
    ],
)
def test_the_usual_slip_is_clearly_wrong_and_is_named(key, slip):
    marks = []
    for case in cases(read_levels(key)[0], 30):
        for asked in (
            one.question for one in BOTS["Bayes"].play(case, coach_of(case)).marks if one.chance is not None
        ):
            with suppress(KeyError):
                marks.append(
                    mark(asked, answer_for(asked, asked.start if slip == "too-little" else asked.lures[slip]))
                )
    assert mean(one.loss for one in marks) >= 3.5
    # Where two slips give the same answer, either name will do.
    named = [
        one.slip == slip or one.question.lures.get(one.slip) == approx(one.chance)
        for one in marks
        if one.slip
    ]
    assert mean(named) > 0.8


def test_figures_that_the_lessons_quote():
    gossip, cold_hit, echo = (deal(level, "any", 0) for level in read_levels("brunch:3 court:4 court:5"))
    diary = replace(gossip.scenario, tests=(replace(gossip.scenario.tests[0], cost=0),))
    advice = Referee(replace(gossip, scenario=diary)).coach.advise([])
    assert advice.tests[0] - advice.calls[0] == approx(13.5, abs=0.05)
    assert cold_hit.questions[-1].exact == approx(1 / 11)
    first, both = (echo.scenario.after(events).log_odds(0) for events in ([0], [0, 2]))
    assert (math.exp(first), math.exp(both - first)) == approx((8 / 3, 96 / 86))


def test_three_mints_disagree():
    for case in cases(read_levels("coin:2")[0], 4):
        assert {question.exact for question in case.questions} == {0, 1}


def test_movement_is_measured_from_what_was_last_revealed():
    for case in cases(read_levels("court:5")[0], 4):
        first, second = case.questions
        assert mark(second, first.exact).slip not in ("wrong-way", "too-far")
        assert mark(first, 0.5).slip not in ("wrong-way", "too-far")


def test_a_count_is_graded_against_its_group():
    question = next(case for case in cases(read_levels("brunch:2")[0], 4) if case.questions).questions[0]
    assert mark(question, question.exact + question.most // 10).loss == approx(2)

"""Known right answers, through the command line. Each was computed in fractions or by 30-digit quadrature."""

from fractions import Fraction
from math import prod

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from bayes_arcade.core.games import registry
from bayes_arcade.core.games.court.evidence import Evidence
from bayes_arcade.core.games.die.dice import die_scenario
from bayes_arcade.core.games.die.model import STORY_ROLLS
from bayes_arcade.core.inference.history import History

STORY = STORY_ROLLS.split()


def story(rolls):
    return f"die --rolls {','.join(STORY[:rolls])}" if rolls else "die"


def close(expected):
    return approx(expected, abs=6e-7)


@pytest.mark.parametrize(
    ("rolls", "expected"),
    [
        (1, [0, 0.279070, 0.209302, 0.167442, 0.139535, 0.111628, 0.093023]),
        (8, [0, 0.891565, 0.089257, 0.014975, 0.003483, 0.000584, 0.000136]),
        (9, [0, 0, 0, 0.816420, 0.158228, 0.021237, 0.004116]),
        (15, [0, 0, 0, 0.936911, 0.060811, 0.002140, 0.000139]),
        (16, [0, 0, 0, 0, 0.971185, 0.027336, 0.001479]),
        (20, [0, 0, 0, 0, 0.988308, 0.011394, 0.000297]),
    ],
)
def test_story_rolls(solve, rolls, expected):
    assert list(solve(story(rolls))["posterior"].values()) == close(expected)


def test_faulty_reporters(solve):
    misread = solve(f"{story(8)} --misread 9:4:10%")["posterior"]
    noisy = solve("die --rolls 6,5,17 --noise 10%")["posterior"]
    assert [misread["d6"], misread["d10"], noisy["d18"], noisy["d4"]] == close(
        [0.887989, 0.018047, 0.346994, 0.000347]
    )


@given(st.dictionaries(st.integers(1, 30), st.integers(1, 9), min_size=1, max_size=6), st.data())
def test_any_dice_against_fractions(bag, data):
    rolls = data.draw(st.lists(st.integers(1, max(bag)), min_size=1, max_size=300))
    noise = data.draw(st.sampled_from([Fraction(0), Fraction(1, 10)]))
    typed = {"dice": bag, "prior": bag.values(), "rolls": rolls, "noise": [noise]}
    inquiry = registry.read_model(
        registry.options_of("die", {name: [" ".join(map(str, values))] for name, values in typed.items()}),
        "",
    )
    weights = [
        weight * prod((1 - noise) * Fraction(roll <= sides, sides) + noise / max(bag) for roll in rolls)
        for sides, weight in bag.items()
    ]
    chances = inquiry.scenario.after(inquiry.events).chances
    assert chances == approx([float(weight / sum(weights)) for weight in weights], abs=1e-12)
    assert [chance == 0 for chance in chances] == [weight == 0 for weight in weights]


def test_a_tiny_chance_is_not_ruled_out(solve, screen):
    answer = solve("die --data -", "1\n" * 3000)
    assert 0 < answer["posterior"]["d18"] < answer["posterior"]["d4"] < 1
    assert answer["log10_posterior"]["d18"] == approx(-1959.6375, abs=1e-3)
    assert "ruled out" not in screen(f"lab die --rolls {'1,' * 3000}")


def test_a_trail_grown_step_by_step_matches_one_built_whole(monkeypatch):
    monkeypatch.setattr("bayes_arcade.core.inference.history.MOST_STEPS", 16)
    scenario = die_scenario([4, 6, 8], noise=0.2)
    events = [index * 7 % 8 for index in range(75)]
    grown = History.of(scenario, [])
    for event in events:
        grown = grown.extended(event)
    for history in (grown, History.of(scenario, events)):
        steps, logs = history.curves(61, [0, 1, 2])
        assert steps[-1] == 61 and len(steps) <= 17
        for step, column in zip(steps, logs.T):
            assert column == approx(scenario.after(events[:step]).logs)


@pytest.mark.parametrize(("rolls", "right"), [("R+", 3 / 5), ("R+,L-", 3 / 4), ("'r+ l- r-'", 3 / 5)])
def test_hand(solve, rolls, right):
    assert solve(f"hand --rolls {rolls}")["posterior"] == approx({"right": right, "left": 1 - right})


@pytest.mark.parametrize(
    ("options", "guilty"),
    [
        ("", 10 / 11),
        ("--lr 1/3", 1 / 4),
        ("--lr 1", 1 / 2),
        ("--lr 10 --lr 1/3", 10 / 13),
        ("--prior 1:10000 --lr 1000", 1 / 11),
        ("--prior 1e-400 --lr inf", 1),
        ("--prior 0 --lr 1e300", 0),
        ("--prior 1e-400 --lr 1e400", 1 / 2),
    ],
)
def test_court(solve, options, guilty):
    assert solve(f"court {options}")["posterior"]["guilty"] == approx(guilty, rel=1e-11, abs=0)


def test_court_counts_assume_nothing_that_was_not_given(run):
    text = run("solve court --prior 1.48/1000 --lr 93").out
    assert "Of 100 cases with the same evidence, Sam is guilty in 12." in text


def test_no_evidence_moves_a_certainty(run):
    assert "No evidence moves a certainty" in run("solve court --prior 0 --lr 1000").out


@pytest.mark.parametrize(
    ("ratio", "words"),
    [
        ("10", "weak support for guilt"),
        ("10.01", "moderate support for guilt"),
        ("1/100", "moderate support for innocence"),
        ("1000", "moderately strong support for guilt"),
        ("10000", "strong support for guilt"),
        ("1000000", "very strong support for guilt"),
        ("0", "extremely strong support for innocence"),
    ],
)
def test_an_edge_belongs_to_the_weaker_word(ratio, words):
    assert Evidence("prints").with_ratio(Fraction(ratio)).strength == words


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("brunch --observe busy", [56 / 62]),
        ("brunch --observe ' CALM '", [14 / 38]),
        ("brunch-visit", [0.79]),
        ("wedding --observe 'nobody asks'", [0.410959, 0.547945, 0.041096]),
        ("wedding-guest --observe 'says so'", [0.670588]),
        ("mammogram --observe positive", [25 / 322]),
        ("two-tests --observe 'positive positive'", [0.765957]),
        ("taxi --observe 'witness = says blue'", [12 / 29]),
        ("cookies --observe vanilla,vanilla,chocolate", [9 / 17]),
        ("monty-hall --observe 'opens 3'", [1 / 3, 2 / 3, 0]),
        (f"suppliers --observe {'fail,' * 23}{'pass,' * 477}", [0.003462, 0.932503, 0.064036]),
    ],
    ids=lambda value: str(value)[:20],
)
def test_stories(solve, question, expected):
    answer = solve(question)
    assert list(answer["posterior"].values())[: len(expected)] == close(expected)
    assert not answer["fits_badly"]


def test_the_winner_of_a_bad_list_is_called_wrong(run):
    text = " ".join(run("solve suppliers --data -", "fail\n" * 100 + "pass\n" * 400).out.split())
    assert "100 × fail and 400 × pass" in text
    assert "No hypothesis fits" in text
    assert "taken as independent" in text


@pytest.mark.parametrize(
    ("position", "moves", "best"),
    [
        (f"{story(0)} --cost 3", {"call": 14.285714, "roll": 64.438825}, "roll"),
        (f"{story(0)} --cost 1", {"call": 14.285714, "roll": 83.975065}, "roll"),
        (f"{story(0)} --cost 6", {"call": 14.285714, "roll": 45.332535}, "roll"),
        (f"{story(7)} --cost 3", {"call": 85.368983, "roll": 85.862175}, "roll"),
        (f"{story(8)} --cost 3", {"call": 89.156509, "roll": 88.759910}, "call"),
        (f"{story(20)} --cost 3", {"call": 98.8308}, "call"),
        ("hand --cost 2", {"call": 50, "left": 67.814307, "right": 67.814307}, "left"),
        ("hand --cost 1", {"call": 50, "left": 75.887005, "right": 75.887005}, "left"),
        ("hand --cost 5", {"call": 50, "left": 58.035714, "right": 58.035714}, "left"),
        ("hand --cost 2 --rolls R+,L-", {"call": 75, "right": 75.786978, "left": 75.536169}, "right"),
    ],
)
def test_optimal_play(solve, position, moves, best):
    answer = solve(f"{position} --limit 20")
    assert (answer["moves"], answer["best"]) == (approx(moves, abs=1e-4 if len(moves) == 1 else 6e-7), best)


def test_the_jury(solve):
    answer = solve("jury")
    values = {
        "teller": -43.066667,
        "alibi": -46.25,
        "dye": -59,
        "nerves": -60,
        "acquit": -83.333333,
        "convict": -150,
    }
    assert (answer["moves"], answer["best"]) == (close(values), "teller")
    assert list(solve("jury --observe 'picks Sam, none, holds'")["moves"]) == ["convict", "acquit"]

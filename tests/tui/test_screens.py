import random
import re
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayes_arcade.core.play.levels import GAMES, all_levels, find_level
from bayes_arcade.tui.arcade import Visit
from bayes_arcade.tui.labs.opening import shipped_lab
from bayes_arcade.tui.screens.debrief import Debrief
from bayes_arcade.tui.screens.play import open_level
from bayes_arcade.tui.screens.results import Results
from bayes_arcade.tui.widgets.raster import rasterise
from tests.support.driving import click, new_arcade, place_of, press


def lab(name, visit=None, **typed):
    arcade = new_arcade(visit=visit)
    arcade.open(shipped_lab(arcade, name, {option: [text] for option, text in typed.items()}))
    return arcade


def playing(game, level="1"):
    arcade = new_arcade()
    open_level(arcade, find_level(game, level))
    return arcade


@pytest.mark.parametrize("level", all_levels(), ids=lambda level: level.key)
def test_every_level_plays_to_its_table_with_nothing_cut_off(level):
    arcade, rng = new_arcade(), random.Random(1)
    open_level(arcade, level)
    for _ in range(400):
        if isinstance(arcade.page, Results):
            break
        text = press(arcade)
        assert not re.search(r"(?<!order)(?<!moves)…", text), text
        assert "help" in text.splitlines()[-1] and arcade.page.commands()[-1].label in text.splitlines()[-1]
        if isinstance(arcade.page, Debrief):
            assert "· lab" in press(arcade, "l")
            press(arcade, "escape enter")
        else:
            press(arcade, rng.choice(["space", "space space", "right right", "down", "enter"]))
    assert all(name in press(arcade) for name in ("Hasty", "Perfectionist", "Bayes", "--seed seed0"))


def test_the_first_forecast_is_one_key_away():
    text = press(new_arcade(), "enter")
    assert "How likely are brownies" in text
    assert not re.search("prior|posterior|likelihood", text)


def test_a_whole_match_by_mouse_alone():
    arcade = new_arcade()
    click(arcade, "Start here")
    for _ in range(8):
        x, y = place_of(arcade, "0% ─")
        arcade.mouse_down(x + 10, y)
        arcade.mouse_drag(500, y)
        arcade.mouse_up()
        assert "said 100%" in click(arcade, "enter confirm")
        click(arcade, "enter ")
    assert "Perfectionist" in press(arcade)


def test_a_hint_marks_the_round_and_a_retry_changes_nothing():
    arcade = playing("die")
    assert "no stars" in press(arcade, "h")
    assert "Hint: Go on" in press(arcade, "h")
    debrief = press(arcade, "space enter")
    assert "(Assisted.)" in debrief
    assert "retry" in press(arcade, "r space space") and "practice" in press(arcade)
    assert press(arcade, "enter enter") == debrief


def test_the_help_gives_no_answer_away():
    arcade = playing("brunch")
    press(arcade, "enter enter")
    exact = f"{arcade.page.journal.match.round.question.exact:.1%}"
    arcade.resize(200, 60)
    assert exact not in press(arcade) + press(arcade, "?")
    assert exact in press(arcade, "escape enter")


def test_keys_wait_for_a_slow_coach_and_are_not_lost():
    arcade, waiting = new_arcade(), []
    arcade.run_aside = lambda *job: waiting.append(job)
    open_level(arcade, find_level("die", "1"))
    assert "3 spent" in press(arcade, "space")
    assert "The coach is going over" in press(arcade, "enter enter space space")
    for work, done in waiting:
        done(work())
    assert "round 2/5" in press(arcade) and "6 spent" in press(arcade)


def test_any_key_skips_the_animation():
    arcade = playing("die")
    arcade.settings["animations"] = "on"
    assert "croupier." not in press(arcade, "space") and arcade.page.frames
    assert "says the croupier" in press(arcade, "down") and not arcade.page.frames


def test_a_window_too_small_keeps_the_game():
    arcade = playing("hand")
    before = press(arcade, "space")
    for size in [(1, 1), (40, 10)]:
        arcade.resize(*size)
        text = press(arcade, "space enter")
    assert "game is kept" in " ".join(text.split())
    arcade.resize(80, 24)
    assert press(arcade) == before


def test_the_story_has_its_commentary():
    arcade = lab("die")
    press(arcade, "s")
    screens = [press(arcade, "space") for _ in range(20)]
    for roll, words in {
        1: "27.9%",
        8: "prejudice",
        9: "d10 has 81.6%",
        16: "Wrong again",
        20: "d12 has 98.8%",
    }.items():
        assert words in screens[roll - 1]
    assert press(arcade, "b " * 12) == screens[7]


@pytest.mark.parametrize(
    ("name", "keys", "message", "typed"),
    [
        ("die", "t 1 9 enter", "no die on the list can show 19", "19"),
        ("die", "e ctrl+u 4 enter", "can show 6", "4"),
        ("hand", "e down down ctrl+u 1 . 5 enter", "not a probability", "1.5"),
        ("court", "enter minus 2 enter", "negative", "-2"),
        ("coin", "e ctrl+u 9 enter", "more than the 0 tosses", "9"),
        ("brunch", "t b u z y enter", "not an outcome", "buzy"),
    ],
)
def test_a_refused_value_stays_typed_and_changes_nothing(name, keys, message, typed):
    arcade = lab(name, **({"rolls": "6"} if name == "die" else {}))
    before = press(arcade)
    assert message in press(arcade, keys) and arcade.form.field.text == typed
    assert press(arcade, "escape") == before


def test_q_is_a_letter_in_a_field():
    arcade = lab("brunch")
    press(arcade, "t q")
    assert not arcade.closed
    press(arcade, "escape q")
    assert arcade.closed


def test_the_l_slider_holds_the_larger_chance():
    arcade = lab("court")
    assert "90.9%" in press(arcade)
    press(arcade, "1 / 4 enter")
    assert (arcade.page.evidence.if_guilty, arcade.page.evidence.if_innocent) == (
        Fraction(1, 5),
        Fraction(4, 5),
    )
    assert "contradiction" in press(arcade, "down 0 enter up enter i n f enter")


@pytest.mark.parametrize(("letter", "by", "rises"), [("A", -4, True), ("B", 10, False), ("C", 15, True)])
def test_boundaries_follow_the_mouse_and_the_sliders_follow_them(letter, by, rises):
    arcade = lab("court")
    x = arcade.canvas().lines()[1].index(letter)
    arcade.mouse_down(x, 3)
    arcade.mouse_drag(x + by, 3)
    arcade.mouse_up()
    assert abs(arcade.canvas().lines()[1].index(letter) - (x + by)) <= 1
    trial = arcade.page.trial
    odds = trial.prior / (1 - trial.prior) * trial.chain[0].ratio
    assert f"{float(odds / (1 + odds)):.1%} guilty" in press(arcade) and (odds > 10) == rises


def test_a_chain_goes_down_as_well_as_up_and_c_moves_the_first_prior():
    arcade = lab("court")
    assert "76.9% guilty" in press(arcade, "space")
    assert "9.09% → 25.0% guilty" in press(arcade, "down 5 0 enter")


def test_what_if_edits_a_chance_and_its_curve_agrees():
    arcade = lab("mammogram", observe="positive")
    page = arcade.page
    press(arcade, "e")
    for row in range(3):
        chosen = page.inputs[row]
        swept = chosen.sweep(page.scenario, page.bench.counts, np.array([0.3]))[0]
        press(arcade, "e 3 0 enter down")
        assert swept == pytest.approx(page.bench.verdict.chances)
    assert page.bench.verdict.chances[0] == pytest.approx(0.3)


def test_brunch_leads_on_to_the_visit_and_the_wedding():
    arcade = lab("brunch")
    assert "79.0%" in press(arcade, "m")
    assert "54.8%" in press(arcade, "m s space")


def test_coin_lab_keys():
    arcade = lab("coin")
    assert "26.7%" in press(arcade, "t H H H H H H H T T T enter")
    assert "13.0%" in press(arcade, "- " * 5)
    assert "heuristic" in press(arcade, "w w")
    assert "in 9 tosses, the first of 10" in press(arcade, "b")
    assert "25,000 samples" in press(arcade, "m " * 10)


def test_a_student_is_offered_no_file_and_no_huge_model():
    visit = Visit("desk1", longest_field=50, largest_model=1000)
    arcade = new_arcade(visit=visit)
    assert "export" not in press(arcade, "p x e") and arcade.form is None
    arcade = lab("die", visit)
    assert "too large" in press(arcade, "e , 1 0 0 0 enter")
    arcade.paste("1" * 51)
    assert "too long" in press(arcade)


@given(st.lists(st.floats(), max_size=300), st.integers(0, 40), st.integers(0, 10), st.booleans())
def test_no_value_can_abort_plotext(values, width, height, growing):
    y = np.array(values)
    for column, row, text, _ in rasterise([(7, np.sort(y), y[::-1])], width, height, growing=growing):
        assert 0 <= row < height and 0 <= column <= width - len(text)


def test_thinning_keeps_a_spike():
    y = np.zeros(50_000)
    y[31_337] = 1
    assert {
        row for _, row, _, _ in rasterise([(7, np.linspace(0, 1, len(y)), y)], 40, 10, growing=True)
    } == set(range(10))


def test_editing_a_position_keeps_its_bounties():
    arcade = playing("die", "5")
    press(arcade, "enter l e enter")
    assert sorted(arcade.page.scenario.payoff_table.max(axis=1)) == [50, 100, 200, 400]


def test_the_home_screen_has_room_for_every_lesson():
    arcade = new_arcade()
    for level in all_levels():
        arcade.page.column, arcade.page.row = GAMES.index(level.game), level.number - 1
        beside_the_menu = " ".join(line[37:].strip() for line in press(arcade, "f1").splitlines())
        assert level.lesson in beside_the_menu


@pytest.mark.parametrize(
    ("name", "typed", "words"),
    [
        ("die", {}, "Go on: “call d4” is worth 14.3, and “roll” 64.4 after its price."),
        ("hand", {}, "“ask left” 67.8"),
        ("court", {}, "“look for it” 81 after"),  # right on 40 + 46 of 100, less 5
        ("coin", {"prior": "beta:4,4"}, "“toss 5” 73.1"),
        ("brunch", {}, "“week” 80 after"),  # right on 56 + 24 of 100
        ("jury", {}, "“teller” -43.1"),
    ],
)
def test_every_lab_has_the_coach(name, typed, words):
    assert words in " ".join(press(lab(name, **typed), "c").split())

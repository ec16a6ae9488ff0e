import random
import re
import threading
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayes_arcade.core.games.registry import GAMES, all_levels
from bayes_arcade.core.play.review import Referee
from bayes_arcade.tui.drawing.raster import rasterise
from bayes_arcade.tui.screens.debrief import DebriefScreen
from bayes_arcade.tui.screens.results import Results
from bayes_arcade.tui.visit import Limits
from tests.support.driving import Game


@pytest.mark.parametrize("level", all_levels(), ids=lambda level: level.key)
def test_every_level_plays_to_its_table_with_nothing_cut_off(level):
    game, rng = Game.playing(level.game, level.number), random.Random(1)
    for _ in range(400):
        if isinstance(game.screen, Results):
            break
        text = game.press()
        assert not re.search(r"(?<!order)(?<!moves)…", text), text
        assert "esc back" in text.splitlines()[-1]
        if isinstance(game.screen, DebriefScreen):
            assert "· lab" in game.press("l")
            game.press("escape enter")
        else:
            game.press(
                rng.choice(["space", "space space", "right enter", "down enter", "tab right tab", "h h"])
            )
    assert all(name in game.press() for name in ("Hasty", "Perfectionist", "Bayes", "--seed seed0"))


def test_the_first_forecast_is_one_key_away():
    text = Game().press("enter")
    assert "How likely are brownies" in text
    assert not re.search("prior|posterior|likelihood", text)


def test_a_whole_match_by_mouse_alone():
    game = Game()
    game.click("Start here")
    for _ in range(8):
        x, y = game.place_of("0% ─")
        game.drag((x + 10, y), (79, y))
        assert "said 100%" in game.click("enter confirm")
        game.click("enter next" if "enter next" in game.text else "enter results")
    assert "Perfectionist" in game.press()


def test_a_hint_marks_the_round_and_a_retry_changes_nothing():
    game = Game.playing("die")
    assert "Free hint (2 left): Go on" in game.press("h")
    assert "costs the match's stars" in game.press("space h space h space h")
    assert "Hint: " in game.press("h")
    debrief = game.press("down enter")
    assert "(With a hint.)" in debrief and "no stars" in debrief
    assert "retry" in game.press("r space space") and "practice" in game.press()
    assert game.press("down enter enter") == debrief


def test_the_help_gives_no_answer_away():
    game = Game.playing("brunch")
    game.press("5 enter enter 5 enter enter")
    exact = f"{game.screen.session.match.round.question.exact:.1%}"
    game.resize(200, 60)
    assert exact not in game.press() + game.press("?")
    assert exact in game.press("escape 5 enter")


def test_keys_wait_for_a_slow_coach_and_are_not_lost(monkeypatch):
    review, threads = Referee.review, []

    def slow_review(referee, round_):
        threads.append(threading.current_thread())
        threading.Event().wait(0.3)
        return review(referee, round_)

    monkeypatch.setattr(Referee, "is_ready", lambda *_: False)
    monkeypatch.setattr(Referee, "review", slow_review)
    text = Game.playing("die").press("space down enter enter space space")
    assert "round 2/5" in text and "10 rolls left" in text
    assert threads and threading.main_thread() not in threads


def test_any_key_skips_the_animation(monkeypatch):
    monkeypatch.setattr("bayes_arcade.tui.screens.base.FRAME_SECONDS", 60)
    game = Game.playing("die")
    game.visit.settings["animations"] = "on"
    assert "croupier." not in game.press("space")
    assert "says the croupier" in game.press("down")
    assert "It was" not in game.press("enter")
    assert "It was" in game.press("down")


def test_a_window_too_small_keeps_the_game():
    game = Game.playing("hand")
    before = game.press("space")
    for size in [(1, 1), (40, 10)]:
        game.resize(*size)
        text = game.press("space enter")
    assert "game is kept" in " ".join(text.split())
    game.resize(80, 24)
    assert game.press() == before


def test_the_story_has_its_commentary():
    game = Game.lab("die")
    game.press("s")
    screens = [game.press("space") for _ in range(20)]
    for roll, words in {
        1: "27.9%",
        8: "prejudice",
        9: "d10 has 81.6%",
        16: "Wrong again",
        20: "d12 has 98.8%",
    }.items():
        assert words in screens[roll - 1]
    assert game.press("b " * 12) == screens[7]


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
    game = Game.lab(name, {"rolls": "6"} if name == "die" else {})
    before = game.press()
    assert message in game.press(keys) and game.app.focused.value == typed
    assert game.press("escape") == before


def test_q_is_a_letter_in_a_field():
    game = Game.lab("brunch")
    game.press("t q")
    assert not game.is_over
    game.press("escape q")
    assert game.is_over


def test_the_l_slider_holds_the_larger_chance():
    game = Game.lab("court")
    assert "90.9%" in game.press()
    game.press("1 / 4 enter")
    assert (game.screen.state.evidence.if_guilty, game.screen.state.evidence.if_innocent) == (
        Fraction(1, 5),
        Fraction(4, 5),
    )
    assert "contradiction" in game.press("down 0 enter up enter i n f enter")


@pytest.mark.parametrize(("letter", "by", "rises"), [("A", -4, True), ("B", 10, False), ("C", 15, True)])
def test_boundaries_follow_the_mouse_and_the_sliders_follow_them(letter, by, rises):
    game = Game.lab("court")
    x = game.text.splitlines()[1].index(letter)
    game.drag((x, 3), (x + by, 3))
    assert abs(game.text.splitlines()[1].index(letter) - (x + by)) <= 1
    trial = game.screen.state.chain
    odds = trial.prior / (1 - trial.prior) * trial.findings[0].ratio
    assert f"{float(odds / (1 + odds)):.1%} guilty" in game.press() and (odds > 10) == rises


def test_a_chain_goes_down_as_well_as_up_and_c_moves_the_first_prior():
    game = Game.lab("court")
    assert "76.9% guilty" in game.press("space")
    assert "9.09% → 25.0% guilty" in game.press("down 5 0 enter")


def test_what_if_edits_a_chance_and_its_curve_agrees():
    game = Game.lab("mammogram", {"observe": "positive"})
    page = game.screen
    game.press("e")
    for row in range(3):
        chosen = page.inputs[row]
        swept = chosen.sweep(page.scenario, page.state.counts, np.array([0.3]))[0]
        game.press("e 3 0 enter down")
        assert swept == pytest.approx(page.state.verdict.chances)
    assert page.state.verdict.chances[0] == pytest.approx(0.3)


def test_brunch_leads_on_to_the_visit_and_the_wedding():
    game = Game.lab("brunch")
    assert "79.0%" in game.press("m")
    assert "54.8%" in game.press("m s space")


def test_coin_lab_keys():
    game = Game.lab("coin")
    assert "26.7%" in game.press("t H H H H H H H T T T enter")
    assert "13.0%" in game.press("- " * 5)
    assert "heuristic" in game.press("w w")
    assert "in 9 tosses, the first of 10" in game.press("b")
    assert "25,000 samples" in game.press("m " * 10)


def test_a_student_is_offered_no_file_and_no_huge_model():
    student = {"student": "desk1", "limits": Limits(longest_field=50, largest_model=1000)}
    game = Game(**student)
    assert not re.search("export|erase", game.press("p x e") + game.press("?") + game.press("escape ctrl+p"))
    game = Game.lab("die", **student)
    assert "too large" in game.press("e , 1 0 0 0 enter")
    assert "too long" in game.paste("1" * 51) and "too long" in game.press("enter")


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
    game = Game.playing("die", "5")
    bounties = game.screen.session.match.round.case.scenario.payoff_table
    game.press("down enter l e enter")
    assert (game.screen.scenario.payoff_table == bounties).all() and len(np.unique(bounties)) > 3


def test_the_school_has_room_for_every_lesson_and_rule():
    game = Game()
    game.press("v")
    for level in all_levels():
        if level.number == 1 and level.game != GAMES[0]:
            game.press("right")
            game.press("up " * game.screen.row)
        text = " ".join(game.press("down" if level.number > 1 else "").split())
        assert level.lesson in text and level.rule in text


@pytest.mark.parametrize(
    ("name", "typed", "words"),
    [
        ("die", {}, "Go on. “roll” changes your call"),
        ("hand", {}, "“ask left” changes your call 3 times in 8. That gains 12.5 on average, and costs 2."),
        ("court", {}, "That gains 36 on average, and costs 5."),  # right on 40 + 46 of 100, and not 50
        ("coin", {"prior": "beta:4,4"}, "Go on. The best plan that starts with “toss 5”"),
        ("brunch", {}, "That gains 10 on average"),  # right on 56 + 24 of 100, and not 70
        ("jury", {}, "Go on. “teller”"),
    ],
)
def test_every_lab_has_the_coach(name, typed, words):
    assert words in " ".join(Game.lab(name, typed).press("c").split())

"""The labs for a rate, for groups and for a diagnostic test."""

import re

import pytest

from tests.support.driving import Game

RATE = {"success": "faulty", "successes": "3", "trials": "50"}
GROUPS = {"group": "old=120/1000, new=150/1000, odd=11/70"}
TEST = {"prevalence": "1%", "sensitivity": "90%", "specificity": "95%"}


def test_a_rate_never_speaks_of_coins():
    game = Game.lab("coin", RATE)
    texts = [game.press(keys) for keys in ("", "space enter", "m", "c", "c t", "escape e", "escape ?")]
    assert not re.search(r"(?i)heads|toss|coin|fair", "".join(texts))
    assert "P(under 8%)" in texts[0] and "5 trials cost 1" in " ".join(texts[3].split())


def test_a_threshold_takes_finer_steps_near_its_edge():
    game = Game.lab("coin", {**RATE, "below": "2%"})
    seen = [re.search(r"P\(under (.*?)\)", game.press(key))[1] for key in ["left"] * 3 + ["right"] * 3]
    assert seen == ["1%", "0.9%", "0.8%", "0.9%", "1%", "2%"]
    assert "5 of 60 “faulty”" in game.press("t 2 / 1 0 enter")
    assert "P(under 2%)" in game.press("e enter")


def test_imagined_trials_never_pass_for_real_ones():
    game = Game.lab("coin", GROUPS)
    first = game.press()
    assert "2,070 real + 210 imagined" in game.press("space")
    assert "new=150/1000" in game.press("e")
    assert game.press("escape n") == first
    text = game.press("space t 1 / 2 enter")
    assert "2,072 tosses" in text and "from 151 of 1,002" in text
    assert "imagined" in game.press("u")


def test_the_baseline_and_the_best_can_change():
    game = Game.lab("coin", GROUPS)
    assert re.search(r"less old +\+2.99", game.press())
    assert re.search(r"less new +-2.99", game.press("b"))
    assert "If the lowest rate is best, choose old" in game.press("l")


def test_a_rate_is_the_same_for_every_result():
    game = Game.lab("test", {**TEST, "observe": "positive,positive"})
    assert "1% → 76.6% ill" in game.press()
    assert "1% → 1.9% ill" in game.press("r")
    text = game.press("down down 9 9 enter")
    assert "positive  × 90 " in text and "negative  × 1/9.9" in text
    assert "nobody, ill or healthy" in game.press("up 1 0 0 enter down 1 0 0 enter")


def test_dragging_a_negative_moves_the_rate_behind_it():
    game = Game.lab("test", {**TEST, "prevalence": "50%", "observe": "negative"})
    x, y = game.place_of(" A ")
    game.drag((x + 1, y + 2), (20, y + 2))
    assert re.search(r"sensitivity .* (49|50|51)%", game.press())


@pytest.mark.parametrize(
    ("arguments", "typed", "answer"),
    [
        ("test", "+", "Ill: 9.1743%"),
        ("coin --success faulty", "3/50", "Beta(4, 48)"),
        ("coin --group a=0/0 --group b=0/0", "A=1/1", "choose a: it has that with chance 66.7%"),
    ],
)
def test_line_mode(arguments, typed, answer, run):
    assert answer in " ".join(run(f"lab {arguments} --plain", f"{typed}\nquit\n").out.split())


def test_control_codes_in_a_groups_name_stay_text_in_the_form():
    game = Game.lab("coin", {"group": "a=1/2, \x1b[2Jb=1/3"})
    for keys in ("e", "escape e"):
        assert "\x1b" not in game.press(keys) and r"a=1/2, \x1b[2Jb=1/3" in game.text


def test_the_test_labs_footer_fits():
    game = Game.lab("test", TEST)
    assert all("esc back" in game.press(keys) for keys in ("", "space", "s"))

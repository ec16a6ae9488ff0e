import json
from pathlib import Path

import pytest

from bayes_arcade.core.files.library import TEMPLATE
from bayes_arcade.core.games.registry import all_levels


@pytest.mark.parametrize("level", all_levels(), ids=lambda level: level.key)
def test_every_level_plays_through_a_pipe(run, level):
    played = run(f"play {level.game} --level {level.number} --seed pipe --plain", "2\n" * 200)
    assert played.status == 0 and "Error" not in played.out
    assert played.out.count("\nRound ") == level.rounds and "Match over" in played.out
    assert not any(char == "\x1b" or "─" <= char <= "⣿" for char in played.out)
    assert json.loads(run("stats --json").out)["rounds"] == level.rounds


def test_the_same_moves_give_the_same_round_as_the_screen(run, screen):
    lines = run("play hand --seed same --plain", "ask left\nASK RIGHT\nright\n").out.splitlines()
    ledger = next(line for line in lines if line.startswith("Score"))
    assert ledger.lower().rstrip(".") in screen("play hand --seed same", "space right space right enter")


def test_a_bad_line_is_explained_and_asked_again(run):
    text = run("play brunch --seed a --plain", "150\nhint\n70\nquit\n").out
    assert 'Error: "150" is not a probability' in text and "Free hint (2 left): " in text
    assert "You said 70% for brownies, and the chance was 30.8%" in text


def test_the_menu_continues_a_match(run):
    first = run("--plain", "hand 2\nask left\n").out
    second = run("--plain", "\n").out
    heard = next(line for line in first.splitlines() if line.startswith("The left hand"))
    assert "Continue: Pick a hand" in second and heard in second


def test_a_lab_takes_observations(run):
    assert "right, 75.0%" in run("lab hand --plain", "R+\nL-\n").out
    assert "76.9% guilty" in run("lab court --plain", "1/3\n").out


def test_a_tests_name_keeps_its_capitals(run):
    Path("mine.toml").write_text(TEMPLATE.read_text().replace('"rerun"', '"pH strip"'))
    assert run("play mine.toml --plain", "ph strip\n").out.count("\npH strip") == 2

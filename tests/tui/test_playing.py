"""The scales by key, mouse and line; no accidents; stories; and large windows."""

import json
import re
from pathlib import Path

import pytest

from bayes_arcade.core.files.library import TEMPLATE, shipped
from bayes_arcade.core.games.registry import GAMES, all_levels, read_levels
from bayes_arcade.core.storage.store import Store
from bayes_arcade.tui.classroom.board import TeachersBoard
from bayes_arcade.tui.classroom.joining import Invitation
from bayes_arcade.tui.classroom.lesson import Lesson
from bayes_arcade.tui.classroom.roster import Roster
from tests.support.driving import Game
from tests.support.history import play_match

LARGE = (160, 48)
each_level = pytest.mark.parametrize("level", all_levels(), ids=lambda level: level.key)


@each_level
def test_enter_alone_commits_nothing(level):
    game = Game.playing(level.game, level.number)
    for keys in ("enter " * 6, "space " * 4 + "enter " * 6):
        assert "round 1/" in game.press(keys)
        moves = game.screen.session.match.round.moves
        assert {move.kind for move in moves} <= {"buy", "see"}


def test_pointing_at_a_fist_to_ask_it_does_not_choose_it():
    game = Game.playing("hand")
    assert "Nothing is chosen yet" in game.press("right space enter")
    assert "call right" in game.press("right enter")


def test_chips_by_key_give_the_answer():
    game = Game.playing("brunch")
    assert "scales" not in game.text.splitlines()[4] and "what each forecast pays" not in game.text
    assert "Surprised?" in game.press("8 0 enter") and "8 of 26" in game.text
    assert "2 chips = 4 to 1 = 80% brownies" in game.press("enter shift+right")
    assert "Right forecast" in game.press("enter") and "✓" in game.text


def test_chips_by_mouse():
    game = Game.playing("brunch")
    game.press("8 0 enter enter")
    x, y = game.place_of("▲")
    assert "0.5 chips = 1.4 to 1 = 59% cupcakes" in game.drag((x - 8, y), (x - 8, y))
    _, y = game.place_of("┬─")
    assert "2 chips = 4 to 1 = 80% brownies" in game.drag((x - 2, y), (x + 8, y))
    assert "Right forecast" in game.click("enter go on")


def test_stacks_by_mouse_and_the_debrief_marks_the_slip():
    game = Game.playing("die", 2)
    game.press("space")
    for _ in range(6):
        game.click("▸   ")
    assert "leads: 3 chips = 8 to 1" in game.text
    text = game.press("tab down enter 5 0 enter")
    assert re.search(r"yours +3 +0.* ✗", text) and "perfect play stopped" in text


def test_the_stakes_draw_a_line_and_a_lead_shows_its_ghosts():
    text = Game.playing("court", 3, size=LARGE).text
    assert "convict" in text.split("┃")[1] and text.count("○") >= 3


def test_every_answer_of_the_price_list_is_listed(screen):
    text = screen("play hand --level 3 --seed robin9070", "space down down space")
    assert len(set(re.findall(r"(\d+)\+:? (?:yes|no)", text))) == 2


def test_chips_in_line_mode(run):
    lines = "80\nput 1.3 on brownies\nput 2 on browny\nput 1 on brownies\nuse\n"
    text = run("play brunch --seed a --plain", lines).out
    assert "chips come in halves" in text and 'did you mean "brownies"' in text
    assert "The scales read: 1 chip = 2 to 1 = 67% brownies." in text
    assert "Chips for busy week: 2 on brownies; you put 1 on brownies, which is where you slipped." in text
    text = run("play die --level 4 --seed a --plain", "roll\nput 1 on d12 and 0.5 on d8\nscales\n").out
    assert "chips 0.5 on d8 and 1 on d12" in text and "If you choose “roll”" in text


@pytest.mark.parametrize("place", range(len(shipped())), ids=list(shipped()))
def test_a_story_asks_then_counts_then_opens_its_lab(place):
    game = Game()
    question = game.press("s" + " down" * place + " enter")
    exact = f"{game.screen.session.match.round.question.exact:.1%}"
    assert "How likely" in question and exact not in question and "…" not in question
    assert "[counts]" in game.press("5 enter") and exact in game.text
    assert "· lab" in game.press("enter") and exact in game.text
    assert "Stories" in game.press("escape")


@pytest.mark.parametrize("name", [name for name in shipped() if name not in GAMES])
def test_a_storys_lab_starts_with_what_the_story_says(name):
    game = Game.lab(name)
    example = game.screen.read(game.screen.example)
    game.press("space " * len(example))
    assert game.screen.state.events.tolist() == example


def test_a_file_with_no_payoffs_is_played_as_estimates(run):
    Path("mine.toml").write_text(TEMPLATE.read_text().partition("# Optional: what each call")[0])
    text = run("play mine.toml --seed a --plain", "50%\n" * 5).out
    exact = json.loads(run("solve mine.toml --observe fails,passes --json").out)["posterior"]["bug"]
    answers = re.findall(r"it is ([\d.]+%)", text)
    assert answers[0] == f"{exact:.1%}" and len(answers) == 5 and len(set(answers)) > 2
    assert "Match over" in text
    Path("bare.toml").write_text('title = "Bare"\n[prior]\na = 1\nb = 1\n')
    assert "no evidence to weigh" in run("play bare.toml --plain").err


def blank_share(text):
    """Of the largest rectangle with nothing in it."""
    (width, height), largest, depths = LARGE, 0, [0] * LARGE[0]
    for line in text.splitlines():
        depths = [depth + 1 if char == " " else 0 for depth, char in zip(depths, line.ljust(width))]
        rising = []
        for x, depth in enumerate([*depths, 0]):
            start = x
            while rising and rising[-1][1] >= depth:
                start, deep = rising.pop()
                largest = max(largest, deep * (x - start))
            rising.append((start, depth))
    return largest / (width * height)


@pytest.mark.parametrize("has_history", [False, True])
def test_no_menu_leaves_a_quarter_of_a_large_window_blank(has_history):
    store = Store()
    if has_history:
        play_match(store, read_levels("die:2")[0], "one", rounds=1)
    game = Game(store, size=LARGE)
    for keys in ("", "s", "?", "escape escape o", "escape ?", "escape p", *["right"] * 4):
        assert blank_share(game.press(keys)) < 0.25, game.text
    assert "rules of thumb" not in game.resize(80, 24)


@pytest.mark.parametrize("name", [*GAMES, "mammogram"])
def test_nor_does_a_lab(name):
    game = Game.lab(name, size=LARGE)
    for keys in ("", "tab", "tab", "tab", "space", "?"):
        assert blank_share(game.press(keys)) < 0.25, game.text


@pytest.mark.parametrize("key", ["brunch:1", "brunch:3", "die:1", "hand:4", "court:4", "coin:2"])
def test_nor_does_a_match(key):
    name, number = key.split(":")
    game = Game.playing(name, number, size=LARGE)
    while "· results" not in game.text:
        assert blank_share(game.press("down right enter")) < 0.25, game.text


BASE = (
    '[prior]\na = 1\nb = 1\n[[test]]\nname = "t"\noutcomes = ["y", "n"]\nchances = { a = [0.8], b = [0.3] }\n'
)
STAKES = "[payoffs]\na = { a = 100, b = 0 }\nb = { a = 0, b = 100 }\n"


def test_on_the_line_the_ghost_that_changes_the_call_is_the_one_that_crosses(run):
    Path("even.toml").write_text(BASE + STAKES)
    text = run("play even.toml --plain", "scales\n").out
    assert "Best call by them: a" in text and re.search(r"y: [^;]*a; n: [^;]*crosses by 2", text)


def test_a_clue_that_settles_it_leaves_the_prior_as_it_was(screen):
    Path("sure.toml").write_text(BASE.replace("0.8", "1").replace("0.3", "0") + STAKES)
    assert re.search(r"at first +0\n", screen("play sure.toml", "space right enter"))


def test_chips_for_a_run_do_not_outlive_it(run):
    text = run("play coin --level 3 --plain --seed a", "1\n\nput 2 on fair\n\n\nscales\n").out
    assert re.search(r"all 3 results \(fair ×1 and biased ×1.33\): no chips yet", text)


def test_a_hint_asked_for_again_is_not_spent_again(run):
    assert run("play die --plain", "hint\n" * 4).out.count("Free hint (2 left)") == 4


def test_tiny_stakes_keep_their_digits(run):
    Path("tiny.toml").write_text(f"limit = 1\n{BASE}cost = 1e-6\n{STAKES.replace('100', '1e-4')}")
    assert "gains 2.5e-05 on average, and costs 1e-06" in " ".join(run("solve tiny.toml").out.split())


def test_the_teachers_empty_board_fills_a_large_window():
    board = TeachersBoard(
        Roster(),
        Lesson("maple-otter4821", "maple", "brunch:1"),
        Invitation("host", 2222, "maple-otter4821", "SHA256:key"),
    )
    assert blank_share(Game(start=lambda player: board, size=LARGE).text) < 0.25

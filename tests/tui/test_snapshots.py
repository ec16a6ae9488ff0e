"""Every kind of screen, at two sizes. Look at a picture before you accept it with --snapshot-update."""

from pathlib import Path

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from bayes_arcade.core.games.die.model import STORY_ROLLS
from bayes_arcade.core.games.registry import read_levels
from bayes_arcade.core.storage.store import Store
from bayes_arcade.tui.classroom.board import TeachersBoard
from bayes_arcade.tui.classroom.joining import Invitation
from bayes_arcade.tui.classroom.lesson import Lesson
from bayes_arcade.tui.classroom.roster import Roster, Student
from bayes_arcade.tui.classroom.work import read_work
from bayes_arcade.tui.cli.snapshot import svg_of
from bayes_arcade.tui.routes import ToRun
from tests.balance.bots import RANDOM
from tests.support.driving import Game
from tests.support.history import play_match
from tests.support.runs import seated, stored

SIZES = ["80x24", "160x48"]
SCREENS = {
    "home": ("", ""),
    "home-light": ("", "o enter escape right right"),
    "school": ("", "v right down"),
    "labs": ("", "l down"),
    "circuit-first-table": ("circuit", ""),
    "circuit-answered": ("circuit --deck gossip --ascii", "enter right"),
    "circuit-reveal": ("circuit", "1 2 up enter"),
    "circuit-shop": ("circuit", "1 2 up enter enter right"),
    "circuit-deck": ("circuit", "1 2 up enter enter down enter down"),
    "circuit-lobby": ("circuit", "g g d right"),
    "library": ("", "s down"),
    "help": ("lab court", "?"),
    "palette": ("lab coin", "ctrl+p s"),
    "theme": ("lab die --rolls 6,5", "ctrl+p t h e m e enter n o r d enter"),
    "form-edit": ("lab coin", "e down"),
    "form-error": ("lab die", "t 1 9 enter"),
    "lab-die": ("lab die", "s" + " space" * 9),
    "lab-die-log": (f"lab die --rolls '{STORY_ROLLS}'", "l"),
    "lab-die-bars": (f"lab die --rolls '{STORY_ROLLS}'", "tab"),
    "lab-hand": ("lab hand --rolls R+,L-", "c"),
    "lab-hand-tree": ("lab hand --rolls R+", "tab"),
    "lab-hand-odds": ("lab hand --rolls R+,L-,R-", "tab tab"),
    "lab-hand-outcomes": ("lab hand --rolls R+,L-", "tab tab tab"),
    "lab-court": ("lab court", ""),
    "lab-court-chain": ("lab court", "space s tab tab"),
    "lab-coin": ("lab coin --heads 7 --tosses 10", "m m m m"),
    "lab-brunch-counts": ("lab brunch", "o tab"),
    "lab-what-if": ("lab mammogram --observe positive", "e"),
    "lab-next": ("lab jury", "tab tab tab tab"),
    "lab-test": ("lab test", ""),
    "lab-retest": ("lab test", "space n tab"),
    "lab-rate": ("lab coin --success faulty --flips 3/50 --prior uniform --prior point:5%", "left"),
    "lab-groups": ("lab coin --group old=120/1000 --group new=150/1000", ""),
    "lab-difference": ("lab coin --group old=120/1000 --group new=150/1000", "tab space"),
    "casebook": ("", "c down"),
    "case-briefing": ("case marrow", ""),
    "case-wall": ("case marrow", "space " * 4 + "down space down"),
    "case-ending": ("daily --date 2026-03-04", "space " * 6 + "down space right enter 5 0 enter"),
    "options": ("", "o"),
    "play-guess": ("play brunch", "right right"),
    "play-scales": ("play brunch", "8 0 enter enter right right right"),
    "play-stacks": ("play die --level 2", "space space tab right right down right"),
    "play-bounties": ("play die --level 5", "space"),
    "play-story": ("play taxi", ""),
    "debrief-guess": ("play mammogram", "8 0 enter"),
    "play-counts": ("play brunch --level 2", "right right enter right"),
    "play-die": ("play die --level 2", "space space space space v"),
    "play-hand": ("play hand --level 3", "space right down space"),
    "play-court": ("play court --level 3", "down space"),
    "play-objection": ("play court --level 4", "right enter"),
    "play-coin": ("play coin", "space space"),
    "play-ascii": ("play hand --ascii", "space space"),
    "debrief-brunch": ("play brunch", "8 0 enter enter right right enter"),
    "debrief-hand": ("play hand --level 4", "space right space tab right tab left enter 5 0 enter"),
    "results": ("play die", "space space down enter enter " * 5),
}


class Svg(SingleFileSnapshotExtension):
    file_extension = "svg"
    _write_mode = WriteMode.TEXT


@pytest.fixture
def picture(snapshot):
    return snapshot.use_extension(Svg)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("name", SCREENS)
def test_screen(run, picture, name, size):
    arguments, keys = SCREENS[name]
    assert run(f"{arguments} --snapshot out.svg --size {size} --keys '{keys}'").status == 0
    assert Path("out.svg").read_text(encoding="utf-8") == picture


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("view", range(6))
def test_profile(picture, view, size):
    store = Store()
    for level in read_levels("brunch die:2 court:5"):
        play_match(store, level, "one")
        play_match(store, level, "two")
    stored(store, RANDOM.run("one"))
    game = Game(store, size=tuple(map(int, size.split("x"))))
    game.press("p" + " right" * view)
    assert svg_of(game.app, game.picture) == picture


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("stage", ["The Fog", "Two Fists", "The Stranger", "over"])
def test_late_in_a_run(picture, stage, size):
    charms = ["Sleeve", "Crystal", "Back Door"]
    run = RANDOM.run("one") if stage == "over" else seated("one", boss=stage, charms=charms, hearts=5)
    game = Game(start=lambda player: ToRun(stored(player.store, run)), size=tuple(map(int, size.split("x"))))
    game.press("2")
    assert svg_of(game.app, game.picture) == picture


@pytest.mark.parametrize("size", SIZES)
def test_teachers_board(picture, size):
    roster, lesson = Roster(), Lesson("maple-otter4821", "maple", "brunch:1")
    for number in range(1, 7):
        roster.keep(Student(f"desk{number}"))
        store = Store(roster.store_path(f"desk{number}"))
        play_match(
            store, lesson.assignment().tasks[0].level, lesson.seed, rounds=number + 2, player=str(number)
        )
        store.close()
    board = TeachersBoard(
        roster, lesson, Invitation("host", 2222, lesson.code, "SHA256:key", "http://host:8080/")
    )
    board.playing = ["desk1", "desk3"]
    board.works = [read_work(roster, lesson, name) for name in roster.names()]
    game = Game(start=lambda player: board, size=tuple(map(int, size.split("x"))))
    assert svg_of(game.app, game.picture) == picture(name="joining")
    game.press("enter right")
    assert svg_of(game.app, game.picture) == picture

import base64
import json
import random
import re
from datetime import date
from pathlib import Path

import pytest

from bayes_arcade.core.casebook.shelf import NAMES
from bayes_arcade.core.files.library import TEMPLATE
from bayes_arcade.core.storage.profile import read_profile
from bayes_arcade.tui.routes import ToMatch
from tests.core.test_networks import BANK
from tests.support.driving import Game, in_terminal
from tests.tui.test_playing import LARGE, blank_share

DOWN, RIGHT = "\x1b[B", "\x1b[C"


def on_a_case(name, size):
    def start(player):
        return ToMatch(player.start_written(name) if name in NAMES else player.start_mystery(name))

    return Game(start=start, size=size)


@pytest.mark.parametrize("size", [(80, 24), LARGE], ids=["small", "large"])
@pytest.mark.parametrize("name", [*NAMES, "one", "two", "three"])
def test_a_case_plays_to_its_end_with_nothing_cut_off_and_no_room_wasted(name, size):
    game, rng = on_a_case(name, size), random.Random(name)

    def press(keys):
        text = game.press(keys)
        assert "…" not in text and "esc back " in text.splitlines()[-1], text
        assert size != LARGE or blank_share(text) < 0.25, text

    press("")
    while game.screen.view.phase == "see":
        press("space")
    while any(offer.is_open for offer in game.screen.view.offers):
        press("down " * rng.randint(1, 4) + "tab")
        press("tab tab space" if game.screen.view.offers[game.screen.cursor.test].is_open else "tab")
    press("right enter")
    if "Case closed" not in game.text:
        press("5 0 enter")
    assert "Case closed" in game.text
    press("enter" if size != LARGE else "")
    assert re.search("wasted|pointed to", game.text)


def test_held_keys_follow_no_lead_and_accuse_nobody():
    game = on_a_case("bank", (80, 24))
    assert "6 hours left" in game.press("space " * 9 + "enter " * 3)
    assert "5 hours left" in game.press("down space space space enter enter")
    assert "opens only after" in game.press("down down down down space")


def test_a_case_by_mouse_alone():
    game = on_a_case("bank", (80, 24))
    for _ in range(3):
        game.click("space next")
    game.click("the staff door")
    assert "4 hours left" in game.click("space ask")
    game.click("Hugo─")
    assert "How sure are you that it was Hugo" in game.click("enter accuse")
    x, y = game.place_of("0% ─")
    game.drag((x + 10, y), (x + 10, y))
    assert "Case closed. You accused Hugo" in game.click("enter confirm")


def test_every_chance_is_open_to_the_player(run):
    text = " ".join(run("case bank --plain", "\n" * 3).out.split())
    assert "If grudge: “names Sam” 100 in 100. Else if it is Sam: “names Sam” 95 in 100. Else: " in text
    assert "name him whatever she saw. “yes” 25 in 100." in text


@pytest.mark.parametrize(
    "arguments", ["daily", "daily --date 2021-05-06", "case", "case will", "case 2", "case jury"]
)
def test_a_bot_that_picks_numbers_reaches_the_end(run, arguments):
    played = run(f"{arguments} --plain", "2\n" * 40)
    assert played.status == 0 and "Error" not in played.out and "\nCase closed" in played.out
    assert ("practice" in played.out.splitlines()[-3]) == ("--date" in arguments)
    assert json.loads(run("stats --json").out)["rounds"] == 1 and run("stats").status == 0


@pytest.mark.parametrize("text", [TEMPLATE.read_text(), f'hours = 2\nexample = "teller=names Sam"\n{BANK}'])
def test_a_users_own_file_plays_the_same_way(run, screen, text):
    Path("mine.toml").write_text(text)
    assert "Case closed" in screen("case mine.toml", "space space down space right enter 5 0 enter")
    assert "\nCase closed" in run("case mine.toml --plain", "2\n" * 40).out


def test_what_cannot_be_a_case_is_refused(run):
    Path("wide.toml").write_text("[prior]\n" + "".join(f"h{number} = 1\n" for number in range(7)))
    for arguments, words in {
        "case wide.toml": "at most 6 suspects",
        "case bnak": 'did you mean "bank"',
        "daily --date 02/01/2027": "year first",
        "daily --date 2027-02-30": "not a date",
    }.items():
        refused = run(f"{arguments} --plain")
        assert refused.status == 2 and words in refused.err


def test_the_daily_case_survives_a_kill_is_copied_and_is_printed_on_leaving(screen):
    keys = "space " * 6 + "down space"
    with in_terminal() as terminal:
        terminal.wait_for("open today")
        terminal.press(f"d      {DOWN} ")
        terminal.wait_for("5 hours left")
        terminal.process.kill()
    with in_terminal("daily") as terminal:
        terminal.wait_for("5 hours left")
        terminal.settle()
        assert terminal.text.splitlines()[5][28:].rstrip() == screen("daily", keys).splitlines()[5][28:]
        terminal.press(f"{RIGHT}\r50\r")
        terminal.wait_for("Case closed")
        terminal.press("\r\r")
        terminal.wait_for("streak 1, done")
        terminal.press("q")
        assert terminal.process.wait(10) == 0
        terminal.settle()
        copied = base64.b64decode(re.search(rb"\x1b\]52;c;([^\a]*)", terminal.raw)[1]).decode()
        printed = terminal.raw.rpartition(b"\x1b[?1049l")[2].decode()
    title, squares, skill = copied.splitlines()
    assert title == f"Bayes Arcade daily {date.today()}, streak 1" and all(
        line in printed for line in (title, squares, skill)
    )
    assert re.fullmatch("[🟩🟨🟧🟥]{3} (solved|missed)", squares) and re.fullmatch(
        r"skill \d+/100, luck [+-]\d+", skill
    )


def test_a_copied_result_pastes_into_a_field_as_one_line():
    game = on_a_case("bank", (80, 24))
    game.press("space space space right enter 5 0 enter c l t ctrl+v")
    assert game.app.focused.value.startswith("Bayes Arcade") and "\n" not in game.app.focused.value


def test_a_cases_estimate_is_no_part_of_the_diagnosis():
    game = on_a_case("bank", (80, 24))
    game.press("space space space right enter 9 9 enter")
    profile = read_profile(game.store)
    assert len(profile.history) == 1 and not profile.slips and not any(one.count for one in profile.bins)

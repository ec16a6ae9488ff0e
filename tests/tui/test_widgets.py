"""What real screens and stock widgets bring, and what they must not."""

import asyncio
import re
from pathlib import Path

import pytest
from textual import events

from bayes_arcade.core.files.library import TEMPLATE
from bayes_arcade.core.games.registry import find_level
from bayes_arcade.core.storage.store import Store
from bayes_arcade.tui.terminal.keys import events_for
from tests.support.driving import Game
from tests.support.history import play_match

MARKUP = "[@click=app.quit]x[/] [b]"


@pytest.mark.parametrize(
    "keys",
    [
        "right l t 6 space 5 enter space tab e end , 2 0 enter ? escape escape s down enter o tab",
        "enter 7 0 enter enter 6 0 enter r 9 0 enter enter l escape enter escape p left enter",
        "o enter down down enter escape l ctrl+p l o g enter space",
    ],
)
def test_a_burst_of_keys_lands_as_it_would_typed_slowly(keys):
    slow = Game()
    for key in keys.split():
        slow.press(key)
    assert Game().press(keys) == slow.text != Game().text


@pytest.mark.parametrize(
    ("keystroke", "expected"),
    [
        ("\x1b[1;3D", "12 x34"),
        ("\x1b[1;5D", "12 x34"),
        ("\x1bb", "12 x34"),
        ("\x17", "12 x"),
        ("\x1b\x7f", "12 x"),
        ("\x1b[127;2u", "12 3x"),
        ("\x1b[H", "x12 34"),
        ("\x1b[57358u", "12 34x"),
        ("\x1b[57409u", "12 34.x"),
        ("\x1b[1;3A", "12 34x"),
        ("\x1b[99;99;99z", "12 34x"),
    ],
)
def test_editing_keys_in_a_field(keystroke, expected):
    game = Game.lab("die")
    game.press("t 1 2 space 3 4")
    game.send(*events_for(keystroke), *events_for("x"))
    assert game.app.focused.value == expected


def test_esc_and_a_key_that_come_together_are_two_keys_and_never_the_cancelled_move():
    for keystroke in ("\x1b\r", "\x1b "):
        game = Game.playing("die")
        game.send(*events_for(keystroke))
        assert not game.store.rows("SELECT * FROM moves")
    game = Game.lab("die")
    game.press("t 6")
    assert "0 rolls" in game.send(*events_for("\x1b\r"))


def test_the_help_scrolls_by_pages_and_its_keys_can_be_clicked():
    game = Game.lab("coin")
    assert "The sampler" not in game.press("?") and "The sampler" in game.press("pagedown pagedown")
    assert "Sampler: 30 samples" in game.click("sample  " if "sample  " in game.text else "m        sample")


def test_text_on_the_canvas_is_selected_and_copied_and_only_then_does_ctrl_c_not_quit():
    game = Game.lab("die", {"rolls": "6"})
    x, y = game.place_of("rules out the d4")
    game.drag((x, y), (x + 16, y))
    game.press("ctrl+c")
    assert game.app.clipboard.startswith("rules out the d4") and not game.is_over
    game.press("ctrl+c")
    assert game.is_over


def test_a_right_click_does_nothing():
    game = Game()
    before = game.text
    assert game.click("Start here", button=3) == before == game.click("c cases", button=3)
    assert "A new case" in game.click("c cases")


def test_the_palette_holds_a_labs_rarer_commands_and_the_themes():
    game = Game.lab("die", {"rolls": "6"})
    assert "log scale" not in game.text and "log scale" in game.press("ctrl+p l o g enter")
    game.press("ctrl+p t h e m e enter n o r d enter")
    assert Game(game.store).app.theme == "nord"


@pytest.mark.parametrize(
    "start",
    ["", "v", "v right l", "v right right l", "v left left l", "v left l", "l enter", "s enter", "p", "r"],
)
def test_every_footer_fits_80_columns(start):
    assert re.search(r"help (esc back .*\^p more|q quit)", Game().press(start).splitlines()[-1])


def test_ascii_covers_the_stock_widgets():
    game = Game(ascii_only=True)
    for keys in ("", "?", "escape p right", "escape v l t", "escape ctrl+p"):
        assert game.press(keys).isascii()


def test_users_text_stays_text_in_every_stock_widget():
    store = Store()
    play_match(store, find_level("die", "1"), MARKUP[:24])
    Path("odd.toml").write_text(
        TEMPLATE.read_text().replace("bug =", f'"{MARKUP}" =').replace("A test", rf"{MARKUP} \u001b[2J")
    )
    assert MARKUP[:12] in Game(store).press("p left")
    game = Game.lab("odd.toml")
    for keys in ("?", "escape e e", "escape t"):
        text = (
            game.press(keys) if keys != "escape t" else game.press(keys) and game.paste(f"{MARKUP}\x07\x9b")
        )
        assert MARKUP in text and all(line.isprintable() for line in text.splitlines())
    assert game.press("enter").count(MARKUP) >= 2
    game.press("escape")
    assert MARKUP in game.do(lambda: game.app.tell(MARKUP))
    game.drag(*[(game.place_of(MARKUP)[0] + 17, game.place_of(MARKUP)[1])] * 2)
    assert not game.is_over


def test_no_route_leads_to_the_host(monkeypatch, tmp_path):
    monkeypatch.setattr("webbrowser.open", pytest.fail)
    monkeypatch.setattr("os.kill", pytest.fail)
    monkeypatch.setenv("HOME", str(tmp_path))
    game = Game(student="desk1")
    assert "creenshot" not in game.press("ctrl+p") + game.press("s h o t")
    game.press("escape ctrl+z")
    app = game.app
    game.do(lambda: [app.save_screenshot("x.svg"), app.action_screenshot(path="."), app.open_url("http://x")])
    game.send(events.Key("f12", None))
    assert not list(tmp_path.rglob("*.svg"))


def test_a_long_history_is_listed_as_it_is_scrolled_through(monkeypatch):
    monkeypatch.setattr("bayes_arcade.tui.screens.profile.ROUNDS_AT_A_TIME", 3)
    store = Store()
    play_match(store, find_level("brunch", "1"), "old")
    game = Game(store)
    assert game.press("p left").count("Base rate") == 3
    assert "round 1/8" in game.press("down " * 9 + "enter")


@pytest.mark.parametrize(
    ("keys", "shown"),
    [
        ("ctrl+p t h e m e enter", "Search for themes"),
        ("s", "Stories"),
        ("o", "Options"),
        ("p left", "Your profile"),
    ],
)
def test_a_list_can_be_paged_before_it_is_drawn(keys, shown):
    assert shown in Game().press(f"{keys} pagedown pageup")


def test_a_key_that_waits_behind_slow_work_is_still_followed():
    game = Game.playing("die")
    game.press("down")

    async def slow():
        await asyncio.sleep(0.03)

    def press_enter_while_busy():
        game.screen.post_message(events.Callback(slow))
        game.screen.post_message(events.Callback(slow))
        game.app.post_message(events.Key("enter", None))

    assert "next round" in game.do(press_enter_while_busy)

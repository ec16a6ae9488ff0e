"""Whole rounds through Textual, with the coach on its real thread."""

import asyncio

import pytest

from bayes_arcade.core.play.levels import find_level
from bayes_arcade.tui.app import ArcadeApp
from bayes_arcade.tui.labs.opening import shipped_lab
from bayes_arcade.tui.screens.play import open_level
from tests.support.driving import new_arcade, place_of, press


async def until(arcade, words):
    async with asyncio.timeout(20):
        while words not in press(arcade):
            await asyncio.sleep(0.01)


@pytest.mark.parametrize(
    ("game", "keys"),
    [
        ("brunch", "7 0 enter"),
        ("die", "space space down enter"),
        ("hand", "space right space enter"),
        ("court", "right enter space left enter"),
        ("coin", "space enter"),
    ],
)
async def test_a_round_to_its_debrief_and_on(game, keys):
    arcade = new_arcade()
    app = ArcadeApp(arcade)
    open_level(arcade, find_level(game, "1"))
    async with app.run_test() as pilot:
        await pilot.press(*keys.split())
        await until(arcade, "open in lab")
        assert len(arcade.store.rows("SELECT * FROM results")) == 1
        await pilot.press("enter")
        await until(arcade, "round 2/")
        await pilot.press("q")
        assert arcade.closed


async def test_the_labs_coach_answers_from_its_thread():
    arcade = new_arcade()
    app = ArcadeApp(arcade)
    arcade.open(shipped_lab(arcade, "die", {"rolls": ["6 5 5 6 4 4 1 5"], "limit": ["20"]}))
    async with app.run_test() as pilot:
        await pilot.press("c")
        await until(arcade, "Stop here: “call d6” is worth 89.2")
        assert place_of(arcade, "88.8")

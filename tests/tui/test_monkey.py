"""Random keys, clicks, pastes and resizes on every screen. `--monkey-steps` makes it run for longer."""

import random
import re
import string

import pytest
from rich.cells import cell_len

from bayes_arcade.core.files.library import shipped
from bayes_arcade.core.play.levels import all_levels
from bayes_arcade.core.storage.journal import Journal
from bayes_arcade.tui.labs.base import SequenceLab
from bayes_arcade.tui.labs.opening import shipped_lab
from bayes_arcade.tui.screens.play import Play, open_level
from tests.support.driving import new_arcade, press

STARTS = [*all_levels(), "die", "hand", "court", "coin", *shipped(), "?", "s", "o", "p"]
NAMED = (
    ["space"] * 6
    + ["enter"] * 4
    + ["left", "right", "up", "down", "tab", "backspace", "ctrl+u", "home", "end"]
)
PASTES = [
    *(
        "0",
        "1",
        "100%",
        "inf",
        "nan",
        "-1",
        "1e-400",
        "1e400",
        "99.9999999999999999999%",
        "1,000",
        "1/0",
        "0.5",
        "7",
        "1000",
        "1e12",
    ),
    *(
        "4,6,1000",
        "1 " * 200,
        "9:4:100%",
        "R+ L-" * 20,
        "H" * 60,
        "beta:0.001,1e12",
        "normal:0,1e-6",
        "0,1",
        "busy",
        "fail, fail",
    ),
    *("\x1b[2J[@click=app.quit]", "漢字😀e\u0301" * 30, "\n\t\0", "erase", ""),
]
SIZES = [(80, 24)] * 5 + [(1, 1), (76, 22), (250, 70), (77, 60), (200, 22), (120, 31)]


def poke(arcade, rng):
    kind = rng.random()
    if kind < 0.5:
        press(arcade, rng.choice(NAMED))
    elif kind < 0.62:
        keys = arcade.form is None and [name for key in arcade.page.commands() for name in key.actions]
        press(arcade, rng.choice(keys or ["escape", "enter"]))
    elif kind < 0.7:
        press(arcade, rng.choice([*string.ascii_lowercase.replace("q", ""), *string.digits, "?", "escape"]))
    elif kind < 0.82:
        if arcade.form:
            press(arcade, "ctrl+u")
        arcade.paste(rng.choice(PASTES))
        press(arcade, "enter")
    elif kind < 0.96:
        width, height = arcade.size
        arcade.mouse_down(rng.randrange(width), rng.randrange(height))
        arcade.mouse_drag(rng.randint(-5, width + 5), rng.randrange(height))
        arcade.mouse_up()
    else:
        arcade.resize(*rng.choice(SIZES))


def check(arcade):
    canvas, page = arcade.canvas(), arcade.page
    rows = ["".join(row) for row in canvas.chars]
    assert all(
        len(cells) == cell_len(row) == canvas.width and row.isprintable()
        for cells, row in zip(canvas.chars, rows)
    )
    text = "\n".join(rows)
    assert arcade.settings["characters"] != "ascii" or text.isascii()
    if not (arcade.form or arcade.notice):
        assert not re.search(r"\bnan\b|(?<![\d.])(0|100)\.0+%(?! +\d)", text), text
        if isinstance(page, SequenceLab) and page.view == 0 and not has_ruled_out(page):
            assert "ruled out" not in text.replace("never ruled out", "")
    if isinstance(page, Play) and page.journal.match.round.moves:
        saved = [
            Journal.resume(arcade.store, match.id).match.round.moves for match in arcade.store.unfinished()
        ]
        assert page.journal.match.round.moves in saved


def has_ruled_out(page):
    return (page.bench.verdict.logs == float("-inf")).any()


@pytest.mark.parametrize("start", STARTS, ids=lambda start: getattr(start, "key", start))
def test_monkey(start, request):
    rng, arcade = random.Random(str(getattr(start, "key", start))), new_arcade()
    for step in range(request.config.getoption("--monkey-steps")):
        if step % 150 == 0 or arcade.closed or (len(arcade.pages) == 1 and rng.random() < 0.3):
            arcade.pages[1:], arcade.form, arcade.closed = [], None, False
            arcade.settings |= {
                "animations": rng.choice(["on", "off"]),
                "characters": rng.choice(["unicode"] * 3 + ["ascii"]),
            }
            arcade.resize(80, 24)
            if not isinstance(start, str):
                open_level(arcade, start)
            elif len(start) > 1:
                arcade.open(shipped_lab(arcade, start))
            else:
                press(arcade, start)
        poke(arcade, rng)
        check(arcade)

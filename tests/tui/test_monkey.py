"""Random keys, clicks, pastes and resizes on every screen. `--monkey-steps` makes it run for longer."""

import random
import re
import string
from datetime import date

import pytest
from rich.cells import cell_len
from textual import events

from bayes_arcade.core.circuit.content import content
from bayes_arcade.core.files.library import shipped
from bayes_arcade.core.games.registry import all_levels, options_of, read_model
from bayes_arcade.tui.circuit.base import RunScreen
from bayes_arcade.tui.games.generic.sequence_lab import SequenceLab
from bayes_arcade.tui.routes import Place, ToLab, ToMatch, ToRun, ToShippedLab
from bayes_arcade.tui.screens.form import Form
from bayes_arcade.tui.screens.play import Play
from tests.support.driving import Game
from tests.support.runs import seated, stored

LABS = {
    "a rate": (
        "coin",
        {"success": "[b]漢", "flips": "3/50", "prior": "uniform point:1 curve:0=1,0.1=1,0.1=0"},
    ),
    "a threshold": ("coin", {"above": "1e-9", "prior": "point:0 beta:1,1e9"}),
    "groups": ("coin", {"group": "A=120/1000, \x1b[2J漢=0/0, C=9/9", "below": "50%"}),
    "many groups": ("coin", {"group": ",".join(f"{name}=1/{10**name}" for name in range(12))}),
}
STARTS = [
    *LABS,
    "test",
    *all_levels(),
    "die",
    "hand",
    "court",
    "coin",
    *shipped(),
    Place.HOME,
    Place.SCHOOL,
    Place.LABS,
    Place.CIRCUIT,
    Place.LOBBY,
    *(f"boss {boss.name}" for boss in content().bosses),
    Place.STORIES,
    Place.CASEBOOK,
    "case bank",
    "case will",
    "case daily",
    Place.OPTIONS,
    Place.PROFILE,
]
NAMED = (
    ["space"] * 6
    + ["enter"] * 4
    + [
        "shift+right",
        "left",
        "right",
        "up",
        "down",
        "tab",
        "backspace",
        "ctrl+u",
        "ctrl+p",
        "pagedown",
        "home",
        "end",
    ]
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
        "3/50",
        "A=1/2 B=0/0",
        "point:1",
        "curve:0.2=1,0.4=1",
        "busy",
        "fail, fail",
    ),
    *("\x1b[2J[@click=app.quit]", "漢字😀e\u0301" * 30, "\n\t\0", "erase", ""),
]
SIZES = [(80, 24)] * 5 + [(1, 1), (76, 22), (250, 70), (77, 60), (200, 22), (120, 31)]


def poke(game, rng):
    kind, (width, height) = rng.random(), game.app.size
    if kind < 0.5:
        game.press(" ".join(rng.choices(NAMED, k=rng.choice([1, 1, 4]))))
    elif kind < 0.62:
        keys = [key for key in game.screen.active_bindings if key not in ("q", "ctrl+q", "ctrl+c")]
        game.send(events.Key(rng.choice(keys or ["enter"]), None))
    elif kind < 0.7:
        game.press(rng.choice([*string.ascii_lowercase.replace("q", ""), *string.digits, "?", "escape"]))
    elif kind < 0.82:
        game.press("ctrl+u")
        game.paste(rng.choice(PASTES))
        game.press("enter")
    elif kind < 0.96:
        start = rng.randrange(width), rng.randrange(height)
        game.drag(start, rng.choice([start, (rng.randint(0, width + 5), rng.randrange(height))]))
    else:
        game.resize(*rng.choice(SIZES))


def check(game):
    text, screen = game.text, game.screen
    for row in game.picture:
        assert cell_len(row.text) == game.app.size.width and row.text.isprintable(), text
    assert not game.visit.is_ascii or text.isascii()
    if not (isinstance(screen, Form) or screen.query("Toast, Input")):
        assert not re.search(r"\bnan\b|(?<![\d.])(0|100)\.0+%(?! +\d)", text), text
        if isinstance(screen, SequenceLab) and screen.view == 0 and min(screen.state.verdict.chances) > 0:
            assert "ruled out" not in text.replace("never ruled out", "")
    if isinstance(screen, RunScreen) and not screen.run_session.is_replay:
        assert screen.run_session.run in [
            game.player.resume_run(run.id).run for run in game.player.standing().runs
        ]
    if isinstance(screen, Play) and screen.session.match.round.moves:
        saved = [game.player.resume(match.id).match.round.moves for match in game.store.unfinished()]
        assert screen.session.match.round.moves in saved


@pytest.mark.parametrize("start", STARTS, ids=lambda start: getattr(start, "key", str(start)))
def test_monkey(start, request):
    def route(player):
        if isinstance(start, str) and start in LABS:
            name, fields = LABS[start]
            return ToLab(read_model(options_of(name).from_fields(fields), "seed"), "seed")
        if str(start).startswith("case "):
            name = start.split()[1]
            return ToMatch(
                player.start_daily(date(2027, 1, 2)) if name == "daily" else player.start_written(name)
            )
        if str(start).startswith("boss "):
            charms = [charm.name for charm in rng.sample(content().charms, 5)]
            return ToRun(stored(player.store, seated(start, boss=start[5:], charms=charms, coins=90)))
        if isinstance(start, str):
            return ToShippedLab(start)
        return start if isinstance(start, Place) else ToMatch(player.start(start))

    rng, game = random.Random(str(getattr(start, "key", start))), None
    for step in range(request.config.getoption("--monkey-steps")):
        if step % 100 == 0 or game.is_over:
            while Game.running:
                Game.running.pop().close()
            game = Game(start=route, ascii_only=rng.random() < 0.25)
        poke(game, rng)
        if not game.is_over:
            check(game)

"""The real program on a pseudo-terminal."""

import re
import signal
import subprocess
import termios
from contextlib import closing
from pathlib import Path

import pytest

from bayes_arcade.core.files.library import TEMPLATE
from bayes_arcade.core.storage.store import Store, own_path
from tests.support.driving import PROGRAM, in_terminal
from tests.support.terminal import KEYS


def shows(terminal, expected):
    for line in expected.splitlines():
        terminal.wait_for(line)
    terminal.settle()
    assert [line.rstrip() for line in terminal.screen.display] == expected.splitlines()


def test_repainting_only_what_changed_leaves_the_right_screen(screen):
    keys = "space space space tab space tab tab l space space b ? escape"
    with in_terminal("lab die --seed a") as terminal:
        terminal.wait_for("d18")
        for key in keys.split():
            terminal.press(KEYS.get(key, key), quiet=0.05)
        shows(terminal, screen("lab die --seed a", keys))
        for size in [(1, 1), (131, 37)]:
            terminal.resize(*size)
            terminal.settle()
        shows(terminal, screen("lab die --seed a", keys, "131x37"))
        assert terminal.press(quiet=0.7, patience=0.7).size == 0


def test_a_burst_of_keys_lands_in_order(screen):
    with in_terminal("play die --seed a") as terminal:
        terminal.wait_for("help")
        terminal.press("  \r\r   \r")
        shows(terminal, screen("play die --seed a", "space space enter enter space space space enter"))


def test_wide_characters_are_drawn_whole():
    title = "漢字" * 9
    Path("wide.toml").write_text(TEMPLATE.read_text().replace("The red build", title), encoding="utf-8")
    with in_terminal("lab wide.toml") as terminal:
        terminal.wait_for(title)
        terminal.press("\x1b")
        terminal.wait_for("Start here")
        assert title not in terminal.text


def test_mouse_paste_and_a_stray_byte():
    with in_terminal("lab court") as terminal:
        terminal.wait_for("90.9%")
        terminal.press("\x1b[<0;40;4M\x1b[<32;21;4M\x1b[<0;21;4m")
        terminal.wait_for("25% →")
        terminal.press(b"\xff")
        terminal.press("\x1b[200~1 in 10\x1b[201~\r")
        terminal.wait_for("10% →")
        assert terminal.process.poll() is None


@pytest.mark.parametrize("stop", ["q", "\x03", signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
def test_the_terminal_is_restored(stop):
    with in_terminal("lab die") as terminal:
        terminal.wait_for("d18")
        terminal.press(stop) if isinstance(stop, str) else terminal.process.send_signal(stop)
        terminal.press()
        assert terminal.process.wait(10) == 0
        terminal.settle()
        assert all(code in terminal.raw for code in (b"\x1b[?1049l", b"\x1b[?25h", b"\x1b[?1003l"))
        assert b"Traceback" not in terminal.raw
        assert terminal.modes & termios.ECHO and terminal.modes & termios.ICANON


@pytest.mark.parametrize(
    ("environment", "wanted", "unwanted"),
    [
        ({"COLORTERM": ""}, rb"38;5;", rb"38;2;"),
        ({"COLORTERM": "", "TERM": "xterm"}, rb"\[3\d;40m", rb"38;[25];"),
        ({"NO_COLOR": "1"}, rb"\[7m", rb"[\[;][349]\d[;m]"),
        ({"LC_ALL": "C"}, rb"\+-------\+", rb"[\x80-\xff]"),
    ],
)
def test_colour_depths_and_locales(environment, wanted, unwanted):
    with in_terminal("lab die --rolls 6", **environment) as terminal:
        terminal.wait_for("d18")
        painted = re.sub(rb"\x1b\[\d+;\d+H", b"", terminal.raw)
        assert re.search(wanted, painted) and not re.search(unwanted, painted)


def test_a_dumb_terminal_gets_advice_and_no_escape_codes():
    with in_terminal("", (200, 24), TERM="dumb") as terminal:
        terminal.wait_for("--plain")
        assert terminal.process.wait(10) == 2 and b"\x1b" not in terminal.raw


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGHUP])
def test_a_killed_game_continues_at_the_same_position(screen, stop):
    with in_terminal("play hand --seed a") as terminal:
        terminal.wait_for("help")
        terminal.press("  \r\r   ")
        terminal.wait_for("round 2/5")
        terminal.wait_for("6 spent")
        terminal.process.send_signal(stop)
    with in_terminal() as terminal:
        terminal.wait_for("Continue")
        terminal.press("\r")
        shows(terminal, screen("play hand --seed a", "space space enter enter space space space"))


def test_kills_in_mid_write_and_two_copies_at_once_lose_no_shown_move():
    def start(seed):
        command = [*PROGRAM, "play", "hand", "--plain", "--seed", seed]
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    for lines in (3, 11, 37):
        copies = {f"{name}{lines}": start(f"{name}{lines}") for name in "ab"}
        for copy in copies.values():
            copy.stdin.write(("ask left\n" * 20 + "left\n") * 5)
            copy.stdin.flush()
        for seed, copy in copies.items():
            with copy:
                shown = 0
                while shown < lines:
                    shown += "she says," in (copy.stdout.readline() or pytest.fail("it ended early"))
                copy.kill()
                shown += copy.stdout.read().count("she says,")
            with closing(Store(own_path())) as store:
                query = (
                    "SELECT count(*) FROM moves JOIN matches ON id = match WHERE seed = ? AND kind = 'buy'"
                )
                assert shown <= store.rows(query, [seed])[0][0] <= shown + 1
                assert store.rows("PRAGMA integrity_check") == [("ok",)]

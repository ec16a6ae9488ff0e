"""The real program on a pseudo-terminal."""

import os
import re
import shlex
import signal
import subprocess
import termios
import time
from contextlib import closing
from pathlib import Path

import pytest

from bayes_arcade.core.files.library import TEMPLATE
from bayes_arcade.core.storage.store import Store, own_path
from tests.support.driving import PROGRAM, in_terminal
from tests.support.terminal import KEYS, Terminal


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
        terminal.press("  \x1b[B\r\r   \x1b[B\r")
        shows(
            terminal, screen("play die --seed a", "space space down enter enter space space space down enter")
        )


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
        ({"COLORTERM": "", "TERM": "xterm-ghostty", "NO_COLOR": ""}, rb"38;5;", rb"\[3\d;40m"),
        ({"COLORTERM": "", "TERM": "foot"}, rb"38;5;", rb"\[3\d;40m"),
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
        terminal.press("  \x1b[D\r\r   ")
        terminal.wait_for("round 2/5")
        terminal.wait_for("7 left")
        terminal.process.send_signal(stop)
    with in_terminal() as terminal:
        terminal.wait_for("Continue")
        terminal.press("\r")
        shows(terminal, screen("play hand --seed a", "space space left enter enter space space space"))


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


def saved_moves():
    with closing(Store(own_path())) as store:
        return store.rows("SELECT kind, value FROM moves")


@pytest.mark.parametrize("gap", [0, 0.06])
@pytest.mark.parametrize("key", ["\r", " "])
def test_a_key_just_after_esc_is_never_the_move_that_was_cancelled(gap, key):
    with in_terminal("play die") as terminal:
        terminal.wait_for("spent")
        terminal.press("\x1b", quiet=0, patience=0)
        time.sleep(gap)
        terminal.press(key)
        terminal.wait_for("Start here" if key == " " else "Base rate · round 1")
    assert not saved_moves()


def test_keys_from_a_terminal_that_was_left_in_the_kitty_protocol():
    with in_terminal("play brunch") as terminal:
        terminal.wait_for("How likely")
        terminal.press("\x1b[57406u\x1b[57358u\x1b[57409u\x1b[57404u\x1b[57414u")
        terminal.wait_for("said 7.5%")
        terminal.press("\x1b[1089;5u")
        assert terminal.process.wait(10) == 0 and not re.search(rb"\x1b\[>\d+u", terminal.raw)


def test_ctrl_z_suspends_and_fg_repaints():
    with Terminal(["bash", "--norc", "-i"]) as terminal:
        terminal.press(shlex.join([*PROGRAM, "lab", "die"]) + "\r")
        terminal.wait_for("d18")
        terminal.press("\x1a")
        terminal.wait_for("Stopped")
        terminal.press("clear\r")
        assert "d18" not in terminal.text
        terminal.press("fg\r")
        terminal.wait_for("d18")
        terminal.press(" ")
        terminal.wait_for("1 roll")
        terminal.press("q")


def test_it_repaints_after_a_stop_signal_and_ignores_a_stray_continue():
    with in_terminal("lab die") as terminal:
        terminal.wait_for("d18")
        for signals in ([signal.SIGTSTP, signal.SIGCONT], [signal.SIGCONT]):
            for one in signals:
                terminal.screen.reset() if one == signal.SIGCONT and len(signals) > 1 else None
                terminal.process.send_signal(one)
                terminal.settle()
            terminal.wait_for("d18")
        terminal.press(" ")
        terminal.wait_for("1 roll ")


def test_it_exits_when_the_window_closes_though_the_shell_keeps_the_signal():
    with Terminal(["sh", "-c", f"trap : HUP; {shlex.join(PROGRAM)}; true"]) as terminal:
        terminal.wait_for("Start here")
        os.dup2(os.open(os.devnull, os.O_RDONLY), terminal._fd)
        assert terminal.process.wait(10) == 0


def test_a_terminal_that_reports_no_pixels_still_takes_clicks():
    with in_terminal("lab die") as terminal:
        terminal.wait_for("d18")
        terminal.press("\x1b[?2048;2$y\x1b[48;24;80;0;0t\x1b[<0;29;2M\x1b[<0;29;2m")
        terminal.wait_for("likelihood")
        terminal.press("q")
        assert terminal.process.wait(10) == 0
        terminal.settle()
        assert b"1016h" not in terminal.raw and b"\x1b[?1016l" in terminal.raw


def test_screens_and_forms_that_are_used_again_are_painted_afresh(home):
    home.mkdir()
    with closing(Store(own_path())) as store:
        store.remember("animations", "off")
    with in_terminal("play brunch --seed again") as terminal:
        for round_, answer in enumerate(("71", "42", "13"), 1):
            terminal.wait_for(f"round {round_}/8")
            terminal.wait_for("h hint")
            terminal.press(answer[0])
            terminal.wait_for(f"answer  {answer[0]} ", timeout=5)
            terminal.press(f"{answer[1]}\r")
            terminal.wait_for(f"said {answer}%", timeout=5)
            terminal.press("\r")

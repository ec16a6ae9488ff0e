"""One student's game on a pty, joined to whichever door they came in by."""

import asyncio
import os
import re
import termios
import time
from collections.abc import Mapping
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import NamedTuple, Protocol

from bayes_arcade.tui.classroom import machine
from bayes_arcade.tui.classroom.player import News
from bayes_arcade.tui.classroom.roster import Roster
from bayes_arcade.tui.classroom.throttle import Allowance, Throttle
from bayes_arcade.tui.drawing.canvas import LARGEST
from bayes_arcade.tui.terminal.environment import has_screen
from bayes_arcade.tui.terminal.keystrokes import Keystrokes

ENVIRONMENT = ("COLORTERM", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE")
LONGEST_PASTE = 1_000  # longer than a field holds, so that a paste that was cut is refused and not used
MOST_UNSENT = 2**14  # bytes that may wait for a busy game
END_OF_INPUT = b"\x04"
NOT_SAVED = "Your latest moves were NOT saved. Tell your teacher."
# The mouse, focus, paste and size reports, and the alternate screen.
_MODES_OFF = (1000, 1003, 1015, 1006, 1016, 1004, 2004, 2048, 1049)
_RESET = "\x1b[<u" + "".join(f"\x1b[?{mode}l" for mode in _MODES_OFF) + "\x1b[?7h\x1b[0m\x1b[?25h"


class Terminal(NamedTuple):
    """What a student is sitting at. By default it has no screen, and echoes their lines for itself."""

    term: str = ""
    size: tuple[int, int] = (80, 24)
    environment: Mapping[str, str] = {}


class Link(Protocol):
    """What a desk needs of a door's connection."""

    @property
    def is_backed_up(self) -> bool:
        """Whether output must wait, until the door calls `resume`."""

    def write(self, output: bytes) -> None:
        """Send the game's output."""

    def hang_up(self, farewell: str, status: int) -> None:
        """Say why, and close."""


class Host(Protocol):
    """What a desk needs of the classroom."""

    roster: Roster
    idle: float
    unsaved: set[str]
    repeats: Allowance

    def admit(self, desk: "Desk") -> bool:
        """Give the student a place, if there is one."""

    def release(self, desk: "Desk") -> None:
        """Take the place back."""

    def start_player(
        self, name: str, terminal: str, environment: dict[str, str]
    ) -> tuple[BaseProcess, Connection]:
        """Start the student's game."""

    def note_saving(self, name: str, *, is_saved: bool) -> None:
        """Record whether the student's latest moves are on the disk."""

    def log_fault(self, line: str) -> None:
        """Tell the teacher, and keep it in the log."""


class Desk:
    """Passes keys to a student's game, and its screen back."""

    def __init__(self, classroom: Host, name: str, link: Link) -> None:
        self._classroom, self.name, self._link = classroom, name, link
        self._loop = asyncio.get_running_loop()
        self._term, self._unsent, self._is_paused = "dumb", b"", True
        self._pty = self._players_end = -1
        self.process: BaseProcess | None = None
        self._news: Connection | None = None
        self._keystrokes, self._throttle = Keystrokes(LONGEST_PASTE), Throttle(classroom.repeats)
        self._last_input, self._niceness = time.monotonic(), machine.PLAYING
        self._input_timer: asyncio.TimerHandle | None = None
        self._idle_timer: asyncio.TimerHandle | None = None

    def start(self, terminal: Terminal) -> None:
        """Start the game, or hang up and say why not."""
        if not self._classroom.admit(self):
            self.end("The classroom is full. Try again when someone has left.", 1)
            return
        try:
            self._start(terminal)
        except (OSError, EOFError) as error:
            self._classroom.log_fault(f"could not start a game for {self.name}: {error}")
            self.end("The server could not start your game. Tell your teacher.", 1)

    def resize(self, width: int, height: int) -> None:
        """A terminal can claim any size at all."""
        if self._pty >= 0:
            columns, rows = (
                min(side if side > 0 else usual, most)
                for side, usual, most in zip((width, height), (80, 24), LARGEST)
            )
            termios.tcsetwinsize(self._pty, (rows, columns))

    def type(self, text: str) -> None:
        """Take the student's input."""
        if has_screen(self._term):
            self._pass_on(self._keystrokes.feed(text))
        else:
            self._pass_on(text.splitlines(keepends=True))

    def end_input(self) -> None:
        """Line mode answers the lines that it has been sent, and then leaves."""
        if has_screen(self._term):
            self._loop.call_later(1, self.end)
        else:
            self._unsent += 3 * END_OF_INPUT  # two are used up by a last line that has no ending
            self._send_input()

    def resume(self) -> None:
        """Read the game's output again."""
        if self._is_paused and self._pty >= 0:
            self._is_paused = False
            self._loop.add_reader(self._pty, self._send_output)

    def dismiss(self, why: str, status: int = 0) -> None:
        """End the game, and say truly whether its moves were saved."""
        self._read_news()
        saved = NOT_SAVED if self.name in self._classroom.unsaved else "Your progress is saved."
        self.end(f"{why} {saved}", status)

    def end(self, farewell: str = "", status: int = 0) -> None:
        """Stop the game, put the student's terminal back as it was, and say why."""
        if self.process and has_screen(self._term):
            self._link.write(_RESET.encode())
        self.stop()
        self._link.hang_up(farewell, status)

    def stop(self) -> None:
        """Every move is saved before it is shown, so the process has nothing to finish."""
        if self._idle_timer:
            self._idle_timer.cancel()
        if self._input_timer:
            self._input_timer.cancel()
        if self._news:
            self._read_news()
            self._loop.remove_reader(self._news)
            self._news.close()
            self._news = None
        if self.process:
            if self.process.is_alive():
                self.process.kill()
            self.process = None
        if self._pty >= 0:
            self._loop.remove_reader(self._pty)
            self._loop.remove_writer(self._pty)
            os.close(self._pty)
            os.close(self._players_end)
            self._pty = -1
        self._classroom.release(self)

    def _start(self, terminal: Terminal) -> None:
        self._term = _tame(terminal.term) or "dumb"
        self._pty, self._players_end = os.openpty()
        os.set_blocking(self._pty, False)
        modes = termios.tcgetattr(self._players_end)
        modes[0] &= ~termios.IXON
        # Until the game sets its own modes, an early key must neither echo nor raise a signal.
        modes[3] &= ~termios.ISIG
        if has_screen(self._term):
            modes[3] &= ~(termios.ECHO | termios.ICANON)
            modes[0] &= ~termios.ICRNL
        elif not terminal.term:
            modes[3] &= ~termios.ECHO
            modes[1] &= ~termios.ONLCR
            modes[0] |= termios.IGNCR
        termios.tcsetattr(self._players_end, termios.TCSANOW, modes)
        self.resize(*terminal.size)
        sent = terminal.environment
        environment = {name: _tame(sent[name]) for name in ENVIRONMENT if sent.get(name)} | {
            "TERM": self._term
        }
        self.process, self._news = self._classroom.start_player(
            self.name, os.ttyname(self._players_end), environment
        )
        self._loop.add_reader(self._news, self._hear_news)
        self.resume()
        self._check_idle()

    def _pass_on(self, keystrokes: list[str]) -> None:
        if self._input_timer:
            self._input_timer.cancel()
        if (patience := self._keystrokes.patience) is not None:
            self._input_timer = self._loop.call_later(
                patience, lambda: self._pass_on(self._keystrokes.give_up())
            )
        if len(self._unsent) < MOST_UNSENT and (passed := self._throttle.passed(keystrokes)):
            self._last_input = time.monotonic()
            self._unsent += passed.encode()
            self._send_input()
        niceness = machine.HOLDING if self._throttle.is_repeating else machine.PLAYING
        if niceness != self._niceness and self.process and machine.rank(self.process.pid or 0, niceness):
            self._niceness = niceness

    def _send_input(self) -> None:
        if self._pty >= 0:
            with suppress(BlockingIOError):
                self._unsent = self._unsent[os.write(self._pty, self._unsent) :]
            if self._unsent:
                self._loop.add_writer(self._pty, self._send_input)
            else:
                self._loop.remove_writer(self._pty)

    def _send_output(self) -> bool:
        """Whether there was any. At its end a Linux pty raises, and a BSD one reads as empty."""
        try:
            output = os.read(self._pty, 2**16)
            self._link.write(output)
        except BlockingIOError:
            return False
        except OSError:
            output = b""
        if not output or self._link.is_backed_up:
            self._is_paused = bool(output)
            self._loop.remove_reader(self._pty)
        return bool(output)

    def _check_idle(self) -> None:
        left = self._last_input + self._classroom.idle - time.monotonic()
        if left <= 0:
            self.dismiss("You were idle for too long; join again to carry on.")
        else:
            self._idle_timer = self._loop.call_later(left, self._check_idle)

    def _read_news(self) -> News | None:
        """Take in what the game has said. Returns how it ended, if it has."""
        try:
            while self._news and self._news.poll():
                news = News(self._news.recv_bytes())
                if news is News.LEFT:
                    return news
                self._classroom.note_saving(self.name, is_saved=news is News.SAVED)
        except (EOFError, OSError):
            return News.CRASHED
        return None

    def _hear_news(self) -> None:
        if (ending := self._read_news()) is None:
            return
        while self._send_output():
            pass
        if ending is News.LEFT:
            self.dismiss("Goodbye.")
        else:
            self._classroom.log_fault(f"{self.name}'s game crashed; see {self._classroom.roster.log_path}")
            self.dismiss("Sorry, the game stopped; join again to carry on.", 1)


def _tame(value: str) -> str:
    return re.sub(r"[^\w.+@-]", "", value, flags=re.ASCII)[:40]

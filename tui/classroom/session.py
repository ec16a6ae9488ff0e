"""Joins one SSH channel to one player's process. Only a shell on a pty is accepted."""

import asyncio
import codecs
import os
import re
import termios
import time
from contextlib import suppress
from multiprocessing.process import BaseProcess
from typing import TYPE_CHECKING

import asyncssh

from bayes_arcade.tui.arcade import LARGEST
from bayes_arcade.tui.launch import has_screen

if TYPE_CHECKING:
    from bayes_arcade.tui.classroom.server import Classroom

ENVIRONMENT = ("COLORTERM", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE")
INPUT_A_SECOND = 4096  # bytes; the rest of a flood or a huge paste is dropped
_PASTE_END = b"\x1b[201~"
# The mouse, focus, paste and size reports, and the alternate screen.
_MODES_OFF = (1000, 1003, 1015, 1006, 1016, 1004, 2004, 2048, 1049)
_RESET = "\x1b[<u" + "".join(f"\x1b[?{mode}l" for mode in _MODES_OFF) + "\x1b[?7h\x1b[0m\x1b[?25h"


class Session(asyncssh.SSHServerSession[bytes]):
    def __init__(self, classroom: "Classroom", name: str) -> None:
        self._classroom, self.name = classroom, name
        self._loop = asyncio.get_running_loop()
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        self._term, self._unsent = "", b""
        self._pty = self._players_end = -1
        self.process: BaseProcess | None = None
        self._allowance, self._last_input = float(INPUT_A_SECOND), time.monotonic()
        self._idle_timer: asyncio.TimerHandle | None = None

    def connection_made(self, channel: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = channel

    def pty_requested(self, term_type: str, term_size: object, term_modes: object) -> bool:
        self._term = _tame(term_type) or "dumb"
        return True

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        if not self._term:
            self.end("Bayes Arcade needs a terminal: join with ssh -t.", 1)
        elif not self._classroom.admit(self):
            self.end("The classroom is full. Try again when someone has left.", 1)
        else:
            try:
                self._start()
            except (OSError, EOFError) as error:
                self._classroom.log(f"could not start a game for {self.name}: {error}")
                self.end("The server could not start your game. Tell your teacher.", 1)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int = 0, pixheight: int = 0) -> None:
        if self._pty >= 0:
            termios.tcsetwinsize(self._pty, (min(height or 24, LARGEST[1]), min(width or 80, LARGEST[0])))

    def data_received(self, data: bytes, datatype: object) -> None:
        now = time.monotonic()
        self._allowance = min(self._allowance + (now - self._last_input) * INPUT_A_SECOND, INPUT_A_SECOND)
        kept = data[: int(self._allowance)]
        self._allowance, self._last_input = self._allowance - len(kept), now
        # A paste that is cut short must still end, or every later key would join it.
        closing = _PASTE_END if _PASTE_END in data[max(len(kept) - len(_PASTE_END) + 1, 0) :] else b""
        self._unsent += self._decode(kept).encode() + closing
        self._send_input()

    def eof_received(self) -> bool:
        self._loop.call_later(1, self.end)
        return True

    def pause_writing(self) -> None:
        if self._pty >= 0:
            self._loop.remove_reader(self._pty)

    def resume_writing(self) -> None:
        if self._pty >= 0:
            self._loop.add_reader(self._pty, self._send_output)

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop()

    def end(self, farewell: str = "", status: int = 0) -> None:
        """Stop the game, put the student's terminal back as it was, and say why."""
        reset = _RESET if self.process and has_screen(self._term) else ""
        self._stop()
        if not self._channel.is_closing():
            self._channel.write(f"{reset}{farewell}\r\n".encode())
            self._channel.exit(status)

    def _start(self) -> None:
        self._pty, self._players_end = os.openpty()
        os.set_blocking(self._pty, False)
        modes = termios.tcgetattr(self._players_end)
        modes[0] &= ~termios.IXON
        # Until the game sets its own modes, an early key must neither echo nor raise a signal.
        modes[3] &= ~(termios.ISIG | (termios.ECHO | termios.ICANON) * has_screen(self._term))
        modes[0] &= ~(termios.ICRNL * has_screen(self._term))
        termios.tcsetattr(self._players_end, termios.TCSANOW, modes)
        self.terminal_size_changed(*self._channel.get_terminal_size())
        sent = self._channel.get_environment()
        environment = {name: _tame(sent[name]) for name in ENVIRONMENT if sent.get(name)} | {
            "TERM": self._term
        }
        self.process = self._classroom.start_player(self.name, os.ttyname(self._players_end), environment)
        self._loop.add_reader(self.process.sentinel, self._player_left)
        self.resume_writing()
        self._check_idle()

    def _send_input(self) -> None:
        if self._pty >= 0:
            with suppress(BlockingIOError):
                self._unsent = self._unsent[os.write(self._pty, self._unsent) :]
            self._unsent = self._unsent[-4 * INPUT_A_SECOND :]
            if self._unsent:
                self._loop.add_writer(self._pty, self._send_input)
            else:
                self._loop.remove_writer(self._pty)

    def _send_output(self) -> bool:
        try:
            self._channel.write(os.read(self._pty, 2**16))
        except OSError:
            return False
        return True

    def _check_idle(self) -> None:
        left = self._last_input + self._classroom.idle - time.monotonic()
        if left <= 0:
            self.end("You were idle for too long. Your game is saved: join again to carry on.")
        else:
            self._idle_timer = self._loop.call_later(left, self._check_idle)

    def _player_left(self) -> None:
        while self._send_output():
            pass
        if self.process and self.process.exitcode == 0:
            self.end("Goodbye. Your progress is saved.")
        else:
            self._classroom.log(f"{self.name}'s game crashed; see {self._classroom.roster.log_path}")
            self.end("Sorry, the game stopped. Your moves are saved: join again to carry on.", 1)

    def _stop(self) -> None:
        """Every move is saved before it is shown, so the process has nothing to finish."""
        if self._idle_timer:
            self._idle_timer.cancel()
        if self.process:
            self._loop.remove_reader(self.process.sentinel)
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


def _tame(value: str) -> str:
    return re.sub(r"[^\w.+@-]", "", value, flags=re.ASCII)[:40]

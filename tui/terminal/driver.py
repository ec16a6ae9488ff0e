"""Textual's driver, made to read whole keystrokes, to notice a lost terminal, and to draw in ASCII."""

import codecs
import os
import select
import signal
import threading
from collections.abc import Callable
from typing import Any

from textual.drivers.linux_driver import LinuxDriver

from bayes_arcade.tui.terminal.keys import events_for
from bayes_arcade.tui.terminal.keystrokes import Keystrokes

LONGEST_PASTE = 2**18  # longer than any field holds


class _Closing(threading.Event):
    """An event that can be waited for beside the terminal, so that an idle game never wakes to poll it."""

    def __init__(self) -> None:
        super().__init__()
        self._hearing, self._telling = os.pipe()

    def fileno(self) -> int:
        return self._hearing

    def set(self) -> None:
        if not self.is_set():
            super().set()
            os.write(self._telling, b"!")

    def clear(self) -> None:
        if self.is_set():
            super().clear()
            os.read(self._hearing, 1)


class ArcadeDriver(LinuxDriver):
    """For any POSIX terminal."""

    rewrite: Callable[[str], str] = str  # applied to all that is written
    _is_lost = _is_suspended = False

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.exit_event = self._closing = _Closing()

    def run_input_thread(self) -> None:
        keystrokes, decode = (
            Keystrokes(LONGEST_PASTE),
            codecs.getincrementaldecoder("utf-8")("replace").decode,
        )
        while True:
            ready = select.select([self.fileno, self._closing.fileno()], [], [], keystrokes.patience)[0]
            if self._closing.is_set():
                return
            if not ready:
                whole = keystrokes.give_up()
            elif data := self._read():
                whole = keystrokes.feed(decode(data))
            else:
                self._is_lost = True
                os.kill(os.getpid(), signal.SIGHUP)  # which a shell may have kept from us
                return
            for keystroke in whole:
                for event in events_for(keystroke):
                    self.process_message(event)

    def write(self, data: str) -> None:
        if not self._is_lost:
            super().write(self.rewrite(data))

    def stop_application_mode(self) -> None:
        self.write("\x1b[?1016l")  # pixel reports, which Textual never turns off
        super().stop_application_mode()

    def suspend_application_mode(self) -> None:
        if not self._is_suspended:
            self._is_suspended = True
            super().suspend_application_mode()

    def resume_application_mode(self) -> None:
        # A process is also told to continue when it was never suspended.
        if self._is_suspended:
            self._is_suspended = False
            super().resume_application_mode()

    def _read(self) -> bytes:
        try:
            return os.read(self.fileno, 2**14)
        except OSError:
            return b""

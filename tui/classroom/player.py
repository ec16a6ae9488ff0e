"""One student's process, on a pty of its own. Its imports are preloaded, so joining costs only a fork."""

import fcntl
import io
import os
import signal
import sys
import termios
import traceback
from contextlib import closing, suppress
from enum import Enum
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple

from bayes_arcade.core.errors import InputError
from bayes_arcade.core.play.assignment import Assignment
from bayes_arcade.core.player import Player
from bayes_arcade.core.storage.store import Store
from bayes_arcade.tui.classroom import machine
from bayes_arcade.tui.classroom.files import open_private_log
from bayes_arcade.tui.cli import launch
from bayes_arcade.tui.routes import Place, Route, carry_on
from bayes_arcade.tui.terminal.environment import has_screen
from bayes_arcade.tui.text.output import print_lines
from bayes_arcade.tui.visit import Limits, Visit

# A round of each of the first three games, so that whatever they load or cache is there to share.
WARM_UP = (
    "enter 5 0 enter enter right enter enter escape v right enter space down enter enter escape "
    "right enter space left enter ?"
)
MOST_MEMORY = 3 * 2**30  # of address space, most of which threads reserve and never touch


class News(Enum):
    """What a player's process tells the server."""

    SAVED = b"saved"
    UNSAVED = b"unsaved"
    LEFT = b"left"
    CRASHED = b"crashed"  # never sent: the pipe just closes


class Seat(NamedTuple):
    """A student, their lesson, their terminal and their files."""

    student: str
    assignment: Assignment
    limits: Limits
    terminal: str
    environment: dict[str, str]
    store: Path
    log: Path


def play(seat: Seat, server: Connection) -> None:
    """The whole life of a player's process."""

    def report(trouble: str) -> None:
        server.send_bytes((News.UNSAVED if trouble else News.SAVED).value)
        if trouble:
            _log(f"{seat.student}: {trouble}")

    signal.signal(signal.SIGHUP, signal.SIG_DFL)
    _take_over(seat.terminal, seat.log)
    environment = seat.environment
    os.environ.clear()
    os.environ.update(environment)
    os.nice(machine.PLAYING)
    machine.rank(os.getpid(), machine.PLAYING)
    machine.limit_memory(MOST_MEMORY)
    locale = environment.get("LC_ALL") or environment.get("LC_CTYPE") or environment.get("LANG") or "utf-8"
    try:
        store = Store.for_playing(seat.store)
        store.on_trouble = report
        report(store.trouble)
        player = Player(store, seat.assignment)
        visit = Visit(player, seat.student, seat.limits, ascii_only="utf" not in locale.lower())
        if has_screen(environment["TERM"]):
            status = launch.run_on_screen(visit, _position(player))
        else:
            status = launch.run_plain(visit, Place.HOME)
        store.catch_up()
        print_lines(visit.parting)
        sys.stdout.flush()
        if status == 0:
            server.send_bytes(News.LEFT.value)
    except BaseException:
        _log(traceback.format_exc())
    os._exit(0)


def preload() -> None:
    """Import all that a player needs, and run the app once, so that what Textual caches is shared too."""
    import asyncio

    import bayes_arcade.tui.terminal.driver
    import bayes_arcade.tui.text.plain  # noqa: F401
    from bayes_arcade.tui.cli import snapshot
    from bayes_arcade.tui.navigation import Arcade, import_screens

    import_screens()
    with closing(Store()) as store:
        app = Arcade(Visit(Player(store)), headless=True)
        asyncio.run(snapshot.take(app, (80, 24), snapshot.read_keys(WARM_UP), as_svg=False))
        app.share_css()


def _position(player: Player) -> Route:
    """Where they left off. While there is a lesson to do, only a match of the lesson is opened unasked."""
    progress = player.progress()
    if progress.run or progress.unfinished:
        try:
            return carry_on(player)
        except InputError as error:
            _log(str(error))
    return Place.HOME


def _log(text: str) -> None:
    with suppress(OSError):  # the disk may be full
        os.write(2, f"{text}\n".encode(errors="replace"))


def _take_over(terminal: str, log: Path) -> None:
    """Make the pty the controlling terminal. Errors go to the log, never to the student."""
    os.setsid()
    pty = os.open(terminal, os.O_RDWR)
    fcntl.ioctl(pty, termios.TIOCSCTTY, 0)
    os.dup2(pty, 0)
    os.dup2(pty, 1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    with suppress(OSError), open_private_log(log) as file:
        os.dup2(file.fileno(), 2)

    def text(descriptor: int, mode: str) -> io.TextIOWrapper:
        stream = os.fdopen(descriptor, mode, buffering=1, encoding="utf-8", errors="replace", closefd=False)
        assert isinstance(stream, io.TextIOWrapper)
        return stream

    sys.stdin, sys.stdout, sys.stderr = text(0, "r"), text(1, "w"), text(2, "w")
    # Textual reads the original stdin and draws on the original stderr.
    vars(sys).update(__stdin__=sys.stdin, __stdout__=sys.stdout, __stderr__=text(1, "w"))

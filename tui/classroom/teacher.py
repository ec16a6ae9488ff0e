"""`serve`: the server, with the live board in a terminal or lines of log without one."""

import asyncio
import ipaddress
import signal
import socket
import time
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from bayes_arcade.core.player import Player
from bayes_arcade.core.storage.store import Store
from bayes_arcade.core.wording import plural, points, printable
from bayes_arcade.tui.classroom import machine
from bayes_arcade.tui.classroom.roster import Lesson, Roster
from bayes_arcade.tui.classroom.server import Classroom
from bayes_arcade.tui.classroom.work import Work, read_work
from bayes_arcade.tui.terminal.ascii import is_unicode
from bayes_arcade.tui.terminal.environment import has_terminal, settle_colours
from bayes_arcade.tui.visit import Visit

REFRESH_SECONDS = 1.0


async def serve(
    roster: Roster, lesson: Lesson, host: str, port: int, *, most_players: int, idle: float
) -> int:
    """Run the class until it is stopped, and return the exit status."""
    with machine.only_server(roster.folder):
        return await _serve(roster, lesson, host, port, most_players=most_players, idle=idle)


async def _serve(
    roster: Roster, lesson: Lesson, host: str, port: int, *, most_players: int, idle: float
) -> int:
    def print_line(line: str) -> None:
        with suppress(OSError):  # nobody reading the log is no reason to end the class
            print(f"{time.strftime('%H:%M:%S')} {printable(line)}", flush=True)

    listeners: list[Callable[[str], None]] = [print_line]
    classroom = Classroom(roster, lesson, lambda line: listeners[-1](line), most_players, idle)
    port = await classroom.open(host, port)
    try:
        if lesson != roster.lesson():
            roster.keep_lesson(lesson)
        welcome = _welcome(classroom, host, port)
        print(*welcome, lesson.summary, sep="\n", flush=True)
        if has_terminal():
            return await _show_board(classroom, welcome, listeners)
        await _log_progress(classroom)
        return 0
    finally:
        await classroom.close()


def _welcome(classroom: Classroom, host: str, port: int) -> list[str]:
    lines = [
        f"Join with:  ssh -p {port} NAME@{socket.gethostname() if host in ('0.0.0.0', '::', '') else host}",
        f"Class code: {classroom.lesson.code}",
        f"Host key:   {classroom.key.get_fingerprint()}",
    ]
    with suppress(ValueError):
        if host == "localhost" or ipaddress.ip_address(host).is_loopback:
            lines.append("Only this computer can join. To open it to the room, add --host 0.0.0.0")
    return lines


async def _watch(classroom: Classroom) -> AsyncIterator[list[Work]]:
    """Everyone's work, again and again. Only stores that have changed are read anew."""
    roster = classroom.roster
    works: dict[str, Work] = {}
    stamps: dict[str, list[tuple[int, int]]] = {}
    while True:
        with suppress(OSError):  # a passing shortage of descriptors must not stop the board
            names = roster.names()
            classroom.dismiss_removed(names)
            works = {name: works[name] for name in names if name in works}
            for name in names:
                stamp = _stamp(roster.store_path(name).parent)
                if name not in works or works[name].trouble or stamps[name] != stamp:
                    works[name], stamps[name] = (
                        read_work(roster, classroom.lesson.assignment, name),
                        stamp,
                    )
                    await asyncio.sleep(0.005)  # keys come first
        yield list(works.values())
        await asyncio.sleep(REFRESH_SECONDS)


def _stamp(folder: Path) -> list[tuple[int, int]]:
    """It changes whenever the student's work does. Reading alone touches only the index and an empty log."""
    stamps = []
    for path in sorted(folder.glob("*")):
        with suppress(OSError):
            if not path.name.endswith("-shm") and (status := path.stat()).st_size:
                stamps.append((status.st_mtime_ns, status.st_size))
    return stamps


async def _show_board(
    classroom: Classroom, welcome: list[str], listeners: list[Callable[[str], None]]
) -> int:
    from bayes_arcade.tui.classroom.board import TeachersBoard
    from bayes_arcade.tui.navigation import Arcade

    settle_colours()
    board = TeachersBoard(classroom.roster, classroom.lesson, welcome)
    board.playing, board.unsaved = classroom.playing, classroom.unsaved
    app = Arcade(Visit(Player(Store()), ascii_only=not is_unicode()), board)
    listeners.append(partial(setattr, board, "news"))

    async def follow() -> None:
        async for board.works in _watch(classroom):
            if board.is_mounted:
                board.call_later(board.redraw)

    following = asyncio.create_task(follow())
    await app.run_async()
    following.cancel()
    return app.return_code or 0


async def _log_progress(classroom: Classroom) -> None:
    async def follow() -> None:
        watch = _watch(classroom)
        told = {work.name: work.rounds for work in await anext(watch)}
        async for works in watch:
            for work in works:
                if work.rounds > told.get(work.name, 0):
                    told[work.name] = work.rounds
                    loss = "" if work.loss is None else f", losing {points(work.loss)} a round"
                    classroom.log(f"{work.name} has finished {plural(work.rounds, 'round')}{loss}")

    following = asyncio.create_task(follow())
    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        asyncio.get_running_loop().add_signal_handler(stop, following.cancel)
    with suppress(asyncio.CancelledError):
        await following

"""`serve`: the server, with the live board in a terminal or lines of log without one."""

import asyncio
import re
import signal
import ssl
import sys
import threading
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bayes_arcade.core.errors import InputError
from bayes_arcade.core.player import Player
from bayes_arcade.core.storage.store import Store
from bayes_arcade.core.wording import plural, points, printable, quoted
from bayes_arcade.tui.classroom import machine
from bayes_arcade.tui.classroom.joining import Invitation, link_to, qr_code
from bayes_arcade.tui.classroom.planning import Plan
from bayes_arcade.tui.classroom.roster import Roster
from bayes_arcade.tui.classroom.server import Classroom
from bayes_arcade.tui.classroom.ssh_door import SshDoor
from bayes_arcade.tui.classroom.work import Work, read_work
from bayes_arcade.tui.terminal.ascii import is_unicode
from bayes_arcade.tui.terminal.environment import has_terminal, settle_colours
from bayes_arcade.tui.text.output import print_lines
from bayes_arcade.tui.visit import Visit

WEB_PORT = 8080
REFRESH_SECONDS = 1.0
REST = 20  # times as long as reading a student's work took, since keys come first


class Web(NamedTuple):
    """How browsers are let in."""

    port: int
    url: str
    tls: ssl.SSLContext | None

    @classmethod
    def read(cls, port: int | None, url: str | None, certificate: str | None, key: str | None) -> "Web":
        """From the teacher's options."""
        if url and not re.fullmatch(r"https?://[\w.:\[\]-]+(/[\w./~%-]*)?", url, re.ASCII | re.IGNORECASE):
            raise InputError(
                f"{quoted(url)} is not a link such as https://school.example/arcade/", "--web-url"
            )
        if key and not certificate:
            raise InputError("give its certificate too, with --cert", "--key")
        tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH) if certificate else None
        try:
            if tls and certificate:
                tls.load_cert_chain(certificate, key, password="")
        except OSError as error:
            advice = "it must be in PEM form, with its key inside or in --key, and no passphrase"
            reason = advice if isinstance(error, ssl.SSLError) else f"it or its key: {error.strerror}"
            raise InputError(f"cannot use {quoted(certificate or '')}; {reason}", "--cert") from None
        # The page's own addresses are relative, so its link must end as a folder's does.
        return cls(WEB_PORT if port is None else port, f"{url.rstrip('/')}/" if url else "", tls)


class Doors(NamedTuple):
    """Where the class is served."""

    host: str
    ssh_port: int
    web: Web | None = None


async def serve(roster: Roster, plan: Plan, doors: Doors, *, most_players: int, idle: float) -> int:
    """Run the class until it is stopped, and return the exit status."""

    def print_line(line: str) -> None:
        with suppress(OSError):  # nobody reading the log is no reason to end the class
            print(f"{time.strftime('%H:%M:%S')} {printable(line)}", flush=True)

    lesson, listeners = plan.lesson, list[Callable[[str], None]]([print_line])
    async with AsyncExitStack() as closing:
        closing.enter_context(machine.only_server(roster.folder))
        classroom = Classroom(roster, lesson, lambda line: listeners[-1](line), most_players, idle)
        classroom.open()
        invitation = await _open_doors(classroom, doors, closing)
        closing.push_async_callback(classroom.close)
        if lesson != roster.lesson():
            roster.keep_lesson(lesson)
        _print_welcome(invitation, plan)
        if has_terminal():
            return await _show_board(classroom, invitation, plan.notes, listeners)
        await _log_progress(classroom)
        return 0


async def _open_doors(classroom: Classroom, doors: Doors, closing: AsyncExitStack) -> Invitation:
    ssh, link = SshDoor(classroom), ""
    ssh_port = await ssh.open(doors.host, doors.ssh_port)
    closing.push_async_callback(ssh.close)
    if web := doors.web:
        from bayes_arcade.tui.classroom.web_door import WebDoor

        door = WebDoor(classroom, web.url)
        port = await door.open(doors.host, web.port, web.tls)
        closing.push_async_callback(door.close)
        link = web.url or link_to(doors.host, port, is_secure=web.tls is not None)
    return Invitation(doors.host, ssh_port, classroom.lesson.code, ssh.key.get_fingerprint(), link)


def _print_welcome(invitation: Invitation, plan: Plan) -> None:
    if invitation.link and is_unicode():
        # In a terminal it has its own colours, since the terminal's may be either way round.
        black_on_white, plain = ("\x1b[30;107m", "\x1b[0m") if sys.stdout.isatty() else ("", "")
        for row in qr_code(invitation.link, draws_dark=bool(black_on_white)):
            print(f"{black_on_white}{row}{plain}")
    print_lines([*invitation.lines, *plan.notes, plan.lesson.summary])
    sys.stdout.flush()


async def _watch(classroom: Classroom) -> AsyncIterator[list[Work]]:
    """Everyone's work, again and again. Only stores that have changed are read anew."""
    roster = classroom.roster
    works: dict[str, Work] = {}
    stamps: dict[str, list[tuple[int, int]]] = {}

    def read_changes() -> list[str]:
        names = roster.names()
        for name in names:
            started, stamp = time.thread_time(), _stamp(roster.store_path(name).parent)
            if name not in works or works[name].trouble or stamps[name] != stamp:
                works[name], stamps[name] = read_work(roster, classroom.lesson, name), stamp
            if is_stopped.wait(min(REST * (time.thread_time() - started), REFRESH_SECONDS)):
                break
        return names

    is_stopped = threading.Event()
    try:
        while True:
            with suppress(OSError):  # a passing shortage of descriptors must not stop the board
                names = await asyncio.to_thread(read_changes)
                classroom.dismiss_removed(names)
                works = {name: works[name] for name in names}
            yield list(works.values())
            await asyncio.sleep(REFRESH_SECONDS)
    finally:
        is_stopped.set()


def _stamp(folder: Path) -> list[tuple[int, int]]:
    """It changes whenever the student's work does. Reading alone touches only the index and an empty log."""
    stamps = []
    for path in sorted(folder.glob("*")):
        with suppress(OSError):
            if not path.name.endswith("-shm") and (status := path.stat()).st_size:
                stamps.append((status.st_mtime_ns, status.st_size))
    return stamps


async def _show_board(
    classroom: Classroom, invitation: Invitation, notes: list[str], listeners: list[Callable[[str], None]]
) -> int:
    from bayes_arcade.tui.classroom.board import TeachersBoard
    from bayes_arcade.tui.navigation import Arcade

    settle_colours()
    board = TeachersBoard(classroom.roster, classroom.lesson, invitation, notes)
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

"""One student's process, on a pty of its own. Its imports are preloaded, so joining costs only a fork."""

import fcntl
import io
import os
import resource
import signal
import sys
import termios
import traceback
from pathlib import Path

from bayes_arcade.core.errors import InputError
from bayes_arcade.core.play.levels import all_levels
from bayes_arcade.core.record.journal import Journal
from bayes_arcade.core.record.store import Store
from bayes_arcade.tui import launch
from bayes_arcade.tui.arcade import Arcade, Visit
from bayes_arcade.tui.screens.play import open_match

MOST_MEMORY = 3 * 2**30  # of address space, most of which threads reserve and never touch


def play(terminal: str, environment: dict[str, str], visit: Visit, store: Path, log: Path) -> None:
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
    _take_over(terminal, log)
    os.environ.clear()
    os.environ.update(environment)
    os.nice(5)  # however busy the players are, the server gets to pass their keys along
    resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    locale = environment.get("LC_ALL") or environment.get("LC_CTYPE") or environment.get("LANG") or "utf-8"
    arcade = Arcade(Store.or_memory(store), visit, ascii_only="utf" not in locale.lower())
    if arcade.store.trouble:
        print(f"{visit.student}: {arcade.store.trouble}", file=sys.stderr)
    try:
        run = launch.run_on_screen if launch.has_screen(environment["TERM"]) else launch.run_plain
        status = run(arcade, launch.Destination(_back_to_position))
    except BaseException:
        traceback.print_exc()
        status = 1
    sys.stdout.flush()
    os._exit(status)


def preload() -> None:
    import bayes_arcade.tui.app
    import bayes_arcade.tui.lines.plain  # noqa: F401

    launch.warm_up()
    all_levels()
    _rehearse()


def _rehearse() -> None:
    """Run the app once, headless, so that what Textual imports and caches on the way is shared too."""
    import asyncio

    from textual.drivers import linux_driver  # noqa: F401

    from bayes_arcade.tui.app import ArcadeApp
    from bayes_arcade.tui.screens.home import Home

    async def run() -> None:
        arcade = Arcade(Store())
        arcade.open(Home(arcade))
        async with ArcadeApp(arcade).run_test():
            pass
        arcade.store.close()

    asyncio.run(run())


def _back_to_position(arcade: Arcade) -> None:
    for match in arcade.store.unfinished()[:1]:
        try:
            open_match(arcade, Journal.resume(arcade.store, match.id))
        except InputError as error:
            print(error, file=sys.stderr)


def _take_over(terminal: str, log: Path) -> None:
    """Make the pty the controlling terminal. Errors go to the log, never to the student."""
    os.setsid()
    pty = os.open(terminal, os.O_RDWR)
    fcntl.ioctl(pty, termios.TIOCSCTTY, 0)
    os.dup2(pty, 0)
    os.dup2(pty, 1)
    os.dup2(os.open(log, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600), 2)

    def text(descriptor: int, mode: str) -> io.TextIOWrapper:
        stream = os.fdopen(descriptor, mode, buffering=1, encoding="utf-8", errors="replace", closefd=False)
        assert isinstance(stream, io.TextIOWrapper)
        return stream

    sys.stdin, sys.stdout, sys.stderr = text(0, "r"), text(1, "w"), text(2, "w")
    # Textual reads the original stdin and draws on the original stderr.
    vars(sys).update(__stdin__=sys.stdin, __stdout__=sys.stdout, __stderr__=text(1, "w"))

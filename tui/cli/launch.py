"""Starts a visit: in a terminal, line by line, or headless for a snapshot."""

import gc
import os
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from bayes_arcade.core.errors import InputError, at
from bayes_arcade.core.player import Player
from bayes_arcade.core.storage.store import Store, own_path
from bayes_arcade.tui.routes import Route
from bayes_arcade.tui.terminal.ascii import is_unicode
from bayes_arcade.tui.terminal.environment import has_terminal, settle_colours
from bayes_arcade.tui.text.output import print_lines
from bayes_arcade.tui.visit import Visit

SNAPSHOT_SEED = "arcade"
OTHER_FORMATS = ".png .jpg .jpeg .gif .webp .bmp .tif .tiff .avif .heic .pdf .eps .html .htm .svgz"


@dataclass(frozen=True, kw_only=True)
class Display:
    """The options that say how a visit is shown."""

    plain: bool = False
    ascii: bool = False
    snapshot: str | None = None
    keys: str | None = None
    size: str | None = None

    def __post_init__(self) -> None:
        if self.snapshot is None and (self.keys is not None or self.size is not None):
            raise InputError("--keys and --size work only with --snapshot")
        if self.snapshot is not None and self.plain:
            raise InputError("--plain and --snapshot cannot go together")
        if (suffix := Path(self.snapshot or "").suffix.lower()) in OTHER_FORMATS.split():
            raise InputError(
                f"a snapshot is SVG or text, not {suffix}; end its name in .svg or .txt", "--snapshot"
            )

    def show(self, start: Callable[[Player], Route]) -> int:
        """Run a visit from the route that `start` gives, and return the exit status."""
        if self.snapshot is not None:
            self._save_snapshot(self.snapshot, start)
            return 0
        with closing(Store.for_playing(own_path())) as store:
            visit = Visit(Player(store), ascii_only=self.ascii or not is_unicode())
            route = start(visit.player)
            if not (self.plain or has_terminal()):
                raise InputError(
                    "the full screen needs a terminal, and this is a pipe, a file or TERM=dumb. Use --plain "
                    "to play line by line, --snapshot - to print one screen, `solve` for an answer, or "
                    "`ssh -t` when remote."
                )
            status = run_plain(visit, route) if self.plain else run_on_screen(visit, route)
        print_lines(visit.parting)
        if store.unsaved:
            print(f"Your latest moves were not saved. {store.trouble}", file=sys.stderr)
        return status

    def _save_snapshot(self, out: str, start: Callable[[Player], Route]) -> None:
        import asyncio

        from bayes_arcade.tui.cli import snapshot
        from bayes_arcade.tui.navigation import Arcade

        with at("--keys"):
            keys = snapshot.read_keys(self.keys or "")
        with at("--size"):
            size = snapshot.read_size(self.size or "80x24")
        seeds = (f"{SNAPSHOT_SEED}{number or ''}" for number in count())
        visit = Visit(Player(Store(), new_seed=lambda: next(seeds)), ascii_only=self.ascii)
        visit.choose("animations", "off")
        app = Arcade(visit, start(visit.player), headless=True)
        picture = asyncio.run(snapshot.take(app, size, keys, as_svg=out.lower().endswith(".svg"))).encode()
        try:
            sys.stdout.buffer.write(picture) if out == "-" else Path(out).write_bytes(picture)
        except OSError as error:
            raise InputError(f"cannot write {out} ({error.strerror})", "--snapshot") from None


def reopen_terminal() -> None:
    """After standard input has been read as data, take keys from the terminal."""
    with suppress(OSError):
        os.dup2(os.open("/dev/tty", os.O_RDONLY), 0)


def run_on_screen(visit: Visit, route: Route) -> int:
    """The full screen, until the player quits."""
    from bayes_arcade.tui.navigation import Arcade

    settle_colours()
    app = Arcade(visit, route)
    app.run()
    return app.return_code or 0


def run_plain(visit: Visit, route: Route) -> int:
    """Line mode, until the player quits or their input ends."""
    from bayes_arcade.tui.text.console import Quit
    from bayes_arcade.tui.text.plain import Plain

    gc.enable()
    with suppress(Quit):
        Plain(visit, sys.stdin, sys.stdout).open(route)
    return 0

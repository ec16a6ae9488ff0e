"""Starts a visit: in a terminal, line by line, or headless for a snapshot."""

import gc
import os
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from bayes_arcade.core.chance import fresh_seed
from bayes_arcade.core.errors import InputError, at
from bayes_arcade.core.storage.store import Store, own_path
from bayes_arcade.tui.arcade import Arcade
from bayes_arcade.tui.ascii import is_unicode
from bayes_arcade.tui.screens.home import Home

if TYPE_CHECKING:
    from bayes_arcade.tui.lines.plain import Plain

SNAPSHOT_SEED = "arcade"
OTHER_FORMATS = [
    ".png",
    ".jpg",
    ".jpeg",
    ".gif",
    ".webp",
    ".bmp",
    ".tif",
    ".tiff",
    ".avif",
    ".heic",
    ".pdf",
    ".eps",
    ".html",
    ".htm",
    ".svgz",
]


@dataclass(frozen=True)
class Destination:
    """Where a visit begins, in each of the two interfaces."""

    on_screen: Callable[[Arcade], None] = lambda _: None
    in_lines: Callable[["Plain"], None] = lambda plain: plain.home()


@dataclass(frozen=True)
class Display:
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
        if (suffix := Path(self.snapshot or "").suffix.lower()) in OTHER_FORMATS:
            raise InputError(
                f"a snapshot is SVG or text, not {suffix}; end its name in .svg or .txt", "--snapshot"
            )

    def new_seed(self) -> str:
        return fresh_seed() if self.snapshot is None else SNAPSHOT_SEED

    def show(self, destination: Destination) -> int:
        if self.snapshot is not None:
            self._save_snapshot(self.snapshot, destination)
            return 0
        if not self.plain:
            require_terminal()
        with closing(Store.for_playing(own_path())) as store:
            arcade = Arcade(store, ascii_only=self.ascii or not is_unicode())
            status = run_plain(arcade, destination) if self.plain else run_on_screen(arcade, destination)
        if store.unsaved:
            print(f"Your latest moves were not saved. {store.trouble}", file=sys.stderr)
        return status

    def _save_snapshot(self, out: str, destination: Destination) -> None:
        from bayes_arcade.tui import snapshot

        with at("--keys"):
            keys = snapshot.read_keys(self.keys or "")
        with at("--size"):
            size = snapshot.read_size(self.size or "80x24")
        seeds = (f"{SNAPSHOT_SEED}{number or ''}" for number in count())
        arcade = Arcade(Store(), seeds=lambda: next(seeds), ascii_only=self.ascii)
        arcade.choose("animations", "off")
        arcade.resize(*size)
        arcade.open(Home(arcade))
        destination.on_screen(arcade)
        for key in keys:
            arcade.press(*key)
        picture = (snapshot.as_svg if out.lower().endswith(".svg") else snapshot.as_text)(arcade).encode()
        try:
            sys.stdout.buffer.write(picture) if out == "-" else Path(out).write_bytes(picture)
        except OSError as error:
            raise InputError(f"cannot write {out} ({error.strerror})", "--snapshot") from None


def reopen_terminal() -> None:
    """After standard input has been read as data, take keys from the terminal."""
    with suppress(OSError):
        os.dup2(os.open("/dev/tty", os.O_RDONLY), 0)


def has_screen(term: str) -> bool:
    return term not in ("dumb", "unknown")


def has_terminal() -> bool:
    streams = (sys.stdin, sys.stdout, sys.stderr)
    return all(stream and stream.isatty() for stream in streams) and has_screen(os.environ.get("TERM", ""))


def require_terminal() -> None:
    if not has_terminal():
        raise InputError(
            "the full screen needs a terminal, and this is a pipe, "
            "a file or TERM=dumb. Use --plain to play line "
            "by line, --snapshot - to print one screen, `solve` for an answer, or `ssh -t` when remote."
        )


def run_on_screen(arcade: Arcade, destination: Destination) -> int:
    from bayes_arcade.tui.app import ArcadeApp

    app = ArcadeApp(arcade, None if arcade.visit.student else lambda: warm_up(arcade.store))
    arcade.open(Home(arcade))
    destination.on_screen(arcade)
    app.run()
    return app.return_code or 0


def run_plain(arcade: Arcade, destination: Destination) -> int:
    from bayes_arcade.tui.lines.plain import Plain, Quit

    gc.enable()
    with suppress(Quit):
        destination.in_lines(Plain(arcade, sys.stdin, sys.stdout))
    return 0


def warm_up(store: Store | None = None) -> None:
    """Load what the next screens need, while the player reads this one."""
    from importlib import import_module

    from bayes_arcade.core.play.levels import GAMES

    names = [
        "tui.screens.results",
        "tui.labs.opening",
        "tui.screens.profile",
        "tui.screens.help",
        "core.files.scenario_file",
    ]
    for name in [
        *names,
        *(f"{package}.{game}" for game in GAMES for package in ("core.games", "tui.stages")),
    ]:
        import_module(f"bayes_arcade.{name}")
    import_module("bayes_arcade.tui.widgets.raster").warm_up()
    if store:
        store.verify()

"""Shows an Arcade through Textual, repainting only the cells that changed."""

from __future__ import annotations

import asyncio
import gc
import signal
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

from rich.segment import Segment
from textual import events
from textual.app import App, ComposeResult
from textual.driver import Driver
from textual.geometry import Region, Size
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from bayes_arcade.assets import ASSETS
from bayes_arcade.tui import palette
from bayes_arcade.tui.arcade import LARGEST, Arcade
from bayes_arcade.tui.canvas import Canvas, runs

# Textual repaints a row from its widget's left edge. Side-by-side slices keep that close to the change.
SLICES = 8
FRAME_SECONDS = 0.05
HEAD_START = 0.002  # for a frame to be written before the coach's thread competes with the writer

Look = tuple[str, palette.Depth]  # a theme, and how many colours there are


class Slice(Widget):
    """A band of the canvas's columns."""

    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._canvas = Canvas(0, 0)
        self._look: Look = ("dark", "full")
        self._columns = (0, 0)
        self._strips: dict[int, Strip] = {}

    def show(self, canvas: Canvas, look: Look, changed: list[int] | None) -> list[Region]:
        """Take a new canvas whose `changed` rows may differ (None: all of it), and return what does."""
        old, self._canvas, self._look = self._canvas, canvas, look
        if changed is None:
            self._strips.clear()
            return []
        left, right = self._columns
        regions = []
        for y in changed:
            if (
                canvas.chars[y][left:right] != old.chars[y][left:right]
                or canvas.inks[y][left:right] != old.inks[y][left:right]
            ):
                end = right
                while (
                    canvas.chars[y][end - 1] == old.chars[y][end - 1] != ""
                    and canvas.inks[y][end - 1] == old.inks[y][end - 1]
                ):
                    end -= 1
                self._strips.pop(y, None)
                regions.append(Region(left, y, end - left, 1))
        return regions

    def render_lines(self, crop: Region) -> list[Strip]:
        left, right = self.region.column_span
        if self._columns != (left, right):
            self._columns, self._strips = (left, right), {}
        strips = [self._strips.get(y) or self._strip(y) for y in crop.line_range]
        return strips if crop.width == right - left else [strip.crop(crop.x, crop.right) for strip in strips]

    def _strip(self, y: int) -> Strip:
        left, right = self._columns
        if y >= self._canvas.height or right > self._canvas.width:  # caught in the middle of a resize
            return Strip.blank(right - left)
        chars, inks = tuple(self._canvas.chars[y][left:right]), bytes(self._canvas.inks[y][left:right])
        self._strips[y] = _strip(chars, inks, self._look)
        return self._strips[y]


@lru_cache(maxsize=512)
def _strip(chars: tuple[str, ...], inks: bytes, look: Look) -> Strip:
    styles = palette.styles(*look)
    return Strip([Segment(text, styles[ink]) for text, ink in runs(chars, inks)], len(chars))


class Board(Screen[None]):
    def __init__(self) -> None:
        super().__init__()
        self.slices = [Slice() for _ in range(SLICES)]
        self._canvas = Canvas(0, 0)
        self._look: Look = ("dark", "full")

    def compose(self) -> ComposeResult:
        yield from self.slices

    def render_lines(self, crop: Region) -> list[Strip]:
        return []  # the slices cover it

    def show(self, canvas: Canvas, look: Look) -> None:
        old = self._canvas
        changed = None
        if (old.width, old.height, old.has_wide, self._look) == (
            canvas.width,
            canvas.height,
            canvas.has_wide,
            look,
        ):
            changed = [
                y
                for y in range(canvas.height)
                if old.chars[y] != canvas.chars[y] or old.inks[y] != canvas.inks[y]
            ]
        self._canvas, self._look = canvas, look
        if canvas.has_wide != old.has_wide:
            self.set_class(canvas.has_wide, "whole")
        regions = [region for piece in self.slices for region in piece.show(canvas, look, changed)]
        if changed is None or regions:
            self.refresh(*regions)


class ArcadeApp(App[None]):
    CSS_PATH = ASSETS / "arcade.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self, arcade: Arcade, warm_up: Callable[[], None] | None = None) -> None:
        super().__init__()
        self.arcade, self.board = arcade, Board()
        self._warm_up = warm_up
        self._worker = ThreadPoolExecutor(max_workers=1)
        self._paint_due = False
        self._next_frame: asyncio.TimerHandle | None = None
        self._aside: list[tuple[Callable[[], Any], Callable[[Any], None]]] = []
        arcade.run_aside = lambda work, done: self._aside.append((work, done))

    def get_default_screen(self) -> Screen[None]:
        return self.board

    def get_driver_class(self) -> type[Driver]:
        class Tolerant(super().get_driver_class()):  # type: ignore[misc]
            def run_input_thread(self) -> None:
                # A terminal that is not in UTF-8 sends bytes that would otherwise end the program.
                while True:
                    with suppress(UnicodeDecodeError):
                        return super().run_input_thread()  # type: ignore[no-any-return]

        return Tolerant

    def on_mount(self) -> None:
        if hasattr(signal, "alarm") and not (self.is_headless or self.arcade.visit.student):
            for stop in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
                asyncio.get_running_loop().add_signal_handler(stop, self._stop)
        self.arcade.resize(*self.size)
        self._paint()

    def on_ready(self) -> None:
        gc.freeze()  # or a full collection would now and then hold up a key
        gc.enable()
        if self._warm_up:
            self.set_timer(0.05, lambda: self._worker.submit(self._warm_up))

    def on_unmount(self) -> None:
        self._worker.shutdown(wait=False, cancel_futures=True)

    async def on_event(self, event: events.Event) -> None:
        arcade = self.arcade
        if isinstance(event, events.Key):
            # Esc and a key that arrive together read as Alt, which the game has no use for.
            key = event.key.removeprefix("alt+")
            if key != event.key:
                arcade.press("escape")
            arcade.press(key, event.character)
        elif isinstance(event, events.Paste):
            arcade.paste(event.text)
        elif isinstance(event, events.MouseEvent):
            self._on_mouse(event)
        else:
            if isinstance(event, events.Resize):
                # A terminal can claim any size at all, in an escape code.
                size = Size(*(min(max(side, 1), most) for side, most in zip(event.size, LARGEST)))
                event = event if size == event.size else events.Resize(size, size)
                arcade.resize(*size)
                self._paint()
            if not isinstance(event, events.AppBlur | events.AppFocus):
                await super().on_event(event)
            return
        self.paint_soon()

    def paint_soon(self) -> None:
        """Paint behind whatever input is already waiting, so that a burst of keys is drawn once."""
        if self.arcade.closed:
            self.exit()
        elif not self._paint_due:
            self._paint_due = True
            self.call_later(self._paint)

    def _stop(self) -> None:
        """Restore the terminal on the way out, but do not wait for one that has gone."""
        signal.alarm(3)
        self.exit()

    def _on_mouse(self, event: events.MouseEvent) -> None:
        if isinstance(event, events.MouseDown):
            self.arcade.mouse_down(event.screen_x, event.screen_y)
        elif isinstance(event, events.MouseMove) and event.button:
            self.arcade.mouse_drag(event.screen_x, event.screen_y)
        elif isinstance(event, events.MouseUp):
            self.arcade.mouse_up()
        elif isinstance(event, events.MouseScrollUp | events.MouseScrollDown):
            self.arcade.press("up" if isinstance(event, events.MouseScrollUp) else "down")

    def _paint(self) -> None:
        self._paint_due = False
        depth: palette.Depth = "full" if self.console.color_system in ("256", "truecolor") else "basic"
        self.board.show(
            self.arcade.canvas(),
            (self.arcade.settings["theme"], "none" if self.no_color else depth),
        )
        if self._next_frame:
            self._next_frame.cancel()
        if self.arcade.page.frames:
            self._next_frame = asyncio.get_running_loop().call_later(FRAME_SECONDS, self._tick)
        if self._aside:
            self.call_after_refresh(asyncio.get_running_loop().call_later, HEAD_START, self._start_aside)

    def _tick(self) -> None:
        self.arcade.tick()
        self.paint_soon()

    def _start_aside(self) -> None:
        def finish(done: Callable[[Any], None], future: Future[Any]) -> None:
            done(future.result())
            self.paint_soon()

        def hand_over(done: Callable[[Any], None], future: Future[Any]) -> None:
            if not future.cancelled():
                self.call_later(finish, done, future)

        while self._aside:
            work, done = self._aside.pop(0)
            self._worker.submit(work).add_done_callback(partial(hand_over, done))

"""The Textual app: the keys that work everywhere, notices, themes, and the terminal."""

import asyncio
import gc
import os
import signal
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, ClassVar, TypeVar, cast

from rich.console import RenderableType
from textual import events
from textual._compositor import ChopsUpdate
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.driver import Driver
from textual.filter import LineFilter
from textual.geometry import Size
from textual.screen import Screen
from textual.strip import Strip
from textual.widgets import Input as Field

from bayes_arcade.assets import ASSETS
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.wording import printable
from bayes_arcade.tui.drawing.canvas import LARGEST
from bayes_arcade.tui.drawing.palette import Depth, Look
from bayes_arcade.tui.ordered_app import Input, OrderedApp
from bayes_arcade.tui.routes import Place, Route
from bayes_arcade.tui.terminal.ascii import to_ascii
from bayes_arcade.tui.terminal.keys import AfterEscape
from bayes_arcade.tui.terminal.output import ChangedCells, Colourless, Stretch, Stretches
from bayes_arcade.tui.themes import THEMES, look_of
from bayes_arcade.tui.visit import Visit

S = TypeVar("S", bound=Screen[Any])
NOTICE_SECONDS = 600  # in effect, until the next key
# In a field, these are Alt and a key. Anywhere else, they are Esc and then the key.
_WORD_KEYS = {"b": "ctrl+left", "f": "ctrl+right", "backspace": "ctrl+w"}
_NOT_COMMANDS = ("left", "right", "up", "down", "ctrl+p")


class ArcadeApp(OrderedApp, inherit_bindings=False):
    """What the screens see of the app. `navigation.Arcade` adds which screen comes next."""

    CSS_PATH = ASSETS / "arcade.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark", "help", "help", key_display="?"),
        Binding("escape", "back", "back"),
        Binding("q", "quit", "quit"),
        Binding("ctrl+p", "command_palette", "more", show=False),
        Binding("ctrl+z", "suspend_process", show=False, priority=True),
    ]

    _parsed_css: ClassVar[dict[str, dict[Any, Any]]] = {}  # by theme

    def __init__(self, visit: Visit, *, headless: bool = False) -> None:
        """A `headless` app looks the same whatever the environment says."""
        super().__init__()
        self._is_full_colour = headless or self.console.color_system != "standard"
        self.no_color &= not headless
        self.visit, self.player = visit, visit.player
        self.animation_level = "none"
        self._colourless = Colourless()
        self._trouble_told = ""
        self._has_notice = False
        self._unpainted: list[Stretch] = []
        self._kept: dict[object, list[Screen[Any]]] = {}
        for name in [name for name, theme in self.available_themes.items() if theme.ansi]:
            self.unregister_theme(name)
        for theme in THEMES:
            self.register_theme(theme)
        saved = visit.settings["theme"]
        # Set quietly, since a change of theme has all the CSS read again.
        self.set_reactive(App.theme, saved if saved in self.available_themes else THEMES[0].name)
        self.stylesheet.set_variables(self.get_css_variables())
        for source, rules in self._parsed_css.get(self.theme, {}).items():
            self.stylesheet._parse_cache[source] = rules
        self.set_classes("-dark-mode" if self.current_theme.dark else "-light-mode")
        self.look = self._look()

    def share_css(self) -> None:
        """Spare later apps, in this process and its forks, from parsing the styles that this one has used."""
        parsed = self.stylesheet._parse_cache
        self._parsed_css[self.theme] = {source: parsed[source] for source in list(parsed.keys())}

    # What a subclass decides.

    def go(self, route: Route, *, in_place: bool = False) -> None:
        """Open a screen, on top of this one or `in_place` of it."""
        raise NotImplementedError

    def back(self) -> None:
        """Close this screen."""
        raise NotImplementedError

    def redraw(self) -> None:
        """Show whatever has changed."""
        raise NotImplementedError

    def kept(self, name: object, make: Callable[[], S]) -> S:
        """A screen of this name that is mounted but not in use, or else a new one, which stays mounted.

        Mounting one costs several times as much as drawing it, and a match takes turns between a few.
        """
        screens = self._kept.setdefault(name, [])
        if idle := [screen for screen in screens if screen not in self.screen_stack]:
            return cast(S, idle[0])
        screens.append(new := make())
        self.install_screen(new, f"{name} {len(screens)}")
        return new

    # Notices.

    @property
    def clipboard(self) -> str:
        """What ctrl+v pastes. Fields have one line, and what was copied may have several."""
        return " ".join(super().clipboard.split())

    def tell(self, news: str, *, is_bad: bool = False) -> None:
        """Show a notice until the next key."""
        self._has_notice = True
        severity: Any = "error" if is_bad else "information"
        self.notify(printable(news), severity=severity, timeout=NOTICE_SECONDS, markup=False)

    @contextmanager
    def telling_errors(self) -> Iterator[None]:
        """Turn an InputError into a notice."""
        try:
            yield
        except InputError as error:
            self.tell(self.visit.explain(error), is_bad=True)

    def clear_notices(self) -> None:
        """Take down whatever `tell` has put up."""
        if self._has_notice:
            self._has_notice = False
            self.clear_notifications()

    # Input.

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Resize):
            # A terminal can claim any size at all.
            size = Size(*(min(max(side, 1), most) for side, most in zip(event.size, LARGEST)))
            event = event if size == event.size else events.Resize(size, size)
        is_ignored_button = isinstance(event, events.MouseEvent) and event.button > 1
        if not (is_ignored_button or isinstance(event, events.AppBlur | events.AppFocus)):
            await super().on_event(event)

    async def handle_input(self, event: Input) -> None:
        is_in_field = isinstance(self.focused, Field)
        if isinstance(event, AfterEscape):
            if is_in_field and event.key in _WORD_KEYS:
                event = events.Key(_WORD_KEYS[event.key], None)
            else:
                self.put_first(events.Key(event.key, event.character))
                event = events.Key("escape", None)
        if isinstance(event, events.Key):
            if event.key in ("ctrl+c", "ctrl+q"):
                return self._copy_or_quit(may_copy=event.key == "ctrl+c")
            if event.key in ("pageup", "pagedown") and self.screen.has_class("--textual-command-palette"):
                # Textual's palette crashes if it is paged before its list has been laid out.
                event = events.Key(event.key.removeprefix("page"), None)
            if len(event.key) == 1 and not is_in_field:
                event = events.Key(event.key.lower(), event.character)
        elif isinstance(event, events.Paste):
            event = events.Paste("".join(char if char.isprintable() else " " for char in event.text).strip())
        elif isinstance(event, events.MouseDown):
            self.redraw()  # so that the click meets what earlier keys have made of the screen
        if isinstance(event, events.Key | events.Paste | events.MouseDown):
            self.clear_notices()
        return await super().handle_input(event)

    def caught_up(self) -> None:
        if (trouble := self.visit.trouble) != self._trouble_told:
            self._trouble_told = trouble
            if trouble:
                self.tell(trouble, is_bad=True)
        self.redraw()

    async def run_action(self, *action: Any, **options: Any) -> bool:
        with self.telling_errors():
            return await super().run_action(*action, **options)
        return True

    def get_key_display(self, binding: Binding) -> str:
        return "enter" if binding.key == "enter" else super().get_key_display(binding)

    def action_help(self) -> None:
        self.go(Place.HELP)

    async def action_back(self) -> None:
        self.back()

    def _copy_or_quit(self, *, may_copy: bool) -> None:
        field = self.focused
        selected = field.selected_text if isinstance(field, Field) else self.screen.get_selected_text()
        if may_copy and selected:
            self.copy_to_clipboard(selected)
            self.screen.clear_selection()
            if isinstance(field, Field):
                field.cursor_position = field.selection.end
            self.tell("Copied.")
        else:
            self.exit()

    # The command palette offers the screen's own keys, and none of Textual's routes to the host.

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        for node, binding, _, _ in screen.active_bindings.values():
            if binding.description and binding.key not in _NOT_COMMANDS and node in (screen, self):
                run = partial(self.simulate_key, binding.key)
                yield SystemCommand(binding.description, f"key: {self.get_key_display(binding)}", run)
        yield SystemCommand("theme", "Choose the colours", self.search_themes)

    def action_suspend_process(self) -> None:
        if not self.visit.student:
            super().action_suspend_process()

    def open_url(self, url: str, *, new_tab: bool = True) -> None:
        """Never: it would start a browser on the host."""

    def save_screenshot(self, *_: Any, **__: Any) -> str:
        """Never: it would write a file on the host."""
        return ""

    def _deliver_binary(self, *_: Any, **__: Any) -> None:
        """Never: this is how Textual's `deliver` methods write files on the host."""

    # The terminal.

    def get_driver_class(self) -> type[Driver]:
        if os.name != "posix":
            return super().get_driver_class()
        from bayes_arcade.tui.terminal.driver import ArcadeDriver

        return ArcadeDriver

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [self._colourless] if self.no_color else []

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        self._send_unpainted()  # which are older
        if isinstance(renderable, ChopsUpdate):
            renderable = ChangedCells(renderable.chops, renderable.spans, renderable.chop_ends)
        super()._display(screen, renderable)

    def is_uncovered(self, screen: Screen[Any]) -> bool:
        """Whether nothing lies over this screen's widgets, so that they may `paint`."""
        return screen is self.screen and not (self._batch_count or self._has_notice)

    def paint(self, stretches: Iterable[Stretch]) -> None:
        """Send cells straight to the terminal, with any others of the same turn.

        A repaint through Textual costs more than drawing the canvas did.
        """
        if not self._unpainted:
            asyncio.get_running_loop().call_soon(self._send_unpainted)
        self._unpainted += stretches

    def _send_unpainted(self) -> None:
        stretches, self._unpainted = self._unpainted, []
        if stretches and self._screen_stack:
            super()._display(self.screen, Stretches(stretches))  # type: ignore[arg-type]

    def as_drawn(self, text: str) -> str:
        """In ASCII, if that is the setting."""
        return to_ascii(text) if self.visit.is_ascii else text

    def strips(self) -> list[Strip]:
        """The whole screen, a row each."""
        compositor = self.screen._compositor
        with self._context():
            update = compositor.render_update(full=True, screen_stack=self._background_screens)
        return [Strip.join(row) for row in update.strips]  # type: ignore[union-attr]

    def on_mount(self) -> None:
        self.theme_changed_signal.subscribe(self, lambda _: self._theme_changed(), immediate=True)
        self.app_resume_signal.subscribe(self, lambda _: self.refresh(layout=True))
        if self._driver:
            vars(self._driver)["rewrite"] = self.as_drawn
        if hasattr(signal, "alarm") and not (self.is_headless or self.visit.student):
            for stop in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
                asyncio.get_running_loop().add_signal_handler(stop, self._stop)

    def on_ready(self) -> None:
        if not self.is_headless:
            gc.freeze()  # or a full collection would now and then hold up a key
        gc.enable()

    def _look(self) -> Look:
        depth: Depth = "full" if self._is_full_colour else "basic"
        return look_of(self.current_theme, "none" if self.no_color else depth)

    def _theme_changed(self) -> None:
        self.look = self._look()
        if self.theme != self.visit.settings["theme"]:
            self.visit.choose("theme", self.theme)
        self.redraw()

    def _stop(self) -> None:
        """Restore the terminal on the way out, but do not wait for one that has gone."""
        signal.alarm(3)
        self.exit()

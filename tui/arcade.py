"""The running game, apart from any terminal: a stack of pages that takes input and draws a canvas.

Input is handled at once and in order, so a burst of keys lands exactly as it would typed slowly.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from bayes_arcade.core.chance import fresh_seed
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.play.assignment import Assignment
from bayes_arcade.core.storage.store import Store, StoreError
from bayes_arcade.tui import frame
from bayes_arcade.tui.canvas import Canvas, Span, Zone
from bayes_arcade.tui.form import Form
from bayes_arcade.tui.page import Action, Key, Page
from bayes_arcade.tui.palette import THEMES, Ink

T = TypeVar("T")
Runner = Callable[[Callable[[], Any], Callable[[Any], None]], None]  # does work, then hands over its result

LARGEST = (500, 200)  # columns and rows
TELL_THE_TEACHER = "Progress is not being saved: tell your teacher."
# Each setting's values, the default first.
SETTINGS = {"theme": THEMES, "animations": ("on", "off"), "characters": ("unicode", "ascii")}


@dataclass(frozen=True)
class Visit:
    """Who is playing, and within which limits."""

    student: str = ""  # a remote player, who is offered nothing that touches the host
    assignment: Assignment | None = None
    longest_field: int = 200_000
    largest_model: int = 10**7  # hypotheses x outcomes, for a model edited in a lab
    search_share: float = 1.0  # of the coach's usual cap


class Arcade:
    def __init__(
        self,
        store: Store,
        visit: Visit | None = None,
        *,
        seeds: Callable[[], str] = fresh_seed,
        ascii_only: bool = False,
    ) -> None:
        self.store, self.visit, self.new_seed = store, visit or Visit(), seeds
        saved = store.settings()
        self.settings = {
            name: saved[name] if saved.get(name) in values else values[0] for name, values in SETTINGS.items()
        }
        if ascii_only:
            self.settings["characters"] = "ascii"
        self.pages: list[Page] = []
        self.form: Form | None = None
        self.notice: Span | None = None
        self.closed = False
        self.size = (80, 24)
        # The host replaces this with a thread, so that no key waits for the coach.
        self.run_aside: Runner = lambda work, done: done(work())
        self._trouble_told = ""
        self._canvas: Canvas | None = None
        self._zones: list[Zone] = []
        self._dragging: Zone | None = None
        self._held: list[Action] | None = None

    @property
    def page(self) -> Page:
        return self.pages[-1]

    @property
    def trouble(self) -> str:
        """Why progress is not being saved. A student is not told where the host keeps its files."""
        if self.store.trouble and self.visit.student:
            return TELL_THE_TEACHER
        return self.store.trouble

    def open(self, page: Page) -> None:
        self.pages.append(page)

    def give_way(self) -> None:
        """Close the page for one that is about to take its place."""
        self.pages.pop()

    def back(self) -> None:
        if len(self.pages) > 1:
            self.pages.pop()
            self.store.catch_up()
            self.page.resumed()

    def quit(self) -> None:
        self.closed = True

    def ask(self, form: Form) -> None:
        self.form = form

    def tell(self, news: str) -> None:
        self.notice = (news, Ink.CHOSEN)

    def choose(self, setting: str, value: str) -> None:
        self.settings[setting] = value
        self.store.remember(setting, value)

    def animate(self, frames: int) -> None:
        self.page.frames = frames if self.settings["animations"] == "on" else 0

    def aside(self, work: Callable[[], T], done: Callable[[T], None], *, holding_input: bool = False) -> None:
        """Do slow work off the UI's thread. Held input is not lost: it lands once the work is done."""

        def finish(result: T) -> None:
            self._canvas = None
            done(result)
            if holding_input:
                held, self._held = self._held or [], None
                for action in held:
                    self._act(action)

        if holding_input:
            self._held = []
        self.run_aside(work, finish)

    def press(self, key: str, character: str | None = None) -> None:
        if key in ("ctrl+c", "ctrl+q") or (key == "q" and not self._fits):
            self.quit()
        elif self._fits:
            self._act(
                partial(self._dispatch, key, character if character and character.isprintable() else "")
            )

    def paste(self, text: str) -> None:
        if self._fits:
            self._act(partial(self._type, text))

    def mouse_down(self, x: int, y: int) -> None:
        self._act(partial(self._click, x, y))

    def mouse_drag(self, x: int, y: int) -> None:
        if zone := self._dragging:
            self._act(partial(zone.press, x - zone.area.x, y - zone.area.y))

    def mouse_up(self) -> None:
        self._dragging = None

    def resize(self, width: int, height: int) -> None:
        self.size, self._canvas, self._dragging = (width, height), None, None

    def tick(self) -> None:
        self.page.frames, self._canvas = max(self.page.frames - 1, 0), None

    def canvas(self) -> Canvas:
        if self._canvas is None:
            # One list serves every canvas, so an old canvas is in no cycle and is freed at once.
            self._zones.clear()
            canvas = Canvas(*self.size, self._zones)
            if self._fits:
                self._draw(canvas)
            else:
                frame.too_small(canvas.area)
            if self.settings["characters"] == "ascii":
                canvas.make_ascii()
            self._canvas = canvas
        return self._canvas

    def common_keys(self) -> list[Key]:
        if self.form:
            return [Key("escape", "cancel", self._close_form)]
        leave = [Key("escape", "back", self.back)] if len(self.pages) > 1 else []
        return [Key("?", "help", self._help), *leave, Key("q", "quit", self.quit, footer=not leave)]

    @property
    def _fits(self) -> bool:
        return self.size[0] >= frame.SMALLEST[0] and self.size[1] >= frame.SMALLEST[1]

    def _keys(self) -> list[Key]:
        form = self.form
        if form is None:
            return self.page.commands()
        fields = [Key.pair("up down", "field", lambda step: form.focus(form.row + step))] * (
            len(form.fields) > 1
        )
        return [
            Key("enter", "apply", self._submit),
            *fields,
            Key("ctrl+u", "clear", partial(form.edit, "ctrl+u")),
        ]

    def _act(self, action: Action) -> None:
        if self.closed:
            return
        if self._held is not None:
            self._held.append(action)
            return
        self.notice, self.page.frames, self._canvas = None, 0, None
        try:
            action()
        except InputError as error:
            is_private = self.visit.student and isinstance(error, StoreError)
            self.notice = (TELL_THE_TEACHER if is_private else str(error), Ink.ALERT)
        self._canvas = None

    def _dispatch(self, key: str, character: str) -> None:
        self._dragging = None
        name = {"tab": "down", "shift+tab": "up"}.get(key, key) if self.form else key.lower()
        name = character if character in ("?", "+", "-") else name
        for known in (*self._keys(), *self.common_keys()):
            if name in known.actions:
                return known.actions[name]()
        if character:
            return self._type(character)
        return self.form.edit(key) if self.form else None

    def _click(self, x: int, y: int) -> None:
        zone = self.canvas().zone_at(x, y)
        self._dragging = zone if zone and zone.drags else None
        if zone:
            zone.press(x - zone.area.x, y - zone.area.y)

    def _type(self, text: str) -> None:
        if self.form:
            self.form.insert(text, self.visit.longest_field)
        else:
            self.page.typed(text)

    def _submit(self) -> None:
        if self.form and self.form.submit():
            self._close_form()

    def _close_form(self) -> None:
        self.form = None

    def _help(self) -> None:
        from bayes_arcade.tui.screens.help import Help

        if isinstance(self.page, Help):
            self.back()
        else:
            self.open(Help(self, self.page))

    def _draw(self, canvas: Canvas) -> None:
        page, trouble = self.page, self.trouble
        if trouble != self._trouble_told:
            self._trouble_told = trouble
            self.notice = (trouble, Ink.ALERT) if trouble else None
        top, rest = canvas.area.above(1)
        body, bottom = rest.part(x=1, width=canvas.width - 2).above(
            -page.footer_rows if canvas.width < frame.ONE_FOOTER_ROW else -1
        )
        page.draw(body)
        frame.header(top, page.title, page.status(), unsaved=bool(trouble))
        if self.form:
            canvas.zones.clear()
            self.form.draw(body)
        frame.footer(bottom, self._keys(), [key for key in self.common_keys() if key.footer])
        if self.notice:
            frame.notice(body, *self.notice)

"""Text fields at the foot of the screen. A refused value keeps its text, and gets its message beside it."""

from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar, NamedTuple

from textual import events, getters
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalGroup
from textual.geometry import Region
from textual.screen import ModalScreen
from textual.strip import Strip
from textual.widgets import Input

from bayes_arcade.core.errors import InputError
from bayes_arcade.core.options import Options
from bayes_arcade.core.wording import printable
from bayes_arcade.tui.app import ArcadeApp
from bayes_arcade.tui.bindings import pair
from bayes_arcade.tui.widgets.key_bar import KeyBar
from bayes_arcade.tui.widgets.stock import Words, plain


class Field(NamedTuple):
    """One thing to type, with a line of help and the text that it starts with."""

    name: str
    help: str
    text: str = ""


class _Input(Input):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", "apply"),
        Binding("ctrl+u", "delete_left_all", "clear"),
        Binding("shift+backspace", "delete_left", show=False),
    ]

    @property
    def content_width(self) -> int:
        # Textual lays the whole screen out again whenever this changes.
        return max(super().content_width, self.size.width)


class Form(ModalScreen[None]):
    """`submit` gets each field's text by its name, and raises InputError to refuse."""

    arcade = getters.app(ArcadeApp)
    BINDINGS: ClassVar[list[BindingType]] = [
        *pair("up down", "move", "field"),
        Binding("escape", "cancel", "cancel"),
    ]
    AUTO_FOCUS = "Input"

    def __init__(self, title: str, fields: Sequence[Field], submit: Callable[[dict[str, str]], None]) -> None:
        super().__init__()
        self._title, self._fields, self._submit = title, fields, submit
        self._note = Words(fields[0].help, id="note")

    @classmethod
    def single(cls, title: str, field: Field, submit: Callable[[str], None]) -> "Form":
        """With one field."""
        return cls(title, [field], lambda texts: submit(texts[field.name]))

    @classmethod
    def of_options(
        cls, options: Options, texts: Mapping[str, str], apply: Callable[[Options], None]
    ) -> "Form":
        """Some of a model's command-line options, as fields."""
        known = map(options.option, texts)
        fields = [Field(one.name, f"{one.help} (such as {one.example})", texts[one.name]) for one in known]
        return cls("Edit the model", fields, lambda typed: apply(options.from_fields(typed)))

    def open(self, app: ArcadeApp) -> None:
        """Show it, or one like it that is already mounted, and keep later keys for it."""
        form = app.kept((Form, *(field.name for field in self._fields), app.theme), lambda: self)
        if form is not self:
            form._become(self)
        app.paint_after(app.push_screen(form))

    def compose(self) -> ComposeResult:
        width = max(len(field.name) for field in self._fields) + 2
        with VerticalGroup(id="form") as box:
            box.border_title = plain(self._title)
            for field in self._fields:
                label = Words(field.name, classes="label")
                label.styles.width = width
                entry = _Input(printable(field.text), name=field.name, select_on_focus=False, compact=True)
                entry.cursor_blink = False
                yield HorizontalGroup(label, entry)
            yield self._note
        yield KeyBar(show_command_palette=False)

    def render_lines(self, crop: Region) -> list[Strip]:
        # Textual would pass the screen below through Rich, to tint it, which takes several times as long.
        below = self.app.screen_stack[self.app.screen_stack.index(self) - 1]
        band = Region(0, crop.y, self.size.width, crop.height)
        rows = below._compositor._render_chops(band, band.line_range.__contains__)[crop.y : crop.bottom]
        return [Strip.join(row.values()).crop(crop.x, crop.right) for row in rows]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "move" or len(self._fields) > 1

    def action_move(self, step: int) -> None:
        self._note.remove_class("error")
        (self.focus_next if step > 0 else self.focus_previous)()

    def action_cancel(self) -> None:
        self.arcade.hold_input(self.dismiss())

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False  # each theme has forms of its own

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        for field, label in zip(self._fields, self.query(".label")):
            label.set_class(field.name == event.widget.name, "chosen")
        if not self._note.has_class("error"):
            self._explain(next(field.help for field in self._fields if field.name == event.widget.name))

    def on_input_changed(self, event: Input.Changed) -> None:
        most = self.arcade.visit.limits.longest_field
        if len(event.value) > most:
            with event.input.prevent(Input.Changed):
                event.input.value = event.value[: most + 1]
            self._explain(f"That is too long: a field holds {most:,} characters.", is_error=True)
        elif event.input.has_focus:
            self._explain(next(field.help for field in self._fields if field.name == event.input.name))

    def on_input_submitted(self) -> None:
        entries = {entry.name or "": entry for entry in self.query(Input)}
        try:
            most = self.arcade.visit.limits.longest_field
            if any(len(entry.value) > most for entry in entries.values()):
                raise InputError(f"That is too long: a field holds {most:,} characters.")
            self._submit({name: entry.value.strip() for name, entry in entries.items()})
        except InputError as error:
            at_fault = entries.get(error.place.removeprefix("--"))
            message = error.problem if at_fault else self.arcade.visit.explain(error)
            self._explain(message.replace("--", ""), is_error=True)
            if at_fault:
                self.set_focus(at_fault)
        else:
            self.action_cancel()

    def _become(self, other: "Form") -> None:
        self._title, self._fields, self._submit = other._title, other._fields, other._submit
        self.query_one("#form").border_title = plain(self._title)
        entries = list(self.query(Input))
        for field, entry in zip(self._fields, entries):
            with entry.prevent(Input.Changed):
                entry.value = printable(field.text)
                entry.cursor_position = len(entry.value)
        self.set_focus(entries[0])
        self._explain(self._fields[0].help)

    def _explain(self, text: str, *, is_error: bool = False) -> None:
        self._note.say(text)
        if is_error != self._note.has_class("error"):
            self._note.toggle_class("error")

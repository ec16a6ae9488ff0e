"""What every screen has: a title bar, a body, a footer of keys, and a way to show its state."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar

from textual import events, getters
from textual.app import ComposeResult
from textual.binding import ActiveBinding, Binding, BindingType
from textual.screen import ModalScreen, Screen
from textual.timer import Timer

from bayes_arcade.tui.app import ArcadeApp
from bayes_arcade.tui.bindings import action_name, relabelled
from bayes_arcade.tui.drawing.canvas import Area
from bayes_arcade.tui.drawing.palette import Ink
from bayes_arcade.tui.widgets.canvas_view import CanvasView
from bayes_arcade.tui.widgets.key_bar import KeyBar

if TYPE_CHECKING:
    from bayes_arcade.core.session import Session, Step

ROOM_FOR_EVERY_KEY = 150  # columns
LARGE = (120, 38)  # columns and rows
FRAME_SECONDS = 0.05


class ArcadeScreen(Screen[None], inherit_bindings=False):
    """Actions only change state. The app calls `redraw` once it has handled the input that is waiting."""

    arcade = getters.app(ArcadeApp)
    topic = "home"  # its page in assets/help
    is_root: ClassVar[bool] = False  # there is nothing to go back to
    # A screen of a match shows one step of its session, and is replaced when the session moves on.
    session: "Session | None" = None
    step: "Step | None" = None
    frame = 0  # of an animation, counting down
    _animation: Timer | None = None
    _keys_shown: object = None
    _labels: Mapping[str, str] = {}
    _styled_for: str | None = None  # the theme

    @property
    def is_large(self) -> bool:
        """Whether the window has room for more than the screen needs."""
        return self.app.size.width >= LARGE[0] and self.app.size.height >= LARGE[1]

    def heading(self) -> str:
        """The left of the title bar."""
        raise NotImplementedError

    def status(self) -> str:
        """The right of the title bar."""
        return ""

    def body(self) -> ComposeResult:
        """The widgets between the title bar and the footer: by default, one canvas that `draw` fills."""
        yield CanvasView(lambda area: self.draw(area.part(x=1, width=area.width - 2)), id="body")

    def draw(self, area: Area) -> None:
        """The whole body, from the screen's state."""

    def labels(self) -> Mapping[str, str]:
        """By action: names for its keys that depend on the state. With an empty name, a key is turned off."""
        return {}

    def working(self) -> str:
        """Where the numbers now on screen come from, for the help."""
        return ""

    def typed(self, text: str) -> bool:
        """Take a character or a paste that is meant for a field, and say whether it was."""
        return False

    def opened(self) -> None:
        """It is about to be shown, whether it is new or is being used again."""

    def on_mount(self) -> None:
        self.opened()

    def resumed(self) -> None:
        """The screen above has closed."""

    def animate_frames(self, frames: int) -> None:
        """Count `frame` down from here, drawing each, unless the player has turned that off."""
        self._stop_animation()
        if self.arcade.visit.settings["animations"] == "on":
            self.frame, self._animation = frames, self.set_interval(FRAME_SECONDS, self._next_frame)

    def before_input(self) -> None:
        """A key, a paste or a click is about to be handled. It skips whatever is moving."""
        self._stop_animation()

    def redraw(self) -> None:
        """Bring the canvases and the footer up to date."""
        for view in self.query(CanvasView):
            view.redraw()
        keys = (self.labels(), self.size.width >= ROOM_FOR_EVERY_KEY)
        if keys != self._keys_shown and self._keys_shown is not None:
            self.query_one(KeyBar).update_keys()
        self._keys_shown = keys

    def compose(self) -> ComposeResult:
        yield CanvasView(self._draw_title, id="title")
        yield from self.body()
        yield KeyBar(show_command_palette=not self.is_root)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return (self._labels or self.labels()).get(action) != ""

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        labels, is_wide = self.labels(), self.app.size.width >= ROOM_FOR_EVERY_KEY
        self._keys_shown = (labels, is_wide)
        found = {}
        self._labels = labels  # Textual checks each action in turn
        try:
            bindings = super().active_bindings
        finally:
            self._labels = {}
        for key, active in bindings.items():
            binding = active.binding
            if active.node is self and binding.description:
                binding = relabelled(binding, labels.get(action_name(binding), binding.description))
                binding = replace(binding, show=binding.show or is_wide)
            elif binding.action == "quit":
                binding = replace(binding, show=binding.show and self.is_root)
            found[key] = active._replace(binding=binding)
        return found

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        # Textual would work out every style again, which only a change of theme calls for.
        event.refresh_styles = self._styled_for not in (None, self.app.theme)
        self._styled_for = self.app.theme

    def on_key(self, event: events.Key) -> None:
        if event.is_printable and event.character and self.typed(event.character):
            event.stop()

    def on_paste(self, event: events.Paste) -> None:
        if event.text:
            self.typed(event.text)

    def extra(self, draw: Callable[[Area], None], id: str = "extra") -> CanvasView:
        """A canvas that is there only while the window is large."""
        view = CanvasView(draw, id=id)
        view.display = self.is_large
        return view.add_class("extra", update=False)

    def on_resize(self) -> None:
        for view in self.query(".extra"):
            view.display = self.is_large

    def _next_frame(self) -> None:
        self.frame -= 1
        if self.frame <= 0:
            self._stop_animation()
        self.redraw()

    def _stop_animation(self) -> None:
        self.frame = 0
        if self._animation:
            self._animation.stop()
            self._animation = None

    def _compositor_refresh(self) -> None:
        # Textual would render a frame that is to be thrown away, or painted over at once.
        self._repaint_required |= self.app._batch_count > 0
        if not self._repaint_required:
            super()._compositor_refresh()

    def _draw_title(self, area: Area) -> None:
        title, status = self.heading(), self.status()
        area.fill(" ", Ink.BAR)
        end = area.right(0, " not saving ", Ink.ALERT) if self.arcade.visit.trouble else area.width
        if len(status) < end - 20:
            end = area.right(0, status, Ink.BAR, end - 1)
        if len(title) > end - 3 and title.count(" · ") > 1:
            title = title.partition(" · ")[2]
        area.text(1, 0, title, Ink.BAR_STRONG, width=end - 3)


class TooSmall(ModalScreen[None]):
    """Covers the game, and keeps keys from it, until the window is large enough."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("q", "app.quit")]

    def __init__(self, smallest: tuple[int, int]) -> None:
        super().__init__()
        self._smallest = smallest

    def compose(self) -> ComposeResult:
        yield CanvasView(self._draw)

    def _draw(self, area: Area) -> None:
        text = "This window is {}x{}. Make it at least {}x{}. Your game is kept; q quits."
        area.part(y=max(area.height // 2 - 2, 0)).paragraph(
            text.format(area.width, area.height, *self._smallest)
        )

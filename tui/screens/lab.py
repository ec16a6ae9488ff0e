"""What every lab has: views on tabs, and the coach."""

from collections.abc import Callable, Hashable
from functools import partial

from bayes_arcade.core.games.generic.coaching import Position, advise
from bayes_arcade.tui.drawing import controls
from bayes_arcade.tui.drawing.canvas import Area
from bayes_arcade.tui.screens.base import ArcadeScreen
from bayes_arcade.tui.visit import Limits


class Lab(ArcadeScreen):
    """An unscored workbench. A game's `lab` module names its own as LAB, made from a model and a seed."""

    view = 0
    is_coaching = False
    echo = ""  # what was read from a data file, to tell on opening
    _is_thinking = False
    _advice: tuple[Hashable, str] = (None, "")  # the state that it is about, and the sentence

    def views(self) -> dict[str, Callable[[Area], None]]:
        """How to draw each, by the name on its tab."""
        return {}

    def show_view(self, view: int) -> None:
        """Turn to a view, going round at the end."""
        self.view = view % len(self.views())

    def draw_view(self, area: Area, gap: int = 0) -> None:
        """The tabs, and the chosen view below them."""
        views = self.views()
        controls.tabs(area.row(0), list(views), self.view, self.show_view)
        list(views.values())[self.view](area.part(y=1 + gap))

    def coach_says(self, state: Hashable, position: Callable[[], Position]) -> str:
        """Asks about one state at a time, on a thread, so that a held key never builds a queue."""
        about, sentence = self._advice
        if about != state and not self._is_thinking:
            self._is_thinking = True
            job = self.arcade.aside(
                partial(_advise_in_turn, position, self.arcade.visit.limits), may_wait=True
            )
            job.add_done_callback(
                lambda done: done.cancelled() or self.call_later(self._advised, state, done.result)
            )
        return f"Coach: {sentence if about == state else 'thinking…'}"

    def on_mount(self) -> None:
        if self.echo:
            self.arcade.tell(self.echo)

    def action_next_view(self) -> None:
        self.show_view(self.view + 1)

    def action_coach(self) -> None:
        self.is_coaching = not self.is_coaching

    def _advised(self, state: Hashable, sentence: Callable[[], str]) -> None:
        self._advice, self._is_thinking = (state, sentence()), False
        self.redraw()


def _advise_in_turn(position: Callable[[], Position], limits: Limits) -> str:
    with limits.turn():
        return advise(position, limits.search_share)

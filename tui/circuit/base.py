"""What the screens of a run share."""

from textual.binding import Binding

from bayes_arcade.core.circuit.session import RunSession
from bayes_arcade.tui.circuit import words
from bayes_arcade.tui.routes import ToDeck, ToRun
from bayes_arcade.tui.screens.base import ArcadeScreen

# The last of a LiveScreen's keys.
LIVE_KEYS = (Binding("d", "deck", "deck"), Binding("g", "give_up", "give up", show=False))


class RunScreen(ArcadeScreen):
    """One stage of a run."""

    topic = "circuit"

    def __init__(self, run_session: RunSession) -> None:
        super().__init__()
        self.run_session = run_session

    def heading(self) -> str:
        return f"The circuit · {words.place(self.run_session)}"

    def status(self) -> str:
        return words.start(self.run_session)

    def follow(self) -> None:
        """Go to the screen of the stage that the run has now reached."""
        self.tell_news()
        self.arcade.go(ToRun(self.run_session), in_place=True)

    def tell_news(self) -> None:
        """Of the latest change, if there is any."""
        if self.run_session.news:
            self.arcade.tell(self.run_session.news)


class LiveScreen(RunScreen):
    """A table or a shop: the run is still going."""

    # How many inputs there have been, and the one at which giving up was asked for.
    _inputs, _asked_at = 0, -2

    def before_input(self) -> None:
        super().before_input()
        self._inputs += 1

    def action_deck(self) -> None:
        self.arcade.go(ToDeck(self.run_session))

    def action_give_up(self) -> None:
        if self._asked_at == self._inputs - 1:
            self.run_session.give_up()
            self.follow()
        else:
            self._asked_at = self._inputs
            self.arcade.tell("Press g again to give up this run. To leave it for later, press esc.")

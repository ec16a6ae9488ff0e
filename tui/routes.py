"""Where a screen can ask to go. `navigation` decides which screen each one is."""

from enum import Enum, auto
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from bayes_arcade.core.player import Player

if TYPE_CHECKING:
    from bayes_arcade.core.circuit.session import RunSession
    from bayes_arcade.core.games.model import Model
    from bayes_arcade.core.play.debrief import Debrief
    from bayes_arcade.core.session import Session


class Place(Enum):
    """A screen that needs nothing to open it."""

    HOME = auto()
    LESSONS = auto()
    SCHOOL = auto()
    LABS = auto()
    STORIES = auto()
    CIRCUIT = auto()  # the unfinished run, or else the way into a new one
    LOBBY = auto()
    CASEBOOK = auto()
    OPTIONS = auto()
    PROFILE = auto()
    HELP = auto()


class ToMatch(NamedTuple):
    """Wherever the match stands."""

    session: "Session"


class ToRun(NamedTuple):
    """Wherever a run of the circuit stands."""

    session: "RunSession"


class ToDeck(NamedTuple):
    """A run's cards and charms, perhaps to choose a card for the shop."""

    session: "RunSession"
    service: Literal["sharpen", "drop"] | None = None


class ToDebrief(NamedTuple):
    """A look back at a round."""

    debrief: "Debrief"


class ToLab(NamedTuple):
    """A model's lab."""

    model: "Model"
    seed: str


class ToShippedLab(NamedTuple):
    """A game's lab or a story's, and never a file that happens to share its name."""

    name: str
    has_example: bool = False  # a story's own observations are already made


Route: TypeAlias = Place | ToMatch | ToRun | ToDeck | ToDebrief | ToLab | ToShippedLab


def carry_on(player: Player) -> Route:
    """Take up what the home screen offers."""
    run = player.progress().run
    return ToRun(player.resume_run(run.id)) if run else ToMatch(player.carry_on())

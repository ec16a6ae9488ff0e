"""Where a screen can ask to go. `navigation` decides which screen each one is."""

from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

if TYPE_CHECKING:
    from bayes_arcade.core.games.model import Model
    from bayes_arcade.core.play.debrief import Debrief
    from bayes_arcade.core.session import Session


class Place(Enum):
    """A screen that needs nothing to open it."""

    HOME = auto()
    STORIES = auto()
    CASEBOOK = auto()
    OPTIONS = auto()
    PROFILE = auto()
    HELP = auto()


class ToMatch(NamedTuple):
    """Wherever the match stands."""

    session: "Session"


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


Route: TypeAlias = Place | ToMatch | ToDebrief | ToLab | ToShippedLab

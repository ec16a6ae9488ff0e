"""Who is at the terminal, within which limits, and how they like it to look."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field

from bayes_arcade.core.errors import InputError
from bayes_arcade.core.player import Player
from bayes_arcade.core.storage.store import StoreError

TELL_THE_TEACHER = "Progress is not being saved: tell your teacher."
DEFAULT_SETTINGS = {"theme": "dark", "animations": "on", "characters": "unicode"}


@dataclass(frozen=True, kw_only=True)
class Limits:
    """How much one player may ask of the machine."""

    longest_field: int = 200_000
    largest_model: int = 10**7  # hypotheses x outcomes, for a model edited in a lab
    search_share: float = 1.0  # of the coach's usual cap
    has_animations: bool = True  # unless the player has chosen
    turn: Callable[[], AbstractContextManager[object]] = nullcontext  # held while a lab's coach thinks


@dataclass
class Visit:
    """What the screens and line mode both need to know of the player."""

    player: Player
    student: str = ""  # a remote player, who is offered nothing that touches the host
    limits: Limits = field(default_factory=Limits)
    ascii_only: bool = False  # whatever the saved setting is
    parting: list[str] = field(default_factory=list)  # a case's result, to print on leaving

    def __post_init__(self) -> None:
        animations = {} if self.limits.has_animations else {"animations": "off"}
        self.settings = DEFAULT_SETTINGS | animations | self.player.store.settings()
        if self.ascii_only:
            self.settings["characters"] = "ascii"

    @property
    def is_ascii(self) -> bool:
        """Whether to draw in ASCII."""
        return self.settings["characters"] == "ascii"

    @property
    def trouble(self) -> str:
        """Why progress is not being saved. A student is not told where the host keeps its files."""
        trouble = self.player.store.trouble
        return TELL_THE_TEACHER if trouble and self.student else trouble

    def choose(self, setting: str, value: str) -> None:
        """Change a setting, and save it."""
        self.settings[setting] = value
        self.player.store.remember(setting, value)

    def explain(self, error: InputError) -> str:
        """An error, as this player may see it."""
        return TELL_THE_TEACHER if self.student and isinstance(error, StoreError) else str(error)

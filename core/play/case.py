"""A round's resolved set-up, and its moves."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from bayes_arcade.core.inference.scenario import Scenario

# A chance is graded; a forecast is graded and paid; a ratio is an L; a count is out of 100.
QuestionKind = Literal["chance", "forecast", "ratio", "count", "choice"]
# The scales are loaded for the player; or only with the prior; or by the player, who is shown each clue's
# chances; or they are left empty. A guess has none at all.
Help = Literal["worked", "started", "placed", "head", "guess"]


class Move(NamedTuple):
    """One thing that a player does."""

    kind: Literal["see", "buy", "call", "answer", "hint", "chips"]
    value: float = 0  # which test, which call, the answer, how many chips, or 1 for a hint that is free
    clue: int = 0  # for chips: the row of the scales, by its key, and the pan
    pan: int = 0


@dataclass(frozen=True)
class Question:
    """Something to estimate or choose, with its exact answer."""

    kind: QuestionKind
    prompt: str
    after: int  # asked once this many observations are seen
    exact: float  # a probability (for a ratio too), a count or an option
    why: str  # the working that leads to it
    about: int = 0
    prior: float = 0.5
    lures: dict[str, float] = field(default_factory=dict)  # the answer that each known slip gives
    options: tuple[str, ...] = ()
    losses: tuple[float, ...] = ()  # for each option
    most: int = 100  # the largest count
    # Of all cases: true with this evidence, true without, false with, false without.
    shares: tuple[float, ...] = ()
    start: float | None = None  # the chance last revealed, where that is not the prior
    label: str = ""  # what a count or a choice is about, in a word or two


@dataclass(frozen=True, eq=False)
class Case:
    """A round with all its luck settled: the truth, and every outcome to come."""

    game: str
    scenario: Scenario
    story: str
    truth: int
    given: tuple[int, ...] = ()  # free evidence, which comes before any decision
    shown: int = 0  # how much of it is on the table from the start
    deck: tuple[tuple[int, ...], ...] = ()  # the outcomes that each test will give, in order
    questions: tuple[Question, ...] = ()  # asked during the free evidence
    live: bool = False  # the posterior is on screen throughout
    ask: str = ""  # the question asked about {} between the call and the reveal
    ask_after: int | None = None  # and once before, after this many purchases
    about_call: bool = False  # ask about the called answer, not the first that is still possible
    noun: str = "case"
    negatives: bool = False  # each test's second outcome is a negative finding
    lures: dict[str, float] = field(default_factory=dict)  # what slips particular to this case would say
    help: Help = "head"
    pans: dict[str, tuple[int, ...]] = field(default_factory=dict)  # to weigh, if not the answers
    is_warm_up: bool = False  # it loses nothing towards the stars
    props: dict[str, Any] = field(default_factory=dict)  # the game's Props: public facts for its art

"""The saved form of a round: MessagePack, which keeps infinities and every digit.

These classes are the format, and the game's own classes are not. A field that is unknown or missing is an
error, so nothing is dropped in silence. To change one, raise VERSION and add a step to `migrations`.
"""

from typing import Any, Literal

import msgspec

VERSION = 3


class Record(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The base of every saved record."""


class TestRecord(Record, frozen=True):
    """A kind of evidence."""

    name: str
    outcomes: tuple[str, ...]
    log_chances: list[list[float]]
    cost: float
    once: bool
    hours: float
    after: tuple[int, ...]


class RowRecord(Record, frozen=True):
    """A node's chances under some conditions."""

    when: dict[str, tuple[int, ...]]
    logs: tuple[float, ...]


class NodeRecord(Record, frozen=True):
    """The truth, a cause or a test."""

    name: str
    outcomes: tuple[str, ...]
    rows: tuple[RowRecord, ...]


class NetworkRecord(Record, frozen=True):
    """Hidden causes, as their file stated them."""

    truth: NodeRecord
    causes: tuple[NodeRecord, ...]
    tests: tuple[NodeRecord, ...]
    sums: dict[str, tuple[int, ...]]


class ScenarioRecord(Record, frozen=True):
    """Hypotheses, tests and payoffs."""

    title: str
    hypotheses: tuple[str, ...]
    log_prior: list[float]
    tests: tuple[TestRecord, ...]
    story: str
    payoffs: dict[str, list[float]]
    limit: int | None
    sums: dict[str, tuple[int, ...]]
    forecast: bool
    hours: float | None
    network: NetworkRecord | None
    worlds: dict[str, tuple[int, ...]]


class QuestionRecord(Record, frozen=True):
    """A question with its exact answer."""

    kind: Literal["chance", "forecast", "ratio", "count", "choice"]
    prompt: str
    after: int
    exact: float
    why: str
    about: int
    prior: float
    lures: dict[str, float]
    options: tuple[str, ...]
    losses: tuple[float, ...]
    most: int
    shares: tuple[float, ...]
    start: float | None
    label: str


class CaseRecord(Record, frozen=True):
    """A round as it was dealt."""

    version: int
    game: str
    scenario: ScenarioRecord
    story: str
    truth: int
    given: tuple[int, ...]
    shown: int
    deck: tuple[tuple[int, ...], ...]
    questions: tuple[QuestionRecord, ...]
    live: bool
    ask: str
    ask_after: int | None
    about_call: bool
    noun: str
    negatives: bool
    lures: dict[str, float]
    help: Literal["worked", "started", "placed", "head", "guess"]
    pans: dict[str, tuple[int, ...]]
    is_warm_up: bool
    props: dict[str, Any]  # each game's own, and checked against its Props when they are used


class LedgerRecord(Record, frozen=True):
    """A round's score and its parts."""

    score: float
    par: float
    luck: float
    loss: float
    estimate_loss: float
    shortfall: float


class DecisionRecord(Record, frozen=True):
    """A graded move."""

    step: int
    move: str
    value: float
    best: str
    best_value: float
    grade: str
    why: str


class MarkRecord(Record, frozen=True):
    """A graded answer."""

    question: QuestionRecord
    answer: float
    loss: float
    slip: str


class ReviewRecord(Record, frozen=True):
    """A finished round's debrief."""

    version: int
    events: tuple[int, ...]
    call: int | None
    ledger: LedgerRecord
    decisions: tuple[DecisionRecord, ...]
    marks: tuple[MarkRecord, ...]
    sentence: str
    assisted: bool
    perfect: tuple[int, ...]
    bots: dict[str, LedgerRecord]

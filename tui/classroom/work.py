"""Each student's work on a lesson, read from their store, and how the class ranks."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from bayes_arcade.core.errors import InputError
from bayes_arcade.core.games.registry import all_levels
from bayes_arcade.core.inference.belief import logit
from bayes_arcade.core.play.assignment import Assignment
from bayes_arcade.core.play.levels import MIXED
from bayes_arcade.core.play.slips import SLIPS
from bayes_arcade.core.storage.store import Store
from bayes_arcade.core.wording import percent, times
from bayes_arcade.tui.classroom.roster import Roster

OLD = " (old)"  # marks work on a level as it was before it was reworked


class Attempt(NamedTuple):
    """A student's first match of one level on the lesson's seed."""

    rounds: int
    of: int
    loss: float
    score: float
    luck: float
    assisted: bool
    stars: int | None
    revision: int

    @property
    def merit(self) -> float:
        """A round is worth 1 if its level is played perfectly, and next to nothing if carelessly."""
        return 0 if self.assisted else self.rounds / (1 + max(self.loss, 0) / self.rounds)


class Asked(NamedTuple):
    """A question. Students who bought different evidence were asked different ones."""

    level: str
    revision: int
    round: int
    position: int
    prompt: str
    exact: float  # as a chance, like its answers
    prior: float | None  # only where a likelihood ratio was asked for

    @property
    def place(self) -> str:
        """Its level and round."""
        return f"{self.level}{'' if is_current(self.level, self.revision) else OLD} round {self.round + 1}"

    def log_ratio(self, chance: float) -> float:
        """The likelihood ratio that leads to this chance."""
        return logit(chance) - logit(self.prior or 0.5)

    def worded(self, chance: float) -> str:
        """An answer, in the terms in which it was asked for."""
        return percent(chance) if self.prior is None else f"L = {times(self.log_ratio(chance))}"


Questions = list[tuple[Asked, list[float]]]  # each with the class's answers


@dataclass
class Work:
    """One student's."""

    name: str
    attempts: dict[str, Attempt] = field(default_factory=dict)
    answers: dict[Asked, float] = field(default_factory=dict)
    slips: list[tuple[str, int, str]] = field(default_factory=list)  # the level, its revision, the slip
    trouble: str = ""  # why it could not be read

    @property
    def rounds(self) -> int:
        """How many are finished."""
        return sum(attempt.rounds for attempt in self.attempts.values())

    @property
    def merit(self) -> float:
        """What ranks go by."""
        return round(sum(attempt.merit for attempt in self.attempts.values()), 6)

    @property
    def has_old_work(self) -> bool:
        """Whether any of it is on a revision of a level that has since been reworked."""
        return not all(is_current(key, attempt.revision) for key, attempt in self.attempts.items())

    def can_rank_with(self, other: "Work") -> bool:
        """Only if they met the same cases in every level that they both played."""
        shared = self.attempts.keys() & other.attempts.keys()
        return all(self.attempts[key].revision == other.attempts[key].revision != MIXED for key in shared)

    @property
    def loss(self) -> float | None:
        """A round, over the levels played without a hint."""
        clean = [attempt for attempt in self.attempts.values() if not attempt.assisted]
        return sum(one.loss for one in clean) / sum(one.rounds for one in clean) if clean else None


def read_work(roster: Roster, assignment: Assignment, name: str, *, assigned_only: bool = False) -> Work:
    """Work on a level that was later dropped keeps its credit, unless `assigned_only`."""

    def counts(key: str, seed: str) -> bool:
        return assignment.counts(key, seed, practice=False) and (
            assignment.includes(key) or not assigned_only
        )

    work = Work(name)
    first = "JOIN matches ON id = match WHERE NOT practice AND level > 0"
    try:
        student = roster.student(name)
        work.name = student.name if student else name
        with closing(Store.for_reading(roster.store_path(name))) as store:
            attempts = store.rows(
                f"""SELECT game || ':' || level, seed, count(*), rounds,
                sum(results.shortfall), sum(results.score), sum(luck), matches.assisted, stars, revision
                FROM results {first} GROUP BY id"""
            )
            estimates = store.rows(
                f"""SELECT seed, answer, kind, slip, game || ':' || level, revision, round, position, prompt,
                round(exact, 9), CASE kind WHEN 'ratio' THEN round(prior, 9) END
                FROM estimates JOIN results USING (match, round) {first} AND NOT results.assisted"""
            )
    except InputError as error:
        work.trouble = str(error)
        return work
    work.attempts = {key: Attempt(*attempt) for key, seed, *attempt in attempts if counts(key, seed)}
    for seed, answer, kind, slip, *question in estimates:
        asked = Asked(*question)
        if counts(asked.level, seed):
            if slip in SLIPS:
                work.slips.append((asked.level, asked.revision, slip))
            if kind not in ("count", "choice"):
                work.answers[asked] = answer
    return work


def ranked(works: Sequence[Work]) -> list[tuple[int | None, Work]]:
    """By merit. Ties share a rank, and a student with no unhinted round has none.

    Work on an old revision comes last, and is ranked only against work like it.
    """
    order = sorted(works, key=lambda work: (work.has_old_work, -work.merit, work.name.lower()))
    current, old = (
        [(work.merit, work) for work in order if work.has_old_work == one] for one in (False, True)
    )
    merits = [merit for merit, _ in current]
    ranks = [merits.index(merit) + 1 for merit in merits]
    ranks += [
        1 + sum(theirs > merit and work.can_rank_with(other) for theirs, other in old) for merit, work in old
    ]
    return [(rank if work.merit else None, work) for rank, work in zip(ranks, order)]


def is_current(key: str, revision: int) -> bool:
    """Whether the level is still dealt as it was in this revision."""
    return revision == _revisions()[key]


@cache
def _revisions() -> dict[str, int]:
    return {level.key: level.revision for level in all_levels()}


def questions(assignment: Assignment, works: Sequence[Work]) -> Questions:
    """In the order of the lesson."""
    answers: dict[Asked, list[float]] = {}
    for work in works:
        for asked, answer in work.answers.items():
            answers.setdefault(asked, []).append(answer)
    order = [level.key for level in (*assignment.levels, *all_levels())]
    return sorted(answers.items(), key=lambda item: (order.index(item[0].level), item[0][1:6]))

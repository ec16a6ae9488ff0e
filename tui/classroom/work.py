"""Each student's work on a lesson, read from their store, and how the class ranks."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate, groupby
from typing import NamedTuple

from bayes_arcade.core.errors import InputError
from bayes_arcade.core.games.registry import all_levels
from bayes_arcade.core.inference.belief import logistic, logit
from bayes_arcade.core.play.assignment import Deal, mark
from bayes_arcade.core.play.levels import MIXED
from bayes_arcade.core.play.slips import SLIPS
from bayes_arcade.core.storage.store import Store
from bayes_arcade.core.wording import percent, points, times
from bayes_arcade.tui.classroom import marking
from bayes_arcade.tui.classroom.lesson import Lesson
from bayes_arcade.tui.classroom.roster import Roster, key_of

OLD = " (old)"  # marks work on a level as it was before it was reworked
ERRORS = "Each had a case of their own. How many points too high or low was their estimate?"
RATIO_ERRORS = "Each had a case of their own. How many times too high or low was their L?"


class Attempt(NamedTuple):
    """A student's first match of one task on its seed."""

    rounds: int
    of: int
    losses: list[float]  # of the marked rounds in which no hint was paid for
    score: float
    luck: float
    assisted: bool
    stars: int | None
    revision: int
    mark: float  # out of 100
    worked: tuple[float, float]  # when its first round was finished, and its latest

    @property
    def loss_a_round(self) -> float:
        """0 if none was judged."""
        return sum(self.losses) / (len(self.losses) or 1)

    @property
    def merit(self) -> float:
        """A round is worth 1 if its task is played perfectly, and next to nothing if carelessly.

        It is the best that it has been, or a student would gain by stopping.
        """
        so_far = enumerate(accumulate(self.losses), 1)
        return max((rounds / (1 + max(lost, 0) / rounds) for rounds, lost in so_far), default=0)


class Asked(NamedTuple):
    """A question. Students who bought different evidence were asked different ones."""

    level: str
    revision: int
    round: int
    position: int
    prompt: str
    exact: float  # as a chance, like its answers
    prior: float | None  # only where a likelihood ratio was asked for
    # In a marked lesson each student is asked about a case of their own. Answers are then kept as errors, as
    # if the exact answer were 0 or, for a ratio, 1.
    is_error: bool = False

    @property
    def place(self) -> str:
        """Its level and round."""
        return f"{self.level}{'' if is_current(self.level, self.revision) else OLD} round {self.round + 1}"

    def log_ratio(self, chance: float) -> float:
        """The likelihood ratio that leads to this chance."""
        return logit(chance) - logit(self.prior or 0.5)

    def worded(self, chance: float) -> str:
        """An answer, in the terms in which it was asked for."""
        if self.prior is None:
            return f"{points(100 * chance, signed=True)} points" if self.is_error else percent(chance)
        return f"{'×' if self.is_error else 'L = '}{times(self.log_ratio(chance))}"

    def as_error(self, chance: float) -> tuple["Asked", float]:
        """The question as the whole class shares it, and how far out this answer was."""
        if self.prior is None:
            return self._replace(prompt=ERRORS, exact=0, is_error=True), chance - self.exact
        shared = self._replace(prompt=RATIO_ERRORS, exact=0.5, prior=0.5, is_error=True)
        return shared, logistic(logit(chance) - logit(self.exact))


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
        """A round, over those that are judged."""
        losses = [loss for attempt in self.attempts.values() for loss in attempt.losses]
        return sum(losses) / len(losses) if losses else None

    @property
    def last_worked(self) -> float | None:
        """When the latest round was finished."""
        return max((attempt.worked[1] for attempt in self.attempts.values()), default=None)


class _Result(NamedTuple):
    """A finished round, and its match."""

    match: int
    round: int
    finished: float
    shortfall: float
    score: float
    luck: float
    is_hinted: bool
    is_hint_paid: bool
    stars: int | None
    of: int
    revision: int
    deal: Deal


def read_work(roster: Roster, lesson: Lesson, name: str, *, assigned_only: bool = False) -> Work:
    """Work on a task that was later dropped keeps its credit, unless `assigned_only`."""
    work, assignment = Work(name), lesson.assignment(key_of(name))
    credited = (
        assignment.tasks if assigned_only and assignment.tasks else (*assignment.tasks, *assignment.others)
    )
    tasks = {task.deal: task for task in credited}
    try:
        student = roster.student(name)
        work.name = student.name if student else name
        with closing(Store.for_reading(roster.store_path(name))) as store:
            rows = store.rows(
                """SELECT id, round, finished, results.shortfall, results.score, luck, results.assisted,
                EXISTS (SELECT 1 FROM moves WHERE moves.match = id AND moves.round = results.round
                AND kind = 'hint' AND NOT value), stars, rounds, revision, game, level, name, seed
                FROM results JOIN matches ON id = match WHERE NOT practice ORDER BY id, round"""
            )
            estimates = store.rows(
                """SELECT match, round, answer, kind, slip, position, prompt, round(exact, 9),
                CASE kind WHEN 'ratio' THEN round(prior, 9) END FROM estimates"""
            )
    except InputError as error:
        work.trouble = str(error)
        return work
    results = (_Result._make([*row[:-4], Deal.of(*row[-4:])]) for row in rows)
    judged: dict[tuple[int, int], tuple[str, int]] = {}  # by match and round: the task's key and revision
    for deal, same in groupby((one for one in results if one.deal in tasks), lambda one: one.deal):
        task, rounds = tasks[deal], list(same)
        marked = marking.marked_rounds(task, is_marked=task.is_marked)
        work.attempts[task.key] = _attempt(rounds, marked)
        plotted = (one for one in rounds if one.round in marked or not task.is_marked)
        judged |= {one[:2]: (task.key, one.revision) for one in plotted if not one.is_hinted}
    for match, round_, answer, kind, slip, *question in estimates:
        if task_and_revision := judged.get((match, round_)):
            if slip in SLIPS:
                work.slips.append((*task_and_revision, slip))
            if kind not in ("count", "choice"):
                work.answers[Asked(*task_and_revision, round_, *question)] = answer
    return work


def _attempt(rounds: list[_Result], marked: frozenset[int]) -> Attempt:
    match, counted = rounds[0], [one for one in rounds if one.round in marked]
    losses = {one.round: one.shortfall for one in counted if not one.is_hint_paid}
    return Attempt(
        rounds=len(rounds),
        of=match.of,
        losses=list(losses.values()),
        score=sum(one.score for one in counted),
        luck=sum(one.luck for one in counted),
        assisted=any(one.is_hint_paid for one in rounds),
        stars=match.stars if marked else None,
        revision=match.revision,
        mark=mark(losses, marked) if marked else 100 * len(rounds) / match.of,
        worked=(match.finished, rounds[-1].finished),
    )


def ranked(works: Sequence[Work]) -> list[tuple[int | None, Work]]:
    """By merit. Ties share a rank, and a student with no judged round has none.

    Work on an old revision comes last, and is ranked only against work like it.
    """
    order = sorted(works, key=lambda work: (work.has_old_work, -work.merit, key_of(work.name)))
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
    return revision == _revisions().get(key, revision)


@cache
def _revisions() -> dict[str, int]:
    return {level.key: level.revision for level in all_levels()}


def questions(lesson: Lesson, works: Sequence[Work]) -> Questions:
    """In the order of the lesson."""
    answers: dict[Asked, list[float]] = {}
    for work in works:
        for one in work.answers.items():
            asked, answer = one[0].as_error(one[1]) if lesson.is_for_marks(one[0].level) else one
            answers.setdefault(asked, []).append(answer)
    order = list(dict.fromkeys([*lesson.keys, *_revisions(), *sorted(asked.level for asked in answers)]))
    return sorted(answers.items(), key=lambda item: (order.index(item[0].level), item[0][1:6]))

"""The class's results, as a table, as text and as CSV."""

import shlex
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from statistics import median
from typing import TextIO

from bayes_arcade.core.play.assignment import Assignment
from bayes_arcade.core.play.slips import SLIPS
from bayes_arcade.core.storage.profile import write_csv
from bayes_arcade.core.wording import aligned, plural, points
from bayes_arcade.tui.classroom.roster import Lesson
from bayes_arcade.tui.classroom.work import OLD, Work, questions, ranked

MERIT = "Ranks go by merit: each round is worth 1 / (1 + its level's loss)."
CSV_COLUMNS = (
    "rank student level seed rounds of loss_per_round score luck assisted stars estimates slips "
    "merit error revision"
)


def standings(assignment: Assignment, works: Sequence[Work], unsaved: Container[str] = ()) -> list[list[str]]:
    """A heading, and a row for each student in order of rank."""
    rows = [["student", "rounds", "loss", "merit", ""]]
    for rank, work in ranked(works):
        who = f"{rank or '-':>2} {work.name}{OLD if work.has_old_work else ''}"
        if work.trouble:
            rows.append([who, "?", "?", "?", "unreadable"])
            continue
        dropped = sum(one.rounds for key, one in work.attempts.items() if not assignment.includes(key))
        due = sum(level.rounds for level in assignment.levels) + dropped
        hinted = "hint" if any(attempt.assisted for attempt in work.attempts.values()) else ""
        rows.append(
            [
                who,
                f"{work.rounds}/{due}" if due else str(work.rounds),
                "-" if work.loss is None else points(work.loss),
                f"{work.merit:.1f}",
                "not saved" if work.name in unsaved else hinted,
            ]
        )
    return rows


def commonest_slips(works: Sequence[Work], level: tuple[str, int] | None = None) -> list[str]:
    """In one revision of one level, or in all, each with its count."""
    total = Counter(
        slip for work in works for key, revision, slip in work.slips if level in (None, (key, revision))
    )
    return [
        f"{count} × {SLIPS[slip].name}"
        for slip, count in sorted(total.items(), key=lambda item: (-item[1], item[0]))
    ]


def lines(lesson: Lesson, works: Sequence[Work]) -> Iterator[str]:
    """The report as text."""
    yield f"{lesson.summary}. {plural(len(works), 'student')}."
    yield "Loss is per round, on first attempts with no hint. Less is better."
    yield MERIT
    if any(work.has_old_work for work in works):
        yield f"Work marked{OLD} is on levels that have since been reworked, and is ranked apart."
    yield from ["", *aligned(standings(lesson.assignment, works))]
    yield from (f"{work.name}: {work.trouble}" for work in works if work.trouble)
    if asked := questions(lesson.assignment, works):
        rows = [["estimates", "answers", "lowest", "median", "highest", "exact"]]
        for one, said in asked:
            figures = map(one.worded, (min(said), median(said), max(said), one.exact))
            rows.append([one.place, str(len(said)), *figures])
        yield from ["", *aligned(rows)]
    if slips := commonest_slips(works):
        yield from ["", "Commonest slips:", *slips]
    if lesson.earlier:
        yield from ["", "Earlier lessons:"]
        for assign, seed in lesson.earlier:
            yield f"bayes-arcade report --assign '{assign}' --seed {shlex.quote(seed)}"


def write_table(assignment: Assignment, works: Sequence[Work], file: TextIO) -> None:
    """A row for each student and level, and one for a student who has not begun or is unreadable."""
    rows: list[dict[str, object]] = []
    for rank, work in ranked(works):
        who = {"rank": rank, "student": work.name, "seed": assignment.seed}
        if work.trouble:
            rows.append({**who, "error": work.trouble})
        elif not work.attempts:
            rows.append({**who, "rounds": 0, "of": 0, "merit": 0})
        for key, attempt in work.attempts.items():
            estimates = (
                f"round {asked.round + 1} said {asked.worded(answer)} exact {asked.worded(asked.exact)}"
                for asked, answer in sorted(work.answers.items(), key=lambda item: item[0][:4])
                if asked.level == key
            )
            rows.append(
                {
                    **who,
                    "level": key,
                    "seed": assignment.seed_of(key),
                    "rounds": attempt.rounds,
                    "of": attempt.of,
                    "loss_per_round": _rounded(attempt.loss / attempt.rounds),
                    "score": _rounded(attempt.score),
                    "luck": _rounded(attempt.luck),
                    "assisted": int(attempt.assisted),
                    "stars": attempt.stars,
                    "estimates": "; ".join(estimates),
                    "slips": "; ".join(commonest_slips([work], (key, attempt.revision))).replace("×", "x"),
                    "merit": _rounded(attempt.merit),
                    "revision": attempt.revision,
                }
            )
    columns = CSV_COLUMNS.split()
    write_csv(file, columns, ([row.get(column) for column in columns] for row in rows))


def _rounded(figure: float) -> float:
    return round(figure, 3) + 0.0  # which turns -0.0 into 0.0

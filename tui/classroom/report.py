"""The class's results, as a table, as text and as CSV."""

import shlex
import time
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from datetime import UTC, datetime
from statistics import median
from typing import TextIO

from bayes_arcade.core.files.csv_output import write_csv
from bayes_arcade.core.games.registry import all_levels
from bayes_arcade.core.play.slips import SLIPS
from bayes_arcade.core.wording import aligned, plural, points
from bayes_arcade.tui.classroom import marking
from bayes_arcade.tui.classroom.lesson import Lesson
from bayes_arcade.tui.classroom.work import OLD, Work, questions, ranked

MERIT = "Ranks go by merit: each round is worth 1 / (1 + its level's loss)."
CSV_COLUMNS = (
    "rank student level seed rounds of loss_per_round score luck assisted stars estimates slips "
    "merit error revision mark began finished"
)


def standings(lesson: Lesson, works: Sequence[Work], unsaved: Container[str] = ()) -> list[list[str]]:
    """A heading, and a row for each student in order of rank."""
    rows = [["student", "rounds", "loss", "merit", ""]]
    tasks = lesson.assignment().tasks
    for rank, work in ranked(works):
        who = f"{rank or '-':>2} {work.name}{OLD if work.has_old_work else ''}"
        if work.trouble:
            rows.append([who, "?", "?", "?", "unreadable"])
            continue
        dropped = sum(one.rounds for key, one in work.attempts.items() if tasks and key not in lesson.keys)
        due = sum(task.level.rounds for task in tasks) + dropped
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
    yield "Loss is per round, on first attempts with no paid hint. Less is better."
    yield MERIT
    if any(work.has_old_work for work in works):
        yield f"Work marked{OLD} is on levels that have since been reworked, and is ranked apart."
    yield from marking.notes(lesson)
    heading, *rows = standings(lesson, works)
    times = (_local(work.last_worked) if work.last_worked else "-" for _, work in ranked(works))
    dated = ([*row[:-1], when, row[-1]] for row, when in zip((heading, *rows), ("last worked", *times)))
    yield from ["", *aligned(list(dated))]
    yield from (f"{work.name}: {work.trouble}" for work in works if work.trouble)
    if asked := questions(lesson, works):
        rows = [
            ["errors" if lesson.is_marked else "estimates", "answers", "lowest", "median", "highest", "exact"]
        ]
        for one, said in asked:
            figures = map(one.worded, (min(said), median(said), max(said), one.exact))
            rows.append([one.place, str(len(said)), *figures])
        yield from ["", *aligned(rows)]
    if slips := commonest_slips(works):
        yield from ["", "Commonest slips:", *slips]
    if earlier := [one for one in lesson.earlier if one != (lesson.assign, lesson.seed)]:
        yield from ["", "Earlier lessons:"]
        for assign, seed in earlier:
            yield f"bayes-arcade report --assign {_quoted(assign)} --seed {shlex.quote(seed)}"


def write_table(lesson: Lesson, works: Sequence[Work], file: TextIO) -> None:
    """A row for each student and task, and one for a student who has not begun or is unreadable."""
    rows: list[dict[str, object]] = []
    for rank, work in ranked(works):
        who = {"rank": rank, "student": work.name, "seed": lesson.seed}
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
                    "seed": lesson.seed_of(key),
                    "rounds": attempt.rounds,
                    "of": attempt.of,
                    "loss_per_round": _rounded(attempt.loss_a_round),
                    "score": _rounded(attempt.score),
                    "luck": _rounded(attempt.luck),
                    "assisted": int(attempt.assisted),
                    "stars": attempt.stars,
                    "estimates": "; ".join(estimates),
                    "slips": "; ".join(commonest_slips([work], (key, attempt.revision))).replace("×", "x"),
                    "merit": _rounded(attempt.merit),
                    "revision": attempt.revision,
                    "mark": round(attempt.mark, 1),
                    "began": _utc(attempt.worked[0]),
                    "finished": _utc(attempt.worked[1]),
                }
            )
    columns = CSV_COLUMNS.split()
    write_csv(file, [columns, *([row.get(column) for column in columns] for row in rows)])


def write_gradebook(lesson: Lesson, works: Sequence[Work], file: TextIO) -> None:
    """A row for each student, in order of name. A task that they have not begun is left blank."""
    keys = lesson.keys or [
        level.key for level in all_levels() if any(level.key in work.attempts for work in works)
    ]
    rows = (
        [work.name, *(round(work.attempts[key].mark, 1) if key in work.attempts else None for key in keys)]
        for work in works
    )
    write_csv(file, [["student", *keys], *rows])


def _quoted(assign: str) -> str:
    return shlex.quote(assign) if "'" in assign else f"'{assign}'"


def _local(when: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(when))


def _utc(when: float) -> str:
    return datetime.fromtimestamp(when, UTC).isoformat(timespec="seconds")


def _rounded(figure: float) -> float:
    return round(figure, 3) + 0.0  # which turns -0.0 into 0.0

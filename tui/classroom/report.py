"""The class's results, as a table, as text and as CSV."""

import shlex
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from statistics import median
from typing import TextIO

from bayes_arcade.core.play.assignment import Assignment
from bayes_arcade.core.play.slips import SLIPS
from bayes_arcade.core.record.profile import write_csv
from bayes_arcade.core.wording import aligned, plural, points
from bayes_arcade.tui.classroom.records import Record, questions, ranked
from bayes_arcade.tui.classroom.roster import Lesson

CSV_COLUMNS = (
    "rank student level seed rounds of loss_per_round score luck assisted stars estimates slips merit error"
)


def standings(
    assignment: Assignment, records: Sequence[Record], unsaved: Container[str] = ()
) -> list[list[str]]:
    """A heading, and a row for each student in order of rank."""
    rows = [["student", "rounds", "loss", "merit", ""]]
    for rank, record in ranked(records):
        who = f"{rank or '-':>2} {record.name}"
        if record.trouble:
            rows.append([who, "?", "?", "?", "unreadable"])
            continue
        dropped = sum(one.rounds for key, one in record.attempts.items() if not assignment.includes(key))
        due = sum(level.rounds for level in assignment.levels) + dropped
        hinted = "hint" if any(attempt.assisted for attempt in record.attempts.values()) else ""
        rows.append(
            [
                who,
                f"{record.rounds}/{due}" if due else str(record.rounds),
                "-" if record.loss is None else points(record.loss),
                f"{record.merit:.1f}",
                "not saved" if record.name in unsaved else hinted,
            ]
        )
    return rows


def commonest_slips(records: Sequence[Record], level: str | None = None) -> list[str]:
    total = Counter(slip for record in records for key, slip in record.slips if level in (None, key))
    return [
        f"{count} × {SLIPS[slip].name}"
        for slip, count in sorted(total.items(), key=lambda item: (-item[1], item[0]))
    ]


def lines(lesson: Lesson, records: Sequence[Record]) -> Iterator[str]:
    yield f"{lesson.summary}. {plural(len(records), 'student')}."
    yield "Loss is per round, on first attempts with no hint. Less is better."
    yield "Ranks go by merit: each round is worth 1 / (1 + its level's loss)."
    yield from ["", *aligned(standings(lesson.assignment, records))]
    yield from (f"{record.name}: {record.trouble}" for record in records if record.trouble)
    if asked := questions(lesson.assignment, records):
        rows = [["estimates", "answers", "lowest", "median", "highest", "exact"]]
        for one, said in asked:
            figures = map(one.worded, (min(said), median(said), max(said), one.exact))
            rows.append([f"{one.level} round {one.round + 1}", str(len(said)), *figures])
        yield from ["", *aligned(rows)]
    if slips := commonest_slips(records):
        yield from ["", "Commonest slips:", *slips]
    if lesson.earlier:
        yield from ["", "Earlier lessons:"]
        for assign, seed in lesson.earlier:
            yield f"bayes-arcade report --assign '{assign}' --seed {shlex.quote(seed)}"


def write_table(assignment: Assignment, records: Sequence[Record], file: TextIO) -> None:
    """A row for each student and level, and one for a student who has not begun or is unreadable."""
    rows: list[dict[str, object]] = []
    for rank, record in ranked(records):
        who = {"rank": rank, "student": record.name, "seed": assignment.seed}
        if record.trouble:
            rows.append({**who, "error": record.trouble})
        elif not record.attempts:
            rows.append({**who, "rounds": 0, "of": 0, "merit": 0})
        for key, attempt in record.attempts.items():
            estimates = (
                f"round {asked.round + 1} said {asked.worded(answer)} exact {asked.worded(asked.exact)}"
                for asked, answer in sorted(record.answers.items(), key=lambda item: item[0][:3])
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
                    "slips": "; ".join(commonest_slips([record], key)).replace("×", "x"),
                    "merit": _rounded(attempt.merit),
                }
            )
    columns = CSV_COLUMNS.split()
    write_csv(file, columns, ([row.get(column) for column in columns] for row in rows))


def _rounded(figure: float) -> float:
    return round(figure, 3) + 0.0  # which turns -0.0 into 0.0

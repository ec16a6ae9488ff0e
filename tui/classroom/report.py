"""The class's results, read from each student's store. Only first attempts on the lesson's seed count."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from statistics import median
from typing import NamedTuple, TextIO

from bayes_arcade.core.errors import InputError
from bayes_arcade.core.play.slips import SLIPS
from bayes_arcade.core.record.profile import write_csv
from bayes_arcade.core.record.store import Store
from bayes_arcade.core.wording import aligned, percent, plural, points
from bayes_arcade.tui.classroom.roster import Lesson, Roster


class Attempt(NamedTuple):
    rounds: int
    of: int
    loss: float
    score: float
    luck: float
    assisted: bool
    stars: int | None


class Asked(NamedTuple):
    """A question. Students who bought different evidence were asked different ones."""

    level: str
    round: int
    position: int
    prompt: str
    exact: float


Questions = list[tuple[Asked, list[float]]]  # each with the class's answers


@dataclass
class Record:
    name: str
    attempts: dict[str, Attempt] = field(default_factory=dict)
    answers: dict[Asked, float] = field(default_factory=dict)
    slips: list[tuple[str, str]] = field(default_factory=list)  # the level, and the slip
    trouble: str = ""

    @property
    def rounds(self) -> int:
        return sum(attempt.rounds for attempt in self.attempts.values())

    @property
    def clean(self) -> list[Attempt]:
        return [attempt for attempt in self.attempts.values() if attempt.rounds and not attempt.assisted]

    @property
    def loss(self) -> float | None:
        """A round, over the levels played without a hint."""
        return (
            sum(one.loss for one in self.clean) / sum(one.rounds for one in self.clean)
            if self.clean
            else None
        )


def read_record(roster: Roster, lesson: Lesson, name: str) -> Record:
    record, keys = Record(name), {level.key for level in lesson.levels}
    first = "JOIN matches ON id = match WHERE seed = ? AND NOT practice"
    try:
        student = roster.student(name)
        record.name = student.name if student else name
        with closing(Store(roster.store_path(name) if roster.store_path(name).exists() else None)) as store:
            attempts = store.rows(
                f"""SELECT game || ':' || level, count(*), rounds,
                sum(results.shortfall), sum(results.score), sum(luck), max(results.assisted), stars
                FROM results {first} GROUP BY id""",
                [lesson.seed],
            )
            estimates = store.rows(
                f"""SELECT game || ':' || level, round, position, prompt, round(exact, 9), answer, kind, slip
                FROM estimates JOIN results USING (match, round) {first} AND NOT results.assisted""",
                [lesson.seed],
            )
    except InputError as error:
        record.trouble = str(error)
        return record
    record.attempts = {key: Attempt(*attempt) for key, *attempt in attempts if key in keys}
    for *asked, answer, kind, slip in (row for row in estimates if row[0] in keys):
        record.slips += [(asked[0], slip)] * (slip in SLIPS)
        if kind not in ("count", "choice"):
            record.answers[Asked(*asked)] = answer
    return record


def ranked(records: Sequence[Record]) -> list[tuple[str, Record]]:
    """More levels finished without a hint come first, and then the smaller loss. Ties share a rank."""

    def standing(record: Record) -> tuple[int, float]:
        return -sum(one.stars is not None for one in record.clean), float(
            "inf"
        ) if record.loss is None else round(record.loss, 6)

    order = sorted(records, key=lambda record: (standing(record), record.name.lower()))
    standings = [standing(record) for record in order]
    return [
        ("-" if record.loss is None else str(standings.index(standing(record)) + 1), record)
        for record in order
    ]


def standings(lesson: Lesson, records: Sequence[Record]) -> list[list[str]]:
    due = sum(level.rounds for level in lesson.assigned)
    rows = [["student", "rounds", "loss", ""]]
    for rank, record in ranked(records):
        hinted = any(attempt.assisted for attempt in record.attempts.values())
        note = "unreadable" if record.trouble else "hint" * hinted
        rows.append(
            [
                f"{rank:>2} {record.name}",
                f"{record.rounds}/{due}" if due else str(record.rounds),
                "-" if record.loss is None else points(record.loss),
                note,
            ]
        )
    return rows


def questions(lesson: Lesson, records: Sequence[Record]) -> Questions:
    answers: dict[Asked, list[float]] = {}
    for record in records:
        for asked, answer in record.answers.items():
            answers.setdefault(asked, []).append(answer)
    order = [level.key for level in lesson.levels]
    return sorted(answers.items(), key=lambda item: (order.index(item[0].level), item[0][1:]))


def commonest_slips(records: Sequence[Record], level: str | None = None) -> list[str]:
    total = Counter(slip for record in records for key, slip in record.slips if level in (None, key))
    return [
        f"{count} × {SLIPS[slip].name}"
        for slip, count in sorted(total.items(), key=lambda item: (-item[1], item[0]))
    ]


def lines(lesson: Lesson, records: Sequence[Record]) -> Iterator[str]:
    yield f"Lesson: {lesson.assign or 'any level'}, seed {lesson.seed}. {plural(len(records), 'student')}."
    yield from [
        "Loss is per round, on first attempts with no hint. Less is better.",
        "",
        *aligned(standings(lesson, records)),
    ]
    yield from (f"{record.name}: {record.trouble}" for record in records if record.trouble)
    if asked := questions(lesson, records):
        rows = [
            [
                f"{one.level} round {one.round + 1}",
                str(len(said)),
                percent(min(said)),
                percent(median(said)),
                percent(max(said)),
                percent(one.exact),
            ]
            for one, said in asked
        ]
        yield from ["", *aligned([["estimates", "answers", "lowest", "median", "highest", "exact"], *rows])]
    if slips := commonest_slips(records):
        yield from ["", "Commonest slips:", *slips]
    if lesson.earlier:
        yield from ["", "Earlier lessons:"]
        yield from (
            f"bayes-arcade report --assign '{assign}' --seed {seed}" for assign, seed in lesson.earlier
        )


def write_table(lesson: Lesson, records: Sequence[Record], file: TextIO) -> None:
    header = "rank student level seed rounds of loss_per_round score luck assisted stars estimates slips"
    rows: list[list[object]] = []
    for rank, record in ranked(records):
        for key, one in record.attempts.items() or [("", Attempt(0, 0, 0, 0, 0, False, None))]:
            estimates = "; ".join(
                f"round {asked.round + 1} said {percent(answer)} exact {percent(asked.exact)}"
                for asked, answer in sorted(record.answers.items())
                if asked.level == key
            )
            slips = "; ".join(commonest_slips([record], key)).replace("×", "x")
            figures = [
                round(figure, 3) + 0.0 for figure in (one.loss / max(one.rounds, 1), one.score, one.luck)
            ]
            who = [rank.strip("-"), record.name, key, lesson.seed, one.rounds, one.of]
            rows.append([*who, *figures, int(one.assisted), one.stars, estimates, slips])
    write_csv(file, header.split(), rows)

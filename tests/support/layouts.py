"""Known observations, written out in the many ways that people and programs save them."""

import csv
import io
from collections import Counter

SPELLINGS = [("H", "T"), ("heads", "tails"), ("1", "0"), ("TRUE", "FALSE"), ("Yes", "No"), ("t", "f")]
HEADINGS = ["result", "Outcome", "converted", "x", "seen"]
LAYOUTS = []


def layout(least_read):
    """`least_read` of 40 files must need no option, so that refusing everything cannot pass."""

    def register(write):
        write.least_read = least_read
        LAYOUTS.append(write)
        return write

    return register


def random_file(write, rng):
    """A model, a file's text, and the counts that it holds."""
    model, size = rng.choice(["coin", "coin", "die", "suppliers"]), rng.choice([3, 5, 12, 40, 300])
    outcomes = {"coin": ["H", "T"], "die": list("123456"), "suppliers": ["fail", "pass"]}[model]
    spelt = dict(zip(outcomes, rng.choice(SPELLINGS) if model == "coin" else outcomes))
    seen = rng.sample([*outcomes, *rng.choices(outcomes, k=size)], len(outcomes) + size)
    rows = write([spelt[one] for one in seen], rng)
    above = rng.choice([[], [], [["Log of the evening class"], []], [["# written by a script"]]])
    out = io.StringIO()
    writer = csv.writer(
        out,
        delimiter=rng.choice(",,;\t|"),
        lineterminator=rng.choice(["\n", "\r\n", "\n\n"]),
        quoting=csv.QUOTE_MINIMAL if above else rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    )
    writer.writerows([*above, *rows])
    return model, out.getvalue(), Counter(seen)


def _grouped(seen):
    return Counter(("AB"[index % 2], one) for index, one in enumerate(seen))


@layout(40)
def one_column(seen, rng):
    return [[rng.choice(HEADINGS)], *([one] for one in seen)]


@layout(40)
def numbered(seen, rng):
    heading, first = rng.choice([("", 0), ("", 1), ("id", 1), ("trial", 1), ("n", 1)])
    return [[heading, rng.choice(HEADINGS)], *enumerate(seen, first)]


@layout(40)
def with_other_columns(seen, rng):
    others = {
        "user_id": lambda index: 1_000 + 7 * index,
        "name": lambda index: f"person {index}",
        "age": lambda index: rng.randint(11, 60),
        "amount": lambda index: rng.choice([rng.randint(1, 500), round(rng.uniform(0, 90), 2)]),
        "date": lambda index: f"2026-03-{rng.randint(10, 28)}",
        "note": lambda index: rng.choice(["", "ok", "late, again", "two\nlines"]),
    }
    names = ["result", "user_id", *rng.sample(list(others)[1:], rng.randint(1, 4))]
    rng.shuffle(names)
    return [
        names,
        *([others[name](at) if name in others else one for name in names] for at, one in enumerate(seen)),
    ]


@layout(40)
def tally(seen, rng):
    counts = Counter(seen)
    rows = [
        [one, count, f"{count / len(seen):.0%}"] for one, count in rng.choice([sorted, list])(counts.items())
    ]
    rows += rng.choice([[], [["Total", len(seen), "100%"]]])
    width = rng.choice([2, 3])
    return [
        row[:width] for row in [[rng.choice(HEADINGS), rng.choice(["n", "Count", "Freq"]), "share"], *rows]
    ]


@layout(0)
def tally_with_an_odd_heading(seen, rng):
    return [[rng.choice(HEADINGS), rng.choice(["units", "Anzahl", "people"])], *Counter(seen).items()]


@layout(40)
def grouped_tally(seen, rng):
    rows = [[*key, count] for key, count in sorted(_grouped(seen).items())]
    return [["variant", rng.choice(HEADINGS), "n"], *rows]


@layout(0)
def grouped_tally_with_an_odd_heading(seen, rng):
    counts = _grouped(seen)
    rows = [[group, one, counts[group, one]] for one in sorted(set(seen)) for group in "AB"]
    return [["variant", rng.choice(HEADINGS), "people"], *rows]


@layout(25)
def pivot_table(seen, rng):
    counts, outcomes = _grouped(seen), sorted(set(seen))
    rows = [[group, *(counts[group, one] for one in outcomes)] for group in "AB"]
    if rng.random() < 0.3:
        return [["variant", *outcomes], *rows]
    rows.append(["Grand Total", *map(seen.count, outcomes)])
    return [["Row Labels", *outcomes, "Grand Total"], *([*row, sum(row[1:])] for row in rows)]

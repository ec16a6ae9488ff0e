"""What cells and headings look like.

A plain heading only ever settles a doubt. One that is not listed here leads to a question, not to a guess.
"""

import re
from enum import Enum, auto

from bayes_arcade.core import numbers
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.wording import folded

_MISSING = re.compile(r"|na|n/a|nan|nat|null|none|<na>|\\n|\(blank\)|[-–.?]|#n/a|#[a-z/0]+[!?]")
_NUMBER = re.compile(r"(?!\d\d?\.\d\d?\.\d)[~<>$€£]?[-+]?\.?\d[\d,.'_\s]*(e[-+]?\d+)?([%$€£x]|\s.*)?")
_TOTAL_STEMS = [re.compile(stem) for stem in ("tota", r"sum(?<![a-z]sum)(a|me)?\b", "gesamt", "somme")]
_TOTAL = re.compile(r"((.+ )?total|(grand|sub)[ -]?total|totals|totale|totaal|sum|summe|suma|somme|gesamt)")
_MARGIN = re.compile(r"\(?all\)?|overall")
_STATISTIC = re.compile(
    r"mean|average|avg|median|mode|min|max|minimum|maximum|sd|std|stdev|expected|%|percent(age)?|share"
)


class Heading(Enum):
    """What a heading plainly says that its column holds."""

    UNKNOWN = auto()
    RESULT = auto()
    ACT = auto()  # "roll" may head the rolls, or their numbers
    COUNT = auto()
    TOTAL = auto()
    SHARE = auto()
    LABEL = auto()  # names, ids, times and ages: never a count
    MEASURE = auto()  # an amount, which is a count only if the rows are not individuals


_HEADINGS = {
    Heading.COUNT: r"n|counts?|freq(uency|uencies)?|tally|times|occurrences|count of .*",
    Heading.TOTAL: r"(grand |row )?totals?|sum|all|(n |total )?(trials|tosses|flips|rolls|attempts|tested)",
    Heading.SHARE: r".*(%|\b(percent(age)?|pct|share|proportion|prop|rate|cumulative)\b).*",
    Heading.LABEL: (
        r"#|no|nr|(.* )?(id|age|date|time|timestamp|year|month|week|day|hour|index|name|zip)|age .*"
        r"|(row|trial|run|order|person|student|user|customer|patient|subject|player|desk|seat)"
        r"( (no|nr|number|#))?|(roll|toss|flip|throw) (no|nr|number|#)"
    ),
    Heading.MEASURE: (
        r"(.* )?(amount|price|cost|spend|spent|revenue|income|salary|balance|weight|height|score|size"
        r"|duration|seconds|minutes|temperature)( .*)?"
    ),
    Heading.RESULT: r"(.* )?(result|outcome|value|observation|answer|status|face|side)s?( .*)?|row labels",
    Heading.ACT: r"(.* )?(roll|flip|toss|throw)( .*)?",
}


def plain(heading: str) -> str:
    """A heading as it is matched: `User_ID`, `userId` and `user.id` are all "user id"."""
    return folded(re.sub(r"[_.:()?]|(?<=[a-z])(?=I[dD]\b)", " ", heading))


def meaning_of(heading: str) -> Heading:
    """UNKNOWN unless the heading is a usual one."""
    name = plain(heading[:100])
    return next((kind for kind, words in _HEADINGS.items() if re.fullmatch(words, name)), Heading.UNKNOWN)


def is_missing(cell: str) -> bool:
    """A blank, or what R, pandas, Postgres or a spreadsheet writes for one."""
    return _MISSING.fullmatch(cell.strip().lower()) is not None


def is_number(cell: str) -> bool:
    """Loosely: `1,070`, `70%` and `70 times` are numbers, and dates and times of day are not."""
    return _NUMBER.fullmatch(cell[:100].lower()) is not None


def whole_number(cell: str) -> int | None:
    """The count that a cell holds, if it holds one."""
    try:
        return numbers.count(cell)
    except InputError:
        return None


def is_total(cell: str) -> bool:
    """Whether a label says that its row is a sum."""
    return len(cell) < 100 and _TOTAL.fullmatch(plain(cell)) is not None


def is_margin(cell: str) -> bool:
    """In a tally, a label that stands for everything."""
    return is_total(cell) or _MARGIN.fullmatch(folded(cell)) is not None


def may_be_margin(cell: str) -> bool:
    """A label that is a total if it adds up, and otherwise an ordinary group."""
    return folded(cell) in ("", "both", "combined")


def may_head_counts(heading: str) -> bool:
    """pandas heads counts with the name of whichever column it counted, and people write "No." or "#"."""
    return re.fullmatch(r"#|no|nr|(.* )?id", plain(heading)) is not None


def names_people(heading: str) -> bool:
    """Whether a heading says that its column tells one person or thing from another."""
    return (
        re.fullmatch(
            r"(person|student|user|customer|patient|subject|player|unit|name|id)( .*)?", plain(heading)
        )
        is not None
    )


def is_statistic(cell: str) -> bool:
    """Whether a label says that its row is worked out from the others."""
    return _STATISTIC.fullmatch(plain(cell)) is not None


def may_hold_total(text: str) -> bool:
    """A quick look through many rows at once, in lower case."""
    return any(stem.search(text) for stem in _TOTAL_STEMS)

"""A file's rows of cells, and how to get them from text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

from bayes_arcade.core.errors import InputError
from bayes_arcade.core.files.data.dialect import Dialect
from bayes_arcade.core.options import ReadProgress
from bayes_arcade.core.wording import plural

BATCH = 500  # rows: few enough to stay in the processor's cache, and to wake no garbage collection
CHUNK = 2**20  # characters
_END = "\0end"  # follows the last line, so that a quote that was never closed swallows it
_DECLARED = re.compile(r'\A\s*"?sep=(.)"?[,;\t]*$', re.IGNORECASE | re.MULTILINE)
# A # does not start a comment where it heads a column, or starts a spreadsheet's error value.
_COMMENT = re.compile(r"^[ \t]*#(?![,;|\t]|N/A|[A-Z/0]+[!?]).*", re.MULTILINE)
_SPACED_COMMENT = re.compile(r"^[ \t]*#+( .*)?$", re.MULTILINE)
_NUMBERED = re.compile(r"^#\d+[,;|\t]", re.MULTILINE)
_WITH_COLON = re.compile(r"([^:,;\t]+): +\d+\s*")  # heads: 70
# What psql, pandas and Markdown put around a table.
_RULE = re.compile(r"^[ |+:]*-{3}[- |+:]*$|^\(\d+ rows?\)$|^```\w*$|^(Name: .*, )?dtype: \w+$", re.MULTILINE)
_SIGNS_OF_A_RULE = {"-": "---", "`": "```", ":": "dtype: "}  # one character is far quicker to look for

Cells = list[str]


@dataclass(frozen=True)
class Sheet:
    """Rows in batches, from the first and with the empty ones, so that each has its number."""

    batches: Callable[[], Iterator[list[Cells]]]
    separator: str = ""  # none in a workbook
    name: str = ""
    left_aside: tuple[str, ...] = ()


def text_sheet(text: str, dialect: Dialect, progress: ReadProgress) -> Sheet:
    """Comments and ruled lines become empty rows."""
    csv.field_size_limit(2**31 - 1)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    declared = _DECLARED.match(text)
    if declared:
        text = _DECLARED.sub(lambda line: "\n" * line[0].count("\n"), text)
    comments = 0
    if "#" in text:
        text, comments = _without_comments(text)
    if any(sign in text and mark in text for sign, mark in _SIGNS_OF_A_RULE.items()):
        text = _RULE.sub("", text)
    separator = declared[1] if declared else _separator(text[: CHUNK // 8], dialect)
    return Sheet(
        lambda: _batches(text, separator, progress),
        separator,
        left_aside=(plural(comments, "comment line"),) if comments else (),
    )


def _without_comments(text: str) -> tuple[str, int]:
    """Where most rows start with #, it is part of their ids. Where a few do, it could be either."""
    first_lines = text[:CHUNK].strip().split("\n")[1:200]
    if 2 * sum(re.match(r"#[^\s#]", line) is not None for line in first_lines) > len(first_lines):
        return _SPACED_COMMENT.subn("", text)
    if found := _NUMBERED.search(text):
        raise InputError(
            "this may be a comment or a row; put a space after the # for a comment, or else delete the #",
            f"row {text.count(chr(10), 0, found.start()) + 1}",
        )
    return _COMMENT.subn("", text)


def _separator(start: str, dialect: Dialect) -> str:
    """The one that splits the most rows alike. Spaces divide columns only if nothing else does."""

    def rows_alike(separator: str) -> int:
        rows = islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), 200)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return max(widths.values(), default=0)

    lines = [line.strip(" ") + "\n" for line in start.split("\n")[:1_000] if line.strip()]
    if 2 * sum(map(bool, map(_WITH_COLON.fullmatch, lines))) > len(lines) > 1:
        return ":"
    best, most = max(((one, rows_alike(one)) for one in "\t;|,"), key=lambda tried: tried[1])
    spaced = rows_alike(" ")
    has_spaced_outcomes = any(" " in word for word in dialect.words)
    is_spaced = spaced > 2 * most and 2 * spaced >= min(len(lines), 200)
    if is_spaced and not (has_spaced_outcomes and any(dialect.knows(line) for line in lines[:200])):
        return " "
    return best if most else ","


def _batches(text: str, separator: str, progress: ReadProgress) -> Iterator[list[Cells]]:
    def chunks() -> Iterator[io.StringIO]:
        # A StringIO takes four bytes a character, so it gets a little at a time.
        start = 0
        while start < len(text):
            end = text.find("\n", start + CHUNK) + 1 or len(text)
            yield io.StringIO(text[start:end])
            progress(end, len(text))
            start = end

    lines = chain(chain.from_iterable(chunks()), [_END])
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    done = 0
    while batch := list(islice(reader, BATCH)):
        done += len(batch)
        if batch[-1] == [_END]:
            batch.pop()
        elif batch[-1] and batch[-1][-1].endswith(_END):
            raise InputError('a quote (") opens here and is never closed; delete it', f"row {done}")
        yield batch

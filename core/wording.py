"""Numbers and names as people read them. 0% and 100% appear only when they are exactly so."""

import math
import re
from collections.abc import Iterable, Sequence
from unicodedata import normalize

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Spell out control codes, so that text from a user cannot drive a terminal."""
    return _UNPRINTABLE.sub(lambda code: ascii(code[0])[1:-1], text)


def folded(name: str) -> str:
    """A name as it is matched: whatever its letter case, spacing and kind of apostrophe."""
    return (
        " ".join(normalize("NFKC", name).casefold().replace("’", "'").split())
        .replace(" =", "=")
        .replace("= ", "=")
    )


def shortened(text: str, most: int) -> str:
    """Cut to length, with an ellipsis."""
    return text if len(text) <= most else text[: max(most - 1, 0)] + "…"


def opening(name: str) -> str:
    """A name at the start of a sentence. One with capitals of its own, such as pH, is left as it is."""
    return name.capitalize() if name.islower() else name


def quoted(text: str) -> str:
    """A user's text, safe and short, for a message."""
    return f'"{printable(shortened(text.strip(), 40))}"'


def listed(names: Iterable[str], joiner: str = "and", most: int = 12) -> str:
    """`a, b and c`, with the rest counted if there are too many."""
    shown = [printable(shortened(name, 40)) for name in names]
    if len(shown) > most:
        shown[most:] = [f"{len(shown) - most:,} more"]
    return f"{', '.join(shown[:-1])} {joiner} {shown[-1]}" if len(shown) > 1 else "".join(shown)


def choices(typed: str, names: Sequence[str]) -> str:
    """The tail of an error about an unknown name."""
    from difflib import get_close_matches

    close = get_close_matches(typed[:40], names[:2000], n=1)
    return f"use {listed(names, 'or')}" + (f" (did you mean {quoted(close[0])}?)" if close else "")


def plural(amount: int, noun: str) -> str:
    """`1 toss` or `2 tosses`."""
    ending = "es" if noun.endswith(("s", "ch")) else "s"
    return f"1 {noun}" if amount == 1 else f"{amount:,} {noun}{ending}"


def percent(chance: float) -> str:
    """A result, to one decimal."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    if chance < 0.001:
        return "<0.1%"
    return ">99.9%" if chance > 0.999 else f"{chance:.1%}"


def precise_percent(chance: float, log_chance: float) -> str:
    """A result to four decimals or, if it is tiny, to three digits."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    if chance < 1e-6:
        return f"{magnitude(log_chance + math.log(100))}%"
    return ">99.9999%" if chance > 1 - 1e-6 else f"{chance:.4%}"


def rate(chance: float, digits: int = 3) -> str:
    """A stated chance, with no needless zeros and as many digits as its distance from 0 and 1 needs."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    if chance > 1 - 1e-12:
        return ">99.9999999999%"
    if chance <= 1e-300:
        return "<1e-298%"
    extra = max(0, math.ceil(-math.log10(1 - chance) - 1e-3) - 2)
    return f"{chance * 100:.{digits + extra}g}%"


def magnitude(log_value: float, digits: int = 3) -> str:
    """A positive number of any size, from its natural log."""
    if math.isinf(log_value):
        return "0" if log_value < 0 else "inf"
    power = log_value / math.log(10)
    if -4 <= power < 7:
        value = 10**power
        return f"{value:,.0f}" if value >= 10**digits - 0.5 else f"{value:.{digits}g}"
    whole = math.floor(power + 1e-9)
    return f"{10 ** (power - whole):.{digits}g}e{whole}"


def times(log_ratio: float) -> str:
    """A likelihood ratio: 10, 2.67 or 1/3."""
    return magnitude(log_ratio) if log_ratio > -0.01 or math.isinf(log_ratio) else f"1/{times(-log_ratio)}"


def odds(log_odds: float) -> str:
    """`3:2` or `1:10,000`."""
    if math.isinf(log_odds):
        return "1:0" if log_odds > 0 else "0:1"
    if abs(log_odds) < 3:
        for against in range(2, 10):
            favour = math.exp(log_odds) * against
            if abs(favour - round(favour)) < 1e-9 and math.gcd(round(favour), against) == 1:
                return f"{round(favour)}:{against}"
    return f"{magnitude(log_odds)}:1" if log_odds >= 0 else f"1:{magnitude(-log_odds)}"


def points(value: float, *, signed: bool = False) -> str:
    """A score or a loss, with no needless zeros."""
    digits = 1 if abs(value) >= 1 else 2
    return f"{round(value, digits) + 0.0:{'+' if signed else ''},.{digits}f}".rstrip("0").rstrip(".")


def stated(value: float) -> str:
    """Points that are never noise, such as a payoff, and so keep their digits however small they are."""
    return f"{value:.2g}" if 0 < abs(value) < 0.01 else points(value)


def how_often(chance: float) -> str:
    """`1 time in 5`, with the smallest numbers that come within a twentieth of the chance."""
    if chance > 0.95:
        return "every time" if chance > 1 - 1e-9 else "nearly every time"
    if chance < 0.1:
        return f"1 time in {magnitude(-math.log(max(chance, 1e-300)), 2)}"
    fits = ((round(chance * whole), whole) for whole in (*range(2, 11), 15, 20, 100))
    part, whole = next((part, whole) for part, whole in fits if abs(part / whole - chance) <= chance / 20)
    return f"{plural(part, 'time')} in {whole}"


def in_a_crowd(chance: float) -> str:
    """A stated chance as a count: `8 in 100`, or `5 in 1,000` where that is exact."""
    crowd = next(
        (10**power for power in range(2, 7) if abs(chance * 10**power - round(chance * 10**power)) < 1e-6),
        100,
    )
    return f"{tally(round(chance * crowd, 9))} in {crowd:,}"


def hours(amount: float) -> str:
    """`1 hour` or `2.5 hours`."""
    return f"{amount:,.10g} hour{'' if amount == 1 else 's'}"


def tally(expected: float) -> str:
    """A count of cases, which is 0 only when there are none."""
    if 0 < expected < 0.05:
        return "<0.1"
    return f"{expected:,.0f}" if expected >= 10 else f"{expected:.1f}".removesuffix(".0")


def crowd_for(shares: Iterable[float], most: int = 10**9) -> int:
    """The smallest crowd, from 100 up by tens, with each kind of case and little lost to rounding."""
    possible = [share for share in shares if share > 0] or [1]
    crowd = 100
    while crowd < most:
        counts = [share * crowd for share in possible]
        if min(counts) > 0.995 and (
            sum(counts) >= 50 or all(abs(count - round(count)) < 1e-6 for count in counts)
        ):
            break
        crowd *= 10
    return crowd


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """A table as lines, with its first column on the left and its figures on the right."""
    widths = [max(map(len, column)) for column in zip(*rows)]
    return [
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip() for row in rows
    ]

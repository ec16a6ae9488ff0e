"""Numbers as people type them. One parser serves options, fields and files.

Values come back as exact fractions, so that 1e-400 is not 0 and 99.99999999999999999% is not 1.
"""

import math
import re
from collections.abc import Sequence
from fractions import Fraction

from bayes_arcade.core.errors import InputError
from bayes_arcade.core.wording import quoted

Ratio = Fraction | float  # a float only when it is infinite

LONGEST = 100
LARGEST_POINTS = 10**12

_DECIMAL = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,3})?", re.ASCII)
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}([, _]\d{3})+(\.\d+)?")
_ONE_SEPARATOR = re.compile(r"[+-]?[1-9]\d{0,2}([.,])(\d{3})")
_PAIR = re.compile(r"(.+?) ?(/|:| in | out of ) ?(.+)")


def probability(text: str, *, percent_field: bool = False) -> Fraction:
    """Read 0.25, 25%, 1/4, 1 in 4 or the odds 1:3. In a percent field, 25 is 25% too."""
    value = _quantity(text, "a probability", "0.25, 25%, 1/4 or 1 in 4", odds=True)
    bare = _DECIMAL.fullmatch(_tidy(text).replace(",", ".")) is not None
    if percent_field and bare and value >= 1:
        if value == 1:
            raise InputError(f"{quoted(text)} is ambiguous; write 1% or 100%")
        if value > 100:
            raise InputError(f"{quoted(text)} is not a probability; give a percentage from 0 to 100")
        value /= 100
    if not 0 <= value <= 1:
        hint = f"; for a percentage write {text.strip()}%" if bare and 1 < value <= 100 else ""
        raise InputError(f"{quoted(text)} is not a probability, which lies between 0 and 1 (100%){hint}")
    return value


def resolved_probability(text: str, closest: float = 1e-15) -> Fraction:
    """Read a probability that a float can tell from 0 and from 1, unless it is one of them."""
    share = probability(text)
    if 0 < min(share, 1 - share) < closest * (1 - 1e-9):
        raise InputError(
            f"{quoted(text)} is too close to 0 or 1; keep {closest:g} away, or give 0 or 1 itself"
        )
    return share


def weight(text: str) -> Fraction:
    """Read a prior weight: a probability, or any other number from 0 up."""
    value = _quantity(text, "a weight", "3, 0.25 or 25%", odds=True)
    if value < 0:
        raise InputError(f"{quoted(text)} is negative; a weight is 0 or more")
    return value


def check_shares(typed: Sequence[str], weights: Sequence[Fraction]) -> None:
    """Decimals that all but sum to 1 were meant to, so scaling them would hide a typing error."""
    total = sum(weights, Fraction(0))
    are_shares = max(weights) < 1 and not any(_PAIR.fullmatch(_tidy(text)) for text in typed)
    if are_shares and Fraction(1, 100) < abs(total - 1) <= Fraction(1, 10):
        raise InputError(
            f"these sum to {float(total):.6g}, not 1. Mend them or, if they are mere weights, "
            "write them as whole numbers, such as 10 and 99"
        )


def ratio(text: str) -> Ratio:
    """Read a likelihood ratio: 10, 1/3, 3:1 or inf."""
    if _tidy(text) in ("inf", "+inf", "infinity", "∞"):
        return math.inf
    value = _quantity(text, "a likelihood ratio", "10, 1/3 or inf")
    if value < 0:
        raise InputError(
            f"{quoted(text)} is negative; a likelihood ratio is 0 or more "
            "(evidence the other way is below 1, such as 1/3)"
        )
    return value


def number(text: str, least: float = -LARGEST_POINTS, most: float = LARGEST_POINTS) -> float:
    """Read any number in a range."""
    value = _quantity(text, "a number", "3 or 2.5")
    if not least <= value <= most and not (abs(value) < 1e300 and least <= float(value) <= most):
        raise InputError(f"{quoted(text)} is out of range; give a number from {least:g} to {most:g}")
    return float(value)


def count(text: str, least: int = 0, most: int = 10**12) -> int:
    """Read a whole number in a range."""
    value = _decimal(_tidy(text), whole=True)
    if value is None or value.denominator != 1 or not least <= value <= most:
        raise InputError(f"{quoted(text)} is not a whole number from {least:,} to {most:,}")
    return int(value)


def dice(text: str, most: int = 1_000) -> list[int]:
    """Read `4,6`, `d4 d6` or the range `1..100`: up to `most` dice, of up to `most` faces."""
    spans = []
    for item in items(re.sub(r" *\.\.+ *", "..", text.lower())):
        first, dots, last = item.partition("..")
        low, high = (count(end.removeprefix("d"), 1, most) for end in (first, last if dots else first))
        if low > high:
            raise InputError(f"{quoted(item)} runs backwards; write {high}..{low}")
        spans.append(range(low, high + 1))
    if not 1 <= (size := sum(map(len, spans))) <= most:
        raise InputError(f"give 1 to {most:,} dice, not {size:,}")
    return [faces for span in spans for faces in span]


def mass(text: str) -> float:
    """Read the probability that an interval is to hold."""
    share = float(probability(text))
    if not 0.01 <= share <= 0.999999:
        raise InputError(f"{quoted(text)} is out of range; an interval holds from 1% to 99.9999%")
    return share


def items(text: str) -> list[str]:
    """Split a list on commas, spaces or both, keeping `25 %` and `1 in 4` whole."""
    joined = re.sub(r" ?([/:]) ?| (%)", r"\1\2", " ".join(text.split()))
    return re.findall(r"(?i)[^,; ]+(?: in [^,; ]+(?:,\d{3}(?![^,; ]))*)?", joined)


def log(value: Ratio) -> float:
    """The natural log, of fractions too small or too large for a float as well."""
    if value == 0:
        return -math.inf
    if isinstance(value, Fraction) and max(value.numerator, value.denominator).bit_length() > 900:
        return math.log(value.numerator) - math.log(value.denominator)
    return math.log(value)


def _tidy(text: str) -> str:
    return " ".join(text.lower().replace("−", "-").split())


def _quantity(text: str, kind: str, examples: str, *, odds: bool = False) -> Fraction:
    tidy = _tidy(text)
    if len(tidy) <= LONGEST and (pair := _PAIR.fullmatch(tidy)):
        top, bottom = _decimal(pair[1], whole=True), _decimal(pair[3], whole=True)
        if top is not None and bottom is not None and bottom >= 0:
            bottom += abs(top) if odds and pair[2] == ":" else 0
            if bottom == 0:
                raise InputError(f"{quoted(text)} divides by zero")
            return top / bottom
    elif (value := _decimal(tidy.removesuffix("%").rstrip())) is not None:
        return value / 100 if tidy.endswith("%") else value
    raise InputError(f"{quoted(text)} is not {kind}; write it like {examples}")


def _decimal(text: str, *, whole: bool = False) -> Fraction | None:
    """Where a `whole` number is likely, 2,500 is thousands; elsewhere it could be 2.5."""
    if len(text) > LONGEST:
        return None
    if text.isascii() and text.isdigit():
        return Fraction(int(text))
    if split := _ONE_SEPARATOR.fullmatch(text):
        is_round = split[2] == "000"
        if (whole and is_round) if split[1] == "." else not (whole or is_round):
            small = text.replace(",", ".").rstrip("0").rstrip(".")
            raise InputError(f"{quoted(text)} is ambiguous; write {text.replace(split[1], '')} or {small}")
    text = re.sub("[, _]", "", text) if _THOUSANDS.fullmatch(text) else text.replace(",", ".")
    text = re.sub(r"(?<=\d)_(?=\d)", "", text)
    text = re.sub(r"^10(\^|\*\*)", "1e", text)
    return Fraction(text) if _DECIMAL.fullmatch(text) else None

import math
from contextlib import suppress
from fractions import Fraction
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayes_arcade.core import draws, numbers, wording
from bayes_arcade.core.errors import InputError

QUARTERS = [
    "0.25",
    ".25",
    "25%",
    "25 %",
    "1/4",
    "1 in 4",
    "1 IN 4",
    "2.5e-1",
    "1:3",
    "0,25",
    " 1 / 4 ",
    "25,0%",
]


@pytest.mark.parametrize("text", QUARTERS)
def test_a_quarter_however_it_is_typed(text):
    assert numbers.probability(text) == Fraction(1, 4)


def test_separators():
    assert numbers.probability("0,125") == Fraction(1, 8)
    assert numbers.probability("1 in 1,000") == Fraction(1, 1000)
    assert numbers.probability("1:20") == Fraction(1, 21)
    assert (
        numbers.ratio("1,000")
        == numbers.count("1,000")
        == numbers.count("1 000")
        == numbers.count("10^3")
        == 1000
    )
    assert numbers.ratio("3:1") == 3
    assert numbers.ratio("inf") == math.inf
    assert (
        numbers.probability("25", percent_field=True)
        == numbers.probability(".25", percent_field=True)
        == Fraction(1, 4)
    )
    assert numbers.items("25 %, 1 in 4  1 in 1,000 3,4") == ["25%", "1 in 4", "1 in 1,000", "3", "4"]


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (numbers.probability, "25", "write 25%"),
        (numbers.probability, "1.5", "between 0 and 1"),
        (numbers.probability, "-1:2", "between 0 and 1"),
        (numbers.probability, "nan", "not a probability"),
        (numbers.probability, "1/0", "divides by zero"),
        (numbers.probability, "1 in 1.000", "ambiguous"),
        (numbers.probability, "1e-999999999", "not a probability"),
        (partial(numbers.probability, percent_field=True), "1.0", "1% or 100%"),
        (numbers.ratio, "-2", "negative"),
        (numbers.ratio, "2,667", "ambiguous"),
        (numbers.count, "1.000", "ambiguous"),
        (numbers.count, "2.5", "whole number"),
        (numbers.number, "1e999", "out of range"),
    ],
)
def test_refusals(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@given(st.text("0123456789.,%/: -+e^_inf∞²٣") | st.text())
def test_any_text_is_a_number_in_range_or_a_message(text):
    for read, low, high in [
        (numbers.probability, 0, 1),
        (numbers.ratio, 0, math.inf),
        (numbers.weight, 0, math.inf),
        (numbers.count, 0, 10**12),
        (numbers.number, -1e12, 1e12),
    ]:
        with suppress(InputError):
            assert low <= read(text) <= high


def test_logs_beyond_a_float():
    assert numbers.log(numbers.probability("1e-400")) == pytest.approx(-400 * math.log(10))


@given(st.floats(0, 1))
def test_certainty_is_shown_only_when_it_is_exact(p):
    for shown in (wording.percent(p), wording.rate(p), wording.rate(p, 2)):
        assert (shown in ("0%", "0.0%")) == (p == 0)
        assert (shown in ("100%", "100.0%", "1e+02%")) == (p == 1)


def test_wording():
    assert wording.percent(4095 / 4096) == ">99.9%"
    assert [wording.times(math.log(x)) for x in (10, 1 / 3, 8 / 3, 1000, 1e9)] == [
        "10",
        "1/3",
        "2.67",
        "1,000",
        "1e9",
    ]
    assert [wording.odds(math.log(x)) for x in (1, 1.5, 10 / 3, 1e-4)] == ["1:1", "3:2", "10:3", "1:10,000"]
    assert wording.printable("a\x1b[2J\x9b\u202e") == r"a\x1b[2J\x9b\u202e"


def test_draws_are_keyed_and_fair():
    picks = [draws.pick([1, 0, 3], "seed", index) for index in range(4000)]
    assert picks == [draws.pick([1, 0, 3], "seed", index) for index in range(4000)]
    assert picks.count(1) == 0
    assert picks.count(0) == pytest.approx(1000, abs=100)

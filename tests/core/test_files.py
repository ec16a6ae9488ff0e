import random
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from bayes_arcade.core.errors import InputError
from bayes_arcade.core.files import scenario_file
from bayes_arcade.core.files.library import TEMPLATE

GOOD = TEMPLATE.read_text()
DATA = Path(__file__).parents[1] / "fixtures" / "data"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("title =", "titel =", "unknown key `titel`; the keys are"),
        ("once =", "onse =", "unknown key `onse` - at `test 2`"),
        ('bug = "30%"', "bug = 30%", "need quotes"),
        ('"30%"\nflaky = "70%"', "0\nflaky = 0", "[prior]: every weight is 0"),
        ('"30%"', "-1", '[prior]: "bug": "-1" is negative'),
        ('"70%"', '"7%"', "these sum to 37%"),
        ('"30%"', "nan", "not a weight"),
        ('"80%", "20%"', '"80%", "30%"', 'test "rerun": chances of "bug": they sum to 1.1, not 1'),
        ('"80%", "20%"', "80, 20", "write 80%"),
        ('"80%", "20%"', "0.1, 0.1, 0.8", "3 given for 2 outcomes"),
        ('flaky = ["25%"]', 'flakey = ["25%"]', 'did you mean "flaky"'),
        (', flaky = ["25%"]', "", "nothing is given for flaky"),
        ('["fails", "passes"]', '["fails", "FAILS"]', "used twice"),
        ("ship =", "rerun =", "used twice"),
        ("bug = -200, ", "", 'payoffs of "ship": nothing is given for bug'),
        ("cost = 5", "cost = -5", "cost"),
        ("limit = 4", "limit = 1.5", "limit"),
        ("[payoffs]", '[sums]\na = ["bug"]\nb = ["bug"]\n[payoffs]', "[sums]"),
    ],
)
def test_a_broken_scenario_names_the_place(refusal, old, new, message):
    assert old in GOOD
    Path("mine.toml").write_text(GOOD.replace(old, new))
    error = refusal("solve mine.toml")
    assert "mine.toml" in error and message in error


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_scenario_as_windows_saves_it(solve, encoding):
    Path("mine.toml").write_bytes(GOOD.replace("bug =", '"défaut" =').replace("\n", "\r\n").encode(encoding))
    assert solve("mine.toml --observe fails")["posterior"]["défaut"] == approx(0.24 / 0.415)


@given(st.integers())
def test_any_scenario_is_read_or_refused(seed):
    rng, lines = random.Random(seed), GOOD.splitlines()
    for _ in range(rng.randint(1, 3)):
        row = rng.randrange(len(lines))
        value = rng.choice(
            [
                "0",
                "1",
                "-1",
                "inf",
                "1e999",
                '""',
                "[]",
                "{}",
                "[[1]]",
                "true",
                "2020-01-01",
                "9" * 5000,
                "[" * 2000,
            ]
        )
        lines[row] = rng.choice(
            [
                "",
                rng.choice(lines),
                f"{lines[row].partition('=')[0]}= {value}",
                lines[row].replace('"80%"', value),
            ]
        )
    with suppress(InputError):
        assert sum(scenario_file.parse("\n".join(lines)).scenario.prior.chances) == approx(1)


def test_ten_thousand_hypotheses_and_no_more(solve, refusal, screen):
    def write(size):
        rows = [f'h{index} = "{index + 1}/{size + 1}"' for index in range(size)]
        Path("wide.toml").write_text(
            "\n".join(
                [
                    "[prior]",
                    *(f"h{index} = 1" for index in range(size)),
                    '[[test]]\nname = "t"\noutcomes = ["y", "n"]\n[test.chances]',
                    *rows,
                ]
            )
        )

    write(10_000)
    assert solve("wide.toml --observe y")["posterior"]["h9999"] == approx(2 / 10_001)
    text = screen("lab wide.toml --observe y")
    assert "h9999" in text and "the leaders of 10,000" in text
    assert screen("lab wide.toml --observe y", "tab").count("+") > 90
    write(10_001)
    assert "2 to 10,000 hypotheses" in refusal("solve wide.toml")


def test_markup_and_escape_codes_stay_text(run, screen):
    Path("odd.toml").write_text(
        GOOD.replace("The red build", r"[b]x[/] \u001b[2J<&").replace("flaky =", '"[@click=app.quit]漢字" =')
    )
    for text in (run("solve odd.toml").out, screen("lab odd.toml"), screen("play odd.toml")):
        assert r"[b]x[/] \x1b[2J<&" in text and "\x1b" not in text
    run("lab odd.toml --snapshot odd.svg")
    assert "&lt;&amp;" in Path("odd.svg").read_text()


def test_new_never_overwrites(run, refusal, solve):
    run("new mine.toml")
    assert solve("mine.toml")["best"] == "rerun"
    assert "File exists" in refusal("new mine.toml")


def test_ties_scale_with_the_stakes(solve):
    assert solve(f"{DATA}/large-payoffs.toml")["best"] == "launch"
    text = (DATA / "large-payoffs.toml").read_text().replace('fails = ["10%"]', 'fails = ["90%"]')
    Path("tiny.toml").write_text(text.replace("90000000", "9e-12").replace("20000000", "2e-11"))
    assert solve("tiny.toml")["best"] == "coin flip"


def test_a_prior_that_nearly_sums_to_1_is_a_typing_error(solve, refusal):
    assert "sum to 1.09" in refusal(f"solve {DATA}/prior-typo.toml")
    assert "whole numbers" in refusal("solve die --dice 4,6 --prior 0.1,0.99")
    for weights, first in [("0.33,0.33,0.33", 1 / 3), ("0.1,0.2,0.1", 1 / 4), ("1/2,1/4,1/5", 10 / 19)]:
        assert solve(f"die --dice 4,6,8 --prior {weights}")["posterior"]["d4"] == approx(first)


def test_numbers_as_they_are_typed(solve):
    assert solve(f"{DATA}/rounded-thirds.toml --observe x")["posterior"]["a"] == approx(0.4)
    assert solve(f"{DATA}/bare-numbers.toml --observe '2 x win'")["posterior"] == approx(
        {"0.2": 0.004 / 0.4825, "0.5": 0.0625 / 0.4825, "0.8": 0.416 / 0.4825}
    )
    calls = "[payoffs]\n0.2 = {0.2=9,0.5=0,0.8=0}\n0.8 = {0.2=0,0.5=0,0.8=1}\npass = {0.2=0,0.5=0,0.8=0}"
    Path("calls.toml").write_text("limit = 0\n" + (DATA / "bare-numbers.toml").read_text() + calls)
    assert solve("calls.toml")["moves"] == approx({"0.2": 0.9, "0.8": 0.65, "pass": 0})
    Path("rare.toml").write_text(GOOD.replace('["25%"]', "[0.000_001]"))
    assert solve("rare.toml --observe fails")["posterior"]["flaky"] == approx(7e-7 / (0.24 + 7e-7))

import random
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from bayes_arcade.core.errors import InputError
from bayes_arcade.core.files import data_file, scenario_file
from bayes_arcade.core.files.layout import Dialect
from bayes_arcade.core.files.library import TEMPLATE
from bayes_arcade.core.inquiry import Vocabulary

GOOD = TEMPLATE.read_text()
TABLE = "id,line,result\n1,é,pass\n2,b,fail\n3,c,pass\n"
PARTS = {"fail": 1, "pass": 2}


@pytest.mark.parametrize(
    "saved",
    [
        TABLE.encode(),
        TABLE.encode("utf-8-sig"),
        TABLE.encode("utf-16"),
        TABLE.encode("cp1252"),
        TABLE.replace(",", ";").replace("b;", "3,5;").encode(),
        TABLE.replace(",", "\t").encode("utf-16"),
        TABLE.replace(",", "   ").encode(),
        TABLE.replace("\n", "\r\n").upper().encode(),
        TABLE.replace("\n", "\r").encode(),
        TABLE.replace(",", " , ").replace("\n", "\n\n,,\n").encode(),
        TABLE.replace("b,", '"b,\nb",').encode(),
        f"Parts tested, week 7\n\n{TABLE}".encode(),
        f"Parts tested,,\nsep=,\n{TABLE}".encode(),
        TABLE.partition("\n")[2].encode(),
        b"pass\nfail\npass",
        b"Result\npass\n\nFAIL \npass\n",
        b"Tested on Monday, by hand\nresult\npass\nfail\npass\n",
        b"Monday\n\nverdict\npass\nfail\npass\n",
        b"pass, fail, pass",
        b"pass fail\npass",
        b",result\n,pass\n,fail\n,pass\n",
    ],
)
def test_a_file_as_people_save_it(solve, saved):
    Path("parts.csv").write_bytes(saved)
    assert solve("suppliers --data parts.csv")["counts"] == PARTS


@pytest.mark.parametrize(
    "text",
    [
        "6\n5\n5",
        "6 5 5",
        "6,5,5",
        "roll\n6.0\n5\n5",
        "Roll,Face\n1,6\n2,5\n3,5",
        "Class 7\nname;roll\nx;6\ny;5\nz;5",
        "6, 5\n5",
    ],
)
def test_rolls(solve, text):
    assert solve("die --data -", text)["counts"] == {"5": 2, "6": 1}


@pytest.mark.parametrize(
    "text",
    [
        "HHT",
        "h\nH\nt",
        "toss,side\n1,Heads\n2,heads\n3,TAILS",
        "1\n1\n0",
        "flips\nH H T",
        "heads\n1\n1\n0",
        "id,Tails\n1,0\n2,0\n3,1",
        "won\nTRUE\n1.0\nno",
    ],
)
def test_tosses(solve, text):
    answer = solve("coin --data -", text)
    assert (answer["heads"], answer["tosses"]) == (2, 3)


def test_a_column_by_name_number_or_test(solve):
    assert solve("die --data - --column ' SECOND'", "first,second\n1,6\n3,6")["counts"] == {"6": 2}
    assert solve("die --data - --column 2", "1,6\n3,2")["counts"] == {"2": 1, "6": 1}
    Path("two.toml").write_text(
        GOOD.replace('"finds a fault", "finds nothing"', '"fails", "passes"').replace("example =", "# ")
    )
    assert solve("two.toml --data -", "rerun\nfails")["counts"] == {"rerun: fails": 1}


@pytest.mark.parametrize(
    ("options", "text", "message"),
    [
        ("suppliers", TABLE.replace("fail", "fial"), 'row 3: "fial" is not an outcome'),
        ("suppliers", TABLE.replace("é,pass", "é,maybe"), 'row 2: "maybe"'),
        ("suppliers", TABLE.replace("fail", ""), "row 3: the observation is missing"),
        ("suppliers", "fial\npass\npass", 'row 1: "fial"'),
        ("suppliers", "1,fial\n2,pass\n3,pass", 'row 1: "fial"'),
        ("suppliers", "result\nmaybe\npass", 'row 2: "maybe"'),
        ("suppliers", "verdict\nmaybe\npass", 'row 2: "maybe"'),
        ("suppliers", "a,b\npass,fail\npass,pass", "The columns are a and b"),
        ("suppliers", "a,b\nx,y\nx,y", "no column holds known outcomes"),
        ("suppliers --column nope", TABLE, "use id, line or result"),
        ("suppliers", "result\n\n", "no observations"),
        ("suppliers", "", "no observations"),
        ("suppliers", "PK\3\4\0", "binary"),
        ("die", "19\n4\n4", "row 1: no die on the list can show 19"),
        ("die", "0\n4\n4", 'row 1: "0"'),
        ("die", "roll\n4\n2.5\n4", 'row 3: "2.5"'),
        ("die", "a,b\n4,5\n6,6", "several columns"),
        (
            "suppliers",
            "id,result,rework\n1,passed,pass\n2,failed,pass",
            "several columns (rework and result)",
        ),
        ("die", "student,roll\n1,1\n1,2\n2,3", "several columns"),
        ("die", "face,count\n1,5\n2,7\n3,4", "several columns"),
        ("coin", "user,converted,is_mobile\nx,TRUE,1\ny,FALSE,1", "several columns"),
        ("coin", "id,won\n1,ja\n2,nein\n3,ja", "no column holds known outcomes"),
        ("coin", "side,count\nHeads,62\nTails,38", "makes this a tally"),
        ("suppliers", "Row Labels,Count of id\npass,40\nfail,7", "makes this a tally"),
        ("die", "n,roll\n1,3\n2,5\n3,2\n4,4\n,14", "row 6: this is the sum"),
        ("brunch", "busy\n\ncalm", 'row 3: "week" can be observed only once'),
    ],
)
def test_bad_data_names_the_place(refusal, options, text, message):
    assert message in refusal(f"solve {options} --data -", text)


def test_missing_and_oversized_files(refusal):
    with Path("huge.csv").open("wb") as huge:
        huge.truncate(201 * 2**20)
    assert "limit of 200 MB" in refusal("solve die --data huge.csv")
    assert "limit of 5 MB" in refusal("solve huge.csv")
    assert "nothing.csv: cannot read" in refusal("solve die --data nothing.csv")
    assert 'did you mean "taxi"' in refusal("solve taxy")


def test_long_reads_report_progress_and_lose_no_row_between_chunks(monkeypatch):
    monkeypatch.setattr(data_file, "CHUNK", 64)
    words, told = Vocabulary(scenario_file.load("suppliers").scenario), []
    text = "pass\r\nfail\r\n" * 500
    events, rows, _ = data_file.parse(text, Dialect(words.events, ()), None, lambda *at: told.append(at))
    assert (events.tolist(), list(rows)) == ([1, 0] * 500, list(range(1, 1001)))
    assert len(told) > 50 and told[-1] == (len(text), len(text))


@given(
    st.lists(
        st.sampled_from(
            ["pass", "fail", "x", "result", "", " ", ",", ";", "\t", "\n", "\n", "\r", '"', "1", "é"]
        )
    ),
    st.sampled_from([None, "1", "2", "result"]),
)
def test_any_data_is_read_or_refused(pieces, column):
    words = Vocabulary(scenario_file.load("suppliers").scenario)
    with suppress(InputError):
        events, rows, _ = data_file.parse("".join(pieces), Dialect(words.events, ["pass", "fail"]), column)
        assert 0 < len(events) == len(rows) <= pieces.count("pass") + pieces.count("fail")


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

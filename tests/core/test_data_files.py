import json
import random
import re
import subprocess
import sys
import zipfile
from collections import Counter
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import integrate, stats

from bayes_arcade.core.files.data import sheet
from bayes_arcade.core.files.library import TEMPLATE
from tests.support.driving import PROGRAM
from tests.support.layouts import LAYOUTS, random_file

DATA = Path(__file__).parents[1] / "fixtures" / "data"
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
        b"part,result\n101,pass\n102,fail\n103,pass",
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
    assert solve("die --data - --column 2", "1,6\n2,2")["counts"] == {"2": 1, "6": 1}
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
        ("suppliers", "a,b\npass,fail\npass,pass", "--column a for"),
        ("suppliers", "a,b\nx,y\nx,y", "no column holds known outcomes"),
        ("suppliers --column nope", TABLE, "use id, line or result"),
        ("suppliers", "result\n\n", "no observations"),
        ("suppliers", "", "no observations"),
        ("suppliers", "PK\3\4\0", "binary"),
        ("die", "19\n4\n4", "row 1: no die on the list can show 19"),
        ("die", "0\n4\n4", 'row 1: "0"'),
        ("die", "roll\n4\n2.5\n4", 'row 3: "2.5"'),
        ("die", "a,b\n4,5\n6,6", "not clear how to read"),
        (
            "suppliers",
            "id,result,rework\n1,passed,pass\n2,failed,pass",
            'row 2: "passed" is not an outcome',
        ),
        ("coin", "user,converted,is_mobile\nx,TRUE,1\ny,FALSE,1", "not clear how to read"),
        ("coin", "id,won\n1,ja\n2,nein\n3,ja", "no column holds known outcomes"),
        ("die", "n,roll\n1,3\n2,5\n3,2\n4,4\n,14", "row 6: this sums up"),
        ("coin", "side,share\nheads,0.7\ntails,0.3", "those are not counts"),
        ("coin", "side,percent\nheads,70\ntails,30", "those are not counts"),
        ("coin", "side,n\nheads,7O\ntails,30", 'row 2: column "n": "7O"'),
        ("coin", "side,n\nheads,-7\ntails,30", 'row 2: column "n": "-7"'),
        ("coin", "side,n\nheads,\ntails,30", 'row 2: column "n": the count is missing'),
        ("coin", "side,n\nheads,1,070\ntails,930", 'row 2: "070" lies beyond'),
        (
            "coin",
            "side,n\nheads,70\ntails,30\nTotal,101",
            "row 4: this total is 101, but its rows add up to 100",
        ),
        ("coin", "side,n\nheads,1e12\ntails,1", "more than the limit"),
        ("coin", "v,No,Yes,Total\nA,9,1,10\nB,8,2,11", "row 3: its counts add up to 10"),
        ("coin", "v,No,Yes\nA,90,10\nB,80,20\nZusammen,170,30", "row 4: this is the sum"),
        ("coin", "name,heads,tosses\na,5,10\nb,11,10", "row 3: 11 is more than the 10"),
        ("coin", 'result,note\nH,ok\nT,"fell\nT,ok\nH,2" coin\nH,ok', "row 3: a quote"),
        ("coin", "No,Yes\n90,10\n80,20\n170,30", "row 4: this is the sum"),
        ("coin", "person,heads,flips", "only a header"),
        ("coin", "side,n\nH,\nT,", "the count is missing"),
        ("coin", "name,heads,tails\nAnn,10,5\nBob,20,15\nAverage,15,10", "row 4"),
        ("coin", ",Heads,Tails\nn,30,20\n%,60,40", "row 3"),
        ("coin", "order,result\n1001,H\n#1002,T\n1003,H", "row 3: this may be a comment"),
        ("coin", "10\n11\n10", "row 1"),
        ("coin", "J\nH\nT", "row 1"),
        ("coin", "NA\nH\nT", "row 1: the observation is missing"),
        ("coin", "#N/A\nH\nT", "row 1: the observation is missing"),
        ("coin", "H\nt\nf", '"f" means false'),
        ("coin --success win", "r\nwin\nloss\ndraw", 'row 4: "draw" is a third outcome'),
        ("coin --success wn", "result\nwin\nwin", "is not in this column"),
        ("coin --success win", "loss\nwin\nwin", "may be a heading"),
        ("coin --by v", "v,result\nA,H\n,T\nA,T", "row 3: its name in column"),
        ("die", "trial,roll\n1,3\n2,5\n3,4\n4,4\nAverage,4", "row 6: this sums up"),
        ("die", "name,roll\na,3\nb,5\nTotal,8\nc,1\n" + "d,2\n" * 9, "row 4: this sums up"),
        ("die", "4\n3,5\n2", "row 2"),
        ("die", "1,12\n2,9\n3,11", "not clear how to read"),
        ("die", "1 12\n2 9\n3 11", "not clear how to read"),
        ("brunch", "week,n\nbusy,2", "only once"),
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


def tosses(answer):
    return answer["heads"], answer["tosses"]


def offered(message):
    """The options that a refusal suggests."""
    return re.findall(r"(?:meant: |; or |give |\()(--.+?)(?= for |\)| to leave|; or |$)", message.strip())


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("tally-n.csv", (70, 100)),
        ("tally-thousands.csv", (1_070, 2_000)),
        ("tally-grouped.csv", (75, 2_000)),
        ("tally-odd-heading.csv --count units", (570, 1_000)),
        ("pandas-series.csv", (3, 4)),
        ("postgres-all-true.csv --success t", (4, 4)),
        ("postgres-all-true.csv --success heads", (0, 4)),
        ("bit-rows.txt", (11, 20)),
        ("pipe.csv", (2, 3)),
        ("correct-incorrect.csv --success correct", (2, 3)),
        ("per-person-totals.txt", (99, 200)),
        ("missing-na.csv --skip-missing", (1, 2)),
        ("long-note.csv", (2, 3)),
        ("not-a-tally.csv", (3, 4)),
    ],
)
def test_saved_tosses(solve, arguments, expected):
    assert tosses(solve(f"coin --data {DATA}/{arguments}")) == expected


@pytest.mark.parametrize(
    ("arguments", "rolls"),
    [
        ("face-frequency.csv", 60),
        ("face-frequency.csv --column face", 60),
        ("r-write-table.txt", 8),
        ("two-comments.txt", 4),
    ],
)
def test_saved_rolls(solve, arguments, rolls):
    assert sum(solve(f"die --data {DATA}/{arguments}")["counts"].values()) == rolls


@pytest.mark.parametrize(
    ("model", "name", "message"),
    [
        ("coin", "tally-odd-heading.csv", "--count units"),
        ("coin --column side", "tally-odd-heading.csv", "--count units"),
        ("die --column roll", "total-row.csv", "row 6"),
        ("coin", "open-quote.csv", "row 3"),
        ("coin", "leading-blanks.csv", "row 1"),
        ("coin", "postgres-all-true.csv", "--success t"),
        ("coin", "correct-incorrect.csv", "--success Correct"),
        ("coin", "missing-na.csv", "row 3: the observation is missing; fill it in, or give --skip-missing"),
        (f"{DATA}/pump.toml", "wide-unknown.csv", '"metal flakes"'),
    ],
)
def test_saved_files_that_are_refused_and_the_options_offered_work(refusal, solve, model, name, message):
    error = refusal(f"solve {model} --data {DATA}/{name}")
    assert message in error
    for options in offered(error):
        solve(f"{model} --data {DATA}/{name} {options}")


@pytest.mark.parametrize(
    "text",
    [
        '"","Var1","Freq"\n"1","H",30\n"2","T",70',
        '"x"\t"n"\n"1"\tTRUE\t30\n"2"\tFALSE\t70',
        "result,count,percent\nH,30,30%\nT,70,70%\nTotal,100,100%",
        "side;count\nheads;30,0\ntails;70,0\n;100",
        "n,side\n30,heads\n70,tails",
        "heads,tails\n30,70",
        "name,n_heads,n_tails\nAnn,10,50\nBob,20,20",
        "Row Labels,Count of id\nH,30\nT,70\n(blank),\nGrand Total,100",
        "g,side,n\nA,H,10\nA,T,50\nB,H,20\nB,T,20\nBoth,H,30\nBoth,T,70",
        "hand,side,n\nleft,H,10\nleft,T,50\nboth,H,20\nboth,T,20",
        "+------+-------+\n| side | count |\n+------+-------+\n| H    |    30 |\n| T    |    70 |\n+------+",
        "Heads,Tails,Total\n30,70,100",
        "variant,0,1\nA,40,10\nB,30,20",
        "variant,False,True,All\nA,40,10,50\nB,30,20,50\nAll,70,30,100",
        '"","No","Yes"\n"A",40,10\n"B",30,20',
        "Count of id,Column Labels,,\nRow Labels,No,Yes,Grand Total\n"
        "A,70,,70\nB,,30,30\nGrand Total,70,30,100",
        "converted,A,B,Total\nyes,10,20,30\nno,40,30,70\nTotal,50,50,100",
        "Row Labels,Count of id\nA,50\nNo,40\nYes,10\nB,50\nNo,30\nYes,20\nGrand Total,100",
        "v,won,n\nA,No,40\n,Yes,10\nA Total,,50\nB,No,30\n,Yes,20\nB Total,,50\nGrand Total,,100",
        "v,won,Freq\nA,No,40\nB,No,30\nSum,No,70\nA,Yes,10\nB,Yes,20\nSum,Yes,30\nA,Sum,50\nB,Sum,50\nSum,Sum,100",
        "v,won,n\nA,No,40\nA,Yes,30\nB,No,30",
        " won | count \n-----+-------\n f   |    70\n t   |    30\n(2 rows)\n",
        "| side | n |\n|---|---|\n| H | 30 |\n| T | 70 |",
        "name,tails,n\nann,30,40\nbob,40,60\nTotal,70,100",
        "batch,successes,trials\n1,10,50\n2,20,50",
    ],
)
def test_tallies_and_pivot_tables(solve, text):
    assert tosses(solve("coin --data -", text)) == (30, 100)


@pytest.mark.parametrize(
    "text",
    [
        "id,converted\n1,t\n2,t\n3,f",
        "1\tt\n2\tt\n3\tf",
        " id | ok \n----+----\n  1 | t\n  2 | t\n  3 | f\n(3 rows)",
        '"","x"\n"1",TRUE\n"2",TRUE\n"3",FALSE',
        '"id" "won"\n"1" 7 T\n"2" 9 T\n"3" 4 F',
        ",0,1\n0,ann,H\n1,bob,H\n2,cy,T",
        "0\nH\nH\nT",
        '# made on Monday, "by hand\n#,result\n1,H\n# a break\n2,H\n# 9,H\n3,T',
        "order,result\n#1001,H\n#1002,H\n#1003,T",
        "customer,age,amount,bought\nc1,31,19.99,yes\nc2,45,120,yes\nc3,27,0,no",
        "rating,converted\naverage,1\ngood,1\naverage,0",
        "result,note\nH,fell, rolled\nH\nT",
        'note,result\n"rolled under\nthe desk",H\n,H\n,T',
        "Operator,Ann\nBatch,7\n\nid,result\n1,H\n2,H\n3,T",
        "name,flips\nann,HH\nbob,T",
        "y\n1\n1\n0",
        "id,r\n#1,H\n#2,T\n#3,H",
        "toss,Tails?\n1,no\n2,yes\n3,no",
        "Heads Tails\nH\nT\nH",
        "id,sex,won\n1,F,yes\n2,F,no\n3,M,yes",
    ],
)
def test_what_other_programs_write(solve, text):
    assert tosses(solve("coin --data -", text)) == (2, 3)


@pytest.mark.parametrize(
    "text",
    [
        "student,age,roll\nann,12,3\nbob,13,5\ncy,12,1",
        "id,amount,roll\n101,9,3\n205,12,5\n307,4,1",
        "student,roll\n1,3\n1,5\n2,1",
        "trial,pips\n1,3\n2,5\n3,1",
        "face,1,2,3,4,5,Total\ncount,1,0,1,0,1,3",
        ",roll\n0,3\n1,5\n2,1",
        "3 rolls\n3\n5\n1",
        "Week 2\n3 5 1",
        "name,score\na,3\nb,5\nc,1",
        '"","x"\n"1",3\n"2",5\n"3",1',
        "roll,A,B,All\n1,0,1,1\n2,0,0,0\n3,1,0,1\n4,0,0,0\n5,1,0,1\nAll,2,1,3",
    ],
)
def test_ids_ages_and_amounts_do_not_make_a_tally(solve, text):
    assert solve("die --data -", text)["counts"] == {"1": 1, "3": 1, "5": 1}


@pytest.mark.parametrize(
    ("model", "text", "totals"),
    [
        ("coin", "heads,70\ntails,30", {100, 2}),
        ("coin", ",result\nH,70\nT,30", {100, 2}),
        ("coin", "id,side,units\n1,H,70\n2,T,30", {100, 2}),
        ("coin", "v,won,users\nA,Yes,3\nA,No,7\nB,No,5", {15, 3}),
        ("coin", "won,A,B\nyes,10,20\nno,40,30", {100, 50, 2}),
        ("coin", "heads,n\n1,70\n0,30", {100}),
        ("coin", "side,count\nH,3\nT,2\nH,4", {9, 3}),
        ("coin", "variant,conversions,visitors\nA,120,1000\nB,150,1000", {2_000}),
        ("coin", "id,won\n1,ja\n2,nein\n3,ja", {3}),
        ("coin", "grade,n\npass,40\nfail,7", {47}),
        ("coin", "first toss,second toss\nH,T\nH,H", {2, 4}),
        ("coin", "won,id\nno,109\nyes,91", {200, 2}),
        ("coin", "side,No.\nH,30\nT,20", {50, 2}),
        ("coin", "won,0\nno,109\nyes,91", {200, 2}),
        ("coin", "won,2023,2024\nno,29,18\nyes,25,25", {97, 54, 43, 2}),
        ("coin", "Tails: 20\nHeads: 30", {50, 2}),
        ("coin", "g,side,n\nA,H,10\nA,T,5\nB,H,20\nB,T,15\n,H,30\n,T,20\n,,50", {50, 6}),
        ("die", "1: 12\n2: 8\n3: 11", {31, 3}),
        ("coin --success win", "loss\nwin\nwin", {2, 3}),
        ("coin", "Week one\nverdict\nH\nT", {2}),
        ("die", "face,units\n1,12\n2,9\n3,11", {32, 3}),
        ("die", "1,2,3,4\n9,7,3,4", {23, 1}),
        (f"{DATA}/pump.toml", "vibration,oil sample\nhigh,metal\nhigh,", {2, 3}),
    ],
)
def test_each_reading_is_named_with_an_option_that_works(refusal, solve, model, text, totals):
    answers = [
        solve(f"{model} --data - {one}", text) for one in offered(refusal(f"solve {model} --data -", text))
    ]
    assert {answer.get("tosses") or sum(answer["counts"].values()) for answer in answers} == totals


def test_a_column_for_each_test(solve):
    answer = solve(f"{DATA}/pump.toml --data {DATA}/wide.csv")
    assert answer["posterior"]["worn"] == approx(0.0288 / (0.0288 + 0.0075))
    assert (
        solve(f"{DATA}/pump.toml --data -", '"Vibration","Oil"\n"high",NA\n"normal","metal"')["counts"]
        == answer["counts"]
    )


def test_the_echo_accounts_for_everything(run):
    text = "# first\nNight shift\n\nid,note,result\n1,x,H\n2,y,NA\n3,z,T"
    echo = run("solve coin --data - --skip-missing", text).out
    for words in (
        'column "result"',
        'columns "id" and "note"',
        "1 comment line",
        '"Night shift"',
        "1 missing (row 6)",
    ):
        assert words in echo
    assert "--by variant" in run(f"solve coin --data {DATA}/tally-grouped.csv").out


def test_groups_against_scipy(solve):
    groups = solve(f"coin --data {DATA}/tally-grouped.csv --by variant")["groups"]
    first, second = stats.beta(31, 971), stats.beta(46, 956)
    best = integrate.quad(lambda p: first.pdf(p) * second.cdf(p), 0, 0.2, points=[0.03])[0]
    assert [(one["name"], *tosses(one)) for one in groups] == [("A", 30, 1_000), ("B", 45, 1_000)]
    assert [one["p_best"] for one in groups] == approx([best, 1 - best], abs=1e-6)
    by_row = solve("coin --data - --by v", "v,result\na,H\nB,T\nA,T\nb,T")["groups"]
    assert [(one["name"], *tosses(one)) for one in by_row] == [("a", 1, 2), ("B", 0, 2)]


def test_a_tally_is_not_expanded_or_drawn_in_an_order(solve, screen):
    Path("huge.csv").write_text("part,n\nfail,40000000000\npass,960000000000")
    assert solve("suppliers --data huge.csv")["posterior"]["B"] == approx(1)
    Path("faces.csv").write_text("face,n\n1,2\n5,3")
    text = screen("lab die --data faces.csv --cost 3 --limit 5", "b b c")
    assert "chance since the tally" in text and "5 tallied, then 0 rolls" in text
    assert "No evidence is left" in text
    assert solve("die --data faces.csv --cost 3 --limit 6")["moves"] == approx(
        solve("die --rolls 1,1,5,5,5 --cost 3 --limit 6")["moves"]
    )
    assert "can show 5" in screen("lab die --data faces.csv", "e ctrl+u 4 enter")


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        page = book.create_sheet(name)
        for row in rows:
            page.append(row)
    book.save("book.xlsx")


def test_a_workbook(solve, refusal):
    rows = [[None, "Coin log"], [], [None, "id", "won"], [None, 1, True], [None, 2, False], [None, 3, True]]
    workbook(Notes=[["by hand"]], Data=rows, Empty=[])
    answer = solve("coin --data book.xlsx")
    assert tosses(answer) == (2, 3) and 'sheet "Notes"' in answer["notes"][0]
    workbook(First=rows, Tally=[["side", "n"], ["H", 70], ["T", 30]])
    offers = offered(refusal("solve coin --data book.xlsx"))
    assert [tosses(solve(f"coin --data book.xlsx {one}")) for one in offers] == [(2, 3), (70, 100)]
    assert "use First or Tally" in refusal("solve coin --data book.xlsx --sheet Other")
    workbook(Data=[*rows, [None, 4, "#N/A"]])
    assert "row 7: the observation is missing" in refusal("solve coin --data book.xlsx")


def test_a_workbook_that_unpacks_past_the_limit_is_never_opened(refusal, monkeypatch):
    monkeypatch.setattr("bayes_arcade.core.files.data.observations.MOST_MEGABYTES", 1)
    monkeypatch.setattr("bayes_arcade.core.files.data.workbook.CalamineWorkbook", None)
    with zipfile.ZipFile("bomb.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", " " * 2**21)
    assert "unpacked, it is larger than the limit" in refusal("solve coin --data bomb.xlsx")


def test_text_loads_no_workbook_library_and_prints_no_warning():
    Path("odd.csv").write_bytes(b"name,result\n\x81\x8d\xff,H\nb,T\nc,T")
    command = [
        sys.executable,
        "-X",
        "importtime",
        *PROGRAM[1:],
        "solve",
        "coin",
        "--data",
        "odd.csv",
        "--json",
    ]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "calamine" not in done.stderr and all(
        line.startswith("import time") for line in done.stderr.splitlines()
    )
    assert tosses(json.loads(done.stdout)) == (1, 3)


def test_no_row_is_lost_between_batches(monkeypatch, solve, refusal):
    monkeypatch.setattr(sheet, "CHUNK", 64)
    monkeypatch.setattr(sheet, "BATCH", 7)
    for text in ("H\r\nT\r\n" * 1_500, "id,result\n" + "x,H\n\ny,T\n" * 1_500):
        assert tosses(solve("coin --data -", text)) == (1_500, 3_000)
        assert f"row {text.count(chr(10)) + 1}:" in refusal("solve coin --data -", text + "z,z")


@pytest.mark.parametrize("layout", LAYOUTS, ids=lambda layout: layout.__name__)
def test_known_observations_give_the_same_counts_or_a_refusal_whose_options_work(run, layout):
    def counts(options):
        outcome = run(f"solve {model} --data - --json {options}", text)
        if outcome.status:
            return outcome.err
        answer = json.loads(outcome.out)
        return +Counter(
            answer.get("counts") or {"H": answer["heads"], "T": answer["tosses"] - answer["heads"]}
        )

    read = 0
    for seed in range(40):
        model, text, expected = random_file(layout, random.Random(seed))
        found = counts("")
        if isinstance(found, str):
            answers = [counts(options) for options in offered(found)]
            assert expected in answers and not any(isinstance(one, str) for one in answers), (text, found)
        else:
            assert found == expected, text
            read += 1
    assert read >= layout.least_read


PIECES = [
    "pass",
    "fail",
    "x",
    "result",
    "n",
    "Total",
    "#",
    "",
    " ",
    ",",
    ",",
    ";",
    "\t",
    "\n",
    "\n",
    "\r",
    '"',
    "1",
    "0",
    "7",
]


@given(
    st.lists(st.sampled_from(PIECES)),
    st.sampled_from(["suppliers", "die", "coin", "coin --success pass", "coin --by 1"]),
    st.sampled_from(
        ["", "--column 1", "--column all", "--column result", "--count 2", "--count all", "--skip-missing"]
    ),
)
def test_any_data_is_read_or_refused(run, pieces, model, options):
    outcome = run(f"solve {model} --data - --json {options}", "".join(pieces))
    assert (outcome.status, bool(outcome.out), bool(outcome.err)) in [(0, True, False), (2, False, True)]


@pytest.mark.parametrize(
    ("options", "text"),
    [
        ("--by school --success passed", "school,passed,failed\nOak,1,2\nElm,2,1"),
        ("--by school --success passed --count failed", "school,passed,failed\nOak,1,2\nElm,2,1"),
        ("--by arm --success cured --count all", "arm,cured,ill,dead,Total\nOak,1,1,1,3\nElm,2,0,1,3"),
        ("--by across", "answer,Oak,Elm\nyes,1,2\nno,2,1"),
        ("--by across", "answer,Oak,Elm,Total\nyes,1,2,3\nno,2,1,3\nTotal,3,3,6"),
        ("--by across", "Oak,Elm\n1,1\n0,1\n0,0"),
        ("--by v --success late", "v,late\nOak,yes\nOak,no\nOak,no\nElm,yes\nElm,yes\nElm,no"),
        ("--by v --success late", "id,v,late\n7,Oak,1\n9,Oak,0\n3,Oak,0\n4,Elm,1\n5,Elm,1\n8,Elm,0"),
        ("--by v --success x --failure blank", "v,tick\nOak,x\nOak,\nOak,\nElm,X\nElm,x\nElm,"),
        ("--by v --success a --failure any --column r", "v,r\nOak,a\nOak,b\nOak,c\nElm,a\nElm,a\nElm,d"),
        ("--by v --skip-missing", "v,result\nOak,H\nOak,T\n,T\nOak,T\nElm,H\nElm,H\nElm,T"),
    ],
)
def test_groups_as_analysts_lay_them_out(solve, options, text):
    groups = solve(f"coin --data - {options}", text)["groups"]
    assert [(one["name"], one["heads"], one["tosses"]) for one in groups] == [("Oak", 1, 3), ("Elm", 2, 3)]


@pytest.mark.parametrize(
    ("arguments", "text", "advice"),
    [
        ("coin --by answer", "answer,old,new\nyes,26,27\nno,120,127", "--by across"),
        ("coin --success orders", "cover,orders,homes\nA,12,90\nB,15,80", "--count homes for"),
        ("coin --success cured", "arm,cured,ill\nA,12,90\nB,15,80", "--count all for"),
        ("coin --success sales", "day,sales,visits\nMon,1,90\nTue,0,80\nWed,0,85", "--count visits for"),
        ("coin --success x", "order,tick\n1,x\n2,\n3,x", "--failure blank"),
        ("coin --success a --column r", "v,r\n1,a\n2,b\n3,c", "--failure any"),
        ("coin --success bad --column r", "v,r\n1,ok\n2,ok", "--failure any"),
        ("coin --success a --failure b --column r", "v,r\n1,a\n2,b\n3,c", '"c" is named by neither'),
        ("coin --by across", "v,result\nA,H\nB,T", "several columns"),
        ("test", "result\npositive", "--prevalence: give this too"),
        (
            "test --prevalence 1% --sensitivity 90% --specificity 90%",
            "patient,result\nAnn,positive\nBob,positive",
            "--each patient for",
        ),
    ],
)
def test_a_refusal_says_how_to_go_on(refusal, arguments, text, advice):
    assert advice in refusal(f"solve {arguments} --data -", text)


def test_a_clinics_own_spellings(solve):
    rates = "--prevalence 50% --sensitivity 90% --specificity 90% --each patient --data -"
    for yes, no in (("Pos", "Neg"), ("1", "0"), ("+", "-"), ("TRUE", "FALSE")):
        units = solve(f"test {rates}", f"patient,result\nAnn,{yes}\nBob,{no}\nAnn,{yes}")["units"]
        assert [unit["posterior"]["ill"] for unit in units] == pytest.approx([81 / 82, 0.1])


def test_a_column_may_say_which_test_each_outcome_is_of(solve):
    tests = "".join(
        f'[[test]]\nname = "{name}"\noutcomes = ["pass", "fail"]\nchances = {{ a = {a}, b = 0.5 }}\n'
        for name, a in (("look", 0.9), ("weigh", 0.2))
    )
    Path("lot.toml").write_text(f"[prior]\na = 1\nb = 1\n{tests}")
    answer = solve("lot.toml --data -", "lot,test,result\n7,look,pass\n7,weigh,fail\n7,Look,pass")
    assert answer["counts"] == {"look: pass": 2, "weigh: fail": 1}

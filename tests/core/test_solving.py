"""`solve` from Python, a diagnostic test, what comes next, and an answer for each unit."""

import csv
import doctest
import io
import json
import random
import subprocess
import sys
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

from bayes_arcade.core import InputError, solving
from bayes_arcade.core import solve as ask
from bayes_arcade.core.files.library import shipped
from bayes_arcade.core.games.registry import known_options
from bayes_arcade.tui.text.solution import picture

PUMP = Path(__file__).parents[1] / "fixtures/data/pump.toml"
RATES = {"prevalence": "1.48/1000", "sensitivity": "93%", "specificity": 0.99}


def test_its_own_example():
    assert doctest.testmod(solving) == (0, 1)


@pytest.mark.parametrize(
    ("subject", "options", "typed"),
    [
        (
            "die",
            {"rolls": np.array([6, 5, 5]), "dice": range(4, 9), "cost": 2.5},
            "--rolls 6,5,5 --dice 4..8 --cost 2.5",
        ),
        (
            "die",
            {"rolls": (face for face in (1, 200)), "dice": [200, 300]},
            "--rolls '1 200' --dice d200,d300",
        ),
        ("court", {"prior": Fraction(1, 3), "lr": [10, np.float64(0.5)]}, "--prior 1/3 --lr 10 --lr 0.5"),
        ("coin", {"flips": [True, False], "fair": (0.3, 0.5), "seen": None}, "--flips HT --fair 0.3,0.5"),
        (PUMP, {"observe": {"oil": "metal", "vibration": "high"}}, "--observe metal,high"),
        ("test", RATES, "--prevalence 0.00148 --sensitivity 0.93 --specificity 99%"),
    ],
)
def test_python_and_the_command_line_agree(subject, options, typed, solve):
    assert json.loads(json.dumps(ask(subject, **options).as_dict())) == solve(f"{subject} {typed}")


@pytest.mark.parametrize(
    ("subject", "options", "typed"),
    [
        ("die", {"rolls": [19]}, "--rolls 19"),
        ("die", {"heads": 1}, "--heads 1"),
        ("die", {"dice": "9..3"}, "--dice 9..3"),
        ("die", {"skip_missing": True}, "--skip-missing"),
        ("coin", {"data": Path("none.csv")}, "--data none.csv"),
        ("mamogram", {}, ""),
    ],
)
def test_and_raise_the_same_errors(subject, options, typed, refusal):
    with pytest.raises(InputError) as raised:
        ask(subject, **options)
    assert refusal(f"solve {subject} {typed}") == f"bayes-arcade: {raised.value}\n"


def test_data_is_a_path():
    with pytest.raises(InputError, match="--data: give a file's path, and not a list"):
        ask("die", data=[6, 5])


class Series(list):
    """As much of pandas' as `solve` looks at."""

    def __init__(self, labelled, name=None):
        super().__init__(labelled.values())
        self.items, self.shape, self.name = labelled.items, (len(labelled),), name


@pytest.mark.parametrize(
    ("subject", "options", "cause"),
    [
        ("die", {"rolls": np.ones((2, 2))}, "one column"),
        ("die", {"rolls": Series({5: 3, 6: 2}, "count")}, "its index"),
        ("die", {"dice": [4, 6], "prior": Series({6: 1, 4: 8})}, "its index"),
        ("coin", {"success": "late", "flips": ["late", None]}, "missing"),
        ("coin", {"success": "late", "flips": ["late", np.nan]}, "missing"),
        ("coin", {"success": "late", "flips": "late, NA"}, "missing"),
        ("coin", {"group": {"A": Fraction(120, 1000)}}, "how many trials"),
        ("coin", {"group": {"A": {"sum": 1, "count": 2}}}, "not a whole dict"),
    ],
)
def test_a_value_that_would_lose_its_meaning_is_refused(subject, options, cause):
    with pytest.raises(InputError, match=cause):
        ask(subject, **options)


def test_a_filtered_column_is_still_a_list():
    assert ask("die", rolls=Series({3: 6, 9: 5}, "roll")).counts == {"5": 1, "6": 1}


def test_it_imports_no_user_interface():
    script = (
        "import sys; from bayes_arcade.core import solve;"
        "[(repr(one), one.as_dict()) for one in (solve('jury'), solve('test'), solve('coin'))];"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "numpy" in loaded
    assert not [
        name
        for name in loaded
        if name.startswith(("textual", "rich", "plotext", "click", "bayes_arcade.tui"))
    ]


def test_in_a_notebook_it_is_text_and_not_too_long():
    Path("many.csv").write_text("unit,roll\n" + "".join(f"<b>{unit},6\n" for unit in range(500)))
    answer = ask("die", data="many.csv", each="unit")
    page = answer._repr_html_()
    assert (
        "&lt;b&gt;7" in page and "<b>" not in page and page.count("\n") < 100 < 500 < str(answer).count("\n")
    )
    assert "units" in dir(answer)
    with pytest.raises(AttributeError, match=r"no posterior; it has .* units"):
        _ = answer.posterior


def test_a_diagnostic_test():
    ill, hit, pass_ = Fraction(148, 100_000), Fraction(93, 100), Fraction(99, 100)
    answer = ask("test", **RATES, observe="+ pos, 2 x negative")
    assert answer.ppv == approx(ill * hit / (ill * hit + (1 - ill) * (1 - pass_)), abs=1e-12)
    assert answer.npv == approx((1 - ill) * pass_ / (ill * (1 - hit) + (1 - ill) * pass_), abs=1e-12)
    assert (answer.lr_positive, answer.lr_negative) == approx((93, 7 / 99))
    odds = ill / (1 - ill) * 93**2 * Fraction(7, 99) ** 2
    assert answer.posterior["ill"] == approx(odds / (1 + odds), abs=1e-12)
    assert answer.predictions["test"]["positive"] == approx((odds * hit + 1 - pass_) / (1 + odds), abs=1e-12)
    assert sum(answer.table.values()) == approx(1) and "Repeated tests" in str(answer)


@pytest.mark.parametrize("seed", range(30))
def test_the_table_of_people_adds_up(seed):
    rng = random.Random(seed)
    rates = {name: rng.choice([0, 1, 1e-12, 0.5, round(rng.random(), 3), 0.9999]) for name in RATES}
    answer = ask("test", **rates)
    json.dumps(answer.as_dict(), allow_nan=False)
    table = np.array(
        [[int(cell.replace(",", "")) for cell in row[1:]] for row in answer.model.rates.table()[1:]]
    )
    assert (table[:2].sum(axis=0) == table[2]).all() and (table[:, :2].sum(axis=1) == table[:, 2]).all()
    assert table[:2, :2].T.ravel() / table[2, 2] == approx(list(answer.table.values()), abs=2 / table[2, 2])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"prevalence": "1%", "sensitivity": "90%"}, "--specificity: give this too"),
        ({**RATES, "sensitivity": 93}, "--sensitivity: .* write 93%"),
        ({**RATES, "observe": "maybe"}, "use positive or negative"),
        ({"prevalence": 0, "sensitivity": 1, "specificity": 1, "observe": "+"}, "contradiction"),
    ],
)
def test_a_test_refuses(options, cause):
    with pytest.raises(InputError, match=cause):
        ask("test", **options)


def test_the_next_roll_and_the_size_of_a_die():
    weights = {sides: Fraction(1, sides) for sides in range(60, 1001)}
    whole = sum(weights.values())
    answer = ask("die", dice="1..1000", rolls=60, mass="90%")
    assert answer.mean == approx(len(weights) / whole, abs=1e-9)
    sizes = stats.rv_discrete(values=(list(weights), [float(one / whole) for one in weights.values()]))
    assert answer.interval == list(sizes.interval(0.9)) == [69, 869]
    chance = sum(one / sides for sides, one in weights.items() if sides >= 500) / whole
    assert answer.predictions["roll"]["500"] == approx(chance, abs=1e-15)


def test_a_next_outcome_is_impossible_or_sure_only_when_it_is():
    assert ask("die", dice=[1]).predictions == {"roll": {"1": 1}}
    unlikely = ask("die", dice=[1, 2], rolls=[1] * 5000).predictions["roll"]
    assert 0 < unlikely["2"] < 1e-200 and unlikely["1"] < 1
    assert ask("die", dice=[4, 6], prior=[1, 0]).predictions["roll"]["5"] == 0


@pytest.mark.parametrize("name", [*shipped(), PUMP])
def test_each_prediction_is_the_chance_that_observing_it_would_have(name):
    before = ask(name)
    for test, outcomes in before.predictions.items():
        afters = [
            (chance, ask(name, observe={test: one}).posterior) for one, chance in outcomes.items() if chance
        ]
        assert sum(outcomes.values()) == approx(1)
        for answer, prior in before.posterior.items():
            assert sum(chance * after[answer] for chance, after in afters) == approx(prior, abs=1e-12)


@pytest.mark.parametrize(
    ("names", "mean"),
    [
        (["10%", "30%"], 0.25),
        (["-2", "2.0"], 1),
        (["1/2", "1"], 0.875),
        (["9:30", "10:30"], None),
        (["1", "a"], None),
    ],
)
def test_only_numbers_have_a_mean(names, mean):
    Path("q.toml").write_text('[prior]\n"{}" = 1\n"{}" = 3'.format(*names))
    assert ask("q.toml").as_dict().get("mean") == approx(mean)


def test_the_worth_of_tests_and_where_the_call_changes():
    answer = ask(PUMP)
    # Now either call costs 100. A high reading leads to replacing, and a normal one to running on.
    assert answer.worth == approx(
        {"vibration": 100 - (0.36 * 100 + 0.04 * 500), "oil": 100 - (0.22 * 100 + 0.02 * 500)}
    )
    assert answer.worth_of_certainty == approx(80)
    assert answer.thresholds == [
        {"answer": "worn", "chance": approx(0.2), "below": "run on", "above": "replace"}
    ]
    assert list(ask(PUMP, observe="metal").worth) == ["vibration"]


@pytest.mark.parametrize("seed", range(25))
def test_thresholds_against_a_search(seed):
    rng = np.random.default_rng(seed)
    size = int(rng.integers(2, 5))
    prior, payoffs = rng.integers(1, 9, size), rng.integers(-5, 6, (int(rng.integers(1, 7)), size))
    rows = (
        f"c{call} = {{ {', '.join(f'h{h} = {pay}' for h, pay in enumerate(row))} }}"
        for call, row in enumerate(payoffs)
    )
    Path("q.toml").write_text(
        "\n".join(["[prior]", *(f"h{h} = {one}" for h, one in enumerate(prior)), "[payoffs]", *rows])
    )
    found = ask("q.toml").thresholds
    for answer in range(size if size > 2 else 1):
        own = [one for one in found if one["answer"] == f"h{answer}"]
        rest = np.where(np.arange(size) == answer, 0, prior)
        bests = []
        for chance in np.linspace(0.0013, 0.9987, 400):
            values = payoffs @ ((1 - chance) * rest / rest.sum() + chance * np.eye(size)[answer])
            bests.append(set(np.flatnonzero(values > values.max() - 1e-9)))
            if own:
                call = next((one["below"] for one in own if chance < one["chance"]), own[-1]["above"])
                assert int(call[1:]) in bests[-1]
        assert own or set.intersection(*bests)


@pytest.mark.parametrize("seed", range(6))
def test_each_unit_gets_the_answer_that_it_would_alone(seed):
    rng = random.Random(seed)
    units = {
        str(unit): (
            rng.choices(["high", "normal", ""], k=rng.randint(1, 2)),
            rng.choice(["metal", "clean", ""]),
        )
        for unit in rng.sample(range(1, 40), 12)
    }
    rows = [
        (unit, one, oil if not at else "")
        for unit, (some, oil) in units.items()
        for at, one in enumerate(some)
    ]
    Path("pumps.csv").write_text("pump,vibration,oil\n" + "".join(f"{','.join(row)}\n" for row in rows))
    answers = ask(PUMP, data="pumps.csv", each="Pump").units
    assert [one["name"] for one in answers] == list(units)
    for ours, (some, oil) in zip(answers, units.values()):
        alone = ask(PUMP, observe=[one for one in (*some, oil) if one])
        assert ours["posterior"] == approx(alone.posterior, abs=1e-12)
        assert (ours["best"], ours["best_call"], ours["fits_badly"]) == (
            alone.best,
            alone.best_call,
            alone.fits_badly,
        )
        assert ours["predictions"] == {test: approx(chances) for test, chances in alone.predictions.items()}


@pytest.mark.parametrize(
    "table",
    [
        "lot,result,n\nA,fail,23\nA,pass,477\nB,fail,100\nB,pass,400\n",
        "Lots this week\n\nlot;fail;pass;Total\nA;23;477;500\nB;100;400;500\nTotal;123;877;1000\n",
        "lot,result,count\nA,FAIL,23\n,pass,477\n\nB,fail,100\nb,pass,400\n",
    ],
)
def test_each_from_a_tally(table):
    Path("lots.csv").write_text(table)
    first, second = ask("suppliers", data="lots.csv", each="lot").units
    assert list(first["posterior"].values()) == approx([0.003462, 0.932503, 0.064036], abs=1e-6)
    assert (first["fits_badly"], second["fits_badly"], second["observations"]) == (False, True, 500)


def test_units_numbered_like_faces_are_not_rolls(run):
    Path("dice.csv").write_text("die,roll\n1,6\n2,3\n1,5\n3,12\n=1+1,2\n")
    rows = list(csv.DictReader(io.StringIO(run("solve die --data dice.csv --each die --rolls 5 --csv").out)))
    assert [row["name"] for row in rows] == ["1", "2", "3", "'=1+1"]
    alone = ask("die", rolls=[6, 5, 5])
    assert [float(rows[0][key]) for key in ("p_d6", "mean", "high")] == approx(
        [alone.posterior["d6"], alone.mean, 15]
    )


def test_very_many_units_get_calls_where_the_coach_cannot_search_them_all():
    rows = "".join(f"u{unit},{unit % 70},{unit // 70}\n" for unit in range(1, 5000))
    Path("many.csv").write_text(f"pump,high,normal\n{rows}")
    Path("pump.toml").write_text(PUMP.read_text().replace("limit = 3", ""))
    answer = ask("pump.toml", data="many.csv", each="pump")
    assert answer.units[68]["best_call"] == "replace" and "best" not in answer.units[0] and answer.coach


@pytest.mark.parametrize(
    ("arguments", "table", "cause"),
    [
        (
            f"solve {PUMP} --each pump",
            "pump,oil\na,metal\nb,clean\nb,metal\n",
            'unit "b": row 4: "oil" can be observed only once',
        ),
        (
            f"solve {PUMP} --each pump",
            "pump,oil\na,metal\n,clean\n",
            'row 3: its name in column "pump" is missing',
        ),
        (f"solve {PUMP} --each pumps", "pump,oil\na,metal\n", 'no column is called "pumps"'),
        (f"solve {PUMP} --each oil --column oil", "pump,oil\na,metal\n", "cannot hold both"),
        ("solve die --each x", "6\n5\n", "no column for --each"),
        (
            "solve die --dice 4,6 --prior 1,0 --each id",
            "id,roll\na,1\nb,6\n",
            'unit "b": row 3: "6" is a contradiction',
        ),
        ("solve coin --each id", "id,side\na,H\n", "not an option of coin"),
        ("lab die --each id", "id,roll\na,1\n", "solve in place of lab"),
        ("solve die --each id --json --csv", "id,roll\na,1\n", "only one of"),
    ],
)
def test_each_refuses(arguments, table, cause, refusal):
    assert cause in refusal(f"{arguments} --data -", table)


@pytest.mark.parametrize(
    "subject", ["die", "hand", "court", "coin", "test", "jury", "coin --group a=1/2,b=2/2"]
)
def test_every_answer_has_a_table(subject, run):
    header, *rows = csv.reader(io.StringIO(run(f"solve {subject} --csv").out))
    assert len(rows) > 1 and {len(row) for row in rows} == {len(header)}


WORDS = (
    "0 1 7 50 0.5 1e-14 99.9999999% -1 1e12 nan inf 3/50 A=1/2 A=0/0,B=5/5 1..9 lowest positive +,-,+ HHT 5x "
    "point:0 point:1 point:0.3 curve:0=1,1=0 curve:0.5=0,0.5=1,0.6=0 beta:0.001,1e9 normal:0,1e-6 "
    "factor observe é"
)


@pytest.mark.timeout(900)  # for the long profile
@given(
    st.sampled_from(["coin"] * 3 + ["test", "die", "hand", "court", "jury"]),
    st.randoms(use_true_random=False),
)
def test_any_options_are_answered_or_refused(subject, rng):
    """Each option that is refused is dropped, so that the rest get tried together."""
    names = [
        one.name for one in known_options(subject) if one.name not in ("data", "sample") and not one.needs
    ]
    options = dict(RATES) if subject == "test" else {}
    for _ in range(40):
        tried = {**options, rng.choice(names): rng.choice(WORDS.split())}
        with suppress(InputError):
            answer, options = ask(subject, **tried), tried
    if options:
        json.dumps([answer.as_dict(), list(answer.rows())], allow_nan=False)
        assert "nan" not in str(answer).split() or options.get("success") == "nan"
        assert picture(answer.model, colour=False)

"""Hidden causes, hours and opened tests, against plain enumeration in fractions."""

import json
import random
from fractions import Fraction
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from bayes_arcade.core.files.scenario_file import parse
from bayes_arcade.core.inference import network, what_if
from bayes_arcade.core.inference.coach import Coach
from tests.core.test_coach import random_shares
from tests.support.driving import Game

BANK = """
[prior]
guilty = 1
innocent = 1

[[cause]]
name = "grudge"
outcomes = ["yes", "no"]
rows = [{ chances = ["30%"] }]

[[cause]]
name = "copied"
outcomes = ["yes", "no"]
rows = [{ chances = ["50%"] }]

[[test]]
name = "teller"
outcomes = ["names Sam", "does not"]
once = true
rows = [
  { when = { grudge = "yes" }, chances = ["100%"] },
  { when = { truth = "guilty" }, chances = ["80%"] },
  { chances = ["10%"] },
]

[[test]]
name = "guard"
outcomes = ["names Sam", "does not"]
once = true
rows = [
  { when = { copied = "yes", teller = "names Sam" }, chances = ["100%"] },
  { when = { copied = "yes" }, chances = ["0%"] },
  { when = { truth = "guilty" }, chances = ["80%"] },
  { chances = ["10%"] },
]

[[test]]
name = "old quarrel"
outcomes = ["found", "none"]
once = true
hours = 1
after = "teller=names Sam"
rows = [{ when = { grudge = "yes" }, chances = ["95%"] }, { chances = ["5%"] }]
"""
BOTH = "teller=names Sam,guard=names Sam"


@pytest.fixture
def bank():
    Path("bank.toml").write_text(f"hours = 6\n{BANK}")
    return "bank.toml"


def test_the_bank(run, bank):
    for seen, guilty, grudge in ((BOTH, 0.791816, 0.445013), (f"{BOTH},found", 0.639682, 0.938405)):
        answer = json.loads(run(f"solve {bank} --observe '{seen}' --json").out)
        assert (answer["posterior"]["guilty"], answer["causes"]["grudge"]["yes"]) == approx(
            (guilty, grudge), abs=1e-6
        )
    assert "Hidden cause “grudge”: yes 44.5%, from 30%." in run(f"solve {bank} --observe '{BOTH}'").out


def test_the_lab_shows_each_cause_and_what_if_edits_the_files_own_rows(bank):
    game = Game.lab(bank, {"observe": BOTH})
    assert "44.5%" in game.press("tab tab tab tab").split("grudge: yes")[1].splitlines()[0]
    game.press("e down e 0 enter")
    assert (
        network.chances_of(
            game.screen.scenario, game.screen.state.counts, game.screen.scenario.network.causes[0]
        )["yes"]
        == 0
    )


def test_play_keeps_to_the_hours_and_the_order(run, bank):
    payoffs = "jail = { guilty = 0, innocent = -200 }\nfree = { guilty = -100, innocent = 0 }"
    Path(bank).write_text(f"hours = 0.5\n{BANK}[payoffs]\n{payoffs}")
    text = run(f"play {bank} --seed a --plain", "1\n50%\n" * 30).out
    assert "Match over" in text and ") old quarrel" not in text and "0.5 hours left" in text


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (
            '[{ chances = ["30%"] }]',
            '[{ when = { guard = "does not" }, chances = [1] }, { chances = [0] }]',
            "circle",
        ),
        ('  { chances = ["10%"] },\n]', "]", 'test "teller": no row covers grudge = no and truth = innocent'),
        ("{ grudge = ", "{ gruge = ", 'test "teller": row 1: "gruge" is not'),
        ('truth = "guilty"', 'truth = ["guilty", "gilty"]', 'did you mean "guilty"'),
        ('"teller=names Sam"', '"tellr"', 'test "old quarrel": after: "tellr" is not a test'),
        ('"teller=names Sam"', '"old quarrel"', "wait for each other"),
        ("once = true", "once = false", "give it `once = true`"),
        ("hours = 6", "", "give `hours` at the top"),
        ("when = { grudge", "wen = { grudge", "unknown key `wen`"),
        ('name = "copied"', 'name = "Teller"', "used twice"),
    ],
)
def test_a_fault_is_named_with_its_place(run, bank, old, new, words):
    Path(bank).write_text(Path(bank).read_text().replace(old, new, 1))
    refused = run(f"solve {bank}")
    assert refused.status == 2 and words in " ".join(refused.err.split())


def test_a_network_past_its_size_is_refused(run):
    causes = "".join(
        f'[[cause]]\nname = "c{n}"\noutcomes = [1, 2]\nrows = [{{ chances = [0.5] }}]\n' for n in range(60)
    )
    Path("big.toml").write_text(f"[prior]\na = 1\nb = 1\n{causes}")
    assert 'cause "c12": with it the network has over 10,000 worlds' in run("solve big.toml").err


def inline(entries):
    return "{ " + ", ".join(f"{name} = {value}" for name, value in entries) + " }"


class Random:
    """A random network as a file's text, and as every assignment of all its nodes."""

    def __init__(self, seed):
        rng = random.Random(seed)
        self.sizes, self.tests = {"truth": rng.randint(2, 3)}, {}
        self.rows = {"truth": [({}, random_shares(rng, self.sizes["truth"]))]}
        self.hours, tables = rng.choice([0, 2, 3, 5]), []
        for index in range(rng.randint(2, 5)):
            name, size = f"n{index}", rng.randint(2, 3)
            whens = [
                {
                    one: rng.sample(range(self.sizes[one]), rng.randint(1, 2))
                    for one in rng.sample(list(self.sizes), min(len(self.sizes), 2))
                }
                for _ in range(rng.randint(0, 3))
            ]
            self.rows[name] = [(when, random_shares(rng, size)) for when in (*whens, {})]
            table = f'name = "{name}"\noutcomes = {list(range(size))}\nrows = [{self.rows_text(name)}]\n'
            if rng.random() < 0.7:
                after = rng.choice([None, None, *((one, rng.choice([None, 0])) for one in self.tests)])
                self.tests[name] = (rng.choice([0, 1, 5]), rng.randint(0, 3), after)
                table += "once = true\ncost = {}\nhours = {}\n".format(*self.tests[name])
                table += f'after = "{after[0]}{"" if after[1] is None else "=0"}"\n' if after else ""
            tables.append(f"[[{'test' if name in self.tests else 'cause'}]]\n{table}")
            self.sizes[name] = size
        self.pays = [[rng.randint(-100, 100) for _ in range(self.sizes["truth"])] for _ in range(2)]
        prior = "".join(f'{one} = "{share}"\n' for one, share in enumerate(self.rows["truth"][0][1]))
        payoffs = "".join(f"c{call} = {inline(enumerate(row))}\n" for call, row in enumerate(self.pays))
        rng.shuffle(tables)
        self.text = f"hours = {self.hours}\n[prior]\n{prior}[payoffs]\n{payoffs}{''.join(tables)}"

    def rows_text(self, name):
        return ", ".join(
            f"{{ when = {inline(when.items())}, chances = {list(map(str, shares))} }}"
            for when, shares in self.rows[name]
        )

    def worlds(self):
        found = []
        for values in product(*map(range, self.sizes.values())):
            world, weight = dict(zip(self.sizes, values)), Fraction(1)
            for name, rows in self.rows.items():
                shares = next(shares for when, shares in rows if all(world[one] in when[one] for one in when))
                weight *= shares[world[name]]
            found += [(world, weight)] if weight else []
        return found

    def moves(self, worlds, seen):
        """Each open move's value, times the weight of these worlds."""
        values = {
            f"c{call}": sum(weight * row[world["truth"]] for world, weight in worlds)
            for call, row in enumerate(self.pays)
        }
        left = self.hours - sum(self.tests[name][1] for name in seen)
        for name, (cost, hours, after) in self.tests.items():
            if (
                name not in seen
                and hours <= left
                and (not after or (after[0] in seen and after[1] in (None, seen[after[0]])))
            ):
                values[name] = -cost * sum(weight for _, weight in worlds)
                for outcome in range(self.sizes[name]):
                    rest = [(world, weight) for world, weight in worlds if world[name] == outcome]
                    values[name] += max(self.moves(rest, seen | {name: outcome}).values())
        return values


@given(st.integers())
def test_posteriors_causes_and_the_coach_against_enumeration(seed):
    made, rng = Random(seed), random.Random(seed)
    scenario, worlds, seen, events = parse(made.text).scenario, made.worlds(), {}, []
    coach, names = Coach(scenario), [test.name for test in scenario.tests]
    while True:
        total, counts = sum(weight for _, weight in worlds), scenario.counts(events)
        net = scenario.network
        for node in (net.truth, *net.causes) if net else ():
            shares = [
                sum(weight for world, weight in worlds if world[node.name] == one) / total
                for one in range(len(node.outcomes))
            ]
            assert list(network.chances_of(scenario, counts, node).values()) == approx(shares, abs=1e-9)
            assert node is not net.truth or scenario.verdict(counts).chances == approx(shares, abs=1e-9)
        advice = coach.advise(events)
        values = dict(zip(scenario.calls, advice.calls)) | {
            names[test]: value for test, value in advice.tests.items()
        }
        assert values == approx(
            {move: value / total for move, value in made.moves(worlds, seen).items()}, abs=1e-8
        )
        assert list(advice.tests) == scenario.open_tests(counts)
        if not advice.tests:
            break
        test = rng.choice(list(advice.tests))
        seen[names[test]] = outcome = rng.choice(worlds)[0][names[test]]
        worlds = [(world, weight) for world, weight in worlds if world[names[test]] == outcome]
        events.append(scenario.event(test, outcome))


def test_a_sweep_is_what_setting_the_input_gives():
    file = parse(f'hours = 6\nexample = "{BOTH}"\n{BANK}')
    scenario, counts = file.scenario, file.scenario.counts(file.example_events)
    for one in what_if.inputs(scenario, []):
        changed = one.set(scenario, np.log(0.3), np.log(0.7))
        assert one.sweep(scenario, counts, np.array([0.3]))[0] == approx(changed.verdict(counts).chances)

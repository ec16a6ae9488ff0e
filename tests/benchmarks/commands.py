"""Whole processes, and the two calculations that have budgets of their own."""

import random
import shlex
import time
from statistics import median

from bayes_arcade.core import solve as solve_in_python
from bayes_arcade.core.casebook.shelf import NAMES
from bayes_arcade.core.circuit.content import content
from bayes_arcade.core.circuit.seat import Seat
from bayes_arcade.core.games.registry import all_levels, deal
from bayes_arcade.core.inference.coach import Coach
from bayes_arcade.core.inference.rate.density import Tosses
from bayes_arcade.core.inference.rate.posterior import Posterior
from bayes_arcade.core.inference.rate.priors import read_prior
from bayes_arcade.core.player import Player
from bayes_arcade.core.storage.store import Store
from tests.benchmarks.rig import at_most, faster, under
from tests.support.runs import seated

EMPIRICALDIST = """
import json
from empiricaldist import Pmf
belief = Pmf(1.0, [4, 6, 8, 10, 12, 15, 18])
for face in (6, 5, 5):
    belief *= (face <= belief.qs) / belief.qs
belief.normalize()
print(json.dumps({f"d{sides}": chance for sides, chance in belief.items()}))
"""
PANDAS = """
import pandas
from scipy.stats import binom
counts = pandas.read_csv("parts.csv", sep=";", usecols=["result"])["result"].value_counts()
print(binom.logpmf(counts["fail"], counts.sum(), [0.02, 0.05, 0.1]))
"""


def solve(rig):
    def ours(arguments):
        return rig.process([rig.program, *shlex.split(arguments)])[0]

    numpy, peer = (rig.process([rig.peers_python, "-c", code])[0] for code in ("import numpy", EMPIRICALDIST))
    yield faster("`solve die --json`, against empiricaldist", ours("solve die --rolls 6,5,5 --json"), peer, 8)
    yield at_most(
        "`solve coin --json`, against `import numpy`",
        ours("solve coin --heads 7 --tosses 10 --json"),
        numpy,
        4,
    )
    for arguments in (
        "solve die --json",
        "solve hand --cost 2 --limit 20 --json",
        "solve court --json",
        "solve jury --json",
        "solve die --rolls 6,5,5",
        "solve test --prevalence 1% --sensitivity 90% --specificity 95% --observe positive --json",
        "solve coin --success cracked --successes 3 --trials 50 --prior curve:0=0,0.1=1,0.4=0 --json",
        "solve coin --group a=120/1000 --group b=150/1000 --json",
        "report --gradebook",
        "lab die --snapshot -",
    ):
        yield at_most(f"`{arguments}`, against the same", ours(arguments), numpy)

    groups = [f"--group=g{index}={10**9 + 9_999 * index}/{10**10}" for index in range(12)]
    yield at_most(
        "twelve groups of 10^10, against the same", ours(f"solve coin --json {' '.join(groups)}"), numpy
    )
    script = "from bayes_arcade.core import solve; solve('die', rolls=[6, 5, 5]).posterior"
    yield at_most(
        "`solve()` in a new Python, against the same", rig.process([rig.python, "-c", script])[0], numpy
    )
    calls = [_timed(lambda rolls: solve_in_python("die", rolls=rolls), [6, 5, 5]) for _ in range(50)]
    yield under("`solve()`, each later call", 1000 * median(calls), 5, "ms")

    priors = [read_prior(text) for text in ("uniform", "beta:2,2", "normal:0.5,0.1")]
    rng = random.Random(2)

    def toss(total):
        heads = rng.randint(0, total)
        for curve in (Posterior(prior, Tosses(heads, total - heads)) for prior in priors):
            curve.chance_within(0.4, 0.6), curve.modes, curve.intervals(0.95), curve.log_bayes_factor

    slowest = max(median(_timed(toss, 10**power) for _ in range(15)) for power in range(0, 13, 3))
    yield under("a toss: every figure of three priors, slowest size", 1000 * slowest, 5, "ms")
    cases = [deal(level, "bench", number) for level in all_levels() for number in range(level.rounds)]
    slowest = max(
        _timed(Coach(case.scenario, case.given).advise, case.given) for case in cases if case.scenario.calls
    )
    yield under("the coach, slowest shipped case", 1000 * slowest, 150, "ms")
    player, seeds = Player(Store()), [f"bench{number}" for number in range(200)]
    player.start_mystery("imports")
    slowest = max(_timed(player.start_mystery, seed) for seed in seeds)
    yield under("dealing a generated case, slowest of 200", 1000 * slowest, 300, "ms")
    sessions = [*map(player.start_mystery, seeds), *map(player.start_written, NAMES)]
    slowest = max(_timed(one.referee.coach.advise, one.match.round.case.given) for one in sessions)
    yield under("its coach, slowest of those and the written", 1000 * slowest, 150, "ms")
    # Every card can be played, in any order, against the bosses who have the most ways to ask.
    charms, cards = ["Sleeve", "No Thanks", "Yes Please", "Back Door"], content().cards
    tables = [
        seated(
            f"bench{number}",
            boss=boss.name,
            charms=charms,
            cards=[card.name for card in rng.sample(cards, 8)],
            stakes=5,
        )
        for boss in content().bosses
        for number in range(10)
    ]
    slowest = max(_timed(Seat(run.sitting).call, 0) for run in tables)
    yield under("the circuit's coach and review, slowest of 70 worst tables", 1000 * slowest, 150, "ms")


def files(rig):
    rng = random.Random(3)
    results = []
    for rows in (1_000_000, 10_000_000):
        name = rig.file(
            "parts.csv",
            [
                "id;line;result",
                *(f"{row};A;{'fail' if rng.random() < 0.04 else 'pass'}" for row in range(rows)),
            ],
        )
        ours = [rig.program, "solve", "suppliers", "--data", name, "--json"]
        results.append(rig.processes(ours, [rig.peers_python, "-c", PANDAS], runs=7 if rows < 10**7 else 3))
    ((seconds, peak), (theirs, _)), ((longer, _), (their_longer, _)) = results
    yield faster("`--data`, a million rows, against pandas with scipy", seconds, theirs, 2)
    yield under("the same, memory", peak, 200, "MB")
    yield faster("ten million rows", longer, their_longer)
    parts = (f"lot{row // 5},{'fail' if rng.random() < 0.04 else 'pass'}" for row in range(500_000))
    each = [rig.program, "solve", "suppliers", "--data", rig.file("lots.csv", ["lot,result", *parts])]
    for form in ([], ["--csv"], ["--json"]):
        seconds, _ = rig.process([*each, "--each", "lot", *form], runs=3)
        yield under(f"`{' '.join(['--each', *form])}`, 100,000 units", 1000 * seconds, 5_000, "ms")
    wide = rig.process([rig.program, "solve", rig.wide_scenario(), "--observe", "yes,no", "--json"], runs=3)[
        0
    ]
    yield at_most(
        "`solve`, 10,000 hypotheses against two",
        wide,
        rig.process([rig.program, "solve", "taxi", "--json"])[0],
    )


def _timed(function, argument):
    started = time.perf_counter()
    function(argument)
    return time.perf_counter() - started

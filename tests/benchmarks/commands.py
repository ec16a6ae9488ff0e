"""Whole processes, and the two calculations that have budgets of their own."""

import random
import shlex
import time
from statistics import median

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
        "lab die --snapshot -",
    ):
        yield at_most(f"`{arguments}`, against the same", ours(arguments), numpy)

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
        results.append(rig.process([rig.program, "solve", "suppliers", "--data", name, "--json"], runs=3))
    yield under("`--data`, a million rows", 1000 * results[0][0], 2_000, "ms")
    yield under("`--data`, a million rows, memory", results[0][1], 200, "MB")
    yield at_most("`--data`, ten million rows against one", results[1][0], results[0][0], 10)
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

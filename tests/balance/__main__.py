"""Prints the manual's tables of how the circuit is balanced: `make balance ARGS="200 bots builds"`."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import fmean

from bayes_arcade.core.circuit.content import ACTS, content
from bayes_arcade.core.circuit.run import act_of
from tests.balance import wares
from tests.balance.bots import BUILDS, PERFECT, RANDOM, SPLITTER

BOTS = {
    "random cards and shopping": (RANDOM, {}),
    "splits the two leaders, shops sensibly": (SPLITTER, {}),
    "perfect at the tables, the same shopping": (PERFECT, {}),
}
STAKES = {
    f"{number} {stakes.name}": (PERFECT, {"stakes": number})
    for number, stakes in enumerate(content().stakes, 1)
}
SHOPS, TABLES_SAMPLED = 30, 96


def outcome(seed, bot, start):
    run = bot.run(seed, **start)
    last_act = [one.is_hit for table, one in enumerate(run.sittings, 1) if act_of(table) == ACTS]
    return run.is_won, [one.is_hit for one in run.sittings], last_act


def print_runs(pool, heading, players, runs):
    print(f"\n| {heading} | runs won | right calls | in act {ACTS} |\n|---|---|---|---|")
    seeds = [f"balance{number}" for number in range(runs)]
    for name, (bot, start) in players.items():
        won, *calls = zip(*pool.map(partial(outcome, bot=bot, start=start), seeds, chunksize=10))
        right = " | ".join(f"{fmean(hit for run in part for hit in run):.0%}" for part in calls)
        print(f"| {name} | {fmean(won):.1%} | {right} |", flush=True)


def print_wares(pool):
    """A shop counts only where the gain is more than two standard errors from the price."""
    shops = list(pool.map(partial(wares.worths, samples=TABLES_SAMPLED), range(SHOPS)))
    print("\n| ware | price | mean gain | shops where it pays | where it does not |\n|---|---|---|---|---|")
    for ware in wares.WARES:
        found = [shop[ware.name] for shop in shops if ware.name in shop]
        pays = sum(one.gain - 2 * one.error > one.price for one in found)
        loses = sum(one.gain + 2 * one.error < one.price for one in found)
        print(f"| {ware.name} | {ware.price} | {fmean(one.gain for one in found):.1f} | {pays} | {loses} |")


if __name__ == "__main__":
    runs = int(sys.argv[1]) if sys.argv[1:] else 1000
    with ProcessPoolExecutor() as pool:
        for part in sys.argv[2:] or ["bots", "builds", "stakes", "wares"]:
            if part == "wares":
                print_wares(pool)
            else:
                print_runs(pool, part, {"bots": BOTS, "builds": BUILDS, "stakes": STAKES}[part], runs)

"""Prints the manual's table of how often each bot earns three stars: `make fairness ARGS="200 die:1"`."""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from bayes_arcade.core.games.registry import all_levels, read_levels
from tests.fairness.matches import BOTS, three_star_shares

if __name__ == "__main__":
    matches = int(sys.argv[1]) if sys.argv[1:] else 200
    levels = read_levels(" ".join(sys.argv[2:])) or all_levels()
    print(f"| level | {' | '.join(BOTS)} |\n|---|{'---|' * len(BOTS)}")
    with ProcessPoolExecutor() as pool:
        seeds = [f"table{number}" for number in range(matches)]
        for level, shares in zip(levels, pool.map(partial(three_star_shares, seeds=seeds), levels)):
            figures = " | ".join(f"{share:.0%}" for share in shares.values())
            print(f"| `{level.key}` {level.name} | {figures} |", flush=True)

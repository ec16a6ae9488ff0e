"""A question about a coin: tosses, priors to compare, and what counts as fair."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from statistics import NormalDist
from typing import TYPE_CHECKING

import numpy as np

from bayes_arcade.core import chance, numbers
from bayes_arcade.core.bias.density import Prior, Tosses, read_weighting
from bayes_arcade.core.bias.dialect import CoinDialect, read_flips
from bayes_arcade.core.bias.posterior import Posterior, Span, posterior
from bayes_arcade.core.bias.sampler import MOST_SAMPLES
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.options import Options
from bayes_arcade.core.wording import listed, quoted

if TYPE_CHECKING:
    from bayes_arcade.core.files.data.reader import Observations

MOST_TOSSES = 10**12
MOST_PRIORS = 6
FAIR = (0.4, 0.6)


@dataclass(frozen=True)
class Study:
    priors: tuple[Prior, ...]
    made: Tosses
    fair: Span = FAIR
    mass: float = 0.95
    seen: int | None = None  # only this many of the tosses, shuffled
    sample: int = 0
    seed: str = ""
    source: str = ""  # the data file, if there is one
    notes: tuple[str, ...] = ()  # on how it was read
    groups: dict[str, Tosses] = field(default_factory=dict)  # with --by

    @cached_property
    def tosses(self) -> Tosses:
        """The tosses that are seen."""
        if self.seen is None:
            return self.made
        heads = _heads_among_first(self.seen, self.made.heads, self.made.total, self.seed)
        return replace(self.made, heads=heads, tails=self.seen - heads)

    @property
    def posteriors(self) -> list[Posterior]:
        return [posterior(prior, self.tosses) for prior in self.priors]

    @property
    def group_posteriors(self) -> dict[str, Posterior]:
        """Under the first prior."""
        return {name: posterior(self.priors[0], tosses) for name, tosses in self.groups.items()}

    def with_flips(self, flips: Sequence[int]) -> Study:
        """More tosses, 0 for heads and 1 for tails. All are then seen."""
        tails = sum(flips)
        made = replace(self.made, heads=self.made.heads + len(flips) - tails, tails=self.made.tails + tails)
        if made.total > MOST_TOSSES:
            raise InputError(f"The limit is {MOST_TOSSES:,} tosses.")
        return replace(self, made=made, seen=None)


def read(options: Options, seed: str) -> Study:
    ways = [name for name in ("heads", "flips", "data") if name in options.typed]
    if len(ways) > 1:
        raise InputError(
            f"give the tosses in one way, not by {listed(f'--{way}' for way in ways)}", f"--{ways[1]}"
        )
    heads, tails = _typed_tosses(options)
    data = _read_data(options) if "data" in options.typed else None
    if data:
        heads, tails = (np.bincount(data.events, minlength=2) + data.tally).tolist()
    priors = tuple(prior for several in options.every("prior", _read_priors) for prior in several)
    if len(priors) > MOST_PRIORS:
        raise InputError(
            f"{len(priors)} priors are too many to compare; the limit is {MOST_PRIORS}", "--prior"
        )
    trust = options.one("trust", lambda text: numbers.number(text, least=0.001, most=10**6))
    made = Tosses(heads, tails, options.one("weighting", read_weighting), trust)
    study = Study(
        priors,
        made,
        fair=options.one("fair", _read_band),
        mass=options.one("mass", _read_mass),
        seen=options.maybe("seen", lambda text: numbers.count(text, most=heads + tails)),
        sample=options.maybe("sample", lambda text: numbers.count(text, 1, MOST_SAMPLES)) or 0,
        seed=seed,
    )
    if data is None:
        return study
    groups = {name: replace(made, heads=int(one[0]), tails=int(one[1])) for name, one in data.groups.items()}
    return replace(study, source=data.source, notes=data.notes, groups=groups)


def _typed_tosses(options: Options) -> tuple[int, int]:
    """Heads and tails."""
    heads, total = (options.maybe(name, numbers.count) for name in ("heads", "tosses"))
    if heads is not None and total is not None:
        if heads > total:
            raise InputError(
                f"{heads:,} heads is more than the {total:,} tosses; give at most {total:,}", "--heads"
            )
        return heads, total - heads
    if heads is not None or total or (total == 0 and options.typed.keys() & {"flips", "data"}):
        raise InputError(
            "--heads and --tosses go together; give both", "--tosses" if total is None else "--heads"
        )
    flips = options.maybe("flips", read_flips) or []
    return len(flips) - sum(flips), sum(flips)


def _read_data(options: Options) -> Observations:
    from bayes_arcade.core.files.data.observations import read_observations

    return read_observations(options, CoinDialect())


def _read_priors(text: str) -> list[Prior]:
    return [Prior.parse(one) for one in re.split(r"(?i)[\s,;]+(?=[a-z])", text.strip())]


def _read_band(text: str) -> Span:
    ends = [float(numbers.probability(end)) for end in numbers.items(text)]
    if len(ends) != 2 or ends[0] >= ends[1]:
        raise InputError(f"{quoted(text)} is not a band; give its low and then its high end, such as 0.4,0.6")
    return ends[0], ends[1]


def _read_mass(text: str) -> float:
    mass = float(numbers.probability(text))
    if not 0.01 <= mass <= 0.999999:
        raise InputError(f"{quoted(text)} is out of range; an interval holds from 1% to 99.9999%")
    return mass


def _heads_among_first(seen: int, heads: int, total: int, seed: str) -> int:
    """Shuffle by halving: 10^12 tosses take forty steps, and seeing more never changes what was seen."""
    start = before = 0
    while 0 < seen < total:
        half = total // 2
        first = _heads_in(half, heads, total, chance.draw(seed, "shuffle", start, total))
        if seen <= half:
            heads, total = first, half
        else:
            start, before, seen, heads, total = (
                start + half,
                before + first,
                seen - half,
                heads - first,
                total - half,
            )
    return before + (heads if seen else 0)


@lru_cache(maxsize=256)
def _heads_in(drawn: int, heads: int, total: int, uniform: float) -> int:
    """A hypergeometric draw, from the normal curve where that is a thousand heads wide."""
    mean = drawn * heads / total
    spread = math.sqrt(mean * (1 - heads / total) * (1 - drawn / total))
    if spread > 1000:
        return round(NormalDist(mean, spread).inv_cdf(max(uniform, 1e-18)))
    least = max(0, drawn + heads - total, int(mean - 9 * spread - 30))
    k = np.arange(least, min(drawn, heads, int(mean + 9 * spread + 30)), dtype=float)
    logs = np.concatenate(
        [[0], np.log((heads - k) * (drawn - k) / ((k + 1) * (total - heads - drawn + k + 1))).cumsum()]
    )
    below = np.exp(logs - logs.max()).cumsum()
    return least + int(np.searchsorted(below, uniform * below[-1], side="right"))

"""A question about a coin: tosses, priors to compare, and what counts as fair."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from bayes_arcade.core import numbers
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.games.coin import working
from bayes_arcade.core.games.coin.dialect import CoinDialect, read_flips
from bayes_arcade.core.games.coin.mints import BATCH, FAIR
from bayes_arcade.core.games.coin.settings import Props
from bayes_arcade.core.games.coin.shuffle import heads_among_first
from bayes_arcade.core.games.model import Model
from bayes_arcade.core.inference.rate.density import Prior, Tosses, read_weighting
from bayes_arcade.core.inference.rate.groups import chances_of_best
from bayes_arcade.core.inference.rate.posterior import Interval, Posterior, posterior
from bayes_arcade.core.inference.rate.sampler import MOST_SAMPLES, Walk
from bayes_arcade.core.inference.scenario import Events
from bayes_arcade.core.options import Options
from bayes_arcade.core.play.case import Case
from bayes_arcade.core.play.dealer import read_props
from bayes_arcade.core.wording import aligned, listed, percent, plural, printable, quoted, rate, shortened

if TYPE_CHECKING:
    from bayes_arcade.core.files.data.reader import Observations

MOST_TOSSES = 10**12
MOST_PRIORS = 6


@dataclass(frozen=True)
class CoinModel(Model):
    """Is it fair? Each prior gives its own answer."""

    game = "coin"

    priors: tuple[Prior, ...]
    made: Tosses
    fair: Interval = FAIR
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
        heads = heads_among_first(self.seen, self.made.heads, self.made.total, self.seed)
        return replace(self.made, heads=heads, tails=self.seen - heads)

    @property
    def posteriors(self) -> list[Posterior]:
        """A curve for each prior."""
        return [posterior(prior, self.tosses) for prior in self.priors]

    @property
    def group_posteriors(self) -> dict[str, Posterior]:
        """Under the first prior."""
        return {name: posterior(self.priors[0], tosses) for name, tosses in self.groups.items()}

    def with_flips(self, flips: Sequence[int]) -> CoinModel:
        """More tosses, 0 for heads and 1 for tails. All are then seen."""
        tails = sum(flips)
        made = replace(self.made, heads=self.made.heads + len(flips) - tails, tails=self.made.tails + tails)
        if made.total > MOST_TOSSES:
            raise InputError(f"The limit is {MOST_TOSSES:,} tosses.")
        return replace(self, made=made, seen=None)

    @property
    def tosses_seen(self) -> str:
        """The tosses, in words."""
        seen, made = self.tosses, self.made
        text = f"{plural(seen.heads, 'head')} in {plural(seen.total, 'toss')}"
        return text if self.seen is None else f"{text}, the first of {made.total:,} with {made.heads:,} heads"

    def what_to_add(self) -> str:
        return "tosses, such as HHT"

    def with_typed(self, text: str) -> CoinModel:
        return self.with_flips(read_flips(text))

    def as_json(self) -> dict[str, Any]:
        seen = self.tosses
        answer: dict[str, Any] = {"heads": seen.heads, "tosses": seen.total}
        if self.source:
            answer |= {"source": self.source, "notes": self.notes}
        priors = list(map(self._prior_as_json, self.posteriors))
        answer |= {"weighting": seen.weighting, "fair": self.fair, "priors": priors}
        return answer | {"groups": self._groups_as_json()} if self.groups else answer

    def lines(self) -> Iterator[str]:
        made, (low, high) = self.made, self.fair
        yield "Suspect coin"
        if self.source:
            yield f"Read from {self.source}: {plural(made.heads, 'head')} and {plural(made.tails, 'tail')}."
            yield from self.notes
        if self.groups:
            yield from self._group_lines()
            return
        yield f"{self.tosses_seen}, taken as independent. Fair is {rate(low)} to {rate(high)} heads."
        yield f"Weighting {working.WEIGHTINGS[made.weighting]}."
        for curve in self.posteriors:
            fair = curve.chance_within(low, high)
            exactly = f" ({fair:.6f})" if 1e-6 < fair < 1 - 1e-6 else ""
            yield from ["", f"{curve.prior.name}: fair with chance {percent(fair)}{exactly}"]
            figures = working.figures(curve, self.mass, least_digits=4)
            width = max(len(figure.value) for figure in figures)
            yield from (f"  {figure.name:<14}{figure.value:<{width}}  {figure.meaning}" for figure in figures)
            if self.sample:
                yield f"  sampler       {working.sampler_report(self._walk(curve), self.fair)}"

    def _walk(self, curve: Posterior) -> Walk:
        return Walk.start(curve, self.seed).grown(self.sample)

    def _prior_as_json(self, curve: Posterior) -> dict[str, Any]:
        central, densest = curve.intervals(self.mass)
        factor = curve.log_bayes_factor
        entry: dict[str, Any] = {
            "name": curve.prior.name,
            "p_fair": curve.chance_within(*self.fair),
            "mean": curve.mean,
            "modes": curve.modes,
            "interval": central,
            "hdi": densest,
            "bayes_factor": math.exp(factor) if abs(factor) < 708 else None,
            "log10_bayes_factor": factor / math.log(10),
        }
        if self.sample:
            walk = self._walk(curve)
            sampled = {"mean": float(walk.samples.mean()), "p_fair": walk.share_within(*self.fair)}
            entry["sample"] = {"size": walk.size, "acceptance": walk.acceptance, **sampled}
        return entry

    def _groups_as_json(self) -> list[dict[str, Any]]:
        curves = self.group_posteriors
        return [
            {
                "name": name,
                "heads": curve.tosses.heads,
                "tosses": curve.tosses.total,
                "mean": curve.mean,
                "interval": curve.intervals(self.mass)[0],
                "p_best": best,
            }
            for (name, curve), best in zip(curves.items(), chances_of_best(list(curves.values())))
        ]

    def _group_lines(self) -> Iterator[str]:
        curves = self.group_posteriors
        rows = [["group", "heads", "tosses", "mean", f"central {rate(self.mass)}", "highest"]]
        for (name, curve), best in zip(curves.items(), chances_of_best(list(curves.values()))):
            mean, _, central, *_ = working.figures(curve, self.mass, least_digits=2)
            counts = [f"{curve.tosses.heads:,}", f"{curve.tosses.total:,}"]
            rows.append([shortened(printable(name), 20), *counts, mean.value, central.value, percent(best)])
        yield from ["", *aligned(rows), ""]
        yield f"Each group starts from the prior {self.priors[0].name}."
        yield "The last column is the chance that its rate is the highest."


def read(options: Options, seed: str) -> CoinModel:
    """The tosses, typed or from a file, and the priors to compare."""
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
    model = CoinModel(
        priors,
        made,
        fair=options.one("fair", _read_band),
        mass=options.one("mass", _read_mass),
        seen=options.maybe("seen", lambda text: numbers.count(text, most=heads + tails)),
        sample=options.maybe("sample", lambda text: numbers.count(text, 1, MOST_SAMPLES)) or 0,
        seed=seed,
    )
    if data is None:
        return model
    groups = {name: replace(made, heads=int(one[0]), tails=int(one[1])) for name, one in data.groups.items()}
    return replace(model, source=data.source, notes=data.notes, groups=groups)


def of_round(case: Case, events: Events, seed: str) -> CoinModel:
    """The round's tosses, under each of its mints. A batch's event is its number of heads."""
    mints, heads = read_props(case.props, Props).mints, int(sum(events))
    priors = tuple(Prior.parse("beta:{},{}".format(*mint.beta)) for mint in mints)
    return CoinModel(priors, Tosses(heads, BATCH * len(events) - heads), seed=seed)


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


def _read_band(text: str) -> Interval:
    ends = [float(numbers.probability(end)) for end in numbers.items(text)]
    if len(ends) != 2 or ends[0] >= ends[1]:
        raise InputError(f"{quoted(text)} is not a band; give its low and then its high end, such as 0.4,0.6")
    return ends[0], ends[1]


def _read_mass(text: str) -> float:
    mass = float(numbers.probability(text))
    if not 0.01 <= mass <= 0.999999:
        raise InputError(f"{quoted(text)} is out of range; an interval holds from 1% to 99.9999%")
    return mass

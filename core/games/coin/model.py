"""A question about a rate: tosses, priors to compare, and a band such as what counts as fair."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from bayes_arcade.core import numbers
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.games.coin import inputs, working
from bayes_arcade.core.games.coin.dialect import CoinDialect
from bayes_arcade.core.games.coin.inputs import MOST_TOSSES
from bayes_arcade.core.games.coin.mints import BATCH
from bayes_arcade.core.games.coin.settings import Props
from bayes_arcade.core.games.coin.shuffle import heads_among_first
from bayes_arcade.core.games.coin.terms import Terms
from bayes_arcade.core.games.model import Model, finite_ratio, ratio_as_json
from bayes_arcade.core.inference.rate.density import Tosses, read_weighting
from bayes_arcade.core.inference.rate.posterior import Certainty, Posterior, posterior
from bayes_arcade.core.inference.rate.priors import UNIFORM, PointPrior, Prior, read_prior
from bayes_arcade.core.inference.rate.sampler import MOST_SAMPLES, Walk
from bayes_arcade.core.inference.scenario import Events
from bayes_arcade.core.options import Options
from bayes_arcade.core.play.case import Case
from bayes_arcade.core.play.dealer import read_props
from bayes_arcade.core.wording import plural

if TYPE_CHECKING:
    from bayes_arcade.core.files.data.reader import Observations


@dataclass(frozen=True)
class CoinModel(Model):
    """Does the rate lie in a band? Each prior gives its own answer."""

    game = "coin"

    priors: tuple[Prior, ...]
    made: Tosses
    terms: Terms = field(default_factory=Terms)
    mass: float = 0.95
    seen: int | None = None  # only this many of the tosses, shuffled
    drawn: int = 0  # how many of them a lab made up
    sample: int = 0
    seed: str = ""
    source: str = ""  # the data file, if there is one
    notes: tuple[str, ...] = ()  # on how it was read

    def __post_init__(self) -> None:
        if self.made.total > MOST_TOSSES:
            raise InputError(f"The limit is {MOST_TOSSES:,} {self.terms.units}.")
        if self.made.weighting != "exact" and any(isinstance(one, PointPrior) for one in self.priors):
            raise InputError("a point prior takes only the exact weighting", "--weighting")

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
    def tosses_seen(self) -> str:
        """The tosses, in words."""
        text, made = self.terms.counted(self.tosses), self.made
        text += f" ({self.drawn:,} of them imagined)" if 0 < self.drawn < made.total else ""
        return (
            text
            if self.seen is None
            else f"{text}, the first of {made.total:,} with {made.heads:,} {self.terms.word}"
        )

    def with_more(self, heads: int, tails: int) -> CoinModel:
        """More tosses. All are then seen."""
        return replace(self, made=self.made.plus(heads, tails), seen=None)

    def what_to_add(self) -> str:
        return "trials, such as 3/50" if self.terms.success else "tosses, such as HHT"

    def with_typed(self, text: str) -> CoinModel:
        return self.with_more(*inputs.read_outcomes(text, self.terms))

    def as_json(self) -> dict[str, Any]:
        seen = self.tosses
        answer: dict[str, Any] = {
            "success": self.terms.success or "heads",
            "heads": seen.heads,
            "tosses": seen.total,
        }
        if self.source:
            answer |= {"source": self.source, "notes": self.notes}
        priors = list(map(self._prior_as_json, self.posteriors))
        return answer | {"weighting": seen.weighting, "fair": self.terms.band, "priors": priors}

    def rows(self) -> Iterator[Sequence[object]]:
        yield "prior", "mean", "low", "high", "p_band", "band_bayes_factor", "against_uniform"
        for one in self.as_json()["priors"]:
            band = (one["p_fair"], one["band_bayes_factor"]) if self.terms.has_band else (None, None)
            yield (
                one["name"],
                one["mean"],
                *(one["interval"] or (None, None)),
                *band,
                one["against"].get(UNIFORM.name, 1),
            )

    def lines(self) -> Iterator[str]:
        made, terms = self.made, self.terms
        yield terms.title
        if self.source:
            others = f"{made.tails:,} not" if terms.success else plural(made.tails, "tail")
            yield f"Read from {self.source}: {terms.counted(made).rpartition(' in ')[0]} and {others}."
            yield from self.notes
        fair = f" Fair is {terms.within} heads." if terms.is_about_fairness else ""
        yield f"{self.tosses_seen}, taken as independent.{fair}"
        if made.weighting != "exact" or not terms.success:
            yield f"Weighting {working.WEIGHTINGS[made.weighting]}."
        for curve in self.posteriors:
            yield from ["", f"{curve.prior.name}: {working.verdict(curve, terms)}"]
            figures = [
                *working.figures(curve, self.mass, terms, least_digits=4),
                *working.factors(curve, terms, self.posteriors[0]),
            ]
            if curve.beta:
                figures.insert(
                    0, working.Figure("posterior", working.beta_name(curve), "the curve's own name")
                )
            width = max(len(figure.value) for figure in figures)
            yield from (f"  {figure.name:<14}{figure.value:<{width}}  {figure.meaning}" for figure in figures)
            if walk := self.walk(curve):
                yield f"  sampler       {working.sampler_report(walk, terms)}"

    def walk(self, curve: Posterior) -> Walk | None:
        """The samples that were asked for. A point has no need of any."""
        if not self.sample or isinstance(curve, Certainty):
            return None
        return Walk.start(curve, self.seed).grown(self.sample)

    def _prior_as_json(self, curve: Posterior) -> dict[str, Any]:
        central, densest = curve.intervals(self.mass)
        figures = {
            "p_fair": curve.chance_within(*self.terms.band),
            "mean": curve.mean,
            "modes": curve.modes,
            "interval": central,
            "hdi": densest,
        }
        rivals = [*self.posteriors, posterior(UNIFORM, self.tosses)]
        entry: dict[str, Any] = {
            "name": curve.prior.name,
            **(dict.fromkeys(figures) if curve.is_ruled_out else figures),
            "posterior": working.beta_name(curve) or None,
            **ratio_as_json("bayes_factor", curve.log_bayes_factor),
            **ratio_as_json("band_bayes_factor", curve.log_band_factor(*self.terms.band)),
            **ratio_as_json("evidence", curve.log_evidence),
            "against": {
                other.prior.name: finite_ratio(working.log_factor_between(curve, other))
                for other in rivals
                if other.prior != curve.prior
            },
        }
        if walk := self.walk(curve):
            sampled = {"mean": float(walk.samples.mean()), "p_fair": walk.share_within(*self.terms.band)}
            entry["sample"] = {"size": walk.size, "acceptance": walk.acceptance, **sampled}
        return entry


def read(options: Options, seed: str) -> Model:
    """The tosses, typed or from a file, and the priors or the groups to compare."""
    terms = inputs.read_terms(options)
    heads, tails = inputs.read_counts(options, terms)
    data = _read_data(options) if "data" in options.typed else None
    if data:
        heads, tails = (np.bincount(data.events, minlength=2) + data.tally).tolist()
    priors, mass = inputs.read_priors(options, terms), options.one("mass", numbers.mass)
    trust = options.one("trust", lambda text: numbers.number(text, least=0.001, most=10**6))
    made = Tosses(heads, tails, options.one("weighting", read_weighting), trust)
    if options.typed.keys() & {"by", "group"}:
        from bayes_arcade.core.games.coin.groups.model import read_groups

        return read_groups(options, data, priors[0], terms, made)
    options.refuse(("best", "baseline"), "this compares groups, so it needs --by or --group")
    return CoinModel(
        priors,
        made,
        terms,
        mass=mass,
        seen=options.maybe("seen", lambda text: numbers.count(text, most=heads + tails)),
        sample=options.maybe("sample", lambda text: numbers.count(text, 1, MOST_SAMPLES)) or 0,
        seed=seed,
        source=data.source if data else "",
        notes=data.notes if data else (),
    )


def of_round(case: Case, events: Events, seed: str) -> CoinModel:
    """The round's tosses, under each of its mints. A batch's event is its number of heads."""
    mints, heads = read_props(case.props, Props).mints, int(sum(events))
    priors = tuple(read_prior("beta:{},{}".format(*mint.beta)) for mint in mints)
    return CoinModel(priors, Tosses(heads, BATCH * len(events) - heads), seed=seed)


def _read_data(options: Options) -> Observations:
    from bayes_arcade.core.files.data.observations import read_observations

    return read_observations(options, CoinDialect())

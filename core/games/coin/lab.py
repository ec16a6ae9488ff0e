"""The coin lab's state: tosses and priors, a hidden coin that supplies more, and a sampler."""

import math
from collections import deque
from dataclasses import replace
from typing import NamedTuple

from bayes_arcade.core import draws
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.games.coin import inputs
from bayes_arcade.core.games.coin import model as coin
from bayes_arcade.core.games.coin.dialect import HEADS, TAILS
from bayes_arcade.core.games.coin.mints import coin_believed
from bayes_arcade.core.games.coin.model import CoinModel
from bayes_arcade.core.games.coin.terms import Terms
from bayes_arcade.core.games.generic.coaching import PRIZE_ASSUMED, Position
from bayes_arcade.core.inference.rate.density import WEIGHTINGS
from bayes_arcade.core.inference.rate.posterior import Certainty, Posterior, posterior
from bayes_arcade.core.inference.rate.sampler import SAMPLES, Walk
from bayes_arcade.core.options import Options
from bayes_arcade.core.wording import rate

SAMPLE_SIZES = (30, 100, 300, 1_000, 2_500, *range(5_000, SAMPLES + 1, 5_000))
MOST_UNDO = 1_000


class Assay(NamedTuple):
    """A belief about the rate, and the band that is asked about."""

    curve: Posterior
    terms: Terms

    def position(self) -> Position:
        """For the coach: are five more tosses worth their price?"""
        if isinstance(self.curve, Certainty):
            raise InputError("A point prior is certain, so no evidence could change its call.")
        terms, scenario = self.terms, coin_believed(self.curve, self.terms.band, batches=12, cost=1)
        if not terms.is_about_fairness:
            calls = (terms.claim, f"not {terms.claim}")
            scenario = replace(
                scenario,
                tests=(replace(scenario.tests[0], name=f"5 more {terms.units}"),),
                payoffs=dict(zip(calls, scenario.payoffs.values())),
                sums=dict(zip(calls, scenario.sums.values())),
            )
        return Position(scenario, f"{PRIZE_ASSUMED} and 5 {terms.units} cost 1, up to 60")


class CoinLabState:
    """Every change to the model can be undone."""

    def __init__(self, model: CoinModel) -> None:
        self.model = _with_a_band(model)
        self.row = 0  # the chosen prior
        self._attempt = 0
        self._earlier: deque[CoinModel] = deque(maxlen=MOST_UNDO)
        self._hide_coin()
        self.walk = model.walk(self.chosen)

    @property
    def chosen(self) -> Posterior:
        """The chosen prior's curve."""
        return posterior(self.model.priors[self.row], self.model.tosses)

    @property
    def fields(self) -> dict[str, str]:
        """The model, as the options that would give it."""
        model, made, terms = self.model, self.model.made, self.model.terms
        (low, high), counts = terms.band, (str(made.heads), str(made.total))
        band = {"above": rate(low, 12) if low else "", "below": rate(high, 12) if high < 1 else ""}
        return {
            **dict(zip(("successes", "trials") if terms.success else ("heads", "tosses"), counts)),
            **({"success": terms.success} if terms.success else {}),
            "seen": "" if model.seen is None else str(model.seen),
            "prior": " ".join(prior.name for prior in model.priors),
            **({"fair": f"{low}, {high}"} if terms.is_about_fairness else band),
            "mass": rate(model.mass, 6),
            "weighting": made.weighting,
            "trust": f"{made.trust:g}",
        }

    def choose(self, row: int) -> None:
        """Choose a prior, going round at the ends."""
        self.row = row % len(self.model.priors)
        self._show(self.model)

    def toss(self) -> None:
        """See the next toss that was held back or, if there is none, toss the hidden coin."""
        model = self.model
        if model.tosses.total < model.made.total:
            self.see(1)
            is_heads = self.model.tosses.heads > model.tosses.heads
        else:
            is_heads = draws.draw(model.seed, "toss", self._attempt, model.made.total) < self.truth
            self._change(replace(model.with_more(int(is_heads), int(not is_heads)), drawn=model.drawn + 1))
        self.last_toss: int | None = HEADS if is_heads else TAILS

    def see(self, step: int) -> None:
        """See more or fewer of the tosses."""
        seen = min(max(self.model.tosses.total + step, 0), self.model.made.total)
        self._change(replace(self.model, seen=seen))

    def move_band(self, low_steps: int, high_steps: int) -> None:
        """Move the band's ends by a point each or, for a threshold close to 0 or 1, by less."""
        terms = self.model.terms
        low, high = terms.band
        if not terms.is_threshold:
            self.set_band(low + low_steps / 100, high + high_steps / 100)
            return
        edge, steps = (low, low_steps) if low else (high, high_steps)
        room = min(edge + steps * 1e-13, 1 - edge - steps * 1e-13)
        self.set_threshold(edge + steps * min(0.01, 10 ** math.floor(math.log10(max(room, 1e-11)))))

    def set_threshold(self, edge: float) -> None:
        """Move a band's only end."""
        if 0 < round(edge, 12) < 1:
            self.set_band(*((edge, 1) if self.model.terms.band[0] else (0, edge)))

    def set_band(self, low: float, high: float) -> None:
        """If its ends are in order."""
        low, high = round(low, 12), round(high, 12)
        if 0 <= low < high <= 1:
            self._change(replace(self.model, terms=replace(self.model.terms, band=(low, high))))

    def next_weighting(self) -> None:
        """Go round the weightings."""
        made = self.model.made
        following = WEIGHTINGS[(WEIGHTINGS.index(made.weighting) + 1) % len(WEIGHTINGS)]
        self._change(replace(self.model, made=replace(made, weighting=following)))

    def sample(self) -> None:
        """Run the sampler on to its next size."""
        if isinstance(self.chosen, Certainty):
            raise InputError("A point prior has only one rate, so there is nothing to sample.")
        walk = self.walk or Walk.start(self.chosen, self.model.seed)
        size = next((size for size in SAMPLE_SIZES if size > walk.size), None)
        if size is None:
            raise InputError(f"The sampler has all its {walk.size:,} samples. The exact curve needed none.")
        self.walk = walk.grown(size)

    def undo(self) -> None:
        """Go back one change."""
        if self._earlier:
            self._show(self._earlier.pop())
            self.last_toss = None

    def afresh(self) -> None:
        """A new hidden coin, with no tosses."""
        self._attempt += 1
        self._change(replace(self.model, made=replace(self.model.made, heads=0, tails=0), seen=None, drawn=0))
        self._hide_coin()

    def add_typed(self, text: str) -> None:
        """Add real tosses. The hidden coin is drawn again, so that it could have given them."""
        if any(counts := inputs.read_outcomes(text, self.model.terms)):
            self._change(self.model.with_more(*counts))
            self._hide_coin()

    def edit(self, options: Options) -> None:
        """Take the model from a form's options."""
        old = self.model.made
        model = coin.read(options, self.model.seed)
        assert isinstance(model, CoinModel)
        self._change(_with_a_band(model))
        if (self.model.made.heads, self.model.made.tails) != (old.heads, old.tails):
            self._hide_coin()

    def _change(self, model: CoinModel) -> None:
        self._earlier.append(self.model)
        self._show(model)

    def _show(self, model: CoinModel) -> None:
        self.model, self.row = model, min(self.row, len(model.priors) - 1)
        if self.walk and self.walk.target is not self.chosen:
            self.walk = None

    def _hide_coin(self) -> None:
        """Its bias is drawn from the chosen prior's belief after the tosses so far."""
        belief = posterior(self.model.priors[self.row], replace(self.model.made, weighting="exact"))
        share = draws.draw(self.model.seed, "coin", self._attempt)
        self.truth = belief.chances_at(belief.rough_quantiles([share]))[0]
        self.is_revealed, self.last_toss = False, None


def _with_a_band(model: CoinModel) -> CoinModel:
    """Where none was asked about, the lab starts with a threshold near the mean."""
    if model.terms.has_band:
        return model
    mean = min(max(model.posteriors[0].mean, 1e-12), 1 - 1e-12)
    edge = round(mean, max(2, -math.floor(math.log10(min(mean, 1 - mean)))))
    return replace(model, terms=Terms(model.terms.success, (0, edge)))

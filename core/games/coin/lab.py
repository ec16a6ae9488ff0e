"""The coin lab's state: tosses and priors, a hidden coin that supplies more, and a sampler."""

from collections import deque
from dataclasses import replace
from typing import NamedTuple

from bayes_arcade.core import draws
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.games.coin import model as coin
from bayes_arcade.core.games.coin.dialect import HEADS, TAILS, read_flips
from bayes_arcade.core.games.coin.mints import coin_believed
from bayes_arcade.core.games.coin.model import CoinModel
from bayes_arcade.core.games.generic.coaching import PRIZE_ASSUMED, Position
from bayes_arcade.core.inference.rate.density import WEIGHTINGS
from bayes_arcade.core.inference.rate.posterior import Interval, Posterior, posterior
from bayes_arcade.core.inference.rate.sampler import SAMPLES, Walk
from bayes_arcade.core.options import Options
from bayes_arcade.core.wording import rate

SAMPLE_SIZES = (30, 100, 300, 1_000, 2_500, *range(5_000, SAMPLES + 1, 5_000))
MOST_UNDO = 1_000


class Assay(NamedTuple):
    """A belief about the coin, and what counts as fair."""

    curve: Posterior
    fair: Interval

    def position(self) -> Position:
        """For the coach: are five more tosses worth their price?"""
        scenario = coin_believed(self.curve, self.fair, batches=12, cost=1)
        return Position(scenario, f"{PRIZE_ASSUMED} and 5 tosses cost 1, up to 60")


class CoinLabState:
    """Every change to the model can be undone."""

    def __init__(self, model: CoinModel) -> None:
        self.model = model
        self.row = 0  # the chosen prior
        self._attempt = 0
        self._earlier: deque[CoinModel] = deque(maxlen=MOST_UNDO)
        self._hide_coin()
        self.walk = Walk.start(self.chosen, model.seed).grown(model.sample) if model.sample else None

    @property
    def chosen(self) -> Posterior:
        """The chosen prior's curve."""
        return posterior(self.model.priors[self.row], self.model.tosses)

    @property
    def fields(self) -> dict[str, str]:
        """The model, as the options that would give it."""
        model, made = self.model, self.model.made
        return {
            "heads": str(made.heads),
            "tosses": str(made.total),
            "seen": "" if model.seen is None else str(model.seen),
            "prior": " ".join(prior.name for prior in model.priors),
            "fair": f"{model.fair[0]}, {model.fair[1]}",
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
            self._change(model.with_flips([HEADS if is_heads else TAILS]))
        self.last_toss: int | None = HEADS if is_heads else TAILS

    def see(self, step: int) -> None:
        """See more or fewer of the tosses."""
        seen = min(max(self.model.tosses.total + step, 0), self.model.made.total)
        self._change(replace(self.model, seen=seen))

    def move_band(self, low_by: float, high_by: float) -> None:
        """Move the fair band's ends, if they stay in order."""
        low, high = round(self.model.fair[0] + low_by, 12), round(self.model.fair[1] + high_by, 12)
        if 0 <= low < high <= 1:
            self._change(replace(self.model, fair=(low, high)))

    def next_weighting(self) -> None:
        """Go round the weightings."""
        made = self.model.made
        following = WEIGHTINGS[(WEIGHTINGS.index(made.weighting) + 1) % len(WEIGHTINGS)]
        self._change(replace(self.model, made=replace(made, weighting=following)))

    def sample(self) -> None:
        """Run the sampler on to its next size."""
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
        self._change(replace(self.model, made=replace(self.model.made, heads=0, tails=0), seen=None))
        self._hide_coin()

    def add_typed(self, text: str) -> None:
        """Add real tosses. The hidden coin is drawn again, so that it could have given them."""
        if flips := read_flips(text):
            self._change(self.model.with_flips(flips))
            self._hide_coin()

    def edit(self, options: Options) -> None:
        """Take the model from a form's options."""
        old = self.model.made
        self._change(coin.read(options, self.model.seed))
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

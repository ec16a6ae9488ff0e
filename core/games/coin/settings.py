"""The types of the coin's level settings, and of the facts that its art needs."""

from functools import cache

from bayes_arcade.core.inference.rate.density import Tosses
from bayes_arcade.core.inference.rate.posterior import posterior
from bayes_arcade.core.inference.rate.priors import Prior
from bayes_arcade.core.play.dealer import Settings


class Mint(Settings, frozen=True, kw_only=True):
    """Its coins' chances of heads follow a Beta distribution."""

    name: str
    beta: tuple[int, int]

    @property
    def prior(self) -> Prior:
        """What is believed of one of its coins before any toss."""
        return Prior(self.name, *self.beta)

    @property
    def usual_range(self) -> tuple[float, float]:
        """Where 9 in 10 of its coins' chances of heads lie, to the nearest percent."""
        return _usual_range(self.prior)


class Mints(Settings, frozen=True, kw_only=True):
    """What every level has: the mints, and how many batches of tosses there are."""

    mints: list[Mint]
    batches: int


class Stamp(Mints, frozen=True, kw_only=True):
    """One mint, and tosses for sale."""

    mint: Mint
    cost: int
    prizes: tuple[int, int]  # for the right stamp on a fair coin, and on a biased one


class ThreeMints(Mints, frozen=True, kw_only=True):
    """The numbers of heads that a batch is drawn from."""

    heads: list[int]


class Records(Mints, frozen=True, kw_only=True):
    """How many past coins are on record."""

    records: int


class Props(Settings, frozen=True, kw_only=True, omit_defaults=True):
    """The mints in question, and their past coins' shares of heads."""

    mints: list[Mint]
    records: list[float] | None = None


@cache
def _usual_range(prior: Prior) -> tuple[float, float]:
    low, high = posterior(prior, Tosses()).intervals(0.9)[0]
    return round(low, 2), round(high, 2)

"""What a rate is called: a coin's chance of heads, or the rate of the user's own word."""

from dataclasses import dataclass

from bayes_arcade.core.games.coin.mints import FAIR
from bayes_arcade.core.inference.rate.density import Tosses
from bayes_arcade.core.inference.rate.posterior import Interval
from bayes_arcade.core.wording import plural, printable, rate, shortened


@dataclass(frozen=True)
class Terms:
    """The word that counts, and the band of rates that is asked about."""

    success: str = ""  # none for a coin
    band: Interval = FAIR
    has_band: bool = True  # and otherwise nothing is said of it

    @property
    def word(self) -> str:
        """The outcome that counts."""
        return f"“{shortened(printable(self.success), 24)}”" if self.success else "heads"

    @property
    def unit(self) -> str:
        """One observation."""
        return "trial" if self.success else "toss"

    @property
    def units(self) -> str:
        """Several."""
        return "trials" if self.success else "tosses"

    @property
    def rate(self) -> str:
        """What is being estimated."""
        return f"{'rate' if self.success else 'chance'} of {self.word}"

    @property
    def title(self) -> str:
        """Of the whole question."""
        return f"The {self.rate}" if self.success else "Suspect coin"

    @property
    def is_threshold(self) -> bool:
        """Whether the band has only one end."""
        return (self.band[0] == 0) != (self.band[1] == 1)

    @property
    def is_about_fairness(self) -> bool:
        """Whether the band is what counts as a fair coin."""
        return not (self.success or self.is_threshold)

    @property
    def within(self) -> str:
        """The band, in figures."""
        low, high = (rate(end, 6) for end in self.band)
        if self.is_threshold:
            return f"over {low}" if self.band[0] else f"under {high}"
        return f"{low} to {high}"

    @property
    def claim(self) -> str:
        """What it is to lie in the band."""
        return "fair" if self.is_about_fairness else self.within

    @property
    def how_to_type(self) -> str:
        """The help under a field for real observations."""
        if self.success:
            return f"So many out of so many, such as 3/50; or 1 for each {self.word} and 0 for each other."
        return "H for heads and T for tails, such as HHT; or a count, such as 7/10."

    def counted(self, tosses: Tosses) -> str:
        """`7 heads in 10 tosses`."""
        found = f"{tosses.heads:,} {self.word}" if self.success else plural(tosses.heads, "head")
        return f"{found} in {plural(tosses.total, self.unit)}"

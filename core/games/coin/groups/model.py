"""Which group has the best rate, by how much, and what choosing each would cost."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from bayes_arcade.core import numbers
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.games.coin import inputs, working
from bayes_arcade.core.games.coin.terms import Terms
from bayes_arcade.core.games.model import Model, wrapped
from bayes_arcade.core.inference.rate.density import Tosses
from bayes_arcade.core.inference.rate.groups import Difference, Standing, standings
from bayes_arcade.core.inference.rate.posterior import Posterior, posterior
from bayes_arcade.core.inference.rate.priors import PointPrior, Prior
from bayes_arcade.core.options import MOST_GROUPS, Options
from bayes_arcade.core.wording import aligned, choices, folded, percent, printable, quoted, rate, shortened

if TYPE_CHECKING:
    from bayes_arcade.core.files.data.reader import Observations

BESTS = ("highest", "lowest")
_GROUP = re.compile(
    r"[\s,;]*([^=]+?)\s*=\s*(\d[\d,_ ]*(?:/|out of|of|in)\s*\d+(?:[,_]\d{3}(?![^\s,;]))*)(?=$|[\s,;])"
)


@dataclass(frozen=True)
class GroupsModel(Model):
    """Each group starts from the same prior."""

    game = "coin.groups"

    prior: Prior
    groups: Mapping[str, Tosses]
    terms: Terms
    baseline: str
    best: str = "highest"
    mass: float = 0.95
    source: str = ""  # the data file, if there is one
    notes: tuple[str, ...] = ()  # on how it was read

    def __post_init__(self) -> None:
        if max(tosses.total for tosses in self.groups.values()) > inputs.MOST_TOSSES:
            raise InputError(f"the limit is {inputs.MOST_TOSSES:,} {self.terms.units} in a group")

    @cached_property
    def curves(self) -> dict[str, Posterior]:
        """Each group's."""
        return {name: posterior(self.prior, tosses) for name, tosses in self.groups.items()}

    @cached_property
    def standings(self) -> dict[str, Standing]:
        """Each group's."""
        return dict(
            zip(self.groups, standings(list(self.curves.values()), lowest_is_best=self.best == "lowest"))
        )

    @property
    def choice(self) -> str:
        """The group that loses least, on average."""
        return min(self.groups, key=lambda name: round(self.standings[name].expected_loss, 15))

    @property
    def has_band(self) -> bool:
        """Whether one was asked about. Groups are not tested for fairness."""
        return self.terms.has_band and self.terms != Terms()

    def difference(self, name: str) -> Difference:
        """A group's rate less the baseline's."""
        return Difference(self.curves[name], self.curves[self.baseline])

    def with_more(self, name: str, heads: int, tails: int) -> GroupsModel:
        """More observations of one group."""
        return replace(self, groups={**self.groups, name: self.groups[name].plus(heads, tails)})

    def what_to_add(self) -> str:
        return f"{self.terms.units} to a group, such as {printable(self.baseline)}=3/50"

    def with_typed(self, text: str) -> GroupsModel:
        model = self
        for name, counts in _read_typed(text, self.terms):
            model = model.with_more(_find(name, self.groups), *counts)
        return model

    def as_json(self) -> dict[str, Any]:
        answer: dict[str, Any] = {
            "success": self.terms.success or "heads",
            "heads": sum(tosses.heads for tosses in self.groups.values()),
            "tosses": sum(tosses.total for tosses in self.groups.values()),
        }
        if self.source:
            answer |= {"source": self.source, "notes": self.notes}
        return answer | {
            "prior": self.prior.name,
            "baseline": self.baseline,
            "choice": self.choice,
            "groups": list(map(self._group_as_json, self.groups)),
        }

    def rows(self) -> Iterator[Sequence[object]]:
        plain = ("name", "heads", "tosses", "mean", "p_best", "expected_loss")
        yield *plain, "low", "high", "difference", "difference_low", "difference_high", "p_band"
        for one in self.as_json()["groups"]:
            gap = (
                (one["difference"]["mean"], *one["difference"]["interval"])
                if one["difference"]
                else [None] * 3
            )
            yield (
                *(one[key] for key in plain),
                *one["interval"],
                *gap,
                one["p_fair"] if self.has_band else None,
            )

    def lines(self) -> Iterator[str]:
        terms, central = self.terms, f"central {rate(self.mass)}"
        yield f"The {terms.rate}, by group"
        if self.source:
            yield from [f"Read from {self.source}.", *self.notes]
        yield f"Each group starts from the prior {self.prior.name}."
        yield from ["", *aligned(self.table(least_digits=2))]
        if others := [name for name in self.groups if name != self.baseline]:
            rows = [[f"less {short(self.baseline)}", "difference", central, "higher"]]
            rows += [[short(name), *self.difference_in_words(name, least_digits=2)] for name in others]
            yield from ["", *aligned(rows), ""]
            yield from wrapped(self.advice())
            yield from wrapped(self.key)

    @property
    def key(self) -> str:
        """What the table's columns mean."""
        return (
            f"“{self.best}” is the chance that a group's rate is the {self.best}. Its loss is how far it "
            "falls short of that, on average. Losses and differences are in percentage points."
        )

    def table(self, least_digits: int = 1) -> list[list[str]]:
        """Each group's figures, under a heading."""
        terms, band = self.terms, [self.terms.claim] if self.has_band else []
        rows = [
            ["group", terms.word, terms.units, "mean", f"central {rate(self.mass)}", *band, self.best, "loss"]
        ]
        for name, curve in self.curves.items():
            mean, _, interval, _ = working.figures(curve, self.mass, terms, least_digits)
            counts, standing = [f"{curve.tosses.heads:,}", f"{curve.tosses.total:,}"], self.standings[name]
            within = [percent(curve.chance_within(*terms.band)) for _ in band]
            rows.append(
                [
                    short(name),
                    *counts,
                    mean.value,
                    interval.value,
                    *within,
                    percent(standing.p_best),
                    loss_in_points(standing),
                ]
            )
        return rows

    def difference_in_words(self, name: str, least_digits: int = 1) -> tuple[str, str, str]:
        """From the baseline, in points: its mean, its interval, and the chance that it is above 0."""
        difference = self.difference(name)
        low, high = difference.interval(self.mass)
        digits = working.digits_for((low, high), least_digits)
        mean, start, end = (
            f"{round(100 * gap, digits) + 0.0:+.{digits}f}" for gap in (difference.mean, low, high)
        )
        return mean, f"{start} to {end}", percent(difference.p_higher)

    def advice(self) -> str:
        """Which to choose."""
        standing = self.standings[self.choice]
        return (
            f"If the {self.best} rate is best, choose {short(self.choice)}: it has that with chance "
            f"{percent(standing.p_best)}, and its expected loss is {loss_in_points(standing)} points."
        )

    def _group_as_json(self, name: str) -> dict[str, Any]:
        curve, gap = self.curves[name], self.difference(name)
        return {
            "name": name,
            "heads": curve.tosses.heads,
            "tosses": curve.tosses.total,
            "mean": curve.mean,
            "interval": curve.intervals(self.mass)[0],
            "posterior": working.beta_name(curve) or None,
            "p_fair": curve.chance_within(*self.terms.band),
            **self.standings[name]._asdict(),
            "difference": None
            if name == self.baseline
            else {"mean": gap.mean, "interval": gap.interval(self.mass), "p_higher": gap.p_higher},
        }


def short(name: str) -> str:
    """A group's name, for a table or a sentence."""
    return shortened(printable(name), 20)


def loss_in_points(standing: Standing) -> str:
    """To three figures, down to where the quadrature is sure of them."""
    points = 100 * standing.expected_loss
    return "<0.0001" if points < 1e-4 else f"{points:.3g}"


def read_groups(
    options: Options, data: Observations | None, prior: Prior, terms: Terms, pooled: Tosses
) -> GroupsModel:
    """From --by's column, or else from each --group. They are weighed as the `pooled` tosses are."""
    options.refuse(("seen", "sample"), "this is for one rate, and not for groups")
    if isinstance(prior, PointPrior):
        raise InputError(
            "groups start from the first prior, and a point leaves nothing to compare", "--prior"
        )
    if data and data.units:
        counted = list(zip(data.units.names, data.units.counts(2).tolist()))
    else:
        counted = [
            one
            for several in options.every("group", lambda text: _read_typed(text, terms))
            for one in several
        ]
    names = [folded(name) for name, _ in counted]
    if twice := next((name for name, _ in counted[: MOST_GROUPS + 1] if names.count(folded(name)) > 1), None):
        raise InputError(f"{quoted(twice)} is given twice; add its counts up", "--group")
    if len(counted) > MOST_GROUPS:
        raise InputError(f"{len(counted):,} groups are too many; the limit is {MOST_GROUPS}", "--group")
    groups = {name: replace(pooled, heads=heads, tails=tails) for name, (heads, tails) in counted}
    return GroupsModel(
        prior,
        groups,
        terms,
        baseline=options.maybe("baseline", lambda text: _find(text, groups)) or next(iter(groups)),
        best=options.one("best", _read_best),
        mass=options.one("mass", numbers.mass),
        source=data.source if data else "",
        notes=data.notes if data else (),
    )


def _read_typed(text: str, terms: Terms) -> list[tuple[str, tuple[int, int]]]:
    """Read `A=120/1000`, or several."""
    found = _GROUP.findall(text[:10_000])
    if not found or _GROUP.sub("", text).strip(" ,;"):
        raise InputError(f"{quoted(text)} is not a group; write its name and its count, such as A=120/1000")
    return [
        (name, inputs.read_outcomes(re.sub(r"\s*(out of|of|in)\s*", "/", counts), terms))
        for name, counts in found
    ]


def _find(typed: str, groups: Mapping[str, Tosses]) -> str:
    for name in groups:
        if folded(name) == folded(typed):
            return name
    raise InputError(f"{quoted(typed)} is not a group; {choices(typed, list(groups))}")


def _read_best(text: str) -> str:
    if folded(text) not in BESTS:
        raise InputError(f"{quoted(text)} is neither highest nor lowest")
    return folded(text)

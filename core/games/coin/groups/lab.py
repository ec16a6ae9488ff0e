"""The state of the lab for groups: real counts, and hidden rates that supply imagined ones."""

from collections import deque
from dataclasses import replace

from bayes_arcade.core import draws
from bayes_arcade.core.games import registry
from bayes_arcade.core.games.coin import inputs
from bayes_arcade.core.games.coin.groups.model import BESTS, GroupsModel
from bayes_arcade.core.games.coin.lab import MOST_UNDO
from bayes_arcade.core.games.coin.shuffle import heads_in
from bayes_arcade.core.inference.rate.posterior import posterior
from bayes_arcade.core.options import Options
from bayes_arcade.core.wording import rate

URN = 10**18  # so large that drawing from it changes nothing


class GroupsLabState:
    """`model` is the `real` one, with whatever has been imagined on top. Every change can be undone."""

    def __init__(self, model: GroupsModel, seed: str) -> None:
        self.model = self.real = model
        self.seed, self._attempt = seed, 0
        self.chosen = next((name for name in model.groups if name != model.baseline), model.baseline)
        self._earlier: deque[tuple[GroupsModel, GroupsModel]] = deque(maxlen=MOST_UNDO)

    @property
    def imagined(self) -> int:
        """How many observations are not real."""
        return sum(self.model.groups[name].total - real.total for name, real in self.real.groups.items())

    @property
    def fields(self) -> dict[str, str]:
        """The real model, as the options that would give it."""
        real = self.real
        groups = (f"{name.replace('=', '-')}={one.heads}/{one.total}" for name, one in real.groups.items())
        return {
            "group": ", ".join(groups),
            "success": real.terms.success,
            "prior": real.prior.name,
            "mass": rate(real.mass, 6),
            "best": real.best,
        }

    def hidden_rate(self, name: str) -> float:
        """Drawn from the belief after the real counts, so it could have given them."""
        belief = posterior(self.real.prior, self.real.groups[name])
        return belief.chances_at(belief.rough_quantiles([draws.draw(self.seed, name, self._attempt)]))[0]

    def choose(self, step: int) -> None:
        """Another group, going round at the ends."""
        names = list(self.model.groups)
        self.chosen = names[(names.index(self.chosen) + step) % len(names)]

    def imagine(self) -> None:
        """A tenth more for each group, from its hidden rate."""
        model = self.model
        for name, tosses in model.groups.items():
            more = tosses.total // 10 + 1
            luck = draws.draw(self.seed, name, self._attempt, tosses.total)
            heads = heads_in(more, round(self.hidden_rate(name) * URN), URN, luck)
            model = model.with_more(name, heads, more - heads)
        self._change(model, self.real)

    def afresh(self) -> None:
        """Back to the real counts, with new hidden rates."""
        self._attempt += 1
        self._change(self.real, self.real)

    def add_typed(self, text: str) -> None:
        """Real observations of the chosen group, in place of any that were imagined."""
        real = self.real.with_more(self.chosen, *inputs.read_outcomes(text, self.real.terms))
        self._change(real, real)

    def make_baseline(self) -> None:
        """Measure differences from the chosen group, and choose the old baseline."""
        old = self.model.baseline
        self._change(replace(self.model, baseline=self.chosen), replace(self.real, baseline=self.chosen))
        self.chosen = old

    def flip_best(self) -> None:
        """Between the highest rate and the lowest."""
        best = BESTS[1 - BESTS.index(self.model.best)]
        self._change(replace(self.model, best=best), replace(self.real, best=best))

    def edit(self, options: Options) -> None:
        """Take the real model from a form's options."""
        old = next(iter(self.real.groups.values()))
        kept = {"group": [""], "weighting": [old.weighting], "trust": [str(old.trust)]}
        model = registry.read_model(replace(options, typed={**kept, **options.typed}), self.seed)
        assert isinstance(model, GroupsModel)
        if self.real.has_band:
            model = replace(model, terms=replace(self.real.terms, success=model.terms.success))
        if self.real.baseline in model.groups:
            model = replace(model, baseline=self.real.baseline)
        self._change(model, model)

    def undo(self) -> None:
        """Go back one change."""
        if self._earlier:
            self._show(*self._earlier.pop())

    def _change(self, model: GroupsModel, real: GroupsModel) -> None:
        self._earlier.append((self.model, self.real))
        self._show(model, real)

    def _show(self, model: GroupsModel, real: GroupsModel) -> None:
        self.model, self.real = model, real
        if self.chosen not in model.groups:
            self.chosen = list(model.groups)[-1]

"""A diagnostic test's rates and a patient's results, from typed options."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from bayes_arcade.core import numbers
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.files.data.dialect import CellReader, Dialect
from bayes_arcade.core.games.court.screening.rates import NEGATIVE, POSITIVE, RESULTS, TITLE, Rates
from bayes_arcade.core.games.generic import working
from bayes_arcade.core.games.generic.dialect import ScenarioDialect
from bayes_arcade.core.games.generic.model import MOST_ROWS, ScenarioModel
from bayes_arcade.core.games.generic.prospects import Prospects
from bayes_arcade.core.games.model import Model, ratio_as_json, wrapped
from bayes_arcade.core.options import Options
from bayes_arcade.core.wording import aligned, listed, odds, percent, precise_percent, rate, times

RATES = ("prevalence", "sensitivity", "specificity")
INDEPENDENT = (
    "Repeated tests are taken as independent, given the patient's health. "
    "If whatever fooled one would fool the next, they say less than this."
)
_SHORT = re.compile(r"(?i)(?<![^\s,;])(?:(\+|pos|1|true)|[-−]|neg|0|false)(?![^\s,;]|\s*[x×*])")


class _Results(ScenarioDialect):
    """As a clinic's file spells them."""

    is_of_one_person = True

    def knows(self, cell: str) -> bool:
        return super().knows(_spelt_out(cell))

    def reader(self, cells: Collection[str], heading: str) -> CellReader:
        read = super().reader(cells, heading)
        return lambda cell: read(_spelt_out(cell))


def _spelt_out(text: str) -> str:
    return _SHORT.sub(lambda word: POSITIVE if word[1] else NEGATIVE, text)


@dataclass(frozen=True, eq=False, kw_only=True)
class ScreeningModel(ScenarioModel):
    """Is the patient ill?"""

    game = "court.screening"

    rates: Rates

    def read_events(self, text: str) -> list[int]:
        return super().read_events(_spelt_out(text))

    def dialect(self) -> Dialect:
        return _Results(self.scenario)

    def as_json(self) -> dict[str, Any]:
        rates = self.rates
        positive, negative = (list(map(float, rates.shares(result))) for result in RESULTS)
        return {
            **{name: float(getattr(rates, name)) for name in RATES},
            "ppv": rates.predictive_value(POSITIVE),
            "npv": rates.predictive_value(NEGATIVE),
            **ratio_as_json("lr_positive", rates.log_ratio(POSITIVE)),
            **ratio_as_json("lr_negative", rates.log_ratio(NEGATIVE)),
            "table": dict(
                zip(
                    ("true_positive", "false_positive", "false_negative", "true_negative"),
                    positive + negative,
                )
            ),
            **super().as_json(),
        }

    def lines(self) -> Iterator[str]:
        rates, scenario, counts = self.rates, self.scenario, self.counts
        yield TITLE
        yield f"{', '.join(f'{name} {rate(float(getattr(rates, name)), 6)}' for name in RATES).capitalize()}."
        if not self.options.typed.keys() & set(RATES):
            yield f"That is an example. For your own, give {listed(f'--{name}' for name in RATES)}."
        if self.source:
            yield from [f"Read from {self.source}.", *self.notes]
        yield from ["", *aligned(rates.table()), ""]
        yield from (f"{name}  {value:>7}  {meaning}" for name, value, meaning in rates.figures())
        yield ""
        if not counts.any():
            yield "No result yet. Try: --observe positive,positive"
        elif len(self.events) == counts.sum() <= MOST_ROWS:
            yield from self._steps()
        else:
            yield f"{working.counted(scenario, counts)}."
        verdict = scenario.verdict(counts)
        ill, healthy = map(precise_percent, verdict.chances, verdict.logs)
        yield from [f"Ill: {ill}. Healthy: {healthy}.", Prospects(scenario, counts).next_in_words("test")]
        for caveat in working.caveats(scenario, counts):
            yield from wrapped(INDEPENDENT if caveat == working.INDEPENDENT else caveat)

    def _steps(self) -> Iterator[str]:
        for seen, event in enumerate(self.events.tolist()):
            before, after = (self.scenario.after(self.events[:end]) for end in (seen, seen + 1))
            step = f"odds {odds(before.log_odds(0))} × {times(self.rates.log_ratio(RESULTS[event]))}"
            yield f"{RESULTS[event]}: {step} = {odds(after.log_odds(0))}, so {percent(after.chances[0])} ill."


def read(options: Options, seed: str) -> Model:
    """With no rates it is an example. Beside some, or a file, a default would pass for the user's own."""
    missing = [name for name in RATES if name not in options.typed]
    if missing and (len(missing) < len(RATES) or "data" in options.typed):
        raise InputError(f"give this too: {options.option(missing[0]).help}", f"--{missing[0]}")
    rates = Rates(*(options.one(name, numbers.probability) for name in RATES))
    return ScreeningModel(rates.scenario(), options, rates=rates).observed("observe")

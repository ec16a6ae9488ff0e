"""A scenario with its observations, and its answer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np

from bayes_arcade.core import numbers
from bayes_arcade.core.files.data.dialect import Dialect
from bayes_arcade.core.games.generic import working
from bayes_arcade.core.games.generic.dialect import ScenarioDialect
from bayes_arcade.core.games.generic.each import EachModel
from bayes_arcade.core.games.generic.prospects import Prospects
from bayes_arcade.core.games.model import Model, finite_log10, wrapped
from bayes_arcade.core.games.registry import GENERIC, SUBJECTS
from bayes_arcade.core.inference import reasons
from bayes_arcade.core.inference.belief import Ints
from bayes_arcade.core.inference.coach import Coach
from bayes_arcade.core.inference.network import chances_of
from bayes_arcade.core.inference.observations import Vocabulary, checked, fits_badly
from bayes_arcade.core.inference.scenario import Events, Scenario, prizes_for
from bayes_arcade.core.inference.search import TooLarge
from bayes_arcade.core.options import Options
from bayes_arcade.core.play.case import Case
from bayes_arcade.core.wording import aligned, listed, percent, plural, printable, shortened

MOST_ROWS = 20


@dataclass(frozen=True, eq=False)
class ScenarioModel(Model):
    """Any scenario. The games of dice differ only in how their observations are typed."""

    game: ClassVar[str] = GENERIC
    has_one_call: ClassVar[bool] = False  # in its moves, "call" stands for the best of the calls

    scenario: Scenario
    options: Options  # that it was read from
    events: Ints = field(default_factory=lambda: np.empty(0, dtype=np.intp))
    tally: Ints | None = None  # how many more of each event there were, in no order
    example: str = ""  # observations worth trying
    source: str = ""  # where a data file's observations were found
    notes: tuple[str, ...] = ()  # on how that file was read
    mass: float = 0.95  # of an interval, where the hypotheses are numbers

    @property
    def counts(self) -> Ints:
        """Of each event, in all."""
        return self.scenario.counts(self.events) + (0 if self.tally is None else self.tally)

    def read_events(self, text: str) -> list[int]:
        """Observations as they are typed."""
        return Vocabulary(self.scenario).events(text)

    def dialect(self) -> Dialect:
        """How a data file spells them."""
        return ScenarioDialect(self.scenario)

    def observed(self, option: str) -> Self | EachModel:
        """With the observations typed under this option, and then any data file's, or each of its units'."""
        mass = self.options.one("mass", numbers.mass) if "mass" in self.options.typed else self.mass
        typed = self.options.maybe(option, self.read_events) or []
        events = checked(self.scenario, typed, lambda _: f"--{option}")
        if "data" not in self.options.typed:
            return replace(self, events=events, mass=mass)
        from bayes_arcade.core.files.data.observations import read_observations

        data = read_observations(self.options, self.dialect())
        if data.units:
            return EachModel.of(self.scenario, events, data.units, data, mass)

        def place(index: int) -> str:
            return f"--{option}" if index < len(typed) else data.place(index - len(typed))

        events = np.concatenate([events, data.events]) if typed else data.events
        events = checked(self.scenario, events, place, data.tally)
        return replace(self, events=events, tally=data.tally, source=data.source, notes=data.notes, mass=mass)

    def what_to_add(self) -> str:
        return listed((outcome for test in self.scenario.tests for outcome in test.outcomes), "or")

    def with_typed(self, text: str) -> Self:
        events = np.append(self.events, self.read_events(text))
        events = checked(self.scenario, events, lambda index: f"observation {index + 1}", self.tally)
        return replace(self, events=events)

    def with_example(self) -> Self:
        return self.with_typed(self.example) if self.example else self

    def as_json(self) -> dict[str, Any]:
        scenario, counts = self.scenario, self.counts
        verdict = scenario.verdict(counts)
        answer: dict[str, Any] = {
            "posterior": verdict.as_dict(),
            "log10_posterior": dict(zip(verdict.names, map(finite_log10, verdict.logs.tolist()))),
        }
        if network := scenario.network:
            answer["causes"] = {cause.name: chances_of(scenario, counts, cause) for cause in network.causes}
            answer |= {"parts": chances_of(scenario, counts, network.truth)} if network.sums else {}
        elif scenario.sums:
            answer["parts"] = scenario.belief(counts).as_dict()
        answer["counts"] = {scenario.describe(event): n for event, n in enumerate(counts.tolist()) if n}
        if self.source:
            answer |= {"source": self.source, "notes": self.notes}
        answer["fits_badly"] = fits_badly(scenario, counts)
        answer |= Prospects(scenario, counts, self.mass).as_json()
        return answer | self._moves() if scenario.calls else answer

    def rows(self) -> Iterator[Sequence[object]]:
        yield "answer", "prior", "posterior"
        yield from zip(
            self.scenario.answers, self.scenario.after([]).chances, self.scenario.verdict(self.counts).chances
        )

    def lines(self) -> Iterator[str]:
        scenario, counts = self.scenario, self.counts
        verdict = scenario.verdict(counts)
        yield from [scenario.title, *wrapped(scenario.story), ""]
        if self.source:
            yield from [f"Read from {self.source}.", *self.notes]
        yield from wrapped(f"{working.counted(scenario, counts)}.")
        if self.example and not counts.any():
            yield f'Try: --observe "{self.example}"'
        parts = working.table_rows(scenario, counts)
        rows = working.bayes_table(scenario, counts, parts.leaders(MOST_ROWS), digits=6)
        yield from ["", *aligned([[shortened(printable(row[0]), 40), *row[1:]] for row in rows])]
        if (size := len(parts.names)) > MOST_ROWS:
            yield f"These are the likeliest {MOST_ROWS} of {size:,}; --json lists them all."
        yield ""
        for index in verdict.leaders(MOST_ROWS) if scenario.sums and not scenario.network else ():
            yield f"{verdict.names[index]}: {percent(verdict.chances[index])} in all"
        yield f"Likeliest: {verdict.names[verdict.leader]}, {percent(verdict.chances[verdict.leader])}."
        prospects = Prospects(scenario, counts, self.mass)
        yield from prospects.quantity_in_words()
        for cause in working.causes(scenario, counts):
            yield from wrapped(printable(cause))
        for caveat in working.caveats(scenario, counts):
            yield from wrapped(caveat)
        yield from [""] if prospects.predictions else []
        for test in list(prospects.predictions)[:MOST_ROWS]:
            yield from wrapped(printable(prospects.next_in_words(test)))
        if scenario.payoffs:
            rows = prospects.worth_table(MOST_ROWS)
            yield from ["", *aligned([[shortened(printable(row[0]), 40), *row[1:]] for row in rows])]
            for sentence in prospects.thresholds_in_words(most=2):
                yield from wrapped(printable(sentence))
        if scenario.calls:
            yield from ["", *self._move_lines()]

    @cached_property
    def _coach(self) -> Coach:
        return Coach(self.scenario, tally=self.counts)

    def _moves(self) -> dict[str, Any]:
        scenario, coach = self.scenario, self._coach
        try:
            advice = coach.advise([])
        except TooLarge as error:
            return {"moves": None, "best": None, "coach": str(error)}
        calls = {"call": max(advice.calls)} if self.has_one_call else dict(zip(scenario.calls, advice.calls))
        best_call = "call" if self.has_one_call else scenario.calls[advice.best_call]
        return {
            "moves": calls | {scenario.tests[test].name: value for test, value in advice.tests.items()},
            "best": best_call if advice.best_test is None else scenario.tests[advice.best_test].name,
            "best_call": scenario.calls[advice.best_call],
            "horizon": coach.horizon,
            "why": reasons.advice(coach, []),
        }

    def _move_lines(self) -> Iterator[str]:
        advice = self._moves()
        if advice["moves"] is None:
            yield advice["coach"]
            return
        best = advice["best"]
        ranked = sorted(advice["moves"].items(), key=lambda move: (move[0] != best, -move[1]))[:MOST_ROWS]
        rows = [[printable(name), f"{value:.6f}"] for name, value in ranked]
        yield from aligned([["move", "expected points"], *rows])
        is_call = self.has_one_call and best not in (test.name for test in self.scenario.tests)
        yield f"Best: {best} {advice['best_call']}." if is_call else f"Best: {best}."
        yield from wrapped(advice["why"])
        if advice["horizon"]:
            yield f"No limit is set, so the coach looked {plural(advice['horizon'], 'test')} ahead."


def read(options: Options, seed: str) -> Model:
    """A scenario file or a shipped story."""
    from bayes_arcade.core.files.scenario_file import load

    scenario, example, _ = load(options.subject, SUBJECTS)
    return ScenarioModel(scenario, options, example=example).observed("observe")


def of_round(case: Case, events: Events, seed: str) -> ScenarioModel:
    """The very scenario that was played."""
    scenario = replace(case.scenario, story=case.story)
    return ScenarioModel(scenario, Options("", ()), np.array(events, dtype=np.intp))


def read_cost(options: Options) -> float:
    """The price of a roll, in a game whose options are its STAKES."""
    return options.maybe("cost", lambda text: numbers.number(text, least=0)) or 0


def with_stakes(scenario: Scenario, options: Options) -> Scenario:
    """Once a roll has a cost, a correct call has a prize."""
    payoffs = prizes_for(scenario.hypotheses) if "cost" in options.typed else {}
    return replace(scenario, payoffs=payoffs, limit=options.maybe("limit", numbers.count))

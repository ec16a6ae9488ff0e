"""How any scenario's outcomes are spelt in a data file."""

import re
from collections.abc import Collection, Sequence

from bayes_arcade.core.files.data import words
from bayes_arcade.core.files.data.dialect import CellReader, Dialect
from bayes_arcade.core.inference.observations import Vocabulary
from bayes_arcade.core.inference.scenario import Scenario
from bayes_arcade.core.wording import folded


class ScenarioDialect(Dialect):
    """An outcome, bare or as `test=outcome`. A column named after a test holds that test's outcomes."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario, self._vocabulary = scenario, Vocabulary(scenario)
        self._tests = {words.plain(test.name): index for index, test in enumerate(scenario.tests)}
        self.size = scenario.first_events[-1]
        self.words = [outcome for test in scenario.tests for outcome in test.outcomes]

    def knows(self, cell: str) -> bool:
        pieces = re.split("[,;]", cell[:1_000])
        knows = self._vocabulary.knows
        return knows(cell) or all(
            knows(piece) or all(map(knows, folded(piece).split() or [""])) for piece in pieces
        )

    def reader(self, cells: Collection[str], heading: str) -> CellReader:
        return lambda cell: self._vocabulary.events(cell, self._tests.get(words.plain(heading)))

    def events_named(self, headings: Sequence[str]) -> list[int | None]:
        found = map(self._vocabulary.events_called, headings)
        return [events[0] if len(events) == 1 else None for events in found]

    def remaining(self, events: Collection[int]) -> int | None:
        test = self._scenario.split(min(events))[0]
        others = set(range(*self._scenario.first_events[test : test + 2])) ^ set(events)
        return others.pop() if len(others) == 1 and others.isdisjoint(events) else None

    def names_test(self, heading: str) -> bool:
        return words.plain(heading) in self._tests

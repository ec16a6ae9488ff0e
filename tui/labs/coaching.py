"""The coach's line in a lab: is one more piece of evidence worth its price?"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeVar

import numpy as np

from bayes_arcade.core.belief import Ints
from bayes_arcade.core.coach import MOST_CELLS, Coach, TooLarge
from bayes_arcade.core.scenario import PRIZE, Scenario
from bayes_arcade.tui.arcade import Arcade
from bayes_arcade.tui.page import Key

T = TypeVar("T")

PRIZE_ASSUMED = f"a correct call pays {PRIZE:g}"
MOST_CALLS = 1_000


class Position(NamedTuple):
    scenario: Scenario
    assumed: str = ""  # stakes that the lab had to make up
    counts: Ints | None = None  # of the observations so far


class CoachLine:
    def __init__(self, arcade: Arcade) -> None:
        self._arcade = arcade
        self.key = Key("c", "coach", self._toggle)
        self.is_on = self._thinking = False
        self._about: object = None
        self._advice = ""

    def says(self, state: T, position: Callable[[T], Position]) -> str:
        """Asks about one state at a time, off the UI's thread, so a held key never builds a queue."""
        if self._about != state and not self._thinking:
            self._thinking = True
            cap = int(self._arcade.visit.search_share * MOST_CELLS)
            self._arcade.aside(partial(_advise, partial(position, state), cap), partial(self._advised, state))
        return f"Coach: {self._advice if self._about == state else 'thinking…'}"

    def _advised(self, state: object, advice: str) -> None:
        self._about, self._advice, self._thinking = state, advice, False

    def _toggle(self) -> None:
        self.is_on = not self.is_on


def with_prizes(scenario: Scenario) -> Scenario:
    if len(scenario.answers) > MOST_CALLS:
        raise TooLarge
    owners = np.array([scenario.answer_of(hypothesis) for hypothesis in range(len(scenario.hypotheses))])
    payoffs = {name: np.where(owners == answer, PRIZE, 0.0) for answer, name in enumerate(scenario.answers)}
    return replace(scenario, payoffs=payoffs)


def _advise(position: Callable[[], Position], cap: int) -> str:
    try:
        scenario, assumed, counts = position()
        coach = Coach(scenario, tally=counts, cap=cap)
        sentence = coach.advise([]).sentence(scenario)
    except TooLarge as error:
        return str(error)
    terms = [f"if {assumed}"] * bool(assumed) + [f"looking {coach.horizon} ahead"] * bool(coach.horizon)
    return sentence + f" ({', '.join(terms).capitalize()}.)" * bool(terms)

"""The coach in a lab: is one more piece of evidence worth its price?"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from bayes_arcade.core.errors import InputError
from bayes_arcade.core.inference import reasons
from bayes_arcade.core.inference.belief import Ints
from bayes_arcade.core.inference.coach import Coach
from bayes_arcade.core.inference.scenario import PRIZE, Scenario
from bayes_arcade.core.inference.search import MOST_CELLS, TooLarge

PRIZE_ASSUMED = f"a correct call pays {PRIZE:g}"
MOST_CALLS = 1_000


class Position(NamedTuple):
    """What the coach is asked about."""

    scenario: Scenario
    assumed: str = ""  # stakes that the lab had to make up
    counts: Ints | None = None  # of the observations so far


def with_prizes(scenario: Scenario) -> Scenario:
    """The scenario with a call for each answer, which pays if it is right."""
    if len(scenario.answers) > MOST_CALLS:
        raise TooLarge
    owners = np.array([scenario.answer_of(hypothesis) for hypothesis in range(len(scenario.hypotheses))])
    payoffs = {name: np.where(owners == answer, PRIZE, 0.0) for answer, name in enumerate(scenario.answers)}
    return replace(scenario, payoffs=payoffs)


def advise(position: Callable[[], Position], search_share: float = 1) -> str:
    """The coach's sentence, with whatever it had to assume. This may take seconds."""
    try:
        scenario, assumed, counts = position()
        coach = Coach(scenario, tally=counts, cap=int(search_share * MOST_CELLS))
        sentence = reasons.advice(coach, [])
    except InputError as error:
        return str(error)
    terms = [f"if {assumed}"] if assumed else []
    if coach.horizon:
        terms.append(f"looking {coach.horizon} ahead")
    return f"{sentence} ({', '.join(terms).capitalize()}.)" if terms else sentence

"""Deals rounds of a scenario file."""

from dataclasses import replace

from bayes_arcade.core.errors import InputError
from bayes_arcade.core.inference.coach import HORIZON, Coach
from bayes_arcade.core.inference.scenario import Scenario
from bayes_arcade.core.play.case import Case
from bayes_arcade.core.play.dealer import Dealer

MOST_PURCHASES = 1_000


def playable(scenario: Scenario) -> Scenario:
    """With a limit. One that cannot be played is refused now, and not after a round has been."""
    if not scenario.payoffs:
        raise InputError("it has no [payoffs], so there is no call to score; add them, or open it with `lab`")
    if scenario.limit is None and not all(test.once for test in scenario.tests):
        scenario = replace(scenario, limit=HORIZON)
    if (scenario.limit or 0) > MOST_PURCHASES:
        raise InputError(f"a round allows at most {MOST_PURCHASES:,} tests; lower the limit")
    Coach(scenario, thorough=True).advise([])
    return scenario


def deal_scenario(dealer: Dealer, scenario: Scenario) -> Case:
    """A round of a scenario that is `playable`."""
    return replace(dealer.case(scenario, scenario.story), ask="How likely is “{}” now?", about_call=True)

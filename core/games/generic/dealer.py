"""Deals rounds of a scenario: purchases and a call if it has payoffs, and otherwise estimates."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bayes_arcade.core.errors import InputError
from bayes_arcade.core.inference.coach import HORIZON, Coach
from bayes_arcade.core.inference.scenario import Scenario
from bayes_arcade.core.inference.search import MOST_CELLS
from bayes_arcade.core.play.case import Case
from bayes_arcade.core.play.dealer import Dealer, Settings
from bayes_arcade.core.play.levels import STORY, Level
from bayes_arcade.core.play.questions import estimate
from bayes_arcade.core.play.view import MOST_ANSWERS
from bayes_arcade.core.wording import listed

MOST_PURCHASES = 1_000
MOST_DRAWN = 4  # observations in a round of estimates
ASK = "How likely is “{}” now?"


class StoryProps(Settings, frozen=True, kw_only=True):
    """Which story it is, so that its lab can follow."""

    name: str


def playable(scenario: Scenario, cap: int = MOST_CELLS) -> Scenario:
    """With a limit. One that cannot be played is refused now, and not after a round has been."""
    if not scenario.payoffs:
        if not scenario.tests or scenario.limit == 0:
            raise InputError("it has no evidence to weigh and no [payoffs]; add a [[test]], or use `solve`")
        if max(scenario.after([]).chances) == 1:
            raise InputError("its [prior] leaves only one answer, so there is nothing to estimate")
        return scenario
    scenario = bounded(scenario)
    Coach(scenario, thorough=True, cap=cap).advise([])
    return scenario


def bounded(scenario: Scenario) -> Scenario:
    """With a limit on its purchases, if it could need one."""
    if scenario.is_endless:
        scenario = replace(scenario, limit=HORIZON)
    elif scenario.limit is None and (repeatable := [test.hours for test in scenario.tests if not test.once]):
        most = (scenario.hours or 0) / min(repeatable) + len(
            scenario.tests
        )  # which the hours never let one reach
        scenario = replace(scenario, limit=int(min(most, MOST_PURCHASES + 1)))
    if (scenario.limit or 0) > MOST_PURCHASES:
        raise InputError(f"a round allows at most {MOST_PURCHASES:,} tests; lower the limit")
    return scenario


def deal_scenario(dealer: Dealer, scenario: Scenario, example: Sequence[int]) -> Case:
    """A round of a scenario that is `playable`. With no payoffs, the first is on its `example`."""
    if scenario.payoffs:
        return replace(dealer.case(scenario, scenario.story), ask=ASK, about_call=True)
    if example and dealer.round == 0:
        return _with_estimate(dealer.case(scenario, scenario.story, known=example))
    repeats = dealer.choose(range(1, MOST_DRAWN + 1), "repeats")
    uses = [test for test, one in enumerate(scenario.tests) for _ in range(1 if one.once else repeats)]
    amount = min(dealer.choose(range(1, MOST_DRAWN + 1), "amount"), scenario.limit or MOST_DRAWN)
    return _with_estimate(
        dealer.case(scenario, scenario.story, clues=dealer.shuffled(uses, "tests")[:amount])
    )


def deal_story(name: str) -> tuple[Level, Case]:
    """A shipped story as one guess, on its example."""
    from bayes_arcade.core.files.library import shipped
    from bayes_arcade.core.files.scenario_file import load

    file = load(str(shipped()[name]))
    scenario, level = replace(file.scenario, payoffs={}), Level.of_scenario(STORY, file.scenario.title)
    dealer = Dealer(level, name, 0)
    case = dealer.case(scenario, scenario.story, known=file.example_events, props=StoryProps(name=name))
    return level, replace(_with_estimate(case), is_warm_up=True)


def _with_estimate(case: Case) -> Case:
    """About the first answer that is still in doubt or, among many, the likeliest."""
    scenario = case.scenario
    belief = scenario.after(case.given)
    about = belief.leader
    if len(belief.names) <= MOST_ANSWERS:
        about = next((answer for answer, chance in enumerate(belief.chances) if 0 < chance < 1), about)
    seen = listed(
        f"{scenario.describe(event)}{f' ×{times}' if times > 1 else ''}"
        for event, times in Counter(case.given).items()
    )
    question = estimate(
        case, case.given, f"Observed: {seen}. {ASK.replace('{}', scenario.answers[about])}", about
    )
    return replace(case, shown=len(case.given), questions=(question,))

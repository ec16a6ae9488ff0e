"""Why a move is good or bad: how often more evidence changes the call, what that gains, and what it costs."""

from bayes_arcade.core.inference.coach import Advice, Coach, Outlook
from bayes_arcade.core.inference.scenario import Events, Scenario
from bayes_arcade.core.wording import how_often, listed, percent, points, stated

MOST_TERMS = 3


def advice(coach: Coach, events: Events) -> str:
    """What to do now, and why."""
    scenario, position = coach.scenario, coach.advise(events)
    call = f"“{scenario.call_name(position.best_call)}”"
    if not position.tests:
        worth = "" if scenario.forecast else f" {call_worth(scenario, events, position, position.best_call)}"
        return f"No evidence is left to buy: {call}.{worth}"
    verdict = f"Stop, and {call}." if position.best_test is None else "Go on."
    return f"{verdict} {test_worth(coach, events, position.best_of_tests)}"


def test_worth(coach: Coach, events: Events, test: int, *, whole_plan: bool = False) -> str:
    """Of one clue, where that tells the story. Otherwise, of the best plan that starts with it."""
    scenario, position = coach.scenario, coach.advise(events)
    name, outlook = f"“{scenario.test_name(test)}”", coach.outlook(events, test, alone=True)
    pays = position.tests[test] > max(position.calls) + position.tie
    is_enough = outlook.change > 0 and (outlook.gain > outlook.cost + position.tie) == pays
    # An hour's cost is what else it could have bought, which only a whole plan shows.
    if whole_plan or not is_enough or scenario.hours is not None:
        plan = coach.outlook(events, test)
        if plan.clues > 1 + 1e-9:
            subject = f"The best plan that starts with {name}"
            if not outlook.change:
                subject = f"{name} alone cannot change your call, but the best plan that starts with it"
            return _worded(scenario, subject, plan)
    if not outlook.change:
        return (
            f"{name} cannot change your call{f', and costs {stated(outlook.cost)}' if outlook.cost else ''}."
        )
    return _worded(scenario, name, outlook)


def call_worth(scenario: Scenario, events: Events, position: Advice, call: int) -> str:
    """Each payoff times its chance."""
    chances = scenario.belief(scenario.counts(events)).chances
    shares: dict[float, float] = {}
    for pay, chance in zip(scenario.payoff_table[call].tolist(), chances):
        if pay and chance:
            shares[pay] = shares.get(pay, 0) + chance
    value = position.calls[call]
    worth = f"“{scenario.call_name(call)}” averages {stated(value if abs(value) > position.tie else 0)}"
    if not 0 < len(shares) <= MOST_TERMS:
        return f"{worth}."
    return (
        f"{worth}: {listed(f'{stated(pay)} × {percent(min(chance, 1))}' for pay, chance in shares.items())}."
    )


def _worded(scenario: Scenario, subject: str, outlook: Outlook) -> str:
    effect = f"changes your call {how_often(outlook.change)}"
    if scenario.forecast:
        effect = f"moves your forecast by about {points(100 * outlook.change)} points"
    elif "your call" in subject:
        effect = f"does, {how_often(outlook.change)}"
    cost = f", and costs {stated(outlook.cost)}" if outlook.cost or scenario.hours is None else ""
    return f"{subject} {effect}. That gains {stated(outlook.gain)} on average{cost}."

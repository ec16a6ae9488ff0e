"""Deals the brunch's rounds."""

from dataclasses import replace
from itertools import product

import numpy as np

from bayes_arcade.core.games.brunch.settings import Gossip, NewBaker, Props, Sunday
from bayes_arcade.core.inference.belief import logistic, logit, logs_of
from bayes_arcade.core.inference.scenario import Scenario, Test
from bayes_arcade.core.play.case import Case, Question
from bayes_arcade.core.play.dealer import Dealer
from bayes_arcade.core.wording import listed, rate

BAKES = ("brownies", "cupcakes")
WEEKS = ("busy", "calm")
ASK = "How likely are brownies this Sunday?"


def sunday(dealer: Dealer) -> Case:
    """One forecast from a base rate and a clue. With `counts`, the table is built first."""
    settings = dealer.settings(Sunday)
    if settings.is_tip:
        return _first_guess(dealer, settings)
    base, busy = settings.base, settings.busy
    story = f"{settings.season} Anna bakes brownies on {base} of 100 Sundays, and cupcakes on the rest."
    tests = (Test.yes_no("week", [f"{week} week" for week in WEEKS], np.array(busy) / 100, once=True),)
    story += f" A busy week comes before {busy[0]}% of brownie Sundays and {busy[1]}% of cupcake Sundays."
    scenario = Scenario("Sunday brunch", BAKES, logs_of([base, 100 - base]), tests, forecast=True)
    known = [WEEKS.index(settings.week)] if settings.week else []
    props = Props(base=base, is_bet=settings.is_bet)
    case = dealer.case(scenario, story, known=known, clues=[] if known else [0], props=props)
    case = replace(case, shown=1, ask=ASK, noun="Sunday")
    outcome = case.given[0]
    questions = []
    for bake in range(settings.counts):
        sundays, share = (base, 100 - base)[bake], 100 - busy[bake] if outcome else busy[bake]
        prompt = f"Of the {sundays} {BAKES[bake][:-1]} Sundays, how many follow a {WEEKS[outcome]} week?"
        exact = sundays * share / 100
        why = f"{share}% of {sundays} is {exact:g}."
        questions.append(Question("count", prompt, 1, exact, why, most=sundays, label=BAKES[bake]))
    return replace(
        case,
        story=f"{story} This week was {'calm, not busy' if outcome else 'busy'}.",
        questions=tuple(questions),
    )


def _first_guess(dealer: Dealer, settings: Sunday) -> Case:
    """A rare bake and a good tip, where nearly everyone guesses too high."""
    base, right = settings.base, settings.busy[0]
    story = (
        f"Your friend Anna bakes every Sunday: brownies on {base} of 100 Sundays, and cupcakes on the rest. "
        f"Whichever it is, her brother guesses right {right // 10} times in 10. Today he says: “Brownies!”"
    )
    tip = Test.yes_no(
        "brother", [f"he says {bake}" for bake in BAKES], np.array(settings.busy) / 100, once=True
    )
    scenario = Scenario("Sunday brunch", BAKES, logs_of([base, 100 - base]), (tip,), forecast=True)
    case = dealer.case(scenario, story, known=[0], props=Props(is_bet=settings.is_bet))
    return replace(case, ask=ASK, noun="Sunday", is_warm_up=True)


def gossip(dealer: Dealer) -> Case:
    """A forecast, with three sources to buy first."""
    settings = dealer.settings(Gossip)
    base = settings.base
    boast, honest = settings.boast, settings.honest
    tests = (
        Test.yes_no("diary", ("busy week", "calm week"), [0.8, 0.2], settings.diary_price, once=True),
        Test.yes_no(
            "brother",
            ("“brownies”", "“cupcakes”"),
            [honest / 100, boast / 100],
            settings.brother_price,
            once=True,
        ),
        Test.yes_no(
            "grocer",
            ("sold cocoa", "no cocoa"),
            np.array(settings.cocoa) / 100,
            settings.grocer_price,
            once=True,
        ),
    )
    story = (
        f"Anna bakes brownies on {base} of 100 Sundays. Three sources have their price, and her brother "
        f"may lie: he promises brownies before {boast}% of cupcake Sundays, to get you to come."
    )
    scenario = Scenario("Sunday brunch", BAKES, logs_of([base, 100 - base]), tests, forecast=True)
    return replace(dealer.case(scenario, story), ask=ASK, noun="Sunday", negatives=True)


def new_baker(dealer: Dealer) -> Case:
    """Her rate is unknown, so each hypothesis is a rate together with this Sunday's bake."""
    settings = dealer.settings(NewBaker)
    rates, sundays = [percent / 100 for percent in settings.rates], settings.sundays
    pairs = list(product(rates, BAKES))
    scenario = Scenario(
        "Sunday brunch",
        tuple(f"{bake}, from a baker who makes brownies {rate(habit)} of the time" for habit, bake in pairs),
        logs_of([habit if bake == BAKES[0] else 1 - habit for habit, bake in pairs]),
        (Test.yes_no("past Sunday", BAKES, [habit for habit, _ in pairs]),),
        limit=sundays,
        sums={name: tuple(index for index, (_, bake) in enumerate(pairs) if bake == name) for name in BAKES},
        forecast=True,
    )
    case = dealer.case(scenario, "", clues=[0] * sundays, props=Props(rates=rates))

    # Last week's clue says nothing more about her rate, now that last Sunday's bake is known.
    week = Test.yes_no("week", WEEKS, [0.9, 0.1])
    was = week.draw(case.given[-1], *dealer.key("last week"))
    log_ratio = float(week.log_chances[was, 0] - week.log_chances[was, 1])
    last = logistic(logit(scenario.after(case.given[:-1]).chances[0]) + log_ratio)
    story = (
        f"{settings.name} is new. Bakers here make brownies on "
        f"{listed(map(rate, rates), 'or')} of Sundays, each kind "
        f"as common. Last Sunday a {WEEKS[was]} week made brownies "
        f"{rate(round(last, 2) if 0.01 < last < 0.99 else last, 2)} likely. "
        "This week you have heard nothing."
    )
    pans = {
        f"{round(10 * habit)} in 10": tuple(range(2 * kind, 2 * kind + 2)) for kind, habit in enumerate(rates)
    }
    return replace(
        case, story=story, shown=sundays, noun="Sunday", ask=ASK, lures={"carried": last}, pans=pans
    )

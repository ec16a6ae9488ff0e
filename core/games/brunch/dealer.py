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
    """One forecast from a base rate and, usually, a clue. With `counts`, the table is built first."""
    settings = dealer.settings(Sunday)
    base, busy = settings.base, settings.busy
    story = f"{settings.season} Anna bakes brownies on {base} of 100 Sundays, and cupcakes on the rest."
    tests = (Test.yes_no("week", WEEKS, np.array(busy) / 100, once=True),) if busy else ()
    if busy:
        story += f" A busy week comes before {busy[0]}% of brownie Sundays and {busy[1]}% of cupcake Sundays."
    scenario = Scenario("Sunday brunch", BAKES, logs_of([base, 100 - base]), tests, forecast=True)
    known = [WEEKS.index(settings.week)] if settings.week else []
    case = dealer.case(
        scenario, story, known=known, clues=[0] if busy and not known else [], props=Props(base=base)
    )
    case = replace(case, shown=len(tests), ask=ASK, noun="Sunday")
    if not busy:
        return case
    outcome = case.given[0]
    questions = []
    for bake in range(settings.counts):
        sundays, share = (base, 100 - base)[bake], 100 - busy[bake] if outcome else busy[bake]
        prompt = f"Of the {sundays} {BAKES[bake][:-1]} Sundays, how many follow a {WEEKS[outcome]} week?"
        exact = sundays * share / 100
        why = f"{share}% of {sundays} is {exact:g}."
        questions.append(Question("count", prompt, 1, exact, why, most=sundays, label=BAKES[bake]))
    return replace(case, story=f"{story} This week was {WEEKS[outcome]}.", questions=tuple(questions))


def gossip(dealer: Dealer) -> Case:
    """A forecast, with three sources to buy first."""
    settings = dealer.settings(Gossip)
    base = settings.base
    boast, honest = settings.boast, settings.honest
    tests = (
        Test.yes_no("her diary", ("busy week", "calm week"), [0.8, 0.2], settings.diary_price, once=True),
        Test.yes_no(
            "her brother",
            ("“brownies”", "“cupcakes”"),
            [honest / 100, boast / 100],
            settings.brother_price,
            once=True,
        ),
        Test.yes_no(
            "the grocer",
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
    return replace(case, story=story, shown=sundays, noun="Sunday", ask=ASK, lures={"carried": last})

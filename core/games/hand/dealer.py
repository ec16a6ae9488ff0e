"""Deals pick-a-hand's rounds."""

from dataclasses import replace

from bayes_arcade.core.games.hand.dice import YES_NO, chances_of_yes
from bayes_arcade.core.games.hand.settings import Fists, Props
from bayes_arcade.core.inference.belief import logs_of
from bayes_arcade.core.inference.scenario import Scenario, Test, prizes_for
from bayes_arcade.core.play.case import Case
from bayes_arcade.core.play.dealer import Dealer


def deal(dealer: Dealer) -> Case:
    """Tests run through the hands for the first question, then for the next."""
    fists = dealer.settings(Fists)
    hands, (good, other), prices = fists.hands, fists.dice, fists.prices
    tests = []
    for target, cost in prices:
        for hand, name in enumerate(hands):
            label = f"ask {name} {target}+" if len(prices) > 1 else f"ask {name}"
            tests.append(
                Test.yes_no(label, YES_NO, chances_of_yes(hand, len(hands), fists.dice, target), cost)
            )
    habit = (fists.habit or [1] * len(hands))[:: -1 if fists.is_mirrored else 1]
    scenario = Scenario(
        "Pick a hand", hands, logs_of(habit), tuple(tests), payoffs=prizes_for(hands), limit=fists.limit
    )
    others = f"the other a d{other}" if len(hands) == 2 else f"the others a d{other} each"
    story = f"One fist holds a d{good}, {others}. Find the d{good} for 100. "
    if fists.habit:
        story += f"She picks the {hands[habit.index(max(habit))]} {max(habit)} times in {sum(habit)}. "
    if len(prices) > 1:
        story += "Pick a fist and a question: she rolls that die in secret and says yes or no."
    else:
        story += (
            f"For {prices[0].cost}, she rolls the die that you point at "
            f"and says only whether it shows {prices[0].target} or more."
        )
    return replace(
        dealer.case(
            scenario, story, props=Props(dice=fists.dice, targets=[price.target for price in prices])
        ),
        live=fists.live,
        ask="" if fists.live else f"How likely is it that the d{good} is in the {{}} hand?",
        ask_after=fists.ask_after,
        about_call=True,
        noun="round",
        negatives=True,
    )

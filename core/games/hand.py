"""Pick a hand: pay for yes-or-no answers, then say which fist holds the good die."""

import numpy as np

from bayes_arcade.core.dice import hand_test
from bayes_arcade.core.play.case import Case
from bayes_arcade.core.play.dealer import Dealer
from bayes_arcade.core.scenario import Scenario, prizes_for


def deal(dealer: Dealer) -> Case:
    """Tests run through the hands for the first question, then for the next."""
    hands, dice, prices = tuple(dealer["hands"]), dealer["dice"], dealer["prices"]
    tests = tuple(
        hand_test(
            f"ask {name}" + (f" {target}+" if len(prices) > 1 else ""), hand, len(hands), dice, target, cost
        )
        for target, cost in prices
        for hand, name in enumerate(hands)
    )
    scenario = Scenario(
        "Pick a hand", hands, np.zeros(len(hands)), tests, "", prizes_for(hands), dealer["limit"]
    )
    others = f"the other a d{dice[1]}" if len(hands) == 2 else f"the others a d{dice[1]} each"
    story = f"One fist holds a d{dice[0]}, {others}. Find the d{dice[0]} for 100. "
    if len(prices) > 1:
        story += "Pick a fist and a question: she rolls that die in secret and says yes or no."
    else:
        story += (
            f"For {prices[0][1]}, she rolls the die that you point at "
            f"and says only whether it shows {prices[0][0]} or more."
        )
    live = bool(dealer["live"])
    return dealer.case(
        scenario,
        story,
        live=live,
        ask="" if live else f"How likely is it that the d{dice[0]} is in the {{}} hand?",
        ask_after=dealer["ask_after"],
        about_call=True,
        noun="round",
        negatives=True,
        props={"dice": dice, "targets": [target for target, _ in prices]},
    )

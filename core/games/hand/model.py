"""Two fists and the answers so far, from typed options."""

import re
from fractions import Fraction

import numpy as np

from bayes_arcade.core import numbers
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.games.generic import model as generic
from bayes_arcade.core.games.generic.model import ScenarioModel, read_cost, with_stakes
from bayes_arcade.core.games.hand.dice import YES_NO, chances_of_yes
from bayes_arcade.core.games.hand.settings import Props
from bayes_arcade.core.games.model import Model
from bayes_arcade.core.games.registry import options_of
from bayes_arcade.core.inference.scenario import Events, Scenario, Test
from bayes_arcade.core.options import Options
from bayes_arcade.core.play.case import Case
from bayes_arcade.core.play.dealer import read_props
from bayes_arcade.core.wording import listed, quoted

HANDS = ("left", "right")
_ANSWERS = ("l+", "l-", "r+", "r-")  # in the order of their events


class HandModel(ScenarioModel):
    """`R+` is a yes from the right hand, and `L-` a no from the left."""

    game = "hand"
    has_one_call = True

    def read_events(self, text: str) -> list[int]:
        events: list[int] = []
        for item in numbers.items(text.replace("−", "-")):
            if not re.fullmatch(r"([lr][+-])+", item.lower()):
                raise InputError(
                    f"{quoted(item)} is not an answer; use {listed(['R+', 'R-', 'L+', 'L-'], 'or')}"
                )
            events += map(_ANSWERS.index, re.findall("..", item.lower()))
        return events

    def what_to_add(self) -> str:
        return "answers, such as R+"


def read(options: Options, seed: str) -> Model:
    """The dice, the target, the stakes and the answers."""
    dice = options.one("dice", numbers.dice)
    if len(dice) != 2:
        raise InputError(f"give two dice, the good one first, not {len(dice)}", "--dice")
    target = options.one("target", lambda text: numbers.count(text, 1, max(dice)))
    right = options.one("prior", numbers.probability)
    tests = tuple(
        Test.yes_no(name, YES_NO, chances_of_yes(hand, 2, dice, target), read_cost(options))
        for hand, name in enumerate(HANDS)
    )
    story = (
        f"One hand holds a d{dice[0]}, the good die, and the other a d{dice[1]}. "
        f"You hear only whether a roll is {target} or more."
    )
    scenario = Scenario(
        "Pick a hand", HANDS, np.array([numbers.log(1 - right), numbers.log(right)]), tests, story
    )
    return HandModel(with_stakes(scenario, options), options).observed("rolls")


def of_round(case: Case, events: Events, seed: str) -> ScenarioModel:
    """The hand's own lab has two fists and one question, so a richer round opens as a scenario."""
    props, scenario = read_props(case.props, Props), case.scenario
    if len(scenario.tests) > 2:
        return generic.of_round(case, events, seed)
    fields = {
        "dice": ",".join(map(str, props.dice)),
        "target": str(props.targets[0]),
        "cost": f"{scenario.tests[0].cost:g}",
        "limit": str(scenario.limit),
        "prior": str(Fraction(scenario.prior.chances[1]).limit_denominator(1000)),
    }
    return HandModel(scenario, options_of(case.game).from_fields(fields), np.array(events, dtype=np.intp))

"""A bag of dice and the rolls so far, from typed options."""

from dataclasses import replace
from functools import cache

import numpy as np

from bayes_arcade.core import numbers
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.files.data.dialect import Dialect
from bayes_arcade.core.games.die.dialect import DieDialect
from bayes_arcade.core.games.die.dice import Misread, die_scenario
from bayes_arcade.core.games.die.settings import Props
from bayes_arcade.core.games.generic import model as generic
from bayes_arcade.core.games.generic.model import ScenarioModel, read_cost, with_stakes
from bayes_arcade.core.games.model import Model
from bayes_arcade.core.games.registry import options_of
from bayes_arcade.core.inference.scenario import Events
from bayes_arcade.core.options import Options
from bayes_arcade.core.play.case import Case
from bayes_arcade.core.play.dealer import read_props
from bayes_arcade.core.wording import quoted

MOST_FACES = 1_000
STORY_ROLLS = "6 5 5 6 4 4 1 5 9 3 10 10 4 6 5 11 4 4 9 3"


class DieModel(ScenarioModel):
    """Its observations are faces."""

    game = "die"
    has_one_call = True

    def read_events(self, text: str) -> list[int]:
        faces = list(map(cache(_read_face), numbers.items(text)))
        largest = len(self.scenario.tests[0].outcomes)
        if impossible := next((face for face in faces if face > largest), None):
            raise InputError(
                f"no die on the list can show {impossible} (they go "
                f"up to {largest}), so the true die is not on the list of --dice"
            )
        return [face - 1 for face in faces]

    def dialect(self) -> Dialect:
        return DieDialect(len(self.scenario.tests[0].outcomes), self.read_events)

    def what_to_add(self) -> str:
        return "rolls"


def read(options: Options, seed: str) -> Model:
    """The bag, the reporter's faults, the stakes and the rolls."""
    dice = options.one("dice", numbers.dice)
    if len(set(dice)) != len(dice):
        raise InputError("a die is listed twice; list it once, and weight it with --prior", "--dice")
    noise = options.maybe("noise", _read_fault) or 0
    misread = options.maybe("misread", lambda text: _read_misread(text, max(dice)))
    scenario = die_scenario(dice, read_cost(options), noise, misread)
    if log_prior := options.maybe("prior", lambda text: _read_weights(text, len(dice))):
        scenario = replace(scenario, log_prior=np.array(log_prior))
    return DieModel(with_stakes(scenario, options), options).observed("rolls")


def of_round(case: Case, events: Events, seed: str) -> ScenarioModel:
    """The very scenario that was played, with the options that would give it."""
    props, scenario = read_props(case.props, Props), case.scenario
    if len(scenario.tests) > 1:  # the die's own lab has only rolls
        return generic.of_round(case, events, seed)
    fields = {
        "dice": " ".join(map(str, props.dice)),
        "prior": " ".join(map(str, props.bag)),
        "noise": f"{props.noise:g}" if props.noise else "",
        "cost": f"{scenario.tests[0].cost:g}",
        "limit": str(scenario.limit),
    }
    return DieModel(scenario, options_of(case.game).from_fields(fields), np.array(events, dtype=np.intp))


def _read_face(text: str) -> int:
    try:
        return numbers.count(text, 1)
    except InputError:
        raise InputError(f"{quoted(text)} is not a face; give a whole number from 1 up") from None


def _read_fault(text: str) -> float:
    return float(numbers.resolved_probability(text))


def _read_weights(text: str, dice: int) -> list[float]:
    weights = [numbers.weight(item) for item in numbers.items(text)]
    if len(weights) != dice:
        raise InputError(f"{quoted(text)} has {len(weights)} weights for {dice} dice; give one for each")
    if not any(weights):
        raise InputError("every weight is 0; give at least one die a weight above 0")
    numbers.check_shares(numbers.items(text), weights)
    return [numbers.log(weight) for weight in weights]


def _read_misread(text: str, largest: int) -> Misread:
    parts = text.split(":", 2)
    if len(parts) != 3:
        raise InputError(f"{quoted(text)} is not a misreading; write TRUE:REPORTED:CHANCE, such as 9:4:10%")
    true, reported = numbers.count(parts[0], 1, largest), numbers.count(parts[1], 1, MOST_FACES)
    if true == reported:
        raise InputError(f"{quoted(text)} reports a face as itself; give two different faces")
    return Misread(true, reported, _read_fault(parts[2]))

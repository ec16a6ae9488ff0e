"""From typed options to the model that `lab` opens and `solve` answers."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from bayes_arcade.core import numbers
from bayes_arcade.core.dialects import DieDialect, ScenarioDialect
from bayes_arcade.core.dice import Misread, die_scenario, hand_test
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.files.data.dialect import Dialect
from bayes_arcade.core.inquiry import Inquiry, Vocabulary, checked
from bayes_arcade.core.options import Options
from bayes_arcade.core.scenario import Scenario, prizes_for
from bayes_arcade.core.wording import listed, quoted

if TYPE_CHECKING:
    from bayes_arcade.core.bias.study import Study
    from bayes_arcade.core.trial import Trial

MOST_DICE = 1_000
MOST_FACES = 1_000
STORY_ROLLS = "6 5 5 6 4 4 1 5 9 3 10 10 4 6 5 11 4 4 9 3"
HANDS = ("left", "right")


def read_model(name: str, options: Options, seed: str) -> "Inquiry | Trial | Study":
    """Each game imports only its own maths."""
    if options.kind == "coin":
        from bayes_arcade.core.bias import study

        return study.read(options, seed)
    if options.kind == "court":
        from bayes_arcade.core import trial

        return trial.read(options)
    if options.kind == "FILE":
        return read_scenario(name, options)
    return read_die(options) if options.kind == "die" else read_hand(options)


def read_die(options: Options) -> Inquiry:
    dice = options.one("dice", _read_dice)
    if len(set(dice)) != len(dice):
        raise InputError("a die is listed twice; list it once, and weight it with --prior", "--dice")
    noise = options.maybe("noise", _read_fault) or 0
    misread = options.maybe("misread", lambda text: _read_misread(text, max(dice)))
    scenario = die_scenario(dice, _read_cost(options), noise, misread)
    log_prior = options.maybe("prior", lambda text: _read_weights(text, len(dice)))
    scenario = _with_stakes(replace(scenario, log_prior=np.array(log_prior or scenario.log_prior)), options)
    read = partial(read_rolls, scenario)
    return _observed(scenario, options, "rolls", read, DieDialect(len(scenario.tests[0].outcomes), read))


def read_hand(options: Options) -> Inquiry:
    dice = options.one("dice", _read_dice)
    if len(dice) != 2:
        raise InputError(f"give two dice, the good one first, not {len(dice)}", "--dice")
    target = options.one("target", lambda text: numbers.count(text, 1, max(dice)))
    right = options.one("prior", numbers.probability)
    tests = tuple(
        hand_test(name, hand, 2, dice, target, _read_cost(options)) for hand, name in enumerate(HANDS)
    )
    story = (
        f"One hand holds a d{dice[0]}, the good die, and the other a d{dice[1]}. "
        f"You hear only whether a roll is {target} or more."
    )
    scenario = Scenario(
        "Pick a hand", HANDS, np.array([numbers.log(1 - right), numbers.log(right)]), tests, story
    )
    return _observed(_with_stakes(scenario, options), options, "rolls", read_answers, None)


def read_scenario(name: str, options: Options) -> Inquiry:
    from bayes_arcade.core.files.scenario_file import load

    inquiry = load(name)
    scenario, words = inquiry.scenario, Vocabulary(inquiry.scenario)
    dialect = ScenarioDialect(scenario)
    return replace(_observed(scenario, options, "observe", words.events, dialect), example=inquiry.example)


def read_rolls(scenario: Scenario, text: str) -> list[int]:
    faces = [_read_face(item) for item in numbers.items(text)]
    largest = len(scenario.tests[0].outcomes)
    if impossible := next((face for face in faces if face > largest), None):
        raise InputError(
            f"no die on the list can show {impossible} (they go "
            f"up to {largest}), so the true die is not on the list"
        )
    return [face - 1 for face in faces]


def read_answers(text: str) -> list[int]:
    """`R+` is a yes from the right hand, and `L-` a no from the left."""
    events = []
    for item in numbers.items(text.replace("−", "-")):
        if not re.fullmatch(r"([lr][+-])+", item.lower()):
            raise InputError(f"{quoted(item)} is not an answer; use {listed(['R+', 'R-', 'L+', 'L-'], 'or')}")
        events += [2 * (hand == "r") + (sign == "-") for hand, sign in re.findall("(.)(.)", item.lower())]
    return events


def _observed(
    scenario: Scenario, options: Options, name: str, read: Callable[[str], list[int]], dialect: Dialect | None
) -> Inquiry:
    """The typed observations, and then a data file's."""
    typed = checked(scenario, options.maybe(name, read) or [], lambda index: f"--{name}")
    if dialect is None or "data" not in options.typed:
        return Inquiry(scenario, typed)
    from bayes_arcade.core.files.data.observations import read_observations

    data = read_observations(options, dialect)

    def place(index: int) -> str:
        return f"--{name}" if index < len(typed) else data.place(index - len(typed))

    events = np.concatenate([typed, data.events]) if len(typed) else data.events
    events = checked(scenario, events, place, data.tally)
    return Inquiry(scenario, events, data.source, tally=data.tally, notes=data.notes)


def _read_face(text: str) -> int:
    try:
        return numbers.count(text, 1)
    except InputError:
        raise InputError(f"{quoted(text)} is not a face; give a whole number from 1 up") from None


def _read_fault(text: str) -> float:
    share = numbers.probability(text)
    if 0 < min(share, 1 - share) < 1e-15:
        raise InputError(f"{quoted(text)} is too close to 0 or 1; keep 1e-15 away, or give 0 or 1 itself")
    return float(share)


def _read_cost(options: Options) -> float:
    return options.maybe("cost", lambda text: numbers.number(text, least=0)) or 0


def _with_stakes(scenario: Scenario, options: Options) -> Scenario:
    payoffs = prizes_for(scenario.hypotheses) if "cost" in options.typed else {}
    return replace(scenario, payoffs=payoffs, limit=options.maybe("limit", numbers.count))


def _read_dice(text: str) -> list[int]:
    items = numbers.items(text.lower())
    if not 1 <= len(items) <= MOST_DICE:
        raise InputError(f"give 1 to {MOST_DICE:,} dice, not {len(items):,}")
    return [numbers.count(item.removeprefix("d"), 1, MOST_FACES) for item in items]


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
    return true, reported, _read_fault(parts[2])

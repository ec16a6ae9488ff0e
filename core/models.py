"""From typed options to the model that `lab` opens and `solve` answers."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from bayes_arcade.core import numbers
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.files.data_file import Dialect, read_observations
from bayes_arcade.core.inquiry import Inquiry, Vocabulary, checked
from bayes_arcade.core.options import Options
from bayes_arcade.core.scenario import Scenario, Test, prizes_for
from bayes_arcade.core.wording import listed, quoted

MOST_DICE = 1_000
MOST_FACES = 1_000
STORY_ROLLS = "6 5 5 6 4 4 1 5 9 3 10 10 4 6 5 11 4 4 9 3"
HANDS = ("left", "right")
YES_NO = ("yes", "no")

Misread = tuple[int, int, float]


def die_scenario(
    dice: Sequence[int], cost: float = 0, noise: float = 0, misread: Misread | None = None
) -> Scenario:
    faces = np.arange(1, max(*dice, *(misread or (1, 1))[:2]) + 1)[:, None]
    chances = (faces <= np.array(dice)) / np.array(dice)
    if misread:
        true, reported, share = misread
        chances[reported - 1] += share * chances[true - 1]
        chances[true - 1] *= 1 - share
    chances = (1 - noise) * chances + noise * (faces <= max(dice)) / max(dice)
    with np.errstate(divide="ignore"):
        roll = Test("roll", tuple(str(face) for face in faces.ravel().tolist()), np.log(chances), float(cost))
    return Scenario("Hidden die", tuple(f"d{sides}" for sides in dice), np.zeros(len(dice)), (roll,))


def hand_test(name: str, hand: int, hands: int, dice: Sequence[int], target: int, cost: float) -> Test:
    good, other = (max(sides - target + 1, 0) / sides for sides in dice)
    return Test.yes_no(name, YES_NO, [good if holder == hand else other for holder in range(hands)], cost)


def read_die(options: Options) -> Inquiry:
    dice = options.one("dice", _read_dice)
    if len(set(dice)) != len(dice):
        raise InputError("a die is listed twice; list it once, and weight it with --prior", "--dice")
    noise = float(options.maybe("noise", numbers.probability) or 0)
    misread = options.maybe("misread", lambda text: _read_misread(text, max(dice)))
    scenario = die_scenario(dice, _read_cost(options), noise, misread)
    log_prior = options.maybe("prior", lambda text: _read_weights(text, len(dice)))
    scenario = _with_stakes(replace(scenario, log_prior=np.array(log_prior or scenario.log_prior)), options)
    dialect = Dialect(lambda cell, _: read_rolls(scenario, cell), ())
    return _observed(scenario, options, "rolls", lambda text: read_rolls(scenario, text), dialect)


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
    outcomes = [outcome for test in scenario.tests for outcome in test.outcomes]
    dialect = Dialect(words.events, outcomes, [test.name for test in scenario.tests])
    return replace(_observed(scenario, options, "observe", words.events, dialect), example=inquiry.example)


def read_rolls(scenario: Scenario, text: str) -> list[int]:
    faces = [numbers.count(item, 1) for item in numbers.items(text)]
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
    data = read_observations(options, dialect) if dialect else None
    if data is None:
        return Inquiry(scenario, typed)
    events = np.concatenate([typed, data.events]) if len(typed) else data.events
    return Inquiry(
        scenario, checked(scenario, events, lambda index: data.place(index - len(typed))), data.source
    )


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
    return [numbers.log(weight) for weight in weights]


def _read_misread(text: str, largest: int) -> Misread:
    parts = text.split(":", 2)
    if len(parts) != 3:
        raise InputError(f"{quoted(text)} is not a misreading; write TRUE:REPORTED:CHANCE, such as 9:4:10%")
    true, reported = numbers.count(parts[0], 1, largest), numbers.count(parts[1], 1, MOST_FACES)
    if true == reported:
        raise InputError(f"{quoted(text)} reports a face as itself; give two different faces")
    return true, reported, float(numbers.probability(parts[2]))

"""How often four ways of playing accuse the right suspect: `python -m tests.fairness.cases 500`."""

import random
import sys
from dataclasses import replace
from statistics import mean

from bayes_arcade.core.casebook import dealer, shelf
from bayes_arcade.core.casebook.generator import generate
from bayes_arcade.core.files.scenario_file import load
from bayes_arcade.core.inference.coach import Coach
from bayes_arcade.core.play.bots import Bot, exact_answer
from bayes_arcade.core.play.levels import CASE, Level


def without_sources(scenario):
    """A source is checked by a lead that depends on a hidden cause, and not on who did it."""
    tests = [
        test if "truth" in node.parents or not node.parents else replace(test, hours=1e6 if test.hours else 0)
        for test, node in zip(scenario.tests, scenario.network.tests)
    ]
    return replace(scenario, tests=tuple(tests))


def chances_of_being_right(file, seed):
    """For each bot: the chance that its suspect did it, given what it found, and whether they did."""
    case, rng = dealer.deal(Level.of_scenario(CASE, ""), seed, file), random.Random(seed)
    coach, blinkered = Coach(case.scenario, case.given), Coach(without_sources(case.scenario), case.given)
    rules = {
        "perfect play": lambda round_, _: coach.advise(round_.events).best_test,
        "never checks a source": lambda round_, _: blinkered.advise(round_.events).best_test,
        "random leads": lambda round_, _: rng.choice(round_.open_tests),
        "accuses at once": lambda *_: None,
    }
    rounds = {name: Bot(rule, exact_answer).play(case, coach) for name, rule in rules.items()}
    return {
        name: (
            case.scenario.after(one.events).chances[one.call],
            one.call == case.scenario.answer_of(case.truth),
        )
        for name, one in rounds.items()
    }


def shares(results):
    """By bot: the share of right accusations to be expected, and the share that there was."""
    return {name: [mean(one[name][kind] for one in results) for kind in (0, 1)] for name in results[0]}


def generated(count, prefix="table"):
    seeds = [f"{prefix}{number}" for number in range(count)]
    return shares([chances_of_being_right(generate(seed), seed) for seed in seeds])


if __name__ == "__main__":
    for name, (expected, right) in generated(int(sys.argv[1]) if sys.argv[1:] else 500).items():
        print(f"| {name} | {right:.1%} | {expected:.1%} |")
    for name in shelf.NAMES:
        file = load(str(shelf.path_of(name)))
        found = shares([chances_of_being_right(file, str(seed)) for seed in range(60)])
        print(name, *(f"{bot} {expected:.0%};" for bot, (expected, _) in found.items()))

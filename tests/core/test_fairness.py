"""A level's rule of thumb earns its stars, and no mindless habit does. `make fairness` plays many more."""

import re
from dataclasses import replace
from statistics import mean

import pytest

from bayes_arcade.core.games.court.dealer import claims
from bayes_arcade.core.games.registry import all_levels, deal, read_levels
from bayes_arcade.core.play.bots import Bot, exact_answer
from bayes_arcade.core.play.review import judge, stars
from tests.fairness.matches import coach_of, three_star_shares


@pytest.mark.parametrize("level", all_levels(), ids=lambda level: level.key)
def test_the_rule_earns_three_stars_and_mindless_play_does_not(level):
    rule, *mindless = three_star_shares(level, [f"fair{number}" for number in range(24)]).values()
    assert level.rule and rule >= 0.7 and max(mindless) < 0.1


@pytest.mark.parametrize("key", ["die:1", "hand:1", "coin:1"])
def test_no_one_purchase_and_no_one_threshold_will_do(key):
    (level,) = read_levels(key)
    matches = [[deal(level, f"seed{seed}", number) for number in range(level.rounds)] for seed in range(12)]
    for test in range(len(matches[0][0].scenario.tests)):
        for sure in (0.6, 0.7, 0.8, 0.9, 0.95):
            bot = Bot(until(sure, test), exact_answer)
            earned = [
                stars(
                    mean(
                        judge(calling_the_likeliest(bot, case), coach_of(case))[0].shortfall for case in cases
                    )
                )
                for cases in matches
            ]
            assert mean(one == 3 for one in earned) < 0.5, (test, sure)


def until(sure, test):
    return lambda round_, coach: test if max(coach.scenario.after(round_.events).chances) < sure else None


def calling_the_likeliest(bot, case):
    played = bot.play(case, coach_of(case))
    return replace(played, call=case.scenario.after(played.events).leader)


def test_cold_hit_has_thirty_claims_and_repeats_none_in_a_match():
    (level,) = read_levels("court:4")
    assert len({claim.says for claim in claims()}) >= 30
    assert 0.4 < mean(bool(claim.slip) for claim in claims()) < 0.6
    met = set()
    for seed in range(12):
        cases = [deal(level, str(seed), number) for number in range(level.rounds)]
        labels = [
            re.sub(r"^.*?“|[\d,.]+", "", one.prompt)
            for case in cases
            for one in case.questions
            if one.kind == "choice"
        ]
        assert len(labels) == len(set(labels)) == 15
        met |= set(labels)
    assert len(met) == len(claims())

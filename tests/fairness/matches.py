"""Bots play whole matches, and their stars are counted."""

from statistics import mean

from bayes_arcade.core.games.registry import deal
from bayes_arcade.core.play.case import Move
from bayes_arcade.core.play.review import Referee, judge, stars
from bayes_arcade.core.play.round import Round
from bayes_arcade.core.play.view import view_of
from bayes_arcade.core.storage.packing import pack_scenario
from tests.fairness.rules import by_the_rule, open_tests

SURE = 0.85
COACHES = {}


def coach_of(case):
    """Cases that differ only in their luck share a search."""
    key = pack_scenario(case.scenario), case.given
    return COACHES.get(key) or COACHES.setdefault(key, Referee(case).coach)


def untouched_answer(prompt):
    return {"choice": 0, "count": prompt.most // 2, "ratio": 1}.get(prompt.kind, 0.5)


def first_option(level, view, _round):
    """The first call and 50%, every time."""
    return Move("answer", untouched_answer(view.prompt)) if view.prompt else Move("call", 0)


def until_sure(choose):
    """Watches the true chances, even in fog. It buys until one is 85%, and then names it and says 85%."""

    def move(level, view, round_):
        belief = round_.case.scenario.after(round_.events)
        if view.prompt and view.prompt.kind in ("chance", "forecast"):
            return Move("answer", SURE if view.prompt.about == belief.names[belief.leader] else 1 - SURE)
        if view.prompt:
            return Move("answer", untouched_answer(view.prompt))
        if max(belief.chances) < SURE and open_tests(view):
            return Move("buy", choose(view))
        return Move("call", 0 if view.forecast else belief.leader)

    return move


BOTS = {
    "rule of thumb": by_the_rule,
    "first option": first_option,
    "space until 85%": until_sure(lambda view: open_tests(view)[0]),
    "cheapest clue": until_sure(lambda view: min(open_tests(view), key=lambda test: view.offers[test].cost)),
}


def play(level, case, bot):
    round_ = Round.replay(case)
    while round_.phase != "over":
        round_ = round_.apply(Move("see") if round_.phase == "see" else bot(level, view_of(round_), round_))
    return judge(round_, coach_of(case))[0]


def three_star_shares(level, seeds):
    """By bot."""
    matches = [[deal(level, seed, number) for number in range(level.rounds)] for seed in seeds]
    return {
        name: mean(stars_of([play(level, case, bot) for case in cases], cases) == 3 for cases in matches)
        for name, bot in BOTS.items()
    }


def stars_of(ledgers, cases):
    return stars(mean(ledger.shortfall for ledger, case in zip(ledgers, cases) if not case.is_warm_up))

"""Three players who meet the same luck: Hasty, Perfectionist and Bayes."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from bayes_arcade.core.inference.coach import Coach
from bayes_arcade.core.play.case import Case, Move, Question
from bayes_arcade.core.play.questions import answer_for
from bayes_arcade.core.play.round import Round

PERFECT = "Bayes"
SURE_ENOUGH = 0.99


@dataclass(frozen=True)
class Bot:
    """A rule for buying evidence, and one for answering."""

    next_test: Callable[[Round, Coach], int | None]  # None: call now
    answer: Callable[[Question], float]

    def play(self, case: Case, coach: Coach | None) -> Round:
        """A whole round."""
        round_ = Round.replay(case)
        while round_.phase != "over":
            round_ = round_.apply(self._move(round_, coach))
        return round_

    def _move(self, round_: Round, coach: Coach | None) -> Move:
        if round_.question:
            return Move("answer", self.answer(round_.question))
        if round_.phase == "see" or coach is None:
            return Move("see")
        test = self.next_test(round_, coach) if round_.open_tests else None
        return Move("call", coach.advise(round_.events).best_call) if test is None else Move("buy", test)


def exact_answer(question: Question) -> float:
    """The answer that loses nothing."""
    return answer_for(question, question.exact)


def _first_slip(question: Question) -> float:
    lure = next(iter(question.lures.values()), None)
    if question.kind in ("count", "choice"):
        return question.exact if lure is None else lure
    return answer_for(question, float(np.clip(round(question.exact) if lure is None else lure, 0.02, 0.98)))


def _half_way(question: Question) -> float:
    if question.kind in ("count", "choice"):
        return question.exact
    return answer_for(question, (question.prior + question.exact) / 2)


def _one_cheap_look(round_: Round, coach: Coach) -> int | None:
    return (
        None if round_.purchases else min(round_.open_tests, key=lambda test: coach.scenario.tests[test].cost)
    )


def _until_sure(round_: Round, coach: Coach) -> int | None:
    if max(coach.scenario.after(round_.events).chances) >= SURE_ENOUGH:
        return None
    return coach.advise(round_.events).best_of_tests


BOTS = {
    # Looks once and goes with the first impression.
    "Hasty": Bot(_one_cheap_look, _first_slip),
    # Pays until 99% sure, and even then moves only half as far as the evidence says.
    "Perfectionist": Bot(_until_sure, _half_way),
    PERFECT: Bot(lambda round_, coach: coach.advise(round_.events).best_test, exact_answer),
}

"""Skill apart from luck: score = par + luck - loss, with each part summed move by move."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property

import numpy as np

from bayes_arcade.core.inference import reasons
from bayes_arcade.core.inference.coach import Advice, Coach
from bayes_arcade.core.inference.scenario import PRIZE, Scenario, forecast_pay
from bayes_arcade.core.play import weighing
from bayes_arcade.core.play.bots import BOTS, PERFECT
from bayes_arcade.core.play.case import Case
from bayes_arcade.core.play.questions import Mark
from bayes_arcade.core.play.round import Round
from bayes_arcade.core.play.scales import has_scales, worked
from bayes_arcade.core.wording import opening, percent, points, stated

# The losses, for a prize of 100, under which a move earns each word, and a match each number of stars.
GRADES = ((0.5, "best"), (2.0, "fine"), (5.0, "mistake"), (np.inf, "blunder"))
STARS = (10.0, 4.0, 1.0)
NO_LOSS = 1e-9
UPSET = 1 / 3  # the chance under which an outcome is a surprise


@dataclass(frozen=True)
class Ledger:
    """A score and its parts."""

    score: float = 0
    par: float = 0
    luck: float = 0
    loss: float = 0  # a paid forecast is a call, so its loss is counted here
    estimate_loss: float = 0
    shortfall: float = 0  # both losses, scaled to a prize of 100: what stars and ranks go by

    @classmethod
    def total(cls, ledgers: Sequence[Ledger]) -> Ledger:
        """Part by part."""
        return cls(*(sum(getattr(ledger, part.name) for ledger in ledgers) for part in fields(cls)))


@dataclass(frozen=True)
class Decision:
    """A move, beside the best that there was."""

    step: int  # how many observations came before it
    move: str
    value: float
    best: str
    best_value: float
    grade: str
    why: str = ""

    @property
    def loss(self) -> float:
        """What it gave away."""
        return self.best_value - self.value


@dataclass(frozen=True)
class Review:
    """All that a debrief shows of a finished round."""

    events: tuple[int, ...]
    call: int | None
    ledger: Ledger
    decisions: tuple[Decision, ...]
    marks: tuple[Mark, ...]
    sentence: str
    assisted: bool
    perfect: tuple[int, ...]  # what perfect play would have seen, with the same luck
    bots: dict[str, Ledger]


class Referee:
    """Everything that the coach has to say about one case."""

    def __init__(self, case: Case) -> None:
        self._case = case
        self._rivals: dict[str, tuple[Round, Ledger]] = {}

    @cached_property
    def coach(self) -> Coach | None:
        """None for a case with nothing to decide."""
        return Coach(self._case.scenario, self._case.given) if self._case.scenario.calls else None

    def prepare(self) -> None:
        """The slow part, which can run while the player thinks."""
        if not self._rivals:
            played = {name: bot.play(self._case, self.coach) for name, bot in BOTS.items()}
            self._rivals = {name: (theirs, judge(theirs, self.coach)[0]) for name, theirs in played.items()}

    def is_ready(self, round_: Round) -> bool:
        """Whether the round's review would take no search."""
        return bool(self._rivals) and (self.coach is None or self.coach.has_searched(round_.events))

    def hint(self, round_: Round) -> str:
        """What perfect play would do now, or how to work the answer out."""
        if question := round_.question:
            is_weighed = question.kind in ("chance", "forecast") and self._case.help != "guess"
            if is_weighed and has_scales(self._case):
                return weighing.worked_in_words(worked(self._case, round_.events))
            return question.why
        if round_.phase == "decide" and self.coach:
            return reasons.advice(self.coach, round_.events)
        return "See the rest of the evidence first."

    def review(self, round_: Round) -> Review:
        """Grade a finished round."""
        self.prepare()
        ledger, decisions = judge(round_, self.coach)
        if self.coach:
            decisions = tuple(replace(one, why=_why(self.coach, round_, one)) for one in decisions)
        return Review(
            events=round_.events,
            call=round_.call,
            ledger=ledger,
            decisions=decisions,
            marks=round_.marks,
            sentence=_headline(round_, ledger, decisions),
            assisted=round_.assisted,
            perfect=self._rivals[PERFECT][0].events,
            bots={name: theirs for name, (_, theirs) in self._rivals.items()},
        )


def sum_in_words(score: float, par: float, luck: float, loss: float) -> str:
    """`score 40 = par 70 - luck 25 - loss 5`"""
    sign = "-" if luck < -0.005 else "+"
    return f"score {points(score)} = par {points(par)} {sign} luck {points(abs(luck))} - loss {points(loss)}"


def grade(loss: float) -> str:
    """The word for a loss, on the scale of a prize of 100."""
    return next(word for edge, word in GRADES if loss < edge)


def stars(loss_a_round: float) -> int:
    """From 0 to 3."""
    return sum(loss_a_round < edge for edge in STARS)


def stake(scenario: Scenario) -> float:
    """What being right is worth: the harmonic mean of its worth under each hypothesis."""
    spreads = np.ptp(scenario.payoff_table, axis=0) if scenario.payoffs else np.empty(0)
    return float(1 / (1 / spreads[spreads > 0]).mean()) if spreads.any() else PRIZE


def judge(round_: Round, coach: Coach | None) -> tuple[Ledger, tuple[Decision, ...]]:
    """Split a finished round's score into par, luck and loss, move by move."""
    case, scenario, events = round_.case, round_.case.scenario, round_.events
    estimate_loss = sum(mark.loss for mark in round_.marks if mark.question.kind != "forecast")
    weight = 0 if case.is_warm_up else 1
    if coach is None or round_.call is None:
        return Ledger(estimate_loss=estimate_loss, shortfall=weight * estimate_loss), ()

    scale = PRIZE / stake(scenario)
    decisions, luck = [], 0.0

    def record(step: int, move: str, value: float, advice: Advice) -> None:
        loss, best = advice.loss(value), advice.best_move(scenario)
        decisions.append(
            Decision(step, move, value, best=best, best_value=value + loss, grade=grade(loss * scale))
        )

    advice = coach.advise(case.given)
    par = advice.value
    for step in range(len(case.given), len(events)):
        test = scenario.split(events[step])[0]
        record(step, scenario.test_name(test), advice.tests[test], advice)
        following = coach.advise(events[: step + 1])
        luck += following.value - float(scenario.event_costs[events[step]]) - advice.tests[test]
        advice = following

    expected = advice.calls[round_.call]
    if advice.tests or not scenario.forecast:
        record(len(events), scenario.call_name(round_.call), expected, advice)
    loss = sum(decision.loss for decision in decisions)
    if scenario.forecast:
        forecast = round_.marks[-1]
        reward = forecast_pay(forecast.answer, scenario.answer_of(case.truth) == 0)
        expected -= forecast.loss
        loss += forecast.loss
    else:
        reward = float(scenario.payoff_table[round_.call, case.truth])
    luck += reward - expected
    ledger = Ledger(
        score=reward - round_.spent,
        par=par,
        luck=luck,
        loss=loss,
        estimate_loss=estimate_loss,
        shortfall=weight * (loss * scale + estimate_loss),
    )
    return ledger, tuple(decisions)


def _why(coach: Coach, round_: Round, decision: Decision) -> str:
    """Where a move lost something, its figures and the best move's differ by just that loss."""
    scenario, events = coach.scenario, round_.events[: decision.step]
    advice, is_best = coach.advise(events), decision.loss < NO_LOSS

    def bought(test: int) -> str:
        return reasons.test_worth(coach, events, test, whole_plan=not is_best)

    if decision.step < len(round_.events):
        test = scenario.split(round_.events[decision.step])[0]
        if is_best:
            return bought(test)
        if advice.best_test is None:
            return f"{bought(test)} It was better to stop."
        best = coach.outlook(events, advice.best_test)
        cost = f" and costs {stated(best.cost)}" if best.cost else ""
        return f"{bought(test)} Starting with “{decision.best}” gains {stated(best.gain)}{cost}."
    parts = []
    if round_.call is not None and not scenario.forecast:
        is_best_call = advice.calls[round_.call] >= max(advice.calls) - advice.tie
        calls = [round_.call] if is_best_call else [round_.call, advice.best_call]
        parts = [reasons.call_worth(scenario, events, advice, call) for call in calls]
    if advice.best_test is not None:
        parts.append(f"It was too soon to stop. {bought(advice.best_test)}")
    elif advice.tests and len(parts) < 2:
        parts.append(f"You were right to stop. {reasons.test_worth(coach, events, advice.best_of_tests)}")
    return " ".join(parts)


def _headline(round_: Round, ledger: Ledger, decisions: Sequence[Decision]) -> str:
    """The round's biggest error or, if it had none to speak of, how luck fell."""
    scenario = round_.case.scenario
    scale = PRIZE / stake(scenario)
    errors = [(mark.loss, _wrong_answer(scenario, mark)) for mark in round_.marks]
    errors += [(one.loss * scale, _wrong_move(one, len(round_.events))) for one in decisions]
    loss, error = max(errors, key=lambda error: error[0], default=(0.0, ""))
    if grade(loss) == "best" != grade(sum(loss for loss, _ in errors)):
        return "Well played, with only small change lost."
    if grade(loss) != "best":
        if round_.case.is_warm_up:
            return f"Surprised? {opening(error)}."
        return f"{'Close, but' if grade(loss) == 'fine' else f'A {grade(loss)}:'} {error}."
    if round_.call is None:
        return "Weighed to the gram."
    if scenario.forecast:
        exact, happened = round_.marks[-1].question.exact, scenario.answer_of(round_.case.truth) == 0
        is_upset = (exact if happened else 1 - exact) < UPSET
        return "Right forecast, and an upset." if is_upset else "Right forecast."
    luck = ledger.luck / stake(scenario)
    if abs(luck) <= 0.15:
        return "Right decision, ordinary luck."
    return "Right decision, bad luck." if luck < 0 else "Right decision, and luck agreed."


def _wrong_answer(scenario: Scenario, mark: Mark) -> str:
    question = mark.question
    if question.kind == "choice":
        return f"you chose “{mark.said}” for {question.label}, not “{question.options[int(question.exact)]}”"
    if question.kind == "count":
        return f"you counted {mark.said} for {question.label}, not {question.exact:g}"
    if question.kind == "ratio":
        return f"you set {mark.said}, and it was {mark.exact_ratio}"
    about = scenario.answers[question.about]
    return f"you said {mark.said} for {about}, and the chance was {percent(question.exact)}"


def _wrong_move(decision: Decision, last_step: int) -> str:
    when = f" as clue {decision.step + 1}" if decision.step < last_step else ""
    return f"you chose “{decision.move}”{when}, where “{decision.best}” was better"

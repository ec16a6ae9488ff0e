"""Skill apart from luck: score = par + luck - loss, with each part summed move by move."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

from bayes_arcade.core.inference.coach import Advice, Coach
from bayes_arcade.core.inference.scenario import PRIZE, Scenario, forecast_pay
from bayes_arcade.core.play.bots import BOTS, PERFECT
from bayes_arcade.core.play.case import Case
from bayes_arcade.core.play.questions import Mark
from bayes_arcade.core.play.round import Round
from bayes_arcade.core.wording import points

# The losses, for a prize of 100, under which a move earns each word, and a match each number of stars.
GRADES = ((0.5, "best"), (2.0, "fine"), (5.0, "mistake"), (np.inf, "blunder"))
STARS = (10.0, 4.0, 1.0)
NO_LOSS = 1e-9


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

    @property
    def loss(self) -> float:
        """What it gave away."""
        return self.best_value - self.value

    @property
    def feedback(self) -> str:
        """That, in words."""
        worth = f"The move “{self.move}” was worth {points(self.value)} points on average"
        if self.loss < NO_LOSS:
            return f"{worth}, and no move was worth more."
        return f"{worth}, and “{self.best}” {points(self.best_value)}: a loss of {points(self.loss)}."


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
        if round_.question:
            return round_.question.why
        if round_.phase == "decide" and self.coach:
            return self.coach.advise(round_.events).sentence(self._case.scenario)
        return "See the rest of the evidence first."

    def review(self, round_: Round) -> Review:
        """Grade a finished round."""
        self.prepare()
        ledger, decisions = judge(round_, self.coach)
        return Review(
            events=round_.events,
            call=round_.call,
            ledger=ledger,
            decisions=decisions,
            marks=round_.marks,
            sentence=_sentence(round_, ledger),
            assisted=round_.assisted,
            perfect=self._rivals[PERFECT][0].events,
            bots={name: theirs for name, (_, theirs) in self._rivals.items()},
        )


def grade(loss: float) -> str:
    """The word for a loss, on the scale of a prize of 100."""
    return next(word for edge, word in GRADES if loss < edge)


def stars(ledgers: Sequence[Ledger]) -> int:
    """From 0 to 3, by the mean loss of these rounds."""
    return sum(Ledger.total(ledgers).shortfall / len(ledgers) < edge for edge in STARS)


def stake(scenario: Scenario) -> float:
    """What being right is worth: the harmonic mean of its worth under each hypothesis."""
    spreads = np.ptp(scenario.payoff_table, axis=0) if scenario.payoffs else np.empty(0)
    return float(1 / (1 / spreads[spreads > 0]).mean()) if spreads.any() else PRIZE


def judge(round_: Round, coach: Coach | None) -> tuple[Ledger, tuple[Decision, ...]]:
    """Split a finished round's score into par, luck and loss, move by move."""
    case, scenario, events = round_.case, round_.case.scenario, round_.events
    estimate_loss = sum(mark.loss for mark in round_.marks if mark.question.kind != "forecast")
    if coach is None or round_.call is None:
        return Ledger(estimate_loss=estimate_loss, shortfall=estimate_loss), ()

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
        luck += -scenario.tests[test].cost + following.value - advice.tests[test]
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
        shortfall=loss * scale + estimate_loss,
    )
    return ledger, tuple(decisions)


def _sentence(round_: Round, ledger: Ledger) -> str:
    scenario = round_.case.scenario
    if round_.call is None:
        return {
            "best": "Weighed to the gram.",
            "fine": "Close enough to act on.",
            "mistake": "Not far off, but off.",
            "blunder": "You read the evidence badly.",
        }[grade(ledger.estimate_loss / max(len(round_.marks), 1))]
    quality = {"best": "Right", "fine": "Sound", "mistake": "Shaky", "blunder": "Costly"}
    word = grade(ledger.shortfall - ledger.estimate_loss)
    if scenario.forecast:
        exact, happened = round_.marks[-1].question.exact, scenario.answer_of(round_.case.truth) == 0
        upset = (exact if happened else 1 - exact) < 0.5 - 1e-9
        what = "play" if len(scenario.tests) > 1 else "forecast"
        return f"{quality[word]} {what}, and an upset." if upset else f"{quality[word]} {what}."
    luck, is_good = ledger.luck / stake(scenario), word in ("best", "fine")
    if luck < -0.15:
        return f"{quality[word]} decision, {'bad luck' if is_good else 'and bad luck on top'}."
    if luck > 0.15:
        return f"{quality[word]} decision, {'and luck agreed' if is_good else 'but luck covered for you'}."
    return f"{quality[word]} decision, ordinary luck."

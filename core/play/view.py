"""What a player may see of a round. The screen and the line mode draw this and nothing else."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from bayes_arcade.core.inference import network
from bayes_arcade.core.inference.belief import Floats, chances_of, normalised
from bayes_arcade.core.inference.scenario import WAITS, Events, Scenario
from bayes_arcade.core.play.case import Case, QuestionKind
from bayes_arcade.core.play.levels import CASEBOOK
from bayes_arcade.core.play.questions import Mark
from bayes_arcade.core.play.round import Phase, Round
from bayes_arcade.core.play.scales import Scales, has_scales, scales_of
from bayes_arcade.core.play.threads import Thread, threads
from bayes_arcade.core.wording import hours, stated

MOST_ANSWERS = 8
_UNWEIGHED = ("choice", "count")
Figures = tuple[float, ...]  # one for each of a view's answers


@dataclass(frozen=True)
class Offer:
    """A test, as the player sees it."""

    name: str
    outcomes: tuple[str, ...]
    chances: tuple[Figures, ...]  # of each outcome, under each of the view's answers
    cost: float
    obstacle: str  # why it cannot be bought now, if it cannot
    hours: float
    rows: tuple[str, ...]  # in a network: what its chances depend on, in words

    @property
    def is_open(self) -> bool:
        """Whether it can be bought now."""
        return not self.obstacle

    @property
    def is_waiting(self) -> bool:
        """Whether it may yet open, after another test."""
        return self.obstacle.startswith(WAITS)

    @property
    def terms(self) -> str:
        """What it takes, in brackets after a space, or nothing if it is free."""
        parts = [f"costs {stated(self.cost)}"] if self.cost else []
        parts += [f"takes {hours(self.hours)}"] if self.hours else []
        parts += [self.obstacle] if self.is_waiting else []
        return f" ({', '.join(parts)})" if parts else ""


@dataclass(frozen=True)
class Cause:
    """A hidden cause, as the player sees it."""

    name: str
    rows: tuple[str, ...]
    chances: dict[str, float]  # of each outcome, as far as the evidence is revealed


@dataclass(frozen=True)
class Prompt:
    """A question without its answer."""

    kind: QuestionKind
    text: str
    about: str
    prior: float | None  # only for a ratio, where it is part of the question
    options: tuple[str, ...]
    most: int


@dataclass(frozen=True)
class View:
    """Everything on the table, and nothing that is hidden."""

    game: str
    story: str
    noun: str
    phase: Phase
    answers: tuple[str, ...]
    calls: dict[str, Figures]  # what each pays under each answer
    call_names: tuple[str, ...]  # as moves
    offers: tuple[Offer, ...]
    seen: tuple[tuple[int, int], ...]  # (test, outcome)
    ruled_out: tuple[bool, ...]
    curve: tuple[
        Figures, ...
    ]  # the answers' chances after 0, 1, 2 ... observations, as far as they are revealed
    marks: tuple[Mark, ...]
    feedback: Mark | None  # on the answer just given
    prompt: Prompt | None
    call: str | None
    spent: float
    left: int | None  # tests that the limit still allows
    hours_left: float | None
    causes: tuple[Cause, ...]
    threads: tuple[Thread, ...]  # in the casebook, one for each observation
    forecast: bool
    props: dict[str, Any]
    scales: Scales | None  # none for a guess, or while the question is not one that they can answer
    truth: str | None = None  # once the round is over
    detail: str = ""  # the truth, where it is finer than the answer

    @property
    def foggy(self) -> bool:
        """The posterior after the latest evidence is hidden."""
        return len(self.curve) <= len(self.seen)


def view_of(round_: Round) -> View:
    """What may be seen of a round as it stands."""
    case, question = round_.case, round_.question
    prompt = None
    if question:
        prior = question.prior if question.kind == "ratio" else None
        about = case.scenario.answers[question.about]
        prompt = Prompt(
            question.kind, question.prompt, about, prior=prior, options=question.options, most=question.most
        )
    return _view(round_, round_.phase, prompt)


def final_view(case: Case, events: tuple[int, ...], marks: tuple[Mark, ...], call: int | None) -> View:
    """A finished round, from what was recorded of it."""
    return _view(Round(case, events, (), marks, call), "over", None)


def curve_of(scenario: Scenario, events: Events, answers: tuple[str, ...]) -> tuple[Figures, ...]:
    """These answers' chances after 0, 1, 2 ... of the events."""
    columns = [scenario.answers.index(answer) for answer in answers]
    logs = scenario.summed(normalised(scenario.prior.logs + _running_log_likelihood(scenario, events)))
    return tuple(map(tuple, chances_of(logs)[:, columns].tolist()))


def _running_log_likelihood(scenario: Scenario, events: Events) -> Floats:
    return np.vstack([np.zeros(len(scenario.hypotheses)), scenario.log_chances[list(events)]]).cumsum(axis=0)


def _view(round_: Round, phase: Phase, prompt: Prompt | None) -> View:
    case, scenario, over = round_.case, round_.case.scenario, phase == "over"
    columns, calls, chances = _facts(scenario)
    answers = tuple(scenario.answers[column] for column in columns)
    estimated = [mark.question.after for mark in round_.marks if mark.chance is not None]
    revealed = len(round_.events) if over or case.live else max(estimated, default=0)
    logs = scenario.after(round_.events).logs
    real_moves = [move for move in round_.moves if move.kind not in ("hint", "chips")]
    shows_scales = has_scales(case) and case.help != "guess" and not (prompt and prompt.kind in _UNWEIGHED)
    counts, known = scenario.counts(round_.events), scenario.counts(round_.events[:revealed])
    causes = [
        Cause(node.name, _in_words(scenario)[node.name], network.chances_of(scenario, known, node))
        for node in (scenario.network.causes if scenario.network else ())
    ]
    offers = [
        Offer(
            test.name,
            test.outcomes,
            chances[index],
            test.cost,
            obstacle="is no longer on offer" if over else obstacle,
            hours=test.hours,
            rows=_in_words(scenario).get(test.name, ()),
        )
        for index, (test, obstacle) in enumerate(zip(scenario.tests, scenario.obstacles(counts)))
    ]
    return View(
        game=case.game,
        story=case.story,
        noun=case.noun,
        phase=phase,
        answers=answers,
        calls=calls,
        call_names=tuple(map(scenario.call_name, range(len(calls)))),
        offers=tuple(offers),
        seen=tuple(map(scenario.split, round_.events)),
        ruled_out=tuple(bool(logs[column] == -np.inf) for column in columns),
        curve=curve_of(scenario, round_.events[:revealed], answers),
        marks=round_.marks,
        feedback=round_.marks[-1] if real_moves and real_moves[-1].kind == "answer" else None,
        prompt=prompt,
        call=None if round_.call is None else scenario.calls[round_.call],
        spent=round_.spent,
        left=None if scenario.limit is None else max(scenario.limit - len(round_.events), 0),
        hours_left=None if scenario.hours is None else scenario.hours_left(counts),
        causes=tuple(causes),
        threads=threads(scenario, round_.events, len(case.given)) if case.game in CASEBOOK else (),
        forecast=scenario.forecast,
        props=case.props,
        scales=scales_of(case, round_.events, round_.moves) if shows_scales else None,
        truth=scenario.answers[scenario.answer_of(case.truth)] if over else None,
        detail=scenario.hypotheses[case.truth] if over and scenario.sums else "",
    )


@lru_cache(maxsize=8)
def _in_words(scenario: Scenario) -> dict[str, tuple[str, ...]]:
    """Each cause's rows and each test's, by name."""
    net = scenario.network
    return {node.name: tuple(net.in_words(node)) for node in (*net.causes, *net.tests)} if net else {}


@lru_cache(maxsize=8)
def _facts(scenario: Scenario) -> tuple[list[int], dict[str, Figures], list[tuple[Figures, ...]]]:
    """The answers shown, with the payoffs and each test's chances under them."""
    columns = scenario.after([]).leaders(MOST_ANSWERS)
    blend = np.zeros((len(scenario.hypotheses), len(columns)))
    for column, answer in enumerate(columns):
        members = list(scenario.sums.get(scenario.answers[answer], [answer]))
        weights = np.exp(scenario.prior.logs[members]) + 1e-300
        blend[members, column] = weights / weights.sum()
    calls = {name: tuple((payoffs @ blend).round(9).tolist()) for name, payoffs in scenario.payoffs.items()}
    chances = [
        tuple(map(tuple, (chances_of(test.log_chances.T).T @ blend).tolist())) for test in scenario.tests
    ]
    return columns, calls or dict.fromkeys(scenario.calls, ()), chances

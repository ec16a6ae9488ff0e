"""What a player may see of a round. The screen and the line mode draw this and nothing else."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from bayes_arcade.core.belief import Floats, chances_of, normalised
from bayes_arcade.core.play.case import Case, QuestionKind
from bayes_arcade.core.play.questions import Mark
from bayes_arcade.core.play.round import Phase, Round
from bayes_arcade.core.scenario import Events, Scenario

MOST_ANSWERS = 8
Row = tuple[float, ...]


@dataclass(frozen=True)
class Offer:
    name: str
    outcomes: tuple[str, ...]
    chances: tuple[Row, ...]  # of each outcome, under each of the view's answers
    cost: float
    is_open: bool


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
    game: str
    story: str
    noun: str
    phase: Phase
    answers: tuple[str, ...]
    calls: dict[str, Row]  # what each pays under each answer
    call_names: tuple[str, ...]  # as moves
    offers: tuple[Offer, ...]
    seen: tuple[tuple[int, int], ...]  # (test, outcome)
    ruled_out: tuple[bool, ...]
    curve: tuple[Row, ...]  # the answers' chances after 0, 1, 2 ... observations, as far as they are revealed
    marks: tuple[Mark, ...]
    feedback: Mark | None  # on the answer just given
    prompt: Prompt | None
    call: str | None
    spent: float
    left: int | None  # tests that the limit still allows
    forecast: bool
    assisted: bool
    props: dict[str, Any]
    truth: str | None = None  # once the round is over
    detail: str = ""  # the truth, where it is finer than the answer

    @property
    def foggy(self) -> bool:
        """The posterior after the latest evidence is hidden."""
        return len(self.curve) <= len(self.seen)


def view_of(round_: Round) -> View:
    case, question = round_.case, round_.question
    prompt = None
    if question:
        prior = question.prior if question.kind == "ratio" else None
        about = case.scenario.answers[question.about]
        prompt = Prompt(question.kind, question.prompt, about, prior, question.options, question.most)
    return _view(round_, round_.phase, prompt, round_.open_tests)


def final_view(case: Case, events: tuple[int, ...], marks: tuple[Mark, ...], call: int | None) -> View:
    """A finished round, from what was recorded of it."""
    return _view(Round(case, events, (), marks, call), "over", None, [])


def curve_of(scenario: Scenario, events: Events, answers: tuple[str, ...]) -> tuple[Row, ...]:
    columns = [scenario.answers.index(answer) for answer in answers]
    logs = scenario.summed(normalised(scenario.prior.logs + _running_log_likelihood(scenario, events)))
    return tuple(map(tuple, chances_of(logs)[:, columns].tolist()))


def _running_log_likelihood(scenario: Scenario, events: Events) -> Floats:
    return np.vstack([np.zeros(len(scenario.hypotheses)), scenario.log_chances[list(events)]]).cumsum(axis=0)


def _view(round_: Round, phase: Phase, prompt: Prompt | None, open_tests: list[int]) -> View:
    case, scenario, over = round_.case, round_.case.scenario, phase == "over"
    columns, calls, chances = _facts(scenario)
    answers = tuple(scenario.answers[column] for column in columns)
    estimated = [mark.question.after for mark in round_.marks if mark.chance is not None]
    revealed = len(round_.events) if over or case.live else max(estimated, default=0)
    logs = scenario.after(round_.events).logs
    real_moves = [move for move in round_.moves if move.kind != "hint"]
    return View(
        case.game,
        case.story,
        case.noun,
        phase,
        answers,
        calls,
        tuple(map(scenario.call_name, range(len(calls)))),
        tuple(
            Offer(test.name, test.outcomes, chances[index], test.cost, index in open_tests)
            for index, test in enumerate(scenario.tests)
        ),
        tuple(map(scenario.split, round_.events)),
        tuple(bool(logs[column] == -np.inf) for column in columns),
        curve_of(scenario, round_.events[:revealed], answers),
        round_.marks,
        round_.marks[-1] if real_moves and real_moves[-1].kind == "answer" else None,
        prompt,
        None if round_.call is None else scenario.calls[round_.call],
        round_.spent,
        None if scenario.limit is None else max(scenario.limit - len(round_.events), 0),
        scenario.forecast,
        round_.assisted,
        case.props,
        scenario.answers[scenario.answer_of(case.truth)] if over else None,
        scenario.hypotheses[case.truth] if over and scenario.sums else "",
    )


@lru_cache(maxsize=8)
def _facts(scenario: Scenario) -> tuple[list[int], dict[str, Row], list[tuple[Row, ...]]]:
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

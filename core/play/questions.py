"""Asking for an estimate, and marking the answer against the exact one."""

import math
from dataclasses import dataclass

import numpy as np

from bayes_arcade.core.errors import InputError
from bayes_arcade.core.inference.belief import Belief, Floats, logistic, logit, normalised
from bayes_arcade.core.inference.scenario import PRIZE, Events
from bayes_arcade.core.play.case import Case, Question, QuestionKind
from bayes_arcade.core.play.slips import SLIPS
from bayes_arcade.core.play.working import working
from bayes_arcade.core.wording import percent, rate, times

# An answer this close to what a slip gives is taken for that slip, unless it loses too little to matter.
LURE_REACH = 0.05
SLIGHT_LOSS = 2.0


@dataclass(frozen=True)
class Mark:
    """An answer, what it lost, and the slip that it looks like."""

    question: Question
    answer: float
    loss: float
    slip: str = ""

    @property
    def chance(self) -> float | None:
        """The probability that the answer amounts to, if it does."""
        return _as_chance(self.question, self.answer)

    @property
    def said(self) -> str:
        """The answer, in words."""
        question = self.question
        if question.kind == "choice":
            return question.options[int(self.answer)]
        if question.kind == "ratio":
            return f"weight {times(math.log(self.answer))}"
        return f"{self.answer:g}" if question.kind == "count" else rate(self.answer)

    @property
    def exact_ratio(self) -> str:
        """The weight that leads to the exact chance."""
        return times(logit(self.question.exact) - logit(self.question.prior))

    @property
    def label(self) -> str:
        """Its line in the debrief."""
        return f"{self.question.label}: {self.said}" if self.chance is None else f"said {self.said}"

    @property
    def feedback(self) -> str:
        """The verdict, any slip, and the working."""
        question = self.question
        if question.kind == "choice":
            verdict = "Right." if self.loss == 0 else f"Better: {question.options[int(question.exact)]}."
        elif question.kind == "count":
            verdict = "Right." if self.loss == 0 else f"Not {self.said}:"
        elif question.kind == "ratio":
            verdict = f"You said {self.said}; it is {self.exact_ratio}."
        else:
            verdict = f"You said {self.said}; it is {percent(question.exact)}."
        if slip := SLIPS.get(self.slip):
            if question.kind == "choice":
                verdict += f" You {slip.name}."
            elif slip.is_movement:
                verdict += f" From {rate(_start(question))}, you {slip.name}. {slip.advice}"
            else:
                verdict += f" You {slip.name}. {slip.advice}"
        return f"{verdict} {question.why}"


def estimate(
    case: Case, events: Events, prompt: str, about: int = 0, kind: QuestionKind = "chance", revealed: int = 0
) -> Question:
    """Ask for one answer's probability after these events, knowing what each usual slip would say.

    The player has been shown the exact answer after the first `revealed` of them.
    """
    scenario = case.scenario
    counts = scenario.counts(events)
    prior, posterior = scenario.after([]), scenario.verdict(counts)
    chance_of_events = float(np.exp(scenario.prior.logs + scenario.full_log_likelihood(counts)).sum())
    before, exact = prior.chances[about], posterior.chances[about]
    hit, miss = exact * chance_of_events, (1 - exact) * chance_of_events
    shares = (hit, max(before - hit, 0), miss, max(1 - before - miss, 0))

    lures = dict(case.lures)
    support = _support(prior, posterior)
    if len(events) and np.ptp(prior.logs[prior.logs > -np.inf]) > 1e-9:
        lures["base-rate"] = float(np.exp(normalised(support)[about]))
    if len(events) == 1 and before > 0:
        lures["reversed"] = hit / before
    positives = [event for event in events if scenario.split(event)[1] == 0]
    if case.negatives and len(positives) < len(events):
        lures["negative"] = scenario.after(positives).chances[about]

    start = scenario.after(events[:revealed]).chances[about]
    return Question(
        kind,
        prompt,
        len(events),
        exact,
        working(case, events, about),
        about=about,
        prior=before,
        lures=lures,
        shares=shares,
        start=start,
    )


def choice(
    label: str, prompt: str, after: int, *, losses: dict[str, float], why: str, slip: str = ""
) -> Question:
    """`slip` is what picking the worst option is called."""
    costs = tuple(losses.values())
    lures = {slip: float(costs.index(max(costs)))} if slip else {}
    return Question(
        "choice",
        prompt,
        after,
        costs.index(min(costs)),
        why,
        lures=lures,
        options=tuple(losses),
        losses=costs,
        label=label,
    )


def mark(question: Question, answer: float) -> Mark:
    """Grade an answer, or raise InputError if it cannot be one."""
    _check(question, answer)
    if question.kind == "choice":
        slip = next((slip for slip, lure in question.lures.items() if lure == answer), "")
        return Mark(question, answer, question.losses[int(answer)], slip)
    chance = _as_chance(question, answer)
    if chance is None:
        return Mark(question, answer, 2 * PRIZE * ((answer - question.exact) / question.most) ** 2)
    loss = 2 * PRIZE * (chance - question.exact) ** 2
    return Mark(question, answer, loss, _slip(question, chance) if loss >= SLIGHT_LOSS else "")


def answer_for(question: Question, chance: float) -> float:
    """The answer that amounts to this probability."""
    return math.exp(logit(chance) - logit(question.prior)) if question.kind == "ratio" else chance


def _support(prior: Belief, posterior: Belief) -> Floats:
    """Each answer's log likelihood, up to a constant."""
    return np.asarray(posterior.logs - np.where(prior.logs > -np.inf, prior.logs, 0))


def _as_chance(question: Question, answer: float) -> float | None:
    if question.kind == "ratio":
        return logistic(logit(question.prior) + math.log(answer))
    return answer if question.kind in ("chance", "forecast") else None


def _check(question: Question, answer: float) -> None:
    if question.kind == "ratio":
        if not 1e-6 <= answer <= 1e6:
            raise InputError("Give a ratio from 1/1,000,000 to 1,000,000.")
    elif question.kind in ("chance", "forecast"):
        if not 0 <= answer <= 1:
            raise InputError("Give a probability from 0% to 100%.")
    elif answer not in range(len(question.options) or question.most + 1):
        raise InputError("That is not one of the possible answers.")


def _slip(question: Question, chance: float) -> str:
    near = [
        (round(abs(chance - lure), 9), order, slip)
        for order, (slip, lure) in enumerate(question.lures.items())
    ]
    if near and min(near)[0] <= LURE_REACH:
        return min(near)[2]
    if not question.after:
        return "base-rate"
    due = question.exact - _start(question)
    moved = (chance - _start(question)) * math.copysign(1, due)
    # 50% may only mean "I do not know", which shows no direction of its own.
    if abs(due) < 1e-9 or (chance == 0.5 and not 0 <= moved < abs(due)):
        return ""
    if moved < -LURE_REACH:
        return "wrong-way"
    return "too-little" if moved < abs(due) else "too-far"


def _start(question: Question) -> float:
    return question.prior if question.start is None else question.start

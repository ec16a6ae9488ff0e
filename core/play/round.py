"""The rules of a round, for every game: free evidence, questions, purchases and a call."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import Literal

from bayes_arcade.core.errors import InputError
from bayes_arcade.core.play import chips
from bayes_arcade.core.play.case import Case, Move, Question
from bayes_arcade.core.play.questions import Mark, estimate, mark
from bayes_arcade.core.play.scales import has_scales
from bayes_arcade.core.play.weights import pans_of

Phase = Literal["see", "ask", "decide", "over"]
_PHASE_OF = {"see": "see", "answer": "ask", "buy": "decide", "call": "decide"}


@dataclass(frozen=True, eq=False)
class Round:
    """A case, and the moves made in it so far."""

    case: Case
    events: tuple[int, ...]
    moves: tuple[Move, ...] = ()
    marks: tuple[Mark, ...] = ()
    call: int | None = None

    @classmethod
    def replay(cls, case: Case, moves: tuple[Move, ...] = ()) -> Round:
        """From the start of a case, through these moves."""
        return reduce(cls.apply, moves, cls(case, case.given[: case.shown]))

    @property
    def purchases(self) -> tuple[int, ...]:
        """The events that were paid for."""
        return self.events[len(self.case.given) :]

    @property
    def spent(self) -> float:
        """What they cost."""
        return sum(self.case.scenario.event_costs[list(self.purchases)].tolist())

    @property
    def assisted(self) -> bool:
        """Whether a hint was taken."""
        return any(move.kind == "hint" for move in self.moves)

    @property
    def forfeits_stars(self) -> bool:
        """Whether a hint was taken that was not free."""
        return any(move.kind == "hint" and not move.value for move in self.moves)

    @cached_property
    def open_tests(self) -> list[int]:
        """Those that may still be bought."""
        scenario = self.case.scenario
        return scenario.open_tests(scenario.counts(self.events))

    @cached_property
    def phase(self) -> Phase:
        """Which kind of move is due."""
        if self.question:
            return "ask"
        if len(self.events) < len(self.case.given):
            return "see"
        return "decide" if self.call is None and self.case.scenario.calls else "over"

    @cached_property
    def question(self) -> Question | None:
        """What must be answered before anything else can happen."""
        case, scenario = self.case, self.case.scenario
        if len(self.marks) < len(case.questions):
            scripted = case.questions[len(self.marks)]
            return scripted if scripted.after <= len(self.events) else None
        if not case.ask or len(self.events) < len(case.given):
            return None
        if scenario.forecast:
            due = (self.call is not None or not self.open_tests) and len(self.marks) == len(case.questions)
            return estimate(case, self.events, case.ask, kind="forecast") if due else None
        due = self.call is not None or len(self.purchases) == case.ask_after
        revealed = self.marks[-1].question.after if self.marks else 0
        if not due or len(self.events) == revealed:
            return None
        chances = scenario.after(self.events).chances
        about = next(answer for answer, chance in enumerate(chances) if chance)
        if case.about_call and self.call is not None and scenario.calls[self.call] in scenario.answers:
            about = scenario.answers.index(scenario.calls[self.call])
        if chances[about] in (0, 1):
            return None
        prompt = case.ask.replace("{}", scenario.answers[about])
        asked = estimate(case, self.events, prompt, about, revealed=revealed)
        # Where the chance has just been on screen, a wrong answer shows no habit of thought.
        return replace(asked, lures={}, start=asked.exact) if case.live else asked

    def apply(self, move: Move) -> Round:
        """After a move, or an InputError if it is not possible now."""
        if self.phase == "over" or _PHASE_OF.get(move.kind, self.phase) != self.phase:
            raise InputError("That move is not possible now.")
        moved = replace(self, moves=(*self.moves, move))
        case, scenario = self.case, self.case.scenario
        if move.kind == "chips":
            self._check_chips(move)
        if move.kind == "see":
            return replace(moved, events=case.given[: len(self.events) + 1])
        if move.kind == "answer" and self.question:
            call = 0 if self.question.kind == "forecast" else self.call
            return replace(moved, marks=(*self.marks, mark(self.question, move.value)), call=call)
        if move.kind == "call":
            if move.value not in range(len(scenario.calls)):
                raise InputError("That is not one of the calls.")
            return replace(moved, call=int(move.value))
        if move.kind == "buy":
            if move.value not in self.open_tests:
                raise InputError(self._why_not(move.value))
            test = int(move.value)
            outcome = case.deck[test][scenario.uses(scenario.counts(self.purchases))[test]]
            return replace(moved, events=(*self.events, scenario.event(test, outcome)))
        return moved

    def _why_not(self, test: float) -> str:
        scenario = self.case.scenario
        if not self.open_tests or test not in range(len(scenario.tests)):
            return "That is not on offer." if self.open_tests else "No evidence is left: make your call."
        obstacle = scenario.obstacles(scenario.counts(self.events))[int(test)]
        return f"“{scenario.tests[int(test)].name}” {obstacle}."

    def _check_chips(self, move: Move) -> None:
        if not has_scales(self.case) or self.case.help in ("worked", "guess"):
            raise InputError("There are no chips to put down in this round.")
        if move.clue not in range(len(self.events) + 1) or move.pan not in range(len(pans_of(self.case))):
            raise InputError("That is not a place on the scales.")
        if not abs(move.value) <= chips.MOST or move.value != chips.to_half(move.value):
            raise InputError(f"Chips come in halves, up to {chips.MOST:g}.")

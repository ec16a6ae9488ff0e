"""A finished round's grades and a match's standings, as the screens and line mode both give them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from bayes_arcade.core.inference.belief import logit
from bayes_arcade.core.play.case import Case
from bayes_arcade.core.play.chips import CHIP
from bayes_arcade.core.play.levels import STORY
from bayes_arcade.core.play.match import Match
from bayes_arcade.core.play.questions import Mark
from bayes_arcade.core.play.review import NO_LOSS, STARS, Ledger, Review, grade, sum_in_words
from bayes_arcade.core.play.scales import Scales, has_scales, scales_of, worked
from bayes_arcade.core.play.view import Figures, View, curve_of, final_view
from bayes_arcade.core.play.weighing import SLIP, Compared, compared
from bayes_arcade.core.wording import points

YOU = "You"


@dataclass(frozen=True, kw_only=True)
class Graded:
    """One graded move or answer."""

    order: tuple[int, int]  # after how many observations, and then before, as or after the move there
    label: str
    grade: str
    loss: float
    feedback: str
    shares: tuple[float, ...] = ()  # of an estimate's cases, to picture
    about: int = 0


class Weighed(NamedTuple):
    """A finished round on the scales."""

    true: Scales
    rows: list[Compared]
    said: float | None  # the first pan's lead, by the player's last answer or else their chips
    perfect: Scales | None  # where perfect play stopped, with the same luck

    @property
    def slip(self) -> Compared | None:
        """The row that was furthest out, if any was far."""
        return max((row for row in self.rows if row.gap > SLIP), key=lambda row: row.gap, default=None)


@dataclass(frozen=True)
class Debrief:
    """One finished round of a match."""

    match: Match
    index: int

    @property
    def case(self) -> Case:
        """The round as it was dealt."""
        return self.match.rounds[self.index].case

    @property
    def review(self) -> Review:
        """The coach's verdict on it."""
        return self.match.reviews[self.index]

    @property
    def story(self) -> str:
        """Its name, if this was the guess at a shipped story."""
        return str(self.case.props["name"]) if self.case.game == STORY else ""

    def view(self) -> View:
        """The table at the end, with the truth showing."""
        return final_view(self.case, self.review.events, self.review.marks, self.review.call)

    def perfect_curve(self, answers: tuple[str, ...]) -> tuple[Figures, ...]:
        """The chances that perfect play saw, if it went on along the player's path."""
        events, perfect = self.review.events, self.review.perfect
        return curve_of(self.case.scenario, perfect, answers) if perfect[: len(events)] == events else ()

    def graded(self) -> list[Graded]:
        """In the order played. A run of the same best move is one entry."""
        found = [self._graded_answer(mark) for mark in self.review.marks]
        runs = groupby(
            self.review.decisions, lambda one: (one.move, None if one.loss < NO_LOSS else one.step)
        )
        for _, (first, *others) in runs:
            label = f"{first.move} × {len(others) + 1}" if others else first.move
            feedback = f"Right each time. The last time: {others[-1].why}" if others else first.why
            found.append(
                Graded(
                    order=(first.step, 1), label=label, grade=first.grade, loss=first.loss, feedback=feedback
                )
            )
        return sorted(found, key=lambda one: one.order)

    def weighed(self) -> Weighed | None:
        """The round on the scales, unless they have no bearing on what was asked."""
        case, review, events = self.case, self.review, self.review.events
        chances = [mark for mark in review.marks if mark.chance is not None]
        if not has_scales(case) or not (chances or review.decisions):
            return None
        yours, true = scales_of(case, events, self.match.rounds[self.index].moves), worked(case, events)
        said = yours.lead if yours.is_used else None
        last = chances[-1] if chances and chances[-1].question.after == len(events) else None
        if last and last.chance is not None and len(true.pans) == 2 and not case.pans:
            said = logit(last.chance) / CHIP * (-1 if last.question.about else 1)
        perfect = worked(case, review.perfect) if review.decisions else None
        return Weighed(true, compared(yours, true), said, perfect)

    def towards_stars(self) -> str:
        """What the round lost, which is all that stars go by."""
        if self.story or self.case.is_warm_up:
            return "A first guess costs nothing."
        ledger = self.review.ledger
        lost, raw = points(ledger.shortfall), points(ledger.loss + ledger.estimate_loss)
        lost = f"{lost} against perfect play" if lost == raw else f"{raw}, or {lost} for a prize of 100"
        return f"Lost {lost}. Three stars need under {STARS[-1]:g} a round."

    def ledger(self) -> str:
        """The score, and how it comes from par and luck. A guess, or a round with no call, has none."""
        ledger = self.review.ledger
        if self.review.call is None or self.case.is_warm_up:
            return ""
        text = sum_in_words(ledger.score, ledger.par, ledger.luck, ledger.loss)
        if any(mark.question.kind != "forecast" for mark in self.review.marks):
            text += f"; estimate loss {points(ledger.estimate_loss)}"
        return text

    def _graded_answer(self, mark: Mark) -> Graded:
        asked, review, label = mark.question, self.review, mark.label
        if asked.kind in ("chance", "forecast"):
            label += f" {self.case.scenario.answers[asked.about]}"
        feedback = mark.feedback if mark.chance is not None else f"{asked.prompt} {mark.feedback}"
        follows_the_call = asked.after == len(review.events) and mark is review.marks[-1]
        return Graded(
            order=(asked.after, 2 if follows_the_call else 0),
            label=label,
            grade="guess" if self.case.is_warm_up else grade(mark.loss),
            loss=mark.loss,
            feedback=asked.why if self.case.is_warm_up else feedback,
            shares=asked.shares,
            about=asked.about,
        )


def players(match: Match) -> dict[str, Sequence[Ledger]]:
    """The player's rounds and each bot's, the least loss first. A first guess counts for nobody."""
    ledgers: dict[str, list[Ledger]] = {}
    for round_, review in zip(match.rounds, match.reviews):
        for name, ledger in {YOU: review.ledger, **review.bots}.items():
            ledgers.setdefault(name, []).append(Ledger() if round_.case.is_warm_up else ledger)
    return dict(sorted(ledgers.items(), key=lambda player: round(Ledger.total(player[1]).shortfall, 6)))


def standings(match: Match) -> list[list[str]]:
    """A heading, and a row for each of the `players`. A match with no calls has only losses."""
    rows = [["", "score", "luck", "loss"]]
    for name, ledgers in players(match).items():
        total = Ledger.total(ledgers)
        rows.append([name, f"{total.score:,.0f}", f"{round(total.luck):+,}", f"{abs(total.shortfall):,.1f}"])
    return rows if match.reviews[0].call is not None else [[row[0], row[-1]] for row in rows]


def summary(match: Match) -> str:
    """What was lost, and what the next star needs."""
    total = match.total
    is_rescaled = points(total.shortfall) != points(total.loss + total.estimate_loss)
    scale = ", for a prize of 100" if is_rescaled else ""
    text = f"You lost {points(match.loss_a_round)} a round against perfect play{scale}."
    if match.practice or match.assisted:
        return f"{text} This was {'practice' if match.practice else 'assisted'}, so its stars are not kept."
    return f"{text} Under {STARS[match.stars]:g} earns the next star." if match.stars < len(STARS) else text

"""A finished round's grades and a match's standings, as the screens and line mode both give them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from bayes_arcade.core.play.case import Case
from bayes_arcade.core.play.match import Match
from bayes_arcade.core.play.questions import Mark
from bayes_arcade.core.play.review import NO_LOSS, STARS, Ledger, Review, grade
from bayes_arcade.core.play.view import Figures, View, curve_of, final_view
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
            feedback = "Each time, no other move was worth more." if others else first.feedback
            found.append(
                Graded(
                    order=(first.step, 1), label=label, grade=first.grade, loss=first.loss, feedback=feedback
                )
            )
        return sorted(found, key=lambda one: one.order)

    def ledger(self) -> tuple[str, str, str]:
        """The score; how it comes from par and luck; and the losses. Joined, they are one sentence."""
        ledger, losses = self.review.ledger, []
        has_call = self.review.call is not None
        if has_call:
            losses.append(f"loss {points(ledger.loss)}")
        if any(mark.question.kind != "forecast" for mark in self.review.marks):
            losses.append(f"estimate loss {points(ledger.estimate_loss)}")
        if not has_call:
            return "", "", "; ".join(losses)
        luck = f"{'-' if ledger.luck < -0.005 else '+'} luck {points(abs(ledger.luck))}"
        return f"score {points(ledger.score)}", f" = par {points(ledger.par)} {luck} - ", "; ".join(losses)

    def _graded_answer(self, mark: Mark) -> Graded:
        asked, review, label = mark.question, self.review, mark.label
        if asked.kind in ("chance", "forecast"):
            label += f" {self.case.scenario.answers[asked.about]}"
        follows_the_call = asked.after == len(review.events) and mark is review.marks[-1]
        return Graded(
            order=(asked.after, 2 if follows_the_call else 0),
            label=label,
            grade=grade(mark.loss),
            loss=mark.loss,
            feedback=mark.feedback if mark.chance is not None else f"{asked.prompt} {mark.feedback}",
            shares=asked.shares,
            about=asked.about,
        )


def players(match: Match) -> dict[str, Sequence[Ledger]]:
    """The player's rounds and each bot's, the least loss first."""
    ledgers = {YOU: [review.ledger for review in match.reviews]}
    ledgers |= {bot: [review.bots[bot] for review in match.reviews] for bot in match.reviews[0].bots}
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
    text = f"You lost {points(match.total.shortfall / len(match.reviews))} a round against perfect play."
    if match.practice or match.assisted:
        return f"{text} This was {'practice' if match.practice else 'assisted'}, so its stars are not kept."
    return f"{text} Under {STARS[match.stars]:g} earns the next star." if match.stars < len(STARS) else text

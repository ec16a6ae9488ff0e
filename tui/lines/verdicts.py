"""A round's grades and a match's standings, as the screens and the line mode both give them."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from bayes_arcade.core.play.assignment import Assignment
from bayes_arcade.core.play.match import Match
from bayes_arcade.core.play.review import NO_LOSS, STARS, Ledger, Review, grade
from bayes_arcade.core.wording import points
from bayes_arcade.tui.canvas import Span
from bayes_arcade.tui.palette import Ink


class Line(NamedTuple):
    """One graded move or answer."""

    order: tuple[int, int]
    label: str
    grade: str
    loss: float
    feedback: str
    shares: tuple[float, ...] = ()
    about: int = 0


def graded_lines(review: Review, answers: Sequence[str]) -> list[Line]:
    """In the order played. A run of the same best move is one line."""
    lines = []
    for _, same in groupby(
        review.decisions, lambda one: (one.move, None if one.loss < NO_LOSS else one.step)
    ):
        first, *others = same
        label = f"{first.move} × {len(others) + 1}" if others else first.move
        feedback = "Each time, no other move was worth more." if others else first.feedback
        lines.append(Line((first.step, 1), label, first.grade, first.loss, feedback))
    for mark in review.marks:
        asked = mark.question
        # An estimate at the call comes after it; any other comes before the next move.
        order = (asked.after, 2 * (asked.after == len(review.events) and mark is review.marks[-1]))
        label = mark.label + f" {answers[asked.about]}" * (asked.kind in ("chance", "forecast"))
        feedback = mark.feedback if mark.chance is not None else f"{asked.prompt} {mark.feedback}"
        lines.append(Line(order, label, grade(mark.loss), mark.loss, feedback, asked.shares, asked.about))
    return sorted(lines, key=lambda line: line.order)


def ledger_spans(review: Review) -> list[Span]:
    ledger, spans = review.ledger, list[Span]()
    if review.call is not None:
        luck = f"{'-' if ledger.luck < -0.005 else '+'} luck {points(abs(ledger.luck))}"
        spans += [
            (f"score {points(ledger.score)}", Ink.STRONG),
            (f" = par {points(ledger.par)} {luck} - ", Ink.TEXT),
        ]
        spans += [(f"loss {points(ledger.loss)}", Ink.ACCENT)]
    if any(mark.question.kind != "forecast" for mark in review.marks):
        spans += [
            ("; " * bool(spans), Ink.TEXT),
            (f"estimate loss {points(ledger.estimate_loss)}", Ink.ACCENT),
        ]
    return spans


def players(match: Match) -> dict[str, list[Ledger]]:
    """Each one's rounds, the least loss first."""
    ledgers = {"You": [review.ledger for review in match.reviews]}
    ledgers |= {bot: [review.bots[bot] for review in match.reviews] for bot in match.reviews[0].bots}
    return dict(sorted(ledgers.items(), key=lambda player: round(Ledger.total(player[1]).shortfall, 6)))


def standings(match: Match) -> list[list[str]]:
    scored = match.reviews[0].call is not None
    rows = [["", *["score", "luck"] * scored, "loss"]]
    for name, ledgers in players(match).items():
        total = Ledger.total(ledgers)
        rows.append(
            [
                name,
                *[f"{total.score:,.0f}", f"{round(total.luck):+,}"] * scored,
                f"{abs(total.shortfall):,.1f}",
            ]
        )
    return rows


def counts_in_class(match: Match, assignment: Assignment) -> bool:
    return assignment.counts(match.level.key, match.seed, practice=match.practice)


def class_notice(match: Match, assignment: Assignment | None) -> str:
    if assignment is None:
        return ""
    verb = "counts" if counts_in_class(match, assignment) else "does not count"
    return f"This match {verb} towards today's lesson."


def summary(match: Match) -> str:
    text = f"You lost {points(match.total.shortfall / len(match.reviews))} a round against perfect play."
    if match.practice or match.assisted:
        return f"{text} This was {'practice' if match.practice else 'assisted'}, so its stars are not kept."
    return text + (f" Under {STARS[match.stars]:g} earns the next star." if match.stars < len(STARS) else "")

"""A finished table, graded: in coins by the coach, and in the hearts that each way of playing should cost."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bayes_arcade.core.circuit.cards import Data
from bayes_arcade.core.circuit.table import WALK, YES, Table
from bayes_arcade.core.inference.coach import Coach
from bayes_arcade.core.play.chips import whole_percent
from bayes_arcade.core.play.review import NO_LOSS, judge
from bayes_arcade.core.play.round import Round
from bayes_arcade.core.wording import points

# The losses, in coins, under which a move earns each word. They are the same at every table.
GRADES = ((1.0, "best"), (4.0, "fine"), (10.0, "mistake"), (np.inf, "blunder"))


class Graded(Data, frozen=True):
    """One move, beside the best that there was."""

    move: str
    best: str
    grade: str
    loss: float  # in coins
    hearts: float  # what it should cost beyond the best move; below 0 where it bought safety too dearly
    why: str


class Review(Data, frozen=True):
    """In coins, score = par + luck - loss."""

    score: float
    par: float
    luck: float
    loss: float
    perfect_hearts: float  # what perfect play loses here on average
    moves: tuple[Graded, ...]

    @property
    def expected_hearts(self) -> float:
        """What the player's moves should lose, with the luck of the answers taken out."""
        return self.perfect_hearts + sum(move.hearts for move in self.moves)

    @property
    def is_clean(self) -> bool:
        """Whether no move was a mistake or worse."""
        return all(move.grade in ("best", "fine") for move in self.moves)


class _Prospect(NamedTuple):
    """A move and then perfect play, on average."""

    name: str
    test: int | None
    hearts: float
    miss: float
    cost: float  # the pay for unused plays that it gives up


def review(table: Table, round_: Round, coach: Coach) -> Review:
    """Grade a table whose call has been made."""
    ledger, decisions = judge(round_, coach)
    moves, perfect_hearts = [], 0.0
    for step, (decision, move) in enumerate(zip(decisions, round_.moves)):
        events, chosen = round_.events[:step], int(move.value)
        advice = coach.advise(events)
        best = _prospect(table, coach, events, advice.best_test, advice.best_call)
        made = _prospect(table, coach, events, chosen if move.kind == "buy" else None, chosen)
        perfect_hearts = perfect_hearts if step else best.hearts
        is_best, grade = decision.loss < NO_LOSS, next(word for edge, word in GRADES if decision.loss < edge)
        why = _praise(made, bool(advice.tests))
        if not is_best:
            why = _blame(made, best, decision.loss) + _split(table, events, made, best)
            if grade == "best":
                why = f"As good as makes no difference: {best.name} was better by {_coins(decision.loss)}."
        moves.append(
            Graded(
                move=made.name,
                best=made.name if is_best else best.name,
                grade=grade,
                loss=decision.loss,
                hearts=made.hearts - best.hearts,
                why=why,
            )
        )
    return Review(
        score=ledger.score,
        par=ledger.par,
        luck=ledger.luck,
        loss=ledger.loss,
        perfect_hearts=perfect_hearts,
        moves=tuple(moves),
    )


def _prospect(table: Table, coach: Coach, events: Sequence[int], test: int | None, call: int) -> _Prospect:
    """Of playing this test or, with none, of making this call."""
    scenario = table.scenario
    if test is None:
        ends, cost = np.exp(scenario.belief(scenario.counts(events)).logs)[None], 0.0
        name, calls = scenario.call_name(call), np.array([call])
    else:
        ends, cost, _ = coach.course(events, test)
        calls = scenario.best_calls(ends / ends.sum(axis=1, keepdims=True))
        name = scenario.tests[test].name
    misses = calls[:, None] != np.array([world.answer for world in table.worlds])
    return _Prospect(name, test, float((ends * table.damage[calls]).sum()), float(ends[misses].sum()), cost)


def _in_100(chance: float) -> str:
    return "under 1" if 0 < chance < 0.005 else f"{min(100 * chance, 100 if chance > 1 - 1e-12 else 99):.0f}"


def _praise(made: _Prospect, had_cards: bool) -> str:
    if made.name == WALK:
        return "No call was worth its risk."
    if made.test is not None:
        return f"No move was worth more. From there, perfect play misses {_in_100(made.miss)} in 100."
    stop = " No card left was worth its play." if had_cards else ""
    return f"The best call: it misses {_in_100(made.miss)} in 100.{stop}"


def _blame(made: _Prospect, best: _Prospect, loss: float) -> str:
    def risk(one: _Prospect) -> str:
        if one.name == WALK:
            return f"Walking away costs {hearts(one.hearts)}"
        if one.test is None:
            return f"{one.name.replace('call', 'Calling', 1)} now misses {_in_100(one.miss)} in 100"
        return f"After {one.name}, you miss {_in_100(one.miss)} in 100 at best"

    reason = ""
    if WALK not in (made.name, best.name):
        is_thrift = best.cost < made.cost - 1e-9
        if is_thrift and _in_100(made.miss) == _in_100(best.miss):
            return (
                f"Over all its answers, {made.name} misses as often as {best.name}, "
                f"which saves plays: {_coins(loss)} better."
            )
        if is_thrift:
            reason = ", and plays are saved" if best.miss < made.miss else ", but plays are saved"
        elif best.miss > made.miss - 1e-9:
            reason = ", but the stakes favour it"
    return f"{risk(made)}. {risk(best)}{reason}: {_coins(loss)} better."


def hearts(amount: float) -> str:
    """`half a heart`, `1 heart` or `2.4 hearts`."""
    return {0.5: "half a heart", 1: "1 heart"}.get(round(amount, 1), f"{points(round(amount, 1))} hearts")


def _coins(amount: float) -> str:
    return f"{points(amount) if amount >= 0.005 else 'under 0.01'} coin{'' if points(amount) == '1' else 's'}"


def _split(table: Table, events: Sequence[int], made: _Prospect, best: _Prospect) -> str:
    """Where the better card tells the two leaders apart more clearly, that is the lesson."""
    if best.test is None or len(table.worlds) > len(table.terms.posting.bag):
        return ""
    scenario = table.scenario
    leaders, chances = scenario.after(events).ranking[:2], scenario.after(events).chances

    def yes(test: int) -> list[float]:
        return list(np.exp(scenario.tests[test].log_chances[YES, leaders]))

    (first, second), names = yes(best.test), [scenario.answers[one] for one in leaders]
    is_tied = sorted(chances)[-2] - [0, *sorted(chances)][-3] < 1e-9
    if is_tied or abs(first - second) < 0.2 + (0 if made.test is None else float(np.ptp(yes(made.test)))):
        return ""
    return (
        f" {best.name} splits the leaders: yes is {whole_percent(first)} from "
        f"{names[0]}, {whole_percent(second)} from {names[1]}."
    )

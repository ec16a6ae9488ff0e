"""One match in play. The screens, line mode and snapshots all drive this, and hold no rules of their own."""

from enum import Enum, auto

from bayes_arcade.core.errors import InputError
from bayes_arcade.core.games import registry
from bayes_arcade.core.games.generic.dealer import deal_scenario
from bayes_arcade.core.play.assignment import Assignment, Task, mark
from bayes_arcade.core.play.case import Move
from bayes_arcade.core.play.dealer import Dealer
from bayes_arcade.core.play.debrief import Debrief
from bayes_arcade.core.play.match import Match
from bayes_arcade.core.play.review import Referee, Review
from bayes_arcade.core.play.view import View, view_of
from bayes_arcade.core.storage.journal import Journal

FREE_HINTS = 3
FORKED = "Another copy moved in this match first, so this one goes on as practice."


class Step(Enum):
    """What a session is waiting for."""

    MOVE = auto()
    REVIEW = auto()  # the round is over, and the coach has yet to go over it
    DEBRIEF = auto()
    RESULTS = auto()
    OVER = auto()


class Session:
    """Every change is saved before it can be seen. What is marked slow may run on a thread."""

    def __init__(self, journal: Journal, assignment: Assignment | None = None) -> None:
        self._journal, self._assignment = journal, assignment
        self._closing: Step | None = None  # the steps after the last debrief, which are not saved
        self.referee = Referee(self.match.round.case)

    @property
    def match(self) -> Match:
        """As it stands."""
        return self._journal.match

    @property
    def step(self) -> Step:
        """What must happen next."""
        if self.match.reviewed:
            return self._closing or Step.DEBRIEF
        return Step.REVIEW if self.match.round.phase == "over" else Step.MOVE

    @property
    def counts(self) -> bool | None:
        """Whether the match counts towards a class's lesson. None if there is no class."""
        if self._assignment is None:
            return None
        return self._task is not None

    @property
    def standing(self) -> str:
        """In a class: whether the latest round counts or, at the end, the match's mark."""
        if not self.counts:
            return "" if self.counts is None else "does not count"
        if (earned := self.final_mark) is not None:
            return f"mark {earned:.0f}%"
        if self.is_marked:
            return "for marks" if len(self.match.rounds) - 1 in self._marked_rounds else "not marked"
        return "counts"

    @property
    def final_mark(self) -> float | None:
        """Out of 100, once a match that counts is finished. None if it has no marked round."""
        match = self.match
        if not (match.finished and (marked := self._marked_rounds)):
            return None
        fair = (index for index in marked if not match.rounds[index].forfeits_stars)
        return mark({index: match.reviews[index].ledger.shortfall for index in fair}, marked)

    @property
    def _marked_rounds(self) -> list[int]:
        if (task := self._task) is None:
            return []
        rounds = enumerate(self.match.rounds)
        return [index for index, one in rounds if not (index in task.unmarked or one.case.is_warm_up)]

    @property
    def is_marked(self) -> bool:
        """Whether it is for marks, and so has no hints."""
        return self._task is not None and self._task.is_marked

    @property
    def _task(self) -> Task | None:
        return (
            self._assignment.task_of(self.match.deal)
            if self._assignment and not self.match.practice
            else None
        )

    @property
    def free_hints(self) -> int:
        """How many of a newcomer's are left."""
        return max(FREE_HINTS - self._journal.store.hints_taken(), 0)

    @property
    def hint_costs_stars(self) -> bool:
        """Whether a hint would forfeit stars that the match still has."""
        match = self.match
        return not (match.practice or match.assisted or match.round.forfeits_stars or self.free_hints)

    @property
    def hint_name(self) -> str:
        """What to call the hint that has just been taken."""
        hint = self._hint_here()
        return f"Free hint ({self.free_hints} left)" if hint and hint.value else "Hint"

    def view(self) -> View:
        """What the player may see of the round."""
        return view_of(self.match.round)

    def debrief(self) -> Debrief:
        """Of the latest finished round."""
        return Debrief(self.match, len(self.match.reviews) - 1)

    def move(self, move: Move) -> str:
        """Make a move, or raise InputError. Returns any news for the player."""
        if move.kind == "hint":
            if self.is_marked:
                raise InputError("This match is for marks, so it has no hints.")
            if self._hint_here():
                return ""
            move = Move("hint", 1 if self.free_hints else 0)
        moved = self.match.apply(move)
        self._journal.record(moved)
        return FORKED if self.match.practice != moved.practice else ""

    def hint(self) -> str:
        """The coach's view of the position, once a hint's move has been made. Slow."""
        return self.referee.hint(self.match.round)

    def review(self) -> Review:
        """Go over the finished round. Slow, unless the referee is ready."""
        return self.referee.review(self.match.round)

    def finish_round(self, review: Review) -> None:
        """Keep the review, which leads to the debrief."""
        self._journal.record(self.match.with_review(review))

    def go_on(self) -> None:
        """From a debrief to the next round or the results, and from those to the end."""
        match = self.match
        if match.finished:
            has_results = self._closing is None and match.level.rounds > 1
            self._closing = Step.RESULTS if has_results else Step.OVER
            return
        if match.level.is_scenario:
            case = deal_scenario(
                Dealer(match.level, match.seed, len(match.rounds)), match.round.case.scenario, ()
            )
        else:
            case = registry.deal(match.level, match.seed, len(match.rounds))
        self._journal.record(match.with_round(case))
        self.referee = Referee(case)

    def _hint_here(self) -> Move | None:
        """The hint already taken at this position, which may be had again for nothing."""
        last = next((move for move in reversed(self.match.round.moves) if move.kind != "chips"), None)
        return last if last and last.kind == "hint" else None

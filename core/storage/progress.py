"""Where a player has got to, and what to try next. Light enough for the home screen."""

from typing import Literal, NamedTuple

from bayes_arcade.core.games.registry import GAMES, all_levels, saved_level
from bayes_arcade.core.play.assignment import Assignment, Task
from bayes_arcade.core.play.levels import Level
from bayes_arcade.core.storage.runs import RunRow, Standing
from bayes_arcade.core.storage.store import Best, Store, Unfinished


class Set(NamedTuple):
    """A task, and how far the student has got with it."""

    task: Task
    is_today: bool
    state: Literal["to do", "begun", "done"]

    @property
    def when(self) -> str:
        """Which lesson it is part of."""
        lesson = "today" if self.is_today else f"lesson {self.task.lesson}"
        return f"{lesson}, for marks" if self.task.is_marked else lesson


class Progress(NamedTuple):
    """What the home screen offers, and the stars so far."""

    bests: dict[str, Best]
    standing: Standing
    tasks: list[Set]  # today's, and then those of earlier lessons
    unfinished: Unfinished | None  # the match to continue
    task: Set | None  # the one to do next
    suggested: Level

    @classmethod
    def read(cls, store: Store, assignment: Assignment | None) -> "Progress":
        """In turn: the lesson, what is unfinished, a missed lesson, a level not played, and the weakest."""
        bests, unfinished = store.bests(), store.unfinished()
        # The two levels that teach the method, and then a taste of each game.
        order = sorted(all_levels(), key=lambda level: level.number - (1 if level.game == GAMES[0] else 0))
        tasks = _tasks(store, assignment, order) if assignment else []
        task = next((one for one in tasks if one.state != "done"), None)
        if task and task.is_today:
            today = {one.task.deal for one in tasks if one.is_today}
            unfinished = [match for match in unfinished if match.deal in today and not match.practice]
        played = store.levels_finished()
        weakest = min(order, key=lambda level: bests[level.key].stars if level.key in bests else -1)
        suggested = next((level for level in order if level.key not in played), weakest)
        return cls(
            bests=bests,
            standing=Standing.read(store),
            tasks=tasks,
            unfinished=next(iter(unfinished), None),
            task=task,
            suggested=task.task.level if task and not task.task.level.is_scenario else suggested,
        )

    @property
    def is_lesson(self) -> bool:
        """Whether what is on offer is part of today's lesson."""
        return bool(self.task and self.task.is_today)

    @property
    def run(self) -> RunRow | None:
        """The run of the circuit to continue. It comes before any match but a lesson's."""
        return None if self.is_lesson else self.standing.unfinished()

    @property
    def is_newcomer(self) -> bool:
        """Whether nothing has been played, or set."""
        return not (self.bests or self.unfinished or self.standing.runs or self.tasks)

    @property
    def stars(self) -> int:
        """On the school's levels."""
        return sum(self.bests[level.key].stars for level in all_levels() if level.key in self.bests)

    @property
    def offer(self) -> tuple[str, str]:
        """A verb, and what it leads to."""
        if self.run:
            return "Continue", f"The circuit, {self.standing.summary}"
        lesson = "Today's lesson · " if self.is_lesson else ""
        if match := self.unfinished:
            name = saved_level(match.game, match.level, match.name).title
            place = f" · round {match.done + 1}/{match.rounds}" if match.rounds > 1 else ""
            return "Continue", f"{lesson}{name}{place}"
        if self.task and not self.is_lesson:
            return "Catch up", self.task.task.level.title
        level = self.task.task.level if self.task else self.suggested
        return "Try next" if self.bests or self.standing.runs else "Start here", f"{lesson}{level.title}"


def _tasks(store: Store, assignment: Assignment, order: list[Level]) -> list[Set]:
    attempts = store.first_attempts()
    levels = [task for level in order for task in assignment.others if task.level == level]

    def standing(task: Task, *, is_today: bool) -> Set:
        if task.deal not in attempts:
            return Set(task, is_today, "to do")
        return Set(task, is_today, "done" if attempts[task.deal] else "begun")

    today = [standing(task, is_today=True) for task in assignment.tasks or levels]
    return today + [standing(task, is_today=False) for task in assignment.earlier]

"""Which rounds are marked."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from bayes_arcade.core.play.assignment import Assignment, Task
from bayes_arcade.core.play.bots import BOTS, PERFECT
from bayes_arcade.core.play.review import Referee
from bayes_arcade.core.tasks import deal_task
from bayes_arcade.core.wording import listed
from bayes_arcade.tui.classroom.lesson import Lesson

PROBES = 24  # seeds


def marked_rounds(task: Task, *, is_marked: bool) -> frozenset[int]:
    """All but a first guess and, in a lesson for marks, those that are the same on every seed."""
    return _marked_rounds(replace(task, seed="", lesson=""), is_marked)


def for_student(lesson: Lesson, student: str) -> Assignment:
    """Their assignment, which knows the rounds that are left out of a marked lesson."""

    def told(task: Task) -> Task:
        if not task.is_marked:
            return task
        return replace(
            task, unmarked=frozenset(range(task.level.rounds)) - marked_rounds(task, is_marked=True)
        )

    assignment = lesson.assignment(student)
    return replace(assignment, tasks=[*map(told, assignment.tasks)], earlier=[*map(told, assignment.earlier)])


def notes(lesson: Lesson) -> Iterator[str]:
    """What is left out of a marked lesson."""
    for task in for_student(lesson, "").tasks:
        left_out = [str(index + 1) for index in sorted(task.unmarked)]
        if len(left_out) == task.level.rounds:
            yield f"{task.key} is the same for everyone, so it earns 100 for being done."
        elif left_out:
            rounds = f"round{'s' if len(left_out) > 1 else ''} {listed(left_out)}"
            yield f"Not marked, being the same for everyone: {task.key}, {rounds}."


@cache
def _marked_rounds(task: Task, is_marked: bool) -> frozenset[int]:
    def is_worth_marking(index: int) -> bool:
        if deal_task(replace(task, seed="probe"), index)[1].is_warm_up:
            return False
        if not is_marked:
            return True
        solutions = (_solution(replace(task, seed=f"probe{probe}"), index) for probe in range(PROBES))
        first = next(solutions)
        return any(one != first for one in solutions)

    return frozenset(filter(is_worth_marking, range(task.level.rounds)))


def _solution(task: Task, index: int) -> object:
    """All that perfect play does in a round, which is what one student could pass to another."""
    _, case = deal_task(task, index)
    round_ = BOTS[PERFECT].play(case, Referee(case).coach)
    return round_.purchases, [(move.kind, round(move.value, 6)) for move in round_.moves]

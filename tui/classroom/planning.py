"""From the teacher's options to a lesson. Whatever is not given stays as it was."""

import secrets
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

from bayes_arcade.core.draws import fresh_seed
from bayes_arcade.core.errors import InputError, at
from bayes_arcade.core.play.assignment import Deal
from bayes_arcade.core.storage.store import Store
from bayes_arcade.core.wording import choices, listed, quoted
from bayes_arcade.tui.classroom import marking
from bayes_arcade.tui.classroom.lesson import Lesson
from bayes_arcade.tui.classroom.roster import LONGEST_SECRET, SHORTEST_SECRET, Roster
from bayes_arcade.tui.classroom.tasks import read_items


class Plan(NamedTuple):
    """A lesson, and what the teacher should be told of it."""

    lesson: Lesson
    notes: list[str]


def plan(
    roster: Roster, code: str | None, assign: str | None, seed: str | None, *, marked: bool | None = None
) -> Plan:
    """Unless told, a lesson is for marks if its seed was or, on any other, if it keeps a task that was."""
    if code is not None and not (
        SHORTEST_SECRET <= len(code.strip()) <= LONGEST_SECRET and code.isprintable()
    ):
        raise InputError(
            f"{quoted(code)} will not do; use {SHORTEST_SECRET} to {LONGEST_SECRET} characters", "--code"
        )
    with at("--assign"):
        items = read_items(assign or "")
    keys, last = ",".join(item.key for item in items), roster.lesson()
    is_inherited = False
    if last and marked is None:
        goes_on = assign is None or any(item.key in last.keys for item in items)
        marked = is_inherited = seed in last.marked if last.has_used(seed) else last.is_marked and goes_on
    if last and assign is None:
        lesson = last.followed_by(last.assign, seed, is_marked=bool(marked))
        items = [
            item._replace(source=last.files.get(last.seed_of(item.key), {}).get(item.key, ""))
            for item in read_items(last.assign, may_read_files=False)
        ]
    elif last:
        lesson = last.followed_by(keys, seed, is_marked=bool(marked))
    else:
        seed = seed or fresh_seed()
        made_up = f"{fresh_seed().rstrip('0123456789')}-{fresh_seed()}"
        lesson = Lesson(made_up, seed, keys, marked=(seed,) if marked else ())
    if lesson.is_marked and not lesson.keys:
        raise InputError("say what is to be marked, with --assign", "--marked")
    lesson = replace(
        lesson, code=(code or lesson.code).strip(), secret=lesson.secret or secrets.token_hex(32)
    )
    again = [
        key
        for key in lesson.keys
        if last and key not in last.keys and (key, lesson.seed_of(key)) in last.history
    ]
    notes = (
        [f"Set before, so first attempts stand: {listed(again)}. For a resit, give a new --seed."]
        if again
        else []
    )
    notes += ["It is still for marks. For practice, add --no-marked."] if is_inherited else []
    was_marked = {key for key, old in last.history if old in last.marked} if last and assign else set()
    if not lesson.is_marked and (practice := [key for key in lesson.keys if key in was_marked]):
        notes.append(f"Not for marks this time: {listed(practice)}. To reopen the marked work, add --marked.")
    for key, source in (item for item in items if item.source):
        copy = lesson.files.get(lesson.seed_of(key), {}).get(key, source)
        if copy != source and last and _is_begun(roster, last, key):
            notes.append(
                f"{key} has changed, but students have begun the old copy, so that stays. "
                "For the new one, give a new --seed."
            )
        else:
            lesson = lesson.with_file(key, source)
    _check_titles(lesson)
    return Plan(lesson, [*notes, *marking.notes(lesson)])


def to_report(roster: Roster, assign: str | None, seed: str | None) -> Lesson | None:
    """The latest lesson, or an earlier one by its tasks or its seed. None if no class has met."""
    with at("--assign"):
        keys = [item.key for item in read_items(assign or "", may_read_files=False)]
    last = roster.lesson()
    if last is None or (assign is None and seed in (None, last.seed)):
        return last
    seeds = list(
        dict.fromkeys([last.seed, *(old for _, old in last.history), *(old for _, old in last.earlier)])
    )
    if seed is not None and seed not in seeds:
        raise InputError(f"no lesson has been on {quoted(seed)}; {choices(seed, seeds)}", "--seed")
    if assign is None:
        keys = list(dict.fromkeys(key for key, old in last.history if old == seed))

    def seed_for(key: str) -> str:
        was_on = [old for one, old in last.history if one == key]
        if seed is None:
            return next(iter(was_on), last.seed)
        return last.seed_of(key) if seed == last.seed and seed not in was_on else seed

    chosen = seed or next(map(seed_for, keys), last.seed)
    carried = {key: seed_for(key) for key in keys if seed_for(key) != chosen}
    return replace(last, seed=chosen, assign=",".join(keys), carried=carried)


def _is_begun(roster: Roster, lesson: Lesson, key: str) -> bool:
    for student in roster.names():
        assignment = lesson.assignment(student)
        deals = {task.deal for task in (*assignment.tasks, *assignment.earlier) if task.key == key}
        try:
            with closing(Store.for_reading(roster.store_path(student))) as store:
                if deals & store.first_attempts().keys():
                    return True
        except InputError:
            return True
    return False


def _check_titles(lesson: Lesson) -> None:
    """A student's store knows a scenario by its title and its seed."""
    assignment = lesson.assignment()
    keys: dict[Deal, set[str]] = {}
    for task in (*assignment.tasks, *assignment.earlier):
        keys.setdefault(task.deal, set()).add(task.key)
    for task in assignment.tasks:
        if len(same := keys[task.deal]) > 1:
            raise InputError(
                f"{listed(sorted(same))} have the same title, {quoted(task.level.name)}; change one",
                "--assign",
            )

"""The classroom's folder: the lesson, and for each student a hashed PIN and a store of their own."""

import hashlib
import hmac
import os
import re
from dataclasses import dataclass, field, replace
from pathlib import Path

from bayes_arcade.core.draws import fresh_seed
from bayes_arcade.core.errors import InputError, at
from bayes_arcade.core.games.registry import read_levels
from bayes_arcade.core.play.assignment import Assignment
from bayes_arcade.core.storage.store import home
from bayes_arcade.core.wording import choices, quoted
from bayes_arcade.tui.classroom.files import LessonRecord, StudentRecord, read_record, write_record

NAME = re.compile(r"[A-Za-z0-9_-]{2,20}")
SHORTEST_SECRET, LONGEST_SECRET = 4, 64
MOST_STUDENTS = 1_000


@dataclass(frozen=True)
class Lesson:
    """What the class is set, with the code that lets students in."""

    code: str
    seed: str
    assign: str = ""
    earlier: tuple[tuple[str, str], ...] = ()  # past assignments and their seeds, the latest first
    carried: dict[str, str] = field(default_factory=dict)  # levels that keep the seed of an earlier lesson

    @property
    def assignment(self) -> Assignment:
        """What counts, for the games."""
        return Assignment(self.seed, read_levels(self.assign), self.carried)

    @property
    def summary(self) -> str:
        """Its levels and seeds, on one line."""
        others = "".join(f" ({key} on {seed})" for key, seed in self.carried.items())
        return f"Lesson: {self.assign or 'any level'}, seed {self.seed}{others}"

    def followed_by(self, assign: str, seed: str | None) -> "Lesson":
        """Unless a new seed is given, each level keeps the seed that it had, and so its credit."""
        keys, last_keys = _keys(assign), _keys(self.assign)
        seeds = {key: old for past, old in reversed(self.earlier) for key in _keys(past)}
        seeds |= dict.fromkeys(last_keys, self.seed) | self.carried
        if seed not in (None, self.seed):
            seeds = {}
        elif seed or not (keys and last_keys) or set(keys) & set(last_keys):
            seed = self.seed
        seed = seed or next((seeds[key] for key in keys if key in seeds), fresh_seed())
        kept = [*keys, *self.carried] if seed == self.seed else keys
        carried = {key: seeds[key] for key in kept if seeds.get(key, seed) != seed}
        is_extended = seed == self.seed and set(last_keys) <= set(keys)
        ended: dict[str, list[str]] = {} if is_extended else {self.seed: []}
        for key in () if is_extended else last_keys:
            ended.setdefault(self.carried.get(key, self.seed), []).append(key)
        earlier = [*((",".join(levels), old) for old, levels in ended.items()), *self.earlier]
        return Lesson(self.code, seed, assign, tuple(dict.fromkeys(earlier)), carried)


@dataclass(frozen=True)
class Student:
    """A name on the class list, and its hashed PIN."""

    name: str
    salt: bytes = b""
    pin_hash: bytes = b""  # empty until a PIN is chosen, and after a reset

    def with_pin(self, pin: str) -> "Student":
        """With a new PIN, hashed."""
        salt = os.urandom(16)
        return Student(self.name, salt, _slow_hash(pin, salt))

    def accepts(self, pin: str) -> bool:
        """Whether this is their PIN."""
        return hmac.compare_digest(self.pin_hash, _slow_hash(pin, self.salt))


class Roster:
    """The classroom's folder."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or home() / "classroom"
        self.log_path = self.folder / "crashes.log"

    def lesson(self) -> Lesson | None:
        """The latest, if a class has met."""
        saved = read_record(self.folder / "lesson.json", LessonRecord)
        if saved is None:
            return None
        return Lesson(saved.code, saved.seed, saved.assign, saved.earlier, saved.carried)

    def next_lesson(self, code: str | None, assign: str | None, seed: str | None) -> Lesson:
        """Whatever is not given stays as it was."""
        if code is not None and not (
            SHORTEST_SECRET <= len(code.strip()) <= LONGEST_SECRET and code.isprintable()
        ):
            raise InputError(
                f"{quoted(code)} will not do; use {SHORTEST_SECRET} to {LONGEST_SECRET} characters", "--code"
            )
        if assign is not None:
            with at("--assign"):
                assign = ",".join(level.key for level in read_levels(assign))
        if last := self.lesson():
            lesson = last.followed_by(last.assign if assign is None else assign, seed)
        else:
            made_up = f"{fresh_seed().rstrip('0123456789')}-{fresh_seed()}"
            lesson = Lesson(made_up, seed or fresh_seed(), assign or "")
        return replace(lesson, code=code.strip()) if code else lesson

    def keep_lesson(self, lesson: Lesson) -> None:
        """Save it."""
        record = LessonRecord(
            code=lesson.code,
            seed=lesson.seed,
            assign=lesson.assign,
            earlier=lesson.earlier,
            carried=lesson.carried,
        )
        write_record(self.folder / "lesson.json", record)

    def names(self) -> list[str]:
        """A folder that cannot be looked into is listed too, so that it shows as unreadable."""
        folders = (
            path for path in self.folder.glob("students/*") if NAME.fullmatch(path.name) and path.is_dir()
        )
        return sorted(
            path.name for path in folders if not os.access(path, os.R_OK | os.X_OK) or any(path.glob("*.*"))
        )

    def student(self, name: str) -> Student | None:
        """Whatever the name's letter case, or None."""
        saved = read_record(self._place(name) / "student.json", StudentRecord)
        return Student(saved.name, saved.salt, saved.pin_hash) if saved else None

    def keep(self, student: Student) -> None:
        """Save a student."""
        record = StudentRecord(name=student.name, salt=student.salt, pin_hash=student.pin_hash)
        write_record(self._place(student.name) / "student.json", record)

    def reset_pin(self, name: str) -> str:
        """Let a student choose a new one. Returns what to tell the teacher."""
        student = self.student(name) if NAME.fullmatch(name) else None
        if student is None:
            advice = choices(name.lower(), self.names()) if self.names() else "nobody has joined yet"
            raise InputError(f"no student is called {quoted(name)}; {advice}")
        self.keep(Student(student.name))
        return f"{student.name} will choose a new PIN on next joining. Their progress is kept."

    def store_path(self, name: str) -> Path:
        """A student's own store."""
        return self._place(name) / "player.sqlite3"

    def _place(self, name: str) -> Path:
        if not NAME.fullmatch(name):
            raise InputError(f"{quoted(name)} is not a student's name")
        return self.folder / "students" / name.lower()


def _keys(assign: str) -> list[str]:
    return assign.split(",") if assign else []


def _slow_hash(pin: str, salt: bytes) -> bytes:
    return hashlib.scrypt(pin.encode(), salt=salt, n=2**14, r=8, p=1, dklen=32)

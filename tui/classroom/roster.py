"""The classroom's folder: the lesson, and for each student a hashed PIN and a store of their own."""

import hashlib
import hmac
import os
import re
from pathlib import Path
from typing import TypeVar

import msgspec

from bayes_arcade.core.chance import fresh_seed
from bayes_arcade.core.errors import InputError, at
from bayes_arcade.core.play.levels import Level, all_levels, read_levels
from bayes_arcade.core.record.store import home
from bayes_arcade.core.wording import choices, printable, quoted

VERSION = 1
NAME = re.compile(r"[A-Za-z0-9_-]{2,20}")
SHORTEST_SECRET, LONGEST_SECRET = 4, 64
MOST_STUDENTS = 1_000


class Versioned(msgspec.Struct, frozen=True, kw_only=True):
    version: int = VERSION


class Lesson(Versioned, frozen=True):
    code: str
    seed: str
    assign: str = ""
    earlier: tuple[tuple[str, str], ...] = ()  # past lessons' assignments and seeds, the latest first

    @property
    def assigned(self) -> list[Level]:
        return read_levels(self.assign)

    @property
    def levels(self) -> list[Level]:
        """With nothing assigned, every level counts."""
        return self.assigned or all_levels()


class Student(Versioned, frozen=True):
    name: str
    salt: bytes = b""
    pin_hash: bytes = b""  # empty until a PIN is chosen, and after a reset

    def with_pin(self, pin: str) -> "Student":
        salt = os.urandom(16)
        return Student(self.name, salt, _slow_hash(pin, salt))

    def accepts(self, pin: str) -> bool:
        return hmac.compare_digest(self.pin_hash, _slow_hash(pin, self.salt))


V = TypeVar("V", bound=Versioned)


class Roster:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or home() / "classroom"
        self.log_path = self.folder / "crashes.log"

    def lesson(self) -> Lesson | None:
        return _read(self.folder / "lesson.json", Lesson)

    def next_lesson(self, code: str | None, assign: str | None, seed: str | None) -> Lesson:
        """Whatever is not given stays as it was, but a different assignment gets a new seed."""
        last = self.lesson() or Lesson(f"{fresh_seed().rstrip('0123456789')}-{fresh_seed()}", fresh_seed())
        if code is not None and not (
            SHORTEST_SECRET <= len(code.strip()) <= LONGEST_SECRET and code.isprintable()
        ):
            raise InputError(
                f"{quoted(code)} will not do; use {SHORTEST_SECRET} to {LONGEST_SECRET} characters", "--code"
            )
        with at("--assign"):
            assign = last.assign if assign is None else ",".join(level.key for level in read_levels(assign))
        extends = set(last.assign.split(",")) <= set(assign.split(","))
        seed = seed or (last.seed if extends else fresh_seed())
        ended = [(last.assign, last.seed)] if self.lesson() and not (extends and seed == last.seed) else []
        return Lesson(code.strip() if code else last.code, seed, assign, (*ended, *last.earlier))

    def keep_lesson(self, lesson: Lesson) -> None:
        write_private(self.folder / "lesson.json", msgspec.json.encode(lesson))

    def names(self) -> list[str]:
        return sorted(path.parent.name for path in self.folder.glob("students/*/student.json"))

    def student(self, name: str) -> Student | None:
        return _read(self._place(name) / "student.json", Student)

    def keep(self, student: Student) -> None:
        write_private(self._place(student.name) / "student.json", msgspec.json.encode(student))

    def reset_pin(self, name: str) -> str:
        student = self.student(name) if NAME.fullmatch(name) else None
        if student is None:
            advice = choices(name.lower(), self.names()) if self.names() else "nobody has joined yet"
            raise InputError(f"no student is called {quoted(name)}; {advice}")
        self.keep(Student(student.name))
        return f"{student.name} will choose a new PIN on next joining. Their progress is kept."

    def store_path(self, name: str) -> Path:
        return self._place(name) / "player.sqlite3"

    def _place(self, name: str) -> Path:
        if not NAME.fullmatch(name):
            raise InputError(f"{quoted(name)} is not a student's name")
        return self.folder / "students" / name.lower()


def write_private(path: Path, content: bytes) -> None:
    """Whole or not at all, and readable by its owner alone."""
    draft = path.with_suffix(f".{os.getpid()}.draft")
    try:
        for folder in reversed(path.parents):
            folder.mkdir(mode=0o700, exist_ok=True)
        with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
            file.write(content)
        draft.replace(path)
    except OSError as error:
        raise InputError(f"cannot write {printable(str(path))} ({error.strerror})") from None


def _read(path: Path, kind: type[V]) -> V | None:
    try:
        saved = path.read_bytes()
        if msgspec.json.decode(saved, type=Versioned).version > VERSION:
            raise InputError(
                f"{path} is from a newer release, and was left as it is. Upgrade bayes-arcade to open it."
            )
        return msgspec.json.decode(saved, type=kind)
    except FileNotFoundError:
        return None
    except (OSError, msgspec.DecodeError) as error:
        raise InputError(
            f"cannot read {path} ({error}). It was left as it is; restore it or move it away."
        ) from None


def _slow_hash(pin: str, salt: bytes) -> bytes:
    return hashlib.scrypt(pin.encode(), salt=salt, n=2**14, r=8, p=1, dklen=32)

"""The classroom's folder: the lesson, and for each student a hashed PIN and a store of their own."""

import hashlib
import hmac
import os
import re
from dataclasses import dataclass, replace
from pathlib import Path
from unicodedata import category, normalize

from bayes_arcade.core.errors import InputError
from bayes_arcade.core.storage.store import home
from bayes_arcade.core.wording import choices, quoted
from bayes_arcade.tui.classroom.files import LessonRecord, StudentRecord, read_record, write_record
from bayes_arcade.tui.classroom.lesson import Lesson

NAME_RULE = "A name is 2 to 20 letters, digits, dots, - or _, with no spaces."
_ACCENTS = re.compile("[\u0300-\u036f]")
SHORTEST_SECRET, LONGEST_SECRET = 4, 64
MOST_STUDENTS = 1_000


@dataclass(frozen=True)
class Student:
    """A name on the class list, and what holds it: a PIN, a browser's token, or both. Both are hashed."""

    name: str
    salt: bytes = b""
    pin_hash: bytes = b""
    token_hash: bytes = b""

    @property
    def is_taken(self) -> bool:
        """Not until it is first claimed, nor after a reset."""
        return bool(self.pin_hash or self.token_hash)

    def with_pin(self, pin: str) -> "Student":
        """With a new PIN."""
        salt = os.urandom(16)
        return Student(self.name, salt, _slow_hash(pin, salt))

    def with_token(self, token: str) -> "Student":
        """With a new token, in place of any other. It is random, so a quick hash will do."""
        return replace(self, token_hash=hashlib.sha256(token.encode()).digest())

    def accepts(self, pin: str) -> bool:
        """Whether this is their PIN."""
        return hmac.compare_digest(self.pin_hash, _slow_hash(pin, self.salt))

    def accepts_token(self, token: str) -> bool:
        """Whether this is their token."""
        return hmac.compare_digest(self.token_hash, self.with_token(token).token_hash)


def is_name(name: str) -> bool:
    """Whether a student may be called this."""
    return 2 <= len(normalize("NFKC", name[:100])) <= 20 and _is_key(key_of(name))


def _is_key(key: str) -> bool:
    """A key may be longer than its name: ß becomes ss."""
    is_spelt = all(char in "._-" or category(char)[0] in "LM" or category(char) == "Nd" for char in key)
    return is_spelt and 2 <= len(key) <= 60 and not key.startswith(".")


def key_of(name: str) -> str:
    """What every spelling of a name shares, whatever its letter case and accents. It names their folder."""
    return normalize("NFC", _ACCENTS.sub("", normalize("NFKD", normalize("NFKC", name).casefold())))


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
        return Lesson(
            code=saved.code,
            seed=saved.seed,
            assign=saved.assign,
            earlier=saved.earlier,
            carried=saved.carried,
            marked=saved.marked,
            files=saved.files,
            secret=saved.secret,
        )

    def keep_lesson(self, lesson: Lesson) -> None:
        """Save it."""
        record = LessonRecord(
            code=lesson.code,
            seed=lesson.seed,
            assign=lesson.assign,
            earlier=lesson.earlier,
            carried=lesson.carried,
            marked=lesson.marked,
            files=lesson.files,
            secret=lesson.secret,
        )
        write_record(self.folder / "lesson.json", record)

    def names(self) -> list[str]:
        """Their keys. A folder that cannot be looked into is listed too, to show as unreadable."""
        folders = (
            path for path in self.folder.glob("students/*") if _is_key(key_of(path.name)) and path.is_dir()
        )
        return sorted(
            key_of(path.name)
            for path in folders
            if not os.access(path, os.R_OK | os.X_OK) or any(path.glob("*.*"))
        )

    def student(self, name: str) -> Student | None:
        """By any spelling of their name, or None."""
        saved = read_record(self._place(name) / "student.json", StudentRecord)
        return Student(saved.name, saved.salt, saved.pin_hash, saved.token_hash) if saved else None

    def keep(self, student: Student) -> None:
        """Save a student."""
        record = StudentRecord(
            name=student.name, salt=student.salt, pin_hash=student.pin_hash, token_hash=student.token_hash
        )
        write_record(self._place(student.name) / "student.json", record)

    def reset_pin(self, name: str) -> str:
        """Free a name of its PIN and its token. Returns what to tell the teacher."""
        student = self.student(name) if _is_key(key_of(name)) else None
        if student is None:
            advice = choices(key_of(name), self.names()) if self.names() else "nobody has joined yet"
            raise InputError(f"no student is called {quoted(name)}; {advice}")
        self.keep(Student(student.name))
        return f"{student.name} can now join from any device, with a new PIN. Their progress is kept."

    def store_path(self, name: str) -> Path:
        """A student's own store."""
        return self._place(name) / "player.sqlite3"

    def _place(self, name: str) -> Path:
        if not _is_key(key_of(name)):
            raise InputError(f"{quoted(name)} is not a student's name")
        return self.folder / "students" / key_of(name)


def _slow_hash(pin: str, salt: bytes) -> bytes:
    return hashlib.scrypt(pin.encode(), salt=salt, n=2**14, r=8, p=1, dklen=32)

"""The saved form of `lesson.json` and `student.json`, and how they are read and written.

These records are the format. A field that is unknown is an error, so nothing is dropped in silence.
"""

import os
from contextlib import suppress
from pathlib import Path
from typing import TextIO, TypeVar

import msgspec

from bayes_arcade.core.errors import InputError
from bayes_arcade.core.storage.migrations import Saved, Steps, upgraded
from bayes_arcade.core.storage.records import Record
from bayes_arcade.core.wording import printable

R = TypeVar("R", bound=Record)


class LessonRecord(Record, frozen=True, kw_only=True):
    """`lesson.json`."""

    version: int = 3
    code: str
    seed: str
    assign: str = ""
    earlier: tuple[tuple[str, str], ...] = ()
    carried: dict[str, str] = msgspec.field(default_factory=dict)
    marked: tuple[str, ...]
    files: dict[str, dict[str, str]]
    secret: str


class StudentRecord(Record, frozen=True, kw_only=True):
    """`student.json`."""

    version: int = 2
    name: str
    salt: bytes = b""
    pin_hash: bytes = b""
    token_hash: bytes


_STEPS: dict[type[Record], Steps] = {
    LessonRecord: {
        1: lambda lesson: {**lesson, "carried": {}},
        2: lambda lesson: {**lesson, "marked": [], "files": {}, "secret": ""},
    },
    StudentRecord: {1: lambda student: {**student, "token_hash": ""}},
}


def read_record(path: Path, kind: type[R]) -> R | None:
    """From any released version, or None if there is no file."""
    try:
        saved = msgspec.json.decode(path.read_bytes(), type=Saved)
        return msgspec.convert(upgraded(saved, _STEPS[kind]), kind)
    except FileNotFoundError:
        return None
    except LookupError:
        raise InputError(
            f"{path} is from a newer release, and was left as it is. Upgrade bayes-arcade to open it."
        ) from None
    except (OSError, TypeError, msgspec.MsgspecError) as error:
        raise InputError(
            f"cannot read {path} ({error}). It was left as it is; restore it or move it away."
        ) from None


def write_record(path: Path, record: LessonRecord | StudentRecord) -> None:
    """A file of an older version is first copied beside it, as `lesson.v1.json`."""
    with suppress(OSError, msgspec.MsgspecError):
        old = path.read_bytes()
        version = msgspec.json.decode(old, type=Saved).get("version", 1)
        if version != record.version:
            write_private(path.with_suffix(f".v{version}.json"), old)
    write_private(path, msgspec.json.encode(record))


def make_private_folder(folder: Path) -> None:
    """With any folders above it that are missing."""
    for part in (*reversed(folder.parents), folder):
        part.mkdir(mode=0o700, exist_ok=True)


def open_private_log(path: Path) -> TextIO:
    """For appending, and readable by its owner alone."""
    return os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600), "a", encoding="utf-8")


def write_private(path: Path, content: bytes) -> None:
    """Whole or not at all, and readable by its owner alone."""
    draft = path.with_suffix(f".{os.getpid()}.draft")
    try:
        make_private_folder(path.parent)
        with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
            file.write(content)
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise InputError(f"cannot write {printable(str(path))} ({error.strerror})") from None

"""One player's SQLite file. A file that is damaged, or from a newer release, is never written to."""

from __future__ import annotations

import os
import sqlite3
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from bayes_arcade.core.errors import InputError
from bayes_arcade.core.wording import printable

VERSION = 1
APPLICATION_ID = int.from_bytes(b"BAYS", "big")
PATIENCE = 2.0  # seconds to wait for another copy's write

_TABLES = (
    "settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    # stars, score and shortfall are null until the match is finished.
    """matches (id INTEGER PRIMARY KEY AUTOINCREMENT, game TEXT NOT NULL, level INTEGER NOT NULL,
        name TEXT NOT NULL, seed TEXT NOT NULL, rounds INTEGER NOT NULL, practice INTEGER NOT NULL,
        touched REAL NOT NULL, done INTEGER NOT NULL DEFAULT 0, assisted INTEGER NOT NULL DEFAULT 0,
        stars INTEGER, score REAL, shortfall REAL)""",
    # setup and review are MessagePack, which keeps infinities and every digit.
    """rounds (match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE, round INTEGER NOT NULL,
        setup BLOB NOT NULL, review BLOB, PRIMARY KEY (match, round))""",
    """moves (match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE, round INTEGER NOT NULL,
        position INTEGER NOT NULL, kind TEXT NOT NULL, value REAL NOT NULL,
        PRIMARY KEY (match, round, position)) WITHOUT ROWID""",
    # results and estimates repeat what the reviews hold, in columns that the profile can scan.
    """results (match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE, round INTEGER NOT NULL,
        finished REAL NOT NULL, assisted INTEGER NOT NULL, score REAL NOT NULL, par REAL NOT NULL,
        luck REAL NOT NULL, loss REAL NOT NULL, estimate_loss REAL NOT NULL, shortfall REAL NOT NULL,
        PRIMARY KEY (match, round)) WITHOUT ROWID""",
    """estimates (match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE, round INTEGER NOT NULL,
        position INTEGER NOT NULL, kind TEXT NOT NULL, prompt TEXT NOT NULL, prior REAL NOT NULL,
        exact REAL NOT NULL, answer REAL NOT NULL, happened INTEGER NOT NULL, slip TEXT NOT NULL,
        PRIMARY KEY (match, round, position)) WITHOUT ROWID""",
)


class StoreError(InputError):
    pass


class Best(NamedTuple):
    stars: int
    shortfall: float  # a round
    score: float
    matches: int


class Unfinished(NamedTuple):
    id: int
    game: str
    level: int
    name: str
    seed: str
    rounds: int
    done: int
    practice: bool


def home() -> Path:
    if chosen := os.environ.get("BAYES_ARCADE_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("bayes-arcade", appauthor=False)


def own_path() -> Path:
    return home() / "player.sqlite3"


class Store:
    def __init__(self, path: Path | None = None) -> None:
        """With no path, it lives in memory. Raises StoreError if the file cannot be used."""
        self.path = path
        self.trouble = ""  # why progress is not being saved
        self.unsaved: set[Callable[[], None]] = set()  # writes to try again
        self._sound: bool | None = None if path else True
        self._checking = threading.Lock()
        with self._translated():
            if path:
                path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            self._database = sqlite3.connect(path or ":memory:", timeout=PATIENCE, isolation_level=None)
            self._prepare()

    @classmethod
    def or_memory(cls, path: Path) -> Store:
        """Play goes on without the file if it must."""
        try:
            return cls(path)
        except StoreError as error:
            store = cls()
            store._note(error)
            return store

    def catch_up(self) -> None:
        for save in list(self.unsaved):
            save()

    def close(self) -> None:
        self.catch_up()
        self._database.close()

    def verify(self) -> None:
        """Check the whole file once, before anything is written to it. Any thread may call this early."""
        with self._checking:
            if self._sound is not None or not self.path:
                return
            try:
                with closing(sqlite3.connect(self.path, timeout=PATIENCE)) as own:
                    self._sound = own.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
            except sqlite3.OperationalError:
                pass  # locked or out of reach, which is not damage; the next write checks again
            except sqlite3.DatabaseError:
                self._sound = False

    def rows(self, query: str, values: Sequence[object] = ()) -> list[Any]:
        with self._translated():
            return self._database.execute(query, values).fetchall()

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction. If it fails, `trouble` says why until a later one succeeds."""
        self.verify()
        try:
            if self._sound is False:
                raise self.damaged()
            with self._translated(), self._database:
                self._database.execute("BEGIN IMMEDIATE")
                yield self._database
        except StoreError as error:
            self._note(error)
            raise
        if self.path:
            self.trouble = ""

    def damaged(self) -> StoreError:
        self._sound = False
        return StoreError(
            f"{self._where} is damaged, and was left as it is. "
            "Restore a backup, or move it away to start afresh."
        )

    def settings(self) -> dict[str, str]:
        return dict(self._rows_or_none("SELECT name, value FROM settings"))

    def remember(self, name: str, value: str) -> None:
        with suppress(StoreError), self.writing() as database:
            database.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, value))

    def bests(self) -> dict[str, Best]:
        """By level. Practice and assisted matches earn nothing."""
        rows = self._rows_or_none(
            """SELECT game || ':' || level, max(stars), min(shortfall / rounds), max(score), count(*)
            FROM matches WHERE stars IS NOT NULL AND NOT practice AND NOT assisted GROUP BY game, level"""
        )
        return {key: Best(*best) for key, *best in rows}

    def finished(self, seed: str | None = None) -> set[str]:
        """The levels that have been played to the end, on one seed or on any."""
        query = """SELECT DISTINCT game || ':' || level FROM matches
            WHERE stars IS NOT NULL AND rounds > 1 AND seed = coalesce(?, seed)"""
        return {key for (key,) in self._rows_or_none(query, [seed])}

    def unfinished(self) -> list[Unfinished]:
        """The latest first, and retries last."""
        query = f"SELECT {', '.join(Unfinished._fields)} FROM matches WHERE stars IS NULL"
        query += " ORDER BY rounds = 1, touched DESC"
        return [Unfinished(*row) for row in self._rows_or_none(query)]

    def has_seen(self, game: str, level: int, name: str, seed: str) -> bool:
        query = (
            "SELECT 1 FROM matches "
            "WHERE game = ? AND level = ? AND (level > 0 OR name = ?) AND seed = ? LIMIT 1"
        )
        return bool(self._rows_or_none(query, (game, level, name, seed)))

    def erase(self) -> None:
        """Forget every match, and leave no trace of them in the file. Settings stay."""
        with self.writing() as database:
            database.execute("DELETE FROM matches")
        self.rows("VACUUM")
        self.rows("PRAGMA wal_checkpoint(TRUNCATE)")

    @property
    def _where(self) -> str:
        return printable(str(self.path))

    def _note(self, error: StoreError) -> None:
        self.trouble = f"Progress is not being saved: {error}"

    def _rows_or_none(self, query: str, values: Sequence[object] = ()) -> list[Any]:
        try:
            return self.rows(query, values)
        except StoreError as error:
            self._note(error)
            return []

    def _prepare(self) -> None:
        database = self._database
        identity = (
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        )
        if database.execute(identity).fetchone() == (0, 0, 0):
            with database:
                database.execute("BEGIN IMMEDIATE")
                for table in _TABLES:
                    database.execute(f"CREATE TABLE IF NOT EXISTS {table}")
                database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                database.execute(f"PRAGMA user_version = {VERSION}")
        application, version, _ = database.execute(identity).fetchone()
        if version > VERSION:
            raise StoreError(
                f"{self._where} is from a newer release, and was left as it is. "
                "Upgrade bayes-arcade to open it."
            )
        if (application, version) != (APPLICATION_ID, VERSION):
            raise self.damaged()
        # In WAL mode a commit survives a killed process without waiting for the disk.
        with suppress(sqlite3.OperationalError):
            database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = NORMAL")
        database.execute("PRAGMA foreign_keys = ON")

    @contextmanager
    def _translated(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.IntegrityError:
            raise
        except (OSError, sqlite3.OperationalError) as error:
            if "locked" in str(error):
                raise StoreError(f"another program has locked {self._where}. Close that program.") from None
            reason = getattr(error, "strerror", None) or error
            raise StoreError(
                f"cannot use {self._where} ({reason}). Free some space, "
                "or set BAYES_ARCADE_HOME to a folder that you can write to."
            ) from None
        except sqlite3.DatabaseError:
            raise self.damaged() from None

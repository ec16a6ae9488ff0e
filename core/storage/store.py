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
from bayes_arcade.core.play.assignment import Deal
from bayes_arcade.core.storage import migrations
from bayes_arcade.core.storage.migrations import FILE_VERSION
from bayes_arcade.core.wording import printable

APPLICATION_ID = int.from_bytes(b"BAYS", "big")
PATIENCE = 2.0  # seconds to wait for another copy's write

_TABLES = (
    "settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    # stars, score and shortfall are null until the match is finished.
    """matches (id INTEGER PRIMARY KEY AUTOINCREMENT, game TEXT NOT NULL, level INTEGER NOT NULL,
        name TEXT NOT NULL, seed TEXT NOT NULL, rounds INTEGER NOT NULL, practice INTEGER NOT NULL,
        touched REAL NOT NULL, done INTEGER NOT NULL DEFAULT 0, assisted INTEGER NOT NULL DEFAULT 0,
        stars INTEGER, score REAL, shortfall REAL, revision INTEGER NOT NULL DEFAULT 1)""",
    # setup and review are the records in records.py.
    """rounds (match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE, round INTEGER NOT NULL,
        setup BLOB NOT NULL, review BLOB, PRIMARY KEY (match, round))""",
    """moves (match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE, round INTEGER NOT NULL,
        position INTEGER NOT NULL, kind TEXT NOT NULL, value REAL NOT NULL,
        clue INTEGER NOT NULL DEFAULT 0, pan INTEGER NOT NULL DEFAULT 0,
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
    migrations.RUNS_OF_FORMAT_4,
)


class StoreError(InputError):
    """The player's file cannot be used."""


class DiskError(StoreError):
    """The file may be sound, but its disk is full, read-only or locked."""


class Best(NamedTuple):
    """A player's record on one level."""

    stars: int
    shortfall: float  # a round
    score: float
    matches: int


class Unfinished(NamedTuple):
    """A match that can be continued."""

    id: int
    game: str
    level: int
    name: str
    seed: str
    rounds: int
    done: int
    practice: bool

    @property
    def deal(self) -> Deal:
        """Which cases it has."""
        return Deal.of(self.game, self.level, self.name, self.seed)


def home() -> Path:
    """The folder of player and classroom data."""
    if chosen := os.environ.get("BAYES_ARCADE_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("bayes-arcade", appauthor=False)


def own_path() -> Path:
    """The local player's file."""
    return home() / "player.sqlite3"


class Store:
    """An open file, or a database in memory."""

    def __init__(self, path: Path | None = None) -> None:
        """With no path, it lives in memory. Raises StoreError if the file cannot be used."""
        self.path = path
        self.trouble = ""  # why progress is not being saved
        self.unsaved: dict[Callable[[], None], None] = {}  # writes to try again, in order
        self.on_trouble: Callable[[str], None] = lambda _: None  # told each change of `trouble`
        self._sound: bool | None = None if path else True
        self._checking = threading.Lock()
        self._is_copy = False  # the file cannot be written to just now, so reads are from a copy in memory
        self._database = self._connect()

    @classmethod
    def for_playing(cls, path: Path) -> Store:
        """Play goes on whatever is wrong with the file, and is saved as soon as the disk allows."""
        try:
            return cls(path)
        except StoreError as error:
            store = cls()
            if isinstance(error, DiskError):
                with suppress(StoreError):
                    store = cls.for_reading(path)
                store.path, store._sound, store._is_copy = path, None, True
            store._note(error)
            return store

    @classmethod
    def for_reading(cls, path: Path) -> Store:
        """A copy in memory, which needs no room on the disk. A file that does not exist is empty."""
        store = cls()
        store.path, store._is_copy = path, True
        with store._translated(), suppress(FileNotFoundError, NotADirectoryError):
            if path.stat().st_size:
                _copy(path, store._database)
                store._prepare(store._database, None)
                if store.rows("PRAGMA quick_check(1)") != [("ok",)]:
                    raise store.damaged()
        return store

    def save(self, write: Callable[[], None]) -> None:
        """Make this write, after any that failed before. One that fails is kept, and tried again."""
        self.unsaved[write] = None
        self.catch_up()

    def catch_up(self) -> None:
        """Try again each write that failed."""
        waiting = list(self.unsaved)
        for write in waiting:
            with suppress(StoreError):
                write()
                del self.unsaved[write]
        if waiting and self.path and not self.unsaved:
            self._set_trouble("")

    def close(self) -> None:
        """After one more try at whatever is unsaved."""
        self.catch_up()
        self._database.close()

    def verify(self) -> None:
        """Check the whole file once, before anything is written to it. Any thread may call this early."""
        with self._checking:
            if self._sound is not None or not self.path or self._is_copy:
                return
            try:
                with closing(sqlite3.connect(self.path, timeout=PATIENCE)) as own:
                    self._sound = own.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
            except sqlite3.OperationalError:
                pass  # locked or out of reach, which is not damage; the next write checks again
            except sqlite3.DatabaseError:
                self._sound = False

    def rows(self, query: str, values: Sequence[object] = ()) -> list[Any]:
        """Run a query, or raise StoreError."""
        with self._translated():
            return self._database.execute(query, values).fetchall()

    def rows_or_none(self, query: str, values: Sequence[object] = ()) -> list[Any]:
        """Run a query. If it fails there are no rows, and `trouble` says why."""
        try:
            return self.rows(query, values)
        except StoreError as error:
            self._note(error)
            return []

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction. If it fails, `trouble` says why until a later one succeeds."""
        try:
            if self._is_copy:
                self._database, self._is_copy = self._connect(), False
            self.verify()
            if self._sound is False:
                raise self.damaged()
            with self._translated(), self._database:
                self._database.execute("BEGIN IMMEDIATE")
                yield self._database
        except StoreError as error:
            self._note(error)
            raise
        if self.path and not self.unsaved:
            self._set_trouble("")

    def damaged(self) -> StoreError:
        """Mark the file as never to be written to, and return the error that says so."""
        self._sound = False
        return StoreError(
            f"{self._where} is damaged, and was left as it is. "
            "Restore a backup, or move it away to start afresh."
        )

    def settings(self) -> dict[str, str]:
        """Those that have been saved."""
        return dict(self.rows_or_none("SELECT name, value FROM settings"))

    def remember(self, name: str, value: str) -> None:
        """Save a setting, if that can be done."""
        with suppress(StoreError), self.writing() as database:
            database.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, value))

    def bests(self) -> dict[str, Best]:
        """By level. Practice and assisted matches earn nothing."""
        rows = self.rows_or_none(
            """SELECT game || ':' || level, max(stars), min(shortfall / rounds), max(score), count(*)
            FROM matches WHERE stars IS NOT NULL AND NOT practice AND NOT assisted GROUP BY game, level"""
        )
        return {key: Best(*best) for key, *best in rows}

    def levels_finished(self) -> set[str]:
        """The keys of those that have been played to the end."""
        query = "SELECT DISTINCT game || ':' || level FROM matches WHERE stars IS NOT NULL AND rounds > 1"
        return {key for (key,) in self.rows_or_none(query)}

    def first_attempts(self) -> dict[Deal, bool]:
        """Whether each is finished."""
        query = "SELECT stars IS NOT NULL, game, level, name, seed FROM matches WHERE NOT practice"
        return {Deal.of(*deal): bool(is_finished) for is_finished, *deal in self.rows_or_none(query)}

    def unfinished(self) -> list[Unfinished]:
        """The latest first, and retries last."""
        query = f"SELECT {', '.join(Unfinished._fields)} FROM matches WHERE stars IS NULL"
        query += " ORDER BY rounds = 1, touched DESC"
        return [Unfinished(*row) for row in self.rows_or_none(query)]

    def stars_by_name(self, game: str) -> dict[str, int]:
        """The best of each of the scenarios that were played as this game."""
        query = """SELECT name, max(stars) FROM matches
            WHERE game = ? AND stars IS NOT NULL AND NOT practice AND NOT assisted GROUP BY name"""
        return dict(self.rows_or_none(query, [game]))

    def days_closed(self, game: str) -> list[str]:
        """The seeds, which are dates, of matches that counted or were finished on their own day."""
        query = """SELECT DISTINCT seed FROM matches WHERE game = ? AND stars IS NOT NULL
            AND (NOT practice OR date(touched, 'unixepoch', 'localtime') = seed)"""
        return [seed for (seed,) in self.rows_or_none(query, [game])]

    def first_attempt(self, game: str, seed: str) -> int | None:
        """The match on this seed that counts, finished or not."""
        query = "SELECT min(id) FROM matches WHERE game = ? AND seed = ? AND NOT practice"
        return next((match for (match,) in self.rows_or_none(query, [game, seed])), None)

    def hints_taken(self) -> int:
        """In every match so far."""
        return sum(count for (count,) in self.rows_or_none("SELECT count(*) FROM moves WHERE kind = 'hint'"))

    def has_seen(self, game: str, level: int, name: str, seed: str) -> bool:
        """Whether these cases have been dealt before."""
        query = (
            "SELECT 1 FROM matches "
            "WHERE game = ? AND level = ? AND (level > 0 OR name = ?) AND seed = ? LIMIT 1"
        )
        return bool(self.rows_or_none(query, (game, level, name, seed)))

    def erase(self) -> None:
        """Forget every match and run, and leave no trace in the file or its old copies. Settings stay."""
        with self.writing() as database:
            database.execute("DELETE FROM matches")
            database.execute("DELETE FROM runs")
        self.rows("VACUUM")
        self.rows("PRAGMA wal_checkpoint(TRUNCATE)")
        with self._translated():
            for copy in migrations.kept_copies(self.path) if self.path else ():
                copy.unlink()

    @property
    def _where(self) -> str:
        return printable(str(self.path))

    def _note(self, error: StoreError) -> None:
        self._set_trouble(f"Progress is not being saved: {error}")

    def _set_trouble(self, trouble: str) -> None:
        if trouble != self.trouble:
            self.trouble = trouble
            self.on_trouble(trouble)

    def _connect(self) -> sqlite3.Connection:
        with self._translated():
            if self.path:
                self.path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            database = sqlite3.connect(self.path or ":memory:", timeout=PATIENCE, isolation_level=None)
            try:
                self._prepare(database, self.path)
            except BaseException:
                database.close()
                raise
        return database

    def _prepare(self, database: sqlite3.Connection, path: Path | None) -> None:
        """Create, check or migrate the database, which is in memory if there is no `path`."""
        identity = (
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        )
        if database.execute(identity).fetchone() == (0, 0, 0):
            with database:
                database.execute("BEGIN IMMEDIATE")
                for table in _TABLES:
                    database.execute(f"CREATE TABLE IF NOT EXISTS {table}")
                database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                database.execute(f"PRAGMA user_version = {FILE_VERSION}")
        application, version, _ = database.execute(identity).fetchone()
        if version > FILE_VERSION:
            raise StoreError(
                f"{self._where} is from a newer release, and was left as it is. "
                "Upgrade bayes-arcade to open it."
            )
        if application != APPLICATION_ID or version < 1:
            raise self.damaged()
        if version < FILE_VERSION:
            if database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise self.damaged()
            migrations.migrate(database, path)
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
                raise DiskError(f"another program has locked {self._where}. Close that program.") from None
            reason = getattr(error, "strerror", None) or error
            raise DiskError(
                f"cannot use {self._where} ({reason}). Free some space, "
                "or set BAYES_ARCADE_HOME to a folder that you can write to."
            ) from None
        except sqlite3.DatabaseError:
            raise self.damaged() from None


def _copy(path: Path, into: sqlite3.Connection) -> None:
    """SQLite needs to write an index beside a file in WAL mode, even to read it. Failing that, do without."""
    uri, log = path.absolute().as_uri(), path.with_name(f"{path.name}-wal")
    try:
        with closing(sqlite3.connect(f"{uri}?mode=rw", uri=True, timeout=PATIENCE)) as source:
            source.execute("SELECT count(*) FROM sqlite_master")
            source.backup(into)
    except sqlite3.OperationalError as error:
        if "locked" in str(error):
            raise
        has_log = log.exists() and log.stat().st_size > 0
        how = "vfs=unix-none" if has_log else "immutable=1"
        with closing(sqlite3.connect(f"{uri}?mode=ro&{how}", uri=True)) as source:
            source.execute("PRAGMA locking_mode = EXCLUSIVE")
            source.backup(into)

"""The circuit's runs, as rows. Light enough for the home screen."""

from collections.abc import Sequence
from typing import NamedTuple

from bayes_arcade.core.storage.store import Store
from bayes_arcade.core.wording import plural

TABLES = 12  # in a run


class RunRow(NamedTuple):
    """What is kept beside a run's record, so that a list of runs need open none."""

    id: int
    seed: str
    deck: str
    stakes: int
    practice: bool
    touched: float
    outcome: str  # "won", "lost" or "given up", and empty until the run is over
    tables: int  # finished
    clean: int
    hearts_lost: float
    hearts_expected: float
    hearts_perfect: float


class Standing(NamedTuple):
    """A player's runs, the oldest first."""

    runs: Sequence[RunRow]

    @classmethod
    def read(cls, store: Store) -> "Standing":
        """Empty if the store cannot be read."""
        rows = store.rows_or_none(f"SELECT {', '.join(RunRow._fields)} FROM runs ORDER BY id")
        return cls([RunRow(*row)._replace(practice=bool(row[4])) for row in rows])

    @property
    def judged(self) -> list[RunRow]:
        """All but practice."""
        return [run for run in self.runs if not run.practice]

    @property
    def clean(self) -> int:
        """The tables played with no mistake, which are what unlock things."""
        return sum(run.clean for run in self.judged)

    @property
    def summary(self) -> str:
        """For a menu."""
        if run := self.unfinished():
            return f"at table {min(run.tables + 1, TABLES)} of {TABLES}"
        won = sum(run.outcome == "won" for run in self.judged)
        return f"{won} won of {plural(len(self.judged), 'run')}" if self.judged else "no runs yet"

    def unfinished(self, seed: str | None = None) -> RunRow | None:
        """The one played last, of all or of those on this seed."""
        runs = (run for run in self.runs if not run.outcome and seed in (None, run.seed))
        return max(runs, key=lambda run: run.touched, default=None)

    def without(self, run_id: int | None) -> "Standing":
        """As if that run had not been played."""
        return Standing([run for run in self.runs if run.id != run_id])

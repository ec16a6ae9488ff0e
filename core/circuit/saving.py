"""Writes a run to the store after every move, and reads it back."""

import time

import msgspec

from bayes_arcade.core.circuit.run import Run
from bayes_arcade.core.storage import migrations, run_records
from bayes_arcade.core.storage.runs import RunRow
from bayes_arcade.core.storage.store import Store, StoreError


class Logbook:
    """Holds a run, and saves each change before anyone can see it. What fails to save is tried again."""

    def __init__(
        self, store: Store, run: Run, *, practice: bool, saved_as: int | None = None, turn: int = 0
    ) -> None:
        self.store, self.run, self.practice, self.id = store, run, practice, saved_as
        self._turn = turn  # how often it has been saved, which tells if another copy has moved since

    @classmethod
    def resume(cls, store: Store, run_id: int) -> "Logbook":
        """A stored run, where it stands."""
        found = store.rows("SELECT record, practice, turn FROM runs WHERE id = ?", [run_id])
        if not found:
            raise StoreError("That run has been erased.")
        packed, practice, turn = found[0]
        try:
            run = unpack(packed)
        except ValueError:
            raise store.damaged() from None
        return cls(store, run, practice=bool(practice), saved_as=run_id, turn=turn)

    @property
    def row(self) -> RunRow:
        """The run as it is listed."""
        run = self.run
        return RunRow(
            id=self.id or 0,
            seed=run.seed,
            deck=run.deck_name,
            stakes=run.stakes,
            practice=self.practice,
            touched=time.time(),
            outcome=run.outcome,
            tables=len(run.reviews),
            clean=sum(review.is_clean for review in run.reviews),
            hearts_lost=run.hearts_lost,
            hearts_expected=sum(review.expected_hearts for review in run.reviews),
            hearts_perfect=sum(review.perfect_hearts for review in run.reviews),
        )

    def record(self, run: Run) -> None:
        """Take the run as it now stands, and save it."""
        self.run = run
        self.store.save(self._save)

    def _save(self) -> None:
        columns = {**self.row._asdict(), "record": pack(self.run), "turn": self._turn + 1}
        run_id = columns.pop("id")
        with self.store.writing() as database:
            changes = ", ".join(f"{name} = :{name}" for name in columns)
            query = f"UPDATE runs SET {changes} WHERE id = :id AND turn = :turn - 1"
            if not database.execute(query, {**columns, "id": run_id}).rowcount:
                # It is new, or else another copy has moved in it or erased it. Keep both lines of play.
                is_seen = database.execute("SELECT 1 FROM runs WHERE seed = ?", [self.run.seed]).fetchone()
                columns["practice"] = bool(self.practice or run_id or is_seen)
                query = f"INSERT INTO runs ({', '.join(columns)}) VALUES (:{', :'.join(columns)})"
                run_id = database.execute(query, columns).lastrowid
        self.id, self.practice, self._turn = run_id, columns["practice"], columns["turn"]


def pack(run: Run) -> bytes:
    """As it is stored."""
    saved = {**msgspec.to_builtins(run), "version": run_records.VERSION}
    return msgspec.msgpack.encode(msgspec.convert(saved, run_records.RunRecord))


def unpack(packed: bytes) -> Run:
    """From any released version. Raises ValueError if it is not sound."""
    try:
        saved = migrations.upgraded(msgspec.msgpack.decode(packed, type=dict), migrations.RUN_STEPS)
        msgspec.convert(saved, run_records.RunRecord)
        return msgspec.convert({name: one for name, one in saved.items() if name != "version"}, Run)
    except (msgspec.MsgspecError, LookupError, TypeError) as error:
        raise ValueError(error) from None

"""How what an earlier release saved becomes what this one reads.

The tables are migrated once, when the file is opened. A round's record carries its own version and is
upgraded each time that it is read, so the bytes that were first saved are never rewritten.
"""

import os
import sqlite3
from collections.abc import Callable, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

from bayes_arcade.core.wording import points

FILE_VERSION = 4

Saved = dict[str, Any]
Steps = Mapping[int, Callable[[Saved], Saved]]  # each turns its version into the next

# The record is in run_records.py. The other columns repeat what it holds, for lists and unlocks to scan.
RUNS_OF_FORMAT_4 = """runs (id INTEGER PRIMARY KEY AUTOINCREMENT, seed TEXT NOT NULL, deck TEXT NOT NULL,
    stakes INTEGER NOT NULL, practice INTEGER NOT NULL, touched REAL NOT NULL, outcome TEXT NOT NULL,
    tables INTEGER NOT NULL, clean INTEGER NOT NULL, hearts_lost REAL NOT NULL, hearts_expected REAL NOT NULL,
    hearts_perfect REAL NOT NULL, turn INTEGER NOT NULL, record BLOB NOT NULL)"""

# The statements that turn each version's tables into the next's.
TABLE_STEPS = {
    1: ["ALTER TABLE matches ADD COLUMN revision INTEGER NOT NULL DEFAULT 1"],
    2: [f"ALTER TABLE moves ADD COLUMN {name} INTEGER NOT NULL DEFAULT 0" for name in ("clue", "pan")],
    3: [f"CREATE TABLE {RUNS_OF_FORMAT_4}"],
}


def _name_the_props(case: Saved) -> Saved:
    """Version 1 kept each prop as a list of floats, and a mint's name in its key."""
    props: Saved = {}
    for name, values in case["props"].items():
        if name.startswith("mint "):
            mint = {"name": name.removeprefix("mint "), "beta": [int(value) for value in values]}
            props.setdefault("mints", []).append(mint)
        elif name in ("dice", "bag", "targets"):
            props[name] = [int(value) for value in values]
        elif name == "base":
            props[name] = int(values[0])
        else:
            props[name] = values[0] if name == "noise" else values
    return {**case, "props": props}


def _add_scales_and_causes(case: Saved) -> Saved:
    tests = [{**test, "hours": 0, "after": []} for test in case["scenario"]["tests"]]
    scenario: Saved = {**case["scenario"], "tests": tests, "hours": None, "network": None, "worlds": {}}
    help = "worked" if case["live"] else "placed"
    return {**case, "scenario": scenario, "help": help, "pans": {}, "is_warm_up": False}


def _give_reasons(review: Saved) -> Saved:
    """Up to version 2 a move was explained by its value alone."""

    def explained(decision: Saved) -> Saved:
        value, best = decision["value"], decision["best_value"]
        rival = f"“{decision['best']}” {points(best)}: a loss of {points(best - value)}"
        worth = f"The move “{decision['move']}” was worth {points(value)} points on average"
        return {
            **decision,
            "why": f"{worth}, and {rival if best - value >= 1e-9 else 'no move was worth more'}.",
        }

    return {**review, "decisions": list(map(explained, review["decisions"]))}


CASE_STEPS: Steps = {1: _name_the_props, 2: _add_scales_and_causes}
REVIEW_STEPS: Steps = {1: lambda review: review, 2: _give_reasons}
RUN_STEPS: Steps = {}


def upgraded(saved: Saved, steps: Steps) -> Saved:
    """A record, taken through each step from its own version. The first version had no number."""
    version = saved.get("version", 1)
    while version in steps:
        saved, version = steps[version](saved), version + 1
    if version != max(steps, default=0) + 1:
        raise LookupError(f"version {version} is unknown")
    return {**saved, "version": version}


def migrate(database: sqlite3.Connection, path: Path | None) -> None:
    """Bring the tables up to date in one transaction, after keeping a copy of the file at `path`."""
    with database:
        database.execute("BEGIN IMMEDIATE")
        # Read again under the lock, in case another copy of the game got here first.
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if path and version < FILE_VERSION:
            _keep_copy(path, version)
        for step in range(version, FILE_VERSION):
            for statement in TABLE_STEPS[step]:
                database.execute(statement)
            database.execute(f"PRAGMA user_version = {step + 1}")


def kept_copies(path: Path) -> list[Path]:
    """The copies that migrations have made of this file, finished or not."""
    return list(path.parent.glob(f"{path.stem}.v[0-9]*"))


def _keep_copy(path: Path, version: int) -> None:
    """It gets its name only once it is whole."""
    copy = path.with_name(f"{path.stem}.v{version}{path.suffix}")
    draft = copy.with_suffix(".draft")
    draft.unlink(missing_ok=True)
    try:
        os.close(os.open(draft, os.O_CREAT | os.O_WRONLY, 0o600))
        with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(draft)) as target:
            source.backup(target)
        draft.replace(copy)
    finally:
        draft.unlink(missing_ok=True)

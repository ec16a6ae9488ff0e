"""What a released version saved opens whole. That version wrote the fixtures: never make them anew."""

import dataclasses
import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import msgspec
import numpy as np
import pytest

from bayes_arcade.core.errors import InputError
from bayes_arcade.core.storage import migrations, packing
from bayes_arcade.core.storage.journal import Journal
from bayes_arcade.core.storage.store import Store, own_path
from bayes_arcade.tui.classroom.roster import Roster

FIXTURES = Path(__file__).parents[1] / "fixtures"
STORES = pytest.mark.parametrize("fixture", ["player-v1.sqlite3", "player-v1-every-level.sqlite3"])


def install(fixture):
    own_path().parent.mkdir(exist_ok=True)
    shutil.copy(FIXTURES / fixture, own_path())


def contents(path):
    """Its version, and every row of every table."""
    with closing(sqlite3.connect(path)) as database:
        database.row_factory = sqlite3.Row
        names = [row[0] for row in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        tables = {name: list(map(dict, database.execute(f"SELECT * FROM {name}"))) for name in names}
        return database.execute("PRAGMA user_version").fetchone()[0], tables


def plain(value):
    """The game's own objects as lists and dictionaries, under their own field names."""
    if dataclasses.is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in dataclasses.fields(value)}
    if isinstance(value, dict):
        return {name: plain(one) for name, one in value.items()}
    return [plain(one) for one in value] if isinstance(value, list | tuple | np.ndarray) else value


def version_1_props(props):
    mints = {f"mint {mint['name']}": mint["beta"] for mint in props.pop("mints", [])}
    return mints | {name: value if isinstance(value, list) else [value] for name, value in props.items()}


@STORES
def test_every_field_of_every_round_is_read(fixture):
    install(fixture)
    _, old = contents(own_path())
    with closing(Store(own_path())) as store:
        for saved in old["rounds"]:
            match = Journal.resume(store, saved["match"]).match
            round_ = match.rounds[saved["round"]]
            case = plain(round_.case)
            added = [case.pop(name) for name in ("help", "pans", "is_warm_up")]
            assert [case["scenario"].pop(name) for name in ("hours", "network", "worlds")] == [None, None, {}]
            for test in case["scenario"]["tests"]:
                assert [test.pop(name) for name in ("hours", "after", "until", "refunds")] == [0, [], [], []]
            assert added == ["worked" if case["live"] else "placed", {}, False]
            assert case | {"props": version_1_props(case["props"])} == msgspec.msgpack.decode(saved["setup"])
            if saved["review"]:
                review = plain(match.reviews[saved["round"]])
                assert all(one["move"] in one.pop("why") for one in review["decisions"])
                assert review == msgspec.msgpack.decode(saved["review"])
            moves = [
                one
                for one in old["moves"]
                if (one["match"], one["round"]) == (saved["match"], saved["round"])
            ]
            assert list(round_.moves) == [(move["kind"], move["value"], 0, 0) for move in moves]
            assert plain(packing.unpack_case(packing.pack_case(round_.case))) == plain(round_.case)
    assert len(old["rounds"]) > 14


@STORES
def test_migration_keeps_every_row_and_a_copy(fixture):
    install(fixture)
    before = contents(own_path())
    Store(own_path()).close()
    Store(Path("fresh.sqlite3")).close()
    version, tables = contents(own_path())
    assert version == migrations.FILE_VERSION and tables.keys() == contents("fresh.sqlite3")[1].keys()
    assert [match.pop("revision") for match in tables["matches"]] == [1] * len(tables["matches"])
    assert {(move.pop("clue"), move.pop("pan")) for move in tables["moves"]} == {(0, 0)}
    assert tables.pop("runs") == [] and tables == before[1]
    assert contents(own_path().with_name("player.v1.sqlite3")) == before


def test_the_history_is_what_1_0_0_exported_and_reading_it_changes_nothing(run):
    install("player-v1-every-level.sqlite3")
    before = contents(own_path())
    assert run("stats --csv").out == (FIXTURES / "player-v1-every-level.csv").read_text(encoding="utf-8")
    assert contents(own_path()) == before and not migrations.kept_copies(own_path())


KILLER = """
import os, sqlite3, sys
from pathlib import Path
from bayes_arcade.core.storage.store import Store

left, connect = int(sys.argv[2]), sqlite3.connect

def step(_):
    global left
    left -= 1
    if left < 0:
        os.kill(os.getpid(), 9)

def traced(*arguments, **options):
    step(None)
    database = connect(*arguments, **options)
    database.set_trace_callback(step)
    return database

sqlite3.connect = traced
Store(Path(sys.argv[1]))
"""


def test_a_kill_at_any_step_of_a_migration_loses_nothing():
    install("player-v1.sqlite3")
    before, versions, steps = contents(own_path()), set(), 0
    while subprocess.run([sys.executable, "-c", KILLER, own_path(), str(steps)]).returncode:
        versions.add(contents(own_path())[0])
        Store(own_path()).close()
        assert contents(own_path())[1]["rounds"] == before[1]["rounds"]
        assert contents(own_path().with_name("player.v1.sqlite3")) == before
        shutil.rmtree(own_path().parent)
        install("player-v1.sqlite3")
        steps += 1
    assert versions == {1, migrations.FILE_VERSION}


def test_erasing_takes_the_old_copy_too(run):
    install("player-v1.sqlite3")
    run("stats --erase", "y\n")
    assert [path.name for path in own_path().parent.iterdir()] == ["player.sqlite3"]


@pytest.mark.parametrize("change", [{"mood": 1}, {"version": 99}, {"story": None}])
def test_a_record_that_is_not_understood_is_an_error(change):
    install("player-v1.sqlite3")
    saved = msgspec.msgpack.decode(contents(own_path())[1]["rounds"][0]["setup"])
    with pytest.raises(ValueError):
        packing.unpack_case(msgspec.msgpack.encode(saved | change))
    del saved["live"]
    with pytest.raises(ValueError):
        packing.unpack_case(msgspec.msgpack.encode(saved))


def test_every_field_of_a_classroom_is_read_and_its_old_lesson_is_kept():
    roster = Roster()
    shutil.copytree(FIXTURES / "classroom-v1", roster.folder)
    lesson, student = (roster.folder / name for name in ("lesson.json", "students/desk1/student.json"))
    old_lesson, old_student = (json.loads(path.read_text()) for path in (lesson, student))
    added = {"earlier": [], "carried": {}, "marked": [], "files": {}, "secret": ""}
    assert plain(roster.lesson()) | {"version": 1} == added | old_lesson
    assert roster.student("desk1").accepts("1234")
    roster.keep(roster.student("desk1"))
    roster.keep_lesson(roster.lesson())
    assert json.loads(student.read_text()) == old_student | {"version": 2, "token_hash": ""}
    assert json.loads(student.with_name("student.v1.json").read_text()) == old_student
    assert json.loads(lesson.with_name("lesson.v1.json").read_text()) == old_lesson
    for change, words in [({"mood": 1}, "unknown field"), ({"version": 99}, "newer release")]:
        lesson.write_text(json.dumps(old_lesson | change))
        with pytest.raises(InputError, match=words):
            roster.lesson()

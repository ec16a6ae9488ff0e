"""The classroom keeps its word: what counts, what is saved, and who ranks where."""

import asyncio
import csv
import io
import os
import resource
import shutil
import subprocess
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayes_arcade.core.games.registry import read_levels
from bayes_arcade.core.storage.store import Store, own_path
from bayes_arcade.tui.classroom import machine, roster
from bayes_arcade.tui.classroom.desk import Desk
from bayes_arcade.tui.classroom.planning import plan
from bayes_arcade.tui.classroom.roster import Roster
from bayes_arcade.tui.classroom.throttle import Allowance, Throttle
from bayes_arcade.tui.terminal.keystrokes import Keystrokes
from tests.support.classroom import CODE, Student, serving
from tests.support.driving import PROGRAM, in_terminal
from tests.support.history import perfect, play_match, thoughtless


@pytest.fixture(autouse=True)
def made_home(home):
    home.mkdir()


def assign(levels, seed=None):
    Roster().keep_lesson(plan(Roster(), None, levels, seed).lesson)


def work(name, key, choose=perfect, rounds=None):
    Roster().keep(roster.Student(name))
    with closing(Store(Roster().store_path(name))) as store:
        seed = Roster().lesson().seed_of(key)
        play_match(store, read_levels(key)[0], seed, rounds, choose)


def table(run):
    return list(csv.DictReader(io.StringIO(run("report --csv").out)))


def limited(*limits):
    return ["sh", "-c", "; ".join([*limits, 'exec "$@"']), "sh", *PROGRAM]


@pytest.mark.parametrize("term", ["xterm-256color", "dumb"])
async def test_joining_shows_todays_lesson_and_only_what_was_set_counts(home, run, term):
    assign("hand:1", "old")
    work("desk1", "hand:1", rounds=2)
    with serving(PROGRAM, home, "--assign", "die:1", "--seed", "new") as server:
        student = await Student.join(server, "desk1", term=term, size=(120, 24))
        await student.sees("Today's lesson · Hidden die")
        student.press("hand 2\r" if term == "dumb" else "v\x1b[C\x1b[B\r")
        await student.sees("does not count")
        student = await Student.join(server, "desk1", term=term, size=(120, 24))
        await student.sees("Today's lesson · Hidden die")
        student.press("\r")
        await student.sees("This match counts" if term == "dumb" else "counts · ")


@pytest.mark.parametrize(
    "changes",
    [
        ["brunch:1"],
        ["hand:1"],
        [""],
        ["hand:1,coin:1", "coin:1"],
        ["coin:1", "brunch:1"],
        ["coin:1", "coin:1,brunch:1", "coin:1"],
    ],
)
def test_no_change_of_assignment_takes_away_credit(run, changes):
    assign("brunch:1,hand:1,die:1")
    work("desk1", "brunch:1", rounds=3)
    for levels in changes:
        assign(levels)
    assert [(row["level"], row["rounds"]) for row in table(run)] == [("brunch:1", "3")]


def test_one_task_set_again_brings_its_own_credit_and_not_its_old_lessons(run):
    assign("brunch:1,hand:1")
    for key in ("brunch:1", "hand:1"):
        work("desk1", key, rounds=3)
    assign("coin:1")
    assign("hand:1,court:4")
    assert [(row["level"], row["rounds"]) for row in table(run)] == [("hand:1", "3")]
    assert "3/8" in run("report --assign brunch:1").out
    assign("coin:1")
    assign("brunch:1")
    assign("die:1")
    assert "--assign ''" not in run("report").out


def test_a_first_guess_earns_no_rank_and_playing_on_never_costs_one(run):
    def well_at_first(round_, rng):
        cases.add(round_.case)
        return (perfect if len(cases) <= 2 else thoughtless)(round_, rng)

    cases = set()
    assign("brunch:1", "maple")
    work("guessed", "brunch:1", rounds=1)
    work("stopped", "brunch:1", rounds=2)
    work("went.on", "brunch:1", well_at_first)
    rows = {row["student"]: row for row in table(run)}
    assert rows["guessed"]["rank"] == "" and float(rows["went.on"]["loss_per_round"]) > 5
    assert float(rows["went.on"]["merit"]) >= float(rows["stopped"]["merit"]) == 1


def test_a_new_seed_starts_afresh_and_the_old_lesson_can_still_be_reported(run):
    assign("brunch:1", "first")
    work("desk1", "brunch:1", rounds=3)
    assign(None, "second")
    assert table(run)[0]["rounds"] == "0"
    assert "3/8" in run(run("report").out.splitlines()[-1].removeprefix("bayes-arcade")).out


@pytest.mark.parametrize("lesson", ["brunch:1,brunch:4", "die:1,die:2", "court:1,court:4", "coin:2,coin:3"])
@pytest.mark.parametrize("seed", "abc")
def test_half_a_lesson_played_well_outranks_all_of_it_without_thought(run, lesson, seed):
    assign(lesson, seed)
    for key in lesson.split(","):
        work("enter", key, thoughtless)
    work("careful", lesson.split(",")[1])
    assert {row["student"]: row["rank"] for row in table(run)} == {"careful": "1", "enter": "2"}


def test_an_unreadable_student_is_an_error_and_not_a_row_of_zeros(run):
    assign("hand:1")
    for name in ("fine", "spoilt"):
        work(name, "hand:1", rounds=1)
    Roster().store_path("spoilt").write_text("hello" * 99)
    outcome, (fine, spoilt) = run("report --csv"), table(run)
    assert outcome.status == 2 and "spoilt" in outcome.err
    assert (fine["rounds"], fine["error"]) == ("1", "")
    assert "damaged" in spoilt["error"] and spoilt["rounds"] == spoilt["score"] == spoilt["rank"] == ""


def test_history_is_read_when_nothing_can_be_written():
    assign("hand:1")
    work("desk1", "hand:1", rounds=2)
    # An open store still has its latest moves in its log, as after a kill.
    with closing(Store(Path("open.sqlite3"))) as store:
        play_match(store, read_levels("die:1")[0], "kept", 3)
        shutil.copy("open.sqlite3", own_path())
        shutil.copy("open.sqlite3-wal", f"{own_path()}-wal")

    def printed(*arguments, typed=""):
        command = [*limited("ulimit -f 0"), *arguments]
        return subprocess.run(command, input=typed, capture_output=True, text=True, check=True).stdout

    assert "Over 3 rounds" in printed("stats") and "2/5" in printed("report")
    assert "Continue: Hidden die" in printed("--plain")


async def test_nobody_is_told_saved_when_it_is_not(home):
    with serving(PROGRAM, home, "--assign", "hand:1") as server:
        for ending in ("room again", "still full"):
            student = await Student.join(server, "desk1")
            await student.sees("help")
            student.press("\r" if "Start here" in student.text else "")
            await student.sees("spent")
            (pid,) = server.players()
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
            student.press(" ")
            await student.sees("not saving")
            if ending == "room again":
                resource.prlimit(pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
            student.press("q")
            await asyncio.wait_for(student.ended.wait(), 20)
            assert (b"progress is saved" in student.raw) == (ending == "room again")
            assert (b"NOT saved" in student.raw) == (ending == "still full")
            while server.players():
                await asyncio.sleep(0.05)
    assert "desk1's work is NOT being saved" in (home / "serve.log").read_text()


async def test_the_board_shows_ratios_unsaved_work_and_who_has_gone(home):
    assign("court:1", "maple")
    for name in ("stays", "goes"):
        work(name, "court:1", rounds=1)
    with in_terminal(f"serve --port 0 --code {CODE}") as terminal:
        for words in ("goes", "median L = "):
            terminal.wait_for(words, timeout=60)
        shutil.rmtree(home / "classroom/students/goes")
        terminal.wait_for("0 of 1 on")
        Roster().store_path("stays").write_text("hello" * 99)
        server = SimpleNamespace(port=int(terminal.text.split("ssh -p ")[1].split()[0]))
        student = await Student.join(server, "stays")
        await student.sees("not saving")
        terminal.wait_for("Not saved: stays")
        shutil.rmtree(home / "classroom/students/stays")
        await student.sees("removed you")


def test_a_second_server_is_refused_and_changes_nothing(home, refusal):
    with serving(PROGRAM, home, "--assign", "hand:1"):
        assert "already being served" in refusal("serve --port 0 --assign die:1")
        assert Roster().lesson().assign == "hand:1"


async def test_a_low_soft_limit_is_raised_and_past_the_hard_one_only_the_newcomer_is_refused(home):
    with serving(limited("ulimit -S -n 40", "ulimit -H -n 80"), home, "--assign", "hand:1") as server:
        students = []
        while len(students) < 20:
            student = await Student.join(server, f"desk{len(students)}")
            while "Start here" not in student.text and not student.ended.is_set():
                await asyncio.sleep(0.02)
            if student.ended.is_set():
                break
            students.append(student)
        assert 3 < len(students) < 20 and b"classroom is full" in student.raw
        for student in students:
            student.press("\r ")
            await student.sees("9 left")
    assert "ulimit -n" in Roster().log_path.read_text()


async def test_it_serves_from_any_folder_with_a_long_tmpdir_and_a_low_memory_limit(
    home, monkeypatch, tmp_path
):
    Path("random.py").write_text("open('ran', 'w')")
    (tmp_path / ("t" * 94)).mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / ("t" * 94)))
    *shell, python, _, _ = limited("ulimit -v 2800000")
    with serving([*shell, str(Path(python).with_name("bayes-arcade"))], home) as server:
        await (await Student.join(server, "desk1")).sees("Start here")
    assert not Path("ran").exists()


async def test_a_racing_mouse_and_a_long_paste_type_nothing(home):
    with serving(PROGRAM, home, "--assign", "brunch:1") as server:
        student = await Student.join(server, "desk1")
        student.press("\r")
        await student.sees("How likely")
        await student.sees("esc back")
        before = student.text
        motion = "".join(f"\x1b[<{35 - 3 * (step % 2)};{1_000 + step};700M" for step in range(3_000))
        for start in range(0, len(motion), 997):
            student.press(motion[start : start + 997])
            await asyncio.sleep(0.005)
        paste = "\x1b[200~" + "x\r" * 4_091 + "x\x1b[201~"
        for part in (paste[:8_192], paste[8_192:]):
            student.press(part)
            await asyncio.sleep(0.05)
        await asyncio.sleep(0.3)
        assert student.text == before
        student.press("?")
        await student.sees("The scales")


KEYSTROKES = [
    "a",
    "é",
    "\r",
    "\x1b[A",
    "\x1bOP",
    "\x1b[<0;12;3M",
    "\x1b[57406u",
    "\x1b[200~7\r0\x1b[201~",
    "\x1bb",
]


@given(st.lists(st.sampled_from(KEYSTROKES)), st.integers(1, 9))
def test_keystrokes_come_out_whole_however_they_arrive(sent, size):
    text, keystrokes = "".join(sent), Keystrokes(100)
    assert [one for at in range(0, len(text), size) for one in keystrokes.feed(text[at : at + size])] == sent
    assert keystrokes.patience is None


def test_a_flood_is_cut_between_keystrokes_and_the_mouse_cannot_crowd_keys_out():
    throttle = Throttle(Allowance(9_999), clock=lambda: 0)
    assert throttle.passed(["\x1b[<32;5;5M"] * 999 + ["\x1b[<35;5;5M", "q"]) == "\x1b[<32;5;5M" * 60 + "q"
    assert throttle.passed(["\x1b[1;5D"] * 999) == "\x1b[1;5D" * (4_095 // 6)


def test_held_keys_share_one_allowance_and_never_cost_anyone_a_press():
    now = [0.0]
    repeats = Allowance(40, lambda: now[0])
    *holders, tapper = (Throttle(repeats, lambda: now[0]) for _ in range(51))
    held = tapped = ""
    for tick in range(300):
        now[0] = tick / 30
        held += "".join(holder.passed([" "]) for holder in holders)
        tapped += tapper.passed([" "] if tick % 4 == 0 else [])
    assert len(tapped) == 75 and 400 < len(held) < 1_400
    alone = Throttle(Allowance(40, lambda: now[0]), lambda: now[0])
    for tick in range(300):
        now[0] = 10 + tick / 30
        assert alone.passed([" "])


def test_macos_takes_no_memory_limit_and_caps_descriptors(monkeypatch):
    taken = []

    def setrlimit(kind, limits):
        if kind == resource.RLIMIT_AS or limits[0] > 10_240:
            raise ValueError("not allowed to raise maximum limit")
        taken.append(limits[0])

    monkeypatch.setattr(resource, "getrlimit", lambda kind: (256, resource.RLIM_INFINITY))
    monkeypatch.setattr(resource, "setrlimit", setrlimit)
    monkeypatch.setenv("PYTHONSAFEPATH", "")
    machine.limit_memory(2**30)
    machine.prepare()
    assert taken == [10_240]


async def test_a_pty_that_reads_as_empty_at_its_end_is_let_go():
    """A BSD pty does that, as a pipe does."""
    written = []
    session = Desk(
        SimpleNamespace(repeats=None), "desk1", SimpleNamespace(write=written.append, is_backed_up=False)
    )
    session._pty, other_end = os.pipe()
    os.write(other_end, b"last words")
    os.close(other_end)
    session.resume()
    await asyncio.sleep(0.05)
    assert b"".join(written) == b"last words" and len(written) < 3 and not session._send_output()
    os.close(session._pty)


def test_revisions_of_a_level_are_never_pooled(run, monkeypatch):
    (level,) = read_levels("brunch:2")
    assign(level.key, "maple")
    for name in ("early", "earlier"):
        work(name, level.key, perfect if name == "early" else thoughtless)
    reworked = replace(level, revision=level.revision + 1)
    monkeypatch.setattr("bayes_arcade.tui.classroom.work._revisions", lambda: {level.key: reworked.revision})
    work("late", level.key, thoughtless)
    with closing(Store(Roster().store_path("late"))) as store, store.writing() as database:
        database.execute("UPDATE matches SET revision = ?", [reworked.revision])
    rows = [(row["student"], row["rank"], row["rounds"], row["revision"]) for row in table(run)]
    assert rows == [("late", "1", "5", "2"), ("early", "1", "5", "1"), ("earlier", "2", "5", "1")]
    text = " ".join(run("report").out.split())
    assert "brunch:2 (old) round 1 2 " in text and "brunch:2 round 1 1 " in text and "early (old)" in text

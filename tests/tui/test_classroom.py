"""Our own server on loopback, joined with asyncssh's client."""

import asyncio
import csv
import io
import os
import shutil
import signal
import sqlite3
import stat
from pathlib import Path

import asyncssh
import pytest

from bayes_arcade.tui.classroom.admission import Admission, Refused
from bayes_arcade.tui.classroom.planning import plan
from bayes_arcade.tui.classroom.roster import Roster
from tests.support.classroom import CODE, Student, connect, serving
from tests.support.driving import PROGRAM, in_terminal


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("class")


@pytest.fixture(scope="module")
def server(folder):
    with serving(PROGRAM, folder, "--assign", "hand:1", "--seed", "maple") as server:
        yield server


async def seated(server, name, **options):
    student = await Student.join(server, name, **options)
    await student.sees("Bayes Arcade")
    return student


async def gone(pids):
    def alive(pid):
        try:
            return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
        except OSError:
            return False

    async with asyncio.timeout(10):
        while any(map(alive, pids)):
            await asyncio.sleep(0.05)
    return True


async def with_process(server, name):
    before = set(server.players())
    student = await seated(server, name)
    (pid,) = set(server.players()) - before
    return student, pid


def test_it_says_how_to_join_and_keeps_its_key_private(server, folder):
    key = folder / "classroom" / "host_key"
    assert stat.S_IMODE(key.stat().st_mode) == 0o600
    for words in (
        f"ssh -p {server.port} NAME@127.0.0.1",
        CODE,
        asyncssh.read_private_key(key).get_fingerprint(),
        "--host 0.0.0.0",
    ):
        assert words in server.banner


async def test_a_new_connection_replaces_the_old_at_the_same_position(server, folder):
    first, pid = await with_process(server, "Mover")
    first.press("\r  ")
    await first.sees("10 spent")
    second = await Student.join(server, "mover")
    await second.sees("10 spent")
    await second.sees("seed maple")
    assert b"joined from somewhere else" in first.raw and await gone([pid])
    assert b"1234" not in (folder / "classroom/students/mover/student.json").read_bytes()
    second.connection.close()


async def test_resize_mouse_and_each_clients_colours(server):
    rich, poor = await seated(server, "rich"), await seated(server, "poor", term="xterm")
    assert b"38;5;" in rich.raw and b"38;5;" not in poor.raw
    rich.press("\x1b[<0;50;12M\x1b[<0;50;12m")
    await rich.sees("Three hands")
    rich.channel.change_terminal_size(60, 20)
    await rich.sees("60x20")
    rich.raw.clear()
    rich.channel.change_terminal_size(60_000, 60_000)
    rich.press("\x1b[48;9999;9999;0;0t")
    async with asyncio.timeout(20):
        while b"quit" not in rich.raw:
            await asyncio.sleep(0.05)
    assert len(rich.raw) < 2_000_000


async def test_a_dumb_terminal_gets_the_line_mode(server):
    student = await seated(server, "reader", term="dumb")
    student.press("\rask left\r")
    await student.sees("The left hand")
    assert b"\x1b" not in student.raw


@pytest.mark.parametrize(
    "name", ["../../x", "[@click=app.quit]x", "a", "x" * 21, "..", ".hidden", "two words"]
)
async def test_bad_names_are_refused(server, name):
    banners = []
    with pytest.raises(asyncssh.PermissionDenied):
        await connect(server, name, banners=banners)
    assert "2 to 20" in banners[0]


async def test_wrong_codes_and_pins_are_refused_until_the_teacher_resets(server, folder, run, monkeypatch):
    (await connect(server, "owner", pin="secret")).close()
    for name, wrong in [
        ("owner", {"pin": "guess"}),
        ("OWNER", {"pin": "guess"}),
        ("new", {"code": "nope"}),
        ("new", {"pin": "123"}),
    ]:
        with pytest.raises(asyncssh.PermissionDenied):
            await connect(server, name, **wrong)
    assert not (folder / "classroom/students/new").exists()
    monkeypatch.setenv("BAYES_ARCADE_HOME", str(folder))
    assert "new PIN" in run("serve --reset-pin Owner").out
    (await connect(server, "owner", pin="another")).close()


async def test_guessing_locks_one_name_for_a_while_and_never_the_class():
    now = [0.0]
    admission = Admission(Roster(), CODE, print, lambda: now[0])
    for name in ("one", "two"):
        await admission.enrol(name, "right", "right")
    guesses = await asyncio.gather(
        *(admission.check_pin("one", str(guess)) for guess in range(9)), return_exceptions=True
    )
    assert ["Too many" in str(refusal) for refusal in guesses] == [False] * 5 + [True] * 4
    with pytest.raises(Refused):
        await admission.check_pin("one", "right")
    assert await admission.check_pin("two", "right")
    now[0] = 31
    assert await admission.check_pin("one", "right")


async def test_two_who_claim_one_name_at_once_do_not_share_it():
    admission = Admission(Roster(), CODE, print)
    claims = await asyncio.gather(
        *(admission.enrol("same", pin, pin) for pin in ("first", "second")), return_exceptions=True
    )
    assert [isinstance(claim, Refused) for claim in claims] == [False, True]


async def test_there_is_no_shell_command_file_or_forwarding(server, folder):
    attempts = [
        lambda connection: connection.run(f"touch {folder}/ran", term_type="xterm"),
        lambda connection: connection.start_sftp_client(),
        lambda connection: connection.create_session(asyncssh.SSHClientSession, subsystem="sftp"),
        lambda connection: connection.open_connection("127.0.0.1", server.port),
        lambda connection: connection.open_unix_connection(str(folder / "socket")),
        lambda connection: connection.forward_remote_port("127.0.0.1", 0, "127.0.0.1", server.port),
        lambda connection: connection.forward_remote_path(str(folder / "socket"), str(folder / "other")),
    ]
    for attempt in attempts:
        async with await connect(server, "prober") as connection:
            with pytest.raises((asyncssh.ChannelOpenError, asyncssh.ChannelListenError)):
                await attempt(connection)
    async with await connect(server, "prober") as connection:
        assert "Goodbye" in (await connection.run(input=f"touch {folder}/ran\n")).stdout
    student = await seated(server, "prober")
    with pytest.raises(asyncssh.ChannelOpenError):
        await Student.shell(student.connection)
    assert not (folder / "ran").exists() and not (folder / "socket").exists()


async def test_textuals_routes_to_the_host_are_closed(server, folder):
    log = folder / "textual.log"
    student = await seated(server, "curious", env={"TEXTUAL_LOG": str(log), "BAYES_ARCADE_HOME": str(log)})
    student.press(b"\x1a\x1c\xff\xfe\x10")  # suspend, quit, invalid UTF-8 and the palette
    await student.sees("Search for commands")
    student.press("screenshot")
    await student.sees("No matches")
    student.press("\x1b")
    await student.sees("Start here")
    student.press("pxe")
    await student.sees("How you weigh")
    assert "export" not in student.text.lower() and "erase" not in student.text.lower()
    student.press("\x1b")
    await student.sees("Start here")
    student.press("vlt\x1b[200~[@click=app.screenshot]x[/] [link=http://x]\x1b[201~\r")
    await student.sees("[@click=app.screenshot]x[/]")
    assert b"\x1b]8;" not in student.raw and not log.exists()


async def test_a_crash_a_stall_and_a_flood_leave_the_others_playing(server):
    (crashed, crashed_pid), (stalled, stalled_pid), (flooder, _) = [
        await with_process(server, name) for name in ("crash", "stall", "flood")
    ]
    bystander = await seated(server, "bystander")
    os.kill(crashed_pid, signal.SIGABRT)
    os.kill(stalled_pid, signal.SIGSTOP)
    stalled.press(" " * 100_000)
    flooder.press("\x1b[200~" + "x" * 1_000_000 + "\x1b[201~")
    bystander.press("\r ")
    await bystander.sees("5 spent")
    await crashed.sees("Your progress is saved")
    assert b"\x1b[?1049l" in crashed.raw
    await asyncio.sleep(1.5)
    flooder.press("s")
    await flooder.sees("Stories")
    stalled.connection.abort()
    assert await gone([stalled_pid])


async def test_a_traceback_goes_to_the_log_and_not_the_student(server, folder):
    student = await seated(server, "unlucky")
    student.press("\r ")
    await student.sees("5 spent")
    student.connection.close()
    with sqlite3.connect(folder / "classroom/students/unlucky/player.sqlite3") as database:
        database.execute("UPDATE matches SET stars = 'spoilt', shortfall = 1")
    database.close()
    student = await Student.join(server, "unlucky")
    await student.sees("the game stopped")
    assert b"Traceback" not in student.raw and b".py" not in student.raw
    assert "TypeError" in (folder / "classroom/crashes.log").read_text()


async def test_a_lesson_survives_a_restart_and_is_ranked_by_loss(home, run):
    async def play(name, answers):
        student = await Student.join(server, name)
        await student.sees("help")
        student.press("\r" * ("Start here" in student.text) + "".join(answers))
        await student.sees("results" if len(answers) > 4 else "round 3/8")
        return student

    home.mkdir()
    with serving(PROGRAM, home, "--assign", "brunch:1", "--seed", "maple") as server:
        early = await play("-close", ["70\r\r", "80\r\r"])
        family, banner = server.family(), server.banner
    await early.sees("The class is over")
    assert await gone(family)
    with serving(PROGRAM, home) as server:
        assert server.banner.splitlines()[2:] == banner.splitlines()[2:]
        await play("-close", ["50\r\r"] * 6)
        await play("wild", ["2\r\r"] * 8)
        await play("hinted", [*["h60\r\r"] * 3, "hh70\r\r", *["50\r\r"] * 4])
    rows = list(csv.DictReader(io.StringIO(run("report --csv").out)))
    assert [(row["rank"], row["student"], row["rounds"]) for row in rows] == [
        ("1", "'-close", "8"),
        ("2", "hinted", "8"),
        ("3", "wild", "8"),
    ]
    assert all("round 2 said" in row["estimates"] and "exact 80.0%" in row["estimates"] for row in rows[::2])
    assert "Commonest slips" in run("report").out


async def test_limits_on_players_and_idling_and_a_killed_server(home):
    home.mkdir()
    with serving(PROGRAM, home, "--max-players", "1", "--idle", "0.05") as server:
        first = await seated(server, "first")
        await (await Student.join(server, "second")).sees("full")
        await first.sees("idle for too long")
        await seated(server, "second")
        family = server.family()
        server.process.kill()
        assert len(family) > 2 and await gone(family)


async def test_the_teachers_board_is_live():
    with in_terminal(f"serve --port 0 --code {CODE} --assign brunch:1") as terminal:
        terminal.wait_for("Commonest slips", timeout=60)
        server = type("Server", (), {"port": int(terminal.text.split("ssh -p ")[1].split()[0])})
        student = await seated(server, "desk1")
        student.press("\r20\r")
        await student.sees("next round")
        for words in ("1 of 1 on", "1/8", "exact 30.8%"):
            terminal.wait_for(words)
        terminal.press("q")
        await student.sees("The class is over")
        assert terminal.process.wait(10) == 0


async def test_a_version_1_classroom_opens(home, run):
    fixtures, roster = Path(__file__).parents[1] / "fixtures", Roster()
    shutil.copytree(fixtures / "classroom-v1", roster.folder)
    shutil.copy(fixtures / "player-v1.sqlite3", roster.store_path("desk1"))
    assert (await Admission(roster, roster.lesson().code, print).check_pin("desk1", "1234")).name == "Desk1"
    assert "\n1,Desk1,die:2,maple,5,5," in run("report --csv").out


def test_a_longer_assignment_keeps_its_seed_and_a_different_one_is_remembered(run):
    roster = Roster()
    for assign in ("die:1", "die:1,hand:1"):
        roster.keep_lesson(plan(roster, None, assign, None if roster.lesson() else "maple").lesson)
    assert (roster.lesson().seed, roster.lesson().earlier) == ("maple", ())
    roster.keep_lesson(plan(roster, None, "coin:1", None).lesson)
    assert roster.lesson().seed != "maple"
    assert "--assign 'die:1,hand:1' --seed maple" in run("report").out


async def test_a_class_of_30_joins_for_the_first_time_at_once(server):
    connections = await asyncio.gather(*(connect(server, f"crowd{number}") for number in range(30)))
    assert all(f"crowd{number}" in Roster(server.home / "classroom").names() for number in range(30))
    for connection in connections:
        connection.close()


async def test_agent_and_x11_forwarding_open_nothing(server, tmp_path):
    def sockets():
        return sum(
            "socket" in str(link.readlink()) for link in Path(f"/proc/{server.process.pid}/fd").iterdir()
        )

    options = {"agent_forwarding": True, "agent_path": str(tmp_path / "agent")}
    async with await connect(server, "forwarder", **options) as connection:
        before = sockets()
        await (await Student.shell(connection)).sees("Bayes Arcade")
        assert sockets() <= before
    async with await connect(server, "forwarder") as connection:
        with pytest.raises(asyncssh.ChannelOpenError, match="X11"):
            display = {"x11_display": "127.0.0.1:99", "x11_auth_path": str(tmp_path / "xauth")}
            await connection.create_session(
                asyncssh.SSHClientSession, term_type="xterm", x11_forwarding=True, **display
            )

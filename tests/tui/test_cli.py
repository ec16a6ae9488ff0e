import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.driving import PROGRAM


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("solve die --rolls 6,19", "--rolls: no die on the list can show 19"),
        ("solve die --rolls 6,x", '--rolls: "x"'),
        ("solve die --dice 4,6 --prior 1,0 --rolls 5", "contradiction"),
        ("solve die --prior 1,2", "2 weights for 7 dice"),
        ("solve die --dice 4,4", "listed twice"),
        ("solve die --dice 4,1001", "1 to 1,000"),
        ("solve die --noise 10", "write 10%"),
        ("solve die --cost -1", "--cost"),
        ("solve die --rolls 1 --rolls 2", "give it once"),
        ("solve die --lr 3", "--lr: not an option of die"),
        ("solve die --column a", "--data"),
        ("solve die --colour red", "No such option"),
        ("solve hand --rolls R", "R+, R-, L+ or L-"),
        ("solve hand --prior 1.5", '--prior: "1.5" is not a probability'),
        ("solve court --lr -2", '--lr: "-2" is negative'),
        ("solve court --prior 0 --lr inf", "contradiction"),
        ("solve court --prior 1 --lr 0", "contradiction"),
        ("lab court --lr inf --lr 0", "contradiction"),
        ("solve coin --heads 11 --tosses 10", "more than the 10 tosses"),
        ("solve coin --heads 1", "give both"),
        ("solve coin --heads 1 --tosses 1e13", "1,000,000,000,000"),
        ("solve coin --flips HXT", "not a toss"),
        ("solve coin --flips H --seen 2", "--seen"),
        ("solve coin --prior gamma:1,2", "beta:A,B"),
        ("solve coin --prior beta:0,2", "out of range"),
        ("solve coin --fair 0.6,0.4", "low and then its high"),
        ("solve brunch --observe busy,calm", "only once"),
        ("solve brunch --observe bussy", 'did you mean "busy"'),
        ("play die --level 7 --plain", "1 to 6"),
        ("play die --seed '' --plain", "--seed"),
        ("--snapshot - --size 0x0", "--size"),
        ("--snapshot - --keys spacebar", "not a key"),
        ("--snapshot missing/out.svg", "cannot write"),
        ("--snapshot x.png", "SVG or text, not .png"),
        ("--snapshot x.svg solve die", "solve has no screen"),
        ("solve coin --mass 99.99999%", "99.9999%"),
        ("--keys space", "only with --snapshot"),
        ("serve --assign dice:1", 'did you mean "die"'),
        ("serve --reset-pin nobody", "no student"),
        ("lab die", "needs a terminal"),
        ("", "--plain"),
    ],
)
def test_bad_input_gets_status_2_and_a_message(refusal, arguments, message):
    assert message in refusal(arguments)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("die --rolls 6,5 --cost 3", ["1 × 5 and 1 × 6", "likelihood", "Best: roll"]),
        ("hand --rolls R+", ["0.375", "60.0000%"]),
        ("court", ["odds 1:1 × 10 = 10:1", "guilty in 91", "90.9"]),
        ("coin --flips HHT --sample 500", ["Bayes factor", "HDI", "500 samples"]),
    ],
)
def test_solve_prints_the_answer_its_working_and_a_plot(run, arguments, words):
    text = run(f"solve {arguments}").out
    assert all(word in text for word in words)
    assert any("⠁" <= char <= "⣿" for char in text) and "\x1b" not in text
    assert run(f"solve {arguments} --ascii").out.isascii()


def imported(arguments):
    trace = subprocess.run(
        [sys.executable, "-X", "importtime", *PROGRAM[1:], *arguments.split()],
        capture_output=True,
        text=True,
        check=True,
    )
    return {line.rpartition("|")[2].strip().partition(".")[0] for line in trace.stderr.splitlines()}


@pytest.mark.parametrize("game", ["die", "hand", "court", "coin", "jury"])
def test_json_never_imports_the_screen(game):
    modules = imported(f"solve {game} --json")
    assert "numpy" in modules and not modules & {"textual", "rich", "plotext", "scipy"}


def test_the_home_screen_imports_no_maths():
    modules = imported("--snapshot -")
    assert "textual" in modules and not modules & {"numpy", "plotext", "markdown_it"}


def test_only_serve_needs_posix(run, refusal, monkeypatch):
    source = Path(__file__).parents[2]
    for path in [*source.glob("core/**/*.py"), *source.glob("tui/**/*.py")]:
        if path.name not in ("machine.py", "player.py", "desk.py"):
            assert not any(
                f"import {name}\n" in path.read_text()
                for name in ("fcntl", "termios", "pty", "resource", "tty", "pwd")
            )
    monkeypatch.delattr("os.openpty")
    assert "POSIX" in refusal("serve")
    assert "No class has met" in run("report").out


def test_a_snapshot_touches_no_player_data_and_repeats(home, screen):
    keys = "enter enter enter escape p x enter escape escape o enter"
    assert screen("", keys) == screen("", keys)
    assert not home.exists() and not list(Path().iterdir())


def test_shell_completion(run, monkeypatch):
    for name, value in {
        "_BAYES_ARCADE_COMPLETE": "bash_complete",
        "COMP_WORDS": "bayes-arcade lab co",
        "COMP_CWORD": "2",
    }.items():
        monkeypatch.setenv(name, value)
    assert run("").out.split() == ["plain,court", "plain,coin", "plain,cookies"]


@pytest.mark.parametrize("arguments", ["solve die --rolls 6", "lab coin --snapshot -"])
def test_a_chart_leaves_nothing_on_standard_error(arguments):
    assert subprocess.run([*PROGRAM, *arguments.split()], capture_output=True, check=True).stderr == b""


def test_a_lab_echoes_the_data_that_it_read(screen):
    Path("log.csv").write_text("id;result\n1;fail\n2;pass\n3;pass\n")
    assert 'column "result". 3 observations: 1 × fail and 2 × pass' in screen("lab suppliers --data log.csv")


@pytest.mark.parametrize("arguments", ["stats --csv", "solve die", "--snapshot -"])
def test_output_to_a_full_disk_gets_a_message(arguments):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*PROGRAM, *arguments.split()], stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2 and "No space left" in done.stderr and done.stderr.count("\n") == 1

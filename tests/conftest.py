import io
import json
import shlex
import sys
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from bayes_arcade.tui.cli.main import main
from bayes_arcade.tui.terminal.environment import configure_textual

configure_textual()

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("long", settings.get_profile("quick"), max_examples=5_000)
settings.load_profile("quick")


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


def pytest_addoption(parser):
    parser.addoption("--monkey-steps", type=int, default=40, help="random inputs for each screen")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("BAYES_ARCADE_HOME", str(tmp_path / "home"))
    monkeypatch.setattr("locale.getencoding", lambda: "UTF-8")
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def games_are_closed():
    from tests.support.driving import Game

    yield
    while Game.running:
        Game.running.pop().close()


@pytest.fixture
def run(monkeypatch, capsys):
    """The command line, in this process."""

    def run(arguments, stdin=""):
        monkeypatch.setattr(sys, "argv", ["bayes-arcade", *shlex.split(arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()), encoding="utf-8"))
        with pytest.raises(SystemExit) as stopped:
            main()
        return Outcome(stopped.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def solve(run):
    def solve(arguments, stdin=""):
        outcome = run(f"solve {arguments} --json", stdin)
        assert outcome.status == 0, outcome.err
        return json.loads(outcome.out, parse_constant=pytest.fail)

    return solve


@pytest.fixture
def refusal(run):
    def refusal(arguments, stdin=""):
        outcome = run(arguments, stdin)
        assert (outcome.status, outcome.out) == (2, "")
        return outcome.err

    return refusal


@pytest.fixture
def screen(run):
    def screen(arguments, keys="", size="80x24"):
        outcome = run(f"{arguments} --snapshot - --size {size} --keys {shlex.quote(keys)}")
        assert outcome.status == 0, outcome.err
        return outcome.out

    return screen

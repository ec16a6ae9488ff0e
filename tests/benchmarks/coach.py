"""The coach's largest searches, beside the first release and a general decision solver."""

import json
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from bayes_arcade.core.files.scenario_file import load
from bayes_arcade.core.inference.coach import Coach
from tests.benchmarks.rig import faster, under
from tests.support.nine_tests import TESTS, nine_tests

FIRST_RELEASE = "0fe09e9"
NOISY_DICE = ["solve", "die", "--noise", "10%", "--cost", "3", "--limit", "20", "--json"]


def searches(rig):
    programs = (rig.program, _first_release(rig))
    ours, theirs = (json.loads(subprocess.check_output([one, *NOISY_DICE]))["moves"] for one in programs)
    assert ours.keys() == theirs.keys() and all(abs(ours[move] - theirs[move]) < 1e-9 for move in ours)
    (seconds, peak), (old, _) = rig.processes(*([one, *NOISY_DICE] for one in programs))
    yield faster("seven noisy dice, limit 20, whole process, against 1.0.0", seconds, old, 4)
    yield under("the same, memory", peak, 150, "MB")

    scenario, times = load(str(rig.scratch / rig.file("nine.toml", nine_tests(4)))).scenario, []
    for _ in range(9):
        started = time.perf_counter()
        value = Coach(scenario).advise([]).value
        times.append(time.perf_counter() - started)
    peer = [rig.peers_python, Path(__file__).with_name("agrum.py"), json.dumps(TESTS), "4"]
    values, solving = zip(*(json.loads(subprocess.check_output(peer)) for _ in range(3)))
    assert abs(values[0] - value) < 1e-6
    yield faster("nine tests, limit 4, in process, against pyAgrum", median(times), median(solving), 50)

    command = [rig.program, "solve", str(rig.scratch / rig.file("nine.toml", nine_tests(8))), "--json"]
    assert json.loads(subprocess.check_output(command))["best"]
    seconds, peak = rig.process(command, runs=3)
    yield under("nine tests, limit 8, whole process", 1000 * seconds, 5_000, "ms")
    yield under("the same, memory", peak, 1_000, "MB")


def _first_release(rig):
    """Its program, installed from the repository's history."""
    place, repository = rig.scratch / "first", Path(__file__).parents[2]
    subprocess.run([sys.executable, "-m", "venv", place], check=True)
    install = [place / "bin" / "pip", "install", "--quiet", f"git+{repository.as_uri()}@{FIRST_RELEASE}"]
    subprocess.run(install, check=True, capture_output=True)
    return str(place / "bin" / "bayes-arcade")

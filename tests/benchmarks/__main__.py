"""Time the installed program as users meet it, beside its peers in the same run.

Usage: python -m tests.benchmarks OUR_BIN PEERS_BIN [SECTION ...]
"""

import os
import platform
import sys
import tempfile
from pathlib import Path

from tests.benchmarks import classroom, coach, commands, hall, screens
from tests.benchmarks.rig import Rig

SECTIONS = {
    "die": screens.die_lab,
    "keys": screens.main_keys,
    "opening": screens.opening,
    "bursts": screens.bursts,
    "launch": screens.launch,
    "endurance": screens.endurance,
    "solve": commands.solve,
    "coach": coach.searches,
    "files": commands.files,
    "ssh": classroom.joining,
    "remote": classroom.remote_keys,
    "hall": hall.lecture_hall,
}

if __name__ == "__main__":
    ours, peers, *wanted = sys.argv[1:]
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}\n")
    print("| what | measured | against | ratio | target |\n|---|---|---|---|---|", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        rig = Rig(Path(ours).absolute(), Path(peers).absolute(), Path(scratch))
        for name in wanted or SECTIONS:
            for row in SECTIONS[name](rig):
                print(f"| {' | '.join(row)} |", flush=True)

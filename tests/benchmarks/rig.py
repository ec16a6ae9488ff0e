"""What the benchmarks share: the programs, the yardsticks, and the rows of the table."""

import os
import random
import re
import shlex
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import mean, median

from tests.support.terminal import KEYS, Terminal

PEERS = ("textual-plotext", "textual-plot")
PRESSES = 20


class Rig:
    def __init__(self, ours, peers, scratch):
        self.program, self.python = str(ours / "bayes-arcade"), str(ours / "python")
        self.peers_python, self.scratch = str(peers / "python"), scratch

    def ours(self, arguments, size=(80, 24), home=None):
        home = home or tempfile.mkdtemp(dir=self.scratch)
        return Terminal(
            [self.program, *shlex.split(arguments)],
            *size,
            env={"BAYES_ARCADE_HOME": str(home)},
            cwd=self.scratch,
        )

    def peer(self, kind, size=(80, 24), rolls=0):
        return Terminal(
            [self.peers_python, str(Path(__file__).with_name("peer.py")), kind, str(rolls)], *size
        )

    def bare(self, screen, size):
        return Terminal([self.python, str(Path(__file__).with_name("bare.py")), *screen.split()], *size)

    def race(self, terminal, keys, size, rolls=0, **options):
        """Our paints, the faster peer's time and the leaner peer's bytes.

        A machine's speed drifts, so each of our keys is followed by a space in each peer.
        """
        with self.peer(PEERS[0], size, rolls) as first, self.peer(PEERS[1], size, rolls) as second:
            for peer in (first, second):
                peer.wait_for("rolls")
            first.press(quiet=0.5, patience=0.5), second.settle()
            turns = [
                (
                    *presses(terminal, key, **options),
                    first.press(" ", quiet=0.1),
                    second.press(" ", quiet=0.1),
                )
                for key in keys.split()
            ]
        ours, *theirs = zip(*turns)
        return ours, min(map(seconds_of, theirs)), min(map(bytes_of, theirs))

    def file(self, name, lines):
        (self.scratch / name).write_text("\n".join(lines) + "\n")
        return name

    def rolls(self, count):
        rng = random.Random(count)
        return self.file(f"rolls{count}.csv", (str(rng.randint(1, 12)) for _ in range(count)))

    def wide_scenario(self):
        names = [f"h{index}" for index in range(10_000)]
        test = ["[[test]]", 'name = "t"', 'outcomes = ["yes", "no"]', "[test.chances]"]
        chances = (f'{name} = "{index + 1}/10001"' for index, name in enumerate(names))
        return self.file("wide.toml", ["[prior]", *(f"{name} = 1" for name in names), *test, *chances])

    def process(self, command, runs=7):
        """The median seconds of a whole process, and its peak megabytes."""
        return self.processes(command, runs=runs)[0]

    def processes(self, *commands, runs=7):
        """The same for each of several, taken in turn."""
        turns = [[self._run(command) for command in commands] for _ in range(runs)]
        return [(median(one[0] for one in same), max(one[1] for one in same)) for same in zip(*turns)]

    def _run(self, command):
        started, peak = time.perf_counter(), 0
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd=self.scratch)
        while process.poll() is None:
            peak = max(peak, megabytes(process.pid, "VmHWM"))
            time.sleep(0.002)
        assert process.returncode == 0, command
        return time.perf_counter() - started, peak


def ready(terminal, needle="help"):
    terminal.wait_for(needle)
    terminal.press(quiet=0.8, patience=0.8)


def presses(terminal, keys, quiet=0.08, *, animated=False):
    """Where there is an animation, only its first frame is timed."""
    paints = []
    for key in keys.split():
        paints.append(terminal.press(KEYS.get(key, key), quiet=0.025 if animated else quiet))
        assert paints[-1].size, f"{key} painted nothing:\n{terminal.text}"
        if animated:
            terminal.press(quiet=0.12, patience=0.12)
    return paints


def seconds_of(paints):
    return median(paint.seconds for paint in paints)


def bytes_of(paints):
    return mean(paint.size for paint in paints)


def megabytes(pid, field="VmRSS", file="status"):
    found = re.search(rf"^{field}:\s+(\d+)", Path(f"/proc/{pid}/{file}").read_text(), re.MULTILINE)
    return int(found[1]) / 1024 if found else 0


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def ms(seconds):
    return f"{1000 * seconds:.1f} ms" if seconds < 0.1 else f"{1000 * seconds:,.0f} ms"


def faster(what, ours, theirs, target=None):
    verdict = "" if target is None else f"{target}x{missed(theirs / ours >= target)}"
    return what, ms(ours), ms(theirs), f"{theirs / ours:.1f}x faster", verdict


def at_most(what, ours, theirs, target=None):
    verdict = "" if target is None else f"at most {target}x{missed(ours / theirs <= target)}"
    return what, ms(ours), ms(theirs), f"{ours / theirs:.2f}x its time", verdict


def under(what, value, limit, unit):
    return what, f"{value:,.1f} {unit}", "", "", f"under {limit:,} {unit}{missed(value < limit)}"


def missed(met):
    return "" if met else " **missed**"

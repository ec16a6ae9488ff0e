"""A class on loopback. It is bounded: 60 players, 15 keys each."""

import asyncio
import random
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles

from bayes_arcade.core.storage.store import Store
from tests.benchmarks.rig import faster, megabytes, missed, under
from tests.support.classroom import Student, connect, serving

PLAYERS, KEYS_EACH = 60, 15


def joining(rig):
    fresh = []
    for _ in range(9):
        with rig.ours("") as terminal:
            fresh.append(terminal.wait_for("Start here"))
    home = Path(tempfile.mkdtemp(dir=rig.scratch))
    with serving([rig.program], home, "--assign", "die:3") as server:
        first, waits, memory = asyncio.run(_lesson(server))
    saved = 0
    for path in home.glob("classroom/students/*/player.sqlite3"):
        with closing(Store(path)) as store:
            saved += store.rows("SELECT count(*) FROM moves")[0][0]
    yield faster("SSH, first screen, against a fresh process", median(first), median(fresh), 3)
    yield under(f"SSH, memory a player (PSS), {PLAYERS} on", memory, 30, "MB")
    yield under(
        f"SSH, {PLAYERS} players at a key a second, p95", 1000 * quantiles(waits, n=20)[-1], 100, "ms"
    )
    yield (
        "SSH, moves saved",
        str(saved),
        str(PLAYERS * KEYS_EACH),
        "",
        f"all{missed(saved == PLAYERS * KEYS_EACH)}",
    )


async def _lesson(server):
    students, first = [], []
    for number in range(PLAYERS):
        connection = await connect(server, f"player{number}")
        started = time.perf_counter()
        student = await Student.shell(connection)
        await _until(lambda: b"quit" in student.raw)  # noqa: B023
        first.append(student.arrived - started)
        student.press("\r")
        await _until(lambda: b"spent" in student.raw)  # noqa: B023
        students.append(student)
    await asyncio.sleep(1)

    async def play(student, offset):
        await asyncio.sleep(offset)
        waits = []
        for _ in range(KEYS_EACH):
            student.raw.clear()
            pressed = time.perf_counter()
            student.press(" ")
            await _until(lambda: student.raw)
            waits.append(student.arrived - pressed)
            await asyncio.sleep(max(pressed + 1 - time.perf_counter(), 0))
        return waits

    rng = random.Random(4)
    waits = await asyncio.gather(*(play(student, rng.random()) for student in students))
    memory = sum(megabytes(pid, "Pss", "smaps_rollup") for pid in server.family()) / PLAYERS
    for student in students:
        student.connection.close()
    return first, [wait for each in waits for wait in each], memory


async def _until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.004)

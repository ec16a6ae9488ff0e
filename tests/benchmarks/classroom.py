"""Joining a class on loopback, by either door."""

import asyncio
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.benchmarks.rig import faster
from tests.support.classroom import Browser, Student, connect, serving

JOINS = 15


def joining(rig):
    fresh = []
    for _ in range(9):
        with rig.ours("") as terminal:
            fresh.append(terminal.wait_for("Start here"))
    home = Path(tempfile.mkdtemp(dir=rig.scratch))
    with serving([rig.program], home, "--web", "--web-port", "0", "--assign", "die:3") as server:
        for door, waits in asyncio.run(_first_screens(server)).items():
            yield faster(f"{door}, first screen, against a fresh process", median(waits), median(fresh), 3)


async def _first_screens(server):
    waits = {"SSH": [], "websocket": []}
    for number in range(JOINS):
        async with (
            await connect(server, f"ssh{number}") as connection,
            Browser(server, "http://class.test") as browser,
        ):
            await browser.join(f"web{number}")
            for door, opening in (
                ("SSH", Student.shell(connection)),
                ("websocket", browser.play(f"web{number}")),
            ):
                started = time.perf_counter()
                student = await opening
                async with asyncio.timeout(30):
                    while b"quit" not in student.raw:
                        await asyncio.sleep(0.004)
                waits[door].append(student.arrived - started)
                await asyncio.sleep(0.2)
    return waits

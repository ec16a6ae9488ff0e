"""Joining a class on loopback by either door, and playing through it."""

import asyncio
import tempfile
import time
from itertools import count
from pathlib import Path
from statistics import median

from tests.benchmarks.rig import PEERS, faster, ready, seconds_of
from tests.support.classroom import Browser, Student, connect, serving
from tests.support.terminal import KEYS

JOINS = 15
REMOTE = [
    ("a chip in a round", "enter space tab", "right left " * 6),
    ("space in `lab die`", "v right l", "space " * 20),
]
_DESKS = count()


def joining(rig):
    fresh = []
    for _ in range(9):
        with rig.ours("") as terminal:
            fresh.append(terminal.wait_for("Start here"))
    home = Path(tempfile.mkdtemp(dir=rig.scratch))
    with serving([rig.program], home, "--web", "--web-port", "0", "--assign", "die:3") as server:
        for door, waits in asyncio.run(_first_screens(server)).items():
            yield faster(f"{door}, first screen, against a fresh process", median(waits), median(fresh), 3)


def remote_keys(rig):
    """A key's whole way there and back, against a key in the faster peer on a local terminal."""
    home = Path(tempfile.mkdtemp(dir=rig.scratch))
    with serving([rig.program], home, "--web", "--web-port", "0", "--assign", "die:2") as server:
        for name, before, keys in REMOTE:
            for door, (ours, theirs) in asyncio.run(_keys(rig, server, before, keys)).items():
                yield faster(f"{door}, {name}", ours, theirs, 2.5)


async def _keys(rig, server, before, keys):
    async def timed(student, key):
        sent, size = time.perf_counter(), len(student.raw)
        student.press(KEYS.get(key, key))
        async with asyncio.timeout(10):
            while len(student.raw) == size or time.perf_counter() < student.arrived + 0.1:
                await asyncio.sleep(0.01)
        return student.arrived - sent

    name, found = f"desk{next(_DESKS)}", {}
    async with await connect(server, name) as connection, Browser(server, "http://class.test") as browser:
        await browser.join(f"web.{name}")
        for door, student in (
            ("SSH", await Student.shell(connection)),
            ("websocket", await browser.play(f"web.{name}")),
        ):
            await student.sees("help")
            await asyncio.sleep(1)
            for key in before.split():
                await timed(student, key)
            with rig.peer(PEERS[0]) as first, rig.peer(PEERS[1]) as second:
                ready(first, "rolls"), ready(second, "rolls")
                turns = [
                    (await timed(student, key), first.press(" ", quiet=0.1), second.press(" ", quiet=0.1))
                    for key in keys.split()
                ]
            ours, *theirs = zip(*turns)
            found[door] = median(ours), min(map(seconds_of, theirs))
    return found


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

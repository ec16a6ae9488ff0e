"""A lecture hall on loopback: half through each door, in real rounds, with the teacher's board on a terminal.

The players' keys are worked out beforehand, with the app itself, so it is known which will change the
screen, and which moves they should leave in the store.
"""

import asyncio
import os
import random
import re
import tempfile
import threading
import time
from contextlib import AsyncExitStack, closing
from pathlib import Path
from statistics import quantiles
from typing import NamedTuple

from bayes_arcade.core.storage.store import Store
from bayes_arcade.tui.classroom.lesson import Lesson
from bayes_arcade.tui.screens.play import Play
from tests.benchmarks.rig import megabytes, missed, under
from tests.support.classroom import CODE, Browser, Server, Student, connect
from tests.support.driving import Game
from tests.support.terminal import KEYS

PLAYERS = int(os.environ.get("HALL_PLAYERS", "300"))
HOLDERS = PLAYERS // 6
PACE, KEYS_CALM, KEYS_CROWDED = 2.0, 25, 12  # seconds between keys, and how many in each half
PATIENCE = 10  # seconds
ASSIGN, SEED, SCRIPTS = "die:2,brunch:1,hand:3", "hall", 12
MOVES = "SELECT match, round, position, kind, value FROM moves ORDER BY 1, 2, 3"


class Script(NamedTuple):
    keys: list[str]
    moves: list[list[tuple]]  # in the store after each key
    start: int = 0  # the keys before this are pressed on joining

    def from_key(self, start):
        return self._replace(start=start)


def lecture_hall(rig):
    # Players do not move in step, so each takes up a script at a place of their own.
    wholes = [_script(number) for number in range(SCRIPTS)]
    scripts = [wholes[number % SCRIPTS].from_key(4 + number // SCRIPTS) for number in range(PLAYERS)]
    home = Path(tempfile.mkdtemp(dir=rig.scratch))
    options = f"--port 0 --web-port 0 --code {CODE} --assign {ASSIGN} --seed {SEED} --max-players {PLAYERS}"
    with rig.ours(f"serve {options}", (120, 40), home=home) as board:
        board.wait_for("Class code", timeout=60)
        board.wait_for("to the board")
        banner = board.raw.decode(errors="replace")
        board.press("\r")
        is_over = threading.Event()
        watching = threading.Thread(target=_drain, args=(board, is_over))
        watching.start()
        try:
            server = Server(board.process, int(re.search(r"-p (\d+)", banner)[1]), banner, home)
            calm, crowded, memory = asyncio.run(_lecture(server, scripts))
        finally:
            is_over.set()
            watching.join()
    kept = made = 0
    for number in range(PLAYERS):
        script = scripts[number]
        expected = script.moves[script.start + KEYS_CALM + (0 if number < HOLDERS else KEYS_CROWDED) - 1]
        with closing(Store.for_reading(home / f"classroom/students/p{number}/player.sqlite3")) as store:
            kept, made = kept + len(set(store.rows(MOVES)) & set(expected)), made + len(expected)
    yield under(f"a hall of {PLAYERS}, a key every {PACE:g} s, p95", _p95(calm), 100, "ms")
    yield under(f"the same, while {HOLDERS} hold space in a lab with the coach on", _p95(crowded), 250, "ms")
    yield under("memory a player (PSS), the server's included", memory, 25, "MB")
    yield "moves saved", f"{kept:,}", f"{made:,}", "", f"all{missed(kept == made)}"


def _script(number):
    """Keys for the lesson, from one of its levels on."""
    rng = random.Random(number)
    game = Game(assignment=Lesson(CODE, SEED, ASSIGN).assignment(), student="p")
    keys = ["a", *["down"] * (number % 3), "enter"]
    game.press(" ".join(keys))
    moves, typing = [[] for _ in keys], []
    while len(keys) < 5 + PLAYERS // SCRIPTS + KEYS_CALM + KEYS_CROWDED:
        before, options = game.text, ["enter"]
        if isinstance(game.screen, Play) and not typing:
            labels = game.screen.labels()
            if labels["type"] and rng.random() < 0.3:
                typing = [*str(rng.randint(10, 90)), "enter"]
            options = ["right", "right", "left", "down", "enter", *["space"] * (3 if labels["buy"] else 0)]
        key = typing.pop(0) if typing else rng.choice(options)
        state = game.store.rows(MOVES)
        if game.press(key) == before and game.store.rows(MOVES) == state:
            key += " silent"
        keys.append(key)
        moves.append(game.store.rows(MOVES))
    Game.running.pop().close()
    return Script(keys, moves)


async def _lecture(server, scripts):
    rng = random.Random(4)

    async def play(student, keys):
        await asyncio.sleep(PACE * rng.random())
        waits = []
        for key, *is_silent in map(str.split, keys):
            pressed, student.first = time.perf_counter(), None
            student.press(KEYS.get(key, key))
            await asyncio.sleep(PACE)
            while student.first is None and not is_silent and time.perf_counter() - pressed < PATIENCE:
                await asyncio.sleep(0.1)
            waits += [] if is_silent else [(student.first or time.perf_counter()) - pressed]
            student.raw.clear()
        return waits

    async def hold(student):
        while True:
            student.press(" ")
            student.raw.clear()
            await asyncio.sleep(1 / 30)

    async def rounds(numbers, part):
        plays = (
            play(students[number], scripts[number].keys[scripts[number].start :][part]) for number in numbers
        )
        return [wait for each in await asyncio.gather(*plays) for wait in each]

    async with AsyncExitStack() as leaving:
        students = []
        for first in range(0, PLAYERS, 4):
            students += await asyncio.gather(
                *(_seat(server, number, scripts, leaving) for number in range(PLAYERS)[first:][:4])
            )
        await asyncio.sleep(5)
        calm = await rounds(range(PLAYERS), slice(KEYS_CALM))
        for first in range(0, HOLDERS, 5):
            await asyncio.gather(*map(_reach_lab, students[:HOLDERS][first:][:5]))
        holding = [asyncio.create_task(hold(student)) for student in students[:HOLDERS]]
        crowded = await rounds(range(HOLDERS, PLAYERS), slice(KEYS_CALM, KEYS_CALM + KEYS_CROWDED))
        for task in holding:
            task.cancel()
        return calm, crowded, sum(megabytes(pid, "Pss", "smaps_rollup") for pid in server.family()) / PLAYERS


async def _seat(server, number, scripts, leaving):
    if number % 2:
        student = await leaving.enter_async_context(Browser(server, "http://class.test"))
        await student.join(f"p{number}")
        await student.play(f"p{number}")
    else:
        student = await Student.shell(await leaving.enter_async_context(await connect(server, f"p{number}")))
    await _until(student, b"quit")
    for key in scripts[number].keys[: scripts[number].start]:
        student.press(KEYS.get(key.split()[0], key.split()[0]))
        await asyncio.sleep(0)
    await _until(student, b"counts")
    return student


async def _reach_lab(student):
    for _ in range(6):
        student.raw.clear()
        student.press("\x1b")
        await asyncio.sleep(0.3)
        if b"quit" in student.raw:
            break
    student.press("l\x1b[B\rc")
    await _until(student, b"Coach")


async def _until(student, needle):
    async with asyncio.timeout(20):
        while needle not in student.raw:
            await asyncio.sleep(0.02)


def _drain(board, is_over):
    while not is_over.is_set():
        board._read(0.2)


def _p95(waits):
    return 1000 * quantiles(waits, n=20)[-1]

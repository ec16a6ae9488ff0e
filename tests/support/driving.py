"""Driving the real app with no terminal, a key at a time, and the real program with one."""

import asyncio
import shlex
import sys
from datetime import date
from itertools import count

from textual import events
from textual.geometry import Size

from bayes_arcade.core.games import registry
from bayes_arcade.core.player import Player
from bayes_arcade.core.storage.store import Store
from bayes_arcade.tui.cli import snapshot
from bayes_arcade.tui.navigation import Arcade
from bayes_arcade.tui.routes import Place, ToLab, ToMatch
from bayes_arcade.tui.visit import Visit
from tests.support.terminal import Terminal

PROGRAM = [sys.executable, "-m", "bayes_arcade.tui"]


class Game:
    """Each method returns once the app is at rest, with the text of its screen."""

    running = []  # noqa: RUF012

    def __init__(self, store=None, start=lambda player: Place.HOME, size=(80, 24), assignment=None, **visit):
        numbers = count()
        self.store = store or Store()
        self.player = Player(
            self.store, assignment, new_seed=lambda: f"seed{next(numbers)}", today=lambda: date(2027, 1, 2)
        )
        self.visit = Visit(self.player, **visit)
        self.visit.settings["animations"] = "off"
        self._loop, self._requests = asyncio.new_event_loop(), asyncio.Queue()
        self._task = self._loop.create_task(self._serve(start, size))
        self.running.append(self)
        self.do(lambda: None)

    @classmethod
    def lab(cls, name, typed=None, **options):
        model = registry.read_model(
            registry.options_of(name, {one: [text] for one, text in (typed or {}).items()}), "seed"
        )
        return cls(start=lambda player: ToLab(model, "seed"), **options)

    @classmethod
    def playing(cls, name, level=1, **options):
        return cls(
            start=lambda player: ToMatch(player.start(registry.find_level(name, str(level)))), **options
        )

    @property
    def screen(self):
        return self.app.screen

    @property
    def is_over(self):
        return self.app.return_code is not None

    def do(self, action):
        """Call `action` inside the app."""
        done = self._loop.create_future()
        self._requests.put_nowait((action, done))
        self._loop.run_until_complete(asyncio.wait([done, self._task], return_when="FIRST_COMPLETED"))
        if self._task.done():
            self._task.result()
        return self.text

    def send(self, *messages):
        """All at once, as a burst."""
        return self.do(lambda: [self.app.post_message(message) for message in messages])

    def press(self, keys=""):
        return self.send(*snapshot.read_keys(keys))

    def paste(self, text):
        return self.send(events.Paste(text))

    def resize(self, width, height):
        return self.send(events.Resize(Size(width, height), Size(width, height)))

    def place_of(self, text):
        return next((line.index(text), y) for y, line in enumerate(self.text.splitlines()) if text in line)

    def drag(self, start, end, button=1):
        def mouse(kind, x, y):
            return kind(None, x, y, 0, 0, button, shift=False, meta=False, ctrl=False)

        moves = [mouse(events.MouseMove, *end)] if end != start else []
        return self.send(mouse(events.MouseDown, *start), *moves, mouse(events.MouseUp, *end))

    def click(self, text, button=1):
        return self.drag(self.place_of(text), self.place_of(text), button)

    def close(self):
        self._requests.put_nowait((None, None))
        try:
            self._loop.run_until_complete(self._task)
        finally:
            self._loop.close()

    async def _serve(self, start, size):
        self.app = Arcade(self.visit, start(self.player), headless=True)
        async with self.app.run_test(size=size, notifications=True):
            while (request := await self._requests.get())[0]:
                request[0]()
                await self.app.rest()
                if self.app._exception:
                    break
                if not self.is_over:
                    self.picture = await snapshot.at_rest(self.app)
                    self.text = snapshot.text_of(self.app, self.picture)
                request[1].set_result(None)


def in_terminal(arguments="", size=(80, 24), **environment):
    return Terminal([*PROGRAM, *shlex.split(arguments)], *size, env=environment)

"""A Textual app that handles one input at a time.

Textual hands a key to whichever widget has the focus as the key arrives, and opens screens in its own time.
Here each input waits until the last has had its whole effect, so a burst lands as it would typed slowly.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count
from typing import Any, TypeVar

from textual import events
from textual.app import App

T = TypeVar("T")
Input = events.InputEvent | events.Paste | events.Resize
QUICK_TURNS = 100
RESIZE_SECONDS = 0.01  # Textual waits a little before it tells the screen


class OrderedApp(App[None]):
    """A subclass may do more around each input, and once all that is waiting has been handled."""

    def __init__(self) -> None:
        super().__init__()
        self._inputs: deque[Input] = deque()
        self._holds: deque[Awaitable[object]] = deque()
        self._woken, self._resting = asyncio.Event(), asyncio.Event()
        self._thread, self._waiting_thread = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._jobs: set[asyncio.Future[Any]] = set()

    async def handle_input(self, event: Input) -> None:
        """Let Textual have one input, and wait for all that follows from it."""
        if isinstance(event, events.Key) and self.focused is None and not _is_text(event):
            # With no widget to take it first, a key need not pass through the screen's queue and back.
            _ = await self._check_bindings(event.key, priority=True) or await self._check_bindings(event.key)
        elif not isinstance(event, events.Resize):
            await super().on_event(event)
        elif self.screen.outer_size != self.size:
            await asyncio.sleep(RESIZE_SECONDS)
        await self.settle()

    def caught_up(self) -> None:
        """No input is waiting. Drawing here draws a burst once."""

    def hold_input(self, until: Awaitable[object]) -> None:
        """Later input waits for this, and none is lost."""
        self._holds.append(until)
        self._wake()

    def paint_after(self, opening: Awaitable[object]) -> None:
        """Hold input and painting until a new screen is whole, or Textual would paint it several times."""
        batch = ExitStack()
        batch.enter_context(self.batch_update())

        async def opened() -> None:
            with batch:
                await opening
                await self.settle()
            self.screen.check_idle()  # one that was already mounted has nothing else to wake it

        self.hold_input(opened())

    def delay_update(self, delay: float = 0.05) -> None:
        """Never: later keys would meet a screen that had not been laid out."""

    def aside(self, work: Callable[[], T], *, may_wait: bool = False) -> "asyncio.Future[T]":
        """Do slow work on a thread, one job at a time. Those that `may_wait` for others have their own."""
        job = asyncio.get_running_loop().run_in_executor(
            self._waiting_thread if may_wait else self._thread, work
        )
        self._jobs.add(job)
        job.add_done_callback(self._jobs.discard)
        return job

    def put_first(self, event: Input) -> None:
        """Handle this before any other input that is waiting."""
        self._inputs.appendleft(event)
        self._wake()

    def simulate_key(self, key: str) -> None:
        self.put_first(events.Key(key, None))

    async def settle(self) -> None:
        """Wait until no widget of the screen has a message left, and nothing holds the input."""
        for turn in count():
            # Spinning for long would keep other threads from running.
            await asyncio.sleep(0 if turn < QUICK_TURNS else 0.001)
            if self._holds:
                await self._holds.popleft()
            elif self._exit or self._exception or not self._is_busy():
                return

    async def rest(self) -> None:
        """Wait until every input has been handled and every job is done."""
        await self.settle()
        await self._resting.wait()
        while self._jobs:
            await asyncio.wait(self._jobs)
            await self.settle()

    def on_mount(self) -> None:
        self._reader = asyncio.create_task(self._read_inputs())

    def on_unmount(self) -> None:
        self._reader.cancel()
        for thread in (self._thread, self._waiting_thread):
            thread.shutdown(wait=False, cancel_futures=True)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, Input) and not event.is_forwarded:
            self._inputs.append(event)
            self._wake()
            if not isinstance(event, events.Resize):
                return
        await super().on_event(event)

    def _wake(self) -> None:
        self._resting.clear()
        self._woken.set()

    def _is_busy(self) -> bool:
        if not self.screen.is_mounted or any(not worker.is_finished for worker in self.workers):
            return True
        # A node takes its next message off the queue while it is still handling the last.
        nodes = (self, *self.screen.walk_children(with_self=True))
        return any(node.message_queue_size or node._pending_message for node in nodes)

    async def _read_inputs(self) -> None:
        try:
            while not self._exit:
                await self._woken.wait()
                while (self._holds or self._inputs) and not self._exit:
                    await (self.settle() if self._holds else self.handle_input(self._inputs.popleft()))
                self._woken.clear()
                if not self._exit:
                    self.caught_up()
                if not self._woken.is_set():
                    self._resting.set()
        except Exception as error:
            self._handle_exception(error)
        finally:
            self._resting.set()


def _is_text(event: events.Key) -> bool:
    """A screen's own handlers must see it, since it may start a typed answer."""
    return bool(event.character and event.character.strip() and event.is_printable)

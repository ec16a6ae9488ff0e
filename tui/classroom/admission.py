"""Who may come in: a name, the class code and a PIN."""

import asyncio
import hmac
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from bayes_arcade.core.errors import InputError
from bayes_arcade.tui.classroom.roster import LONGEST_SECRET, MOST_STUDENTS, SHORTEST_SECRET, Roster, Student

T = TypeVar("T")

# Wrong codes slow every answer down, but never lock anyone out: a whole class may share one address.
DELAY_PER_WRONG_CODE = 0.1
LONGEST_DELAY = 3.0
# Wrong PINs lock one name, for twice as long each time.
PIN_TRIES = 5
FIRST_LOCK, LONGEST_LOCK = 30.0, 900.0


class Refused(Exception):
    """Its message is shown to the student."""


class Admission:
    """Each check raises Refused if it fails."""

    def __init__(
        self,
        roster: Roster,
        code: str,
        log: Callable[[str], None],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._roster, self._code, self._log, self._clock = roster, code, log, clock
        self._wrong_codes: deque[float] = deque(maxlen=round(LONGEST_DELAY / DELAY_PER_WRONG_CODE))
        self._tries: dict[bytes, tuple[int, float]] = {}  # by salt, so that a reset PIN starts afresh
        self._hashing = ThreadPoolExecutor(max_workers=1)

    async def check_code(self, code: str) -> None:
        """Slowly, while wrong codes are being tried."""
        recent = sum(self._clock() - when < 60 for when in self._wrong_codes)
        right = hmac.compare_digest(code.strip().casefold().encode(), self._code.casefold().encode())
        if not right:
            self._wrong_codes.append(self._clock())
        await asyncio.sleep(recent * DELAY_PER_WRONG_CODE)
        if not right:
            raise Refused("That is not the class code.")

    def has_pin(self, name: str) -> bool:
        """Whether this name is taken."""
        return bool(self._student(name).pin_hash)

    async def enrol(self, name: str, pin: str, again: str) -> Student:
        """Give a name its PIN."""
        if not SHORTEST_SECRET <= len(pin) <= LONGEST_SECRET:
            raise Refused(f"A PIN has {SHORTEST_SECRET} to {LONGEST_SECRET} characters.")
        if pin != again:
            raise Refused("The two PINs differ.")
        if len(names := self._roster.names()) >= MOST_STUDENTS and name.lower() not in names:
            raise Refused("The class list is full.")
        student = await self._aside(self._student(name).with_pin, pin)
        if self.has_pin(name):
            raise Refused("Someone has just taken that name. Join with another.")
        try:
            self._roster.keep(student)
        except InputError as error:
            raise self._trouble(error) from None
        return student

    async def check_pin(self, name: str, pin: str) -> Student:
        """Too many wrong ones lock the name for a while."""
        student = self._student(name)
        tries, locked_until = self._tries.get(student.salt, (0, 0.0))
        if self._clock() < locked_until:
            raise Refused(
                "Too many wrong PINs. "
                f"Wait {locked_until - self._clock():.0f} seconds, or ask your teacher for a reset."
            )
        # Counted before it is checked, so that guesses made side by side all count.
        locks, since = divmod(tries + 1, PIN_TRIES)
        self._tries[student.salt] = (
            tries + 1,
            0 if since else self._clock() + min(FIRST_LOCK * 2 ** min(locks - 1, 10), LONGEST_LOCK),
        )
        if not await self._aside(student.accepts, pin[: LONGEST_SECRET + 1]):
            self._log(f"wrong PIN for {student.name}")
            raise Refused("Wrong PIN. If this is your first time, that name is taken: join with another.")
        self._tries.pop(student.salt, None)
        return student

    def _student(self, name: str) -> Student:
        try:
            return self._roster.student(name) or Student(name)
        except InputError as error:
            raise self._trouble(error) from None

    def _trouble(self, error: InputError) -> Refused:
        self._log(str(error))
        return Refused("The server cannot use your record. Tell your teacher.")

    async def _aside(self, hashing: Callable[[str], T], pin: str) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._hashing, hashing, pin)

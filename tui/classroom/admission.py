"""Who may come in: a name, the class code, and a PIN or a token."""

import asyncio
import hmac
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar
from unicodedata import normalize

from bayes_arcade.core.errors import InputError
from bayes_arcade.tui.classroom.roster import (
    LONGEST_SECRET,
    MOST_STUDENTS,
    SHORTEST_SECRET,
    Roster,
    Student,
    key_of,
)

T = TypeVar("T")

LOGIN_SECONDS = 180  # the teacher is talking while they choose a PIN
MOST_AT_THE_DOOR = 100
TAKEN = (
    "That name is in use in another browser. Go back to that one, or ask your teacher to reset it. "
    "If this is your first time, choose another name."
)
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

    def student(self, name: str) -> Student:
        """As they are on the roster, or else a new one."""
        try:
            return self._roster.student(name) or Student(normalize("NFKC", name))
        except InputError as error:
            raise self._trouble(error) from None

    def check_free(self, name: str) -> None:
        """That a name may be claimed."""
        if self.student(name).is_taken:
            raise Refused(TAKEN)
        if len(names := self._roster.names()) >= MOST_STUDENTS and key_of(name) not in names:
            raise Refused("The class list is full.")

    def keep(self, student: Student) -> None:
        """Save a student's new credential."""
        try:
            self._roster.keep(student)
        except InputError as error:
            raise self._trouble(error) from None

    async def enrol(self, name: str, pin: str, again: str, token: str = "") -> Student:
        """Give a PIN to a name that is free, or that this token holds."""
        if not SHORTEST_SECRET <= len(pin) <= LONGEST_SECRET:
            raise Refused(f"A PIN has {SHORTEST_SECRET} to {LONGEST_SECRET} characters.")
        if pin != again:
            raise Refused("The two PINs differ.")
        before = self.student(name)
        if not before.accepts_token(token):
            self.check_free(name)
        student = await self._aside(before.with_pin, pin)
        if self.student(name) != before:
            raise Refused("Someone has just taken that name. Join with another.")
        self.keep(student)
        return student

    async def check_pin(self, name: str, pin: str) -> Student:
        """Too many wrong ones lock the name for a while."""
        student = self.student(name)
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
        if self.student(name).pin_hash != student.pin_hash:
            raise Refused("That PIN has just been reset. Join again.")
        return student

    def _trouble(self, error: InputError) -> Refused:
        self._log(str(error))
        return Refused("The server cannot use your record. Tell your teacher.")

    async def _aside(self, hashing: Callable[[str], T], pin: str) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._hashing, hashing, pin)

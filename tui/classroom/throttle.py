"""Limits what one student can send, by dropping whole keystrokes and never part of one."""

import re
import time
from collections.abc import Callable, Iterable

BYTES_A_SECOND = 4_096
DRAGS_A_SECOND = 60
_MOUSE = re.compile(r"\x1b\[<(\d{1,3});")
_MOTION, _NO_BUTTON = 32, 3


class _Allowance:
    """It refills at a steady rate, up to one second's worth."""

    def __init__(self, rate: float, clock: Callable[[], float]) -> None:
        self._rate = self._left = rate
        self._clock, self._last = clock, clock()

    def spend(self, amount: float) -> bool:
        now = self._clock()
        self._left, self._last = min(self._left + (now - self._last) * self._rate, self._rate), now
        if amount > self._left:
            return False
        self._left -= amount
        return True


class Throttle:
    """The mouse has an allowance of its own, so that it cannot crowd out keys."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._keys, self._drags = _Allowance(BYTES_A_SECOND, clock), _Allowance(DRAGS_A_SECOND, clock)

    def passed(self, keystrokes: Iterable[str]) -> str:
        """The keystrokes that are within their allowance."""
        return "".join(filter(self._allows, keystrokes))

    def _allows(self, keystroke: str) -> bool:
        mouse = _MOUSE.match(keystroke)
        if mouse and (buttons := int(mouse[1])) & _MOTION:
            return buttons & _NO_BUTTON != _NO_BUTTON and self._drags.spend(1)
        return self._keys.spend(len(keystroke.encode()))

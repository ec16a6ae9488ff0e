"""Limits what one student can send, by dropping whole keystrokes and never part of one."""

import re
import time
from collections.abc import Callable, Iterable

BYTES_A_SECOND = 4_096
DRAGS_A_SECOND = 60
# A held key repeats. The whole class shares the first rate, and each student has a little of their own.
REPEATS_A_SECOND, OWN_REPEATS_A_SECOND, OWN_REPEATS = 25, 0.25, 8
# In seconds. Nobody presses one key again so soon, and once one is held, a busy network may space it out.
HELD, STILL_HELD = 0.08, 0.4
_MOUSE = re.compile(r"\x1b\[<(\d{1,3});")
_MOTION, _NO_BUTTON = 32, 3


class Allowance:
    """It refills at a steady rate, up to one second's worth or its `burst`."""

    def __init__(self, rate: float, clock: Callable[[], float] = time.monotonic, burst: float = 0) -> None:
        self._rate = rate
        self._most = self._left = burst or rate
        self._clock, self._last = clock, clock()

    def spend(self, amount: float) -> bool:
        """Whether there was enough."""
        now = self._clock()
        self._left, self._last = min(self._left + (now - self._last) * self._rate, self._most), now
        if amount > self._left:
            return False
        self._left -= amount
        return True


class Throttle:
    """The mouse has an allowance of its own, so that it cannot crowd out keys."""

    def __init__(self, class_repeats: Allowance, clock: Callable[[], float] = time.monotonic) -> None:
        self._keys, self._drags = Allowance(BYTES_A_SECOND, clock), Allowance(DRAGS_A_SECOND, clock)
        self._own_repeats, self._class_repeats = (
            Allowance(OWN_REPEATS_A_SECOND, clock, OWN_REPEATS),
            class_repeats,
        )
        self._is_holding = False  # a key, and for some while
        self._repeats = 0  # in a row
        self._clock, self._last = clock, ("", 0.0)

    @property
    def is_repeating(self) -> bool:
        """Whether a key is being held down."""
        return self._repeats > 1

    def passed(self, keystrokes: Iterable[str]) -> str:
        """The keystrokes that are within their allowance."""
        return "".join(filter(self._allows, keystrokes))

    def _allows(self, keystroke: str) -> bool:
        mouse = _MOUSE.match(keystroke)
        if mouse and (buttons := int(mouse[1])) & _MOTION:
            return buttons & _NO_BUTTON != _NO_BUTTON and self._drags.spend(1)
        (last, when), self._last = self._last, (keystroke, self._clock())
        is_held = (
            keystroke == last
            and self._last[1] - when < (STILL_HELD if self._is_holding else HELD)
            and not keystroke.endswith("\n")
        )
        self._repeats = self._repeats + 1 if is_held else 0
        if is_held and not self._own_repeats.spend(1):
            self._is_holding = True
            if not self._class_repeats.spend(1):
                return False
        self._is_holding &= is_held
        return self._keys.spend(len(keystroke.encode()))

"""The case of the day: its date, and the streak. Light enough for the home screen."""

import re
from datetime import date, timedelta
from typing import NamedTuple

from bayes_arcade.core.errors import InputError
from bayes_arcade.core.play.levels import DAILY
from bayes_arcade.core.storage.store import Store
from bayes_arcade.core.wording import quoted


class Daily(NamedTuple):
    """Where a player stands with the daily cases."""

    today: date
    closed: frozenset[date]  # the dates whose cases count as closed

    @classmethod
    def read(cls, store: Store, today: date) -> "Daily":
        """From finished matches. There is no counter for a wrong clock or a second copy to spoil."""
        return cls(today, frozenset(map(date.fromisoformat, store.days_closed(DAILY))))

    @property
    def streak(self) -> int:
        """The run of days that reaches yesterday or later. A clock that has gone back does not end it."""
        day = max(self.closed, default=date.min)
        if (self.today - day).days > 1:
            return 0
        runs = []
        for end in {day, *(one for one in self.closed if 0 <= (self.today - one).days <= 1)}:
            length = 1
            while end.toordinal() > length and end - timedelta(length) in self.closed:
                length += 1
            runs.append(length)
        return max(runs)

    @property
    def summary(self) -> str:
        """For a menu."""
        state = "today's is closed" if self.today in self.closed else "today's is open"
        streak = f" · streak {self.streak}" if self.streak else " · no streak yet"
        return state + streak


def read_date(text: str) -> date:
    """As year, month and day."""
    try:
        year, month, day = map(int, re.split("[-/.]", text.strip()))
        return date(year if year > 999 else 0, month, day)
    except (ValueError, OverflowError):
        raise InputError(
            f"{quoted(text)} is not a date; write it as 2027-01-02, with the year first"
        ) from None

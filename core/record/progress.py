"""Where a player has got to, and what to try next. Light enough for the home screen."""

from collections.abc import Sequence
from typing import NamedTuple

from bayes_arcade.core.play.levels import FILE, GAMES, Level, all_levels, game
from bayes_arcade.core.record.store import Best, Store, Unfinished


class Progress(NamedTuple):
    bests: dict[str, Best]
    unfinished: Unfinished | None
    suggested: Level

    @classmethod
    def read(cls, store: Store, assigned: Sequence[Level], class_seed: str) -> "Progress":
        """Suggests the lesson's next level, then the first level not yet played, then the weakest."""
        bests, done, done_in_class = store.bests(), store.finished(), store.finished(class_seed)
        due = [level for level in assigned if level.key not in done_in_class]
        # The two levels that teach the method, and then a taste of each game.
        order = sorted(all_levels(), key=lambda level: level.number - (level.game == GAMES[0]))
        due += [level for level in order if level.key not in done]
        weakest = min(order, key=lambda level: bests[level.key].stars if level.key in bests else -1)
        return cls(bests, next(iter(store.unfinished()), None), next(iter(due), weakest))

    @property
    def offer(self) -> tuple[str, str]:
        if open_ := self.unfinished:
            name = (
                open_.name if open_.game == FILE else f"{game(open_.game).title} · {open_.level} {open_.name}"
            )
            return "Continue", f"{name} · round {open_.done + 1}/{open_.rounds}"
        return "Try next" if self.bests else "Start here", self.suggested.title

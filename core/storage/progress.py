"""Where a player has got to, and what to try next. Light enough for the home screen."""

from typing import NamedTuple

from bayes_arcade.core.games.registry import GAMES, all_levels, saved_level
from bayes_arcade.core.play.assignment import Assignment
from bayes_arcade.core.play.levels import Level
from bayes_arcade.core.storage.runs import RunRow, Standing
from bayes_arcade.core.storage.store import Best, Store, Unfinished


class Progress(NamedTuple):
    """What the home screen offers, and the stars so far."""

    bests: dict[str, Best]
    unfinished: Unfinished | None  # the match to continue
    suggested: Level
    is_lesson: bool  # what is on offer counts towards a class's lesson
    standing: Standing

    @classmethod
    def read(cls, store: Store, assignment: Assignment | None) -> "Progress":
        """Offers the lesson, then what is unfinished, then the first level not played, then the weakest."""
        bests, finished, unfinished = store.bests(), store.finished(), store.unfinished()
        standing = Standing.read(store)
        # The two levels that teach the method, and then a taste of each game.
        order = sorted(all_levels(), key=lambda level: level.number - (1 if level.game == GAMES[0] else 0))
        if assignment:
            due = [
                one
                for one in assignment.levels or order
                if (one.key, assignment.seed_of(one.key)) not in finished
            ]
            begun = [
                match
                for match in unfinished
                if assignment.includes(match.key)
                and assignment.counts(match.key, match.seed, practice=match.practice)
            ]
            if due:
                return cls(bests, next(iter(begun), None), due[0], is_lesson=True, standing=standing)
        played = {key for key, _ in finished}
        weakest = min(order, key=lambda level: bests[level.key].stars if level.key in bests else -1)
        suggested = next((level for level in order if level.key not in played), weakest)
        return cls(bests, next(iter(unfinished), None), suggested, is_lesson=False, standing=standing)

    @property
    def run(self) -> RunRow | None:
        """The run of the circuit to continue. It comes before any match but a lesson's."""
        return None if self.is_lesson else self.standing.unfinished()

    @property
    def is_newcomer(self) -> bool:
        """Whether nothing has been played, or set."""
        return not (self.bests or self.unfinished or self.standing.runs or self.is_lesson)

    @property
    def stars(self) -> int:
        """On the school's levels."""
        return sum(self.bests[level.key].stars for level in all_levels() if level.key in self.bests)

    @property
    def offer(self) -> tuple[str, str]:
        """A verb, and what it leads to."""
        if self.run:
            return "Continue", f"The circuit, {self.standing.summary}"
        lesson = "Today's lesson: " if self.is_lesson else ""
        if match := self.unfinished:
            name = saved_level(match.game, match.level, match.name).title
            place = f" · round {match.done + 1}/{match.rounds}" if match.rounds > 1 else ""
            return "Continue", f"{lesson}{name}{place}"
        return (
            "Try next" if self.bests or self.standing.runs else "Start here",
            f"{lesson}{self.suggested.title}",
        )

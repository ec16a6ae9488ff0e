"""What a class has been set, and so which matches count towards its lesson."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bayes_arcade.core.play.levels import Level


@dataclass(frozen=True)
class Assignment:
    """A first attempt on a level's seed counts, even if the level has since been dropped."""

    seed: str
    levels: Sequence[Level] = ()  # with none, any level may be played for the lesson
    carried: Mapping[str, str] = field(default_factory=dict)  # levels that keep an earlier lesson's seed

    def seed_of(self, key: str) -> str:
        """The seed on which this level counts."""
        return self.carried.get(key, self.seed)

    def includes(self, key: str) -> bool:
        """Whether this level is to be played now."""
        return not self.levels or any(level.key == key for level in self.levels)

    def counts(self, key: str, seed: str, *, practice: bool) -> bool:
        """Whether a match of this level earns credit."""
        return seed == self.seed_of(key) and not practice

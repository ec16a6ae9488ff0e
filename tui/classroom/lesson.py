"""What a class is set, how one lesson follows another, and the seed that each student gets."""

import hmac
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from bayes_arcade.core.draws import HIDDEN, fresh_seed
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.games.registry import all_levels
from bayes_arcade.core.play.assignment import Assignment, Task
from bayes_arcade.core.wording import quoted
from bayes_arcade.tui.classroom.tasks import task_for


@dataclass(frozen=True)
class Lesson:
    """What the class is set, with the code that lets students in."""

    code: str
    seed: str
    assign: str = ""
    earlier: tuple[tuple[str, str], ...] = ()  # past assignments and their seeds, the latest first
    carried: dict[str, str] = field(default_factory=dict)  # tasks that keep the seed of an earlier lesson
    marked: tuple[str, ...] = ()  # the seeds of the lessons that were for marks
    files: dict[str, dict[str, str]] = field(default_factory=dict)  # by seed and key, each file as it was set
    secret: str = field(default="", repr=False)  # never shown, and never sent to a student's process

    @property
    def keys(self) -> list[str]:
        """Of what is set, in order."""
        return _keys(self.assign)

    @property
    def is_marked(self) -> bool:
        """Whether each student has a hidden seed of their own."""
        return self.seed in self.marked

    @property
    def summary(self) -> str:
        """Its tasks and seeds, on one line."""
        others = "".join(f" ({key} on {seed})" for key, seed in self.carried.items())
        return (
            f"Lesson: {self.assign or 'any level'}, seed "
            f"{self.seed}{others}{', marked' if self.is_marked else ''}"
        )

    @property
    def history(self) -> list[tuple[str, str]]:
        """Each task that has ever been set, with its seed, the latest first."""
        return [*((key, self.seed_of(key)) for key in self.keys), *self.carried.items(), *self._past()]

    def has_used(self, seed: str | None) -> bool:
        """Whether this lesson or an earlier one is on a seed."""
        return seed in (self.seed, *(old for _, old in self.earlier))

    def is_for_marks(self, key: str) -> bool:
        """Whether a task is. In a report that spans lessons, only some may be."""
        return self.seed_of(key) in self.marked

    def seed_of(self, key: str) -> str:
        """The lesson's seed for a task. In a marked lesson, students' own are drawn from it."""
        return self.carried.get(key, self.seed)

    def signed(self, *parts: str) -> str:
        """Text that only the holder of the secret can make from these."""
        return hmac.new(self.secret.encode(), "\x1f".join(parts).encode(), "sha256").hexdigest()

    def assignment(self, student: str = "") -> Assignment:
        """For the student with this key."""

        def task(key: str, seed: str) -> Task:
            own = f"{HIDDEN}{self.signed('seed', seed, student)[:24]}" if seed in self.marked else seed
            source = self.files.get(seed, {}).get(key, "")
            return replace(task_for(key, own, source), is_marked=seed in self.marked, lesson=seed)

        now = [(key, self.seed_of(key)) for key in self.keys]
        past = [one for one in dict.fromkeys(self._past()) if one not in now]
        levels = [(level.key, self.seed_of(level.key)) for level in all_levels()]
        dropped = [(key, seed) for key, seed in past if seed == self.seed_of(key)]
        others = [one for one in dict.fromkeys([*levels, *dropped]) if one not in now]
        return Assignment(*([task(*one) for one in part] for part in (now, others, past)))

    def followed_by(self, assign: str, seed: str | None, *, is_marked: bool = False) -> "Lesson":
        """Unless a new seed is given, each task keeps the seed that it had, and so its credit.

        A seed is for marks or is not, for good, so credit never passes from one kind of lesson to the other.
        """
        if seed is not None and self.has_used(seed) and (seed in self.marked) != is_marked:
            was = (
                "for marks: leave out --no-marked"
                if seed in self.marked
                else "with no marks: leave out --marked"
            )
            raise InputError(f"{quoted(seed)} has been used {was}, or choose another seed", "--seed")
        keys, last_keys = _keys(assign), self.keys
        seeds = {key: old for key, old in reversed(self.history) if (old in self.marked) == is_marked}
        goes_on = not (keys and last_keys) or set(keys) & set(last_keys)
        if seed not in (None, self.seed):
            seeds = {}
        elif seed or (goes_on and is_marked == self.is_marked):
            seed = self.seed
        # Back to an old seed only with all its tasks, or the others' credit would come into today's ranks.
        whole = (old for key, old in seeds.items() if key in keys and self._keys_on(old) <= set(keys))
        seed = seed or next(whole, fresh_seed())
        kept = [*keys, *self.carried] if seed == self.seed else keys
        carried = {key: seeds[key] for key in kept if seeds.get(key, seed) != seed}
        is_extended = seed == self.seed and set(last_keys) <= set(keys)
        ended: dict[str, list[str]] = {} if is_extended or last_keys else {self.seed: []}
        for key in () if is_extended else last_keys:
            ended.setdefault(self.seed_of(key), []).append(key)
        earlier = [*((",".join(tasks), old) for old, tasks in ended.items()), *self.earlier]
        marked = tuple(dict.fromkeys([*self.marked, *([seed] if is_marked else [])]))
        return replace(
            self,
            seed=seed,
            assign=assign,
            earlier=tuple(dict.fromkeys(earlier)),
            carried=carried,
            marked=marked,
        )

    def with_file(self, key: str, source: str) -> "Lesson":
        """With its own copy of a file that is set."""
        seed = self.seed_of(key)
        return replace(self, files={**self.files, seed: {**self.files.get(seed, {}), key: source}})

    def _keys_on(self, seed: str) -> set[str]:
        return {key for key, old in self.history if old == seed}

    def _past(self) -> Iterator[tuple[str, str]]:
        """Each earlier task's key and seed, the latest first."""
        return ((key, seed) for assign, seed in self.earlier for key in _keys(assign))


def _keys(assign: str) -> list[str]:
    return assign.split(",") if assign else []

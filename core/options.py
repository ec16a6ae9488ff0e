"""A model's options, as they are typed on the command line or in a lab's edit form."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeVar

from bayes_arcade.core.errors import InputError, at
from bayes_arcade.core.wording import listed

T = TypeVar("T")
Typed = Mapping[str, Sequence[str]]  # each option's texts
ReadProgress = Callable[[int, int], None]  # told how many of a data file's characters have been read


class Option(NamedTuple):
    """One option, declared once for the command line, its help and the edit form."""

    name: str
    example: str  # none for a flag
    help: str
    default: str = ""
    repeats: bool = False
    needs: str = ""  # another option, without which this one means nothing


MOST_GROUPS = 12  # for --by
STAKES = (
    Option("cost", "3", "the price of a roll, when a correct call pays 100"),
    Option("limit", "20", "the most rolls allowed"),
)
MASS = Option("mass", "95%", "the probability inside each interval", "95%")
EACH = Option("each", "NAME", "for solve: an answer for each value in this column; or across", needs="data")
DATA = (
    Option("data", "FILE", "observations from a CSV, text or .xlsx file, or - for standard input"),
    Option("column", "NAME", "the column to read, by its name or number; or several, or all", needs="data"),
    Option("count", "NAME", "the column of a tally's counts; or all, or none", needs="data"),
    Option("sheet", "NAME", "the sheet of a workbook to read", needs="data"),
    Option("skip-missing", "", "leave out rows whose observation is missing", needs="data"),
)


@dataclass(frozen=True)
class Options:
    """What was typed for one `subject`, a game or a scenario, still as text."""

    subject: str
    known: Sequence[Option]
    typed: Typed = field(default_factory=dict)
    progress: ReadProgress = lambda _done, _size: None

    def __post_init__(self) -> None:
        for name, texts in self.typed.items():
            if name not in (option.name for option in self.known):
                takes = listed((f"--{option.name}" for option in self.known), most=20)
                raise InputError(f"not an option of {self.subject}, which takes {takes}", f"--{name}")
            option = self.option(name)
            if len(texts) > 1 and not option.repeats:
                raise InputError(f"given {len(texts)} times; give it once", f"--{name}")
            if option.needs and option.needs not in self.typed:
                raise InputError(f"this works only with --{option.needs}", f"--{name}")

    def from_fields(self, fields: Mapping[str, str]) -> "Options":
        """The same subject with a form's texts. An empty field is an option that was not given."""
        return replace(self, typed={name: [text] for name, text in fields.items() if text})

    def refuse(self, names: Iterable[str], why: str) -> None:
        """Raise InputError if any of these was given."""
        for name in names:
            if name in self.typed:
                raise InputError(why, f"--{name}")

    def option(self, name: str) -> Option:
        """An option's declaration."""
        return next(option for option in self.known if option.name == name)

    def texts(self, name: str) -> Sequence[str]:
        """What was typed for an option, or else its default."""
        return self.typed.get(name) or self.option(name).default.split()

    def every(self, name: str, parse: Callable[[str], T]) -> list[T]:
        """Each value of an option that may be repeated."""
        with at(f"--{name}"):
            return [parse(text) for text in self.texts(name)]

    def one(self, name: str, parse: Callable[[str], T]) -> T:
        """The value of an option that has a default."""
        return self.every(name, parse)[0]

    def maybe(self, name: str, parse: Callable[[str], T]) -> T | None:
        """The value of an option, or None if it was not given."""
        return next(iter(self.every(name, parse)), None)

"""The model options, defined once for `lab`, `solve` and the labs' edit forms."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from bayes_arcade.core.errors import InputError, at
from bayes_arcade.core.wording import listed

T = TypeVar("T")
Progress = Callable[[int, int], None]  # told how many of a data file's characters have been read


class Option(NamedTuple):
    name: str
    example: str  # none for a flag
    help: str
    default: str = ""
    repeats: bool = False


_STAKES = (
    Option("cost", "3", "the price of a roll, when a correct call pays 100"),
    Option("limit", "20", "the most rolls allowed"),
)
_DATA = (
    Option("data", "FILE", "observations from a CSV, text or .xlsx file, or - for standard input"),
    Option("column", "NAME", "the column to read, by its name or number; or several, or all"),
    Option("count", "NAME", "the column of a tally's counts; or all, or none"),
    Option("sheet", "NAME", "the sheet of a workbook to read"),
    Option("skip-missing", "", "leave out rows whose observation is missing"),
)
_COIN_DATA = (
    Option("success", "WORD", "the word in the data file that counts as heads"),
    Option("by", "NAME", "for solve: compare the groups in this column"),
)
# A scenario, shipped or the user's own, takes the options under FILE.
MODEL_OPTIONS = {
    "die": (
        Option("dice", "4,6,8", "the dice in the bag, by their faces", "4,6,8,10,12,15,18"),
        Option("prior", "1,2,3", "a weight for each die"),
        Option("rolls", "6,5,5", "the faces reported so far"),
        Option("misread", "9:4:10%", "a true 9 is reported as a 4 one time in ten"),
        Option("noise", "10%", "the share of reports that are a random face"),
        *_STAKES,
        *_DATA,
    ),
    "hand": (
        Option("rolls", "R+,L-", "the answers so far: right or left, yes or no"),
        Option("dice", "12,6", "the good die, then the other", "12,6"),
        Option("target", "4", "a roll of this or more is a yes", "4"),
        Option("prior", "50%", "the chance that the good die is on the right", "50%"),
        *_STAKES,
    ),
    "court": (
        Option("prior", "50%", "the chance of guilt before the evidence", "50%"),
        Option("lr", "10", "a likelihood ratio; repeat it for more evidence", "10", repeats=True),
    ),
    "coin": (
        Option("heads", "7", "how many tosses were heads"),
        Option("tosses", "10", "how many tosses there were"),
        Option("flips", "HHT", "the tosses, in order"),
        Option(
            "prior",
            "beta:2,2",
            "uniform, beta:A,B or normal:MEAN,SD; give up to six",
            "uniform beta:2,2 normal:0.5,0.1",
            repeats=True,
        ),
        Option("fair", "0.4,0.6", "the chances of heads that count as fair", "0.4,0.6"),
        Option("mass", "95%", "the probability inside each interval", "95%"),
        Option("weighting", "exact", "exact, observe or factor", "exact"),
        Option("trust", "2.5", "for factor: how many tosses it takes to start trusting them", "2.5"),
        Option("seen", "N", "shuffle the tosses and see only this many"),
        Option("sample", "25000", "run the Metropolis-Hastings sampler for this many samples"),
        *_DATA,
        *_COIN_DATA,
    ),
    "FILE": (
        Option("observe", "fail,pass", "the outcomes seen: bare, as test=outcome, or as 5 x fail"),
        *_DATA,
    ),
}


@dataclass(frozen=True)
class Options:
    """What was typed for one kind of model, still as text."""

    kind: str
    typed: Mapping[str, Sequence[str]] = field(default_factory=dict)
    progress: Progress = lambda _done, _size: None

    def __post_init__(self) -> None:
        known = {option.name: option for option in MODEL_OPTIONS[self.kind]}
        for name, texts in self.typed.items():
            if name not in known:
                what = "a scenario" if self.kind == "FILE" else self.kind
                raise InputError(
                    f"not an option of {what}, which takes {listed(f'--{n}' for n in known)}", f"--{name}"
                )
            if len(texts) > 1 and not known[name].repeats:
                raise InputError(f"given {len(texts)} times; give it once", f"--{name}")
        for option in (*_DATA, *_COIN_DATA):
            if option.name in self.typed and "data" not in self.typed:
                raise InputError("this needs a file; give it with --data", f"--{option.name}")

    @classmethod
    def from_fields(cls, kind: str, fields: Mapping[str, str]) -> "Options":
        """An empty field is an option that was not given."""
        return cls(kind, {name: [text] for name, text in fields.items() if text})

    def texts(self, name: str) -> Sequence[str]:
        option = next(option for option in MODEL_OPTIONS[self.kind] if option.name == name)
        return self.typed.get(name) or option.default.split()

    def given(self, name: str) -> str | None:
        """The text of an option that has no default, whichever kind of model it belongs to."""
        return next(iter(self.typed.get(name, ())), None)

    def every(self, name: str, parse: Callable[[str], T]) -> list[T]:
        with at(f"--{name}"):
            return [parse(text) for text in self.texts(name)]

    def one(self, name: str, parse: Callable[[str], T]) -> T:
        """An option that has a default."""
        return self.every(name, parse)[0]

    def maybe(self, name: str, parse: Callable[[str], T]) -> T | None:
        return next(iter(self.every(name, parse)), None)

"""`solve`, for Python and for the command line."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any, SupportsFloat, TypeAlias

from bayes_arcade.core import draws
from bayes_arcade.core.errors import InputError, at
from bayes_arcade.core.games import registry
from bayes_arcade.core.options import Option, ReadProgress
from bayes_arcade.core.wording import listed, printable

if TYPE_CHECKING:
    from bayes_arcade.core.games.model import Model

Value: TypeAlias = str | SupportsFloat | os.PathLike[str] | Iterable[object] | None
SHOWN_LINES = 80  # in a notebook


class Answer:
    """Each key of `solve --json` is an attribute. These are the commonest, where the question has them."""

    posterior: dict[str, float]
    predictions: dict[str, dict[str, float]]
    mean: float
    interval: list[float]
    moves: dict[str, float] | None
    best: str | None
    worth: dict[str, float]
    ppv: float | None
    npv: float | None
    priors: list[dict[str, Any]]
    groups: list[dict[str, Any]]
    units: list[dict[str, Any]]

    def __init__(self, model: "Model") -> None:
        self.model = model

    def as_dict(self) -> dict[str, Any]:
        """What `solve --json` prints."""
        return self._figures

    def rows(self) -> Iterator[Sequence[object]]:
        """What `solve --csv` prints: a header, and then the rows."""
        return self.model.rows()

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name == "model":
            raise AttributeError(name)
        if name not in self._figures:
            raise AttributeError(f"this answer has no {name}; it has {listed(self._figures, most=30)}")
        return self._figures[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._figures]

    def __str__(self) -> str:
        return "\n".join(map(printable, self.model.lines()))

    def __repr__(self) -> str:
        lines = list(islice(self.model.lines(), SHOWN_LINES + 1))
        lines[SHOWN_LINES:] = ["… print it to see the rest."] if lines[SHOWN_LINES:] else []
        return "\n".join(map(printable, lines))

    def _repr_html_(self) -> str:
        from html import escape

        return f"<pre>{escape(repr(self))}</pre>"

    @cached_property
    def _figures(self) -> dict[str, Any]:
        return self.model.as_json()


def solve(
    subject: str | os.PathLike[str],
    /,
    *,
    seed: str | None = None,
    progress: ReadProgress | None = None,
    **options: Value,
) -> Answer:
    """Answer a question, as `bayes-arcade solve` does. Bad input raises InputError, with the same message.

    `subject` is a game, "test", a shipped story or a scenario file. Each option of the command line is a
    keyword, with _ for -. It takes the same text, or a number, a path, a list or a dict; a flag takes True.
    `progress` is told how many of a data file's characters have been read, and how many there are.

    >>> round(solve("die", rolls=[6, 5, 5]).posterior["d6"], 3)
    0.537
    """
    name = os.fspath(subject)
    known = {option.name: option for option in registry.known_options(name)}
    given = {keyword.replace("_", "-"): value for keyword, value in options.items() if value is not None}
    typed = {
        keyword: _texts(known[keyword], value) if keyword in known else [""]
        for keyword, value in given.items()
    }
    with at("--seed"):
        word = draws.read_seed("arcade" if seed is None else str(seed))
    checked = registry.options_of(name, {keyword: texts for keyword, texts in typed.items() if texts})
    return Answer(registry.read_model(replace(checked, progress=progress or checked.progress), word))


def _texts(option: Option, value: object) -> list[str]:
    """A value as it would be typed, once for each time that the option would be given."""
    if not option.example:
        return ["on"] if value else []
    if isinstance(value, str | os.PathLike):
        return [os.fspath(value)]
    with at(f"--{option.name}"):
        if option.example == "FILE":
            raise InputError(
                f"give a file's path, and not a {type(value).__name__}; save a table as CSV first"
            )
        if isinstance(value, Mapping):
            items = [f"{key}={'/'.join(_items(option, one))}" for key, one in value.items()]
        else:
            items = _items(option, value)
    return items if option.repeats else [", ".join(items)]


def _items(option: Option, value: object) -> list[str]:
    """Refuses whatever would lose a part of its meaning as a plain list."""
    shape = getattr(value, "shape", None)
    if isinstance(value, Mapping) or len(shape or ()) > 1:
        raise InputError(f"give a list or one column, and not a whole {type(value).__name__}")
    if shape and hasattr(value, "items"):  # a pandas Series
        is_labelled = [label for label, _ in value.items()] != list(range(shape[0]))
        if is_labelled and (option.name == "prior" or getattr(value, "name", "") in ("count", "proportion")):
            raise InputError("this Series has its meaning in its index; give a plain list, in order")
    is_several = isinstance(value, Iterable) and not isinstance(value, str) and shape != ()
    items = list(value) if is_several and isinstance(value, Iterable) else [value]
    if option.name in ("flips", "group") and any(isinstance(one, Fraction) for one in items):
        raise InputError(
            "a Fraction forgets how many trials there were; write it as text, such as '120/1000'"
        )
    if any(str(one) in ("None", "nan", "<NA>") and not isinstance(one, str) for one in items):
        raise InputError("a value is missing; fill it in, or leave it out")
    return list(map(str, items))

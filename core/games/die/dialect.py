"""How rolls are spelt in a data file."""

import re
from collections.abc import Callable, Collection, Sequence
from functools import cache

from bayes_arcade.core.errors import InputError
from bayes_arcade.core.files.data.dialect import CellReader, Dialect


class DieDialect(Dialect):
    """A face is a whole number."""

    def __init__(self, faces: int, read_rolls: Callable[[str], list[int]]) -> None:
        self.size, self._read = faces, cache(read_rolls)

    def knows(self, cell: str) -> bool:
        try:
            return cell[:1].isdecimal() and bool(self._read(cell))
        except InputError:
            return False

    def reader(self, cells: Collection[str], heading: str) -> CellReader:
        return self._read

    def events_named(self, headings: Sequence[str]) -> list[int | None]:
        return [
            int(one) - 1 if re.fullmatch(r"\d{1,4}", one) and self.knows(one) else None for one in headings
        ]

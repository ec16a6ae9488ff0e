"""How a game spells its observations in a data file."""

from collections.abc import Callable, Collection, Sequence

CellReader = Callable[[str], Sequence[int]]  # a cell's events, or an InputError


class Dialect:
    """An observation is read as an event: a number from 0 up to `size`."""

    size: int
    words: Collection[str] = ()  # its outcomes, to tell a misspelt one from a heading
    divider = "each"  # the option that takes its rows apart by a column
    is_of_one_person = False  # so that several people's rows must not be pooled
    reads_blanks = False  # as an outcome

    def knows(self, cell: str) -> bool:
        """Whether the cell holds observations. This must be quick, since every column is tried."""
        raise NotImplementedError

    def reader(self, cells: Collection[str], heading: str) -> CellReader:
        """How to read a column that holds these different cells."""
        raise NotImplementedError

    def share_known(self, cells: Sequence[str]) -> float:
        """How much of a column is observations."""
        return sum(map(self.knows, cells)) / max(len(cells), 1)

    def events_named(self, headings: Sequence[str]) -> list[int | None]:
        """The outcome that each heading names, as across a pivot table."""
        raise NotImplementedError

    def events_counted(self, headings: Sequence[str]) -> list[int | None]:
        """Likewise, where every one of them is known to head counts."""
        return self.events_named(headings)

    def remaining(self, events: Collection[int]) -> int | None:
        """The one outcome of their test that is not among these events, if there is just one."""
        return None

    def names_test(self, heading: str) -> bool:
        """Whether the heading is the name of a test, so that a blank under it means "not run"."""
        return False

    def could_be_outcome(self, cell: str, others: Collection[str]) -> bool:
        """Whether an unknown word would be read as an outcome in a column with these others."""
        return False

    def success_among(self, cells: Collection[str]) -> str:
        """The word for --success that would make these unknown words readable, if there is one."""
        return ""

    def with_success(self, word: str, failure: str) -> "Dialect":
        """The dialect under --success and --failure."""
        raise NotImplementedError

    def advice_on_gaps(self, cells: Collection[str]) -> str:
        """What else a blank among these cells might be taken for."""
        return ""

    def remark(self, cells: Collection[str], heading: str) -> str:
        """What the echo should say about how these words were taken."""
        return ""

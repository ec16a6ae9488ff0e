"""A network of hidden causes, as its file states it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from bayes_arcade.core.wording import in_a_crowd, listed, quoted

TRUTH = "truth"  # the hypothesis, as a node
MOST_IN_WORDS = 40  # rows


@dataclass(frozen=True)
class Row:
    """The log chances of a node's outcomes, where each named node has one of these outcomes."""

    when: dict[str, tuple[int, ...]]
    logs: tuple[float, ...]


@dataclass(frozen=True)
class Node:
    """The truth, a cause or a test. The first of its rows that matches counts."""

    name: str
    outcomes: tuple[str, ...]
    rows: tuple[Row, ...]

    @classmethod
    def root(cls, name: str, outcomes: Sequence[str], logs: Sequence[float]) -> "Node":
        """One that depends on nothing."""
        return cls(name, tuple(outcomes), (Row({}, tuple(logs)),))

    @cached_property
    def parents(self) -> list[str]:
        """The nodes that it depends on."""
        return list(dict.fromkeys(name for row in self.rows for name in row.when))


@dataclass(frozen=True)
class Network:
    """The tests are in the order of their scenario's."""

    truth: Node
    causes: tuple[Node, ...]
    tests: tuple[Node, ...]
    sums: dict[str, tuple[int, ...]]  # of the truth's outcomes, if they are shown in groups

    def node(self, name: str) -> Node:
        """By its name."""
        return next(node for node in (self.truth, *self.causes, *self.tests) if node.name == name)

    def place_of(self, node: Node) -> str:
        """For an error."""
        return f"{'cause' if any(node is cause for cause in self.causes) else 'test'} {quoted(node.name)}"

    def condition(self, row: Row) -> str:
        """`it is Sam and not copied`."""
        parts = []
        for name, values in row.when.items():
            outcomes = listed((self.node(name).outcomes[one] for one in values), "or")
            if any(test.name == name for test in self.tests):
                parts.append(f"{name} gave “{outcomes}”")
                continue
            plain = {"yes": name, "no": f"not {name}"} if name != TRUTH else {}
            parts.append(plain.get(outcomes, f"{'it' if name == TRUTH else name} is {outcomes}"))
        return " and ".join(parts)

    def in_words(self, node: Node) -> list[str]:
        """A line for each row, with its chances as counts. Of two outcomes, only the first is given."""
        lines = []
        for index, row in enumerate(node.rows[:MOST_IN_WORDS]):
            shown = list(zip(node.outcomes, row.logs))[: 1 if len(node.outcomes) == 2 else 12]
            chances = listed(f"“{outcome}” {in_a_crowd(math.exp(log))}" for outcome, log in shown)
            opening = ("Else if" if index else "If") + f" {self.condition(row)}" if row.when else "Else"
            lines.append(f"{opening}: {chances}." if row.when or index else f"{chances}.")
        return lines

"""The scales as the player sees them: each clue's chips, the stakes' lines, and ghost chips."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from bayes_arcade.core.inference import decisions
from bayes_arcade.core.inference.belief import Floats
from bayes_arcade.core.inference.scenario import Events
from bayes_arcade.core.play import chips
from bayes_arcade.core.play.case import Case, Help, Move
from bayes_arcade.core.play.weights import (
    Weight,
    blend,
    likeness,
    next_logs,
    outcomes_named,
    pans_of,
    weights,
)

MOST_PANS = 8
MOST_OUTCOMES = 500  # of all the tests together
PerPan = tuple[float, ...]


@dataclass(frozen=True, kw_only=True)
class Clue:
    """A row of the scales: the prior, or a clue with all its repeats."""

    key: int
    label: str
    repeats: int
    chances: PerPan  # of one such clue under each pan; none if the player must find them
    chips: PerPan  # for each repeat; none until some are put down
    is_given: bool  # put down for the player, and not to be moved
    is_ratio: bool = False  # its chances are only in proportion, with the least as 1


class Ghost(NamedTuple):
    """The chips that an outcome would bring. A pan that it rules out gets -inf."""

    outcome: str
    chips: PerPan


class Line(NamedTuple):
    """Where the best call changes, on two pans."""

    at: float  # the first pan's lead
    below: str
    above: str


@dataclass(frozen=True, kw_only=True)
class Scales:
    """They hold only what the case's help allows, and what the player has put on them."""

    help: Help
    pans: tuple[str, ...]
    out: tuple[bool, ...]  # ruled out
    clues: tuple[Clue, ...]
    ghosts: tuple[tuple[Ghost, ...], ...]  # for each test
    pays: dict[str, PerPan]  # what each call pays under each pan
    blend: tuple[PerPan, ...]  # each answer's chance under each pan; none if the pans are the answers

    @cached_property
    def stacks(self) -> PerPan:
        """All the chips on each pan."""
        return chips.above_least(
            [
                -math.inf if out else sum(clue.chips[pan] * clue.repeats for clue in self.clues if clue.chips)
                for pan, out in enumerate(self.out)
            ]
        )

    @property
    def lead(self) -> float:
        """Of the first pan over the second."""
        return self.stacks[0] - self.stacks[1]

    @property
    def chances(self) -> PerPan:
        """What the stacks make of each answer."""
        of_pans = chips.chances(self.stacks)
        return tuple(float(np.dot(shares, of_pans)) for shares in self.blend) or of_pans

    @property
    def open_clues(self) -> list[Clue]:
        """Those whose chips the player may move."""
        return [clue for clue in self.clues if not clue.is_given] if self.out.count(False) > 1 else []

    @property
    def is_loaded(self) -> bool:
        """Whether every clue has its chips."""
        return all(clue.chips for clue in self.open_clues)

    @property
    def is_used(self) -> bool:
        """Whether the player has put anything down."""
        return any(clue.chips and not clue.is_given for clue in self.clues)

    def after(self, ghost: Ghost) -> PerPan:
        """The stacks, were that outcome to come."""
        return chips.above_least([stack + more for stack, more in zip(self.stacks, ghost.chips)])

    @property
    def best_call(self) -> int:
        """By the stacks and the stakes."""
        return int(np.dot(list(self.pays.values()), chips.chances(self.stacks)).round(9).argmax())

    @property
    def risk(self) -> float:
        """What the best call gives up, on average, against knowing the truth. No clue is worth more."""
        return decisions.worth_of_certainty(np.array(list(self.pays.values())), chips.chances(self.stacks))

    @cached_property
    def lines(self) -> list[Line]:
        """On two pans: from the second's best call towards the first's, each call as it becomes the best."""
        if not self.pays or len(self.pans) != 2:
            return []
        calls, (ends, starts) = list(self.pays), np.array(list(self.pays.values())).T
        changes = decisions.changes_of_call(starts, ends)
        return [
            Line(math.log2(max(odds, 1e-300)), calls[below], calls[above]) for odds, below, above in changes
        ]

    @cached_property
    def heights_to_call(self) -> PerPan:
        """Where each pan has a call with a prize of its own: the stack that would make that call the best."""
        table = np.array(list(self.pays.values()))
        if tuple(self.pays) != self.pans or (np.sign(table) != np.eye(len(table))).any():
            return ()
        prizes = np.log2(table.diagonal())
        if not np.ptp(prizes):  # the tallest stack is the call, which needs no line
            return ()
        worths = prizes + self.stacks
        return tuple(float(np.delete(worths, pan).max() - prize) for pan, prize in enumerate(prizes))


def has_scales(case: Case) -> bool:
    """A scenario with very many answers or outcomes would not fit on them."""
    return len(pans_of(case)) <= MOST_PANS and case.scenario.first_events[-1] <= MOST_OUTCOMES


def scales_of(case: Case, events: Events, moves: Iterable[Move]) -> Scales:
    """After these events, with the chips of these moves."""
    help, rows = case.help, weights(case, events)
    is_out = np.isneginf(sum(row.logs for row in rows[1:]) + rows[0].logs)
    placed: dict[int, list[float]] = {}
    for move in moves:
        if move.kind == "chips":
            placed.setdefault(move.clue, [0.0] * len(is_out))[move.pan] = move.value

    def clue(row: Weight) -> Clue:
        true = _in_chips(np.where(is_out & (is_out.sum() < len(is_out) - 1), -np.inf, row.logs))
        is_given = help == "worked" or (not row.key and (help == "started" or max(true) == 0))
        given = true if help == "worked" else tuple(map(chips.to_half, true))
        shown = np.exp(np.minimum(row.logs - (row.logs[~is_out].min() if row.is_run else 0), 700))
        return Clue(
            key=row.key,
            label=row.label,
            repeats=row.repeats,
            chances=() if help == "head" else tuple(shown.tolist()),
            chips=given if is_given else tuple(placed.get(row.key, ())),
            is_given=is_given,
            is_ratio=row.is_run,
        )

    return Scales(
        help=help,
        pans=tuple(pans_of(case)),
        out=tuple(is_out.tolist()),
        clues=tuple(map(clue, rows)),
        ghosts=_ghosts(case, events, help),
        pays=_payoffs_by_pan(case),
        blend=blend(case) if case.pans else (),
    )


def worked(case: Case, events: Events) -> Scales:
    """With every true chip in its place."""
    return scales_of(replace(case, help="worked"), events, ())


def of_belief(names: Sequence[str], logs: Floats) -> Scales:
    """A belief as one load of chips."""
    clue = Clue(key=0, label="", repeats=1, chances=(), chips=_in_chips(logs), is_given=True)
    out = tuple(np.isneginf(logs).tolist())
    return Scales(help="worked", pans=tuple(names), out=out, clues=(clue,), ghosts=(), pays={}, blend=())


def _in_chips(logs: Floats) -> PerPan:
    return chips.above_least((logs / chips.CHIP).tolist())


def _ghosts(case: Case, events: Events, help: Help) -> tuple[tuple[Ghost, ...], ...]:
    scenario = case.scenario
    if help == "head" or not scenario.calls:
        return ((),) * len(scenario.tests)
    table, found = next_logs(case, events), []
    for test, first in zip(scenario.tests, scenario.first_events):
        alike: dict[bytes, list[int]] = {}
        for outcome in range(len(test.outcomes)):
            if table[first + outcome].max() > -np.inf:
                alike.setdefault(likeness(table[first + outcome]), []).append(outcome)
        ghosts = []
        for outcomes in alike.values():
            true = _in_chips(table[first + outcomes[0]])
            name = (
                outcomes_named([test.outcomes[one] for one in outcomes]) if len(alike) > 1 else "either way"
            )
            ghosts.append(Ghost(name, true if help == "worked" else tuple(map(chips.to_half, true))))
        found.append(tuple(ghosts))
    return tuple(found)


@lru_cache(maxsize=8)
def _payoffs_by_pan(case: Case) -> dict[str, PerPan]:
    """Nothing, unless each call pays the same throughout each pan."""
    parts = [list(part) for part in pans_of(case).values()]
    payoffs = case.scenario.payoffs
    if any(np.ptp(pays[part]) for pays in payoffs.values() for part in parts):
        return {}
    return {call: tuple(float(pays[part[0]]) for part in parts) for call, pays in payoffs.items()}

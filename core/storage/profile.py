"""A player's record, read from the store. First guesses, practice and assisted rounds are not judged."""

from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple, TextIO

import numpy as np

from bayes_arcade.core.files.csv_output import write_csv
from bayes_arcade.core.games.registry import GAMES
from bayes_arcade.core.play.levels import CASEBOOK, STORY
from bayes_arcade.core.play.slips import SLIPS
from bayes_arcade.core.storage import diagnosis
from bayes_arcade.core.storage.diagnosis import Bin, Weight
from bayes_arcade.core.storage.runs import Standing
from bayes_arcade.core.storage.store import Best, Store
from bayes_arcade.core.wording import plural


class Played(NamedTuple):
    """A finished round's row in the history."""

    finished: float
    match: int
    round: int
    game: str
    level: int
    name: str
    seed: str
    practice: bool
    assisted: bool
    score: float
    par: float
    luck: float
    loss: float
    estimate_loss: float
    shortfall: float

    @property
    def is_guess(self) -> bool:
        """Whether it was a first guess, which costs nothing. In its first revision, Base rate had none."""
        is_opening = self.game == STORY or (self.game, self.level, self.round) == (GAMES[0], 1, 0)
        return is_opening and self.shortfall == 0

    @property
    def counts(self) -> bool:
        """Whether the profile judges it."""
        return not (self.practice or self.assisted or self.is_guess)

    @property
    def when(self) -> str:
        """As ISO 8601, in UTC."""
        return datetime.fromtimestamp(self.finished, UTC).isoformat(timespec="seconds")


@dataclass(frozen=True)
class Profile:
    """All that the profile shows."""

    bests: dict[str, Best]
    history: list[Played]  # the oldest first
    bins: list[Bin]
    weights: list[Weight]
    usable: int  # how many estimates the weights rest on
    slips: list[tuple[str, int]]  # the commonest first
    standing: Standing

    @property
    def judged(self) -> list[Played]:
        """The rounds that count."""
        return [played for played in self.history if played.counts]

    @property
    def weighing(self) -> list[str]:
        """How base rates and clues are weighed, in sentences."""
        if self.weights:
            return [weight.sentence for weight in self.weights]
        return [
            f"No verdict yet: it takes {diagnosis.FEWEST_ESTIMATES} "
            "varied estimates whose exact answer is between "
            f"10% and 90%, and you have made {plural(self.usable, 'such estimate')}."
        ]


def history(store: Store) -> list[Played]:
    """Every finished round, the oldest first."""
    columns = ", ".join(
        f"results.{name}" if name in ("assisted", "score", "shortfall") else name for name in Played._fields
    )
    query = f"SELECT {columns} FROM results JOIN matches ON id = match ORDER BY finished, match, round"
    return list(map(Played._make, store.rows(query)))


def read_profile(store: Store) -> Profile:
    """Read the history, and diagnose it. A case shows its chances, so its estimates say nothing of habits."""
    played = history(store)
    telling = {(one.match, one.round) for one in played if one.counts and one.game not in CASEBOOK}
    estimates = store.rows(
        """SELECT match, round, kind IN ('chance', 'forecast'), prior, exact, answer, happened, slip
        FROM estimates"""
    )
    rows = [row[2:] for row in estimates if row[:2] in telling]
    priors, exacts, answers, happened = (
        np.array([row[1:5] for row in rows if row[0]], dtype=float).reshape(-1, 4).T
    )
    return Profile(
        bests=store.bests(),
        history=played,
        bins=diagnosis.calibration(answers, happened),
        weights=diagnosis.weights(priors, exacts, answers),
        usable=int(diagnosis.usable(priors, exacts).sum()),
        slips=Counter(row[5] for row in rows if row[5] in SLIPS).most_common(),
        standing=Standing.read(store),
    )


def write_history(store: Store, file: TextIO) -> None:
    """A row for each round, with its moves and estimates."""
    moves: dict[tuple[int, int], list[str]] = {}
    for match, round_, kind, value in store.rows(
        "SELECT match, round, kind, value FROM moves WHERE kind != 'chips' ORDER BY match, round, position"
    ):
        moves.setdefault((match, round_), []).append(
            kind if kind in ("see", "hint") else f"{kind}={value:.12g}"
        )
    asked: dict[tuple[int, int], list[str]] = {}
    for match, round_, answer, exact, slip in store.rows(
        "SELECT match, round, answer, exact, slip FROM estimates ORDER BY match, round, position"
    ):
        asked.setdefault((match, round_), []).append(f"said {answer:.6g} exact {exact:.6g} {slip}".strip())
    rows = (
        (
            one.when,
            one.match,
            one.round + 1,
            *one[3:],
            " ".join(moves.get(one[1:3], [])),
            "; ".join(asked.get(one[1:3], [])),
        )
        for one in history(store)
    )
    write_csv(file, [[*Played._fields, "moves", "estimates"], *rows])

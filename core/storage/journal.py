"""Writes a match to the store move by move, and reads it back."""

from __future__ import annotations

import sqlite3
import time
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from bayes_arcade.core.games.registry import saved_level
from bayes_arcade.core.play.case import Case, Move
from bayes_arcade.core.play.match import Match
from bayes_arcade.core.play.review import Review
from bayes_arcade.core.play.round import Round
from bayes_arcade.core.storage.packing import (
    pack_case,
    pack_review,
    pack_scenario,
    unpack_case,
    unpack_review,
)
from bayes_arcade.core.storage.store import Store, StoreError

T = TypeVar("T")


class Journal:
    """Holds a match, and saves each change before anyone can see it. What fails to save is tried again."""

    def __init__(
        self, store: Store, match: Match, saved_as: int | None = None, clock: Callable[[], float] = time.time
    ) -> None:
        self.store, self.match, self._clock = store, match, clock
        self._id = saved_as
        self._shared = 0  # rounds whose results belong to the match that this one forked from
        self._saved = match if saved_as else None

    @classmethod
    def begin(cls, store: Store, match: Match, *, any_seed: bool = False) -> Journal:
        """An unfinished match of the same kind comes first, so that quitting cannot dodge a bad round."""
        level = match.level
        for open_ in store.unfinished():
            same = (open_.game, open_.level, open_.rounds) == (level.game, level.number, level.rounds)
            if same and (any_seed or open_.seed == match.seed):
                journal = cls.resume(store, open_.id)
                scenarios = (pack_scenario(one.round.case.scenario) for one in (match, journal.match))
                if not level.is_scenario or len(set(scenarios)) == 1:
                    return journal
        seen = store.has_seen(level.game, level.number, level.name, match.seed)
        return cls(store, replace(match, practice=match.practice or seen))

    @classmethod
    def resume(cls, store: Store, match_id: int) -> Journal:
        """A stored match, with its finished rounds read and its last one replayed."""
        found = store.rows(
            "SELECT game, level, name, seed, rounds, practice, revision FROM matches WHERE id = ?", [match_id]
        )
        if not found:
            raise StoreError("That match has been erased.")
        game, number, name, seed, length, practice, revision = found[0]
        level = saved_level(game, number, name)
        rounds, reviews = [], []
        for index, setup, saved_review in store.rows(
            "SELECT round, setup, review FROM rounds WHERE match = ? ORDER BY round", [match_id]
        ):
            case = _unpacked(store, setup, unpack_case)
            query = "SELECT kind, value, clue, pan FROM moves WHERE match = ? AND round = ? ORDER BY position"
            moves = tuple(Move(*move) for move in store.rows(query, [match_id, index]))
            if saved_review is None:
                rounds.append(Round.replay(case, moves))
            else:
                # A finished round is read, not replayed, so that no later rule can change it.
                review = _unpacked(store, saved_review, unpack_review)
                rounds.append(Round(case, review.events, moves, review.marks, review.call))
                reviews.append(review)
        match = Match(replace(level, rounds=length), seed, tuple(rounds), tuple(reviews))
        return cls(store, replace(match, practice=bool(practice), revision=revision), match_id)

    def record(self, match: Match) -> None:
        """Take the match as it now stands, and save what is new."""
        self.match = match
        self.store.save(self._save_or_fork)

    def _save_or_fork(self) -> None:
        try:
            self._save()
        except sqlite3.IntegrityError:
            # Another copy moved first in this match, or erased it. Keep both lines of play.
            self._shared = len(self._saved.reviews) if self._saved else 0
            self.match, self._id, self._saved = replace(self.match, practice=True), None, None
            self._save()

    def _save(self) -> None:
        match, saved, now = self.match, self._saved, self._clock()
        with self.store.writing() as database:
            match_id = self._id or self._insert(database, now)
            for index, round_ in enumerate(match.rounds):
                had = len(saved.rounds[index].moves) if saved and index < len(saved.rounds) else None
                if had is None:
                    database.execute(
                        "INSERT OR IGNORE INTO rounds VALUES (?, ?, ?, NULL)",
                        (match_id, index, pack_case(round_.case)),
                    )
                moves = list(enumerate(round_.moves))[had or 0 :]
                database.executemany(
                    "INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?, ?)",
                    [(match_id, index, at, *move) for at, move in moves],
                )
            for index in range(len(saved.reviews) if saved else 0, len(match.reviews)):
                key, review = (match_id, index), match.reviews[index]
                query = "UPDATE rounds SET review = coalesce(review, ?) WHERE match = ? AND round = ?"
                database.execute(query, (pack_review(review), *key))
                if index >= self._shared:
                    _insert_results(database, key, match.rounds[index].case, review, now)
            results = (
                (match.stars, match.total.score, match.total.shortfall) if match.finished else (None,) * 3
            )
            database.execute(
                (
                    "UPDATE matches SET touched = ?, done = ?, assisted = ?, revision = ?, "
                    "stars = ?, score = ?, shortfall = ? WHERE id = ? AND done <= ?"
                ),
                (
                    now,
                    len(match.reviews),
                    match.assisted,
                    match.revision,
                    *results,
                    match_id,
                    len(match.reviews),
                ),
            )
        self._id, self._saved = match_id, match

    def _insert(self, database: sqlite3.Connection, now: float) -> int:
        match, level = self.match, self.match.level
        # Checked again here, in case another copy began the same seed since this one did.
        if self.store.has_seen(level.game, level.number, level.name, match.seed):
            self.match = replace(match, practice=True)
        added = database.execute(
            (
                "INSERT INTO matches (game, level, name, seed, rounds, "
                "practice, touched) VALUES (?, ?, ?, ?, ?, ?, ?)"
            ),
            (level.game, level.number, level.name, match.seed, level.rounds, self.match.practice, now),
        )
        return added.lastrowid or 0


def _insert_results(
    database: sqlite3.Connection, key: tuple[int, int], case: Case, review: Review, now: float
) -> None:
    ledger = review.ledger
    losses = (ledger.loss, ledger.estimate_loss, ledger.shortfall)
    database.execute(
        "INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (*key, now, review.assisted, ledger.score, ledger.par, ledger.luck, *losses),
    )
    truth = case.scenario.answer_of(case.truth)
    for position, mark in enumerate(review.marks):
        asked = mark.question
        answer = mark.answer if mark.chance is None else mark.chance
        database.execute(
            "INSERT OR IGNORE INTO estimates VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                *key,
                position,
                asked.kind,
                asked.prompt,
                asked.prior,
                asked.exact,
                answer,
                asked.about == truth,
                mark.slip,
            ),
        )


def _unpacked(store: Store, packed: bytes, unpack: Callable[[bytes], T]) -> T:
    try:
        return unpack(packed)
    except ValueError:
        raise store.damaged() from None

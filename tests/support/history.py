"""Stores with a history in them."""

import random
from contextlib import closing

from bayes_arcade.core.play.bots import exact_answer
from bayes_arcade.core.play.case import Move
from bayes_arcade.core.play.review import Referee
from bayes_arcade.core.player import Player
from bayes_arcade.core.session import Session, Step
from bayes_arcade.core.storage.journal import Journal
from bayes_arcade.core.storage.store import Store


def random_move(round_, rng):
    if question := round_.question:
        if question.kind in ("choice", "count"):
            return Move("answer", rng.randrange(len(question.options) or question.most + 1))
        if question.kind == "ratio":
            return Move("answer", exact_answer(question) * 2 ** rng.uniform(-2, 2))
        return Move(
            "answer", rng.choice([0, 1, *[round(min(max(rng.gauss(question.exact, 0.15), 0), 1), 2)] * 20])
        )
    if round_.phase == "see":
        return Move("see")
    if round_.open_tests and rng.random() < 0.75:
        return Move("buy", rng.choice(round_.open_tests))
    return Move("call", rng.randrange(len(round_.case.scenario.calls)))


def perfect(round_, rng):
    if round_.question:
        return Move("answer", exact_answer(round_.question))
    if round_.phase == "see":
        return Move("see")
    advice = Referee(round_.case).coach.advise(round_.events)
    return Move("call", advice.best_call) if advice.best_test is None else Move("buy", advice.best_test)


def thoughtless(round_, rng):
    if round_.question:
        return Move("answer", {"ratio": 1, "count": 0, "choice": 0}.get(round_.question.kind, 0.5))
    return Move("see" if round_.phase == "see" else "call")


def play_match(store, level, seed, rounds=None, choose=random_move, player="", clock=lambda: 1_800_000_000.0):
    rng = random.Random(f"{level.key} {seed}{player}")
    match = Player(store).start(level, seed).match
    session = Session(Journal(store, match, clock=clock))
    for _ in range(rounds or level.rounds):
        if session.step is Step.DEBRIEF:
            session.go_on()
        while session.step is Step.MOVE:
            session.move(choose(session.match.round, rng))
        session.finish_round(session.review())
    return session


def finish(session, seed):
    """Play a session's round to its debrief, at random."""
    rng = random.Random(seed)
    while session.step is Step.MOVE:
        session.move(random_move(session.match.round, rng))
    session.finish_round(session.review())
    return session


def fill(path, levels, rounds):
    """Play each level once, then copy those matches until there are enough rounds."""
    with closing(Store(path)) as store:
        for level in levels:
            play_match(store, level, "first")
        while store.rows("SELECT count(*) FROM results")[0][0] < rounds:
            (top,) = store.rows("SELECT max(id) FROM matches")[0]
            with store.writing() as database:
                for table, key in [
                    ("matches", "id"),
                    *((name, "match") for name in ("rounds", "moves", "results", "estimates")),
                ]:
                    rest = [name for _, name, *_ in database.execute(f"PRAGMA table_info({table})")][1:]
                    database.execute(
                        f"INSERT INTO {table} SELECT {key} + {top}, "
                        f"{', '.join(rest)} FROM {table} WHERE {key} <= {len(levels)}"
                    )

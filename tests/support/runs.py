"""Runs of the circuit, set up at a chosen table or played by a bot."""

import random

from msgspec.structs import replace

from bayes_arcade.core.circuit import dealing
from bayes_arcade.core.circuit.content import content
from bayes_arcade.core.circuit.saving import Logbook
from bayes_arcade.core.circuit.seat import get_up, with_sitting
from bayes_arcade.core.circuit.session import RunSession
from tests.balance import bots


def seated(seed, *, boss=None, charms=(), cards=(), deck=0, stakes=1, **state):
    """At a table of the last act, or at this boss's."""
    run = dealing.new_run(seed, content().decks[deck], stakes)
    past = get_up(with_sitting(run, bots.RANDOM.at_table(run.sitting, random.Random(seed)))).sitting
    held = tuple(charm for charm in content().charms if charm.name in charms)
    run = replace(
        run, deck=tuple(map(content().card, cards)) or run.deck, charms=held, sittings=(past,) * 9, **state
    )
    route = dealing.routes(run)[0]
    if boss:
        host = next(host for host in content().bosses if host.name == boss)
        run = replace(run, sittings=(past,) * 7)
        route = replace(route, host=host, bag=route.bag[: host.dice], risk=4)
    return replace(run, sittings=(*run.sittings, dealing.sit(run, route)))


def stored(store, run):
    """A session of this run, saved as it stands."""
    logbook = Logbook(store, run, practice=False)
    logbook.record(run)
    return RunSession(logbook)


def reach(bot, seed, stage, table=None, **start):
    """The run as a bot first has it at this stage, of this table."""
    return next(
        run for run in bot.steps(seed, **start) if run.stage == stage and table in (None, len(run.sittings))
    )

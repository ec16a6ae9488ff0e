"""What each card and charm is worth: the par that it adds over the rest of a run, against its price."""

from statistics import fmean, stdev
from typing import NamedTuple

from msgspec.structs import replace

from bayes_arcade.core.circuit import dealing, shop
from bayes_arcade.core.circuit.cards import Card
from bayes_arcade.core.circuit.content import content
from bayes_arcade.core.circuit.table import Table
from bayes_arcade.core.inference.coach import Coach
from bayes_arcade.core.storage.runs import TABLES
from tests.balance.bots import BUILDS, SPLITTER

# With fewer tables left than this, hardly anything is worth its price, which would prove nothing.
FEWEST_LEFT = 4
WARES = (*content().cards_for_sale, *content().charms)


class Worth(NamedTuple):
    gain: float  # in coins, at the posted price of a heart
    error: float  # its standard error
    price: int


def position(number):
    """A shop that one of the builds reached, with each deck and each visit in turn."""
    bots = list(BUILDS.values())
    bot, start = bots[number % len(bots)]
    visit = 1 + number * 3 % (TABLES - FEWEST_LEFT)
    for attempt in range(100):
        for run in bot.steps(f"wares{number}.{attempt}", **start):
            if run.stage == "shop" and len(run.sittings) == visit:
                return run
    raise LookupError(f"no run reaches shop {visit}")


def pars(run, samples):
    """At each of many tables that might be still to come."""
    found = []
    for sample in range(samples):
        played = len(run.sittings) + sample % (TABLES - len(run.sittings))
        later = replace(run, seed=f"{run.seed}/{sample}", sittings=run.sittings[:1] * played)
        seated = replace(later, sittings=(*later.sittings, dealing.sit(later, dealing.routes(later)[0])))
        found.append(Coach(Table(SPLITTER.swaps(seated).sitting.terms).scenario).advise(()).value)
    return found


def worths(number, samples):
    """Of every ware that is not already held, at one position."""
    run = position(number)
    left, without, found = TABLES - len(run.sittings), pars(run, samples), {}
    for ware in WARES:
        if ware not in run.charms:
            held = {"deck": (*run.deck, ware)} if isinstance(ware, Card) else {"charms": (*run.charms, ware)}
            gains = [after - before for after, before in zip(pars(replace(run, **held), samples), without)]
            found[ware.name] = Worth(
                left * fmean(gains), left * stdev(gains) / samples**0.5, shop.price(run, ware)
            )
    return found

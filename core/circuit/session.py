"""One run in play. The screens and line mode both drive this, and hold no rules of their own."""

from __future__ import annotations

from msgspec.structs import replace

from bayes_arcade.core.circuit import dealing, shop, unlocks
from bayes_arcade.core.circuit.content import Charm, Deck
from bayes_arcade.core.circuit.run import Run, Service, Sitting
from bayes_arcade.core.circuit.saving import Logbook
from bayes_arcade.core.circuit.seat import Seat, get_up, with_sitting
from bayes_arcade.core.circuit.table import Luck, Table
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.storage.runs import Standing
from bayes_arcade.core.storage.store import Store

FORKED = "Another copy moved in this run first, so this one goes on as practice."
RUNS_WITH_TIPS = 2
MOST_DRAWS = 400  # in search of luck that gives a replay the same answers so far


class RunSession:
    """Every change is saved before it can be seen."""

    def __init__(self, logbook: Logbook, *, is_replay: bool = False) -> None:
        self._logbook, self.is_replay = logbook, is_replay
        self.before = Standing.read(logbook.store).without(logbook.id)
        self.seat = Seat(self.run.sitting)
        self.clean = self.standing.clean  # the shop asks for this of every ware, at every key
        self._replays = 0
        self.news = ""  # for the player, about the latest change

    @classmethod
    def begin(cls, store: Store, seed: str, deck: Deck, stakes: int) -> RunSession:
        """It is saved at once, so that a poor first hand cannot be dodged. What is locked is practice."""
        is_open = unlocks.is_open(Standing.read(store), deck, stakes)
        logbook = Logbook(store, dealing.new_run(seed, deck, stakes), practice=not is_open)
        logbook.record(logbook.run)
        return cls(logbook)

    @property
    def run(self) -> Run:
        """As it stands."""
        return self._logbook.run

    @property
    def is_practice(self) -> bool:
        """Whether it unlocks nothing."""
        return self._logbook.practice

    @property
    def has_tips(self) -> bool:
        """Whether the player is new enough to be taught."""
        return not self.is_replay and len(self.before.runs) < RUNS_WITH_TIPS

    @property
    def standing(self) -> Standing:
        """With this run as it stands, even if it could not be saved."""
        return Standing([*self.before.runs, self._logbook.row])

    def play(self, card: int, fist: int = 0) -> None:
        """Ask a card's question."""
        self._record(with_sitting(self.run, self._seated().play(card, fist)))

    def swap(self, card: int) -> None:
        """Change a card for the next in the deck."""
        self._seated()
        self._record(with_sitting(self.run, dealing.swapped(self.run, card)))

    def call(self, call: int) -> None:
        """Name the die."""
        self._record(with_sitting(self.run, self._seated().call(call)))

    def go_on(self) -> None:
        """Leave a reveal."""
        if self.run.stage != "reveal":
            raise InputError("Name the die first.")
        self._record(replace(self.run, stage="over") if self.is_replay else get_up(self.run))

    def buy(self, item: shop.Ware | Service, card: int = 0) -> None:
        """In the shop."""
        self._record(shop.buy(self.run, item, self.clean, card))

    def sell(self, charm: Charm) -> None:
        """In the shop."""
        self._record(shop.sell(self.run, charm))

    def leave(self, route: int) -> None:
        """The shop, for one of the next tables."""
        self._record(shop.leave(self.run, route))

    def give_up(self) -> None:
        """End the run. Its clean tables still count."""
        self._record(replace(self.run, stage="over", shop=None))

    def replay(self, table: int, step: int) -> RunSession:
        """A finished table from just before one of its moves, with the die drawn afresh. Nothing is kept."""
        old = self.run.sittings[table]
        played, hidden = old.played[:step], Table(old.terms)

        def answers(luck: Luck) -> list[bool]:
            return [hidden.says_yes(hidden.plays[test], luck) for test in played]

        self._replays += 1
        lucks = (
            dealing.draw_luck(old.terms, self.run.seed, "replay", self._replays, tried)
            for tried in range(MOST_DRAWS)
        )
        luck = next((luck for luck in lucks if answers(luck) == answers(old.luck)), old.luck)
        again = Sitting(terms=old.terms, luck=luck, played=played)
        sittings = (*self.run.sittings[:table], again)
        run = replace(self.run, stage="table", hearts=old.terms.hearts, charms=(), sittings=sittings)
        return RunSession(Logbook(Store(), run, practice=True), is_replay=True)

    def _seated(self) -> Seat:
        if self.run.stage != "table":
            raise InputError("No table is in play now.")
        return self.seat

    def _record(self, run: Run) -> None:
        was_practice = self.is_practice
        self._logbook.record(run)
        self.seat, self.clean = Seat(run.sitting), self.standing.clean
        self.news = FORKED if self.is_practice != was_practice else ""

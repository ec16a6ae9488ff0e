"""The end of a run: whether the player was robbed, the moves that cost most, and what has been unlocked."""

from dataclasses import dataclass
from typing import NamedTuple

from bayes_arcade.core.circuit import unlocks
from bayes_arcade.core.circuit.content import HEART
from bayes_arcade.core.circuit.review import Graded, hearts
from bayes_arcade.core.circuit.run import act_of
from bayes_arcade.core.circuit.session import RunSession
from bayes_arcade.core.storage.runs import RunRow
from bayes_arcade.core.wording import listed, plural, points

MOST_REPLAYS = 3
# In hearts: less skill than this is not worth a word, and less luck is ordinary.
SLIGHT, ORDINARY = 0.15, 0.75
STEEP = 0.4  # hearts a table, at which four do not last a run
WELL_PLAYED = 0.15  # the share by which such play may lose more than perfect play


class Regret(NamedTuple):
    """A move to replay."""

    table: int  # from 0
    step: int
    move: Graded

    @property
    def text(self) -> str:
        """One line."""
        move = self.move
        return f"Table {self.table + 1}: {move.move} lost {points(move.loss)} coins to {move.best}"


@dataclass(frozen=True)
class Ending:
    """Of a run that is over."""

    session: RunSession

    @property
    def row(self) -> RunRow:
        """Its totals."""
        return self.session.standing.runs[-1]

    @property
    def headline(self) -> str:
        """It always starts `Run over`."""
        run = self.session.run
        table, posting = len(run.sittings), run.sitting.terms.posting
        if run.is_won:
            return f"Run over: you beat the circuit, with {hearts(run.hearts / HEART)} left."
        if run.hearts > 0:
            return f"Run over: you gave up after {plural(len(run.reviews), 'table')}."
        boss = f", to {posting.host.name}" if posting.is_boss else ""
        return f"Run over: out in act {act_of(table)}, at table {table}{boss}."

    @property
    def account(self) -> list[tuple[str, float]]:
        """In hearts."""
        row, is_mended = self.row, any(sitting.damage < 0 for sitting in self.session.run.sittings)
        return [
            ("Perfect play should lose", row.hearts_perfect),
            ("Your play should lose", row.hearts_expected),
            ("You lost, less mending" if is_mended else "You lost", row.hearts_lost),
        ]

    @property
    def verdict(self) -> str:
        """How much was luck, and how much skill."""
        row = self.row
        if not row.tables:
            return "No table was finished, so there is nothing to judge."
        perfect, expected, lost = (round(amount, 1) for _, amount in self.account)  # as they are shown
        luck, skill = lost - expected, expected - perfect
        loss = sum(review.loss for review in self.session.run.reviews)
        of_skill = f"Your moves cost {hearts(skill)}."
        if skill < SLIGHT:
            of_skill = "Your play was perfect."
            if skill <= -0.05:
                of_skill = f"You played safer than was worth it, by {plural(round(loss + 1e-9), 'coin')}."
            elif loss >= 0.5:
                of_skill = f"Your moves cost next to no hearts, and {plural(round(loss + 1e-9), 'coin')}."
        if abs(luck) < ORDINARY:
            return f"{of_skill} Your luck was ordinary."
        if luck < 0:
            return f"{of_skill} Good luck spared you {hearts(-luck)}."
        # Nearly every lost run was unlucky too, so only good play may call that robbery.
        is_robbed = row.outcome == "lost" and not self.odds and skill < WELL_PLAYED * row.hearts_perfect
        return f"{of_skill} {'You were robbed: bad' if is_robbed else 'Bad'} luck cost {hearts(luck)}."

    @property
    def odds(self) -> str:
        """Of a lost run whose deck and tables, which no grade covers, were against even perfect play."""
        row, sittings = self.row, self.session.run.sittings
        at_high_tables = sum(one.damage for one in sittings if one.terms.posting.is_high) / HEART
        if row.outcome != "lost":
            return ""
        if at_high_tables >= row.hearts_lost / 2:
            return f"High tables, which you chose, took {hearts(at_high_tables)}."
        if row.hearts_perfect / row.tables > STEEP:
            return (
                "Even perfect play would have struggled: a stronger deck, or easier bags, shortens its bar."
            )
        return ""

    @property
    def regrets(self) -> list[Regret]:
        """The costliest first."""
        moves = (
            Regret(table, step, move)
            for table, review in enumerate(self.session.run.reviews)
            for step, move in enumerate(review.moves)
            if move.grade != "best"
        )
        return sorted(moves, key=lambda regret: -regret.move.loss)[:MOST_REPLAYS]

    @property
    def clean(self) -> str:
        """What the run earned."""
        tables = plural(self.row.tables, "table")
        text = f"{self.row.clean} of {tables} clean: played with no mistake, whatever the luck."
        return f"{text} Practice unlocks nothing." if self.session.is_practice else text

    @property
    def unlocked(self) -> str:
        """Empty if nothing was. A run looked at again is set against those before it."""
        row, standing = self.row, self.session.before
        earlier = standing._replace(runs=[run for run in standing.runs if run.id < row.id or not row.id])
        had = unlocks.opened(earlier)
        new = [one for one in unlocks.opened(earlier._replace(runs=[*earlier.runs, row])) if one not in had]
        return f"This run unlocked {listed(new)}!" if new else ""

    @property
    def ahead(self) -> str:
        """What unlocks next, if anything."""
        goals = unlocks.still_to_open(self.session.standing)
        return f"Next: {'; '.join(goals)}." if goals else ""

"""A closed case: what really happened, a review of its hours, and a result to share."""

import math
from dataclasses import dataclass

from bayes_arcade.core.casebook.dealer import Props
from bayes_arcade.core.draws import shown
from bayes_arcade.core.play.dealer import read_props
from bayes_arcade.core.play.debrief import Debrief
from bayes_arcade.core.play.levels import DAILY
from bayes_arcade.core.play.review import grade
from bayes_arcade.core.wording import hours, how_often, points

SQUARES = {"best": "🟩", "fine": "🟨", "mistake": "🟧", "blunder": "🟥"}
LETTERS = {"best": "#", "fine": "+", "mistake": "-", "blunder": "x"}  # where there is only ASCII
FLUKE = 0.2  # a finding that the truth gives less often than this was misleading


@dataclass(frozen=True)
class Ending:
    """Of a case's one round."""

    debrief: Debrief

    @property
    def is_right(self) -> bool:
        """Whether no call would have paid more, as things turned out."""
        case = self.debrief.case
        pays = case.scenario.payoff_table[:, case.truth]
        return bool(pays[self.debrief.review.call or 0] == pays.max())

    @property
    def verdict(self) -> str:
        """The first line of the ending."""
        scenario = self.debrief.case.scenario
        call = scenario.calls[self.debrief.review.call or 0]
        chosen = f"accused {call}" if call in scenario.answers else f"chose “{call}”"
        return f"Case closed. You {chosen}, and you were {'right' if self.is_right else 'wrong'}."

    def truth(self) -> list[str]:
        """Who did it, what lay behind the witnesses, and any finding that was a fluke."""
        case = self.debrief.case
        scenario, props = case.scenario, read_props(case.props, Props)
        lines = [props.endings[scenario.answer_of(case.truth)]]
        causes = zip(scenario.network.causes if scenario.network else (), props.causes)
        outcomes = [(scenario.worlds[node.name][case.truth], node, prose) for node, prose in causes]
        for outcome, node, prose in sorted(outcomes, key=lambda one: one[0]):
            lines.append(prose.says[outcome] if prose.says else f"{node.name}: {node.outcomes[outcome]}.")
        for event in self.debrief.review.events:
            (test, outcome), chance = scenario.split(event), math.exp(scenario.log_chances[event, case.truth])
            if chance < FLUKE and len(scenario.tests[test].outcomes) == 2:
                own = "" if outcome else props.tests[test].fluke
                lines.append(
                    own or f"Mere chance gave “{scenario.describe(event)}”, as it does {how_often(chance)}."
                )
        return lines

    def when(self, step: int) -> str:
        """The hours that the lead after so many observations took: `Hour 1` or `Hours 2-3`."""
        scenario, events = self.debrief.case.scenario, self.debrief.review.events
        if scenario.hours is None or step >= len(events):
            return ""
        start, end = (
            scenario.hours - scenario.hours_left(scenario.counts(events[:seen])) for seen in (step, step + 1)
        )
        return f"Hours {start + 1:g}-{end:g}" if end - start > 1 else f"Hour {math.ceil(end)}"

    def wasted(self) -> str:
        """The worst use of an hour, and any fault in how it ended."""
        scenario, review = self.debrief.case.scenario, self.debrief.review
        *leads, last = review.decisions
        worst, lines = max(leads, key=lambda decision: decision.loss, default=None), []
        if worst and worst.grade in ("mistake", "blunder"):
            place = self.when(worst.step) or "One move"
            verb = "were" if place.startswith("Hours") else "was"
            lines.append(f"{place} {verb} wasted on “{worst.move}”.")
            lines.append(f"“{worst.best}” was worth {points(worst.loss)} points more.")
        if last.grade != "best" and last.best in map(scenario.test_name, range(len(scenario.tests))):
            left = scenario.hours_left(scenario.counts(review.events))
            unused = f"You left {hours(left)} unused" if math.isfinite(left) else "You stopped too soon"
            lines.append(f"{unused}, with “{last.best}” still to try.")
        elif last.grade != "best":
            lines.append(f"The evidence pointed to “{last.best.removeprefix('call ')}”.")
        return " ".join(lines) or "No hour was wasted."

    @property
    def grades(self) -> list[str]:
        """Of each move, and then of the estimate."""
        review = self.debrief.review
        return [*(one.grade for one in review.decisions), *(grade(mark.loss) for mark in review.marks)]

    def result(self, streak: int, *, ascii_only: bool = False) -> list[str]:
        """A few lines with no spoiler: a square for each move's grade, and then skill and luck."""
        match, review = self.debrief.match, self.debrief.review
        what = (
            f"daily {match.seed}"
            if match.level.game == DAILY
            else f"{match.level.name}, seed {shown(match.seed)}"
        )
        notes = [f"streak {streak}"] if streak and match.level.game == DAILY and not match.practice else []
        notes += ["practice"] if match.practice else []
        notes += ["with a hint"] if review.assisted else []
        skill = max(100 - review.ledger.shortfall, 0)
        return [
            ", ".join([f"Bayes Arcade {what}", *notes]),
            "".join((LETTERS if ascii_only else SQUARES)[one] for one in self.grades)
            + (" solved" if self.is_right else " missed"),
            f"skill {skill:.0f}/100, luck {round(review.ledger.luck):+}",
        ]

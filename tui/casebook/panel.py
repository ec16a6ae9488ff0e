"""A case's voice, which the board and line mode share."""

from bayes_arcade.core.casebook.dealer import Props
from bayes_arcade.core.play import chips, weighing
from bayes_arcade.core.play.dealer import read_props
from bayes_arcade.core.play.view import View
from bayes_arcade.core.wording import in_a_crowd, listed, opening, tally
from bayes_arcade.tui.games.generic.panel import Cursor, Panel


class CasePanel(Panel):
    """Up and down go through the leads, and left and right through the suspects."""

    unit = "witness"
    buy = "ask"

    def arrows(self, view: View) -> tuple[str, str]:
        return "who", "lead" if leads(view) else ""

    def point(self, view: View, cursor: Cursor, *, across: int = 0, down: int = 0) -> None:
        if down and (listed_leads := leads(view)):
            at = listed_leads.index(cursor.test) if cursor.test in listed_leads else 0
            cursor.test = listed_leads[(at + down) % len(listed_leads)]
        if across:
            start = cursor.call if cursor.call is not None else -(across > 0)
            cursor.call = (start + across) % len(view.calls)

    def how_to_call(self, view: View) -> str:
        return "Choose whom to accuse with ← or →, then press enter."

    def forgets_call(self, view: View, call: int) -> bool:
        """A lead may have changed everything."""
        return True

    def next_test(self, view: View, test: int) -> int:
        """It stays where it was, so that a second press of space cannot spend an hour."""
        return test

    def heard(self, view: View) -> str:
        test, outcome = view.seen[-1]
        says = props(view).tests[test].says
        return says[outcome] if says else super().heard(view)

    def facts(self, view: View) -> list[str]:
        return [*people(view), *self.chances(view)]

    def chances(self, view: View) -> list[str]:
        """Every one that the coach knows."""
        lines = [" ".join(cause_in_words(view, cause)) for cause in range(len(view.causes))]
        lines += [" ".join(lead_in_words(view, test)) for test in range(len(view.offers))]
        if tuple(view.calls) != view.answers:
            lines += super().facts(view)[-len(view.calls) :]
        return lines


def props(view: View) -> Props:
    """The case's words."""
    return read_props(view.props, Props)


def people(view: View) -> list[str]:
    """Who each suspect is, and how likely before any evidence."""
    return [
        f"{name}{f', {who}' if who else ''}: {tally(100 * chance)} in 100 at first."
        for name, who, chance in zip(view.answers, props(view).people, view.curve[0])
    ]


def leads(view: View) -> list[int]:
    """The tests that are not part of the opening."""
    heard = {test for test, _ in view.seen[: props(view).opening]}
    return [test for test, offer in enumerate(view.offers) if test not in heard or offer.is_open]


def lead_in_words(view: View, test: int) -> list[str]:
    """What a test is, and then every one of its chances."""
    offer = view.offers[test]
    rows = list(offer.rows)
    for outcome in range(0 if rows else min(len(offer.outcomes) - 1, 12)):
        counts = (f"{in_a_crowd(p)} if {name}" for name, p in zip(view.answers, offer.chances[outcome]))
        rows.append(f"“{offer.outcomes[outcome]}”: {listed(counts)}.")
    heading = f"{opening(offer.name)}{offer.terms}."
    return [f"{heading} {props(view).tests[test].about}".strip(), *rows]


def cause_in_words(view: View, place: int) -> list[str]:
    """What a hidden cause is, and then every one of its chances."""
    cause = view.causes[place]
    return [f"Hidden: {cause.name}. {props(view).causes[place].about}".strip(), *cause.rows]


def futures(view: View, test: int) -> str:
    """Who would lead after each of a lead's outcomes."""
    if not view.scales or not view.offers[test].is_open:
        return ""
    scales = view.scales
    return " · ".join(
        f"if {ghost.outcome} → {weighing.share(scales.pans, scales.after(ghost))}"
        for ghost in scales.ghosts[test][:3]
    )


def causes_now(view: View) -> list[tuple[str, float]]:
    """Each hidden cause's first outcome, with its chance."""
    firsts = [(cause, *next(iter(cause.chances.items()))) for cause in view.causes]
    return [
        (cause.name if name == "yes" else f"{cause.name}: {name}", chance) for cause, name, chance in firsts
    ]


def causes_in_words(view: View, width: int = 10_000) -> str:
    """On one line: as many as fit."""
    parts = [f"{name} {chips.whole_percent(chance)}" for name, chance in causes_now(view)]
    while len(" · ".join(parts)) > width:
        parts.pop()
    return " · ".join(parts)


PANEL = CasePanel()

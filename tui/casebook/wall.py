"""The wall of a case: a card for each suspect, and a thread from each clue to the one that it bears on."""

from collections.abc import Callable
from functools import partial

from bayes_arcade.core import draws
from bayes_arcade.core.play import chips
from bayes_arcade.core.play.view import View
from bayes_arcade.core.wording import shortened
from bayes_arcade.tui.casebook.panel import props
from bayes_arcade.tui.drawing import beam, controls
from bayes_arcade.tui.drawing.canvas import Area
from bayes_arcade.tui.drawing.palette import Ink, hue

SLACK = 0.25  # chips: a clue worth less has no thread
_HATS = (" ,,, ", "_███_", " ~~~ ", "╭───╮", "_▄▄▄_", " ╱^╲ ", "(@@@)", " ''' ")
_EYES = ("o o", "• •", "- -", "O o", "□-□", "^ ^", "° °", "¬ ¬")


def card_rows(area: Area) -> int:
    """A roomy wall's cards say who each suspect is."""
    return 11 if area.height > 24 and area.width > 74 else 6


def cards(area: Area, view: View, chosen: int | None, choose: Callable[[int], None] | None = None) -> None:
    """The culprit shows once the view has its truth. While a question is up, the chances are covered."""
    pitch, people = area.width // len(view.answers), props(view).people
    hats, eyes = (draws.shuffled(parts, *view.answers) for parts in (_HATS, _EYES))
    for suspect, name in enumerate(view.answers):
        place, ink = area.part(suspect * pitch, 0, pitch), hue(suspect)
        controls.framed(place)
        card, chance = place.part(1, 0, pitch - 2), view.curve[-1][suspect]
        label = shortened(name, card.width)
        place.middle(
            0, f"[{label}]" if suspect == chosen else label, Ink.CHOSEN if suspect == chosen else ink
        )
        card.middle(1, hats[suspect], ink)
        card.middle(2, "(x x)" if name == view.truth else f"({eyes[suspect]})", ink)
        if area.height > 6:
            card.middle(3, "╭┴─┴╮", ink)
            card.part(1, 4, card.width - 2, area.height - 7).paragraph(people[suspect], Ink.DIM)
        if view.prompt:
            card.middle(area.height - 2, "?", Ink.DIM)
        else:
            card.text(0, area.height - 3, "·" * card.width, Ink.FAINT)
            card.text(0, area.height - 3, controls.bar(chance, card.width), ink)
            share = chips.whole_percent(chance)
            card.middle(area.height - 2, f"{share[:-1]} in 100" if card.width > 11 else share, Ink.STRONG)
        if name == view.truth:
            card.middle(area.height - 1, "GUILTY", Ink.ALERT)
        if choose:
            place.on_click(partial(choose, suspect))


def threads(area: Area, view: View) -> None:
    """A string hangs from each card. Full chips tell against its suspect, and hollow ones in their favour."""
    pitch = area.width // len(view.answers)
    for suspect in range(len(view.answers)):
        area.block(suspect * pitch + pitch // 2, 0, "┊" * area.height, Ink.FAINT)
    clues = list(zip(view.seen, view.threads))[-area.height :]
    spacing = controls.spacing(len(clues), area.height)
    for row, ((test, outcome), thread) in enumerate(clues):
        line, offer = area.row(row * spacing + spacing - 1), view.offers[test]
        x, is_slack = thread.answer * pitch + pitch // 2, abs(thread.chips) < SLACK
        pin = "~" if is_slack else beam.pile(max(abs(thread.chips), 0.5), 5, is_ghost=thread.chips < 0)
        ink = Ink.DIM if is_slack else hue(thread.answer)
        label = f"{offer.name}{'' if offer.name.endswith('?') else ':'} {offer.outcomes[outcome]}"
        is_left = x > area.width // 2
        room = (x + 1 if is_left else area.width - x) - len(pin) - 2
        shorter = (label, label.removeprefix("the "), offer.name, offer.name.removeprefix("the "))
        label = next((one for one in shorter if len(one) <= room), shortened(shorter[-1], room))
        words = Ink.STRONG if row == len(clues) - 1 else Ink.TEXT
        spans = [(pin, ink), ("─ " if not is_left else " ─", ink), (label, Ink.DIM if is_slack else words)]
        line.spans(x + 1 - len(pin) - 2 - len(label) if is_left else x, 0, *spans[:: -1 if is_left else 1])

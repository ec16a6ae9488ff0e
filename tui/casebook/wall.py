"""The wall of a case: a card for each suspect, and a thread from each clue to the one that it bears on."""

from collections.abc import Callable
from functools import partial

from bayes_arcade.core import draws
from bayes_arcade.core.play import chips
from bayes_arcade.core.play.view import View
from bayes_arcade.core.wording import shortened
from bayes_arcade.tui.casebook.panel import props
from bayes_arcade.tui.drawing import beam, controls
from bayes_arcade.tui.drawing.canvas import Area, InkedText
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
    spacing = controls.spacing(len(clues), area.height - 1)
    for row, ((test, outcome), thread) in enumerate(clues):
        line, offer = area.row(row * spacing + spacing - 1), view.offers[test]
        x, is_slack = thread.answer * pitch + pitch // 2, abs(thread.chips) < SLACK
        pin = "~" if is_slack else beam.pile(max(abs(thread.chips), 0.5), 5, is_ghost=thread.chips < 0)
        ink = Ink.DIM if is_slack else hue(thread.answer)
        words = Ink.DIM if is_slack else (Ink.TEXT, Ink.STRONG)[row == len(clues) - 1]
        _pin(line, x, (pin, ink), (offer.name, offer.outcomes[outcome]), words)


def _pin(area: Area, x: int, pin: InkedText, clue: tuple[str, str], ink: int) -> None:
    """The label goes to the right of the pin, or else to the left, or else half on each side."""
    (name, outcome), size = clue, len(pin[0])
    label = f"{name}{'' if name.endswith('?') else ':'} {outcome}"
    if x + size + 2 + len(label) <= area.width:
        area.spans(x, 0, pin, ("─ ", pin[1]), (label, ink))
    elif len(label) + 2 + size <= x + 1:
        area.spans(x - 1 - size - len(label), 0, (label, ink), (" ─", pin[1]), pin)
    else:
        start = min(max(x - len(name) - 1, 0), max(area.width - len(name) - size - len(outcome) - 2, 0))
        area.spans(start, 0, (f"{name} ", ink), pin, (f" {outcome}", ink))

"""The parts of a table: its host, the bag, the hand, the curve and, at the end, the moves."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from bayes_arcade.core.circuit.cards import Card
from bayes_arcade.core.circuit.seat import Position, Preview, Seat
from bayes_arcade.core.circuit.table import FISTS, Posting
from bayes_arcade.core.play import chips
from bayes_arcade.core.play.chips import whole_percent
from bayes_arcade.core.wording import points
from bayes_arcade.tui.circuit import art, words
from bayes_arcade.tui.drawing import beam, controls, plots
from bayes_arcade.tui.drawing.canvas import Area, wrapped
from bayes_arcade.tui.drawing.chart import PERCENT, Axis, Chart, Curve
from bayes_arcade.tui.drawing.palette import GRADE_INKS, Ink, hue

UNDER_A_DIE = 3  # rows: its bar, its chance of a yes, and one more
WIDEST_DIE, WIDEST_CARD = 20, 22
TALLEST_STACK = 8  # chips
_TUMBLING = "◰◳◲◱"


class Felt(NamedTuple):
    """Where things go. The last three are empty in a small window."""

    purse: Area
    host: Area
    dice: Area
    curve: Area
    hand: Area
    talk: Area
    road: Area
    notes: Area
    cup: Area


def arrange(area: Area, dice: int, *, is_large: bool) -> Felt:
    """Spare rows go to larger dice and cards, and then to air."""
    nowhere, side = area.part(height=0), area.part(height=0)
    if is_large:
        area, side = area.beside(-min(area.width // 4 + 4, 56))
    air = 1 if area.height > 29 else 0
    die_rows = next(rows for least, rows in ((40, 9), (27, 7), (0, 5)) if area.height >= least)
    purse, rest = area.part(y=air).above(1, gap=air)
    host, rest = rest.above(4 if area.height > 20 else 3, gap=air)
    bag, rest = rest.above(die_rows + UNDER_A_DIE, gap=air)
    hand, talk = rest.above(min(rest.height - (2 if area.height > 21 else 1) - air, 17), gap=air)
    if is_large:
        road, rest = side.part(y=1).above(1, gap=1)
        curve, notes = rest.above(hand.y - rest.y - 1, gap=1)
        tiles, cup = bag.beside(min(dice * (WIDEST_DIE + 1), bag.width), gap=0)
        return Felt(purse, host, tiles, curve, hand=hand, talk=talk, road=road, notes=notes, cup=cup)
    pitch = max(min((bag.width - 24) // dice, die_rows * 2 + 4), 12)
    tiles, curve = bag.beside(pitch * dice, gap=0)
    return Felt(purse, host, tiles, curve, hand=hand, talk=talk, road=nowhere, notes=nowhere, cup=nowhere)


def host(area: Area, posting: Posting, line: str) -> Area:
    """A face and its line. Returns the room beside the face, under the line."""
    ink = Ink.BAD if posting.is_boss else Ink.DIM
    area.block(0, 0, posting.host.face.splitlines(), ink)
    beside = area.part(11)
    name = f"{posting.host.name}: " if len(posting.host.name) + len(line) + 4 <= beside.width else ""
    beside.spans(0, 0, (name, ink), (f"“{line}”", Ink.STRONG))
    return beside.part(y=1)


class Bag(NamedTuple):
    """How the dice are to be shown."""

    chances: Sequence[float]
    chosen: int | None = None
    card: Card | None = None
    preview: Preview | None = None
    fist: int = 0
    truth: int | None = None
    call: int | None = None


def dice(area: Area, position: Position, shown: Bag, click: Callable[[int], None]) -> None:
    """Each with its bar, and what the card in question would make of it."""
    posting, rules = position.terms.posting, position.terms.rules
    is_foggy = rules.fog and shown.truth is None
    for index, place in enumerate(controls.in_a_row(area, len(posting.answers), WIDEST_DIE)):
        chance = shown.chances[index]
        is_out = not chance or shown.truth not in (None, index)
        ink = Ink.FAINT if is_out else hue(index)
        tile, under = place.above(-UNDER_A_DIE)
        inside = controls.box(tile, ink, is_chosen=index == shown.chosen)
        name = tag(posting, index, posting.answers[index])
        tile.middle(0, f" {name} " if len(name) + 4 <= tile.width else name, Ink.DIM if is_out else ink)
        if index < len(posting.bag):
            art.faces(
                inside,
                posting.bag[index],
                Ink.FAINT if is_out else Ink.STRONG,
                shown.card if chance else None,
            )
        else:
            for row, line in enumerate(
                " or ".join(die.name for die in posting.coat).split(), inside.height // 2 - 1
            ):
                inside.middle(row, line, Ink.FAINT if is_out else Ink.TEXT)
        place.on_click(partial(click, index))
        if not chance:
            under.middle(0, "ruled out", Ink.DIM)
        elif is_foggy:
            # Only differences matter, so a die that is far behind must not push the rest off the top.
            stacks = chips.stacks_for(shown.chances)
            stack = stacks[index] - max(max(stacks) - TALLEST_STACK, 0)
            without = "certain" if chance == 1 else "no chips"
            under.middle(
                0, "far behind" if stack < 0 else beam.pile(stack, under.width) or without, hue(index)
            )
        else:
            figure = f"{'bag ' if rules.fists else ''}{whole_percent(chance)}"
            tile.middle(tile.height - 1, f" {figure} ", Ink.DIM if is_out else Ink.STRONG)
            under.text(0, 0, "·" * under.width, Ink.FAINT)
            under.text(0, 0, controls.bar(chance, under.width), hue(index))
        _under_die(under.part(y=1), position, shown, index)


def tag(posting: Posting, index: int, name: str) -> str:
    """A die's name, with its copies and any bounty."""
    copies = posting.copies[index] if index < len(posting.bag) else 1
    bounty, times = "$" if index == posting.wanted else "", f"{copies}×" if copies > 1 else ""
    return f"{bounty}{times}{name}"


def _under_die(area: Area, position: Position, shown: Bag, index: int) -> None:
    rules, preview, dice = position.terms.rules, shown.preview, len(position.terms.posting.bag)
    if shown.truth is not None:
        labels = [("▲ the die", Ink.GOOD)] if index == shown.truth else []
        if index == shown.call:
            labels.append(("▲ your call", Ink.GOOD if index == shown.truth else Ink.BAD))
        for row, (label, ink) in enumerate(labels):
            area.middle(row, label, ink)
        return
    if preview and (shown.chances[index] or rules.fists):
        yes = preview.by_die[index:] if index == dice else [preview.by_die[index]]
        area.middle(0, f"yes {'/'.join(map(whole_percent, yes)).replace('%/', '/')}", Ink.TEXT)
    if rules.fists:
        area.middle(
            1, f"in {FISTS[shown.fist]} {whole_percent(position.held_chances(shown.fist)[index])}", Ink.DIM
        )
    elif preview and rules.futures and not rules.fog and shown.chances[index]:
        futures = zip("YN", (preview.if_yes, preview.if_no))
        area.middle(
            1, " ".join(f"{said}{whole_percent(one[index])}" for said, one in futures if one), Ink.DIM
        )


def hand(
    area: Area, position: Position, cursor: tuple[int | None, int], frame: int, click: Callable[[int], None]
) -> None:
    """`cursor` is the chosen card and the fist. While `frame` is above 0, the latest answer tumbles."""
    chosen, fist = cursor
    answers = {answer.play.card: answer for answer in position.answers}
    names = position.terms.posting.names
    for index, place in enumerate(controls.in_a_row(area, len(position.terms.hand), WIDEST_CARD)):
        card, test = position.terms.hand[index], position.open_plays.get((index, fist))
        if place.height > 7:
            place = place.part(y=0 if index == chosen else 1, height=place.height - 1)
        rest = art.card(place, card, is_chosen=index == chosen, is_faint=test is None, corner=str(index + 1))
        place.on_click(partial(click, index))
        middle = rest.row((rest.height - 1) // 2)
        if (answer := answers.get(index)) and frame and answer is position.answers[-1]:
            middle.middle(
                0, " ".join(_TUMBLING[(frame + die) % 4] for die in range(min(card.rolls, 5))), Ink.ACCENT
            )
        elif answer:
            asked = f"{FISTS[answer.play.fist]}: " if position.terms.rules.fists else ""
            said = f"{asked}{'YES' if answer.is_yes else 'NO'}"
            middle.middle(
                0, said.center(min(rest.width, 12)), Ink.CHOSEN if answer.is_yes else Ink.BAR_STRONG
            )
        elif test is not None and rest.height >= len(names):
            rows = rest.centred(rest.width - 2, len(names))
            for die, (name, yes) in enumerate(zip(names, position.yes_chances(test))):
                ink = hue(min(die, len(position.terms.posting.bag)))
                rows.text(0, die, name, ink, width=8)
                rows.text(9, die, controls.bar(yes, max(rows.width - 14, 0)) if rows.width > 15 else "", ink)
                rows.right(die, whole_percent(yes))
        elif test is not None:
            art.columns(middle, position.yes_chances(test))


def curve(area: Area, position: Position, steps: int, futures: Preview | None) -> None:
    """The chances over the first so many cards and, with a charm, the two ways that the next may go."""
    rows, names = np.array(position.curve[: steps + 1]).T, position.terms.posting.answers
    is_roomy = area.width > 32
    most = max(position.terms.rules.plays, len(position.answers) + (1 if position.open_plays else 0))
    x = Axis(0, most, {step: str(step) for step in range(most + 1)})
    y = PERCENT if area.height > 9 else Axis(0, 1, {0: "0%", 1: "100%"})
    title = "chance after each card" if area.width > 27 else "by card"
    chart = Chart(area, title, x, y, plots.label_margin(names) if is_roomy else 0)
    inks = [hue(index) for index in range(len(names))]
    labels = names if is_roomy and steps else [""] * len(names)
    curves = plots.belief_curves(range(steps + 1), rows, labels, inks, dead=rows == 0, stub=most * plots.STUB)
    forks = [
        Curve([steps, steps + 1], [row[-1], chance], Ink.FAINT)
        for future in ((futures.if_yes, futures.if_no) if futures else ())
        for row, chance in zip(rows, future)
    ]
    chart.curves(forks + [one._replace(label="") for one in curves] if forks else curves)
    for said, future in zip("YN", (futures.if_yes, futures.if_no) if futures else ()):
        if future:
            leader = int(np.argmax(future))
            chart.mark(steps + 1, future[leader], said, hue(leader))


def cup(area: Area, frame: int) -> None:
    """It shakes while `frame` counts down."""
    if area.width > len(art.CUP[0]) + 2:
        area.centred(len(art.CUP[0]) + 2, len(art.CUP)).block((1, 0, 1, 2)[frame % 4], 0, art.CUP, Ink.DIM)


def fog(area: Area) -> None:
    """In place of the curve: how to read chips."""
    area.fill("░", Ink.FAINT)
    lines = ["chips ahead", "◐     3 to 2", *(f"{'●' * lead:<4} {2**lead:>2} to 1" for lead in range(1, 5))]
    area.centred(14, len(lines)).block(0, 0, [f" {line:<12} " for line in lines], Ink.DIM)


def moves(area: Area, seat: Seat, chosen: int, click: Callable[[int], None]) -> None:
    """A row for each, with the rolls behind its answer and its grade."""
    graded, answers = seat.sitting.review.moves if seat.sitting.review else (), seat.position.answers
    questions = [seat.table.terms.hand[answer.play.card].question for answer in answers]
    asks = controls.name_width([one.move for one in graded[: len(answers)]] or [""], 24) + 3
    rolls_at = asks + controls.name_width(questions or [""], 22) + 2
    for y, step in enumerate(controls.window(chosen, len(graded), area.height)):
        move, row = graded[step], area.row(y).part(width=100)
        row.spans(
            0, 0, controls.pointer(step == chosen), (move.move, Ink.STRONG if step == chosen else Ink.TEXT)
        )
        row.on_click(partial(click, step))
        grade = move.grade if move.grade == "best" else f"{move.grade} -{points(round(move.loss, 1))}"
        row.text(row.width - 13, 0, grade, GRADE_INKS[move.grade])
        if step < len(answers):
            rolls, how = words.working(seat, step)
            said = f"{'yes' if answers[step].is_yes else 'no':<3}"
            end = row.right(
                0, f"{how}: {said}" if how else said, Ink.BAD if how else Ink.STRONG, row.width - 15
            )
            row.text(asks, 0, questions[step], Ink.DIM)
            row.text(rolls_at, 0, rolls, Ink.TEXT, width=end - rolls_at - 1)


def notes(area: Area, entries: Sequence[tuple[str, str]], title: str) -> None:
    """Names with their meanings under them, in a frame."""
    inside, y = controls.framed(area, title), 0
    needed = sum(1 + len(wrapped(text, inside.width)) for _, text in entries)
    air = 1 if needed + len(entries) <= inside.height + 1 else 0
    for name, text in entries:
        if needed > inside.height:
            inside.text(inside.text(0, y, f"{name} ", Ink.YELLOW), y, text)
            y += 1
        else:
            inside.text(0, y, name, Ink.YELLOW)
            y = inside.paragraph(text, Ink.TEXT, y + 1) + air

"""The scales line by line: what they show, how chips are typed onto them, and the debrief's comparison."""

import re

from bayes_arcade.core import numbers
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.play import chips, weighing
from bayes_arcade.core.play.case import Move
from bayes_arcade.core.play.debrief import Debrief
from bayes_arcade.core.play.scales import Clue, Scales
from bayes_arcade.core.play.view import View
from bayes_arcade.core.wording import choices, folded, listed, quoted, rate

HOW_TO_PUT = "put 1.5 on NAME"
_PUT = re.compile(r"put\s+(\S+)\s+(?:chips?\s+)?on\s+(.+?)(?:\s+for\s+row\s+(\d+))?", re.IGNORECASE)


def scales_in_words(view: View) -> list[str]:
    """Each row, the reading, the stakes' lines, and the ghosts of the clues on offer."""
    if not (scales := view.scales):
        return ["This question has no scales."]
    lines = [f"Row {number}, {_clue_in_words(scales, clue)}." for number, clue in enumerate(scales.clues, 1)]
    lines.append(reading(view))
    for line in scales.lines:
        place = weighing.share(scales.pans, (line.at, 0), 0)
        lines.append(f"The line is at {chips.counted(line.at)}, {place}: {line.above} beyond it.")
    if view.phase == "decide" and scales.out.count(False) > 1:
        lines += [
            f"If you {'buy' if view.forecast else 'choose'} “{offer.name}”: "
            f"{'; '.join(weighing.ghost_in_words(scales, ghost) for ghost in ghosts)}."
            for offer, ghosts in list(zip(view.offers, scales.ghosts))[:20]
            if offer.is_open and ghosts
        ]
    return lines


def reading(view: View) -> str:
    """What the scales say as they stand."""
    if not (scales := view.scales):
        return ""
    text = f"The scales read: {weighing.reading(scales)}"
    if len(scales.pans) > 2 or scales.blend:
        shares = zip(view.answers, map(chips.whole_percent, scales.chances))
        text += f", so {listed(map(' '.join, shares))}"
    if scales.pays and view.phase == "decide":
        text += (
            f". Best call by them: {list(scales.pays)[scales.best_call]}, {weighing.risk_in_words(scales, 0)}"
        )
    return f"{text}."


def read_chips(scales: Scales | None, text: str) -> list[Move]:
    """`put 2 on guilty`, for the first row with no chips or else the last, or with `for row 2`."""
    if not scales or not scales.open_clues:
        raise InputError("There are no chips to put down just now.")
    if not (found := _PUT.fullmatch(text)):
        raise InputError(f"write {HOW_TO_PUT}, and add “for row 2” to choose the row")
    clue = next((clue for clue in scales.open_clues if not clue.chips), scales.open_clues[-1])
    if found[3]:
        clue = scales.clues[numbers.count(found[3], 1, len(scales.clues)) - 1]
    if clue.is_given:
        raise InputError("that row's chips were put down for you")
    names, piles = list(map(folded, scales.pans)), []
    # More pans may follow, as in `put 1 on d4 and 0.5 on d6`.
    for pile in re.split(r"(?:,|\s+and)\s+(?=[\d.]+\s+on\s)", f"{found[1]} on {found[2]}"):
        amount, name = re.split(r"\s+on\s+", pile, maxsplit=1)
        if folded(name) not in names:
            raise InputError(f"{quoted(name)} is not on the scales; {choices(name, scales.pans)}")
        if scales.out[names.index(folded(name))]:
            raise InputError(f"{quoted(name)} is ruled out, so it needs no chips")
        piles.append((names.index(folded(name)), numbers.number(amount, least=0)))
    if any(amount != chips.to_half(amount) or amount > chips.MOST for _, amount in piles):
        raise InputError(f"chips come in halves, up to {chips.MOST:g}")
    if len(names) == 2:
        return [Move("chips", sum(-amount if pan else amount for pan, amount in piles), clue.key, 0)]
    return [Move("chips", amount, clue.key, pan) for pan, amount in piles]


def comparison(debrief: Debrief) -> list[str]:
    """The player's chips beside the true ones, clue by clue."""
    if not (weighed := debrief.weighed()):
        return []
    true, lines = weighed.true, []
    for row in weighed.rows if true.out.count(False) > 1 else ():
        yours = f"; you put {weighing.chips_in_words(true, row.yours)}" if row.yours else ""
        slip = ", which is where you slipped" if row is weighed.slip else ""
        lines.append(f"Chips for {row.label}: {weighing.chips_in_words(true, row.true)}{yours}{slip}.")
    lines.append(f"In all: {weighing.reading(true)}.")
    if weighed.perfect:
        lines.append(f"Perfect play stopped at: {weighing.reading(weighed.perfect)}.")
    return lines


def _clue_in_words(scales: Scales, clue: Clue) -> str:
    living = [pan for pan, out in enumerate(scales.out) if not out]
    worded = "×{:.3g}".format if clue.is_ratio else rate
    chances = listed(f"{scales.pans[pan]} {worded(clue.chances[pan])}" for pan in living if clue.chances)
    placed = f"chips {weighing.chips_in_words(scales, clue.chips)}" if clue.chips else "no chips yet"
    each = " each time" if clue.chips and clue.repeats > 1 else ""
    return f"{weighing.label(clue)}{f' ({chances})' if chances else ''}: {placed}{each}"

"""Dice, cards, charms, hearts and the road, at whatever size they are given."""

from collections.abc import Sequence

from bayes_arcade.core.circuit.cards import Card, Die
from bayes_arcade.core.circuit.content import HEART, TABLES_AN_ACT, Charm
from bayes_arcade.core.circuit.dealing import power
from bayes_arcade.core.circuit.run import Run
from bayes_arcade.core.storage.runs import TABLES
from bayes_arcade.core.wording import plural, points
from bayes_arcade.tui.circuit import words
from bayes_arcade.tui.drawing import controls
from bayes_arcade.tui.drawing.canvas import Area, InkedText, wrapped
from bayes_arcade.tui.drawing.palette import Ink, hue

SUITS = {"high": ("▲", Ink.RED), "low": ("▼", Ink.BLUE), "number": ("◆", Ink.GREEN), "shape": ("■", Ink.PINK)}
_EMBLEMS = {
    "high": ("  ▄█▄  ", "▄█████▄"),
    "low": ("▀█████▀", "  ▀█▀  "),
    "number": (" ▄███▄ ", " ▀███▀ "),
    "shape": (" █▀▀▀█ ", " █▄▄▄█ "),
}
# How many faces stand in each row, as pips would.
_PIPS = {4: (2, 0, 2), 5: (2, 1, 2), 6: (2, 2, 2), 8: (3, 2, 3), 9: (3, 3, 3), 10: (3, 4, 3), 12: (4, 4, 4)}
_HEIGHTS = "_▁▂▃▄▅▆▇█"
BREAKING = (
    (" ▄██▄ ▄██▄ ", " █████████ ", "  ▀█████▀  ", "    ▀█▀    "),
    (" ▄██▄ ▄██▄ ", " ████╲████ ", "  ▀██╱██▀  ", "    ▀╲▀    "),
    ("▄██▄   ▄██▄", "████▄  ▀███", " ▀██▀  ▄█▀ ", "   ▀█  ▀   "),
)
CUP = (
    "   ╭───────╮   ",
    "  ╱─────────╲  ",
    "  │         │  ",
    " ╱     ?     ╲ ",
    " │           │ ",
    "╱             ╲",
    "━━━━━━━━━━━━━━━",
)
COINS = (
    ("    ($)    ", "           ", "           ", "           "),
    (" ($)   ($) ", "           ", "           ", "    ($)    "),
    ("           ", "    ($)    ", "  ($) ($)  ", "($) ($) ($)"),
)


def faces(inside: Area, die: Die, ink: int, card: Card | None) -> None:
    """Laid out like pips. Those that tell towards the card's yes are lit."""
    remaining, counts = list(die.faces), _PIPS[len(die.faces)]
    pitch, down = (inside.width + 2) // 4, max((inside.height - 1) // 3, 1)
    for row, count in enumerate(counts):
        step = 2 * pitch - 2 if count == 2 and max(counts) == 2 else pitch * (2 if count == 2 else 1)
        left = (inside.width - step * (count - 1)) // 2 + 1
        for place in range(count):
            face = remaining.pop(0)
            is_lit = card is not None and card.favours(face)
            y = inside.height // 2 + (row - 1) * down
            inside.right(y, str(face), Ink.CHOSEN if is_lit else ink, left + place * step)


def card(area: Area, card: Card, *, is_chosen: bool, is_faint: bool = False, corner: str = "") -> Area:
    """Returns the room that is left under its question."""
    glyph, suit_ink = SUITS[card.suit]
    suit_ink, text_ink = (Ink.FAINT, Ink.DIM) if is_faint else (suit_ink, Ink.TEXT)
    inside = controls.box(area, Ink.FAINT if is_faint else Ink.DIM, is_chosen=is_chosen)
    area.text(1, 0, corner, Ink.ACCENT if is_chosen else Ink.DIM)
    area.text(area.width - 2, 0, glyph, suit_ink)
    if trait := words.trait(card):
        area.middle(area.height - 1, trait, Ink.DIM if is_faint else Ink.GOOD)
    inside.middle(0, card.title, Ink.DIM if is_faint else Ink.STRONG)
    y = 1
    if inside.height > 11:
        inside.centred(7, inside.height).block(
            0, y + (inside.height - 12) // 2, _EMBLEMS[card.suit], suit_ink
        )
        y += 2 + inside.height - 12
    inside.middle(y, plural(card.rolls, "roll"), Ink.DIM)
    for row, line in enumerate(_evenly(card.brief, inside.width), y + 1):
        inside.middle(row, line, text_ink)
    return inside.part(y=y + 3)


def card_in_deck(area: Area, held: Card, *, is_chosen: bool, is_faint: bool = False) -> None:
    """Away from a table, it shows its power."""
    rest = card(area, held, is_chosen=is_chosen, is_faint=is_faint)
    strength = power(held)
    rest.middle(rest.height // 2, f"power {strength}", Ink.DIM)
    if rest.height > 2:
        meter = rest.row(rest.height // 2 + 1).centred(min(rest.width - 2, 14), 1)
        meter.fill("·", Ink.FAINT)
        meter.text(
            0, 0, controls.bar(strength / 100, meter.width), Ink.FAINT if is_faint else SUITS[held.suit][1]
        )


def charm(area: Area, charm: Charm, *, is_chosen: bool, is_faint: bool = False) -> None:
    """With its gist or, where there is room, a medal and its whole text."""
    ink = Ink.FAINT if is_faint else Ink.YELLOW
    inside = controls.box(area, ink, is_chosen=is_chosen)
    inside.middle(0, charm.name, Ink.DIM if is_faint else Ink.STRONG)
    area.middle(area.height - 1, "charm", Ink.DIM)
    is_roomy = inside.height >= max(len(wrapped(charm.text, inside.width - 2)) + 6, 11)
    medal = ("╔══════╗", f"║{charm.icon:^6}║", "╚══════╝") if is_roomy else (charm.icon,)
    lines = wrapped(charm.text, inside.width - 2) if is_roomy else wrapped(charm.gist, inside.width)
    top = 2 if is_roomy else 1
    for row, line in enumerate(medal, top):
        inside.middle(row, line, ink)
    for row, line in enumerate(lines, 2 * top + len(medal) - 1):
        inside.middle(row, line, Ink.DIM if is_faint else Ink.TEXT)


def columns(area: Area, chances: Sequence[float]) -> None:
    """A small column for each die, in one row."""
    width = 2 if 3 * len(chances) - 1 <= area.width else 1
    pitch = width + (1 if (width + 1) * len(chances) - 1 <= area.width else 0)
    left = (area.width - pitch * len(chances) + pitch - width) // 2
    for index, chance in enumerate(chances):
        area.text(left + index * pitch, 0, _HEIGHTS[round(8 * chance)] * width, hue(index))


def hearts(held: int, most: int) -> list[InkedText]:
    """With their number."""
    whole, half = divmod(max(held, 0), HEART)
    lost = "♡" * (most // HEART - whole - half)
    return [
        ("♥" * whole, Ink.BAD),
        ("½" * half, Ink.BAD),
        (lost, Ink.DIM),
        (f" {points(held / HEART)}", Ink.STRONG),
    ]


def purse(area: Area, run: Run, *, has_coins: bool = True) -> int:
    """Hearts and coins, and the charms at the right. Returns the first free column."""
    x = area.spans(0, 0, *hearts(run.hearts, run.rules.hearts))
    if has_coins:
        x = area.spans(x + 3, 0, ("● ", Ink.YELLOW), (plural(run.coins, "coin"), Ink.STRONG))
    names, room = " · ".join(one.name for one in run.charms), area.part(x + 2)
    room.right(
        0, names if len(names) <= room.width else "  ".join(one.icon for one in run.charms), Ink.YELLOW
    )
    return x


def road(area: Area, run: Run) -> None:
    """The twelve tables, in one row. A boss's is in brackets."""
    pitch = min(area.width // TABLES, 6)
    for table in range(TABLES):
        sitting = run.sittings[table] if table < len(run.sittings) else None
        glyph, ink = ("●", Ink.ACCENT) if sitting else ("○", Ink.DIM)
        if sitting and sitting.review:
            glyph, ink = ("✓", Ink.GOOD) if sitting.is_hit else ("✗", Ink.BAD)
        is_boss = (table + 1) % TABLES_AN_ACT == 0
        area.text(table * pitch, 0, "─" * (pitch if table + 1 < TABLES else 1), Ink.FAINT)
        area.text(table * pitch, 0, f"[{glyph}]" if is_boss else f" {glyph} "[:pitch], ink)


def _evenly(text: str, width: int) -> tuple[str, ...]:
    """In as few lines as fit, and those as even as can be."""
    lines, longest_word = wrapped(text, width), max(map(len, text.split()))
    narrower = (wrapped(text, most) for most in range(longest_word, width))
    return next((one for one in narrower if len(one) == len(lines)), lines)

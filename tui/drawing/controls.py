"""Bars, sliders, tabs, tables and countable cells."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial

from bayes_arcade.core.wording import percent
from bayes_arcade.tui.drawing.canvas import Area, InkedText, cells_of
from bayes_arcade.tui.drawing.palette import Ink

_EIGHTHS = " ▏▎▍▌▋▊▉"
_RISES = [Fraction(text) for text in ("1", "1.2", "1.5", "2", "2.5", "3", "4", "5", "6", "8")]
_ABOVE_ONE = [rise * 10**power for power in range(6) for rise in _RISES] + [Fraction(10**6)]
# The stops of the likelihood-ratio slider, and of a chance slider that can get close to its ends.
RATIOS: list[Fraction] = sorted({*_ABOVE_ONE, *(1 / ratio for ratio in _ABOVE_ONE)})
_RARE = [Fraction(size, 10**power) for power in range(3, 7) for size in (1, 2, 5)]
CHANCES = sorted({*(Fraction(whole, 100) for whole in range(101)), *_RARE, *(1 - rare for rare in _RARE)})


def next_stop(stops: Sequence[Fraction], value: Fraction | float, steps: int) -> Fraction:
    """So many stops along from a value, which may lie between two."""
    index = bisect_right(stops, value) + steps - 1 if steps > 0 else bisect_left(stops, value) + steps
    return stops[min(max(index, 0), len(stops) - 1)]


def ratio_at(share: float, powers: int) -> Fraction:
    """The stop at this share of a slider that runs from 10^-powers to 10^powers."""
    return min(RATIOS, key=lambda ratio: abs(math.log10(ratio) - (2 * share - 1) * powers))


def rule(area: Area, title: str, note: str = "") -> None:
    """A line with a title on it, and a note at its end."""
    area.fill("─", Ink.FAINT)
    if title:
        area.text(1, 0, f" {title} ", Ink.DIM)
    if note:
        area.right(0, f" {note} ", Ink.DIM, area.width - 1)


def box(area: Area, ink: int, *, is_chosen: bool = False) -> Area:
    """A border, which is heavy round the chosen one. Returns what is inside."""
    corners, across, down = ("┏┓┗┛", "━", "┃") if is_chosen else ("╭╮╰╯", "─", "│")
    inner = area.width - 2
    sides = [f"{down}{' ' * inner}{down}"] * (area.height - 2)
    lines = [f"{corners[0]}{across * inner}{corners[1]}", *sides, f"{corners[2]}{across * inner}{corners[3]}"]
    area.block(0, 0, lines, Ink.ACCENT if is_chosen else ink)
    return area.part(1, 1, inner, area.height - 2)


def in_a_row(area: Area, count: int, widest: int) -> list[Area]:
    """Equal places side by side, with a gap between them if there is room."""
    pitch = min((area.width + 1) // count, widest + 1)
    return [area.part(index * pitch, 0, pitch - (1 if pitch > 12 else 0)) for index in range(count)]


def framed(area: Area, title: str = "") -> Area:
    """Draw a border with a title, and return what is inside it."""
    box(area, Ink.FAINT)
    rule(area.part(1, 0, area.width - 2, 1), title)
    return area.part(2, 1, area.width - 4, area.height - 2)


def pointer(chosen: bool) -> InkedText:
    """What stands before a row of a list."""
    return ("▸ " if chosen else "  ", Ink.ACCENT)


def stars(earned: int) -> tuple[InkedText, InkedText]:
    """Three, some of them filled."""
    return ("★" * earned, Ink.ACCENT), ("☆" * (3 - earned), Ink.DIM)


def bar(chance: float, width: int) -> str:
    """To an eighth of a cell, and never empty unless the chance is 0."""
    eighths = max(round(round(chance, 9) * width * 8), int(chance > 0))
    return "█" * (eighths // 8) + _EIGHTHS[eighths % 8].strip()


def chance_row(area: Area, name: str, name_width: int, chance: float, ink: int) -> None:
    """A name, its bar and its percentage."""
    area.text(0, 0, name, ink if chance else Ink.FAINT, width=name_width)
    if chance:
        area.text(name_width + 1, 0, bar(chance, area.width - name_width - 8), ink)
        area.right(0, percent(chance))
    else:
        area.text(name_width + 1, 0, "ruled out", Ink.FAINT)


def name_width(names: Sequence[str], most: int) -> int:
    """The widest name's, up to a limit."""
    return min(max(len(cells_of(name)) for name in names), most)


def spacing(rows: int, room: int) -> int:
    """Rows get air between them when there is room."""
    return 2 if room >= 2 * rows + 2 else 1


def slider(
    area: Area,
    ends: tuple[str, str],
    share: float | None,
    slide: Callable[[float], None],
    *,
    focused: bool = True,
) -> None:
    """A track with a knob at `share`, once it is set. A click or drag calls `slide` with the new share."""
    left = area.text(0, 0, ends[0], Ink.DIM) + 1
    track = area.part(left, 0, area.right(0, ends[1], Ink.DIM) - 1 - left, 1)
    track.fill("─", Ink.FAINT)
    if share is not None:
        knob = round(min(max(share, 0), 1) * (track.width - 1))
        track.text(knob, 0, "●", Ink.ACCENT if focused else Ink.TEXT)
    track.on_press(lambda x, _: slide(min(max(x / max(track.width - 1, 1), 0), 1)), drags=True)


def tabs(area: Area, names: Sequence[str], chosen: int | None, choose: Callable[[int], None]) -> int:
    """A row of choices, which scrolls to keep the chosen one in view. Returns the next free column."""
    labels = [f"[{name}]" if index == chosen else f" {name} " for index, name in enumerate(names)]
    first, last = 0, chosen or 0
    while first < last and sum(len(cells_of(label)) + 1 for label in labels[first : last + 1]) > area.width:
        first += 1
    x, unchosen = 0, Ink.TEXT if chosen is None else Ink.DIM
    for index, label in list(enumerate(labels))[first : first + area.width]:
        area.part(x, 0, len(cells_of(label)), 1).on_click(partial(choose, index))
        x = area.text(x, 0, label, Ink.CHOSEN if index == chosen else unchosen) + 1
    return x


def table(area: Area, rows: Sequence[Sequence[str]], inks: Sequence[int] = (), gap: int = 2) -> int:
    """A heading and its rows. The first column is on the left, in its row's ink; the rest are figures."""
    widths = [max(len(cells_of(cell)) for cell in column) for column in zip(*rows)]
    widths[0] = max(min(widths[0], area.width - sum(widths[1:]) - gap * (len(widths) - 1)), 3)
    for y, row in enumerate(rows):
        ink = next(iter([Ink.DIM, *inks][y:]), Ink.TEXT)
        area.text(0, y, row[0], ink, width=widths[0])
        end = widths[0]
        for cell, width in zip(row[1:], widths[1:]):
            end += gap + width
            area.right(y, cell, ink if ink in (Ink.DIM, Ink.FAINT, Ink.STRONG) else Ink.TEXT, end)
    return len(rows)


def whole_counts(shares: Sequence[float], crowd: int) -> list[int]:
    """Round to counts that still add up to the crowd."""
    exact = [round(share * crowd, 6) for share in shares]
    counts = [int(count) for count in exact]
    for index in sorted(range(len(exact)), key=lambda i: counts[i] - exact[i])[
        : max(round(sum(exact)) - sum(counts), 0)
    ]:
        counts[index] += 1
    return counts


def cells(area: Area, groups: Sequence[tuple[int, str, int]], across: int = 20) -> int:
    """Countable cells, from (count, glyph, ink) groups. Returns the rows used."""
    pitch = 2 if area.width >= 2 * across - 1 else 1
    done = 0
    for count, glyph, ink in groups:
        while count > 0:
            y, x = divmod(done, across)
            run = min(count, across - x)
            area.text(x * pitch, y, (" " * (pitch - 1)).join(glyph * run), ink)
            done, count = done + run, count - run
    return -(-done // across)


def window(cursor: int, count: int, rows: int) -> range:
    """The items to show of a list too long for its rows. It turns by pages, so little is redrawn."""
    first = max(min(cursor // max(rows, 1) * rows, count - rows), 0)
    return range(first, min(first + rows, count))


def pointed_bar(line: Area, name: str, figure: str, share: float, ink: int, *, is_chosen: bool) -> None:
    """A name that can be chosen and its figure, over a bar if there is a second row."""
    x = line.spans(0, 0, pointer(is_chosen))
    line.text(x, 0, name, ink, width=line.width - 9)
    line.right(0, figure, Ink.STRONG)
    line.text(2, 1, bar(share, line.width - 2), ink)

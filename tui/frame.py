"""What surrounds every page: the title bar, the footer of keys, and notices."""

from bisect import bisect_right
from itertools import accumulate

from bayes_arcade.tui.canvas import Area, wrapped
from bayes_arcade.tui.page import Key
from bayes_arcade.tui.palette import Ink

SMALLEST = (76, 22)
ONE_FOOTER_ROW = 150  # the width from which every page's keys fit on one row


def header(area: Area, title: str, status: str, *, unsaved: bool) -> None:
    area.fill(" ", Ink.BAR)
    end = area.right(0, " not saving ", Ink.ALERT) if unsaved else area.width
    end = area.right(0, status, Ink.BAR, end - 1) if len(status) < end - 20 else end
    if len(title) > end - 3 and title.count(" · ") > 1:
        title = title.partition(" · ")[2]
    area.text(1, 0, title, Ink.BAR_STRONG, width=end - 3)


def draw_key(area: Area, x: int, y: int, key: Key, label_at: int = 0) -> None:
    def press(column: int, _row: int) -> None:
        """A click on a cap presses that key, and one on the label the last of them."""
        actions = list(key.actions.values())
        actions[min(bisect_right(list(accumulate(map(len, key.caps))), column), len(actions) - 1)]()

    area.part(x, y, label_at + key.width, 1).on_press(press)
    end = area.text(x, y, "".join(key.caps), Ink.ACCENT)
    area.text(label_at or end + 1, y, key.label, Ink.DIM)


def footer(area: Area, keys: list[Key], always: list[Key]) -> None:
    """The keys that every page has keep the right-hand end. Any that do not fit are still in the help."""
    end = area.width
    for key in reversed(always):
        end -= key.width
        draw_key(area, end, area.height - 1, key)
        end -= 2
    x = y = 0
    for key in keys:
        if key.footer and x + key.width > area.width and y < area.height - 1:
            x, y = 0, y + 1
        if key.footer and x + key.width <= (end if y == area.height - 1 else area.width):
            draw_key(area, x, y, key)
            x += key.width + 2


def notice(body: Area, text: str, ink: int) -> None:
    lines = wrapped(text, body.width - 2)
    _, area = body.above(-len(lines))
    area.fill(" ", ink)
    area.block(1, 0, lines, ink)


def too_small(area: Area) -> None:
    text = (
        f"This window is {area.width}x{area.height}. "
        f"Make it at least {SMALLEST[0]}x{SMALLEST[1]}. Your game is kept; q quits."
    )
    area.part(y=max(area.height // 2 - 2, 0)).paragraph(text)

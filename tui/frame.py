"""What surrounds every page: the title bar, the footer of keys, and notices."""

from bayes_arcade.tui.canvas import Area, wrapped
from bayes_arcade.tui.page import Key
from bayes_arcade.tui.palette import Ink

SMALLEST = (76, 22)


def header(area: Area, title: str, status: str, *, unsaved: bool) -> None:
    area.fill(" ", Ink.BAR)
    end = area.right(0, " not saving ", Ink.ALERT) if unsaved else area.width
    end = area.right(0, status, Ink.BAR, end - 1) if len(status) < end - 20 else end
    area.text(1, 0, title, Ink.BAR_STRONG, width=end - 3)


def key_width(key: Key) -> int:
    return sum(len(cap) for cap, _ in key.caps) + 1 + len(key.label)


def draw_key(area: Area, x: int, y: int, key: Key, label_at: int | None = None) -> None:
    whole = area.part(x, y, (label_at or 0) + key_width(key), 1)
    whole.on_click(key.caps[-1][1])
    for cap, action in key.caps:
        area.part(x, y, len(cap), 1).on_click(action)
        x = area.text(x, y, cap, Ink.ACCENT)
    area.text(label_at or x + 1, y, key.label, Ink.DIM)


def footer(area: Area, keys: list[Key], always: list[Key]) -> None:
    """The keys that every page has keep the right-hand end. Any that do not fit are still in the help."""
    end = area.width
    for key in reversed(always):
        end -= key_width(key)
        draw_key(area, end, area.height - 1, key)
        end -= 2
    x = y = 0
    for key in keys:
        if x + key_width(key) > area.width and y < area.height - 1:
            x, y = 0, y + 1
        if key.footer and x + key_width(key) <= (end if y == area.height - 1 else area.width):
            draw_key(area, x, y, key)
            x += key_width(key) + 2


def notice(body: Area, text: str, ink: int) -> None:
    lines = wrapped(text, body.width - 2)
    _, area = body.above(-len(lines))
    area.fill(" ", ink)
    area.block(1, 0, lines, ink)


def too_small(area: Area) -> None:
    text = f"This window is {area.width}x{area.height}. Make it at least {SMALLEST[0]}x{SMALLEST[1]}. Your game is kept; q quits."
    area.part(y=max(area.height // 2 - 2, 0)).paragraph(text)

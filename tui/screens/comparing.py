"""The debrief's scales: the player's chips beside the true ones, and where perfect play stopped."""

from bayes_arcade.core.play import chips, weighing
from bayes_arcade.core.play.debrief import Weighed
from bayes_arcade.core.play.scales import PerPan
from bayes_arcade.core.wording import shortened
from bayes_arcade.tui.drawing import beam, controls
from bayes_arcade.tui.drawing.canvas import Area, InkedText
from bayes_arcade.tui.drawing.palette import Ink
from bayes_arcade.tui.screens.weigher import ROOM_FOR_TOWERS


def draw(area: Area, weighed: Weighed, right: int) -> None:
    """With two pans, the `right` one is drawn on the right."""
    if len(weighed.true.pans) == 2:
        _two_pans(area, weighed, right)
    else:
        _stacks(area, weighed)


def _two_pans(area: Area, weighed: Weighed, right: int) -> None:
    true = weighed.true
    ruler_rows = 3 if true.lines else 2
    spare = area.height - ruler_rows - len(weighed.rows) - 5
    top, rest = area.above(min(spare, 7) if spare >= 3 else 0)
    if top.height:
        beam.beam(top, true, right)
    beam.names(rest.row(0), true, right)
    named = [("true", beam.Marker(true.lead, "●", Ink.STRONG))]
    if weighed.said is not None:
        named.append(("you", beam.Marker(weighed.said, "×", Ink.ACCENT)))
    if weighed.perfect:
        named.append(("perfect stop", beam.Marker(weighed.perfect.lead, "◆", Ink.GOOD)))
    beam.ruler(rest.part(y=1, height=ruler_rows), true, right, [marker for _, marker in reversed(named)])
    legend: list[InkedText] = [(f"{marker.glyph} {name}  ", marker.ink) for name, marker in named]
    rest.spans(max((rest.width - sum(len(text) for text, _ in legend)) // 2, 0), 1 + ruler_rows, *legend)

    def cell(placed: PerPan) -> str:
        return chips.towards(placed[right] - placed[1 - right], "all") if placed else ""

    said = () if weighed.said is None else (weighed.said, 0.0)
    rows = [
        [weighing.fitted(row.label, area.width - 18), cell(row.yours), cell(row.true), _verdict(row)]
        for row in weighed.rows
    ]
    inks = [Ink.BAD if row is weighed.slip else Ink.TEXT for row in weighed.rows]
    table = rest.part(y=2 + ruler_rows)
    room = max(table.height - 3, 1)
    first = min(max(inks.index(Ink.BAD) - room + 1, 0), len(rows)) if Ink.BAD in inks else 0
    rows = [
        ["chips", "yours", "true", ""],
        *rows[first:][:room],
        ["in all", cell(said), cell(true.stacks), ""],
    ]
    y = controls.table(table, rows, [*inks[first:][:room], Ink.STRONG])
    table.text(0, y, weighing.reading(true), Ink.STRONG)


def _stacks(area: Area, weighed: Weighed) -> None:
    true = weighed.true
    living = [pan for pan, out in enumerate(true.out) if not out]

    if is_wide := area.width >= ROOM_FOR_TOWERS:
        area, beside = area.beside(50)
        beam.towers(beside, true)

    def cells(placed: PerPan) -> list[str]:
        return list(map(chips.amount, chips.above_least([placed[pan] for pan in living])))

    rows, inks = [["chips", *(shortened(true.pans[pan], 7) for pan in living), ""]], []
    for row in weighed.rows if len(living) > 1 else ():
        if row.yours or max(row.true) > 0:
            rows.append([weighing.fitted(row.label, area.width - 6 * len(living) - 3), *cells(row.true), ""])
            inks.append(Ink.TEXT)
        if row.yours:
            rows.append(["  yours", *cells(row.yours), _verdict(row)])
            inks.append(Ink.BAD if row is weighed.slip else Ink.DIM)
    del rows[max(area.height - 4, 2) :]
    shares = chips.chances(true.stacks)
    rows += [
        ["in all", *cells(true.stacks), ""],
        ["now", *(chips.whole_percent(shares[pan]) for pan in living), ""],
    ]
    y = controls.table(
        area,
        rows,
        [*inks[: len(rows) - 3], Ink.STRONG, Ink.STRONG],
        gap=2 if area.width > sum(max(len(name), 3) + 2 for name in rows[0]) + 8 else 1,
    )
    y = area.paragraph(f"● {weighing.reading(true)}", Ink.STRONG, y)
    if weighed.perfect:
        stop = weighing.share(true.pans, weighed.perfect.stacks)
        y = area.paragraph(f"◆ perfect play stopped at {stop}", Ink.GOOD, y)
    if not is_wide and area.height - y > 5:
        beam.towers(area.part(y=y, height=10), true)


def _verdict(row: weighing.Compared) -> str:
    if not row.yours:
        return ""
    return "✗" if row.gap > weighing.SLIP else "✓"

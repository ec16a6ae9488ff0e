"""The scales as an instrument: where the player is on them, and how they are drawn in play."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from bayes_arcade.core.play import chips, weighing
from bayes_arcade.core.play.case import Move
from bayes_arcade.core.play.scales import Clue, Ghost, Scales
from bayes_arcade.core.wording import shortened
from bayes_arcade.tui.drawing import beam, controls
from bayes_arcade.tui.drawing.canvas import Area, InkedText
from bayes_arcade.tui.drawing.palette import Ink, hue

ROOM_FOR_TOWERS = 84  # columns


class Weigher:
    """Points at one clue and one pan, and turns keys and clicks into chips."""

    def __init__(self, scales: Scales, move: Callable[[Move], None], right: int = 0) -> None:
        """With two pans, the `right` one is drawn on the right."""
        self.scales, self._move, self._right = scales, move, right
        self.has_keys = False
        self._key = self._pan = 0

    @property
    def clue(self) -> Clue:
        """The one pointed at."""
        return next((clue for clue in self.scales.clues if clue.key == self._key), self.scales.clues[-1])

    @property
    def unweighed(self) -> list[Clue]:
        """The clues that have no chips yet."""
        return [clue for clue in self.scales.open_clues if not clue.chips]

    def point_at(self, clue: Clue, pan: int | None = None) -> None:
        """At this pan, or the first that is left."""
        self._key, self._pan = clue.key, self._pans[0] if pan is None else pan

    def step(self, step: int) -> None:
        """Up or down, through the pans of each clue in turn."""
        places = [(clue, pan) for clue in self.scales.open_clues for pan in self._pans]
        now = next((at for at, place in enumerate(places) if place == (self.clue, self._pan)), 0)
        self.point_at(*places[(now + step) % len(places)])

    def nudge(self, halves: int) -> None:
        """Towards the right, or onto the pan that is pointed at."""
        self._add(halves * (-1 if len(self.scales.pans) == 2 and self._right else 1))

    def draw(self, area: Area, ghosts: Sequence[Ghost]) -> None:
        """With the ghosts of the clue on offer."""
        if len(self.scales.pans) == 2:
            self._draw_two_pans(area, ghosts)
        else:
            self._draw_stacks(area, ghosts)

    @property
    def _pans(self) -> list[int]:
        """With two, the first's chips go below zero to stand for the second's."""
        out = self.scales.out
        return [0] if len(out) == 2 else [pan for pan, is_out in enumerate(out) if not is_out]

    def _add(self, halves: int) -> None:
        clue = self.clue
        if clue in self.scales.open_clues:
            amount = (clue.chips[self._pan] if clue.chips else 0) + halves * chips.HALF
            least = -chips.MOST if len(self.scales.pans) == 2 else 0
            amount = min(max(amount, least), chips.MOST)
            if not clue.chips or amount != clue.chips[self._pan]:
                self._move(Move("chips", amount, clue.key, self._pan))

    def _click(self, clue: Clue, pan: int = 0, halves: int | None = None) -> None:
        if clue in self.scales.open_clues:
            self.has_keys = True
            self.point_at(clue, pan)
            if halves is not None:
                self._add(halves)

    def _slide(self, lead: float) -> None:
        self._click(self.clue, 0, round(2 * (lead - self.scales.lead) / self.clue.repeats))

    def _reading(self) -> InkedText:
        scales = self.scales
        if not (scales.is_loaded or self.has_keys):
            return "weigh the rows marked ?", Ink.ACCENT
        if len(scales.pans) > 2 and scales.heights_to_call:
            return f"best call for the prize: {scales.pans[scales.best_call]}", Ink.STRONG
        return weighing.reading(scales), Ink.STRONG

    def _draw_two_pans(self, area: Area, ghosts: Sequence[Ghost]) -> None:
        scales, right, is_open = self.scales, self._right, bool(self.scales.open_clues)
        # The beam gets what the clues and the ghosts leave.
        listed = sorted(ghosts, key=lambda ghost: ghost.chips[0] - ghost.chips[1])
        listed = [listed[0], listed[-1]] if len(listed) > 2 else list(ghosts)
        ruler_rows = 3 if scales.lines else 2
        spare = area.height - ruler_rows - 2 - (2 if any(scales.ghosts) else 0)
        beam_rows = min(max(spare - 4, 3), 7) if spare >= 5 else 0
        top, rest = area.above(beam_rows)
        if beam_rows:
            put = (lambda pan: self._click(self.clue, 0, -1 if pan else 1)) if is_open else None
            beam.beam(top, scales, right, put)
        beam.names(rest.row(0), scales, right)
        markers = [
            beam.Marker(scales.lead + ghost.chips[0] - ghost.chips[1], "○", Ink.ACCENT)
            for ghost in ghosts
            if math.isfinite(scales.lead) and scales.is_loaded
        ]
        markers.append(beam.Marker(scales.lead, "●", Ink.STRONG))
        beam.ruler(
            rest.part(y=1, height=ruler_rows), scales, right, markers, self._slide if is_open else None
        )
        rest.middle(1 + ruler_rows, *self._reading())
        rows = rest.part(y=2 + ruler_rows + (1 if spare - beam_rows > 4 else 0))
        rows, below = rows.above(min(rows.height - len(listed), max(len(scales.clues), 3)))
        for y, index in enumerate(
            controls.window(scales.clues.index(self.clue), len(scales.clues), rows.height)
        ):
            self._draw_clue(rows.row(y), scales.clues[index])
        self._draw_ghosts(below, listed)

    def _draw_clue(self, area: Area, clue: Clue) -> None:
        right, is_chosen = self._right, self.has_keys and clue == self.clue
        piles = 2 * min(max((area.width - 40) // 4, 0), 8)
        words, place = area.beside(-(5 + piles), gap=1)
        end = words.width
        if clue.chances:
            unit = "" if area.width < 44 else "%"
            left, other = (_brief(clue, pan, unit) for pan in (1 - right, right))
            end = words.width - len(left) - len(other) - 4
            words.spans(end + 1, 0, (left, hue(1 - right)), (" v ", Ink.DIM), (other, hue(right)))
        x = words.spans(0, 0, controls.pointer(is_chosen))
        repeats = f" ×{clue.repeats}" if clue.repeats > 1 else ""
        ink = Ink.ACCENT if is_chosen else Ink.TEXT
        room = end - x - len(repeats)
        label = weighing.fitted(clue.label, room)
        words.text(words.text(x, 0, label, ink, width=room), 0, repeats, Ink.STRONG)
        area.on_click(partial(self._click, clue))
        if not clue.chips:
            place.middle(
                0, " ? " if clue in self.scales.open_clues else "", Ink.CHOSEN if is_chosen else Ink.ACCENT
            )
            return
        lead = clue.chips[right] - clue.chips[1 - right]
        pan, text = right if lead > 0 else 1 - right, chips.towards(lead, "out")
        place.middle(0, text, Ink.CHOSEN if is_chosen else hue(pan))
        if piles and math.isfinite(lead):
            side = place.part(piles // 2 + 5) if lead > 0 else place.part(width=piles // 2)
            piled = beam.pile(abs(lead), side.width)
            side.text(0 if lead > 0 else side.width - len(piled), 0, piled, hue(pan))

    def _draw_stacks(self, area: Area, ghosts: Sequence[Ghost]) -> None:
        scales, clue = self.scales, self.clue
        living = self._pans
        if area.width >= ROOM_FOR_TOWERS and area.height > 12:
            area, beside = area.beside(50)
            beam.towers(beside, scales, next(iter(ghosts), None))
        pitch = 2 if area.height >= 2 * len(living) + len(ghosts) + 5 else 1
        self._draw_tabs(area.row(0))
        name_width = controls.name_width(scales.pans, 10)
        end = area.width - 21
        area.text(end, pitch, "chance  chips    now" if clue.chances else "        chips    now", Ink.DIM)
        if scales.heights_to_call:
            area.part(width=end - 1).text(2, pitch, "┃ call beyond here", Ink.DIM)
        elif clue.repeats > 1:
            area.right(pitch, "each time:", Ink.DIM, end - 1)
        for row, pan in enumerate(living):
            line = area.row(pitch + 1 + row * pitch)
            is_chosen = self.has_keys and pan == self._pan
            line.text(
                line.spans(0, 0, controls.pointer(is_chosen)), 0, scales.pans[pan], hue(pan), name_width
            )
            self._draw_stack(line.part(name_width + 3, 0, end - name_width - 4), pan)
            self._draw_stepper(line.part(end), pan, is_chosen=is_chosen)
        y = 2 + len(living) * pitch
        area.middle(y, *self._reading())
        self._draw_ghosts(area.part(y=y + pitch), ghosts)

    def _draw_tabs(self, area: Area) -> None:
        """One for each clue or, if they do not fit, only the chosen one's."""
        clues, at = self.scales.clues, self.scales.clues.index(self.clue)
        names = [weighing.label(clue) + ("?" if clue in self.unweighed else "") for clue in clues]

        def choose(index: int) -> None:
            self._click(clues[index % len(clues)], self._pans[0])

        if sum(len(name) + 3 for name in names) <= area.width:
            controls.tabs(area, names, at, choose)
        else:
            area.spans(0, 0, (f"[{names[at]}]", Ink.CHOSEN), (f" row {at + 1} of {len(clues)}", Ink.DIM))
            area.on_click(partial(choose, at + 1))

    def _draw_stack(self, area: Area, pan: int) -> None:
        scales, pitch = self.scales, 2 if area.width > 24 else 1
        piled = beam.pile(scales.stacks[pan], area.width // pitch)
        area.text(0, 0, (" " * (pitch - 1)).join(piled), hue(pan))
        if scales.heights_to_call and math.isfinite(height := scales.heights_to_call[pan]):
            # Each side of the line must show as it truly is, whatever the rounding.
            is_past = pan == scales.best_call
            x = min(round(height), len(piled) - 1) if is_past else max(round(height), len(piled))
            x = min(max(x, 0) * pitch, area.width - 1)
            area.text(x, 0, "┃", Ink.STRONG if is_past else Ink.DIM)
            area.text(x + 1, 0, (" " * (pitch - 1)).join(piled[x // pitch :]), hue(pan))

    def _draw_stepper(self, area: Area, pan: int, *, is_chosen: bool) -> None:
        scales, clue = self.scales, self.clue
        if clue.chances:
            area.right(0, _brief(clue, pan), Ink.DIM, 6)
        amount = chips.amount(clue.chips[pan]) if clue.chips else "?"
        area.text(9, 0, f"{amount:^3}", Ink.CHOSEN if is_chosen else Ink.TEXT)
        area.right(0, chips.whole_percent(chips.chances(scales.stacks)[pan]), Ink.TEXT, 20)
        if clue in scales.open_clues:
            for x, arrow, halves in ((7, "◂", -1), (13, "▸", 1)):
                area.text(x, 0, arrow, Ink.ACCENT)
                area.part(x - 1, 0, 3).on_click(partial(self._click, clue, pan, halves))

    def _draw_ghosts(self, area: Area, ghosts: Sequence[Ghost]) -> None:
        scales = self.scales
        for y, ghost in enumerate(ghosts[: area.height]):
            beyond = weighing.crossing(scales, ghost)
            text = weighing.ghost_in_words(scales, ghost)
            if not scales.is_loaded:
                text, beyond = f"{ghost.outcome}: {weighing.brought(scales, ghost.chips)}", None
            elif len(text) > area.width - 2:
                # With no stakes to cross, the first answer's swing is what counts.
                ends = weighing.share(scales.pans, scales.after(ghost), None if scales.pays else 0)
                if beyond is not None:
                    ends = weighing.crossing_in_words(beyond)
                brings = weighing.brought(scales, ghost.chips)
                text = f"{ghost.outcome}: {brings} → {ends}"
                if len(text) > area.width - 2:
                    text = f"{shortened(ghost.outcome, area.width - len(ends) - 5)} → {ends}"
            area.spans(0, y, ("○ ", Ink.ACCENT), (text, Ink.DIM if beyond is None else Ink.ACCENT))


def _brief(clue: Clue, pan: int, unit: str = "%") -> str:
    chance = clue.chances[pan]
    if clue.is_ratio:
        return f"×{chance:.2g}"
    return f"{100 * chance:.0f}{unit}" if chance >= 0.0995 else f"{100 * chance:.2g}{unit}"

"""The home screen. It imports no maths until something is chosen, so that it is the first thing drawn."""

from functools import cached_property, partial

from bayes_arcade.core.play.levels import FILE, GAMES, Level, all_levels, game
from bayes_arcade.core.storage.progress import Progress
from bayes_arcade.core.wording import points
from bayes_arcade.tui.canvas import Area
from bayes_arcade.tui.page import Key, Page
from bayes_arcade.tui.palette import Ink, hue
from bayes_arcade.tui.screens.menus import Library, Settings
from bayes_arcade.tui.widgets import art, controls

TOP = -1  # the row above the games: continue, or what to try next
LAB_BLURB = "No score and nothing hidden. Change any number, type in real observations, and see the working."


class Home(Page):
    title = "Bayes Arcade"
    row = TOP

    @cached_property
    def progress(self) -> Progress:
        return Progress.read(self.arcade.store, self.arcade.visit.assignment)

    @cached_property
    def column(self) -> int:
        progress = self.progress
        name = progress.unfinished.game if progress.unfinished else progress.suggested.game
        return GAMES.index(name) if name in GAMES else 0

    @property
    def levels(self) -> tuple[Level, ...]:
        return game(GAMES[self.column]).levels

    def resumed(self) -> None:
        self.__dict__.pop("progress", None)

    def status(self) -> str:
        stars = sum(best.stars for key, best in self.progress.bests.items() if not key.startswith(FILE))
        return " · ".join(filter(None, [self.arcade.visit.student, f"★ {stars} of {3 * len(all_levels())}"]))

    def commands(self) -> list[Key]:
        return [
            Key("enter", "play", self._enter),
            Key.pair("left right", "game", lambda step: self._choose_game(self.column + step)),
            Key.pair("up down", "level", lambda step: self._choose(self.row + step)),
            Key("l", "lab", self._lab, footer=False),
            Key("s", "stories", lambda: self.arcade.open(Library(self.arcade))),
            Key("p", "profile", self._profile),
            Key("o", "options", lambda: self.arcade.open(Settings(self.arcade))),
        ]

    def draw(self, whole: Area) -> None:
        pitch = 1 + (whole.height > 34)
        area = whole.centred(78 if whole.width < 110 else 96, 22 + 10 * (pitch - 1))
        y = int(area.height > 20)
        area.block(1, y, art.BANNER, Ink.ACCENT)
        area.part(42, y + 1).paragraph(
            "Weigh the evidence. Make the call.\nLearn what was skill, what luck.", Ink.DIM
        )

        y += 3 + pitch
        verb, what = self.progress.offer
        area.spans(
            0,
            y,
            controls.pointer(self.row == TOP),
            (f" {verb} ", Ink.CHOSEN if self.row == TOP else Ink.BAR),
            (f"  {what}", Ink.STRONG),
        )
        area.row(y).on_click(partial(self._click, TOP))

        y += 1 + pitch
        controls.tabs(area.part(1, y), [game(name).title for name in GAMES], self.column, self._choose_game)
        area.row(y + 1).fill("─", Ink.FAINT)
        menu, about = area.part(y=y + 1 + pitch).beside(33, gap=3)
        self._draw_levels(menu, pitch)
        self._draw_about(about)

    def _draw_levels(self, area: Area, pitch: int) -> None:
        for row, level in enumerate([*self.levels, None]):
            line, chosen = area.row(row * pitch + (level is None and pitch == 1)), row == self.row
            label = f"{level.number} {level.name}" if level else "The lab"
            x = line.spans(0, 0, controls.pointer(chosen), (label, Ink.ACCENT if chosen else Ink.TEXT))
            if level:
                assignment = self.arcade.visit.assignment
                if assignment and level in assignment.levels:
                    line.text(x + 1, 0, "lesson", Ink.GOOD)
                best = self.progress.bests.get(level.key)
                line.spans(line.width - 3, 0, *controls.stars(best.stars if best else 0))
            line.on_click(partial(self._click, row))

    def _draw_about(self, area: Area) -> None:
        chosen = game(GAMES[self.column])
        area.block(0, 0, chosen.picture.splitlines(), hue(self.column))
        words = area.part(y=art.HEIGHT + (area.height > 11))
        if self.row == TOP:
            words.paragraph(chosen.blurb, Ink.STRONG)
        elif self.row == len(self.levels):
            words.paragraph(LAB_BLURB)
        else:
            level = self.levels[self.row]
            y = words.paragraph(level.lesson)
            if best := self.progress.bests.get(level.key):
                words.text(0, y, f"Your best: {points(best.shortfall)} lost a round.", Ink.GOOD)

    def _choose_game(self, column: int) -> None:
        self.column = column % len(GAMES)
        self.row = min(max(self.row, 0), len(self.levels))

    def _choose(self, row: int) -> None:
        self.row = (row - TOP) % (len(self.levels) + 2) + TOP

    def _click(self, row: int) -> None:
        self.row = row
        self._enter()

    def _enter(self) -> None:
        from bayes_arcade.core.storage.journal import Journal
        from bayes_arcade.tui.screens.play import open_level, open_match

        if self.row == len(self.levels):
            self._lab()
        elif self.row != TOP:
            open_level(self.arcade, self.levels[self.row])
        elif self.progress.unfinished:
            open_match(self.arcade, Journal.resume(self.arcade.store, self.progress.unfinished.id))
        else:
            open_level(self.arcade, self.progress.suggested)

    def _lab(self) -> None:
        from bayes_arcade.tui.labs.opening import shipped_lab

        self.arcade.open(shipped_lab(self.arcade, GAMES[self.column]))

    def _profile(self) -> None:
        from bayes_arcade.tui.screens.profile import ProfilePage

        self.arcade.open(ProfilePage(self.arcade))

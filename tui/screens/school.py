"""The school: the five games and their levels."""

from collections.abc import Iterator
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import OptionList, Tab, Tabs

from bayes_arcade.core.games.registry import GAMES, all_levels, find_level, game
from bayes_arcade.core.play.levels import Level
from bayes_arcade.core.wording import points
from bayes_arcade.tui.bindings import pair
from bayes_arcade.tui.drawing.canvas import Area
from bayes_arcade.tui.drawing.palette import Ink, hue
from bayes_arcade.tui.routes import ToMatch, ToShippedLab
from bayes_arcade.tui.screens import previews
from bayes_arcade.tui.screens.base import ArcadeScreen
from bayes_arcade.tui.widgets.canvas_view import CanvasView
from bayes_arcade.tui.widgets.stock import Menu, plain


class School(ArcadeScreen):
    """It opens on the level that is unfinished or suggested."""

    topic = "school"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "play", "play"),
        *pair("left right", "game", "game"),
        *pair("up down", "level", "level"),
        Binding("l", "lab", "lab"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.progress = self.arcade.player.progress()
        match = self.progress.unfinished
        level = find_level(match.game, str(match.level)) if match and match.level else self.progress.suggested
        self.row, self.column = level.number - 1, GAMES.index(level.game)
        self._levels = Menu(self._level_lines(), id="levels", takes_keys=False)
        self._tabs = Tabs(*(Tab(game(name).title, id=name) for name in GAMES), active=GAMES[self.column])
        self._tabs.can_focus = False

    @property
    def levels(self) -> tuple[Level, ...]:
        """Of the chosen game."""
        return game(GAMES[self.column]).levels

    def heading(self) -> str:
        return "The school"

    def status(self) -> str:
        return f"★ {self.progress.stars} of {3 * len(all_levels())}"

    def body(self) -> ComposeResult:
        with Vertical(id="page"), Vertical(id="school"):
            yield self._tabs
            yield Horizontal(self._levels, CanvasView(self._draw_picture), id="levels-and-picture")
            yield CanvasView(self._draw_about)
        yield self.extra(self._draw_gallery)

    def resumed(self) -> None:
        self.progress = self.arcade.player.progress()
        self._levels.show(self._level_lines(), self.row)

    def on_mount(self) -> None:
        self._choose(self.row)

    def on_tabs_tab_activated(self, event: Tabs.TabActivated) -> None:
        if event.tab.id == self._tabs.active != GAMES[self.column]:
            self.action_game(GAMES.index(self._tabs.active) - self.column)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._choose(event.option_index)
        self.app.simulate_key("enter")

    def action_game(self, step: int) -> None:
        self.column = (self.column + step) % len(GAMES)
        self._tabs.active = GAMES[self.column]
        self._levels.show(self._level_lines(), None)
        self._choose(min(self.row, len(self.levels)))

    def action_level(self, step: int) -> None:
        self._choose((self.row + step) % (len(self.levels) + 1))

    def action_play(self) -> None:
        if self.row == len(self.levels):
            self.action_lab()
        else:
            self.arcade.go(ToMatch(self.arcade.player.start(self.levels[self.row])))

    def action_lab(self) -> None:
        self.arcade.go(ToShippedLab(GAMES[self.column]))

    def _choose(self, row: int) -> None:
        self.row = self._levels.highlighted = row

    def _level_lines(self) -> Iterator[Content]:
        assignment, bests = self.arcade.player.assignment, self.progress.bests
        for level in self.levels:
            stars = bests[level.key].stars if level.key in bests else 0
            lesson = "lesson" if assignment and any(task.level == level for task in assignment.tasks) else ""
            yield plain(f"{level.number} {level.name:<18}{lesson:<7}{'★' * stars}{'☆' * (3 - stars)}")
        yield plain("The lab")

    def _draw_gallery(self, area: Area) -> None:
        previews.gallery(
            area, self.progress.bests, self.column, lambda to: self.action_game(to - self.column)
        )

    def _draw_picture(self, area: Area) -> None:
        chosen = game(GAMES[self.column])
        picture = chosen.picture.splitlines()
        area.block(0, 0, picture, hue(self.column))
        area.paragraph(chosen.blurb, Ink.STRONG, len(picture) + 1)

    def _draw_about(self, area: Area) -> None:
        if self.row == len(self.levels):
            area.paragraph(previews.LAB_BLURB)
            return
        level = self.levels[self.row]
        y = area.paragraph(level.lesson) + 1
        y = area.paragraph(f"Rule of thumb: {level.rule}" if level.rule else "", Ink.DIM, y)
        if best := self.progress.bests.get(level.key):
            area.text(0, y, f"Your best: {points(best.shortfall)} lost a round.", Ink.GOOD)

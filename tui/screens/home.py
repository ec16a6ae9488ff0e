"""The home screen. It imports no maths until something is chosen, so that it is the first thing drawn."""

from collections.abc import Iterator
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import OptionList, Tab, Tabs

from bayes_arcade.core.games.registry import GAMES, all_levels, game
from bayes_arcade.core.play.levels import Level
from bayes_arcade.core.wording import points
from bayes_arcade.tui.bindings import pair
from bayes_arcade.tui.drawing.canvas import Area
from bayes_arcade.tui.drawing.palette import Ink, hue
from bayes_arcade.tui.routes import Place, ToMatch, ToShippedLab
from bayes_arcade.tui.screens.base import ArcadeScreen
from bayes_arcade.tui.widgets.canvas_view import CanvasView
from bayes_arcade.tui.widgets.stock import Menu, plain

DAILY, TOP = -2, -1  # the rows above the games: the case of the day, and then what to continue or try next
LAB_BLURB = "No score and nothing hidden. Change any number, type in real observations, and see the working."
DAILY_BLURB = "A five-minute whodunit, with witnesses who may be lying. Everyone gets the same one today."
BANNER = (
    "┏┓ ┏━┓╻ ╻┏━╸┏━┓   ┏━┓┏━┓┏━╸┏━┓╺┳┓┏━╸",
    "┣┻┓┣━┫┗┳┛┣╸ ┗━┓   ┣━┫┣┳┛┃  ┣━┫ ┃┃┣╸ ",
    "┗━┛╹ ╹ ╹ ┗━╸┗━┛   ╹ ╹╹┗╸┗━╸╹ ╹╺┻┛┗━╸",
)


class Home(ArcadeScreen):
    """What to do next, and every game's levels and lab."""

    is_root = True
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "play", "play"),
        *pair("left right", "game", "game"),
        *pair("up down", "level", "level", show=False),
        Binding("l", "lab", "lab", show=False),
        Binding("d", "daily", "today's case", show=False),
        Binding("c", "go('CASEBOOK')", "cases"),
        Binding("s", "go('STORIES')", "stories"),
        Binding("p", "go('PROFILE')", "profile"),
        Binding("o", "go('OPTIONS')", "options"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.progress = self.arcade.player.progress()
        match = self.progress.unfinished or self.progress.suggested
        self.row, self.column = TOP, GAMES.index(match.game) if match.game in GAMES else 0
        self._offer = Menu(self._offer_lines(), id="offer", takes_keys=False)
        self._levels = Menu(self._level_lines(), id="levels", takes_keys=False)
        self._tabs = Tabs(*(Tab(game(name).title, id=name) for name in GAMES), active=GAMES[self.column])
        self._tabs.can_focus = False

    @property
    def levels(self) -> tuple[Level, ...]:
        """Of the chosen game."""
        return game(GAMES[self.column]).levels

    def heading(self) -> str:
        return "Bayes Arcade"

    def status(self) -> str:
        levels, bests = all_levels(), self.progress.bests
        stars = sum(bests[level.key].stars for level in levels if level.key in bests)
        return " · ".join(filter(None, [self.arcade.visit.student, f"★ {stars} of {3 * len(levels)}"]))

    def body(self) -> ComposeResult:
        with Vertical(id="page"), Vertical(id="home"):
            yield CanvasView(_draw_banner, id="banner")
            yield self._offer
            yield self._tabs
            yield Horizontal(self._levels, CanvasView(self._draw_about))
        yield self.extra(self._draw_gallery)

    def resumed(self) -> None:
        self.progress = self.arcade.player.progress()
        self._offer.show(self._offer_lines(), None)
        self._levels.show(self._level_lines(), None)
        self._choose(self.row)

    def on_mount(self) -> None:
        self._choose(TOP)

    def on_tabs_tab_activated(self, event: Tabs.TabActivated) -> None:
        if event.tab.id == self._tabs.active != GAMES[self.column]:
            self.action_game(GAMES.index(self._tabs.active) - self.column)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._choose(event.option_index + (DAILY if event.option_list is self._offer else 0))
        self.app.simulate_key("enter")

    def action_game(self, step: int) -> None:
        self.column = (self.column + step) % len(GAMES)
        self._tabs.active = GAMES[self.column]
        self._levels.show(self._level_lines(), None)
        self._choose(min(max(self.row, 0), len(self.levels)))

    def action_level(self, step: int) -> None:
        self._choose((self.row + step - DAILY) % (len(self.levels) + 3) + DAILY)

    def action_play(self) -> None:
        player = self.arcade.player
        if self.row == len(self.levels):
            self.action_lab()
        elif self.row == DAILY:
            self.action_daily()
        else:
            self.arcade.go(
                ToMatch(player.carry_on() if self.row == TOP else player.start(self.levels[self.row]))
            )

    def action_daily(self) -> None:
        self.arcade.go(ToMatch(self.arcade.player.start_daily()))

    def action_lab(self) -> None:
        self.arcade.go(ToShippedLab(GAMES[self.column]))

    def action_go(self, place: str) -> None:
        self.arcade.go(Place[place])

    def _choose(self, row: int) -> None:
        self.row = row
        self._offer.highlighted = row - DAILY if row < 0 else None
        self._levels.highlighted = None if row < 0 else row

    def _offer_lines(self) -> Iterator[Content]:
        for verb, what in (
            ("Daily case", f"{self.arcade.player.daily().summary} · press d"),
            self.progress.offer,
        ):
            yield plain(f"{verb:<12}", "bold") + plain(what)

    def _level_lines(self) -> Iterator[Content]:
        assignment, bests = self.arcade.player.assignment, self.progress.bests
        for level in self.levels:
            stars = bests[level.key].stars if level.key in bests else 0
            lesson = "lesson" if assignment and level in assignment.levels else ""
            yield plain(f"{level.number} {level.name:<18}{lesson:<7}{'★' * stars}{'☆' * (3 - stars)}")
        yield plain("The lab")

    def _draw_gallery(self, area: Area) -> None:
        from bayes_arcade.tui.screens import previews

        previews.gallery(
            area, self.progress.bests, self.column, lambda to: self.action_game(to - self.column)
        )

    def _draw_about(self, area: Area) -> None:
        chosen = game(GAMES[self.column])
        picture = chosen.picture.splitlines()
        area.block(0, 0, picture, hue(self.column))
        words = area.part(y=len(picture) + (1 if area.height > 11 else 0))
        if self.row == DAILY:
            words.paragraph(DAILY_BLURB)
        elif self.row == TOP:
            words.paragraph(chosen.blurb, Ink.STRONG)
        elif self.row == len(self.levels):
            words.paragraph(LAB_BLURB)
        else:
            level = self.levels[self.row]
            y = words.paragraph(level.lesson)
            if best := self.progress.bests.get(level.key):
                words.text(0, y, f"Your best: {points(best.shortfall)} lost a round.", Ink.GOOD)


def _draw_banner(area: Area) -> None:
    area.block(1, 1, BANNER, Ink.ACCENT)
    area.part(42, 2).paragraph(
        "Weigh the evidence. Make the call.\nLearn what was skill, what luck.", Ink.DIM
    )

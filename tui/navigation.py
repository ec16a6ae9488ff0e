"""The one place that decides which screen is next. Each is imported as it is first needed."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from textual import events
from textual.screen import Screen

from bayes_arcade.core.games import registry
from bayes_arcade.core.play.levels import CASEBOOK
from bayes_arcade.tui.app import ArcadeApp
from bayes_arcade.tui.ordered_app import Input
from bayes_arcade.tui.routes import Place, Route, ToDebrief, ToDeck, ToLab, ToMatch, ToRun, ToShippedLab
from bayes_arcade.tui.screens.base import ArcadeScreen, TooSmall
from bayes_arcade.tui.screens.home import Home
from bayes_arcade.tui.visit import Visit

if TYPE_CHECKING:
    from bayes_arcade.core.circuit.session import RunSession
    from bayes_arcade.core.play.debrief import Debrief
    from bayes_arcade.core.session import Session

SMALLEST = (76, 22)


class Arcade(ArcadeApp):
    """The whole game. It starts at a route, or on a screen of the caller's own that has no home below it."""

    def __init__(
        self, visit: Visit, start: Route | ArcadeScreen = Place.HOME, *, headless: bool = False
    ) -> None:
        super().__init__(visit, headless=headless)
        self._start = start

    @property
    def top(self) -> ArcadeScreen:
        """The uppermost of our own screens, which may be under a form or the palette."""
        return next(screen for screen in reversed(self.screen_stack) if isinstance(screen, ArcadeScreen))

    def go(self, route: Route, *, in_place: bool = False) -> None:
        screen = self._screen_for(route)
        if isinstance(screen, ArcadeScreen) and screen.is_mounted:
            screen.opened()
            screen.redraw()
        self.paint_after(self.switch_screen(screen) if in_place else self.push_screen(screen))

    def back(self) -> None:
        self.player.store.catch_up()
        # The bottom of the stack is Textual's own. Home is made only when it is first seen.
        if len(self.screen_stack) == 2:
            self.go(Place.HOME, in_place=True)
        else:
            self.hold_input(self.pop_screen())
            self.top.resumed()

    def redraw(self) -> None:
        self.top.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not (action == "back" and self.top.is_root)

    def on_mount(self) -> None:
        start = self._start
        self.hold_input(
            self.push_screen(start if isinstance(start, ArcadeScreen) else self._screen_for(start))
        )
        self.hold_input(self._follow_session())

    def on_ready(self) -> None:
        if not (self.is_headless or self.visit.student):
            self.set_timer(0.05, self._warm_up)

    async def handle_input(self, event: Input) -> None:
        if isinstance(event, events.Key | events.Paste | events.MouseDown):
            self.top.before_input()
        await super().handle_input(event)
        if isinstance(event, events.Resize):
            self._keep_game_if_too_small(*event.size)
        else:
            await self._follow_session()
        if self._holds:
            await self.settle()

    def _screen_for(self, route: Route) -> Screen[Any]:
        match route:
            case Place.HOME:
                return Home()
            case Place.LESSONS:
                from bayes_arcade.tui.screens.lesson import LessonScreen

                return LessonScreen()
            case Place.SCHOOL:
                from bayes_arcade.tui.screens.school import School

                return School()
            case Place.STORIES | Place.LABS:
                from bayes_arcade.tui.screens.stories import Stories

                return Stories(at_labs=route is Place.LABS)
            case Place.CIRCUIT:
                from bayes_arcade.core.circuit.unlocks import must_choose

                is_choosing = must_choose(self.player.standing())
                return self._screen_for(Place.LOBBY if is_choosing else ToRun(self.player.start_run()))
            case Place.LOBBY:
                from bayes_arcade.tui.circuit.lobby import Lobby

                return Lobby()
            case ToDeck(session, service):
                from bayes_arcade.tui.circuit.deck import DeckScreen

                return DeckScreen(session, service)
            case ToRun(session):
                return _run_screen(session)
            case Place.CASEBOOK:
                from bayes_arcade.tui.casebook.shelf import Shelf

                return Shelf()
            case Place.OPTIONS:
                from bayes_arcade.tui.screens.options import OptionsScreen

                return OptionsScreen()
            case Place.PROFILE:
                from bayes_arcade.tui.screens.profile import ProfileScreen

                return ProfileScreen()
            case Place.HELP:
                from bayes_arcade.tui.screens.help import Help

                return Help(self.top)
            case ToShippedLab(name, has_example):
                from bayes_arcade.core.files.library import shipped

                options, seed = registry.options_of(str(shipped().get(name, name))), self.player.new_seed()
                model = registry.read_model(options, seed)
                return self._screen_for(ToLab(model.with_example() if has_example else model, seed))
            case ToLab(model, seed):
                from bayes_arcade.tui.games.parts import lab_for

                return lab_for(model, seed)
            case ToDebrief(debrief):
                return self._debrief_screen(debrief)
            case ToMatch():
                return self._match_screen(route)

    def _match_screen(self, route: ToMatch) -> ArcadeScreen:
        from bayes_arcade.core.session import Step
        from bayes_arcade.tui.screens.play import Play
        from bayes_arcade.tui.screens.results import Results

        session = route.session
        if session.step is Step.RESULTS:
            return Results(session)
        if session.step is Step.DEBRIEF:
            return self._debrief_screen(session.debrief(), session)
        kind = Play
        if session.match.level.game in CASEBOOK:
            from bayes_arcade.tui.casebook.board import Board

            kind = Board
        screen = self.kept(kind, kind)
        screen.take(session)
        return screen

    def _debrief_screen(self, debrief: "Debrief", session: "Session | None" = None) -> ArcadeScreen:
        from bayes_arcade.tui.screens.debrief import DebriefScreen

        kind = DebriefScreen
        if debrief.case.game in CASEBOOK:
            from bayes_arcade.tui.casebook.ending import EndingScreen

            kind = EndingScreen
        screen = self.kept(kind, kind)
        screen.take(debrief, session)
        return screen

    async def _follow_session(self) -> None:
        """A match's screens only make moves. When its session has gone on to another step, follow it."""
        screen = self.screen
        if not isinstance(screen, ArcadeScreen) or (session := screen.session) is None:
            return
        from bayes_arcade.core.session import Step

        if session.step is Step.REVIEW:
            if session.referee.is_ready(session.match.round):
                session.finish_round(session.review())
            else:
                self.redraw()
                session.finish_round(await self.aside(session.review))
        if session.step is Step.OVER:
            self.back()
        elif session.step is not screen.step:
            self.go(ToMatch(session), in_place=True)

    def _keep_game_if_too_small(self, width: int, height: int) -> None:
        fits = width >= SMALLEST[0] and height >= SMALLEST[1]
        if fits and isinstance(self.screen, TooSmall):
            self.hold_input(self.pop_screen())
        elif not fits and not isinstance(self.screen, TooSmall):
            self.hold_input(self.push_screen(TooSmall(SMALLEST)))

    def _warm_up(self) -> None:
        self.aside(import_screens)
        self.aside(self.player.store.verify)


def _run_screen(session: "RunSession") -> ArcadeScreen:
    if session.run.stage == "over":
        from bayes_arcade.tui.circuit.ending import RunEnding

        return RunEnding(session)
    from bayes_arcade.tui.circuit.shop import ShopScreen
    from bayes_arcade.tui.circuit.table import TableScreen

    return ShopScreen(session) if session.run.stage == "shop" else TableScreen(session)


def import_screens() -> None:
    """Load what the next screens need, while the player reads this one."""
    for name in ("play", "debrief", "results", "profile", "help", "stories", "options", "school", "lesson"):
        import_module(f"bayes_arcade.tui.screens.{name}")
    for name in (
        "core.tasks",
        "tui.casebook.board",
        "tui.casebook.ending",
        "tui.casebook.shelf",
        *(f"tui.circuit.{name}" for name in ("table", "shop", "deck", "ending", "lobby")),
    ):
        import_module(f"bayes_arcade.{name}")
    for game in (*registry.GAMES, registry.GENERIC):
        registry.part("bayes_arcade.core.games", game, "dealer")
        for name in ("panel", "lab"):
            registry.part("bayes_arcade.tui.games", game, name)
    import_module("bayes_arcade.tui.drawing.raster").warm_up()

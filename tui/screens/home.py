"""The home screen. It imports no maths until something is chosen, so that it is the first thing drawn."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import ClassVar, NamedTuple

from textual.binding import Binding, BindingType

from bayes_arcade.core.games.registry import all_levels
from bayes_arcade.tui.bindings import pair
from bayes_arcade.tui.drawing import controls
from bayes_arcade.tui.drawing.canvas import Area, wrapped
from bayes_arcade.tui.drawing.palette import Ink
from bayes_arcade.tui.routes import Place, ToMatch, carry_on
from bayes_arcade.tui.screens.base import ArcadeScreen

BANNER = (
    "┏┓ ┏━┓╻ ╻┏━╸┏━┓   ┏━┓┏━┓┏━╸┏━┓╺┳┓┏━╸",
    "┣┻┓┣━┫┗┳┛┣╸ ┗━┓   ┣━┫┣┳┛┃  ┣━┫ ┃┃┣╸ ",
    "┗━┛╹ ╹ ╹ ┗━╸┗━┛   ╹ ╹╹┗╸┗━╸╹ ╹╺┻┛┗━╸",
)
FIRST_STEP = "Press enter. It opens with a guess, and teaches the method in five minutes."


class Door(NamedTuple):
    """One way to play."""

    key: str
    title: str
    length: str
    blurb: str
    picture: Sequence[str]
    ink: int


DOORS = (
    Door(
        key="d",
        title="Today's case",
        length="5 minutes",
        blurb=(
            "A whodunit, with witnesses who may be lying. Everyone gets the same one today. c has more cases."
        ),
        picture=(" ╭─────╮    ", " │(o o)│    ", " │  ?  │    ", " ╰─────╯╲   ", "         ╲╲ "),
        ink=Ink.SKY,
    ),
    Door(
        key="r",
        title="The circuit",
        length="15 minutes",
        blurb=(
            "Twelve tables, three bosses and four hearts. Build a deck of questions, and name the hidden die."
        ),
        picture=("╭───╮╭─────╮ ", "│ ? ││ ● ● │ ", "│  ♥││  ●  │ ", "│   ││ ● ● │ ", "╰───╯╰─────╯ "),
        ink=Ink.BAD,
    ),
    Door(
        key="v",
        title="The school",
        length="22 levels",
        blurb=(
            "Five small games that teach one method: "
            "put the evidence on scales, where a chip doubles the odds."
        ),
        picture=("  ╭───┬───╮  ", " ╱ ╲  │  ╱ ╲ ", "╰─●─╯ │ ╰───╯", "      │      ", "   ═══╧═══   "),
        ink=Ink.ORANGE,
    ),
    Door(
        key="l",
        title="Labs and stories",
        length="no score",
        blurb=(
            "Classic puzzles to guess at, and workbenches where "
            "nothing is hidden and any number can be changed."
        ),
        picture=("│     ▄█▄    ", "│    ▄███▄   ", "│   ▄█████▄  ", "│▁▄▄███████▄▁", "└────────────"),
        ink=Ink.GREEN,
    ),
)


class Home(ArcadeScreen):
    """One thing to do next, and a door to each way of playing."""

    is_root = True
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "play", "play"),
        *pair("left right", "across", "choose"),
        *pair("up down", "row", "", show=False),
        *(
            Binding(door.key, f"open({index})", door.title.lower(), show=False)
            for index, door in enumerate(DOORS)
        ),
        Binding("a", "lessons", "lessons"),
        Binding("c", "go('CASEBOOK')", "cases"),
        Binding("s", "go('STORIES')", "stories", show=False),
        Binding("p", "go('PROFILE')", "profile"),
        Binding("o", "go('OPTIONS')", "options"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.door: int | None = None  # with none, the cursor is on the offer
        self.resumed()

    def heading(self) -> str:
        return "Bayes Arcade"

    def status(self) -> str:
        return self.arcade.visit.student

    def labels(self) -> Mapping[str, str]:
        return {} if self.progress.tasks else {"lessons": ""}

    def resumed(self) -> None:
        player = self.arcade.player
        self.progress, daily = player.progress(), player.daily()
        state = "done" if daily.today in daily.closed else "open"
        self._states = (
            f"streak {daily.streak}, {state}" if daily.streak else f"{state} today",
            self.progress.standing.summary,
            f"★ {self.progress.stars} of {3 * len(all_levels())}",
            "",
        )

    def action_across(self, step: int) -> None:
        self.door = min(step, 0) % len(DOORS) if self.door is None else (self.door + step) % len(DOORS)

    def action_row(self, _step: int) -> None:
        self.door = 0 if self.door is None else None

    def action_play(self) -> None:
        if self.door is None:
            self.arcade.go(carry_on(self.arcade.player))
        else:
            self.action_open(self.door)

    def action_open(self, door: int) -> None:
        place = (None, Place.CIRCUIT, Place.SCHOOL, Place.LABS)[door]
        self.arcade.go(place or ToMatch(self.arcade.player.start_daily()))

    def action_lessons(self) -> None:
        self.arcade.go(Place.LESSONS)

    def action_go(self, place: str) -> None:
        self.arcade.go(Place[place])

    def draw(self, area: Area) -> None:
        if self.is_large:
            from bayes_arcade.tui.screens import cards

            area, lower = area.above(max(area.height - 16, 24))
            cards.method_and_words(lower)
        page = area.centred(160 if self.is_large else 100, 30 if self.is_large else 22)
        page = page.centred((page.width + 1) // len(DOORS) * len(DOORS) - 1, page.height)
        banner, rest = page.above(5 if page.height > 21 else 3)
        banner = banner.centred(75, banner.height)
        banner.block(0, banner.height // 2 - 1, BANNER, Ink.ACCENT)
        banner.part(41, banner.height // 2).paragraph(
            "Weigh the evidence. Make the call.\nLearn what was skill, what luck.", Ink.DIM
        )
        offer, rest = rest.above(3, gap=1 if self.is_large else 0)
        self._draw_offer(offer)
        doors, about = rest.above(min(rest.height - 2, 18) if rest.height > 17 else 11, gap=1)
        for index, place in enumerate(controls.in_a_row(doors, len(DOORS), doors.width)):
            self._draw_door(place, index)
        if self.door is not None and doors.height < 16:
            about.paragraph(DOORS[self.door].blurb)
        elif self.door is None and self.progress.is_newcomer:
            about.middle(0, FIRST_STEP)
        elif self.door is None and (tasks := self.progress.tasks):
            done = sum(one.state == "done" for one in tasks)
            about.middle(
                0, f"You have done {done} of the {len(tasks)} set. Press a to see them all.", Ink.DIM
            )

    def _draw_offer(self, area: Area) -> None:
        is_chosen, (verb, what) = self.door is None, self.progress.offer
        inside = controls.box(area, Ink.DIM, is_chosen=is_chosen)
        inside.fill(" ", Ink.CHOSEN if is_chosen else Ink.TEXT)
        inside.middle(
            0, f"{'▸ ' if is_chosen else ''}{verb}: {what}", Ink.CHOSEN if is_chosen else Ink.STRONG
        )
        area.on_click(partial(self._click, None))

    def _draw_door(self, area: Area, index: int) -> None:
        door = DOORS[index]
        inside = controls.box(area, Ink.FAINT, is_chosen=index == self.door)
        area.text(2, 0, f" {door.key} ", Ink.ACCENT)
        top = 1 if inside.height > 9 else 0
        inside.centred(len(door.picture[0]), inside.height).block(0, top, door.picture, door.ink)
        inside.middle(top + 6, door.title, Ink.STRONG)
        inside.middle(top + 7, door.length, Ink.DIM)
        inside.middle(inside.height - 1, self._states[index], door.ink)
        for row, line in enumerate(
            wrapped(door.blurb, inside.width - 2) if top else (), 10 if inside.height > 15 else 9
        ):
            inside.middle(row, line)
        area.on_click(partial(self._click, index))

    def _click(self, door: int | None) -> None:
        self.door = door
        self.action_play()

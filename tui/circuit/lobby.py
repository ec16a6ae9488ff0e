"""Before a run: choosing a deck and the stakes."""

from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from bayes_arcade.core.circuit import dealing, unlocks
from bayes_arcade.core.circuit.content import Deck, content
from bayes_arcade.core.errors import InputError
from bayes_arcade.tui.bindings import pair
from bayes_arcade.tui.circuit import art
from bayes_arcade.tui.drawing import controls
from bayes_arcade.tui.drawing.canvas import Area
from bayes_arcade.tui.drawing.palette import Ink
from bayes_arcade.tui.routes import ToRun
from bayes_arcade.tui.screens.base import ArcadeScreen


class Lobby(ArcadeScreen):
    """It opens on what was played last. What is locked says how to open it."""

    topic = "circuit"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "start", "start"),
        *pair("left right", "deck", "deck"),
        *pair("up down", "stakes", "stakes"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.standing = self.arcade.player.standing()
        names, last = [deck.name for deck in content().decks], self.standing.judged[-1:]
        self.deck = next((names.index(run.deck) for run in last if run.deck in names), 0)
        self.stakes = next((run.stakes for run in last), 1)

    def heading(self) -> str:
        return "The circuit · a new run"

    def status(self) -> str:
        return f"{self.standing.clean} clean tables · {self.standing.summary}"

    def action_deck(self, step: int) -> None:
        self.deck = (self.deck + step) % len(content().decks)

    def action_stakes(self, step: int) -> None:
        self.stakes = (self.stakes + step - 1) % len(content().stakes) + 1

    def action_start(self) -> None:
        deck, player = content().decks[self.deck], self.arcade.player
        if lock := self._deck_lock(deck) or self._stakes_lock(self.stakes):
            raise InputError(f"That is locked. It takes {lock}: tables played with no mistake, won or lost.")
        self.arcade.go(ToRun(player.start_run(player.new_seed(), deck, self.stakes)), in_place=True)

    def draw(self, area: Area) -> None:
        air = 1 if area.height > 20 else 0
        decks, rest = area.part(y=air).above(9, gap=air)
        for index, place in enumerate(controls.in_a_row(decks, len(content().decks), 60)):
            self._draw_deck(place, index)
        stakes, rest = rest.above(len(content().stakes) + 1, gap=air)
        stakes.text(0, 0, "Stakes: each keeps the rules of those above it", Ink.DIM)
        for number in range(1, len(content().stakes) + 1):
            self._draw_stakes(stakes.row(number), number)
        deck = content().decks[self.deck]
        cards = [dealing.as_held(content().card(title), deck.rules) for title in deck.cards]
        height = min(rest.height // 2, 13)
        if height < 7:
            rest.paragraph(f"{deck.name}'s cards: {', '.join(deck.cards)}.", Ink.DIM)
            return
        for index, card in enumerate(cards):
            place = controls.in_a_row(rest.part(y=index // 6 * height, height=height), 6, 26)[index % 6]
            art.card_in_deck(place, card, is_chosen=False)

    def _draw_deck(self, area: Area, index: int) -> None:
        deck = content().decks[index]
        lock = self._deck_lock(deck)
        inside = controls.box(area, Ink.FAINT if lock else Ink.DIM, is_chosen=index == self.deck)
        area.middle(0, f" {deck.name} ", Ink.DIM if lock else Ink.STRONG)
        suits = [art.SUITS[content().card(title).suit] for title in deck.cards]
        inside.spans(
            max((inside.width - 2 * len(suits) + 1) // 2, 0), 0, *((f"{glyph} ", ink) for glyph, ink in suits)
        )
        inside.part(1, 2, inside.width - 2).paragraph(deck.text, Ink.DIM if lock else Ink.TEXT)
        won = [run.stakes for run in self.standing.judged if run.deck == deck.name and run.outcome == "won"]
        note = f"won at {content().stakes[max(won) - 1].name}" if won else ""
        if lock or note:
            area.middle(
                area.height - 1, f" {f'needs {lock}' if lock else note} ", Ink.BAD if lock else Ink.GOOD
            )
        area.on_click(partial(self._click_deck, index))

    def _draw_stakes(self, area: Area, number: int) -> None:
        stakes, lock = content().stakes[number - 1], self._stakes_lock(number)
        is_chosen = number == self.stakes
        name_ink = Ink.DIM if lock else Ink.STRONG
        area.spans(
            0,
            0,
            controls.pointer(is_chosen),
            (f"{number} {stakes.name}", Ink.ACCENT if is_chosen else name_ink),
        )
        x = area.text(13, 0, stakes.text, Ink.DIM if lock else Ink.TEXT)
        if lock:
            area.text(
                x + 1,
                0,
                f"Needs {lock}." if number == unlocks.highest_stakes(self.standing) + 1 else "Locked.",
                Ink.BAD,
            )
        area.on_click(partial(setattr, self, "stakes", number))

    def _deck_lock(self, deck: Deck) -> str:
        return f"{deck.unlock} clean tables" if self.standing.clean < deck.unlock else ""

    def _stakes_lock(self, number: int) -> str:
        if number <= unlocks.highest_stakes(self.standing):
            return ""
        before, stakes = content().stakes[number - 2 : number]
        return f"{stakes.unlock} clean in one {before.name} run"

    def _click_deck(self, index: int) -> None:
        if index == self.deck:
            self.action_start()
        self.deck = index

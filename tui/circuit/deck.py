"""The player's cards and charms: to look at, or to choose one for the shop."""

from collections.abc import Mapping
from functools import partial
from typing import ClassVar, Literal

from textual.binding import Binding, BindingType

from bayes_arcade.core.circuit import dealing, shop
from bayes_arcade.core.circuit.cards import Card
from bayes_arcade.core.circuit.content import Charm, content
from bayes_arcade.core.circuit.session import RunSession
from bayes_arcade.core.wording import plural
from bayes_arcade.tui.bindings import pair
from bayes_arcade.tui.circuit import art, words
from bayes_arcade.tui.circuit.base import RunScreen
from bayes_arcade.tui.drawing import controls
from bayes_arcade.tui.drawing.canvas import Area
from bayes_arcade.tui.drawing.palette import Ink

ACROSS = 6


class DeckScreen(RunScreen):
    """With a `service`, enter does that to the chosen card. Otherwise, in the shop, it sells a charm."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *pair("left right", "across", "choose"),
        *pair("up down", "row", "row"),
        Binding("enter", "act", "sell"),
        Binding("d", "app.back", show=False),
    ]

    def __init__(self, run_session: RunSession, service: Literal["sharpen", "drop"] | None) -> None:
        super().__init__(run_session)
        self.service, self.cursor = service, 0

    @property
    def items(self) -> list[shop.Ware]:
        """Any charms, and then the cards."""
        run = self.run_session.run
        return [*(() if self.service else run.charms), *run.deck]

    def heading(self) -> str:
        return f"The circuit · {f'choose a card to {self.service}' if self.service else 'your deck'}"

    def labels(self) -> Mapping[str, str]:
        return {"act": self.service or ("sell" if self._charm_to_sell() else "")}

    def action_across(self, step: int) -> None:
        self.cursor = (self.cursor + step) % len(self.items)

    def action_row(self, step: int) -> None:
        self.cursor = min(max(self.cursor + step * ACROSS, self.cursor % ACROSS), len(self.items) - 1)

    def action_act(self) -> None:
        if self.service:
            self.run_session.buy(self.service, self.cursor)
            self.arcade.back()
        elif charm := self._charm_to_sell():
            self.run_session.sell(charm)
        self.cursor = min(self.cursor, len(self.items) - 1)
        self.tell_news()

    def draw(self, area: Area) -> None:
        run, items = self.run_session.run, self.items
        purse, rest = area.above(1, gap=1 if area.height > 20 else 0)
        art.purse(purse, run)
        rows = -(-len(items) // ACROSS)
        height = min(max((rest.height - 4) // rows, 7), 15)
        shown = controls.window(self.cursor // ACROSS, rows, (rest.height - 3) // height)
        for y, row in enumerate(shown):
            places = controls.in_a_row(rest.part(y=y * height, height=height), ACROSS, 26)
            for index, place in zip(range(row * ACROSS, len(items)), places):
                self._draw_item(place, index)
        talk = rest.part(y=len(shown) * height)
        hidden = len(items) - len(items[shown.start * ACROSS : shown.stop * ACROSS])
        talk.right(0, f"{hidden} more ↑↓" if hidden else "", Ink.DIM)
        y = talk.paragraph(self._about(), Ink.TEXT, 1)
        slots = f"{len(run.charms)} of {content().house.charm_slots} charms"
        talk.paragraph(
            f"{words.deck_power(run)} You draw {run.rules_now.hand} of {len(run.deck)}, and hold {slots}.",
            Ink.DIM,
            y,
        )

    def _draw_item(self, area: Area, index: int) -> None:
        item, is_chosen = self.items[index], index == self.cursor
        if isinstance(item, Card):
            held = dealing.as_held(item, self.run_session.run.rules_now)
            is_spent = self.service == "sharpen" and held.is_sharp
            art.card_in_deck(area, held, is_chosen=is_chosen, is_faint=is_spent)
        else:
            art.charm(area, item, is_chosen=is_chosen)
        area.on_click(partial(self._click, index))

    def _about(self) -> str:
        run, item = self.run_session.run, self.items[self.cursor]
        if self.service == "sharpen" and isinstance(item, Card):
            return words.sharpening(run, item)
        charm = self._charm_to_sell()
        offer = f" It sells for {plural(shop.resale(charm), 'coin')}." if charm else ""
        return words.about_item(run, item) + offer

    def _charm_to_sell(self) -> Charm | None:
        item = self.items[self.cursor]
        return item if isinstance(item, Charm) and self.run_session.run.shop else None

    def _click(self, index: int) -> None:
        if index == self.cursor:
            self.action_act()
        else:
            self.cursor = index

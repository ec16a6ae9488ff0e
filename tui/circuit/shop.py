"""Between tables: the shop, and the choice of where to go next."""

from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from bayes_arcade.core.circuit import dealing, shop
from bayes_arcade.core.circuit.cards import Card
from bayes_arcade.core.circuit.run import Service, Shop
from bayes_arcade.core.circuit.session import RunSession
from bayes_arcade.core.circuit.table import Posting
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.play.chips import whole_percent
from bayes_arcade.core.storage.runs import TABLES
from bayes_arcade.tui.bindings import pair
from bayes_arcade.tui.circuit import art, felt, words
from bayes_arcade.tui.circuit.base import LIVE_KEYS, LiveScreen
from bayes_arcade.tui.drawing import controls
from bayes_arcade.tui.drawing.canvas import Area
from bayes_arcade.tui.drawing.palette import Ink, hue
from bayes_arcade.tui.routes import ToDeck

WARES, SERVICES, ROUTES = range(3)  # the rows
WELCOME = "Look over the wares with ←→, and the services with ↓. Then choose your next table."


class ShopScreen(LiveScreen):
    """The cursor starts on nothing, so that a spare enter from the table buys nothing."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *pair("left right", "across", "choose"),
        *pair("up down", "row", "row"),
        Binding("enter", "act", "buy or sit down"),
        *LIVE_KEYS,
    ]

    def __init__(self, run_session: RunSession) -> None:
        super().__init__(run_session)
        self.row, self.column = WARES, -1
        self._bought = ""

    @property
    def stock(self) -> Shop:
        """As it stands."""
        return shop.shop_of(self.run_session.run)

    def heading(self) -> str:
        return f"The circuit · the shop · {len(self.run_session.run.sittings)} of {TABLES} played"

    def working(self) -> str:
        run = self.run_session.run
        return "\n".join(
            words.about_item(run, item) for item in self._rows()[WARES] if not isinstance(item, Posting)
        )

    def before_input(self) -> None:
        super().before_input()
        self._bought = ""

    def action_across(self, step: int) -> None:
        self.column = min(max(self.column + step, 0), len(self._rows()[self.row]) - 1)

    def action_row(self, step: int) -> None:
        rows = self._rows()
        share = (max(self.column, 0) + 0.5) / len(rows[self.row])
        self.row = (self.row + step) % len(rows)
        self.column = int(share * len(rows[self.row]))

    def action_act(self) -> None:
        session, item = self.run_session, self._chosen()
        if item is None:
            self.column = 0
        elif isinstance(item, Posting):
            session.leave(self.column)
            self.follow()
        elif item in ("sharpen", "drop"):
            if reason := self._obstacle(item):
                raise InputError(reason)
            self.arcade.go(ToDeck(session, "sharpen" if item == "sharpen" else "drop"))
        else:
            session.buy(item)
            self._bought = "Half a heart is mended." if isinstance(item, str) else f"{item.name} is yours."
            self.tell_news()

    def draw(self, area: Area) -> None:
        if self.run_session.run.shop is None:  # it has just been left
            return
        run, air = self.run_session.run, 1 if area.height > 29 else 0
        purse, rest = area.part(y=air).above(1, gap=air)
        art.purse(purse, run)
        dice = max(len(dealing.posted(run, route).names) for route in self.stock.routes)
        route_rows = 12 if self.is_large else dice + 2
        wares, rest = rest.above(min(max(rest.height - route_rows - 7 - 4 * air, 7), 16))
        services, rest = rest.part(y=air).above(1, gap=air)
        about, rest = rest.above(
            2 if rest.height > route_rows + 2 else 1, gap=1 if rest.height > route_rows + 4 else 0
        )
        self._draw_wares(wares)
        self._draw_services(services)
        about.paragraph(self._about(), Ink.GOOD if self._bought else Ink.TEXT)
        self._draw_routes(rest, route_rows)

    def _draw_wares(self, area: Area) -> None:
        run = self.run_session.run
        wares: list[shop.Ware] = [*self.stock.cards, *self.stock.charms]
        for index, (ware, place) in enumerate(zip(wares, controls.in_a_row(area, len(wares), 26))):
            is_chosen, is_sold = (self.row, self.column) == (WARES, index), ware.name in self.stock.taken
            is_locked = not isinstance(ware, Card) and self.run_session.clean < ware.unlock
            if isinstance(ware, Card):
                art.card_in_deck(
                    place, dealing.as_held(ware, run.rules_now), is_chosen=is_chosen, is_faint=is_sold
                )
            else:
                art.charm(place, ware, is_chosen=is_chosen, is_faint=is_sold or is_locked)
            tag = "locked" if is_locked else f"● {shop.price(run, ware)}"
            place.text(
                1, 0, " sold " if is_sold else f" {tag} ", Ink.DIM if self._obstacle(ware) else Ink.YELLOW
            )
            place.on_click(partial(self._click, WARES, index))

    def _draw_services(self, area: Area) -> None:
        for index, (service, place) in enumerate(zip(shop.SERVICES, controls.in_a_row(area, 3, 53))):
            cost = "done" if service in self.stock.taken else f"● {shop.price(self.run_session.run, service)}"
            is_chosen, label = (self.row, self.column) == (SERVICES, index), words.SERVICES[service][0]
            ink = Ink.DIM if self._obstacle(service) else Ink.TEXT
            place.middle(
                0,
                f"{'▸' if is_chosen else '['} {label} {cost} {'◂' if is_chosen else ']'}",
                Ink.CHOSEN if is_chosen else ink,
            )
            place.on_click(partial(self._click, SERVICES, index))

    def _draw_routes(self, area: Area, rows: int) -> None:
        run = self.run_session.run
        y = area.paragraph(words.ahead(run), Ink.BAD if self.stock.routes[0].is_boss else Ink.DIM)
        if area.height - y > rows + 1:
            art.road(area.row(area.height - 1).centred(72, 1), run)
        if area.height - y > rows + 3:
            deck = ", ".join(dealing.as_held(card, run.rules_now).title for card in run.deck)
            area.part(y=y + rows + 1).above(-1)[0].paragraph(f"Your deck: {deck}.", Ink.DIM)
        for index, place in enumerate(
            controls.in_a_row(area.part(y=y, height=rows), len(self.stock.routes), 200)
        ):
            self._draw_route(
                place, self.stock.routes[index], is_chosen=(self.row, self.column) == (ROUTES, index)
            )
            place.on_click(partial(self._click, ROUTES, index))

    def _draw_route(self, area: Area, route: Posting, *, is_chosen: bool) -> None:
        run, item = self.run_session.run, self._chosen()
        posting, rules = dealing.posted(run, route), dealing.rules_at(run, route)
        card = dealing.as_held(item, rules, posting.bag) if isinstance(item, Card) else None
        inside = controls.box(area, Ink.BAD if posting.is_boss else Ink.DIM, is_chosen=is_chosen)
        area.text(2, 0, f" {posting.title} ", Ink.BAD if posting.is_high else Ink.STRONG)
        area.middle(area.height - 1, f" {words.stakes_of(posting, rules, run.hearts)} ", Ink.TEXT)
        if card:
            area.right(0, " yes ", Ink.DIM, area.width - 1)
        dice = (*posting.bag, *posting.coat)
        if self.is_large:
            tiles = inside.part(1, max(inside.height - 8, 0) // 2, height=8)
            for index, (die, place) in enumerate(zip(dice, controls.in_a_row(tiles, len(dice), 14))):
                tile, under = place.above(7 if place.width > 13 else 5)
                if place.width >= 12:
                    art.faces(controls.box(tile, hue(index)), die, Ink.STRONG, card)
                    tile.middle(0, felt.tag(posting, index, die.name), hue(index))
                    under.middle(0, f"yes {whole_percent(card.chance(die))}" if card else "")
            if tiles.width >= 12 * len(dice):
                return
        for index, die in enumerate(dice):
            row = inside.row(index * controls.spacing(len(dice), inside.height))
            row.text(0, 0, felt.tag(posting, index, die.name), hue(index))
            row.text(11, 0, words.faces(die))
            row.right(0, whole_percent(card.chance(die)) if card else "", Ink.STRONG)

    def _about(self) -> str:
        run, item = self.run_session.run, self._chosen()
        if item is None:
            return words.SHOP_TIP if self.run_session.has_tips and len(run.sittings) == 1 else WELCOME
        if isinstance(item, Posting):
            return f"Sit down at {item.room.lower()}, and leave the shop.{words.HIGH if item.is_high else ''}"
        reason = self._obstacle(item) or (words.deck_power(run) if isinstance(item, Card) else "")
        return self._bought or f"{words.about_item(run, item)} {reason}"

    def _rows(self) -> list[list[shop.Ware | Service | Posting]]:
        return [[*self.stock.cards, *self.stock.charms], [*shop.SERVICES], [*self.stock.routes]]

    def _chosen(self) -> shop.Ware | Service | Posting | None:
        return self._rows()[self.row][self.column] if self.column >= 0 else None

    def _obstacle(self, item: shop.Ware | Service) -> str:
        return shop.obstacle(self.run_session.run, item, self.run_session.clean)

    def _click(self, row: int, column: int) -> None:
        if (row, column) == (self.row, self.column):
            self.action_act()
        self.row, self.column = row, column

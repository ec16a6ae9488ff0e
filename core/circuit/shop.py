"""What can be done between tables. Each gives the run that follows, or raises InputError and says why not."""

import math

from msgspec.structs import replace

from bayes_arcade.core.circuit import dealing
from bayes_arcade.core.circuit.cards import Card
from bayes_arcade.core.circuit.content import HEART, Charm, content
from bayes_arcade.core.circuit.run import Run, Service, Shop
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.wording import plural

Ware = Card | Charm
SERVICES: tuple[Service, ...] = ("sharpen", "drop", "heart")


def shop_of(run: Run) -> Shop:
    """The one that is open."""
    if run.shop is None:
        raise InputError("The shop is not open now.")
    return run.shop


def price(run: Run, item: Ware | Service) -> int:
    """With any markup, except on a heart, whose price the tables go by."""
    house = content().house
    if item == "heart":
        return house.heart_price // HEART
    listed = {"sharpen": house.sharpen_price, "drop": house.drop_price}
    return math.ceil((listed[item] if isinstance(item, str) else item.price) * (1 + run.rules.markup))


def obstacle(run: Run, item: Ware | Service, clean: int) -> str:
    """Why this cannot be bought by a player with so many clean tables, or nothing if it can."""
    house = content().house
    if _name(item) in shop_of(run).taken:
        return "Once a visit." if isinstance(item, str) else "Sold."
    if isinstance(item, Charm) and clean < item.unlock:
        return f"It unlocks at {item.unlock} clean tables, and you have {clean}."
    if isinstance(item, Charm) and len(run.charms) >= house.charm_slots:
        return f"You have {house.charm_slots} charms: sell one first, from your deck."
    if item == "heart" and run.hearts >= run.rules.hearts:
        return "Your hearts are whole."
    if item == "drop" and len(run.deck) <= house.fewest_cards:
        return f"A deck needs {house.fewest_cards} cards."
    if item == "sharpen" and all(card.is_sharp for card in run.deck):
        return "Every card is sharp."
    short = price(run, item) - run.coins
    return f"You are {plural(short, 'coin')} short." if short > 0 else ""


def buy(run: Run, item: Ware | Service, clean: int, card: int = 0) -> Run:
    """`card` is the place in the deck of the one to sharpen or drop."""
    if reason := obstacle(run, item, clean):
        raise InputError(reason)
    shop, deck = shop_of(run), list(run.deck)
    paid = replace(
        run, coins=run.coins - price(run, item), shop=replace(shop, taken=(*shop.taken, _name(item)))
    )
    if isinstance(item, Charm):
        return replace(paid, charms=(*run.charms, item))
    if item == "heart":
        return replace(paid, hearts=run.hearts + 1)
    if isinstance(item, Card):
        deck.append(item)
    elif item == "drop":
        del deck[card]
    elif deck[card].is_sharp:
        raise InputError(f"{deck[card].name} is sharp already.")
    else:
        deck[card] = deck[card].sharpened()
    return replace(paid, deck=tuple(deck))


def resale(charm: Charm) -> int:
    """What the shop pays for it."""
    return charm.price // 2


def sell(run: Run, charm: Charm) -> Run:
    """Free a charm's slot."""
    shop_of(run)
    return replace(
        run, charms=tuple(one for one in run.charms if one != charm), coins=run.coins + resale(charm)
    )


def leave(run: Run, route: int) -> Run:
    """Sit down at one of the next tables."""
    sitting = dealing.sit(run, shop_of(run).routes[route])
    return replace(run, stage="table", shop=None, sittings=(*run.sittings, sitting))


def _name(item: Ware | Service) -> str:
    return item if isinstance(item, str) else item.name

"""Every draw of a run. Each is keyed by the seed and its purpose, so no player can reroll one."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import combinations
from math import sqrt
from statistics import fmean
from typing import TypeVar

from msgspec.structs import replace

from bayes_arcade.core import draws
from bayes_arcade.core.circuit.cards import Card, Die
from bayes_arcade.core.circuit.content import ACTS, TABLES_AN_ACT, Deck, Host, Rules, content
from bayes_arcade.core.circuit.run import Run, Shop, Sitting, act_of
from bayes_arcade.core.circuit.table import Luck, Posting, Table, Terms
from bayes_arcade.core.errors import InputError

T = TypeVar("T")
CARDS_ON_SALE, CHARMS_ON_SALE = 3, 2
STACKS = (4, 2, 1, 1, 1)  # the copies in a stacked bag
MOST_ANSWERS = 5  # that fit across a table
COAT = 2  # the Stranger's own dice


def new_run(seed: str, deck: Deck, stakes: int) -> Run:
    """Seated at its first table."""
    house = content().house
    rules = Rules.together([house.rules, deck.rules, *(one.rules for one in content().stakes[:stakes])])
    run = Run(
        seed=seed,
        deck_name=deck.name,
        stakes=stakes,
        rules=rules,
        deck=tuple(map(content().card, deck.cards)),
        hearts=rules.hearts,
        coins=house.coins,
    )
    return replace(run, sittings=(sit(run, routes(run)[0]),))


def bosses(seed: str) -> list[Host]:
    """One for each act, with none twice."""
    chosen: list[Host] = []
    for act in range(1, ACTS + 1):
        free = [boss for boss in content().bosses if act in boss.acts and boss not in chosen]
        chosen.append(_one_of(free, seed, "boss", act))
    return chosen


def routes(run: Run) -> tuple[Posting, ...]:
    """The tables that may come next: the porch, or two rooms, or two of a boss's bags."""
    house, number = content().house, len(run.sittings) + 1
    act, key = act_of(number), (run.seed, "circuit", number)
    rooms = draws.shuffled(
        [room for room in content().rooms if room.is_porch == (number == 1)], *key, "rooms"
    )
    boss = bosses(run.seed)[act - 1] if number % TABLES_AN_ACT == 0 else None
    postings: list[Posting] = []
    for room in rooms[:2]:
        size = (boss.dice if boss else room.size) or _one_of(house.bags[act - 1], *key, room.name, "size")
        is_high = bool(postings and not boss and number > 2 and draws.draw(*key, "high") < house.high_chance)
        bonus = (house.boss_bonus if boss else 0) + (house.high_bonus if is_high else 0)
        prize = house.prizes[str(size)] + room.bonus + bonus
        if run.rules.crowded and number > 1 and not (boss and boss.rules.fists):
            size = min(size + 1, MOST_ANSWERS - (1 if boss and boss.rules.stranger else 0))
        dice = draws.shuffled(content().dice(room.dice), *key, room.name, "bag")
        postings.append(
            Posting(
                room=room.name,
                host=boss or content().croupier,
                bag=tuple(dice[:size]),
                copies=(1,) * size,
                prize=prize,
                risk=house.risks[act - 1] + (house.extra_risk if boss or is_high else 0),
                is_high=is_high,
                coat=tuple(dice[size:][:COAT]),
            )
        )
    return tuple(postings)


def rules_at(run: Run, route: Posting) -> Rules:
    """With the host's, unless they go unheard."""
    rules = run.rules_now
    return rules if rules.earplugs else Rules.together([rules, route.host.rules])


def posted(run: Run, route: Posting) -> Posting:
    """A route as the player would find it now. A route's dice are in the order that they were drawn."""
    rules = rules_at(run, route)
    drawn = route.bag[: max(len(route.bag) - rules.moths, 3)]
    bag = _laid_out(drawn)
    copies = [STACKS[drawn.index(die)] if rules.stacked else 1 for die in bag]
    copies[0] *= 1 + rules.lead
    interest = run.coins // rules.interest if rules.interest else 0
    return replace(
        route,
        bag=bag,
        copies=tuple(copies),
        prize=route.prize + rules.prize + interest,
        coat=_laid_out(route.coat) if rules.stranger else (),
        wanted=bag.index(drawn[0]) if rules.bounty else None,
    )


def as_held(card: Card, rules: Rules, bag: Sequence[Die] = ()) -> Card:
    """A card as the charms, and any bag, make it."""
    card = card.sharpened() if card.suit in rules.sharp_suits else card
    refunds = tuple(sorted({*card.refunds, *rules.refunds}))
    card = replace(card, is_free=card.is_free or card.suit in rules.free_suits, refunds=refunds)
    return card.fitted(bag) if bag else card


def sit(run: Run, route: Posting) -> Sitting:
    """Draw the hand, and then the die and every roll that it may be asked for."""
    terms, pile = hand_at(run, route)
    return Sitting(
        terms=terms, luck=draw_luck(terms, *_luck_key(run, len(run.sittings) + 1, terms)), pile=pile
    )


def swapped(run: Run, card: int) -> Sitting:
    """The table with one card changed for the next in the deck. The die stays as it was drawn."""
    sitting = run.sitting
    if sitting.played or not sitting.pile:
        raise InputError(
            "Cards are swapped before any is played." if sitting.played else "You have no swap left."
        )
    hand, (drawn, *pile) = list(sitting.terms.hand), sitting.pile
    hand[card] = replace(drawn, is_free=True) if sitting.terms.rules.first_is_free and not card else drawn
    terms = replace(sitting.terms, hand=tuple(hand))
    luck = draw_luck(terms, *_luck_key(run, len(run.sittings), terms))
    return Sitting(terms=terms, luck=luck, pile=tuple(pile))


def hand_at(run: Run, route: Posting) -> tuple[Terms, tuple[Card, ...]]:
    """The next table's terms, with the hand drawn, and the cards that swaps would bring."""
    house, rules, posting = content().house, rules_at(run, route), posted(run, route)
    key = (run.seed, "circuit", len(run.sittings) + 1)
    # Each card has a draw of its own, so a purchase does not reshuffle the rest of the deck.
    copies: Counter[str] = Counter()
    order = {}
    for index, card in enumerate(run.deck):
        copies[card.name] += 1
        order[index] = draws.draw(*key, "hand", card.name, copies[card.name])
    hand = [as_held(run.deck[index], rules, posting.bag) for index in sorted(order, key=order.__getitem__)]
    if rules.first_is_free:
        hand[0] = replace(hand[0], is_free=True)
    terms = Terms(
        posting=posting,
        hand=tuple(hand[: rules.hand]),
        rules=rules,
        hearts=run.hearts,
        heart_price=house.heart_price,
        last_heart_price=house.last_heart_price,
    )
    return terms, tuple(hand[rules.hand :][: rules.swaps])


def draw_luck(terms: Terms, *key: object) -> Luck:
    """From the same weights and faces that the player is shown."""
    worlds = Table(terms).worlds
    world = draws.pick([one.weight for one in worlds], *key, "truth")
    rolls = tuple(
        tuple(
            tuple(_one_of(die.faces, *key, f"roll {place} {fist} {roll}") for roll in range(card.rolls))
            for fist, die in enumerate(worlds[world].held)
        )
        for place, card in enumerate(terms.hand)
    )
    lies = tuple(draws.draw(*key, "lie", place) < terms.rules.lies for place in range(len(terms.hand)))
    return Luck(world=world, rolls=rolls, lies=lies, echoes=draws.draw(*key, "echo") < terms.rules.echo)


def stock(run: Run) -> Shop:
    """The shop after the latest table. Its last charm is from the top shelf, whoever is shopping."""
    key, held = (run.seed, "circuit", len(run.sittings), "shop"), {charm.name for charm in run.charms}
    charms = [charm for charm in draws.shuffled(content().charms, *key, "charms") if charm.name not in held]
    common, rare = [one for one in charms if not one.unlock], [one for one in charms if one.unlock]
    return Shop(
        cards=tuple(draws.shuffled(content().cards_for_sale, *key, "cards")[:CARDS_ON_SALE]),
        charms=(*common[:CHARMS_ON_SALE], *rare[:1]),
        routes=routes(run),
    )


def gaps(card: Card) -> list[float]:
    """How far its chance of a yes differs between each two dice that can share a room."""
    rooms = [content().dice(room.dice) for room in content().rooms if room.dice and not room.is_porch]
    chances = [list(map(card.fitted(dice).chance, dice)) for dice in rooms]
    return [abs(first - second) for room in chances for first, second in combinations(room, 2)]


@cache
def power(card: Card) -> int:
    """How well it tells dice apart, from 0 to 100: the root mean square of its `gaps`, in points."""
    return round(100 * sqrt(fmean(gap**2 for gap in gaps(card))))


def line(lines: Sequence[str], *key: object) -> str:
    """One of a host's, which is the same whenever the table is looked at."""
    return _one_of(lines, *key, "line")


def _luck_key(run: Run, table: int, terms: Terms) -> tuple[object, ...]:
    return run.seed, "circuit", table, terms.posting.room


def _laid_out(dice: Sequence[Die]) -> tuple[Die, ...]:
    return tuple(sorted(dice, key=lambda die: (die.average, die.name)))


def _one_of(items: Sequence[T], *key: object) -> T:
    return items[int(len(items) * draws.draw(*key))]

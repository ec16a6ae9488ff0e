"""Players for the circuit. Each sees only what the screen shows, apart from the coach's own."""

import random
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from statistics import fmean

import numpy as np

from bayes_arcade.core.circuit import dealing, shop
from bayes_arcade.core.circuit.content import content
from bayes_arcade.core.circuit.seat import Seat, get_up, with_sitting
from bayes_arcade.core.storage.runs import TABLES

SURE_ENOUGH = 0.93
WORTH_ASKING = 0.1  # the least gap between two dice's chances of a yes

# At the table, each returns a test to play, or None to make the best call.


def at_random(seat, rng):
    return rng.choice(list(seat.position.open_plays.values()))


def split_the_leaders(seat, rng):
    """The card whose chance of a yes differs most between the two likeliest dice."""
    position = seat.position
    chances, fists = position.chances, position.terms.rules.fists
    if max(chances) >= SURE_ENOUGH:
        return None

    def gap(test):
        preview = position.preview(test)
        if position.terms.rules.futures:
            futures = ((preview.yes, preview.if_yes), (1 - preview.yes, preview.if_no))
            return 3 * (
                sum(share * sum(one**2 for one in after) for share, after in futures)
                - np.dot(chances, chances)
            )
        rivals = position.held_chances(position.table.plays[test].fist) if fists else chances
        first, second = np.argsort(-np.round(rivals, 9), kind="stable")[:2]
        return abs(preview.by_die[first] - preview.by_die[second]) * (2 * rivals[second] if fists else 1)

    gaps = {test: gap(test) for test in position.open_plays.values()}
    best = max(gaps, key=gaps.get)
    return best if gaps[best] > WORTH_ASKING * (1 - max(chances)) else None


def perfectly(seat, rng):
    return seat.coach.advise(seat.position.events).best_test


def likeliest(seat):
    return int(np.argmax(np.round(seat.position.chances, 9)))


def best_call(seat):
    return seat.coach.advise(seat.position.events).best_call


# In the shop, each returns the run at its next table.


def shop_at_random(run, clean, rng):
    for item in rng.sample([*run.shop.cards, *run.shop.charms, *shop.SERVICES], 3):
        card = rng.randrange(len(run.deck))
        if not shop.obstacle(run, item, clean) and not (item == "sharpen" and run.deck[card].is_sharp):
            run = shop.buy(run, item, clean, card)
    return shop.leave(run, rng.randrange(len(run.shop.routes)))


@cache
def merit(card):
    """How well it tells dice apart, with most credit for a clean split."""
    gaps = fmean(gap**4 for gap in dealing.gaps(card))
    return (gaps + (0.05 if card.is_free else 0)) * (1 + 0.2 * len(card.refunds))


def ease(run, route):
    """The prize less the risk, by how well the deck tells this bag's dice apart. It errs towards safety."""
    posting, rules = dealing.posted(run, route), dealing.rules_at(run, route)
    cards = [dealing.as_held(card, rules, posting.bag) for card in run.deck]

    def muddle(a, b):
        gaps = sorted(abs(card.chance(a) - card.chance(b)) for card in cards)
        return 1 - fmean(gaps[len(gaps) * 2 // 3 :])

    miss = sum(muddle(a, b) for a, b in combinations(posting.bag, 2)) / len(posting.bag) / 2
    return posting.prize - miss * (posting.prize + posting.risk * content().house.heart_price)


@dataclass(frozen=True)
class Shopper:
    """Mends hearts late, buys the charms on its list, and spends the rest on better cards."""

    charms: tuple[str, ...]
    suits: tuple[str, ...] = ()  # those that it favours

    def __call__(self, run, clean, rng):
        def buy(item, card=0, keep=0):
            can = not shop.obstacle(run, item, clean) and run.coins - shop.price(run, item) >= keep
            return shop.buy(run, item, clean, card) if can else run

        def worth(card):
            return merit(dealing.as_held(card, run.rules_now)) * (1.6 if card.suit in self.suits else 1)

        left = TABLES - len(run.sittings)
        # Hearts matter in steps, so half of one is bought only late, and where it outlasts one more miss.
        if left <= 4 and (run.hearts % 2 == 0 or left > 1):
            run = buy("heart")
        keep = shop.price(run, "heart") if 1 < left <= 3 and "heart" not in run.shop.taken else 0
        for name in self.charms if left > 3 else ():
            run = next((buy(charm) for charm in run.shop.charms if charm.name == name), run)
        for card in sorted(run.shop.cards, key=worth, reverse=True):
            if worth(card) > 1.3 * fmean(map(worth, run.deck)):
                run = buy(card, keep=keep)
        worst = min(range(len(run.deck)), key=lambda index: worth(run.deck[index]))
        if len(run.deck) > run.rules_now.hand and worth(run.deck[worst]) < 0.7 * fmean(map(worth, run.deck)):
            run = buy("drop", worst, keep)
        gains = [worth(card.sharpened()) - worth(card) for card in run.deck]
        if max(gains) > 0.3 * fmean(map(worth, run.deck)):
            run = buy("sharpen", int(np.argmax(gains)), keep)
        return shop.leave(run, int(np.argmax([ease(run, route) for route in run.shop.routes])))


SENSIBLE = Shopper(
    (
        "Moth",
        "Lead Shot",
        "Cuff",
        "No Thanks",
        "Yes Please",
        "Hourglass",
        "Sleeve",
        "Freebie",
        "Spade",
        "Abacus",
        "Telescope",
    )
)


@dataclass(frozen=True)
class Bot:
    play: object
    call: object
    shop: object

    def swaps(self, run):
        """The random bot gains nothing by one. The others change a card that is poor for this bag."""
        while self.play is not at_random and run.sitting.pile:
            bag = run.sitting.terms.posting.bag
            spreads = [
                np.std([card.chance(die) for die in bag]) + 0.05 * card.is_free
                for card in run.sitting.terms.hand
            ]
            if min(spreads) > 0.3:
                break
            run = with_sitting(run, dealing.swapped(run, int(np.argmin(spreads))))
        return run

    def at_table(self, sitting, rng):
        seat = Seat(sitting)
        while seat.position.open_plays and (test := self.play(seat, rng)) is not None:
            seat = Seat(seat.play(*seat.table.plays[test][:2]))
        return seat.call(self.call(seat))

    def steps(self, seed, deck=0, stakes=1, clean=0):
        """The run at each table and each shop, and at its end."""
        run, rng = dealing.new_run(seed, content().decks[deck], stakes), random.Random(seed)
        while True:
            yield run
            if run.stage == "over":
                return
            if run.stage == "shop":
                run = self.shop(run, clean, rng)
            else:
                run = self.swaps(run)
                run = get_up(with_sitting(run, self.at_table(run.sitting, rng)))

    def run(self, seed, **start):
        *_, run = self.steps(seed, **start)
        return run


RANDOM = Bot(at_random, likeliest, shop_at_random)
SPLITTER = Bot(split_the_leaders, likeliest, SENSIBLE)
PERFECT = Bot(perfectly, best_call, SENSIBLE)

EVERYTHING = max(charm.unlock for charm in content().charms)
# Each splits the two leaders, and shops its own way.
BUILDS = {
    name: (Bot(split_the_leaders, likeliest, shopper), {"deck": deck, "clean": EVERYTHING})
    for name, deck, shopper in [
        ("more plays", 0, Shopper(("No Thanks", "Yes Please", "Sleeve", "Hourglass", "Freebie"))),
        ("sharp cards", 0, Shopper(("Whetstone", "Telescope", "Spade", "Moth", "Sleeve"), ("high", "low"))),
        ("thick skin", 0, Shopper(("Horseshoe", "Plaster", "Earplugs", "Umbrella", "Gold Tooth"))),
        (
            "chatter",
            1,
            Shopper(("Abacus", "Metronome", "Sleeve", "No Thanks", "Crystal"), ("number", "shape")),
        ),
        ("hoard", 2, Shopper(("Freebie", "Piggy Bank", "Hourglass", "Nest Egg", "Lead Shot"))),
    ]
}

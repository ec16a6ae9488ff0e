"""What the screens and line mode both say of a run."""

from collections.abc import Sequence

from bayes_arcade.core.circuit import dealing, shop
from bayes_arcade.core.circuit.cards import Card, Die
from bayes_arcade.core.circuit.content import HEART, TABLES_AN_ACT, Charm, Rules, content
from bayes_arcade.core.circuit.review import hearts
from bayes_arcade.core.circuit.run import Run, Service, Sitting, act_of
from bayes_arcade.core.circuit.seat import Position, Seat
from bayes_arcade.core.circuit.session import RunSession
from bayes_arcade.core.circuit.table import BOUNTY_TIMES, FISTS, WALK, Posting, Terms
from bayes_arcade.core.play.chips import whole_percent
from bayes_arcade.core.play.review import sum_in_words
from bayes_arcade.core.storage.runs import TABLES
from bayes_arcade.core.wording import listed, plural, points

SURE = 0.99  # past this, the cursor and the tips turn to the call
SERVICES = {
    "sharpen": ("Sharpen a card", "More rolls for one of your cards, so that its answer says more."),
    "drop": ("Drop a card", "Take a weak card out of your deck, and draw the good ones more often."),
    "heart": ("Half a heart", "Get back half a heart that you have lost."),
}
TIPS = (
    (
        "One of these dice is under the cup. Each card asks about it: "
        "play one that the dice answer differently."
    ),
    "The answer favoured the dice that would give it. Now split the two longest bars, or name the die.",
    "Name the die. A miss costs a heart, and the run ends with your last.",
)
EARPLUGS = "With your earplugs in, no rule is broken."
HIGH = " It is a high table: it pays more, and a miss hurts more."
SHOP_TIP = (
    "Your first cards are weak: buy ones with more power to tell dice apart, and sharpen or drop the rest."
)


def place(session: RunSession) -> str:
    """`act 1 · table 2 of 12`"""
    table = len(session.run.sittings)
    return (
        f"replay of table {table}"
        if session.is_replay
        else f"act {act_of(table)} · table {table} of {TABLES}"
    )


def start(session: RunSession) -> str:
    """What it would take to play the same run."""
    run = session.run
    is_plain = run.stakes == 1 and run.deck_name == content().decks[0].name
    chosen = "" if is_plain else f"{run.deck_name}, stakes {run.stakes}"
    return " · ".join(filter(None, ["practice" if session.is_practice else "", chosen, f"seed {run.seed}"]))


def faces(die: Die) -> str:
    """`1 to 12`, or `1 2 6 6 6 6`."""
    is_run = len(die.faces) > 6 and die.faces == tuple(range(die.faces[0], die.faces[-1] + 1))
    return f"{die.faces[0]} to {die.faces[-1]}" if is_run else " ".join(map(str, die.faces))


def stakes_of(posting: Posting, rules: Rules, held: int) -> str:
    """`wins 8 coins, or costs 1 heart`, for a player who holds so many half hearts."""
    damage = posting.risk + rules.hurts
    is_fatal = damage - (1 if rules.near_miss else 0) >= held
    return (
        f"wins {plural(posting.prize, 'coin')}, or "
        f"{'ends your run' if is_fatal else f'costs {hearts(damage / HEART)}'}"
    )


def times_in_100(chance: float) -> str:
    """`62 times in 100`"""
    count = whole_percent(chance).removesuffix("%")
    return f"{count} time{'' if count in ('1', '<1') else 's'} in 100"


def special_rule(position: Position) -> str:
    """The boss's and the stakes', with whatever this table fills in."""
    posting, rules = position.terms.posting, position.terms.rules
    if posting.is_boss and rules.earplugs:
        parts = [EARPLUGS]
    elif posting.wanted is not None:
        wanted = posting.bag[posting.wanted].name
        parts = [
            (
                f"Wanted: {wanted}. It pays {BOUNTY_TIMES * posting.prize}, "
                "and costs a heart more if it slips by."
            )
        ]
    elif posting.coat:
        parts = [
            (
                "It may be from his coat: "
                f"{listed((f'{die.name} ({faces(die)})' for die in posting.coat), 'or')}."
            )
        ]
    else:
        parts = [posting.host.rule]
    if rules.lies and rules.lies != posting.host.rules.lies:
        parts.append(f"At these stakes, {points(100 * rules.lies)} answers in 100 are flipped.")
    return " ".join(filter(None, parts))


def speech(session: RunSession) -> str:
    """The host's latest line."""
    run, answers = session.run, session.seat.position.answers
    sitting, host = run.sitting, run.sitting.terms.posting.host
    if sitting.call is not None:
        return dealing.line(host.loses if sitting.is_hit else host.wins, run.seed, len(run.sittings))
    if answers:
        return "Yes." if answers[-1].is_yes else "No."
    return dealing.line(host.greets, run.seed, len(run.sittings))


def tip(session: RunSession) -> str:
    """At a newcomer's first table, or in a replay."""
    position = session.seat.position
    if session.is_replay and not special_rule(position):
        return "A replay: any answers so far stand, and the die is drawn afresh."
    if not session.has_tips or len(session.run.sittings) > 1:
        return ""
    return TIPS[min(len(position.answers), 1) if position.open_plays and max(position.chances) < SURE else 2]


def trait(card: Card) -> str:
    """In a word or two."""
    if card.is_free:
        return "free"
    return {0: "", 1: f"{''.join(card.refunds)}: free", 2: "refunded"}[len(card.refunds)]


def about_card(card: Card) -> str:
    """Its question, and anything special."""
    special = ""
    if card.is_free:
        special = " It takes no play."
    elif card.refunds:
        special = f" {'Any answer' if len(card.refunds) > 1 else f'A {card.refunds[0]}'} gives the play back."
    step = " (From one roll to the next.)" if card.ask == "step" else ""
    gap = " (Highest less lowest.)" if card.ask == "gap" else ""
    return f"{card.text}{step}{gap}{special}"


def about_item(run: Run, item: shop.Ware | Service) -> str:
    """In the shop or the deck."""
    if isinstance(item, str):
        return SERVICES[item][1]
    most_cards = f" Up to {run.rules_now.answers} cards a table."
    if isinstance(item, Charm):
        saves_plays = item.rules.first_is_free or item.rules.free_suits or item.rules.refunds
        return f"{item.name}: {item.text}{_reach(run, item)}{most_cards if saves_plays else ''}"
    held = dealing.as_held(item, run.rules_now)
    return f"{held.title}, {about_card(held)}{most_cards if trait(held) else ''} Power {dealing.power(held)}."


def _reach(run: Run, charm: Charm) -> str:
    """How many cards a charm would change, if it is of that kind and is not yet held."""
    rules = charm.rules
    if charm in run.charms or not (rules.sharp_suits or rules.free_suits or rules.refunds):
        return ""
    now, then = run.rules_now, Rules.together([run.rules_now, rules])
    changed = sum(dealing.as_held(card, now) != dealing.as_held(card, then) for card in run.deck)
    return f" It would change {changed} of your {len(run.deck)} cards."


def title_of(run: Run, ware: shop.Ware) -> str:
    """As the shop shows it."""
    return ware.name if isinstance(ware, Charm) else dealing.as_held(ware, run.rules_now).title


def deck_power(run: Run) -> str:
    """To set a card's beside."""
    rules = run.rules_now
    powers = [dealing.power(dealing.as_held(card, rules)) for card in run.deck]
    return f"Your cards' powers: {min(powers)} to {max(powers)}."


def sharpening(run: Run, card: Card) -> str:
    """What it would do."""
    held = dealing.as_held(card, run.rules_now)
    if held.is_sharp:
        return f"{card.name} is sharp already{'' if card.is_sharp else ', while you keep your charm'}."
    sharp = held.sharpened()
    return f"{card.name} becomes “{sharp.text}” Power {dealing.power(held)} becomes {dealing.power(sharp)}."


def heart_prices(terms: Terms) -> str:
    """As they are posted, and as the coach counts them."""
    return (
        f"The coach prices a heart at {terms.heart_price} coins, and your last at {terms.last_heart_price}."
    )


def ahead(run: Run) -> str:
    """In the shop: the boss who is next, or how far off one is."""
    host, table = shop.shop_of(run).routes[0].host, len(run.sittings) + 1
    if host.rule:
        return f"Next, {host.name}. {EARPLUGS if run.rules_now.earplugs else host.rule}"
    boss = dealing.bosses(run.seed)[act_of(table) - 1]
    return f"Choose table {table}. At table {act_of(table) * TABLES_AN_ACT} waits {boss.name}."


def about_call(position: Position, call: int) -> str:
    """Its chance, where that may be shown, and what is at stake."""
    table, terms = position.table, position.terms
    price = heart_prices(terms)
    if table.calls[call] == WALK:
        return f"Walk away: no prize, and it costs {hearts(table.outcome(call, 0).damage / HEART)}. {price}"
    misses = [
        table.outcome(call, answer).damage
        for answer, chance in enumerate(position.chances)
        if chance and answer != call
    ]
    odds = "" if terms.rules.fog else f" Right {times_in_100(position.chances[call])}."
    win = table.outcome(call, call)
    text = (
        f"Name {table.calls[call]}?{odds} It wins "
        f"{plural(win.coins, 'coin')}{' and half a heart' if win.damage else ''}"
    )
    if not misses:
        return f"{text}."
    cost = hearts(max(misses) / HEART)
    if min(misses) >= terms.hearts:
        return f"{text}, or ends your run. {price}"
    return f"{text}, or costs {'up to ' if len(set(misses)) > 1 else ''}{cost}. {price}"


def chances(names: Sequence[str], shares: Sequence[float]) -> str:
    """`d6 45%, Evens 55%`"""
    return ", ".join(f"{name} {whole_percent(share)}" for name, share in zip(names, shares))


def truth(seat: Seat) -> str:
    """What was under the cup."""
    posting, world = seat.table.terms.posting, seat.table.worlds[seat.sitting.luck.world]
    if len(world.held) > 1:
        held = listed(f"{die.name} in his {fist}" for fist, die in zip(FISTS, world.held))
        return f"{posting.answers[world.answer]} was left in the bag, with {held}."
    return f"It was {world.held[0].name}{', from his coat' if world.held[0] in posting.coat else ''}."


def payout(seat: Seat) -> str:
    """`+9 coins`, or `+2 coins for trying, +3 for unused plays, -1 heart`."""
    sitting = seat.sitting
    spare = seat.position.plays_left * sitting.terms.rules.spare
    parts = [f"+{plural(sitting.coins, 'coin')}"]
    if not sitting.is_hit and sitting.coins > spare:
        parts = [f"+{plural(sitting.coins - spare, 'coin')} for trying"]
        parts += [f"+{spare} for unused plays"] if spare else []
    if sitting.damage:
        change = hearts(abs(sitting.damage) / HEART).replace("half a", "0.5")
        parts.append(f"{'-' if sitting.damage > 0 else '+'}{change}")
    return ", ".join(parts)


def judgement(sitting: Sitting) -> str:
    """The play, apart from the luck."""
    if not sitting.review:
        return ""
    if sitting.review.is_clean:
        return "A clean table." if sitting.is_hit else "A clean table: the miss was luck."
    cost = f"you gave away {points(sitting.review.loss)} coins' worth"
    if sitting.is_hit:
        return f"Right, but {cost}."
    is_to_blame = sitting.review.expected_hearts > 1.1 * sitting.review.perfect_hearts + 0.02
    return f"Not only luck: {cost}." if is_to_blame else f"The miss was not your fault, but {cost}."


def working(seat: Seat, step: int) -> tuple[str, str]:
    """The rolls behind an answer, and how the answer came from them if it was not simply true."""
    (play, is_yes, _), luck = seat.position.answers[step], seat.sitting.luck
    rolls = luck.rolls[play.card][play.fist]
    how = ""
    if luck.echoes and play.turn in ("after yes", "after no"):
        how = "an echo"
    elif is_yes != seat.table.terms.hand[play.card].answer(rolls):
        how = "a lie"
    return " ".join(map(str, rolls)), how


def on_average(sitting: Sitting) -> str:
    """The table in hearts, with the luck taken out."""
    if not (review := sitting.review):
        return ""
    return (
        f"On average, perfect play loses {review.perfect_hearts:.2f} hearts "
        f"here, and your moves {review.expected_hearts:.2f}."
    )


def ledger(sitting: Sitting) -> str:
    """In coins, with hearts at their posted price."""
    if not (review := sitting.review):
        return ""
    return sum_in_words(review.score, review.par, review.luck, review.loss)

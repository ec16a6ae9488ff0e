"""A run of the circuit in line mode. Every choice is numbered, and the first always moves the run on."""

from collections.abc import Callable, Mapping
from functools import partial

from bayes_arcade.core.circuit import dealing, shop, unlocks
from bayes_arcade.core.circuit.content import HEART, content
from bayes_arcade.core.circuit.ending import Ending
from bayes_arcade.core.circuit.review import hearts
from bayes_arcade.core.circuit.run import Run, Service
from bayes_arcade.core.circuit.seat import Position
from bayes_arcade.core.circuit.session import RunSession
from bayes_arcade.core.circuit.table import FISTS, Posting
from bayes_arcade.core.play import chips
from bayes_arcade.core.player import Player
from bayes_arcade.core.wording import listed, plural
from bayes_arcade.tui.circuit import words
from bayes_arcade.tui.text.console import Console

Actions = dict[str, Callable[[], object]]


def begin(console: Console, player: Player) -> RunSession:
    """The unfinished run or a new one, after asking how to start if there is a choice."""
    standing = player.standing()
    if not unlocks.must_choose(standing):
        return player.start_run()
    decks = {deck.name: deck for deck in content().decks if unlocks.is_open(standing, deck, 1)}
    console.say(*(f"{deck.name}: {deck.text}" for deck in decks.values()))
    deck = console.choose("Which deck?", decks)
    stakes = content().stakes[: unlocks.highest_stakes(standing)]
    console.say(*(f"{one.name}: {one.text}" for one in stakes))
    return player.start_run(
        None,
        deck,
        console.choose("Which stakes?", {one.name: number for number, one in enumerate(stakes, 1)}),
    )


def play(console: Console, session: RunSession) -> None:
    """From wherever it stands to its end."""
    console.say(f"The circuit, {words.start(session).replace(' · ', ', ')}.")
    while session.run.stage != "over":
        if session.run.stage == "table":
            _table(console, session)
        elif session.run.stage == "reveal":
            _reveal(console, session)
            session.go_on()
        else:
            _shop(console, session)
    ending = Ending(session)
    account = " ".join(f"{label} {hearts(amount)}." for label, amount in ending.account)
    console.say("", ending.headline, account, f"{ending.verdict} {ending.odds}".strip())
    console.say(*(f"{regret.text}. {regret.move.why}" for regret in ending.regrets))
    console.say(*filter(None, [ending.clean, ending.unlocked, ending.ahead]))


def _act(console: Console, session: RunSession, prompt: str, actions: Actions) -> None:
    def give_up() -> None:
        if console.choose("Give up this run?", {"no": False, "yes": True}):
            session.give_up()

    others: Actions = {"deck": partial(_deck, console, session.run), "give up": give_up}
    console.choose(prompt, actions, others)()
    console.say(*filter(None, [session.news]))
    session.news = ""


def _purse(run: Run) -> str:
    return f"You have {hearts(run.hearts / HEART)} and {plural(run.coins, 'coin')}."


def _bag(posting: Posting) -> str:
    dice = (
        f"{die.name}{f' (×{copies})' if copies > 1 else ''}: {words.faces(die)}"
        for die, copies in zip(posting.bag, posting.copies)
    )
    return "; ".join(dice)


def _deck(console: Console, run: Run) -> None:
    held: list[shop.Ware] = [*run.deck, *run.charms]
    console.say(*(words.about_item(run, item) for item in held))


def _table(console: Console, session: RunSession) -> None:
    terms = session.run.sitting.terms
    posting = terms.posting
    console.say("", f"{posting.title}, {words.place(session).replace(' · ', ', ')}. {_purse(session.run)}")
    console.say(
        f"{posting.host.name}: “{words.speech(session)}” {words.special_rule(session.seat.position)}".strip()
    )
    console.say(
        f"In the bag: {_bag(posting)}. Naming the die {words.stakes_of(posting, terms.rules, terms.hearts)}."
    )
    console.say(f"At most {terms.rules.answers} cards are answered. {words.heart_prices(terms)}")
    while session.run.stage == "table":
        position, actions = session.seat.position, Actions()
        console.say(*filter(None, [words.tip(session)]), _chances(position))
        for (card, fist), test in position.open_plays.items():
            name = position.table.scenario.tests[test].name
            actions[_unused(name, actions)] = partial(session.play, card, fist)
            console.say(_card(position, card, test))
        for call in range(len(position.table.calls)):
            actions[position.table.scenario.call_name(call)] = partial(session.call, call)
        if session.run.sitting.pile and not position.answers:
            for card, held in enumerate(position.terms.hand):
                actions[_unused(f"swap {held.title}", actions)] = partial(session.swap, card)
        pay = f", worth {plural(terms.rules.spare, 'coin')} each if unused" if terms.rules.spare else ""
        _act(console, session, f"{plural(position.plays_left, 'play')} left{pay}.", actions)
        if len(session.seat.position.answers) > len(position.answers):
            back = " You get the play back." if session.seat.position.answers[-1].is_refunded else ""
            console.say(f"The answer: {words.speech(session).lower()}{back}")


def _chances(position: Position) -> str:
    posting, rules = position.terms.posting, position.terms.rules
    if rules.fog:
        stacks = (
            f"{name} {chips.amount(one) if one >= 0 else 'ruled out'}"
            for name, one in zip(posting.answers, chips.stacks_for(position.chances))
        )
        return f"Chips on the scales, each of which doubles the odds: {', '.join(stacks)}."
    fists = (
        f" In the {FISTS[fist]} fist: {words.chances(posting.names, position.held_chances(fist))}."
        for fist in (0, 1)
    )
    return (
        "Chances now: "
        f"{words.chances(posting.answers, position.chances)}.{''.join(fists) if rules.fists else ''}"
    )


def _card(position: Position, card: int, test: int) -> str:
    terms, preview = position.terms, position.preview(test)
    text = f"{position.table.scenario.tests[test].name}, {words.about_card(terms.hand[card])}"
    text += f" Yes from {words.chances(terms.posting.names, preview.by_die)}."
    futures = (
        (("yes", preview.if_yes), ("no", preview.if_no))
        if terms.rules.futures and not terms.rules.fog
        else ()
    )
    return text + "".join(
        f" If {said}: {words.chances(terms.posting.answers, one)}." for said, one in futures if one
    )


def _reveal(console: Console, session: RunSession) -> None:
    seat = session.seat
    sitting = seat.sitting
    console.say(
        f"{words.truth(seat)} {words.payout(seat)}. “{words.speech(session)}” {words.judgement(sitting)}"
    )
    for step, move in enumerate(sitting.review.moves if sitting.review else ()):
        rolls, how = words.working(seat, step) if step < len(sitting.played) else ("", "")
        shown = f" Rolled {rolls}{f', and the answer was {how}' if how else ''}." if rolls else ""
        console.say(f"{move.move}: {move.grade}.{shown} {move.why}")
    console.say(f"{words.ledger(sitting).capitalize()}.")


def _shop(console: Console, session: RunSession) -> None:
    run, actions = session.run, Actions()
    stock = shop.shop_of(run)
    if not stock.taken:
        console.say("", "The shop.", words.ahead(run), words.deck_power(run))
    for index, route in enumerate(stock.routes):
        posting = dealing.posted(run, route)
        actions[f"go to {posting.room.lower()}"] = partial(session.leave, index)
        stakes = words.stakes_of(posting, dealing.rules_at(run, route), run.hearts)
        console.say(f"{posting.title}, where a call {stakes}. {_bag(posting)}.")
    items: list[shop.Ware | Service] = [*stock.cards, *stock.charms, *shop.SERVICES]
    for item in items:
        reason = shop.obstacle(run, item, session.clean)
        name = (
            words.SERVICES[item][0].lower() if isinstance(item, str) else f"buy {words.title_of(run, item)}"
        )
        about = f"{words.SERVICES[item][0]}." if isinstance(item, str) else words.about_item(run, item)
        if not stock.taken or not reason:
            console.say(f"For {plural(shop.price(run, item), 'coin')}: {about} {reason}".strip())
        if not reason:
            actions[name] = partial(_buy, console, session, item)
    if run.charms:
        console.say(
            f"Your charms sell for {listed(f'{shop.resale(one)} ({one.name})' for one in run.charms)}."
        )
    actions |= {f"sell {charm.name}": partial(session.sell, charm) for charm in run.charms}
    _act(console, session, _purse(run), actions)


def _buy(console: Console, session: RunSession, item: shop.Ware | Service) -> None:
    run, place = session.run, 0
    if item in ("sharpen", "drop"):
        cards: dict[str, int] = {}
        for index, card in enumerate(run.deck):
            if item == "drop" or not card.is_sharp:
                cards[_unused(card.title, cards)] = index
                console.say(words.about_item(run, card) if item == "drop" else words.sharpening(run, card))
        place = console.choose("Which card?", cards, {"back": -1})
    if place >= 0:
        session.buy(item, place)


def _unused(name: str, taken: Mapping[str, object]) -> str:
    """A deck may hold a card twice."""
    return _unused(f"{name} again", taken) if name in taken else name

"""What skill opens. Everything goes by clean tables, so a lost run counts as much as a won one."""

from bayes_arcade.core import numbers
from bayes_arcade.core.circuit.content import Charm, Deck, content
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.storage.runs import Standing
from bayes_arcade.core.wording import choices, folded, quoted


def highest_stakes(standing: Standing) -> int:
    """Each is opened by one good run at the stakes before it."""
    reached = 1
    for following in content().stakes[1:]:
        if not any(run.stakes == reached and run.clean >= following.unlock for run in standing.judged):
            break
        reached += 1
    return reached


def is_open(standing: Standing, deck: Deck, stakes: int) -> bool:
    """Whether a run like this would count."""
    return standing.clean >= deck.unlock and stakes <= highest_stakes(standing)


def must_choose(standing: Standing) -> bool:
    """Whether no run is unfinished, and there is more than one way to start."""
    decks = sum(is_open(standing, deck, 1) for deck in content().decks)
    return not standing.unfinished() and (decks > 1 or highest_stakes(standing) > 1)


def opened(standing: Standing) -> list[str]:
    """By name, in the order that they come."""
    stakes = content().stakes[1 : highest_stakes(standing)]
    earned = [_name(one) for one in _by_clean_tables() if one.unlock <= standing.clean]
    return [*earned, *(f"{one.name} stakes" for one in stakes)]


def still_to_open(standing: Standing) -> list[str]:
    """The next of each kind, and what it takes."""
    clean, reached, stakes = standing.clean, highest_stakes(standing), content().stakes
    found = [
        f"{_name(one)} at {one.unlock} clean tables (you have {clean})"
        for one in _by_clean_tables()
        if one.unlock > clean
    ]
    higher = [
        f"{one.name} stakes for {one.unlock} in one {stakes[reached - 1].name} run"
        for one in stakes[reached:]
    ]
    return [*found[:1], *higher[:1]]


def read_deck(text: str) -> Deck:
    """By its name."""
    decks = {folded(deck.name): deck for deck in content().decks}
    if folded(text) not in decks:
        raise InputError(f"{quoted(text)} is not a deck; {choices(folded(text), list(decks))}")
    return decks[folded(text)]


def read_stakes(text: str) -> int:
    """By their name or their number."""
    names = [folded(stakes.name) for stakes in content().stakes]
    if text.strip().isalpha() and folded(text) not in names:
        raise InputError(f"{quoted(text)} are not stakes; {choices(folded(text), names)}")
    return names.index(folded(text)) + 1 if folded(text) in names else numbers.count(text, 1, len(names))


def _by_clean_tables() -> list[Deck | Charm]:
    prizes: list[Deck | Charm] = [*content().decks, *content().charms]
    return sorted((one for one in prizes if one.unlock), key=lambda one: one.unlock)


def _name(prize: Deck | Charm) -> str:
    return f"the {prize.name} {'deck' if isinstance(prize, Deck) else 'charm'}"

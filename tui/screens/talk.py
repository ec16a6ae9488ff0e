"""What is said under a round in play: the latest news, the level's rule, and what has been spent."""

from bayes_arcade.core.play import answers, weighing
from bayes_arcade.core.play.match import Match
from bayes_arcade.core.play.questions import SLIGHT_LOSS
from bayes_arcade.core.play.view import View
from bayes_arcade.core.wording import hours, plural, points, rate
from bayes_arcade.tui.drawing.canvas import Area, InkedText, wrapped
from bayes_arcade.tui.drawing.palette import Ink
from bayes_arcade.tui.games.generic.panel import Panel

MOST_COMPARED = 4


def news(match: Match, view: View, panel: Panel, *, is_rolling: bool, is_answered: bool) -> InkedText:
    """The mark just given, the lesson as a round opens, or the clue just heard."""
    if view.feedback:
        return view.feedback.feedback, Ink.BAD if view.feedback.loss >= SLIGHT_LOSS else Ink.GOOD
    if view.phase == "over":
        return "The coach is going over your moves…", Ink.DIM
    if (
        view.prompt
        and view.prompt.kind != "ratio"
        and view.scales
        and view.scales.is_used
        and view.scales.is_loaded
        and not is_answered
    ):
        return (
            f"Your scales read {rate(answers.from_scales(view))}. Space gives that as your answer.",
            Ink.TEXT,
        )
    if view.call and not view.forecast:
        return f"Your call is made: {view.call}. One question before the reveal.", Ink.TEXT
    is_fresh = all(move.kind == "chips" for move in match.round.moves)
    if is_fresh and (teaching := match.teaching):
        return teaching, Ink.ACCENT
    return "" if is_rolling or not view.seen else panel.heard(view), Ink.TEXT


def rule(match: Match) -> str:
    """A tip is one step towards the rule, so the whole of it waits for the last of them."""
    level = match.level
    return f"Rule: {level.rule}" if level.rule and len(match.rounds) > len(level.tips) else ""


def reaches(view: View) -> str:
    """A few clues on offer, side by side: how far each could swing two loaded pans."""
    scales = view.scales
    if (
        view.phase != "decide"
        or not scales
        or len(scales.pans) != 2
        or any(scales.out)
        or not scales.is_loaded
    ):
        return ""
    offers = [
        (offer.name, ghosts) for offer, ghosts in zip(view.offers, scales.ghosts) if offer.is_open and ghosts
    ]
    if not (1 < len(offers) <= MOST_COMPARED or (offers and view.forecast)):
        return ""
    each = " · ".join(f"{name} {weighing.reach_in_words(scales, ghosts)}" for name, ghosts in offers)
    return f"○ {'crosses the line by' if scales.lines else 'swings'}: {each}"


def draw_words(area: Area, message: InkedText, aside: str) -> None:
    """The aside follows the message, if all of it fits."""
    spare = area.height - len(wrapped(message[0], area.width))
    aside = aside if len(wrapped(aside, area.width)) <= spare else ""
    y = area.paragraph(*message, y=1 if spare > len(wrapped(aside, area.width)) else 0)
    area.paragraph(aside, Ink.DIM, y)


def draw_purse(area: Area, view: View, test: int, unit: str) -> None:
    """The risk against this test's price, and what is spent and left."""
    x = 0
    if view.scales and view.scales.pays:
        price = view.offers[test].cost if view.offers and view.offers[test].is_open else 0
        x = area.spans(0, 0, (weighing.risk_in_words(view.scales, price), Ink.STRONG), (" · ", Ink.DIM))
    purse = [*weighing.margin_in_words(view.scales), f"{points(view.spent)} spent"]
    if view.hours_left is not None:
        purse.append(f"{hours(view.hours_left)} left")
    elif view.left is not None:
        purse.append(f"{view.left} left" if len(purse) > 1 else f"{plural(view.left, unit)} left")
    area.text(x, 0, " · ".join(purse), Ink.DIM)

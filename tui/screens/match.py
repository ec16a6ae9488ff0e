"""What the screens of a match say in their title bars."""

from bayes_arcade.core.draws import shown
from bayes_arcade.core.play.levels import CASEBOOK, DAILY, STORY
from bayes_arcade.core.play.match import Match
from bayes_arcade.core.wording import points


def match_title(match: Match, index: int) -> str:
    """The level, and which round this is."""
    if match.level.game in CASEBOOK:
        return f"{'Daily case' if match.level.game == DAILY else 'The casebook'} · {match.level.title}"
    place = f"round {index + 1}/{match.level.rounds}"
    if match.level.rounds == 1:
        place = "your guess" if match.level.game == STORY else "retry"
    return f"{match.level.title} · {place}"


def match_status(match: Match, counts: bool | None) -> str:
    """In class, whether it `counts`. Otherwise, that it is practice, or its stars so far."""
    if match.level.game == STORY:
        return "counts" if counts else ""
    if counts and shown(match.seed) != match.seed:
        return "for marks"
    if match.level.game == DAILY:
        return f"{'practice · ' if match.practice else ''}{match.seed}"
    if counts is not None:
        standing = "counts" if counts else "does not count"
    elif match.practice:
        standing = "practice"
    elif match.assisted or all(round_.case.is_warm_up for round_ in match.rounds[: len(match.reviews)]):
        standing = "no stars" if match.assisted else ""
    else:
        stars = "★" * match.stars + "☆" * (3 - match.stars)
        standing = f"{stars} loss {points(match.total.shortfall / len(match.reviews))}"
    return " · ".join(filter(None, [standing, f"seed {shown(match.seed)}"]))

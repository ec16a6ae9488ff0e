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


def match_status(match: Match, standing: str) -> str:
    """In class, its `standing` there. Otherwise, that it is practice, or its stars so far."""
    if match.level.game == STORY or (standing and shown(match.seed) != match.seed):
        return standing
    if match.level.game == DAILY:
        return f"{'practice · ' if match.practice else ''}{match.seed}"
    return " · ".join(filter(None, [standing or _at_home(match), f"seed {shown(match.seed)}"]))


def _at_home(match: Match) -> str:
    if match.practice or match.assisted:
        return "practice" if match.practice else "no stars"
    stars = "★" * match.stars + "☆" * (3 - match.stars)
    return f"{stars} loss {points(match.loss_a_round)}" if match.counted else ""

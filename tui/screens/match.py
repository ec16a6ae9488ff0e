"""What the screens of a match say in their title bars."""

from bayes_arcade.core.play.match import Match


def match_title(match: Match, index: int) -> str:
    """The level, and which round this is."""
    place = f"round {index + 1}/{match.level.rounds}" if match.level.rounds > 1 else "retry"
    return f"{match.level.title} · {place}"


def match_status(match: Match, counts: bool | None) -> str:
    """In class, whether it `counts`. Otherwise, that it is practice or else its score."""
    if counts is not None:
        standing = "counts" if counts else "does not count"
    elif match.practice:
        standing = "practice"
    else:
        standing = f"score {match.total.score:,.0f}" if match.round.case.scenario.calls else ""
    return " · ".join(filter(None, [standing, f"seed {match.seed}"]))

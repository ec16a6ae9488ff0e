"""The working behind the court's answer, in words. The lab draws these, and `solve` prints them."""

from bayes_arcade.core.games.court.evidence import PRINTS, EvidenceChain
from bayes_arcade.core.wording import crowd_for, odds, tally, times


def counts_of_all(chain: EvidenceChain, link: int) -> str:
    """Counts among all cases, which rest on the finding's two chances."""
    guilty, _, innocent, _ = chain.shares(link)
    crowd = crowd_for([guilty, innocent])
    what = "the prints" if chain.findings[link].name == PRINTS else "this finding"
    found, his = tally(crowd * (guilty + innocent)), _guilty(crowd * guilty, crowd * innocent)
    return f"Of {crowd:,} such cases, {found} have {what}, and in {his} of those Sam is guilty."


def counts_with_finding(chain: EvidenceChain, link: int) -> str:
    """Counts among the cases with the finding. L alone does not say how common those are."""
    guilty, innocent = chain.beliefs[link + 1].chances
    crowd = crowd_for([guilty, innocent])
    his = _guilty(crowd * guilty, crowd * innocent)
    return f"Of {crowd:,} cases with the same evidence, Sam is guilty in {his}."


def odds_step(chain: EvidenceChain, link: int) -> str:
    """The odds before, times L, and the odds after."""
    before, after = (odds(belief.log_odds(0)) for belief in chain.beliefs[link : link + 2])
    return f"odds {before} × {times(chain.findings[link].log_ratio)} = {after}"


def caveat(chain: EvidenceChain, link: int) -> str:
    """Why this finding changes nothing, if the case was already certain."""
    return "No evidence moves a certainty." if chain.beliefs[link].chances[0] in (0, 1) else ""


def _guilty(guilty: float, innocent: float) -> str:
    is_lost_in_rounding = innocent and tally(guilty) == tally(guilty + innocent)
    return f"all but {tally(innocent)}" if is_lost_in_rounding else tally(guilty)

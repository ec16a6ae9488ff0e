"""Deals the coin's rounds."""

from dataclasses import replace

import numpy as np

from bayes_arcade.core import draws
from bayes_arcade.core.games.coin.mints import BATCH, FAIR, minted_coin
from bayes_arcade.core.games.coin.settings import Mint, Props, Records, Stamp, ThreeMints
from bayes_arcade.core.inference.belief import normalised
from bayes_arcade.core.inference.rate.density import Tosses
from bayes_arcade.core.inference.rate.posterior import posterior
from bayes_arcade.core.inference.scenario import PRIZE
from bayes_arcade.core.play.case import Case, Question
from bayes_arcade.core.play.dealer import Dealer
from bayes_arcade.core.play.questions import choice, estimate
from bayes_arcade.core.wording import listed, percent

FAIR_MEANS = "Fair means 40% to 60% heads."
WRONG_PRIOR_LOSS = 20.0
CLEAR_MARGIN = 0.07


def stamp(dealer: Dealer) -> Case:
    """A coin from one mint, with batches of tosses for sale."""
    settings = dealer.settings(Stamp)
    story = (
        "A new coin from a careless mint. "
        f"{FAIR_MEANS} {BATCH} tosses cost {settings.cost}, and the right stamp pays 100."
    )
    scenario = minted_coin((settings.mint.beta,), settings.batches, settings.cost)
    return replace(dealer.case(scenario, story, props=Props(mints=[settings.mint])), live=True, noun="coin")


def three_mints(dealer: Dealer) -> Case:
    """The tosses are part of the set-up, chosen so that the verdicts differ and none is a toss-up."""
    for attempt in dealer.attempts():
        settings = attempt.settings(ThreeMints)
        mints, batches = attempt.shuffled(settings.mints, "mints")[:3], settings.batches
        known = [attempt.choose(settings.heads, f"batch {batch}") for batch in range(batches)]
        tosses = Tosses(sum(known), BATCH * batches - sum(known))
        fair = [_chance_fair(mint, tosses) for mint in mints]
        if min(fair) < 0.5 < max(fair) and min(abs(chance - 0.5) for chance in fair) > CLEAR_MARGIN:
            break
    story = (
        f"{tosses.heads} heads in {tosses.total} tosses. "
        f"The coin came from one of three mints, and its label is lost. {FAIR_MEANS}"
    )
    scenario = minted_coin(tuple(mint.beta for mint in mints), batches)
    case = dealer.case(scenario, story, known=known, props=Props(mints=mints))
    return replace(case, questions=tuple(_which_stamp(mint, tosses) for mint in mints), noun="coin")


def records(dealer: Dealer) -> Case:
    """A mint to tell from its past coins, and then one coin of its own to weigh."""
    settings = dealer.settings(Records)
    mints = dealer.shuffled(settings.mints, "mints")[:3]
    real = dealer.choose(range(3), "mint")
    curves = [posterior(mint.prior, Tosses()) for mint in mints]
    shares = [draws.draw(*dealer.key("record", number)) for number in range(settings.records)]
    past = np.clip(np.round(curves[real].chances_at(curves[real].rough_quantiles(shares)), 2), 0.01, 0.99)
    fits = np.exp(normalised(np.array([np.log(curve.density(past)).sum() for curve in curves]))).tolist()
    names = [mint.name for mint in mints]
    story = (
        f"The records show how often the mint's last {len(past)} coins landed heads. "
        f"It is {listed(names, 'or')}, each as likely. {FAIR_MEANS}"
    )
    scenario = minted_coin((mints[real].beta,), settings.batches)
    props = Props(mints=mints, records=past.tolist())
    case = replace(dealer.case(scenario, story, clues=[0] * settings.batches, props=props), noun="coin")
    which = choice(
        "mint",
        "Which mint's curve do the records fit best?",
        0,
        losses={name: WRONG_PRIOR_LOSS * (max(fits) - fit) for name, fit in zip(names, fits)},
        why=f"The records make it {listed(f'{percent(fit)} {name}' for name, fit in zip(names, fits))}.",
    )
    prompt = (
        f"It is in fact {names[real]}, where {_chance_fair(mints[real], Tosses()):.0%} are fair. "
        "How likely is this coin to be fair?"
    )
    return replace(case, questions=(which, estimate(case, case.given, prompt)))


def _which_stamp(mint: Mint, tosses: Tosses) -> Question:
    before, after = _chance_fair(mint, Tosses()), _chance_fair(mint, tosses)
    return choice(
        mint.name,
        f"Suppose it is from {mint.name}, where {before:.0%} of coins are fair. Your stamp?",
        tosses.total // BATCH,
        losses={"fair": PRIZE * max(1 - 2 * after, 0), "biased": PRIZE * max(2 * after - 1, 0)},
        why=f"Of 100 {mint.name} coins that toss like this, {100 * after:.0f} are fair.",
        slip=_stamp_slip(after, before, tosses),
    )


def _stamp_slip(after: float, before: float, tosses: Tosses) -> str:
    """The wrong stamp may follow the tosses alone, or the mint alone."""
    if (FAIR[0] <= tosses.heads / tosses.total <= FAIR[1]) != (after > 0.5):
        return "base-rate"
    return "too-little" if (before > 0.5) != (after > 0.5) else ""


def _chance_fair(mint: Mint, tosses: Tosses) -> float:
    return posterior(mint.prior, tosses).chance_within(*FAIR)

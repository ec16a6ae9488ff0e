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
CLEAR_FIT = 0.9


def stamp(dealer: Dealer) -> Case:
    """A coin from one mint, with batches of tosses for sale."""
    settings = dealer.settings(Stamp)
    story = (
        f"A new coin from the {settings.mint.name} mint. {FAIR_MEANS} {BATCH} tosses cost {settings.cost}. "
        f"The right stamp pays {settings.prizes[0]} on a fair coin, and {settings.prizes[1]} on a biased one."
    )
    scenario = minted_coin((settings.mint.beta,), settings.batches, settings.cost)
    payoffs = zip(scenario.payoffs.items(), settings.prizes)
    scenario = replace(scenario, payoffs={stamp: pays * prize / PRIZE for (stamp, pays), prize in payoffs})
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
    """A mint to tell from past coins that point clearly to one, and then one coin of its own to weigh."""
    settings = dealer.settings(Records)
    mints = dealer.shuffled(settings.mints, "mints")[:3]
    curves = [posterior(mint.prior, Tosses()) for mint in mints]
    for attempt in dealer.attempts():
        real = attempt.choose(range(3), "mint")
        keys = (attempt.key("record", number, attempt.attempt) for number in range(settings.records))
        places = curves[real].rough_quantiles([draws.draw(*key) for key in keys])
        past = np.clip(np.round(curves[real].chances_at(places), 2), 0.01, 0.99)
        fits = np.exp(normalised(np.array([np.log(curve.density(past)).sum() for curve in curves]))).tolist()
        if max(fits) > CLEAR_FIT and _is_plain_to_see(mints, fits.index(max(fits)), past.tolist()):
            break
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


def _is_plain_to_see(mints: list[Mint], best: int, past: list[float]) -> bool:
    """The best fit's usual range holds nearly every record, and no narrower one comes close."""
    ranges = [mint.usual_range for mint in mints]
    strays = [sum(not low <= record <= high for record in past) for low, high in ranges]
    widths = [high - low for low, high in ranges]
    narrower = (
        strays[mint] for mint in range(len(mints)) if mint != best and widths[mint] <= widths[best] + 0.01
    )
    return strays[best] <= 1 and min(narrower, default=len(past)) > 2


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

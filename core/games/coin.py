"""The suspect coin: stamp it fair or biased.

A mint's Beta prior times any run of tosses is a polynomial in the chance of heads. So Gauss nodes,
taken as hypotheses, give the continuous answers exactly, and the one coach serves the coin too.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np

from bayes_arcade.core import chance
from bayes_arcade.core.belief import Floats, logistic, logit, normalised
from bayes_arcade.core.bias.density import Prior, Tosses
from bayes_arcade.core.bias.posterior import Posterior, Span, posterior
from bayes_arcade.core.bias.study import FAIR
from bayes_arcade.core.play.case import Case
from bayes_arcade.core.play.dealer import Dealer
from bayes_arcade.core.play.questions import choice, estimate
from bayes_arcade.core.scenario import PRIZE, Scenario, Test
from bayes_arcade.core.wording import listed, percent

BATCH = 5
STAMPS = ("fair", "biased")
FAIR_MEANS = "Fair means 40% to 60% heads."
WRONG_PRIOR_LOSS = 20.0
CLEAR_MARGIN = 0.07

Shape = tuple[int, int]


@lru_cache(maxsize=64)
def mint(shapes: tuple[Shape, ...], batches: int, cost: float = 0) -> Scenario:
    """A coin from one of these Beta mints, each as likely."""
    degree = max(a + b - 2 for a, b in shapes) + BATCH * batches
    p, log_widths = _gauss_nodes([0, *FAIR, 1], degree // 2 + 1)
    densities = [normalised(log_widths + (a - 1) * np.log(p) + (b - 1) * np.log1p(-p)) for a, b in shapes]
    return _coin(p, np.logaddexp.reduce(densities), FAIR, batches, cost)


def coin_believed(curve: Posterior, fair: Span, batches: int, cost: float) -> Scenario:
    """Any belief, on pieces that follow its mass. This is close, where a mint is exact."""
    edges = np.unique([*curve.rough_quantiles(np.linspace(0, 1, 7).clip(1e-9, 1 - 1e-9)), *map(logit, fair)])
    t, log_widths = _gauss_nodes(edges[np.isfinite(edges)].tolist(), 16)
    p = np.array([logistic(node) for node in t.tolist()])
    return _coin(p, log_widths + curve.log_density_of_log_odds(t), fair, batches, cost)


def _coin(p: Floats, log_prior: Floats, fair: Span, batches: int, cost: float) -> Scenario:
    """A test's outcome is its number of heads."""
    heads = np.arange(BATCH + 1, dtype=np.float64)[:, None]
    ways = np.log([[math.comb(BATCH, k)] for k in range(BATCH + 1)])
    outcomes = tuple(f"{k} of {BATCH} heads" for k in range(BATCH + 1))
    log_chances = ways + heads * np.log(p) + (BATCH - heads) * np.log1p(-p)
    toss = Test(f"toss {BATCH}", outcomes, log_chances, float(cost))
    is_fair = (fair[0] < p) & (p < fair[1])
    stamps = dict(zip(STAMPS, (is_fair, ~is_fair)))
    sums = {name: tuple(np.flatnonzero(mask).tolist()) for name, mask in stamps.items()}
    payoffs = {name: np.where(mask, PRIZE, 0.0) for name, mask in stamps.items()} if cost else {}
    names = tuple(f"it lands heads {node:.2%} of the time" for node in p.tolist())
    return Scenario("Suspect coin", names, log_prior, (toss,), "", payoffs, batches, sums)


def _gauss_nodes(edges: Sequence[float], size: int) -> tuple[Floats, Floats]:
    """The nodes on each piece between the edges, and the logs of their weights."""
    nodes, weights = _gauss_rule(size)
    places = np.concatenate([low + (high - low) * (nodes + 1) / 2 for low, high in pairwise(edges)])
    return places, np.log(np.concatenate([(high - low) * weights for low, high in pairwise(edges)]))


def stamp(dealer: Dealer) -> Case:
    shape, cost = _shape(dealer["mint"]), dealer["cost"]
    story = (
        "A new coin from a careless mint. "
        f"{FAIR_MEANS} {BATCH} tosses cost {cost}, and the right stamp pays 100."
    )
    return dealer.case(
        mint((shape,), dealer["batches"], cost), story, live=True, noun="coin", props=_props([dealer["mint"]])
    )


def three_mints(dealer: Dealer) -> Case:
    """The tosses are part of the set-up, chosen so that the verdicts differ and none is a toss-up."""
    for attempt in dealer.attempts():
        mints, batches = attempt.shuffled(attempt["mints"], "mints")[:3], attempt["batches"]
        known = [attempt.choose(attempt["heads"], f"batch {batch}") for batch in range(batches)]
        tosses = Tosses(sum(known), BATCH * batches - sum(known))
        fair = [_chance_fair(one, tosses) for one in mints]
        if min(fair) < 0.5 < max(fair) and min(abs(chance - 0.5) for chance in fair) > CLEAR_MARGIN:
            break
    shapes = tuple(_shape(one) for one in mints)
    story = (
        f"{tosses.heads} heads in {tosses.total} tosses. "
        f"The coin came from one of three mints, and its label is lost. {FAIR_MEANS}"
    )
    questions = tuple(
        choice(
            one["name"],
            (
                f"Suppose it is from {one['name']}, "
                f"where {_chance_fair(one, Tosses()):.0%} of coins are fair. Your stamp?"
            ),
            batches,
            {"fair": PRIZE * max(1 - 2 * chance, 0), "biased": PRIZE * max(2 * chance - 1, 0)},
            f"Of 100 {one['name']} coins that toss like this, {100 * chance:.0f} are fair.",
            _stamp_slip(chance, _chance_fair(one, Tosses()), tosses),
        )
        for one, chance in zip(mints, fair)
    )
    return dealer.case(
        mint(shapes, batches), story, known, questions=questions, noun="coin", props=_props(mints)
    )


def records(dealer: Dealer) -> Case:
    mints = dealer.shuffled(dealer["mints"], "mints")[:3]
    real = dealer.choose(range(3), "mint")
    curves = [posterior(Prior("", *_shape(one)), Tosses()) for one in mints]
    draws = [chance.draw(*dealer.key("record", number)) for number in range(dealer["records"])]
    past = np.clip(np.round(curves[real].chances_at(curves[real].rough_quantiles(draws)), 2), 0.01, 0.99)
    fits = np.exp(normalised(np.array([np.log(curve.density(past)).sum() for curve in curves]))).tolist()
    names = [one["name"] for one in mints]
    story = (
        f"The records show how often the mint's last {len(past)} coins landed heads. "
        f"It is {listed(names, 'or')}, each as likely. {FAIR_MEANS}"
    )
    batches = dealer["batches"]
    props = {**_props(mints), "records": past.tolist()}
    case = dealer.case(
        mint((_shape(mints[real]),), batches), story, clues=[0] * batches, noun="coin", props=props
    )
    which = choice(
        "mint",
        "Which mint's curve do the records fit best?",
        0,
        {name: WRONG_PRIOR_LOSS * (max(fits) - fit) for name, fit in zip(names, fits)},
        (f"The records make it {listed(f'{percent(fit)} {name}' for name, fit in zip(names, fits))}."),
    )
    prompt = (
        f"It is in fact {names[real]}, where {_chance_fair(mints[real], Tosses()):.0%} are fair. "
        "How likely is this coin to be fair?"
    )
    return replace(case, questions=(which, estimate(case, case.given, prompt)))


def _stamp_slip(after: float, before: float, tosses: Tosses) -> str:
    """The wrong stamp may follow the tosses alone, or the mint alone."""
    if (FAIR[0] <= tosses.heads / tosses.total <= FAIR[1]) != (after > 0.5):
        return "base-rate"
    return "too-little" if (before > 0.5) != (after > 0.5) else ""


def _shape(one: dict[str, Any]) -> Shape:
    return one["beta"][0], one["beta"][1]


def _chance_fair(one: dict[str, Any], tosses: Tosses) -> float:
    return posterior(Prior("", *_shape(one)), tosses).chance_within(*FAIR)


def _props(mints: Sequence[dict[str, Any]]) -> dict[str, Any]:
    return {"mints": list(mints)}


@lru_cache(maxsize=16)
def _gauss_rule(size: int) -> tuple[Any, Any]:
    return np.polynomial.legendre.leggauss(size)

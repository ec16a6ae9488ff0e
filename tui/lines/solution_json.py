"""`solve` as JSON."""

import math
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bayes_arcade.core.bias.study import Study
    from bayes_arcade.core.inquiry import Inquiry
    from bayes_arcade.core.trial import Trial


def as_json(kind: str, model: Any) -> dict[str, Any]:
    if kind == "coin":
        return _coin(model)
    return _court(model) if kind == "court" else _inquiry(model, one_call=kind != "FILE")


def moves(inquiry: "Inquiry", *, one_call: bool) -> dict[str, Any]:
    """In the die and hand games, `call` stands for the best of the calls."""
    from bayes_arcade.core.coach import Coach, TooLarge

    scenario = inquiry.scenario
    coach = Coach(scenario, inquiry.events, tally=inquiry.tally)
    try:
        advice = coach.advise(inquiry.events)
    except TooLarge as error:
        return {"moves": None, "best": None, "coach": str(error)}
    calls = {"call": max(advice.calls)} if one_call else dict(zip(scenario.calls, advice.calls))
    best_call = "call" if one_call else scenario.calls[advice.best_call]
    return {
        "moves": calls | {scenario.tests[test].name: value for test, value in advice.tests.items()},
        "best": best_call if advice.best_test is None else scenario.tests[advice.best_test].name,
        "best_call": scenario.calls[advice.best_call],
        "horizon": coach.horizon,
    }


def _inquiry(inquiry: "Inquiry", *, one_call: bool) -> dict[str, Any]:
    from bayes_arcade.core.inquiry import fits_badly

    scenario = inquiry.scenario
    counts = inquiry.counts
    verdict = scenario.verdict(counts)
    return {
        "posterior": verdict.as_dict(),
        "log10_posterior": {
            name: _finite(log / math.log(10)) for name, log in zip(verdict.names, verdict.logs.tolist())
        },
        **({"parts": scenario.belief(counts).as_dict()} if scenario.sums else {}),
        "counts": {scenario.describe(event): count for event, count in enumerate(counts.tolist()) if count},
        **({"source": inquiry.source, "notes": inquiry.notes} if inquiry.source else {}),
        "fits_badly": fits_badly(scenario, counts),
        **(moves(inquiry, one_call=one_call) if scenario.calls else {}),
    }


def _court(trial: "Trial") -> dict[str, Any]:
    steps = [
        {
            "log10_lr": _finite(evidence.log_ratio / math.log(10)),
            "strength": evidence.strength,
            "guilty": belief.chances[0],
        }
        for evidence, belief in zip(trial.chain, trial.beliefs[1:])
    ]
    return {"posterior": trial.beliefs[-1].as_dict(), "prior": trial.beliefs[0].as_dict(), "steps": steps}


def _coin(study: "Study") -> dict[str, Any]:
    from bayes_arcade.core.bias.sampler import Chain

    priors = []
    for curve in study.posteriors:
        central, densest = curve.intervals(study.mass)
        factor = curve.log_bayes_factor
        entry: dict[str, Any] = {
            "name": curve.prior.name,
            "p_fair": curve.chance_within(*study.fair),
            "mean": curve.mean,
            "modes": curve.modes,
            "interval": central,
            "hdi": densest,
            "bayes_factor": math.exp(factor) if abs(factor) < 708 else None,
            "log10_bayes_factor": factor / math.log(10),
        }
        if study.sample:
            chain = Chain.start(curve, study.seed).grown(study.sample)
            sampled = {"mean": float(chain.samples.mean()), "p_fair": chain.share_within(*study.fair)}
            entry["sample"] = {"size": chain.size, "acceptance": chain.acceptance, **sampled}
        priors.append(entry)
    seen = study.tosses
    return {
        "heads": seen.heads,
        "tosses": seen.total,
        **({"source": study.source, "notes": study.notes} if study.source else {}),
        "weighting": seen.weighting,
        "fair": study.fair,
        "priors": priors,
        **({"groups": _groups(study)} if study.groups else {}),
    }


def _groups(study: "Study") -> list[dict[str, Any]]:
    from bayes_arcade.core.bias.groups import chances_of_best

    curves = study.group_posteriors
    return [
        {
            "name": name,
            "heads": curve.tosses.heads,
            "tosses": curve.tosses.total,
            "mean": curve.mean,
            "interval": curve.intervals(study.mass)[0],
            "p_best": best,
        }
        for (name, curve), best in zip(curves.items(), chances_of_best(list(curves.values())))
    ]


def _finite(value: float) -> float | None:
    return value if math.isfinite(value) else None

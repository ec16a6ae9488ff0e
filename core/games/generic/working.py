"""The working behind a scenario's answer, as words and table rows, for labs and `solve`."""

from collections.abc import Sequence

import numpy as np

from bayes_arcade.core.inference.belief import NEARLY_NEVER, Belief, Ints
from bayes_arcade.core.inference.network import chances_of
from bayes_arcade.core.inference.observations import fits_badly
from bayes_arcade.core.inference.scenario import Scenario
from bayes_arcade.core.wording import listed, magnitude, percent, plural, precise_percent, rate

BAD_FIT = (
    "No hypothesis fits these data: even the best would almost never give them. "
    "The winner of a bad list is still wrong."
)
INDEPENDENT = "Repeated tests are taken as independent, given the hypothesis."


def table_rows(scenario: Scenario, counts: Ints) -> Belief:
    """What the table lists: the hypotheses or, where they are a network's worlds, the answers."""
    return scenario.verdict(counts) if scenario.network else scenario.belief(counts)


def cause_shifts(scenario: Scenario, counts: Ints) -> dict[str, list[tuple[str, float, float]]]:
    """For each hidden cause, the outcomes worth showing, with their chances at first and now."""
    shifts = {}
    for cause in scenario.network.causes if scenario.network else ():
        before, now = (chances_of(scenario, seen, cause) for seen in (0 * counts, counts))
        shown = cause.outcomes[: 1 if len(cause.outcomes) == 2 else 8]
        shifts[cause.name] = [(one, before[one], now[one]) for one in shown]
    return shifts


def causes(scenario: Scenario, counts: Ints) -> list[str]:
    """What the evidence says about each hidden cause."""
    lines = []
    for cause, shifts in cause_shifts(scenario, counts).items():
        said = (f"{one} {percent(now)}, from {rate(before)}" for one, before, now in shifts)
        lines.append(f"Hidden cause “{cause}”: {'; '.join(said)}.")
    return lines


def bayes_table(scenario: Scenario, counts: Ints, shown: Sequence[int], digits: int = 3) -> list[list[str]]:
    """Prior times likelihood for the `table_rows` that are `shown`, under a heading and over their total."""
    likelihood = scenario.full_log_likelihood(counts)
    joint = scenario.prior.logs + likelihood
    priors, rows_now = (
        scenario.after([]) if scenario.network else scenario.prior,
        table_rows(scenario, counts),
    )
    if scenario.network:
        joint = scenario.summed(joint)
        likelihood = joint - np.where(priors.logs > -np.inf, priors.logs, 0)
    total, chances = float(np.logaddexp.reduce(joint)), rows_now.chances
    rows = [["", "prior", "× likelihood", "= joint", "posterior"]]
    for index in shown:
        prior = rate(priors.chances[index], digits)
        products = [magnitude(likelihood[index], digits), magnitude(joint[index], digits)]
        after = (
            precise_percent(chances[index], joint[index] - total) if digits > 3 else percent(chances[index])
        )
        rows.append([priors.names[index], prior, *products, after])
    return [*rows, ["all", "100%", "", magnitude(total, digits), "100%"]]


def counted(scenario: Scenario, counts: Ints) -> str:
    """The observations, as counts."""
    parts = [f"{counts[event]:,} × {scenario.describe(event)}" for event in np.flatnonzero(counts).tolist()]
    return (
        f"{plural(int(counts.sum()), 'observation')}: {listed(parts, most=20)}"
        if parts
        else "No observations yet"
    )


def caveats(scenario: Scenario, counts: Ints) -> list[str]:
    """What the answer takes for granted, where that matters."""
    found = [BAD_FIT] if fits_badly(scenario, counts) else []
    return [*found, INDEPENDENT] if max(scenario.uses(counts), default=0) > 1 else found


def joint_shares(scenario: Scenario, counts: Ints) -> tuple[list[float], list[float]]:
    """For each answer, the share of all cases in which it holds with this evidence, and without."""
    logs = scenario.summed(scenario.prior.logs + scenario.full_log_likelihood(counts))
    fitting = np.where(logs > -np.inf, np.maximum(np.exp(logs), NEARLY_NEVER), 0)
    return fitting.tolist(), np.maximum(np.exp(scenario.after([]).logs) - fitting, 0).tolist()

"""`solve` as text: the answer, its working and a plot."""

import os
from collections.abc import Iterator
from typing import Any

import click

from bayes_arcade.core.bias.groups import chances_of_best
from bayes_arcade.core.bias.sampler import Chain
from bayes_arcade.core.bias.study import Study
from bayes_arcade.core.inquiry import Inquiry
from bayes_arcade.core.trail import Trail
from bayes_arcade.core.trial import Trial
from bayes_arcade.core.wording import aligned, percent, plural, printable, rate, shortened
from bayes_arcade.tui.canvas import Area, Canvas, wrapped
from bayes_arcade.tui.lines import working
from bayes_arcade.tui.lines.solution_json import moves
from bayes_arcade.tui.palette import colour_code, hue
from bayes_arcade.tui.widgets import plots

WIDTH = 78
MOST_ROWS = 20


def lines(kind: str, model: Any) -> Iterator[str]:
    found = (
        _coin(model)
        if kind == "coin"
        else _court(model)
        if kind == "court"
        else _inquiry(model, kind != "FILE")
    )
    return map(printable, found)


def picture(model: Inquiry | Trial | Study, *, ascii_only: bool, colour: bool) -> str:
    canvas = Canvas(WIDTH, 14)
    _plot(canvas.area, model)
    if ascii_only:
        canvas.make_ascii()
    if not colour or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return "\n".join(canvas.lines())
    rows = (canvas.runs(y) for y in range(canvas.height))
    return "\n".join(
        "".join(click.style(text, colour_code(ink), reset=True) for text, ink in row) for row in rows
    )


def _plot(area: Area, model: Inquiry | Trial | Study) -> None:
    if isinstance(model, Study):
        curves = model.group_posteriors or {curve.prior.name: curve for curve in model.posteriors}
        chart = plots.density_chart(
            area, [(curve, hue(index)) for index, curve in enumerate(curves.values())], model.fair
        )
        for index, (name, curve) in enumerate(curves.items()):
            plots.label_peak(chart, curve, name, hue(index))
    elif isinstance(model, Trial):
        link = len(model.chain) - 1
        log_ratio = model.chain[link].log_ratio
        plots.ratio_chart(area, model.beliefs[link].log_odds(0), log_ratio, plots.powers_for(log_ratio))
    else:
        trail = Trail.of(model.scenario, model.events, model.tally)
        plots.trail_chart(
            area,
            trail,
            len(trail),
            model.scenario.verdict(trail.counts).leaders(plots.MOST_CURVES),
            "observation",
        )


def _inquiry(inquiry: Inquiry, one_call: bool) -> Iterator[str]:
    scenario = inquiry.scenario
    counts = inquiry.counts
    belief, verdict = scenario.belief(counts), scenario.verdict(counts)
    yield scenario.title
    yield from wrapped(scenario.story, WIDTH)
    yield ""
    if inquiry.source:
        yield f"Read from {inquiry.source}."
        yield from inquiry.notes
    yield from wrapped(f"{working.counted(scenario, counts)}.", WIDTH)
    if inquiry.example and not counts.any():
        yield f'Try: --observe "{inquiry.example}"'
    yield ""
    rows = working.bayes_table(scenario, counts, belief.leaders(MOST_ROWS), digits=6)
    yield from aligned([[shortened(printable(row[0]), 40), *row[1:]] for row in rows])
    if len(scenario.hypotheses) > MOST_ROWS:
        yield f"These are the likeliest {MOST_ROWS} of {len(scenario.hypotheses):,}; --json lists them all."
    yield ""
    if scenario.sums:
        yield from (
            f"{verdict.names[index]}: {percent(verdict.chances[index])} in all"
            for index in verdict.leaders(MOST_ROWS)
        )
    yield f"Likeliest: {verdict.names[verdict.leader]}, {percent(verdict.chances[verdict.leader])}."
    for caveat in working.caveats(scenario, counts):
        yield from wrapped(caveat, WIDTH)
    if scenario.calls:
        yield ""
        yield from _moves(moves(inquiry, one_call=one_call))


def _moves(advice: dict[str, Any]) -> Iterator[str]:
    if advice["moves"] is None:
        yield advice["coach"]
        return
    ranked = sorted(advice["moves"].items(), key=lambda move: (move[0] != advice["best"], -move[1]))[
        :MOST_ROWS
    ]
    yield from aligned(
        [["move", "expected points"], *([printable(name), f"{value:.6f}"] for name, value in ranked)]
    )
    yield f"Best: {advice['best']}" + (
        f" {advice['best_call']}." if advice["best"] == "call" != advice["best_call"] else "."
    )
    if advice["horizon"]:
        yield f"No limit is set, so the coach looked {plural(advice['horizon'], 'test')} ahead."


def _court(trial: Trial) -> Iterator[str]:
    yield "The fingerprint"
    yield f"Before any evidence, Sam is guilty with chance {rate(trial.beliefs[0].chances[0])}."
    for link, evidence in enumerate(trial.chain):
        yield ""
        yield (
            f"{evidence.name}: {working.trial_odds(trial, link)}, "
            f"so {percent(trial.beliefs[link + 1].chances[0])} guilty."
        )
        yield f"  On the forensic scale that is {evidence.strength}."
        yield f"  {working.trial_caveat(trial, link) or working.trial_share(trial, link)}"
    yield ""
    last = trial.beliefs[-1]
    yield (
        f"Guilty: {working.precise(last.chances[0], last.logs[0])}. "
        f"Innocent: {working.precise(last.chances[1], last.logs[1])}."
    )


def _coin(study: Study) -> Iterator[str]:
    made = study.made
    yield "Suspect coin"
    if study.source:
        yield f"Read from {study.source}: {plural(made.heads, 'head')} and {plural(made.tails, 'tail')}."
        yield from study.notes
    if study.groups:
        yield from _groups(study)
        return
    yield (
        f"{working.tosses_seen(study)}, taken as independent. "
        f"Fair is {rate(study.fair[0])} to {rate(study.fair[1])} heads."
    )
    yield f"Weighting {working.WEIGHTINGS[study.tosses.weighting]}."
    for curve in study.posteriors:
        fair = curve.chance_within(*study.fair)
        yield ""
        yield f"{curve.prior.name}: fair with chance {percent(fair)}" + (
            f" ({fair:.6f})" if 1e-6 < fair < 1 - 1e-6 else ""
        )
        figures = working.coin_figures(study, curve, least_digits=4)
        width = max(len(figure.value) for figure in figures)
        yield from (f"  {figure.name:<14}{figure.value:<{width}}  {figure.meaning}" for figure in figures)
        if study.sample:
            yield (
                "  sampler       "
                f"{working.sampler_report(study, Chain.start(curve, study.seed).grown(study.sample))}"
            )


def _groups(study: Study) -> Iterator[str]:
    curves = study.group_posteriors
    rows = [["group", "heads", "tosses", "mean", f"central {rate(study.mass)}", "highest"]]
    for (name, curve), best in zip(curves.items(), chances_of_best(list(curves.values()))):
        mean, _, central, *_ = working.coin_figures(study, curve, least_digits=2)
        counts = [f"{curve.tosses.heads:,}", f"{curve.tosses.total:,}"]
        rows.append([shortened(printable(name), 20), *counts, mean.value, central.value, percent(best)])
    yield from ["", *aligned(rows), ""]
    yield f"Each group starts from the prior {study.priors[0].name}."
    yield "The last column is the chance that its rate is the highest."

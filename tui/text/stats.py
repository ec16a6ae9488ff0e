"""`stats`: the profile as text or JSON."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from bayes_arcade.core.circuit.content import content
from bayes_arcade.core.games.registry import all_levels, level_to_practise
from bayes_arcade.core.play.slips import SLIPS
from bayes_arcade.core.storage.diagnosis import Bin
from bayes_arcade.core.storage.profile import Played, Profile
from bayes_arcade.core.storage.runs import RunRow, Standing
from bayes_arcade.core.wording import aligned, plural, points

RECENT = 20


def progress_sentence(judged: Sequence[Played]) -> str:
    """What happened, with no claim about why: later levels differ from earlier ones."""
    if not judged:
        return "No rounds yet. First guesses, practice and assisted rounds are kept, but not judged."

    def mean(rounds: Sequence[Played], part: str) -> float:
        return sum(float(getattr(one, part)) for one in rounds) / len(rounds)

    text = (
        f"Over {plural(len(judged), 'round')} you lost {points(mean(judged, 'shortfall'))} a round, "
        f"and luck gave {points(mean(judged, 'luck'), signed=True)} a round."
    )
    if len(judged) >= 2 * RECENT:
        text += (
            f" The first {RECENT} lost {points(mean(judged[:RECENT], 'shortfall'))} and the last "
            f"{RECENT} lost {points(mean(judged[-RECENT:], 'shortfall'))}; levels differ in difficulty."
        )
    return text


def calibration_rows(bins: Sequence[Bin]) -> list[list[str]]:
    """A heading, and a row for each bin."""
    rows = [["you said", "happened", "95% range"]]
    for one in bins:
        plausible = f"{100 * one.interval[0]:.0f}-{100 * one.interval[1]:.0f}%" if one.interval else ""
        rows.append(
            [
                f"{100 * one.low:.0f}-{100 * one.high:.0f}%",
                f"{one.happened:,} of {one.count:,}" if one.count else "-",
                plausible,
            ]
        )
    return rows


def circuit_sentence(standing: Standing) -> str:
    """Skill and luck over all the runs that count."""
    runs = standing.judged
    if not runs:
        return "No runs of the circuit yet, apart from any practice."
    won, tables = sum(run.outcome == "won" for run in runs), sum(run.tables for run in runs)
    perfect, expected = sum(run.hearts_perfect for run in runs), sum(run.hearts_expected for run in runs)
    return (
        f"The circuit: {won} won of {plural(len(runs), 'run')}, and {standing.clean} clean of "
        f"{plural(tables, 'table')}. Perfect play should have lost {perfect:.1f} hearts, and yours "
        f"{expected:.1f}. You lost {points(sum(run.hearts_lost for run in runs))}."
    )


def run_rows(runs: Sequence[RunRow]) -> list[list[str]]:
    """A heading, and a row for each run. Its last three figures are hearts."""
    rows = [["seed", "deck", "stakes", "end", "tables", "clean", "perfect", "yours", "lost"]]
    for run in runs:
        start = [
            run.seed[:12],
            run.deck,
            "practice" if run.practice else content().stakes[run.stakes - 1].name,
        ]
        hearts = [f"{amount:.1f}" for amount in (run.hearts_perfect, run.hearts_expected, run.hearts_lost)]
        rows.append([*start, run.outcome or "going", str(run.tables), str(run.clean), *hearts])
    return rows


def lines(profile: Profile) -> Iterator[str]:
    """The profile as text."""
    yield progress_sentence(profile.judged)
    if profile.standing.runs:
        yield circuit_sentence(profile.standing)
        yield from ["", *aligned(run_rows(profile.standing.runs[-RECENT:][::-1]))]
    if not profile.history:
        return
    rows = [["level", "stars", "least loss", "best score", "matches"]]
    for level in all_levels():
        if best := profile.bests.get(level.key):
            rows.append(
                [level.title, str(best.stars), points(best.shortfall), points(best.score), str(best.matches)]
            )
    yield from ["", *aligned(rows)] if len(rows) > 1 else []
    yield from ["", *aligned(calibration_rows(profile.bins)), "", *profile.weighing]
    for name, count in profile.slips:
        level = level_to_practise(name)
        yield (
            f"You {SLIPS[name].name} {plural(count, 'time')}. Practise: "
            f"bayes-arcade play {level.game} --level {level.number}"
        )


def as_json(profile: Profile) -> dict[str, Any]:
    """The profile, at full precision."""
    return {
        "rounds": len(profile.history),
        "levels": {key: best._asdict() for key, best in profile.bests.items()},
        "calibration": [asdict(one) for one in profile.bins],
        "weights": [{**asdict(weight), "verdict": weight.verdict} for weight in profile.weights],
        "weighing": profile.weighing,
        "slips": [
            {"slip": SLIPS[name].name, "count": count, "practise": level_to_practise(name).key}
            for name, count in profile.slips
        ],
        "runs": [run._asdict() for run in profile.standing.runs],
        "history": [
            {**one._asdict(), "finished": one.when, "round": one.round + 1} for one in profile.history
        ],
    }

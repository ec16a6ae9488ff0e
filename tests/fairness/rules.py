"""Each level's rule of thumb, as a bot. It reads only the view, and weighs in half chips.

A rule takes the view and the scales as the bot has loaded them, and gives the test to buy, or None to call.
"""

import math
import re
from dataclasses import replace

from bayes_arcade.core.games.coin.mints import BATCH
from bayes_arcade.core.games.coin.settings import Props as CoinProps
from bayes_arcade.core.games.court.dealer import claims
from bayes_arcade.core.play import chips
from bayes_arcade.core.play.case import Move
from bayes_arcade.core.play.dealer import read_props


def half_chips(chances, out):
    logs = [-math.inf if gone else math.log2(chance) for chance, gone in zip(chances, out)]
    return tuple(map(chips.to_half, chips.above_least(logs)))


def stated_chances(view, clue):
    """Where the scales do not give a clue's chances, the story and the table do."""
    if rates := view.props.get("rates"):
        is_cupcakes = clue.key and view.seen[clue.key - 1][1]
        return [1 - rate if is_cupcakes else rate for rate in rates] if clue.key else [1] * len(rates)
    if not clue.key:
        return view.curve[0]
    test, outcome = view.seen[clue.key - 1]
    return view.offers[test].chances[outcome]


def guards_chips(view, out):
    """His own eyes are as good as the teller's."""
    (_, hers), (_, his) = view.seen
    copies = re.search(r"copies her (\d+)%", view.story)
    share = 1 - int(copies[1]) / 100 if copies and hers == his else 1
    return tuple(chips.to_half(share * one) for one in half_chips(view.offers[0].chances[his], out))


def loaded(view):
    scales = view.scales

    def weighed(clue):
        if clue.is_given:
            return clue
        if clue.label.startswith("the guard"):
            return replace(clue, chips=guards_chips(view, scales.out))
        return replace(clue, chips=half_chips(clue.chances or stated_chances(view, clue), scales.out))

    return replace(scales, clues=tuple(map(weighed, scales.clues)))


def open_tests(view):
    return [test for test, offer in enumerate(view.offers) if offer.is_open]


def past_the_line(scales):
    return abs(scales.lead - scales.lines[0].at)


def across(scales, test):
    """How far across the line a test's furthest ghost lands."""
    line = scales.lines[0].at
    side = 1 if scales.best_call == 0 else -1
    return max(side * (line - scales.lead - ghost.chips[0] + ghost.chips[1]) for ghost in scales.ghosts[test])


def while_risk_is_over(times, choose=lambda view, scales: 0):
    def rule(view, scales):
        test = choose(view, scales)
        return test if scales.risk > times * view.offers[test].cost else None

    return rule


def handful_if_cheap(view, scales):
    return int(view.offers[1].cost < 2 * view.offers[0].cost)


def leading_fist(view, scales):
    return scales.best_call


def furthest_ghost(view, scales):
    test = max(open_tests(view), key=lambda test: across(scales, test))
    return test if across(scales, test) > 0.5 else None


def widest_gap_for_the_price(view, scales):
    def value(test):
        good, other = view.offers[test].chances[0]
        return abs(good - other) / view.offers[test].cost

    test = max(range(scales.best_call, len(view.offers), 2), key=value)
    return test if past_the_line(scales) < (3.5 if 0 in view.offers[test].chances[0] else 2) else None


def best_lead(view, scales):
    cheap = [test for test in open_tests(view) if 4 * view.offers[test].cost < scales.risk]
    test = max(cheap, key=lambda test: across(scales, test), default=None)
    return test if test is not None and across(scales, test) > 0 else None


def best_source(view, scales):
    def profit(test):
        ends = [chips.chances(scales.after(ghost))[0] for ghost in scales.ghosts[test]]
        up, down = (round(10 * abs(end - scales.chances[0])) for end in (ends[0], ends[-1]))
        return 2 * up * down - view.offers[test].cost

    test = max(open_tests(view), key=profit)
    return test if profit(test) > 0 else None


BUYING = {
    "brunch:3": best_source,
    "die:1": while_risk_is_over(2, handful_if_cheap),
    **dict.fromkeys(["die:2", "die:3", "die:4", "die:5"], while_risk_is_over(3)),
    "die:6": while_risk_is_over(6),
    "hand:1": furthest_ghost,
    "hand:2": lambda view, scales: scales.best_call if past_the_line(scales) < 1.5 else None,
    "hand:3": widest_gap_for_the_price,
    "hand:4": while_risk_is_over(5, leading_fist),
    "court:2": while_risk_is_over(3, lambda view, scales: 1),
    "court:3": best_lead,
    "coin:1": lambda view, scales: 0 if past_the_line(scales) < 1.5 else None,
}


def pooled_stamp(view):
    mint = read_props(view.props, CoinProps).mints[len(view.marks)]
    heads = mint.beta[0] + sum(outcome for _, outcome in view.seen)
    tosses = sum(mint.beta) + BATCH * len(view.seen)
    return int(not (0.42 <= heads / tosses <= 0.58 and tosses >= 15))


def narrowest_mint(view):
    props = read_props(view.props, CoinProps)

    def misfit(mint):
        low, high = props.mints[mint].usual_range
        return max(sum(not low <= record <= high for record in props.records), 2), high - low

    return min(range(len(props.mints)), key=misfit)


def ruling(view):
    """A bot cannot read English, so it looks the claim up."""
    patterns = {re.sub(r"\\\{\w+\\\}", ".+", re.escape(claim.says)): claim for claim in claims()}
    return next(
        int(bool(claim.slip)) for pattern, claim in patterns.items() if re.search(pattern, view.prompt.text)
    )


def count(view):
    return round(view.prompt.most * view.offers[0].chances[view.seen[0][1]][len(view.marks)])


def answer(level, view):
    prompt = view.prompt
    if prompt.kind == "choice":
        return {"coin:2": pooled_stamp, "coin:3": narrowest_mint, "court:4": ruling}[level.key](view)
    if prompt.kind == "count":
        return count(view)
    if level.key == "brunch:2":
        fit = [
            round(100 * base * chance)
            for base, chance in zip(view.curve[0], view.offers[0].chances[view.seen[0][1]])
        ]
        return round(fit[0] / sum(fit), 2)
    if level.key == "court:4":
        return round(1 / round(1 + view.offers[0].chances[0][1] / view.curve[0][0]), 2)
    if view.scales is None:
        return 0.8  # the first guess, as most people make it
    if prompt.kind == "ratio":
        guilty, innocent = loaded(view).clues[-1].chips
        return 2 ** (guilty - innocent)
    return round(loaded(view).chances[view.answers.index(prompt.about)], 2)


def by_the_rule(level, view, _round):
    if view.prompt:
        return Move("answer", answer(level, view))
    scales = loaded(view)
    test = BUYING[level.key](view, scales) if open_tests(view) else None
    if test is not None:
        return Move("buy", test)
    return Move("call", 0 if view.forecast else scales.best_call)

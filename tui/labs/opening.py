"""Opens the right lab for a model, or for a position from a game."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

import numpy as np

from bayes_arcade.core import models
from bayes_arcade.core.bias.study import Study
from bayes_arcade.core.files.library import shipped
from bayes_arcade.core.inquiry import Inquiry
from bayes_arcade.core.options import MODEL_OPTIONS, Options
from bayes_arcade.core.play.case import Case
from bayes_arcade.core.trial import Evidence, Trial
from bayes_arcade.tui.arcade import Arcade
from bayes_arcade.tui.labs.base import Typed
from bayes_arcade.tui.labs.coin import CoinLab
from bayes_arcade.tui.labs.court import CourtLab
from bayes_arcade.tui.labs.die import DieLab
from bayes_arcade.tui.labs.hand import HandLab
from bayes_arcade.tui.labs.scenario import ScenarioLab
from bayes_arcade.tui.page import Page

BRUNCH_STORIES = ("brunch", "brunch-visit", "wedding", "wedding-guest")


def lab_for(arcade: Arcade, name: str, options: Options, model: Inquiry | Trial | Study, seed: str) -> Page:
    if isinstance(model, Study):
        return CoinLab(arcade, model)
    if isinstance(model, Trial):
        return CourtLab(arcade, model)
    if options.kind == "die":
        return DieLab(arcade, replace(model, example=models.STORY_ROLLS), seed, options.typed)
    if options.kind == "hand":
        return HandLab(arcade, model, seed, options.typed)
    lab = ScenarioLab(arcade, model, seed)
    if name in BRUNCH_STORIES:
        following = BRUNCH_STORIES[(BRUNCH_STORIES.index(name) + 1) % len(BRUNCH_STORIES)]
        lab.next_story = partial(_turn_to, arcade, following)
    return lab


def shipped_lab(arcade: Arcade, name: str, typed: Typed | None = None) -> Page:
    """A game's lab or a library scenario, never a file that happens to share its name."""
    seed, options = arcade.new_seed(), Options(name if name in MODEL_OPTIONS else "FILE", typed or {})
    return lab_for(
        arcade, name, options, models.read_model(str(shipped().get(name, name)), options, seed), seed
    )


def position_lab(arcade: Arcade, case: Case, events: Sequence[int], texts: dict[str, str]) -> Page:
    """The game's own lab on the very scenario that was played. `texts` start its edit form."""
    scenario = case.scenario
    texts = texts | {"cost": f"{scenario.tests[0].cost:g}", "limit": str(scenario.limit)}
    options = Options.from_fields(case.game, texts)
    return lab_for(
        arcade, case.game, options, Inquiry(scenario, np.array(events, dtype=np.intp)), arcade.new_seed()
    )


def scenario_lab(arcade: Arcade, case: Case, events: Sequence[int]) -> Page:
    inquiry = Inquiry(replace(case.scenario, story=case.story), np.array(events, dtype=np.intp))
    return ScenarioLab(arcade, inquiry, arcade.new_seed())


def trial_lab(arcade: Arcade, case: Case, events: Sequence[int]) -> Page:
    """Each finding's chances are taken given the findings before it, so an echo gets its true weight."""
    scenario, chain = case.scenario, []
    for seen, event in enumerate(events):
        before = scenario.belief(scenario.counts(events[:seen])).logs
        chances = np.exp(scenario.summed(before + scenario.log_chances[event]) - scenario.summed(before))
        test, outcome = scenario.split(event)
        name = scenario.tests[test].outcomes[outcome]
        chain.append(Evidence(name, *(_fraction(chance) for chance in chances.tolist())))
    return CourtLab(arcade, Trial(_fraction(scenario.after([]).chances[0]), tuple(chain)))


def _turn_to(arcade: Arcade, story: str) -> None:
    arcade.give_way()
    arcade.open(shipped_lab(arcade, story))


def _fraction(chance: float) -> Fraction:
    return Fraction(chance).limit_denominator(10**8)

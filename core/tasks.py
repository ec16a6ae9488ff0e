"""Deals the rounds of whatever a teacher has set."""

from bayes_arcade.core.casebook import dealer as casebook
from bayes_arcade.core.casebook.generator import mystery
from bayes_arcade.core.files.scenario_file import parse
from bayes_arcade.core.games import registry
from bayes_arcade.core.games.generic.dealer import bounded, deal_scenario, deal_story
from bayes_arcade.core.play.assignment import Task
from bayes_arcade.core.play.case import Case
from bayes_arcade.core.play.dealer import Dealer
from bayes_arcade.core.play.levels import CASEBOOK, FILE, STORY, Level


def deal_task(task: Task, index: int) -> tuple[Level, Case]:
    """One round, and its level, whose name a generated case supplies. A file was checked when it was set."""
    level, seed = task.level, task.seed
    if level.game == STORY:
        return deal_story(task.key.removeprefix(f"{STORY}:"))
    if level.game in CASEBOOK:
        file = parse(task.source) if task.source else mystery(seed)
        level = Level.of_scenario(level.game, file.scenario.title)
        return level, casebook.deal(level, seed, file)
    if level.game == FILE:
        file = parse(task.source)
        scenario = bounded(file.scenario) if file.scenario.payoffs else file.scenario
        return level, deal_scenario(Dealer(level, seed, index), scenario, file.example_events)
    return level, registry.deal(level, seed, index)

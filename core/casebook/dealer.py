"""Deals a case from a scenario file. Its `example` is the opening, and the truth is drawn after that."""

from dataclasses import replace

from bayes_arcade.core.errors import InputError
from bayes_arcade.core.files.scenario_file import ScenarioFile
from bayes_arcade.core.files.scenario_tables import for_each
from bayes_arcade.core.games.generic.coaching import with_prizes
from bayes_arcade.core.games.generic.dealer import bounded
from bayes_arcade.core.inference.coach import Coach
from bayes_arcade.core.inference.scenario import Scenario
from bayes_arcade.core.inference.search import MOST_CELLS
from bayes_arcade.core.play.case import Case
from bayes_arcade.core.play.dealer import Dealer, Settings
from bayes_arcade.core.play.levels import Level

MOST_SUSPECTS = 6
MOST_LEADS = 40
ASK = "How sure are you that it was {}?"


class Prose(Settings, frozen=True, kw_only=True):
    """What is said of a cause or a test: beforehand, and of each outcome."""

    about: str
    says: list[str]
    fluke: str = ""  # if its first outcome came about by mere chance


class Props(Settings, frozen=True, kw_only=True):
    """A case's words. They cover every outcome, so they give nothing away."""

    people: list[str]  # by answer, as are the endings
    endings: list[str]
    causes: list[Prose]
    tests: list[Prose]
    opening: int  # how many observations come before the first lead


def with_stakes(file: ScenarioFile) -> Scenario:
    """With no payoffs of its own, the right accusation pays 100."""
    return bounded(file.scenario if file.scenario.payoffs else with_prizes(file.scenario))


def checked(file: ScenarioFile, cap: int = MOST_CELLS) -> ScenarioFile:
    """Refuse now a file that would not fit the board or the coach."""
    scenario = file.scenario
    if len(scenario.answers) > MOST_SUSPECTS or len(scenario.tests) > MOST_LEADS:
        raise InputError(f"a case has at most {MOST_SUSPECTS} suspects and {MOST_LEADS} tests; try `play`")
    Coach(with_stakes(file), file.example_events, thorough=True, cap=cap).advise(file.example_events)
    return file


def deal(level: Level, seed: str, file: ScenarioFile) -> Case:
    """The opening is heard a statement at a time, and then the leads are on offer."""
    scenario, table, opening = with_stakes(file), file.table, file.example_events
    names = scenario.answers

    def by_answer(texts: dict[str, str], otherwise: str) -> list[str]:
        written = for_each(names, texts) if texts else {name: otherwise.replace("{}", name) for name in names}
        return [" ".join(text.split()) for text in written.values()]

    props = Props(
        people=by_answer(table.people, ""),
        endings=by_answer(table.endings, "It was {}."),
        causes=[Prose(about=cause.about, says=cause.says) for cause in table.cause],
        tests=[Prose(about=test.about, says=test.says, fluke=test.fluke) for test in table.test],
        opening=len(opening),
    )
    # With its title, so that one seed does not pick the same place in every list of suspects.
    case = Dealer(level, f"{seed} {level.name}", 0).case(scenario, scenario.story, known=opening, props=props)
    return replace(case, shown=0, live=True, ask=ASK, about_call=True)

"""Any scenario's plot."""

from bayes_arcade.core.games.generic.model import ScenarioModel
from bayes_arcade.core.inference.history import History
from bayes_arcade.tui.drawing import plots
from bayes_arcade.tui.drawing.canvas import Area


def plot(area: Area, model: ScenarioModel) -> None:
    """For `solve`: the leaders' chances after each observation."""
    history = History.of(model.scenario, model.events, model.tally)
    shown = model.scenario.verdict(history.counts).leaders(plots.MOST_CURVES)
    plots.history_chart(area, history, len(history), shown, "observation")

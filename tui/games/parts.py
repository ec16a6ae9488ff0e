"""Finds a game's panel, lab and plot, through the registry."""

from importlib import import_module
from typing import TYPE_CHECKING

from bayes_arcade.core.games.model import Model
from bayes_arcade.core.games.registry import part
from bayes_arcade.core.play.levels import CASEBOOK
from bayes_arcade.tui.drawing.canvas import Area

if TYPE_CHECKING:
    from bayes_arcade.tui.games.generic.panel import Panel
    from bayes_arcade.tui.screens.lab import Lab

PACKAGE = "bayes_arcade.tui.games"


def panel_for(game: str) -> "Panel":
    """Its art and voice in play."""
    module = (
        import_module("bayes_arcade.tui.casebook.panel") if game in CASEBOOK else part(PACKAGE, game, "panel")
    )
    panel: Panel = module.PANEL
    return panel


def lab_for(model: Model, seed: str) -> "Lab":
    """The screen that explores this model."""
    lab: Lab = part(PACKAGE, model.game, "lab").LAB(model, seed)
    return lab


def plot(area: Area, model: Model) -> None:
    """Draw the picture that ends `solve`."""
    part(PACKAGE, model.game, "plot").plot(area, model)

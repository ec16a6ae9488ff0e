"""Each game's art and voice, on the one frame that play and the debrief share."""

from importlib import import_module

from bayes_arcade.core.play.levels import FILE
from bayes_arcade.tui.stages.base import Stage


def stage_for(game: str) -> Stage:
    stage: Stage = Stage() if game == FILE else import_module(f"{__name__}.{game}").STAGE
    return stage

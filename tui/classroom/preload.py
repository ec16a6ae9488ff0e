"""Run by the fork server as it starts, so that every player shares what this loads."""

import gc
import os

from bayes_arcade.tui.classroom import player
from bayes_arcade.tui.terminal.environment import configure_textual

# Textual reads these as it is imported, and some of them would write files on the host.
for name in [name for name in os.environ if name.startswith("TEXTUAL")]:
    del os.environ[name]
configure_textual()
player.preload()
gc.collect()
gc.freeze()

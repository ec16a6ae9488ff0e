"""Run by the fork server as it starts, so that every player shares what this loads."""

import gc
import os
from importlib import import_module

from bayes_arcade.tui.classroom import player
from bayes_arcade.tui.terminal.environment import configure_textual

# Textual reads these as it is imported, and some of them would write files on the host.
for name in [name for name in os.environ if name.startswith("TEXTUAL")]:
    del os.environ[name]
configure_textual()
player.preload()
# Each fork would import these for itself, as it starts.
for name in ("pkgutil", "multiprocessing.popen_forkserver", "bayes_arcade.tui.cli.main"):
    import_module(name)
gc.collect()
gc.freeze()

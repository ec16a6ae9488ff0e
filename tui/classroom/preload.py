"""Run by the fork server as it starts, so that every player shares what this loads."""

import gc
import os

# Textual reads these as it is imported, and some of them would write files on the host.
for name in [name for name in os.environ if name.startswith("TEXTUAL") and name != "TEXTUAL_FPS"]:
    del os.environ[name]
os.environ["TEXTUAL_SMOOTH_SCROLL"] = "0"  # or the mouse would report every pixel

from bayes_arcade.tui.classroom import player  # noqa: E402

player.preload()
gc.collect()
gc.freeze()

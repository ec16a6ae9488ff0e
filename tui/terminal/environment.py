"""What the environment says about the terminal, and what Textual is told through it."""

import os
import re
import sys
from types import ModuleType

# Terminals with 256 colours or more, whose names do not say so.
_COLOURFUL = re.compile(r"ghostty|alacritty|foot|wezterm|contour|rio|kitty|direct|truecolor")


def configure_textual() -> None:
    """Call before Textual is imported, since it reads these then."""
    # Frames come only on events, so a high cap costs nothing, and no frame waits for its turn.
    os.environ.setdefault("TEXTUAL_FPS", "1000")
    os.environ["TEXTUAL_SMOOTH_SCROLL"] = "0"  # or the mouse would report every pixel
    os.environ["TEXTUAL_DISABLE_KITTY_KEY"] = "1"  # which garbles keypads and other alphabets


def settle_colours() -> None:
    """Call before the app is made."""
    if not os.environ.get("NO_COLOR"):
        os.environ.pop("NO_COLOR", None)
    if _COLOURFUL.search(os.environ.get("TERM", "")):
        os.environ["TERM"] = "xterm-256color"


def has_screen(term: str) -> bool:
    """Whether a terminal of this type can be drawn on."""
    return term not in ("dumb", "unknown")


def has_terminal() -> bool:
    """Whether this process can show the full screen."""
    streams = (sys.stdin, sys.stdout, sys.stderr)
    return all(stream and stream.isatty() for stream in streams) and has_screen(os.environ.get("TERM", ""))


def skip_plotext_manual() -> None:
    """Three quarters of plotext's import would go on typesetting its own manual, which nothing here reads."""
    manual = sys.modules.setdefault("plotext._doc.doc", ModuleType("plotext._doc.doc"))
    vars(manual).setdefault("docs", None)

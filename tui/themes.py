"""Our two themes, whose colours are the canvas's. Textual's own are on offer too."""

from textual.theme import Theme

from bayes_arcade.tui.drawing.palette import Depth, Look


def _theme(name: str, *, paper: str, text: str, dim: str, bar: str, accent: str, good: str) -> Theme:
    variables = {
        "text-muted": dim,
        "block-cursor-foreground": paper,
        "block-cursor-background": accent,
        "input-cursor-foreground": paper,
        "input-cursor-background": accent,
        "scrollbar": dim,
        "scrollbar-background": bar,
    }
    return Theme(
        name,
        primary=accent,
        accent=accent,
        success=good,
        error="#d75f5f",
        foreground=text,
        background=paper,
        surface=paper,
        panel=bar,
        dark=name == "dark",
        variables=variables,
    )


THEMES = (
    _theme(
        "dark",
        paper="#1c1c1c",
        text="#d0d0d0",
        dim="#949494",
        bar="#3a3a3a",
        accent="#ffd75f",
        good="#5fd7af",
    ),
    _theme(
        "light",
        paper="#ffffff",
        text="#303030",
        dim="#6c6c6c",
        bar="#dadada",
        accent="#875f00",
        good="#00875f",
    ),
)


def look_of(theme: Theme, depth: Depth) -> Look:
    """How the canvas fits in with a theme."""
    if theme in THEMES:
        return Look(theme.dark, depth)
    colours = theme.to_color_system().generate()
    return Look(theme.dark, depth, colours["background"][:7], colours["panel"][:7])

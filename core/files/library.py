"""The scenarios that ship with the game."""

from pathlib import Path

from bayes_arcade.assets import ASSETS

TEMPLATE = ASSETS / "template.toml"
_SERIES = ("brunch", "brunch-visit", "wedding", "wedding-guest")


def story_after(subject: str) -> str:
    """The next in a series of stories that lead into each other, if this name or path is one of them."""
    for name, following in zip(_SERIES, (*_SERIES[1:], _SERIES[0])):
        if subject in (name, str(shipped()[name])):
            return following
    return ""


def is_shipped(name: str) -> bool:
    """Whether a name means a story. A file of that name comes first."""
    return name.lower() in shipped() and not Path(name).is_file()


def shipped() -> dict[str, Path]:
    """Each story's file, by its name."""
    return {
        path.stem: path for path in sorted((ASSETS / "scenarios").glob("*.toml"), key=lambda path: path.stem)
    }

"""The scenarios that ship with the game."""

from pathlib import Path

from bayes_arcade.assets import ASSETS

TEMPLATE = ASSETS / "template.toml"


def shipped() -> dict[str, Path]:
    return {
        path.stem: path for path in sorted((ASSETS / "scenarios").glob("*.toml"), key=lambda path: path.stem)
    }

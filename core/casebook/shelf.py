"""The written cases. Light enough for a menu."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from bayes_arcade.assets import ASSETS

# From the easiest to the hardest.
NAMES = ("bank", "marrow", "boatyard", "thumb", "gallery", "orchid", "express", "will")


class Written(NamedTuple):
    """One, as its cover."""

    name: str
    title: str
    story: str


def path_of(name: str) -> Path:
    """A written case's file."""
    return ASSETS / "cases" / f"{name}.toml"


@cache
def written() -> list[Written]:
    """All of them, in order."""
    tables = {name: tomllib.loads(path_of(name).read_text(encoding="utf-8")) for name in NAMES}
    return [Written(name, table["title"], " ".join(table["story"].split())) for name, table in tables.items()]

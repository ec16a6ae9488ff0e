"""Levels, scenarios and help texts."""

from pathlib import Path

ASSETS = Path(__file__).parent

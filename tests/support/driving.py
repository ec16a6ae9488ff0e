"""Driving an Arcade with no terminal, and the real program with one."""

import shlex
import sys
from itertools import count

from bayes_arcade.core.storage.store import Store
from bayes_arcade.tui.arcade import Arcade
from bayes_arcade.tui.screens.home import Home
from bayes_arcade.tui.snapshot import as_text, read_keys
from tests.support.terminal import Terminal

PROGRAM = [sys.executable, "-m", "bayes_arcade.tui"]


def new_arcade(store=None, visit=None):
    numbers = count()
    arcade = Arcade(store or Store(), visit, seeds=lambda: f"seed{next(numbers)}")
    arcade.settings["animations"] = "off"
    arcade.open(Home(arcade))
    return arcade


def press(arcade, keys=""):
    for key in read_keys(keys):
        arcade.press(*key)
    return as_text(arcade)


def place_of(arcade, text):
    return next((line.index(text), y) for y, line in enumerate(arcade.canvas().lines()) if text in line)


def click(arcade, text):
    arcade.mouse_down(*place_of(arcade, text))
    arcade.mouse_up()
    return as_text(arcade)


def in_terminal(arguments="", size=(80, 24), **environment):
    return Terminal([*PROGRAM, *shlex.split(arguments)], *size, env=environment)

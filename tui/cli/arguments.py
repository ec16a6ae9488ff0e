"""The arguments that several commands share, and how they are read."""

import sys
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

import click

from bayes_arcade.core.errors import at
from bayes_arcade.core.games import registry
from bayes_arcade.core.options import Options

if TYPE_CHECKING:
    from bayes_arcade.tui.cli.launch import Display

F = TypeVar("F", bound=Callable[..., Any])
DISPLAY = ("plain", "ascii", "snapshot", "keys", "size")
# Each game's options. A game that has only those of any scenario is listed with them, under FILE.
_OF_A_FILE = registry.known_options("")
_OPTIONS = {game: registry.known_options(game) for game in registry.SUBJECTS}
MODEL_OPTIONS = {game: options for game, options in _OPTIONS.items() if options != _OF_A_FILE} | {
    "FILE": _OF_A_FILE
}
SLOW_READ = 3 * 2**20  # characters


def _with(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def _model_option(name: str) -> Callable[[Any], Any]:
    uses = [
        (kind, option) for kind, options in MODEL_OPTIONS.items() for option in options if option.name == name
    ]
    kinds = {
        option.help: ", ".join(kind for kind, same in uses if same.help == option.help) for _, option in uses
    }
    text = " ".join(f"[{kind}] {help_[0].upper()}{help_[1:]}." for help_, kind in kinds.items())
    if not uses[0][1].example:
        return click.option(f"--{name}", is_flag=True, help=text)
    return click.option(f"--{name}", multiple=True, metavar=uses[0][1].example, help=text)


def _complete(_context: click.Context, _parameter: click.Parameter, typed: str) -> list[Any]:
    from click.shell_completion import CompletionItem

    from bayes_arcade.core.files.library import shipped

    names = [name for name in (*MODEL_OPTIONS, *shipped()) if name.startswith(typed) and name != "FILE"]
    return list(map(CompletionItem, names)) or [CompletionItem(typed, type="file")]


subject = click.argument("name", metavar="GAME|FILE", shell_complete=_complete)
seed_option = click.option(
    "--seed", metavar="WORD", help="The same word gives the same cases and the same luck."
)
ascii_option = click.option("--ascii", is_flag=True, help="Draw everything in ASCII.")
model_options = _with(
    *map(
        _model_option, dict.fromkeys(option.name for options in MODEL_OPTIONS.values() for option in options)
    )
)
display_options = _with(
    click.option("--plain", is_flag=True, help="Play line by line, for screen readers and pipes."),
    ascii_option,
    click.option(
        "--snapshot", metavar="OUT", help="Write the screen to OUT (.svg or text; - prints it) and exit."
    ),
    click.option(
        "--keys", metavar="KEYS", help='Keys to press before the snapshot, such as "space space enter".'
    ),
    click.option("--size", metavar="80x24", help="The snapshot's size."),
)


def read_display(given: dict[str, Any]) -> "Display":
    """These options may come before the command as well as after it."""
    from bayes_arcade.tui.cli.launch import Display

    outer = click.get_current_context().find_root().params
    return Display(**{name: outer[name] if given[name] in (None, False) else given[name] for name in DISPLAY})


def read_options(name: str, given: dict[str, Any]) -> Options:
    """The model options that were given, for a game or a file of this name."""
    typed = {
        option.replace("_", "-"): ["on"] if texts is True else texts
        for option, texts in given.items()
        if option not in DISPLAY and texts
    }
    return replace(registry.options_of(name, typed), progress=_show_progress)


def read_seed(text: str | None) -> str | None:
    """--seed, if it was given."""
    if text is None:
        return None
    from bayes_arcade.core import draws

    with at("--seed"):
        return draws.read_seed(text)


def _show_progress(done: int, size: int) -> None:
    if sys.stderr.isatty() and size > SLOW_READ:
        click.echo(f"\rReading {done / size:.0%}" if done < size else "\r            \r", err=True, nl=False)

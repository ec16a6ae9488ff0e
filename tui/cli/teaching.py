"""The teacher's commands."""

import gc
import os
import sys
from importlib.util import find_spec
from typing import Any

import click

from bayes_arcade.core.errors import InputError
from bayes_arcade.core.wording import listed
from bayes_arcade.tui.cli import arguments
from bayes_arcade.tui.text.output import print_lines

WEB_PACKAGES = ("aiohttp", "segno", "textual_serve")
PORT = click.IntRange(0, 65535)


@click.command()
@click.option(
    "--host",
    default="127.0.0.1",
    help="The address to listen on; 0.0.0.0 opens it to the room.",
    show_default=True,
)
@click.option("--port", type=PORT, default=2222, show_default=True, help="The port for ssh.")
@click.option("--web", is_flag=True, help="Let students join from a browser too.")
@click.option("--web-port", type=PORT, help="The port for browsers.  [default: 8080]")
@click.option(
    "--web-url", metavar="URL", help="The link that students open, if a proxy or a name stands in front."
)
@click.option("--cert", metavar="FILE", help="A certificate in PEM form, for https.")
@click.option("--key", metavar="FILE", help="Its private key, if that is in a file of its own.")
@click.option("--code", help="The class code. One is made up, and kept, if you give none.")
@click.option(
    "--assign", metavar="die:2,mammogram,pump.toml", help="The levels, stories, cases and files to be played."
)
@click.option(
    "--marked/--no-marked", default=None, help="Give each student hidden cases of their own, and no hints."
)
@arguments.seed_option
@click.option(
    "--max-players", type=click.IntRange(1, 1000), default=100, show_default=True, help="The most at once."
)
@click.option(
    "--idle",
    type=click.FloatRange(0, min_open=True),
    default=30.0,
    show_default=True,
    metavar="MINUTES",
    help="Drop a silent player after this long.",
)
@click.option("--reset-pin", metavar="NAME", help="Free this name of its PIN and its browser, and exit.")
def serve(
    code: str | None,
    assign: str | None,
    marked: bool | None,
    seed: str | None,
    reset_pin: str | None,
    **given: Any,
) -> None:
    """Run a classroom that students join with ssh or a browser.

    \b
      bayes-arcade serve --host 0.0.0.0 --web --assign brunch:1,die:2
    """
    if not hasattr(os, "openpty"):
        raise InputError(
            "serve needs POSIX ptys, which this system lacks; run it on Linux. The rest works here."
        )
    import asyncio

    from bayes_arcade.tui.classroom import planning, teacher
    from bayes_arcade.tui.classroom.roster import Roster

    roster = Roster()
    if reset_pin is not None:
        print_lines([roster.reset_pin(reset_pin)])
        return
    web_options = [given[name] for name in ("web_port", "web_url", "cert", "key")]
    web = None
    if given["web"] or any(option is not None for option in web_options):
        if not all(map(find_spec, WEB_PACKAGES)):
            raise InputError("it needs the web extra. In the clone, run: pip install '.[web]'", "--web")
        web = teacher.Web.read(*web_options)
    plan = planning.plan(roster, code, assign, arguments.read_seed(seed), marked=marked)
    doors = teacher.Doors(given["host"], given["port"], web)
    gc.enable()
    sys.exit(
        asyncio.run(
            teacher.serve(roster, plan, doors, most_players=given["max_players"], idle=given["idle"] * 60)
        )
    )


@click.command()
@click.option("--csv", "as_csv", is_flag=True, help="Print a row for each student and task.")
@click.option(
    "--gradebook", is_flag=True, help="Print a row for each student, with a percentage for each task."
)
@click.option("--assign", metavar="die:2,court:4", help="An earlier lesson's tasks; the latest's by default.")
@click.option("--seed", metavar="WORD", help="An earlier lesson's seed.")
def report(as_csv: bool, gradebook: bool, assign: str | None, seed: str | None) -> None:
    """Show the class's results.

    \b
      bayes-arcade report --gradebook
    """
    from bayes_arcade.tui.classroom import planning
    from bayes_arcade.tui.classroom import report as reporting
    from bayes_arcade.tui.classroom.lesson import Lesson
    from bayes_arcade.tui.classroom.roster import Roster
    from bayes_arcade.tui.classroom.work import read_work

    roster = Roster()
    latest = planning.to_report(roster, assign, arguments.read_seed(seed))
    lesson = latest or Lesson("", "")
    works = [read_work(roster, lesson, name, assigned_only=assign is not None) for name in roster.names()]
    if gradebook:
        reporting.write_gradebook(lesson, works, sys.stdout)
    elif as_csv:
        reporting.write_table(lesson, works, sys.stdout)
    elif latest:
        print_lines(reporting.lines(lesson, works))
    else:
        print_lines(["No class has met yet. Start one with: bayes-arcade serve"])
    if unreadable := [work.name for work in works if work.trouble]:
        raise InputError(f"the work of {listed(unreadable)} could not be read, so the report is incomplete")

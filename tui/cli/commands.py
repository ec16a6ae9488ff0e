"""The commands. Each imports its own weight, so that none pays for another's."""

import sys
from typing import Any

import click

from bayes_arcade.core import solving
from bayes_arcade.core.errors import InputError, at
from bayes_arcade.core.games import registry
from bayes_arcade.core.wording import printable
from bayes_arcade.tui.cli import arguments, teaching
from bayes_arcade.tui.terminal.ascii import is_unicode
from bayes_arcade.tui.text.output import print_json, print_lines


@click.group(
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="bayes-arcade", message="%(prog)s %(version)s")
@arguments.display_options
@click.pass_context
def arcade(context: click.Context, /, **given: Any) -> None:
    """Bayes Arcade: weigh evidence, decide, and learn what was skill and what was luck.

    With no command it opens the home screen. GAME is brunch, die, hand, court or coin; lab and solve
    also take test, for a diagnostic test.

    \b
      bayes-arcade daily
      bayes-arcade circuit
      bayes-arcade play die --level 2
      bayes-arcade lab court
      bayes-arcade solve mammogram --observe positive
    """
    if context.invoked_subcommand is None:
        from bayes_arcade.tui.routes import Place

        sys.exit(arguments.read_display(given).show(lambda _: Place.HOME))
    if context.invoked_subcommand not in ("play", "lab", "case", "daily", "circuit"):
        for option in ("snapshot", "keys", "size"):
            if given[option] is not None:
                raise InputError(
                    (
                        f"{context.invoked_subcommand} has no screen; use "
                        "it with play, lab, case, daily or circuit"
                    ),
                    f"--{option}",
                )


@arcade.command()
@arguments.subject
@click.option("--level", metavar="N", help="Which level; the first by default.")
@arguments.seed_option
@arguments.display_options
def play(name: str, level: str | None, seed: str | None, **given: Any) -> None:
    """Play a scored match of a game, a story or a scenario file.

    \b
      bayes-arcade play hand --level 3 --seed maple
      bayes-arcade play taxi
    """
    from bayes_arcade.core.player import Player
    from bayes_arcade.tui.routes import ToMatch

    def start(player: Player) -> ToMatch:
        if name.lower() in registry.GAMES:
            with at("--level"):
                chosen = registry.find_level(name.lower(), level or "1")
            return ToMatch(player.start(chosen, seed))
        from bayes_arcade.core.files.library import is_shipped
        from bayes_arcade.core.files.scenario_file import load

        if level not in (None, "1"):
            raise InputError("a scenario has no levels", "--level")
        file = load(name, registry.GAMES)
        if is_shipped(name) and not file.scenario.payoffs:
            return ToMatch(player.start_story(name.lower()))
        with at(name):
            return ToMatch(player.start_scenario(file.scenario, file.example_events, seed))

    seed = arguments.read_seed(seed)
    sys.exit(arguments.read_display(given).show(start))


@arcade.command()
@click.argument("name", metavar="[NAME|FILE]", required=False)
@arguments.seed_option
@arguments.display_options
def case(name: str | None, seed: str | None, **given: Any) -> None:
    """Solve a whodunit: a written one, a file of your own or, with no name, a new one.

    NAME is bank, marrow, boatyard, thumb, gallery, orchid, express or will, or its number.

    \b
      bayes-arcade case bank
      bayes-arcade case --seed maple
    """
    from pathlib import Path

    from bayes_arcade.core.casebook.shelf import NAMES
    from bayes_arcade.core.player import Player
    from bayes_arcade.tui.routes import ToMatch

    def start(player: Player) -> ToMatch:
        if name is None:
            return ToMatch(player.start_mystery(seed))
        written = dict(zip(NAMES, NAMES)) | {str(number): one for number, one in enumerate(NAMES, 1)}
        if name.lower() in written and not Path(name).is_file():
            return ToMatch(player.start_written(written[name.lower()], seed))
        from bayes_arcade.core.files.scenario_file import load

        file = load(name, NAMES)
        with at(name):
            return ToMatch(player.start_case(file, seed))

    seed = arguments.read_seed(seed)
    sys.exit(arguments.read_display(given).show(start))


@arcade.command()
@click.option("--date", "day", metavar="2027-01-02", help="Another day's case, as practice.")
@arguments.display_options
def daily(day: str | None, **given: Any) -> None:
    """Solve today's case. It is the same for everyone, and your first attempt counts.

    \b
      bayes-arcade daily
    """
    from bayes_arcade.core.casebook.daily import read_date
    from bayes_arcade.tui.routes import ToMatch

    with at("--date"):
        chosen = None if day is None else read_date(day)
    sys.exit(arguments.read_display(given).show(lambda player: ToMatch(player.start_daily(chosen))))


@arcade.command()
@arguments.seed_option
@click.option(
    "--deck", metavar="NAME", help="surveyor, gossip or miser. One that is still locked is practice."
)
@click.option("--stakes", metavar="1..5", help="How hard. Stakes that are still locked are practice.")
@arguments.display_options
def circuit(seed: str | None, deck: str | None, stakes: str | None, **given: Any) -> None:
    """Play a run: twelve tables, four hearts and a deck of questions. An unfinished run continues.

    \b
      bayes-arcade circuit
      bayes-arcade circuit --seed maple --deck miser --stakes 2
    """
    from bayes_arcade.core.circuit import unlocks
    from bayes_arcade.core.player import Player
    from bayes_arcade.tui.routes import Place, Route, ToRun

    with at("--deck"):
        chosen_deck = None if deck is None else unlocks.read_deck(deck)
    with at("--stakes"):
        chosen_stakes = None if stakes is None else unlocks.read_stakes(stakes)
    start = (arguments.read_seed(seed), chosen_deck, chosen_stakes)

    def route(player: Player) -> Route:
        return ToRun(player.start_run(*start)) if any(start) else Place.CIRCUIT

    sys.exit(arguments.read_display(given).show(route))


@arcade.command()
@arguments.subject
@arguments.model_options
@arguments.seed_option
@arguments.display_options
def lab(name: str, seed: str | None, **given: Any) -> None:
    """Open an unscored workbench, with everything visible and editable.

    \b
      bayes-arcade lab die --rolls 6,5,5
      bayes-arcade lab coin --heads 7 --tosses 10
      bayes-arcade lab test
    """
    from bayes_arcade.core.player import Player
    from bayes_arcade.tui.cli.launch import reopen_terminal
    from bayes_arcade.tui.routes import ToLab

    def start(player: Player) -> ToLab:
        word = arguments.read_seed(seed) or player.new_seed()
        model = registry.read_model(options, word)
        if "-" in (name, *options.typed.get("data", ())):
            reopen_terminal()
        return ToLab(model, word)

    options = arguments.read_options(name, given)
    options.refuse(["each"], "a lab has one unit; answer for each with solve in place of lab")
    sys.exit(arguments.read_display(given).show(start))


@arcade.command()
@arguments.subject
@arguments.model_options
@click.option("--json", "as_json", is_flag=True, help="Print JSON at full precision.")
@click.option("--csv", "as_csv", is_flag=True, help="Print the main table as CSV.")
@arguments.seed_option
@arguments.ascii_option
def solve(name: str, as_json: bool, as_csv: bool, seed: str | None, **given: Any) -> None:
    """Print the answer, its working and a plot.

    \b
      bayes-arcade solve die --rolls 6,5,5 --cost 3 --limit 20
      bayes-arcade solve court --prior 1:10000 --lr 1000
      bayes-arcade solve coin --success faulty --successes 3 --trials 50 --below 10%
      bayes-arcade solve coin --group A=120/1000 --group B=150/1000
      bayes-arcade solve test --prevalence 1% --sensitivity 90% --specificity 95% --json
    """
    if as_json and as_csv:
        raise InputError("give only one of --json and --csv")
    options = arguments.read_options(name, given)
    typed = {one: texts if options.option(one).repeats else texts[0] for one, texts in options.typed.items()}
    answer = solving.solve(name, seed=seed, progress=options.progress, **typed)
    if as_json:
        print_json(answer.as_dict())
    elif as_csv:
        from bayes_arcade.core.files.csv_output import write_csv

        write_csv(sys.stdout, answer.rows())
    else:
        from bayes_arcade.tui.text.solution import print_solution

        is_asked = given["ascii"] or click.get_current_context().find_root().params["ascii"]
        print_solution(answer.model, ascii_only=is_asked or not is_unicode())


@arcade.command()
@click.argument("file", type=click.Path())
def new(file: str) -> None:
    """Start a scenario file of your own from a commented template.

    \b
      bayes-arcade new question.toml
    """
    from pathlib import Path

    from bayes_arcade.core.files.library import TEMPLATE

    try:
        with Path(file).open("xb") as created:
            created.write(TEMPLATE.read_bytes())
    except OSError as error:
        raise InputError(f"cannot create it ({error.strerror}); choose another name", file) from None
    print_lines([f"Wrote {file}. Edit it, then run: bayes-arcade lab {file}"])


@arcade.command()
@click.option("--json", "as_json", is_flag=True, help="Print the profile as JSON.")
@click.option("--csv", "as_csv", is_flag=True, help="Print every round as CSV.")
@click.option("--erase", is_flag=True, help="Erase all your history, after a confirmation.")
def stats(as_json: bool, as_csv: bool, erase: bool) -> None:
    """Show your record: stars, losses, calibration and habits.

    \b
      bayes-arcade stats --csv
    """
    from contextlib import closing

    from bayes_arcade.core.storage import profile
    from bayes_arcade.core.storage.store import Store, own_path
    from bayes_arcade.tui.text import stats as printing

    if [as_json, as_csv, erase].count(True) > 1:
        raise InputError("give only one of --json, --csv and --erase")
    with closing(
        Store(own_path()) if erase and own_path().exists() else Store.for_reading(own_path())
    ) as store:
        if erase:
            click.confirm(
                f"Erase all history in {printable(str(own_path()))}? This cannot be undone.",
                abort=True,
                err=True,
            )
            if own_path().exists():
                store.erase()
        elif as_csv:
            profile.write_history(store, sys.stdout)
        elif as_json:
            print_json(printing.as_json(profile.read_profile(store)))
        else:
            print_lines(printing.lines(profile.read_profile(store)))


arcade.add_command(teaching.serve)
arcade.add_command(teaching.report)

"""The manual's commands run, and print what it says that they print."""

import doctest
import re
import shutil
import subprocess
import sys
from pathlib import Path

import click
import numpy as np
import pytest
from scipy import integrate, optimize, stats

from bayes_arcade.core.files.library import shipped
from bayes_arcade.core.games.registry import all_levels
from bayes_arcade.tui.classroom import teacher
from bayes_arcade.tui.cli.commands import arcade

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.fixture
def try_command(run, monkeypatch):
    async def not_listening(*_, **__):
        return 0

    def try_command(line):
        arguments = line.partition("#")[0].strip().removeprefix("bayes-arcade")
        full_screen = (
            arguments.split()[0] in ("play", "lab", "case", "daily", "circuit")
            and "--snapshot" not in arguments
        )
        outcome = run(arguments + " --snapshot -" * full_screen)
        assert outcome.status == 0, f"{line}: {outcome.err}"
        return outcome.out

    monkeypatch.setattr(teacher, "serve", not_listening)
    return try_command


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```console" in page.read_text()], ids=lambda page: page.name
)
def test_examples(page, try_command):
    for kind, name, body in re.findall(
        r"^```(\w+) ?(\S*)\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE
    ):
        if name:
            Path(name).write_text(body)
        for line in body.splitlines() if kind == "console" else ():
            if line.startswith("$ "):
                printed = try_command(line[2:])
            else:
                assert line in printed
        if kind == "python" and ">>>" in body:
            session = doctest.DocTestParser().get_doctest(body, {}, page.name, None, 0)
            assert not doctest.DocTestRunner().run(session).failed


def test_the_worked_problems_agree_with_scipy():
    kiln, tulips, beans = stats.beta(4, 48), stats.beta(121, 881), stats.beta(151, 851)

    def area(height, low=0, high=1):
        return integrate.quad(
            height, low, high, points=[one for one in (0.1, 0.15, 0.4) if low < one < high]
        )[0]

    def drawn(p):
        return kiln.pdf(p) * np.interp(p, [0, 0.1, 0.4], [0, 1, 0])

    def gap(share):
        return optimize.brentq(
            lambda by: area(lambda p: tulips.pdf(p) * beans.cdf(p + by)) - share, -0.1, 0.1
        )

    def first(prior, *likelihoods):
        joint = np.prod([[prior, 1 - prior], *likelihoods], axis=0)
        return joint[0] / joint.sum()

    sizes = np.arange(60, 1001)
    taxis = stats.rv_discrete(values=(sizes, 1 / sizes / (1 / sizes).sum()))
    figures = [
        f"chance {kiln.cdf(0.1):.1%} ({kiln.cdf(0.1):.6f})",
        f"Bayes factor  {kiln.cdf(0.1) / kiln.sf(0.1) * 9:.3g}",
        f"under 10% with chance {area(drawn, 0, 0.1) / area(drawn):.1%}",
        f"Bayes factor  {1 / stats.betabinom.pmf(12, 12, 1, 1):.3g}\n",
        "{:.2%}  {:.2%} to {:.2%}".format(beans.mean(), *beans.interval(0.95)),
        f"better with chance {area(lambda p: beans.pdf(p) * tulips.cdf(p)):.1%}",
        f"loses {100 * area(lambda p: beans.cdf(p) * tulips.sf(p)):.3g} points",
        f"{100 * gap(0.025):+.2f} to {100 * gap(0.975):+.2f}",
        f"PPV    {first(0.00148, [0.93, 0.01]):.1%}",
        f"Ill: {first(0.00148, stats.binom.pmf(2, 2, [0.93, 0.01])):.4%}",
        "Mean: {:.2f} faces. Central 90%: d{:.0f} to d{:.0f}".format(taxis.mean(), *taxis.interval(0.9)),
        f"worth {(0.8 * 0.9 * 30 - 0.2 * 0.3 * 90) - (0.8 * 30 - 0.2 * 90):.1f} before",
        *(f"2  {first(0.2, stats.binom.pmf(hollow, 2, [0.7, 0.1])):6.1%}" for hollow in (0, 1)),
    ]
    page = (ROOT / "docs/problems.md").read_text()
    assert [figure for figure in figures if figure not in page] == []


def test_the_examples_in_help(try_command):
    for command in (arcade, *arcade.commands.values()):
        examples = re.findall(r"^ +(bayes-arcade .*)", command.help, re.MULTILINE)
        assert examples
        for example in examples:
            try_command(example)


def test_the_guide_to_adding_a_game_gives_one_that_plays(tmp_path):
    package = tmp_path / "bayes_arcade"
    for folder in ("core", "tui", "assets"):
        shutil.copytree(ROOT / folder, package / folder)
    guide = (ROOT / "docs/architecture.md").read_text()
    for name, body in re.findall(r"^```\w+ (\S+)\n(.*?)^```", guide, re.DOTALL | re.MULTILINE):
        (package / name).parent.mkdir(exist_ok=True)
        (package / name).write_text(body)
    for folder in (package, package / "core/games/urn"):
        (folder / "__init__.py").touch()
    registry = package / "core/games/registry.py"
    registry.write_text(registry.read_text().replace("GAMES = (", 'GAMES = ("urn", '))

    play = [sys.executable, "-m", "bayes_arcade.tui", "play", "urn", "--snapshot", "-"]
    screen = subprocess.check_output([*play, "--keys", "space left enter"], cwd=tmp_path, text=True)
    assert "Two urns" in screen and "The truth:" in screen


def test_links_lead_somewhere():
    for page in PAGES:
        for target, anchor in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
            assert not anchor or f"# {anchor.replace('-', ' ')}" in (page.parent / target).read_text().lower()


def test_every_level_scenario_and_option_is_in_the_manual():
    manual = "".join(page.read_text() for page in PAGES)
    options = [
        one.opts[0]
        for command in arcade.commands.values()
        for one in command.params
        if isinstance(one, click.Option)
    ]
    for name in [
        *(f"{level.number} {level.name}" for level in all_levels()),
        *(f"`{name}`" for name in shipped()),
        *options,
    ]:
        assert name in manual

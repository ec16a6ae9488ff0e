"""Check an installed copy from outside the checkout. Usage: python -m tests.support.installed BIN"""

import asyncio
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.classroom import Browser, Student, serving
from tests.support.terminal import Terminal

CHECKOUT = Path(__file__).parents[2]


def shipped_files(root):
    files = (path for folder in ("core", "tui", "assets") for path in (root / folder).rglob("*.*"))
    return {path.relative_to(root) for path in files if path.suffix not in (".pyc", ".png", ".gif")}


async def join(server):
    await (await Student.join(server, "desk1")).sees("Start here")
    async with Browser(server, "http://class.test") as browser:
        await browser.join("desk2")
        (await browser.play("desk2")).press("r")
        await browser.sees("under the cup")


if __name__ == "__main__":
    installed = Path(sys.argv[1]).absolute()
    program = str(installed / "bayes-arcade")
    (package,) = installed.parent.glob("lib/*/site-packages/bayes_arcade")
    assert shipped_files(package) == shipped_files(CHECKOUT), shipped_files(package) ^ shipped_files(CHECKOUT)
    assert not any((package.parent / name).exists() for name in ("core", "tui", "assets"))
    with tempfile.TemporaryDirectory() as away:
        answer = subprocess.check_output([program, "solve", "jury", "--json"], cwd=away)
        assert json.loads(answer)["best"] == "teller"
        with Terminal([program], env={"BAYES_ARCADE_HOME": away}, cwd=away) as terminal:
            terminal.wait_for("Start here")
            terminal.press("\r70\r")
            terminal.wait_for("8 of 26")
        with serving([program], away, "--web", "--web-port", "0") as server:
            asyncio.run(join(server))
    print("The installed wheel solves, plays and serves.")

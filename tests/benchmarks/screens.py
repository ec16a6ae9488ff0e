"""Key press to last byte, on a pseudo-terminal."""

import os
import random
import time
from functools import partial
from statistics import mean, median

from bayes_arcade.core.games.registry import all_levels
from tests.benchmarks.rig import (
    PRESSES,
    at_most,
    bytes_of,
    cpu_seconds,
    faster,
    megabytes,
    missed,
    ms,
    presses,
    ready,
    seconds_of,
    under,
)
from tests.support.history import fill
from tests.support.terminal import KEYS

SMALL, MIDDLE, LARGE = (80, 24), (120, 40), (200, 50)
SPACES = "space " * PRESSES


def die_lab(rig):
    long = {}
    for size, rolls, target in [(SMALL, 0, 3), (LARGE, 0, 5), (MIDDLE, 2_000, 20), (MIDDLE, 20_000, None)]:
        races = []
        for _ in range(3):  # a new die each time
            with rig.ours("lab die" + f" --data {rig.rolls(rolls)}" * bool(rolls), size) as terminal:
                ready(terminal)
                races.append(
                    rig.race(terminal, SPACES, size, rolls) if target else (presses(terminal, SPACES), 0, 0)
                )
        paints = [paint for ours, _, _ in races for paint in ours]
        long[rolls], seconds, sent = (
            seconds_of(paints),
            mean(race[1] for race in races),
            mean(race[2] for race in races),
        )
        if target:
            yield faster(
                f"`lab die`, space, {size[0]}x{size[1]}" + f", {rolls:,} rolls" * bool(rolls),
                long[rolls],
                seconds,
                target,
            )
        if size == SMALL:
            share = bytes_of(paints) / sent
            yield (
                "`lab die`, bytes a key, 80x24",
                f"{bytes_of(paints):,.0f}",
                f"{sent:,.0f}",
                f"1/{1 / share:.1f}",
                f"1/5{missed(share <= 0.2)}",
            )
    yield at_most("`lab die`, 20,000 rolls against 2,000", long[20_000], long[2_000], 2)


def main_keys(rig):
    rng = random.Random(1)
    jagged = rig.file("jagged.csv", (rng.choices(["fail", "pass"], [2.9, 97.1])[0] for _ in range(20_000)))
    groups = " ".join(f"--group g{index}={rng.randint(100, 140)}/1000" for index in range(12))
    slide = "right left left right " * 3
    cases = [
        ("home", "", "", "right " * 10),
        ("the school, next game", "", "v", "right " * 10),
        ("the school, next level", "", "v", "down " * 10),
        ("`lab die`, log scale", "lab die", "l", SPACES),
        ("`lab die`, side by side", "lab die", "tab", SPACES),
        ("`lab hand`", "lab hand", "", SPACES),
        ("`lab hand`, tree", "lab hand", "tab", SPACES),
        ("`lab court`, L", "lab court", "", slide),
        ("`lab court`, prior", "lab court", "down", "right " * 12),
        ("`lab coin`, toss", "lab coin", "", SPACES),
        ("`lab coin`, 10^11 tosses", "lab coin --heads 61000000000 --tosses 100000000000", "", SPACES),
        ("`lab coin`, sampler", "lab coin --flips HHTH", "", "m " * 10),
        (
            "`lab coin`, a rate",
            "lab coin --success cracked --successes 3 --trials 50 --below 10%",
            "",
            SPACES,
        ),
        ("`lab coin`, two groups", "lab coin --group a=120/1000 --group b=150/1000", "", SPACES),
        ("`lab coin`, twelve groups", f"lab coin {groups}", "", SPACES),
        ("`lab test`", "lab test --prevalence 1% --sensitivity 90% --specificity 95%", "", slide),
        ("`lab die`, what comes next", "lab die --cost 2", "tab tab tab", SPACES),
        ("`lab brunch`, what if", "lab brunch --observe busy", "e", "left " * 12),
        ("`lab suppliers`, 20,000 jagged", f"lab suppliers --data {jagged}", "", SPACES),
        ("lab, 10,000 hypotheses", f"lab {rig.wide_scenario()}", "", SPACES),
        ("`play brunch`, slider", "play brunch", "", slide),
        ("`play die`, roll", "play die --level 3", "", "space " * 12),
        ("`play hand`, ask", "play hand --level 3", "", "space " * 9),
        ("`play court`, slider", "play court", "", slide),
        ("`play coin`, toss", "play coin", "", "space " * 5),
        ("`play brunch`, a chip", "play brunch", "8 0 enter enter", slide),
        ("`play die`, a chip", "play die --level 2", "space tab", "right left " * 6),
        ("`case`, next lead", "case will --seed a", "space space space", "down " * 10),
        ("`circuit`, next card", "circuit --seed a", "", "right " * 10),
        ("`circuit`, play a card", "circuit --seed e --deck gossip", "", "space " * 3),
        ("`circuit`, next ware", "circuit --seed a", "up enter enter", "right " * 6 + "left " * 4),
        ("`circuit`, next card of the deck", "circuit --seed a", "d", "right " * 6),
        ("debrief, next move", "play hand", "space space left enter", "down " * 10),
        ("results, next round", "play die", "down enter enter " * 5, "down " * 10),
    ]
    for name, arguments, before, keys in cases:
        if os.environ.get("ONLY", "") not in name:
            continue
        animated = arguments.startswith(("play", "circuit")) and "space" in keys
        yield _at_both_sizes(rig, name, arguments, before, keys, animated=animated)


def opening(rig):
    """Each of our screens is opened and closed in turn with its bare twin."""
    cases = [
        ("open a level", "", "", "enter escape", "Canvas 5 2"),
        ("open a lab", "", "v right", "l escape", "Canvas 8 0"),
        (
            "open Read the records, the slowest to deal",
            "",
            "v left left down down",
            "enter escape",
            "Canvas 5 2",
        ),
        ("call, to the debrief", "play die", "down", "enter enter down", "Canvas 5 0"),
        ("debrief, to the next round", "play die --level 3", "down enter", "enter down enter", "Canvas 5 1"),
        ("open the help", "lab die", "", "? escape", "Help 3 1"),
        ("open the profile", "", "", "p escape", "Profile 4 1"),
        ("open a form of six fields", "lab die", "", "e escape", "Form 3 0"),
    ]
    for name, arguments, before, keys, twin in cases:
        times = []
        for size in (SMALL, LARGE):
            with rig.ours(arguments, size) as ours, rig.bare(twin, size) as bare:
                ready(ours), ready(bare, "Press Enter")
                presses(ours, before, quiet=0.2)
                turns = [
                    (
                        presses(ours, keys, quiet=0.15, animated=name.startswith("call"))[0],
                        presses(bare, "enter escape", quiet=0.15)[0],
                    )
                    for _ in range(4 if arguments.startswith("play") else 7)
                ]
            times.append([seconds_of(paints) for paints in zip(*turns)])
        ratios = [ours / bare for ours, bare in times]
        yield (
            name,
            *_side_by_side(times),
            " / ".join(f"{ratio:.2f}x" for ratio in ratios) + " its time",
            f"at most 1.25x{missed(max(ratios) <= 1.25)}",
        )


def bursts(rig):
    with rig.ours("lab court") as terminal:
        ready(terminal)
        _, peer, _ = rig.race(terminal, "left right " * 5, SMALL)
        keys = [KEYS["left"]] * 30 + [KEYS["right"]] * 30
        for key in keys[:-1]:
            terminal.press(key, quiet=0, patience=0)
            time.sleep(1 / 60)
        yield faster(
            "arrow held at 60 a second, last key", terminal.press(keys[-1], quiet=0.2).seconds, peer, 1
        )
        burst = terminal.press(KEYS["left"] * 30 + KEYS["right"] * 20, quiet=0.2)
        yield at_most("50 arrows at once, against one peer key", burst.seconds, peer)
        terminal.press("\x1b[<0;40;4M")
        drags = [terminal.press(f"\x1b[<32;{column};4M", quiet=0.08) for column in range(42, 62, 2)]
        yield faster("dragging boundary C", seconds_of(drags), peer, 2)
    times = []
    for terminal, needle in (
        (rig.ours("lab die --rolls 6,5,5"), "help"),
        (rig.peer("textual-plotext", rolls=3), "rolls"),
    ):
        with terminal:
            ready(terminal, needle)
            paints = []
            for size in [MIDDLE, SMALL] * 4:
                terminal.resize(*size)
                paints.append(terminal.press(quiet=0.3))
            times.append(seconds_of(paints))
    yield faster("resizing, against textual-plotext", *times)


def launch(rig):
    def race(*starts):
        """The median of nine launches of each, taken in turn."""
        times = [[] for _ in starts]
        for _ in range(9):
            for taken, (start, needle) in zip(times, starts):
                with start() as terminal:
                    taken.append(terminal.wait_for(needle))
        return map(median, times)

    peer, home = (partial(rig.peer, "textual-plotext"), "0 rolls"), (partial(rig.ours, ""), "Start here")
    yield at_most("launch to the home screen", *race(home, peer), 0.8)
    for arguments in ("lab die", "play die", "play coin", "lab brunch"):
        ours = partial(rig.ours, arguments), "┬"
        yield at_most(f"launch into `{arguments}`, chart drawn", *race(ours, peer), 1.2)
    full = rig.scratch / "full"
    fill(full / "player.sqlite3", all_levels(), 10_000)
    stored = partial(rig.ours, "", home=full), "Try next"
    yield at_most("home with 10,000 rounds, against none", *race(stored, home), 1.1)
    with rig.ours("", home=full) as terminal:
        ready(terminal)
        yield under(
            "profile with 10,000 rounds",
            1000 * seconds_of(presses(terminal, "p escape " * 3, quiet=0.4)[::2]),
            300,
            "ms",
        )
        presses(terminal, "p", quiet=0.4)
        yield under(
            "its slowest view",
            1000 * max(paint.seconds for paint in presses(terminal, "right " * 5, quiet=0.4)),
            300,
            "ms",
        )


def endurance(rig):
    def exercise(keys, screens):
        for _ in range(keys // 20):
            terminal.press(" " * 20, quiet=0.005)
        for _ in range(screens // 2):
            terminal.press("?", quiet=0.005)
            terminal.press("\r", quiet=0.005)
        terminal.settle()
        return megabytes(terminal.process.pid)

    def idle(program):
        program.press(quiet=1, patience=1)
        before = cpu_seconds(program.process.pid)
        sent = program.press(quiet=10, patience=10).size
        return cpu_seconds(program.process.pid) - before, sent

    with rig.ours("lab die") as terminal, rig.peer("floor") as floor:
        ready(terminal)
        start, first, second = exercise(100, 10), exercise(10_000, 500), exercise(10_000, 500)
        for what, before, after in (("the first", start, first), ("the next", first, second)):
            verdict = f"within 10%, under 100 MB{missed(after < min(100, 1.1 * before))}"
            yield (
                f"memory over {what} 10,000 keys and 500 screens",
                f"{after:.1f} MB",
                f"{before:.1f} MB",
                f"{after / before:.2f}x",
                verdict,
            )
        (used, sent), (least, _) = idle(terminal), idle(floor)
        yield "bytes sent in 10 s idle", str(sent), "", "", f"none{missed(not sent)}"
        yield (
            "CPU in 10 s idle, against Textual with no chart",
            ms(used),
            ms(least),
            "",
            f"none{missed(not used)}",
        )


def _at_both_sizes(rig, name, arguments, before, keys, **options):
    times = []
    for size in (SMALL, LARGE):
        with rig.ours(arguments, size) as terminal:
            ready(terminal)
            presses(terminal, before)
            terminal.settle()
            ours, theirs, _ = rig.race(terminal, keys, size, **options)
            times.append((seconds_of(ours), theirs))
    ratios = [theirs / ours for ours, theirs in times]
    return (
        name,
        *_side_by_side(times),
        " / ".join(f"{ratio:.1f}x" for ratio in ratios),
        f"2.5x{missed(min(ratios) >= 2.5)}",
    )


def _side_by_side(times):
    return [" / ".join(map(ms, side)) for side in zip(*times)]

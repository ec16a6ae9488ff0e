"""Makes up a case as the tables of a scenario file, so that it takes the same path as a written one.

Two or three statements each name a suspect, and each may be tainted. Checking a source opens the trace on its
suspect. Set-ups are filtered by what the coach makes of them, and never by who did it.
"""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TypeVar

import msgspec

from bayes_arcade.assets import ASSETS
from bayes_arcade.core import draws
from bayes_arcade.core.casebook.dealer import with_stakes
from bayes_arcade.core.files.scenario_file import ScenarioFile, built
from bayes_arcade.core.files.scenario_tables import CauseTable, FileTable, RowTable, TestTable
from bayes_arcade.core.inference.coach import Coach
from bayes_arcade.core.inference.nodes import TRUTH
from bayes_arcade.core.play.levels import MYSTERY
from bayes_arcade.core.wording import listed

HOURS, SUSPECTS, LEADS = 6, 5, 10
MOST_ATTEMPTS = 8
# Out of 100: perfect play should be right this often, and an accusation with no leads no more than that.
SOLVABLE, OPEN = 86.0, 55.0

T = TypeVar("T")


class Taint(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A hidden cause, and the lead that checks for it. Each pair of sentences is for yes, and for no."""

    cause: str
    about: str
    truth: list[str]
    lead: str
    ask: str
    outcomes: list[str]
    says: list[list[str]]
    witnesses: int = 1
    shields: bool = False  # it is likelier if the other suspect did it


class Errand(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A lead that needs no warrant."""

    lead: str
    ask: str
    outcomes: list[str]
    says: list[str]


class Setting(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A place and its people."""

    titles: list[str]
    crimes: list[str]
    scene: str
    roles: list[str]
    witnesses: list[str]
    traces: list[tuple[str, str]]
    places: list[str]


class Parts(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """All of assets/mysteries.toml."""

    names: list[str]
    characters: list[tuple[str, str]]
    openings: list[str]
    pressures: list[str]
    sightings: list[str]
    alibis: list[list[str]]
    taint: list[Taint]
    divide: list[Errand]
    dud: list[Errand]
    mix_up: Taint
    setting: list[Setting]


@cache
def parts() -> Parts:
    """Read once."""
    return msgspec.convert(tomllib.loads((ASSETS / "mysteries.toml").read_text(encoding="utf-8")), Parts)


def generate(seed: str, turn: int | None = None) -> ScenarioFile:
    """With a `turn`, such as a day's number, every setting comes round before any repeats."""
    tried = []
    for attempt in range(MOST_ATTEMPTS):
        file = built(_Author(seed, attempt, turn).file())
        advice = Coach(with_stakes(file), file.example_events).advise(file.example_events)
        shortfall = max(SOLVABLE - advice.value, 0) + max(max(advice.calls) - OPEN, 0)
        tried.append((round(shortfall, 6), attempt, file))
        if not tried[-1][0]:
            break
    return min(tried)[2]


def mystery(seed: str) -> ScenarioFile:
    """One that is no day's case, even if a date is typed as its seed."""
    return generate(f"{MYSTERY} {seed}")


def _rows(*rows: tuple[Mapping[str, str | list[str]], int], otherwise: int) -> list[RowTable]:
    tables = [{"when": when, "chances": [f"{chance}%"]} for when, chance in (*rows, ({}, otherwise))]
    return msgspec.convert(tables, list[RowTable])


def _filled(text: str, words: dict[str, str]) -> str:
    return text.format(
        **words, **{name.capitalize(): word[0].upper() + word[1:] for name, word in words.items()}
    )


@dataclass(frozen=True)
class _Author:
    """Every choice is a keyed draw, so a seed gives the same case on every machine."""

    seed: str
    attempt: int
    turn: int | None

    def shuffled(self, items: Sequence[T], *purpose: object) -> list[T]:
        return draws.shuffled(items, self.seed, self.attempt, *purpose)

    def choose(self, items: Sequence[T], *purpose: object) -> T:
        return self.shuffled(items, *purpose)[0]

    def in_turn(self, items: Sequence[T], purpose: str, step: int = 1) -> T:
        """From day to day, each comes round before any repeats."""
        return self.choose(items, purpose) if self.turn is None else items[self.turn // step % len(items)]

    @property
    def setting(self) -> Setting:
        return self.in_turn(parts().setting, "setting")

    @property
    def named(self) -> int:
        """How many suspects the witnesses name. It is settled before the filter, so that it stays varied."""
        return 2 if draws.draw(self.seed, "named") < 0.25 else 3

    def file(self) -> FileTable:
        setting = self.setting
        # No two share an initial, so that they are easy to tell apart.
        names = list({name[0]: name for name in self.shuffled(parts().names, "names")}.values())[:SUSPECTS]
        causes, statements, leads = self.testimony(names)
        leads += self.shuffled(self.legwork(names)[: LEADS - len(leads)], "order")
        roles = dict(zip(names, self.shuffled(setting.roles, "roles")))
        characters = dict(zip(names, self.shuffled(parts().characters, "characters")))
        weights = {name: self.choose([2, 3, 3], "weight", name) for name in names[: self.named]}
        title, crime = self.in_turn(list(zip(setting.titles, setting.crimes)), "crime", len(parts().setting))
        opening = self.choose(parts().openings, "opening").format(crime=crime, scene=setting.scene)
        return FileTable(
            title=title,
            story=f"{opening} {self.in_turn(parts().pressures, 'pressure')}",
            example=", ".join(f"{test.name}={test.outcomes[0]}" for test in statements),
            hours=HOURS,
            prior={name: weights.get(name, 1) for name in sorted(names)},
            people={name: f"{roles[name]}, {characters[name][0]}" for name in names},
            endings={name: f"{name}, {roles[name]}, did it. {characters[name][1]}" for name in names},
            cause=causes,
            test=[*statements, *leads],
        )

    def testimony(self, names: list[str]) -> tuple[list[CauseTable], list[TestTable], list[TestTable]]:
        """The causes, the opening statements, and the leads that follow from them."""
        setting, causes, statements, checks, traces = self.setting, [], [], [], []
        witnesses = iter(self.shuffled(setting.witnesses, "witnesses"))
        sightings = iter(self.shuffled(parts().sightings, "sightings"))
        for place, (taint, trace) in enumerate(zip(self.taints(), self.shuffled(setting.traces, "traces"))):
            suspect, other = names[place], self.choose(names[self.named :], "shielded")
            group = [next(witnesses) for _ in range(taint.witnesses)]
            words = {"suspect": suspect, "other": other, "witness": group[0], "scene": setting.scene}
            words["role"] = group[0].removeprefix("the ")
            chance = self.choose([10, 12, 15] if taint.witnesses > 1 else [12, 15, 20, 25], "taint", place)
            cause, check = self.cause_and_check(taint, words, chance)
            causes.append(cause)
            checks.append(check)
            sharp, wrong = self.choose([(95, 1), (96, 2), (98, 1)], "eyes", place)
            for witness in group:
                says = [_filled(next(sightings), words | {"witness": witness}), "There is nobody to name."]
                rows = _rows(({taint.cause: "yes"}, 100), ({TRUTH: suspect}, sharp), otherwise=wrong)
                statements.append(
                    TestTable(witness, [f"names {suspect}", "does not"], rows=rows, says=says, once=True)
                )
            traces.append(self.trace(suspect, trace, after=check.name))
        if self.choose([True, False, False], "mix-up"):
            words = {"suspect": names[0], "scene": setting.scene}
            cause, check = self.cause_and_check(parts().mix_up, words, 15)
            traces[0].rows = [*_rows(({cause.name: "yes"}, 98), otherwise=0)[:1], *(traces[0].rows or ())]
            check.after = f"{traces[0].name}={traces[0].outcomes[0]}"
            causes.append(cause)
            traces.insert(1, check)
        return causes, statements, [*checks, *traces]

    def taints(self) -> list[Taint]:
        """At most one of them is shared by several witnesses."""
        order = self.shuffled(parts().taint, "taints")
        shared = next(taint for taint in order if taint.witnesses > 1)
        return [taint for taint in order if taint.witnesses == 1 or taint is shared][: self.named]

    def cause_and_check(
        self, taint: Taint, words: dict[str, str], chance: int
    ) -> tuple[CauseTable, TestTable]:
        shielded = [({TRUTH: words["other"]}, 70)] if taint.shields else []
        cause = CauseTable(
            taint.cause,
            ["yes", "no"],
            rows=_rows(*shielded, otherwise=chance),
            about=_filled(taint.about, words),
            says=[_filled(text, words) for text in taint.truth],
        )
        sure = self.choose([97, 98, 99], "check", taint.cause)
        check = TestTable(
            _filled(taint.lead, words),
            list(taint.outcomes),
            rows=_rows(({taint.cause: "yes"}, sure), otherwise=100 - sure),
            about=_filled(taint.ask, words),
            says=[_filled(text, words) for text in self.choose(taint.says, "says", taint.cause)],
            once=True,
            hours=1,
        )
        return cause, check

    def trace(self, suspect: str, trace: tuple[str, str], after: str) -> TestTable:
        (thing, stuff), (found, stray) = trace, self.choose([(97, 2), (95, 1), (98, 3)], "trace", suspect)
        return TestTable(
            f"{suspect}'s {thing}",
            ["a trace", "clean"],
            rows=_rows(({TRUTH: suspect}, found), otherwise=stray),
            about=f"Look for {stuff} from {self.setting.scene}. A warrant needs the source checked first.",
            says=[
                f"The search of {suspect}'s {thing} turns up {stuff}.",
                f"No {stuff} can be found on {suspect}'s {thing}.",
            ],
            once=True,
            hours=2,
            after=after,
        )

    def legwork(self, names: list[str]) -> list[TestTable]:
        """Leads that need no warrant, those that every case has first."""
        unnamed = names[self.named :]
        group = sorted([unnamed[0], self.choose(names[: self.named], "group")])
        divide = self.errand(
            self.choose(parts().divide, "divide"), group, self.choose([(95, 4), (92, 5)], "split"), 2
        )
        duds = [
            self.errand(dud, [suspect], self.choose([(70, 35), (65, 40)], "dud", suspect), 3)
            for dud, suspect in zip(self.shuffled(parts().dud, "duds")[:2], self.shuffled(names, "followed"))
        ]
        alibis = []
        phrasings = self.shuffled(parts().alibis, "alibis")
        for suspect, place, says in zip(
            unnamed[::-1], self.shuffled(self.setting.places, "places"), phrasings
        ):
            ask, says = (
                f"{suspect} claims to have been at {place}.",
                [one.replace("{place}", place) for one in says],
            )
            *chances, hours = self.choose([(95, 4, 2), (92, 3, 2), (90, 5, 3)], "alibi", suspect)
            alibis.append(
                self.errand(
                    Errand(f"{suspect}'s alibi", ask, ["broken", "holds"], says), [suspect], chances, hours
                )
            )
        useful = self.shuffled([divide, alibis[1]], "legwork")
        return [duds[0], alibis[0], useful[0], duds[1], useful[1], *alibis[2:]]

    def errand(self, errand: Errand, group: list[str], chances: Sequence[int], hours: int) -> TestTable:
        """The first chance is of its first outcome if one of the group did it, and the second if not."""
        words = {"suspect": group[0], "group": listed(group), "scene": self.setting.scene}
        return TestTable(
            _filled(errand.lead, words),
            list(errand.outcomes),
            rows=_rows(({TRUTH: group}, chances[0]), otherwise=chances[1]),
            about=_filled(errand.ask, words),
            says=[_filled(text, words) for text in errand.says],
            once=True,
            hours=hours,
        )

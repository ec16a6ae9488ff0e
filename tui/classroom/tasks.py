"""What `--assign` can name: a level, a story, a case, or a scenario file of the teacher's own."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from bayes_arcade.core.casebook import dealer as casebook
from bayes_arcade.core.casebook.shelf import NAMES, path_of
from bayes_arcade.core.errors import InputError, at
from bayes_arcade.core.files.library import shipped
from bayes_arcade.core.files.scenario_file import parse
from bayes_arcade.core.files.text import as_text, read_bytes
from bayes_arcade.core.games.generic.dealer import playable
from bayes_arcade.core.games.registry import GAMES, find_level, read_levels
from bayes_arcade.core.inference.search import MOST_CELLS
from bayes_arcade.core.play.assignment import Task
from bayes_arcade.core.play.levels import CASE, FILE, MYSTERY, STORY, Level
from bayes_arcade.core.wording import choices, printable, quoted

# Every student's process reads and solves a file for itself.
LONGEST_FILE = 100_000  # characters
SEARCH_CAP = MOST_CELLS // 10


class Item(NamedTuple):
    """One thing that was named, with the text of a file."""

    key: str
    source: str = ""


def read_items(text: str, *, may_read_files: bool = True) -> list[Item]:
    """Each once, in the order given. A file is read and checked now, and is known by its name alone."""
    items: dict[str, Item] = {}
    for item in (item for part in text.split(",") for item in _read(part.strip(), may_read_files)):
        if items.setdefault(item.key, item) != item:
            raise InputError(f"two different files are called {quoted(item.key)}; rename one")
    return list(items.values())


def task_for(key: str, seed: str, source: str = "") -> Task:
    """From a key that `read_items` gave."""
    kind, _, name = key.rpartition(":")
    if kind in GAMES:
        return Task(key, find_level(kind, name), seed)
    if source:
        return Task(key, Level.of_scenario(CASE if kind == CASE else FILE, _title(source)), seed, source)
    if key == CASE:
        return Task(key, Level.of_scenario(MYSTERY, "A new case"), seed)
    if key in NAMES:
        text = path_of(key).read_text(encoding="utf-8")
        return Task(key, Level.of_scenario(CASE, _title(text)), seed, text)
    if kind in ("", STORY) and name in shipped():
        title = _title(shipped()[name].read_text(encoding="utf-8"))
        return Task(key, Level.of_scenario(STORY, title), name)  # its one question has no luck in it
    raise InputError(f"{quoted(key)} was not set on that seed; `report` lists the earlier lessons")


def _read(part: str, may_read_files: bool) -> Iterator[Item]:
    kind, _, name = part.partition(":")
    kind, name = (kind.lower(), name) if kind.lower() in (CASE, STORY) and name else ("", part)
    word = name.lower()
    is_built_in = word in (*GAMES, *NAMES, *shipped(), CASE) or word.partition(":")[0] in GAMES
    if not is_built_in and (Path(name).is_file() or word.endswith(".toml")):
        key = f"{f'{CASE}:' if kind == CASE else ''}{printable(Path(name).name).replace(':', '-')}"
        key += "" if key.lower().endswith(".toml") else ".toml"
        yield Item(key, _checked(name, is_case=kind == CASE) if may_read_files else "")
    elif len(part.replace(";", " ").split()) > 1:
        for one in part.replace(";", " ").split():
            yield from _read(one, may_read_files)
    elif not kind and word.partition(":")[0] in GAMES:
        yield from (Item(level.key) for level in read_levels(word))
    elif word in (*NAMES, CASE) and kind != STORY:
        yield Item(word)
    elif word in shipped() and kind != CASE:
        yield Item(f"{STORY}:{word}" if word in GAMES else word)
    elif part:
        known = list(dict.fromkeys([*GAMES, CASE, *NAMES, *shipped()]))
        raise InputError(f"{quoted(part)} is not a game, a story, a case or a file; {choices(word, known)}")


def _checked(path: str, *, is_case: bool) -> str:
    with at(printable(path)):
        source = as_text(read_bytes(path, 1))
        if len(source) > LONGEST_FILE:
            raise InputError(f"a file for a class has at most {LONGEST_FILE:,} characters")
        file = parse(source)
        if is_case:
            casebook.checked(file, SEARCH_CAP)
        else:
            playable(file.scenario, SEARCH_CAP)
    return source


@lru_cache(maxsize=256)
def _title(source: str) -> str:
    return parse(source).scenario.title

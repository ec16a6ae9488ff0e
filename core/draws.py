"""Keyed draws: each is a hash of its key, so no draw depends on which others were made."""

import hashlib
import os
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import TypeVar

from bayes_arcade.core.errors import InputError
from bayes_arcade.core.wording import quoted

_SEED_WORDS = (
    "acorn amber anvil aspen badge basil birch brook cedar cider clove coral crane delta ember fable "
    "fern flint grove hazel heron ivory kelp lark lemon lilac maple moss olive onyx opal otter "
    "pearl pine plum quill raven reed robin sage slate thyme tulip umber vale wheat wren zinc"
)
LONGEST_SEED = 24
HIDDEN = "Hidden "  # starts a seed that is never shown. No typed one does, since those are in lower case.

T = TypeVar("T")


def noise(size: int, *key: object) -> bytes:
    """So many bytes that depend only on the key."""
    return hashlib.shake_256("\x1f".join(map(str, key)).encode()).digest(size)


def draw(*key: object) -> float:
    """A uniform number in [0, 1)."""
    return (int.from_bytes(noise(8, *key), "big") >> 11) / 2**53


def pick(weights: Iterable[float], *key: object) -> int:
    """An index, in proportion to the weights. A weight of 0 is never picked."""
    edges = list(accumulate(weights))
    return bisect_right(edges, draw(*key) * edges[-1])


def shuffled(items: Sequence[T], *key: object) -> list[T]:
    """In an order that depends only on the key."""
    return [items[index] for index in sorted(range(len(items)), key=lambda index: draw(*key, index))]


def fresh_seed() -> str:
    """A seed that is easy to read out to a friend."""
    words = _SEED_WORDS.split()
    entropy = int.from_bytes(os.urandom(8), "big")
    return f"{words[entropy % len(words)]}{entropy // len(words) % 9000 + 1000}"


def shown(seed: str) -> str:
    """A seed as its player may see it."""
    return "hidden" if seed.startswith(HIDDEN) else seed


def read_seed(text: str) -> str:
    """A seed as it was typed, whatever its letter case."""
    seed = text.strip().casefold()
    if not 0 < len(seed) <= LONGEST_SEED or not seed.isprintable():
        raise InputError(f"{quoted(text)} is not a seed; use a word of 1 to {LONGEST_SEED} characters")
    return seed

"""Declaring a key once, for the keyboard, the footer, the help and the command palette.

A key with `show=False` is left out of a narrow footer, and one with no description is only another way to
press a key that has one.
"""

from collections.abc import Sequence
from dataclasses import replace

from textual.binding import Binding

_ARROWS = {"left", "right", "up", "down"}


def pair(
    keys: str, action: str | Sequence[str], label: str, *, show: bool = True, priority: bool = False
) -> list[Binding]:
    """Two keys that go opposite ways. One `action` is called with -1 and 1; otherwise give one for each."""
    names = keys.split()
    actions = [f"{action}(-1)", f"{action}(1)"] if isinstance(action, str) else action
    group = Binding.Group(label, compact=_ARROWS.issuperset(names))
    return [
        Binding(name, one, label, show=show and bool(label), priority=priority, group=group)
        for name, one in zip(names, actions)
    ]


def relabelled(binding: Binding, label: str) -> Binding:
    """The same key under another name."""
    group = replace(binding.group, description=label) if binding.group else None
    return replace(binding, description=label, group=group)


def action_name(binding: Binding) -> str:
    """Without its arguments."""
    return binding.action.partition("(")[0]

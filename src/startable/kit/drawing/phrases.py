"""Turns of phrase that several games' words share."""

from collections.abc import Iterable


def listed(things: Iterable[object], last: str = "and") -> str:
    """As in "a, b and c"."""
    items = list(map(str, things))
    return "".join(items) if len(items) < 2 else f"{', '.join(items[:-1])} {last} {items[-1]}"

"""English words, lists, plurals and percentages, for the games, the lab and the command line."""

from collections.abc import Iterable

CLICK = "click\u202c"
"""Reads "tap" on a touch screen. Its last character is invisible, and is refused in what players type."""
CLICK_CAPITAL = CLICK.capitalize()

_ROUNDING = 1e-9
"""The floating-point error within which a probability counts as exactly 0 or 1."""


def listed(things: Iterable[object], last: str = "and") -> str:
    """As in "a, b and c"."""
    items = list(map(str, things))
    return "".join(items) if len(items) < 2 else f"{', '.join(items[:-1])} {last} {items[-1]}"


def plural(noun: str) -> str:
    if noun.rpartition(" ")[2] == "die":
        return f"{noun[:-1]}ce"
    if noun.endswith(("s", "x", "ch", "sh")):
        return f"{noun}es"
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        return f"{noun[:-1]}ies"
    return f"{noun}s"


def counted(count: int, noun: str) -> str:
    """As in "1 hex", "2 dice" and "1,000 games"."""
    return f"{count:,} {noun if count == 1 else plural(noun)}"


def percent(chance: float) -> str:
    """A probability in whole per cent. Only a certainty reads as 0% or 100%."""
    if _ROUNDING < chance < 1 - _ROUNDING:
        chance = min(0.99, max(0.01, chance))
    return f"{chance:z.0%}"


def capital(text: str) -> str:
    """Capitalizes the first letter. Unlike `str.capitalize`, it leaves the others alone."""
    return text[:1].upper() + text[1:]


def shortened(wording: str, most: int) -> str:
    """For a small card, whose tip has the whole of a pack's own wording."""
    return wording if len(wording) <= most else f"{wording[:most].rsplit(maxsplit=1)[0]}…"


def clause(wording: str) -> str:
    """A pack's own wording on one line and without its full stop, to stand where ours would."""
    return " ".join(wording.split()).removesuffix(".")

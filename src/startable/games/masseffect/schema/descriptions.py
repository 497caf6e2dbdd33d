"""What the set-up form says of each mission, squad and level of difficulty."""

import re
from collections.abc import Mapping, Sequence

from startable.games.masseffect.schema.forces import Faction, Squadmate
from startable.games.masseffect.schema.missions import Mission

CAMPAIGN = "Three main missions, by a route that you choose, and up to two loyalty missions. The story remembers."
ROLES = {
    "command": "leads, and has others move and fire",
    "aim": "is a sniper, for long straight lines",
    "analysis": "foresees hazard cards and weakens enemies",
    "drone": "sends a drone ahead to attack and hack",
    "rage": "fights up close, several enemies at once",
}
"""By core ability. Each follows a squadmate's name."""
_STAGES = {1: "A first mission", 2: "A second mission", 3: "A final mission"}
_SUITS = {"easy": "For a first campaign.", "normal": "For a squad that plans its turns.", "hard": "For veterans."}


def title(key: str, name: str) -> str:
    """A mission's name after its id, as in "1A: Hull Breach", unless the id is only that name again."""
    return name if key == "-".join(re.findall("[a-z0-9]+", name.lower())) else f"{key.upper()}: {name}"


def mission(page: Mission, factions: Mapping[str, Faction], squadmates: Mapping[str, Squadmate]) -> str:
    kind = f"{squadmates[page.loyalty_of].name}'s loyalty mission" if page.loyalty_of else _STAGES[page.stage]
    return f"{page.summary} {kind}, against {factions[page.faction].name} forces."


def squad(mates: Sequence[Squadmate]) -> str:
    return " ".join(f"{mate.name} {ROLES[mate.core]}." for mate in mates)


def difficulty(level: str, shields: int, health: int, rounds: int) -> str:
    vitals = {"shield" + "s" * (abs(shields) != 1): shields, "health": health}
    changes = " and ".join(f"{amount:+} {what}".replace("-", "−") for what, amount in vitals.items() if amount)
    sheets = f"Everyone has {changes}." if changes else "Shields and health are as on the sheets."
    return f"{_SUITS[level]} {sheets}" + f" Any deadline is {rounds} round{'s' * (rounds != 1)} later." * bool(rounds)

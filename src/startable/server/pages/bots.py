"""Choosing a bot, which looks the same wherever it is done."""

from collections.abc import Sequence

import htpy as h

from startable.bots.levels import LEVELS
from startable.server.bots import USUAL_BOT

LEVELS_EXPLAINED = " ".join(f"{level.capitalize()} {manner}." for level, manner in LEVELS.items())


def options(offered: Sequence[str], chosen: str | None = USUAL_BOT, prefix: str = "") -> list[h.Element]:
    names = dict.fromkeys([*offered, chosen] if chosen else offered)
    return [h.option(value=name, selected=name == chosen)[prefix + name] for name in names]

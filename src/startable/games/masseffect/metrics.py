"""What the lab can learn from a finished mission or campaign."""

from startable.engine.result import Tally
from startable.games.masseffect.rules import campaign
from startable.games.masseffect.rules.box import Box
from startable.games.masseffect.rules.missions import PARAGON, VICTORIES
from startable.games.masseffect.rules.table import Table


def names(box: Box) -> list[str]:
    rates = (f"{rate}.{mission.id}" for rate in ("win_rate", "paragon_rate") for mission in box.playable)
    return ["rounds", "downed", "war_readiness", "intel", *rates]


def measure(table: Table, tally: Tally) -> None:
    progress = table.progress
    tally.amount("rounds", progress.rounds)
    tally.amount("downed", progress.downed)
    tally.amount("war_readiness", progress.readiness)
    tally.amount("intel", progress.intel)
    for index, outcome in progress.history:
        if index != campaign.EARLIER:
            mission = table.box.missions[index]
            tally.share(f"win_rate.{mission.id}", outcome in VICTORIES, 1)
            if not mission.loyalty_of:
                tally.share(f"paragon_rate.{mission.id}", outcome == PARAGON, 1)

"""How near the squad is to winning, for shaped rewards. Random play never wins, so even a step the right way counts."""

from startable.games.masseffect.judgement.workload import Workload
from startable.games.masseffect.rules import missions
from startable.games.masseffect.rules.missions import Objective
from startable.games.masseffect.rules.table import Table
from startable.kit.hexes import NO_CELL

_HEALTH_SHARE = 0.2
_HEXES_A_DEED = 3
"""An action, a kill or a turn of waiting takes about a die, which could have moved this far."""
_WHOLE_WAY = 60
"""About the effort, in hexes, that a victory takes from the start."""


def progress(table: Table) -> float:
    """From about 0 up to 1 in a mission. In a campaign, each mission that is won counts as one stage."""
    if not table.box.is_campaign:
        return _in_mission(table)
    won = sum(outcome in missions.VICTORIES for _, outcome in table.progress.history)
    return (won + (0 if table.outcome else _in_mission(table))) / missions.FINAL_STAGE


def _in_mission(table: Table) -> float:
    if table.outcome or not table.mates:
        return float(table.outcome in missions.VICTORIES)
    for mate in table.mates:
        if mate.cell == NO_CELL:  # it is not yet deployed, and the table is a copy
            mate.cell = table.land.starts[0]
    health = sum(mate.health + mate.shields for mate in table.mates)
    full = sum(mate.sheet.health + mate.full_shields for mate in table.mates)
    victories = [victory for victory in table.mission.victories if not table.forfeited & victory.bit]
    nearest = max((_nearness(table, victory) for victory in victories), default=0.0)
    return _HEALTH_SHARE * health / full + (1 - _HEALTH_SHARE) * nearest


def _nearness(table: Table, victory: Objective) -> float:
    if table.achieved & victory.bit:
        return 1.0
    left = Workload(table, victory)
    deeds = left.work + left.kills + left.waiting + left.outnumbered
    effort = _HEXES_A_DEED * deeds + left.damage + left.escorting + left.group_walk
    return 1 - effort / _WHOLE_WAY

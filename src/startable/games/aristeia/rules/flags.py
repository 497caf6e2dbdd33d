"""Capture the Flag. A flag is captured from anywhere in its zone, so only its zone is kept."""

from startable.engine.world import emit
from startable.games.aristeia import events
from startable.games.aristeia.rules import dome, scoring
from startable.games.aristeia.rules.pieces import NO_ONE
from startable.games.aristeia.rules.table import Table
from startable.games.aristeia.rules.teams import Fighter


def at_flag(table: Table, fighter: Fighter) -> bool:
    zone = table.teams[1 - fighter.seat].flag
    return zone != dome.NO_SITE and dome.site_at(fighter.cell) == zone


def capture(table: Table, fighter: Fighter) -> None:
    table.action_points -= table.box.capture.cost
    table.teams[1 - fighter.seat].flag = dome.NO_SITE
    table.teams[fighter.seat].bearer = fighter.index
    emit(table, events.FlagCaptured(fighter.seat, fighter.index, fighter.cell))


def bring_home(table: Table, fighter: Fighter) -> None:
    team, rivals = table.teams[fighter.seat], table.teams[1 - fighter.seat]
    if team.bearer == fighter.index and dome.site_at(fighter.cell) in team.home:
        team.bearer = NO_ONE
        rivals.flag = rivals.home[0]
        scoring.award(table, fighter.seat, "flag-home", 1, fighter.index)


def drop(table: Table, victim: Fighter) -> None:
    team = table.teams[victim.seat]
    if team.bearer == victim.index:
        team.bearer = NO_ONE
        table.teams[1 - victim.seat].flag = dome.CENTRE
        emit(table, events.FlagDropped(1 - victim.seat))

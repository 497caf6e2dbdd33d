"""Every way of scoring, and how a game ends. A scenario gives points for the ways that it lists."""

from typing import Final

from startable.engine.steps import NOBODY
from startable.engine.world import emit
from startable.games.aristeia import events
from startable.games.aristeia.rules import cards, dome
from startable.games.aristeia.rules.box import PLAYERS
from startable.games.aristeia.rules.pieces import NO_ONE
from startable.games.aristeia.rules.scenario import Scenario
from startable.games.aristeia.rules.table import Table
from startable.games.aristeia.rules.teams import Fighter
from startable.kit.hexes import NO_CELL

POINTS: Final = "points"
ROUNDS: Final = "rounds"

_MOMENTS: Final[list[str]] = ["at-once", "turn", "round"]
_MAX_LIGHT_HP: Final = 2
_MAX_MEDIUM_HP: Final = 4


def award(table: Table, seat: int, way: str, times: int = 1, character: int = NO_ONE) -> None:
    """`character` is the one whose fall or deed scores. Without one, the points come from sites."""
    points = table.scenario.scoring.get(way, 0) * times
    if points:
        team = table.teams[seat]
        team.points += points
        team.round_points += points
        team.earnings = {**team.earnings, way: team.earnings.get(way, 0) + points}
        table.scored = True
        if table.journal is not None:
            emit(table, _report(table, seat, way, points, character))


def _report(table: Table, seat: int, way: str, points: int, character: int) -> events.Scored:
    sites: list[int] = []
    counted: list[Fighter] = []
    if character != NO_ONE:
        counted = [table.fighters[character]]
    elif way == "centre":
        sites = [dome.CENTRE]
    elif way in ("ziggurat", "more-zones", "equal-zones"):
        sites = [site for site, owner in enumerate(table.owners) if owner == seat]
    else:
        sites, counted = [table.site], table.standing_on(table.site)
        if way.startswith("runner"):
            counted = [f for f in counted if f.index == table.teams[f.seat].plan[table.turn - 1]]
    first, second = [[fighter.index for fighter in counted if fighter.seat == side] for side in range(PLAYERS)]
    cell = NO_CELL if character == NO_ONE else table.fighters[character].cell
    total = table.teams[seat].points
    teams = tuple(first), tuple(second)
    return events.Scored(seat, way, points, total, tuple(sites), teams, cell, table.scenario.id)


def head_count(table: Table, site: int) -> list[int]:
    counts = [0, 0]
    for fighter in table.standing_on(site):
        counts[fighter.seat] += 1
    return counts


def _site_ways(scenario: Scenario, own: int, rival: int) -> list[tuple[str, int]]:
    """Each way in which a team scores the site with those head counts, and how many times."""
    ways = [("presence", own)]
    if own > rival:
        ways.append(("alone" if not rival and "alone" in scenario.scoring else "majority", 1))
    elif own == rival:
        ways.append(("tie" if own else "empty-tie", 1))
    return ways


def site_points(scenario: Scenario, own: int, rival: int) -> int:
    return sum(scenario.scoring.get(way, 0) * times for way, times in _site_ways(scenario, own, rival))


def score_site(table: Table) -> None:
    counts = head_count(table, table.site)
    for seat in range(PLAYERS):
        for way, times in _site_ways(table.scenario, counts[seat], counts[1 - seat]):
            award(table, seat, way, times)


def score_runners(table: Table) -> None:
    """Scores a Turn of Blitz, in which only that Turn's two characters count."""
    inside = [table.on_site(table.fighters[team.plan[table.turn - 1]].cell) for team in table.teams]
    for seat in range(PLAYERS):
        if inside[seat]:
            award(table, seat, "runner-both" if inside[1 - seat] else "runner-alone")
            cards.draw(table, seat, table.scenario.runner_draw)


def _mark(table: Table, site: int, owner: int) -> None:
    if table.owners[site] != owner:
        table.owners = [owner if other == site else seat for other, seat in enumerate(table.owners)]
        emit(table, events.Conquered(owner, site))


def score_conquest(table: Table) -> None:
    for zone in table.scenario.contested_zones:
        first, second = head_count(table, zone)
        if first or second:
            _mark(table, zone, NOBODY if first == second else int(second > first))
    for seat in range(PLAYERS):
        own, rival = table.owners.count(seat), table.owners.count(1 - seat)
        if own > rival:
            award(table, seat, "more-zones")
        elif own and own == rival:
            award(table, seat, "equal-zones")
        if table.owners[dome.CENTRE] == seat:
            award(table, seat, "centre")


def conquer_ziggurat(table: Table, fighter: Fighter) -> None:
    site = dome.site_at(fighter.cell)
    if site in dome.ZIGGURATS and len(table.standing_on(site)) == 1:
        _mark(table, site, fighter.seat)


def frag_ways(table: Table, victim: Fighter, attacked_from: int) -> list[tuple[str, int]]:
    """Each way in which the victim's fall could score, and how many times. Call it before the victim leaves its hex."""
    hp = victim.character.hp
    weight = "frag-light" if hp <= _MAX_LIGHT_HP else "frag-medium" if hp <= _MAX_MEDIUM_HP else "frag-heavy"
    ways = [("frag", 1), (weight, 1), ("frag-trophies", victim.tokens)]
    if table.on_site(victim.cell):
        ways.append(("frag-on-site", 1))
    if table.on_site(attacked_from):
        ways.append(("frag-from-site", 1))
    if table.teams[victim.seat].bearer == victim.index:
        ways.append(("frag-bearer", 1))
    if table.holder == victim.index:
        ways += [("frag-target", 1), ("frag-target-tokens", victim.tokens)]
    return ways


def frag_points(table: Table, victim: Fighter) -> int:
    """What the victim's fall would score, wherever the attack came from."""
    if not table.scenario.pays_for_frags:
        return 0
    return sum(table.scenario.scoring.get(way, 0) * times for way, times in frag_ways(table, victim, dome.WAITING))


def score_frag(table: Table, victim: Fighter) -> None:
    attacked = table.roll.seat != victim.seat
    for way, times in frag_ways(table, victim, table.attack_from if attacked else dome.WAITING):
        award(table, 1 - victim.seat, way, times, victim.index)


def check_goal(table: Table, moment: str) -> bool:
    """Ends the game if a team has enough points and the scenario checks them at this moment."""
    scenario = table.scenario
    if max(table.teams[0].points, table.teams[1].points) < scenario.goal:
        return False
    if _MOMENTS.index(moment) < _MOMENTS.index(scenario.ends):
        return False
    finish(table, POINTS)
    return True


def standing(table: Table, seat: int) -> list[int]:
    """Points, then the tie-breaks."""
    team = table.teams[seat]
    return [team.points, team.frags, team.tokens() if table.scenario.contest == "trophies" else 0]


def finish(table: Table, ending: str) -> None:
    best = max(standing(table, 0), standing(table, 1))
    table.finish(ending, [seat for seat in range(PLAYERS) if standing(table, seat) == best])

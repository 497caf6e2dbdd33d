"""Entering the arena, and choosing and scorching the site: the zone or ziggurat that scores."""

from startable.engine.steps import NOBODY
from startable.engine.world import emit
from startable.games.aristeia import events
from startable.games.aristeia.rules import dome, effects, moves, tokens
from startable.games.aristeia.rules.pieces import NO_ONE, NOTHING, holds
from startable.games.aristeia.rules.table import CharacterQuestion, PairQuestion, Question, Table
from startable.games.aristeia.schema import Entry


def entry_zones(table: Table, seat: int, entry: Entry) -> list[int]:
    home, rival_home, zones = table.teams[seat].home, table.teams[1 - seat].home, entry.zones
    if zones == "home":
        return home
    if zones == "either-home":
        return home + [zone for zone in rival_home if zone not in home]
    barred = home if zones == "not-home" else rival_home if zones == "not-rival-home" else NOTHING
    if zones == "not-scoring":
        barred = [table.site]
    return [zone for zone in dome.ZONES if not holds(barred, zone) and (zone != dome.CENTRE or entry.centre)]


def entry_cells(table: Table, seat: int, entry: Entry) -> list[int]:
    found: list[int] = []
    for zone in entry_zones(table, seat, entry):
        cells = dome.SITE_CELLS[zone] + dome.RIMS[zone] if entry.beside else dome.SITE_CELLS[zone]
        if len([ally for ally in table.teams[seat].fighters if ally.cell in cells]) < entry.most:
            found += [cell for cell in cells if table.is_free(cell)]
    return found


class Enter(CharacterQuestion):
    """Puts a character into the arena, at deployment or from the Bench."""

    def options(self, world: Table) -> list[str]:
        benched = world.fighters[self.subject].cell == dome.BENCH
        entry = world.scenario.bench if benched else world.scenario.deploy
        return [moves.PLACE[cell] for cell in entry_cells(world, self.seat, entry)]

    def choose(self, world: Table, action: str) -> None:
        cell = world.fighters[self.subject].cell = moves.CELL_OF[action]
        emit(world, events.Entered(self.seat, self.subject, cell))
        tokens.arrive(world, world.fighters[self.subject])


def offer_new_site(table: Table) -> None:
    when = table.scenario.site_moves
    if when == "always" or (when == "after-points" and table.scored):
        table.push(ChooseSite(table.underdog))
    table.scored = False


def choosable(table: Table) -> list[int]:
    sites = [site for site in table.scenario.sites if site not in table.scorched]
    return [site for site in sites if not table.standing_on(site)] or sites


class ChooseSite(Question):
    """The Underdog picks an empty site that is not scorched. If none is empty, it picks one and clears it."""

    def options(self, world: Table) -> list[str]:
        return [moves.SITE[site] for site in choosable(world)]

    def choose(self, world: Table, action: str) -> None:
        world.site = moves.SITE.index(action)
        emit(world, events.SiteChosen(self.seat, world.site))
        for fighter in reversed(world.standing_on(world.site)):
            world.push(Evict(self.seat, NO_ONE, fighter.index))


class Evict(PairQuestion):
    """Moves the target off the new site: beside a zone, or from a ziggurat into the central zone."""

    def options(self, world: Table) -> list[str]:
        cells = dome.RIMS[world.site] if world.site in dome.ZONES else dome.SITE_CELLS[dome.CENTRE]
        return [moves.PLACE[cell] for cell in cells if world.is_free(cell)]

    def choose(self, world: Table, action: str) -> None:
        effects.shift(world, self.seat, NO_ONE, self.target, action)


def scorch(table: Table) -> None:
    when = table.scenario.scorch
    due = when == "always" or (when == "occupied" and bool(table.standing_on(table.site)))
    if due and table.site != dome.NO_SITE and table.site not in table.scorched:
        table.scorched = [*table.scorched, table.site]
        emit(table, events.Scorched(NOBODY, table.site))

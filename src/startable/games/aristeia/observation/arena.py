"""The part of an observation that lies on the arena's hexes."""

from startable.engine.hooks.observation.layout import Layout, seat_labels
from startable.engine.hooks.observation.writer import Writer
from startable.games.aristeia.rules import dome
from startable.games.aristeia.rules.box import PLAYERS, Box
from startable.games.aristeia.rules.scenario import Scenario
from startable.games.aristeia.rules.table import Table


def printed(scenario: Scenario, layout: Layout) -> list[int]:
    """The places of what never changes on a scenario's board."""
    planes = {
        "hex": list(range(dome.CELLS)),
        "blocked": scenario.walls.blocked,
        "obstacle": scenario.obstacles,
        "zone": [cell for zone in dome.ZONES for cell in dome.SITE_CELLS[zone]],
    }
    return [layout.places("arena", plane, dome.NAMES[cell]) for plane, cells in planes.items() for cell in cells]


def by_cell(layout: Layout, plane: str) -> list[int]:
    """A plane's place for each hex, and for NO_CELL."""
    places: list[int] = layout.places("arena", plane, [*dome.NAMES, None])
    return places


def _by_site(layout: Layout, plane: str) -> list[list[int]]:
    """A plane's places for each site, and none for NO_SITE."""
    places = by_cell(layout, plane)
    return [*([places[cell] for cell in cells] for cells in dome.SITE_CELLS), []]


class ArenaPlaces:
    def __init__(self, box: Box, layout: Layout) -> None:
        seats = seat_labels(PLAYERS)
        self.scoring = _by_site(layout, "scoring")
        self.scorched = _by_site(layout, "scorched")
        self.owned = [_by_site(layout, f"owned by {who}") for who in seats]
        self.home = [_by_site(layout, f"home {who}") for who in seats]
        self.flag = [_by_site(layout, f"flag {who}") for who in seats]
        self.attack_from = by_cell(layout, "attack from")
        self.counter = by_cell(layout, "counter")
        self.active = by_cell(layout, "active")
        self.team = [by_cell(layout, f"team {who}") for who in seats]
        self.character = [by_cell(layout, f"character {key}") for key in box.character_ids]
        self.token = [[by_cell(layout, f"token {key} {who}") for who in seats] for key in box.token_ids]
        self.token_going = by_cell(layout, "token going")

    def write(self, table: Table, me: int, out: Writer) -> None:
        out.flag_all(self.scoring[table.site])
        for site in table.scorched:
            out.flag_all(self.scorched[site])
        for site, owner in enumerate(table.owners):
            if owner >= 0:
                out.flag_all(self.owned[owner - me][site])
        out.flag(self.attack_from[table.attack_from])
        out.flag(self.counter[table.counter])
        for token in table.hex_tokens.placed:
            out.flag(self.token[token.kind.index][token.seat - me][token.cell])
            out.put(self.token_going[token.cell], int(token.rounds == 1))
        for seat, team in enumerate(table.teams):
            out.flag_all(self.flag[seat - me][team.flag])
            for zone in team.home:
                out.flag_all(self.home[seat - me][zone])
            for fighter in team.fighters:
                if fighter.in_arena():
                    out.flag(self.team[seat - me][fighter.cell])
                    out.flag(self.character[fighter.index][fighter.cell])
                    out.flag_if(self.active[fighter.cell], fighter.index == table.active)

"""One seat's view of a mission, sorted for drawing."""

from collections.abc import Sequence
from functools import cached_property

from startable.games.masseffect.rules.box import Box
from startable.games.masseffect.rules.pieces import Ability
from startable.games.masseffect.rules.things import Thing
from startable.games.masseffect.scene import threats
from startable.games.masseffect.scene.floor import Floor, floor_of
from startable.games.masseffect.view import EnemyView, MissionView, View


class SceneContext:
    def __init__(self, box: Box, view: View, page: MissionView, legal: Sequence[str], names: Sequence[str]) -> None:
        self.box = box
        self.view = view
        self.page = page
        self.legal = legal
        self.names = names
        self.mission = box.mission_named[page.id]
        self.land = self.mission.land
        self.mate = page.squad[page.turn]
        self.sheet = box.sheet_named[self.mate.id]
        self.uses: dict[Ability, dict[int, str]] = {}
        """For each box that can be used now, the action by die, the least valuable die first."""
        for action in legal:
            if placement := box.placements.get(action):
                self.uses.setdefault(placement.ability, {})[placement.die] = action

    @cached_property
    def floor(self) -> Floor:
        """The map's fixed drawing. It is made on demand, since lessons use a context too and never need it."""
        return floor_of(self.mission)

    @cached_property
    def forces(self) -> threats.Forces:
        return threats.forces_of(self.box, self.page)

    @cached_property
    def danger(self) -> dict[str, list[str]]:
        return threats.danger(self.box, self.forces)

    @cached_property
    def forecast(self) -> list[threats.Threat] | None:
        """What each enemy would do, for the player whose hazard card is next, while they can still act on it."""
        planning = self.legal and self.view.phase in ("keep", "act", "change", "walk", "aim") and self.mate.has_hazard
        return threats.forecast(self.box, self.page, self.forces) if planning else None

    def centre(self, cell: str) -> tuple[float, float]:
        return self.floor.centres[self.land.cells[cell]]

    def enemy_at(self, cell: str) -> EnemyView | None:
        return next((enemy for enemy in self.page.enemies if enemy.cell == cell), None)

    def lying_at(self, cell: str) -> list[Thing]:
        """The things there that are not sealed."""
        cargo = zip(self.mission.things, self.page.cargo, strict=True)
        return [thing for thing, seen in cargo if seen.cell == cell and seen.status == "lying"]

    def liftable_at(self, cell: str) -> Thing | None:
        """What the current squadmate's Mission action would pick up there. A locked door keeps it out of reach."""
        lying = self.lying_at(cell) if self.page.cargo and self.mate.carrying is None else []
        return lying[0] if lying and (cell == self.mate.cell or cell in self.beside(str(self.mate.cell))) else None

    def beside(self, cell: str) -> list[str]:
        land = self.land
        layout = land.layout(sum([land.doors[door].bit for door in self.page.locked_doors]))
        return [land.names[near] for near in layout.adjacent[land.cells[cell]]]

    def name_of(self, mate_id: str | None) -> str:
        return self.box.sheet_named[str(mate_id)].name

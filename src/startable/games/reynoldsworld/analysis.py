"""What the lab watches in Reynoldsworld."""

from collections.abc import Iterable, Mapping, Sequence

from startable.engine.hooks.analysis import (
    Alternative,
    Analysis,
    Board,
    Notes,
    Role,
    RoleSet,
    Spot,
    Subject,
    Usable,
    hex_spot,
)
from startable.engine.journal import Event
from startable.games.reynoldsworld import events
from startable.games.reynoldsworld.rules import hull, moves, space
from startable.games.reynoldsworld.rules.table import Table
from startable.games.reynoldsworld.title import ReynoldsworldRules

_SYSTEMS = {"reactors": "circles.reactor", "holds": "systems.hold", "shields": "circles.shield"}
"""The systems that have a heat map, each with the key under which its uses are counted."""
_RULES = {"rounds": "The round track", "circles": "The systems' circles", "first_colony": "The First Colony bonus"}
_NEBULAE = {space.LIGHT: "·", space.DARK: "•"}


class ReynoldsworldAnalysis(Analysis):
    def __init__(self, rules: ReynoldsworldRules) -> None:
        self._box = rules.box
        self._maps = {key: written.name for key, written in rules.content.maps.items()}
        self._verdicts = rules.content.solo.verdicts if rules.players == 1 else ()

    def headlines(self) -> Sequence[str]:
        return ("score", "launch_round")

    def labels(self) -> Mapping[str, str]:
        return {
            "launch_round": "Round of the launch",
            "meltdowns": "Meltdowns",
            "holds_lost": "Holds lost",
            "first_colony": "Points for the first colony",
            "deliveries": "Planets served",
            "ending.rounds": "Last round over",
        } | {f"band.{band}": f"Verdict: {verdict.title}" for band, verdict in enumerate(self._verdicts, 1)}

    def breakdowns(self) -> Mapping[str, Mapping[str, str]]:
        bands = {f"band.{band}": f"{v.title} ({v.least}+)" for band, v in enumerate(self._verdicts, 1)}
        return {"Verdicts": bands} if bands else {}

    def role_sets(self) -> Sequence[RoleSet]:
        launches = [Role(f"launch.{n}", f"a launch in round {n}") for n in range(1, self._box.last_launch + 1)]
        firsts = [Role(f"planet.{n}", f"planet {n} first") for n in range(1, space.PLANETS + 1)]
        return (
            RoleSet("launch", "round of launch", launches, chosen=True),
            RoleSet("planets", "first planet reached", firsts, chosen=True),
        )

    def holders(self, table: Table) -> Iterable[tuple[str, int]]:
        planet_at = self._box.space.planet_at
        for seat, sheet in enumerate(table.sheets):
            if sheet.launched():
                yield f"launch.{sheet.launch_round}", seat
            reached = [planet_at[cell] for cell in sheet.trail if planet_at[cell] != space.NO_PLANET]
            if reached:
                yield f"planet.{reached[0] + 1}", seat

    def _planet(self, planet: int) -> str:
        return f"maps.{self._box.map_id}.colonist_dice.{planet}"

    def usables(self) -> Sequence[Usable]:
        return [
            Usable("circles.shield", "Shield", "Systems built"),
            Usable("circles.reactor", "Reactor", "Systems built"),
            *(Usable(f"systems.{kind}", kind.capitalize(), "Systems built") for kind in ("hold", "engine", "tank")),
            *(Usable(self._planet(planet), f"Planet {planet + 1}", "Deliveries") for planet in range(space.PLANETS)),
        ]

    def subjects(self) -> Sequence[Subject]:
        found = []
        for key, name in self._maps.items():
            other = next((other for other in (self._box.map_id, *self._maps) if other != key), None)
            instead = None if other is None else Alternative(self._maps[other], {"map": other})
            found.append(Subject(f"maps.{key}", name, "map", "setting", {"map": key}, instead=instead))
        found += [Subject(key, name, "rule") for key, name in _RULES.items()]
        return found

    def present(self, table: Table) -> Iterable[str]:
        return f"maps.{self._box.map_id}", *_RULES

    def boards(self) -> Sequence[Board]:
        layout, rows = self._box.space, self._box.rows
        marks = {layout.home: "R"} | {cell: str(planet + 1) for planet, cell in enumerate(layout.planets)}
        hexes = [
            hex_spot(place, layout.names[cell], marks.get(cell, _NEBULAE.get(terrain, "")), terrain == space.EMPTY)
            for cell, (place, terrain) in enumerate(zip(layout.grid.places, layout.terrain, strict=True))
        ]
        squares = [
            Spot(square % hull.COLUMNS, rows - 1 - square // hull.COLUMNS, hull.NAMES[square])
            for square in range(rows * hull.COLUMNS)
        ]
        letters = [hull.NAMES[row * hull.COLUMNS][1] for row in reversed(range(rows))]
        legend = "R is Reynoldsworld, numbers are planets, and dots are light and dark nebula."
        return [
            Board("flights", "Where ships fly", hexes, legend=legend),
            *(Board(kind, f"Where {kind} are built", squares, "123456", letters) for kind in _SYSTEMS),
        ]

    def kind_of(self, action: str) -> str:
        aimed = action in moves.SQUARE_OF or action in self._box.hex_of
        return action.rpartition(" ")[0] if aimed else action

    def round_of(self, table: Table) -> int:
        return table.round

    def before(self, table: Table, seat: int, action: str, notes: Notes) -> None:
        if action in self._box.hex_of:
            notes.visit("flights", self._box.hex_of[action])

    def after(self, table: Table, event: Event, notes: Notes) -> None:
        match event.details:
            case events.Delivered(planet=planet, colonists=colonists, supplies=supplies) if colonists or supplies:
                notes.use(self._planet(planet))
            case events.Built(foundations=foundations, reactors=reactors, holds=holds, shields=shields):
                for square in hull.each(foundations):
                    notes.use("systems.engine" if hull.has(hull.ENGINE_ROW, square) else "systems.tank")
                for (kind, usable), squares in zip(_SYSTEMS.items(), (reactors, holds, shields), strict=True):
                    for square in hull.each(squares):
                        notes.visit(kind, square)
                        notes.use(usable)


def analysis(rules: ReynoldsworldRules) -> Analysis:
    return ReynoldsworldAnalysis(rules)

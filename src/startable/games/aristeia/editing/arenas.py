"""A board's walls and a scenario's obstacles and homes, as a grid to paint."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any

from msgspec.structs import replace

from startable.engine.errors import BadInput
from startable.engine.hooks.editing import Brush, Cell, Grid, Painted, Place
from startable.games.aristeia.rules import dome
from startable.games.aristeia.rules.scenario import Scenario as LaidOut
from startable.games.aristeia.scene import art, ground
from startable.games.aristeia.scene.assets import scoring_sites
from startable.games.aristeia.schema import Board, Content, Scenario
from startable.kit.drawing.previews import ERASER
from startable.kit.drawing.seats import COLOURS
from startable.kit.hexes import NO_CELL

_WALL, _OBSTACLE, _FLOOR, _HOME = "wall", "obstacle", "floor", "home "
_MAX_HOMES, _MAX_HEXES, _MAX_ID = 12, 120, 20
_HOME_PICTURE = f'<path d="M0 0{art.HEX}" fill="{COLOURS[0]}"/>'


def starter(content: Content, table: str) -> dict[str, Any] | None:
    if table == "boards":
        return {"blocked": [[-3, 0], [0, -3], [0, 3], [3, 0]]}
    if table != "scenarios" or not content.boards:
        return None
    return {
        "name": "New scenario",
        "board": next(iter(content.boards)),
        "homes": [[1], [4]],
        "deploy": {"zones": "home", "beside": True},
        "bench": {"zones": "not-scoring"},
        "site": "zone",
        "scoring": {"alone": 3, "majority": 2, "tie": 1},
        "ends": "at-once",
    }


def grid(content: Content, key: str) -> Grid | None:
    match key.split("."):
        case ["boards", word, *_]:
            bare = replace(next(iter(content.scenarios.values())), board=word, obstacles=())
            laid = laid_out(content, bare)
            drawn = ground.floor(laid) + ground.hex_names(laid) + ground.solids(laid)
            return Grid([f"boards.{word}.blocked"], art.SIZE, drawn, _cells(content, "", bare), _solid_brushes(""))
        case ["scenarios", word, *_]:
            scenario = content.scenarios[word]
            if scenario.board not in content.boards:
                raise BadInput("Choose its board, and the arena can be painted.")
            laid, place = laid_out(content, scenario), f"scenarios.{word}"
            drawn = ground.floor(laid) + _set_up(scenario, laid) + ground.hex_names(laid) + ground.solids(laid)
            brushes = _solid_brushes(word) + _home_brushes(place, scenario)
            fields = [f"{place}.obstacles", f"boards.{scenario.board}.blocked"]
            return Grid(fields, art.SIZE, drawn, _cells(content, place, scenario), brushes)
    return None


def paint(content: Content, key: str, brush: str, places: Sequence[Place]) -> Painted:
    table, word = key.split(".")[:2]
    if table == "boards":
        board = content.boards[word]
        walls = _toggled(board.blocked, _outside_sites(board, places) if brush == _WALL else places, brush == _WALL)
        return Painted({} if walls is None else {f"boards.{word}.blocked": walls})
    scenario = content.scenarios[word]
    if brush.startswith(_HOME):
        return Painted({f"scenarios.{word}.homes": _homes(scenario, int(brush.removeprefix(_HOME)), places)})
    board = content.boards[scenario.board]
    places = places if brush == _FLOOR else _outside_sites(board, places)
    if brush == _OBSTACLE and len(places) > 1:
        places = [place for place in places if place not in board.blocked]
    changes: dict[str, Any] = {}
    if (obstacles := _toggled(scenario.obstacles, places, brush == _OBSTACLE)) is not None:
        changes[f"scenarios.{word}.obstacles"] = obstacles
    if (walls := _toggled(board.blocked, places, brush == _WALL)) is not None:
        changes |= _new_walls(content, word, walls)
    return Painted(changes)


def _toggled(listed: Sequence[Place], places: Sequence[Place], wanted: bool) -> list[list[int]] | None:
    """The list with or without those places, or None if that is how it was."""
    kept = [place for place in listed if wanted or place not in places]
    kept += [place for place in places if wanted and place not in listed]
    if len(kept) > _MAX_HEXES:
        raise BadInput(f"An arena has at most {_MAX_HEXES} of those.")
    return None if kept == list(listed) else [list(place) for place in kept]


def _sites(board: Board) -> list[int]:
    return dome.ZONES + dome.ZIGGURATS * board.ziggurats


def _outside_sites(board: Board, places: Sequence[Place]) -> list[Place]:
    free = [place for place in places if dome.site_at(dome.GRID.cell_at(place)) not in _sites(board)]
    if not free:
        raise BadInput("Characters stand there to score, so it must stay open.")
    return free


def _new_walls(content: Content, word: str, walls: list[list[int]]) -> dict[str, Any]:
    """A scenario that shares its board gets a copy, so that the others stay as they are."""
    own = content.scenarios[word].board
    if all(other.board != own for key, other in content.scenarios.items() if key != word):
        return {f"boards.{own}.blocked": walls}
    names = (word if number == 1 else f"{word[:_MAX_ID]}-{number}" for number in count(1))
    copy = next(name for name in names if name not in content.boards)
    board = {"blocked": walls} | ({"ziggurats": True} if content.boards[own].ziggurats else {})
    return {f"boards.{copy}": board, f"scenarios.{word}.board": copy}


def _homes(scenario: Scenario, index: int, places: Sequence[Place]) -> list[list[int]]:
    """Adds the zones that were touched to one choice of home, or takes them out of it."""
    touched = {dome.site_at(dome.GRID.cell_at(place)) for place in places}.intersection(dome.ZONES[1:])
    if not touched:
        raise BadInput("A home is made of the six numbered zones. Pick one of those.")
    homes = [*map(list, scenario.homes), []]
    homes[index] = sorted(touched.symmetric_difference(homes[index]))
    return [zones for zones in homes if zones]


def _on_board(places: Iterable[Place]) -> tuple[Place, ...]:
    return tuple(place for place in places if dome.GRID.cell_at(place) != NO_CELL)


def laid_out(content: Content, scenario: Scenario) -> LaidOut:
    """The scenario as the rules lay it out, without what it names wrongly."""
    board = content.boards.get(scenario.board, Board(blocked=()))
    boards = {scenario.board: replace(board, blocked=_on_board(board.blocked))}
    shown = replace(scenario, obstacles=_on_board(scenario.obstacles))
    return LaidOut("shown", replace(content, boards=boards, scenarios={"shown": shown}))


def _zone_cells(zones: Iterable[int], beside: bool = False) -> list[int]:
    return [cell for zone in zones for cell in dome.SITE_CELLS[zone] + dome.RIMS[zone] * beside]


def _set_up(scenario: Scenario, laid: LaidOut) -> str:
    """What scores at the start, and where the teams deploy if the first choice of home is taken."""
    drawn = ""
    if scenario.homes and scenario.deploy.zones in ("home", "either-home"):
        first = scenario.homes[0]
        chosen = scenario.homes[1:2] if scenario.rival_home == "chosen" else [tuple(map(dome.opposite, first))]
        for colour, zones in zip(COLOURS, [first, *chosen], strict=False):
            cells = _zone_cells(zones, scenario.deploy.beside)
            drawn += f'<path d="{art.area(cells)}" fill="{colour}" fill-opacity=".38"/>'
    moving = laid.sites if laid.sites == dome.ZIGGURATS else laid.sites[:1]
    for site in scoring_sites(laid, None) or moving:
        drawn += f'<path class="scoring" d="{art.area(dome.SITE_CELLS[site])}"/>{art.scoring_stars(site)}'
    return drawn


def _cells(content: Content, place: str, scenario: Scenario) -> list[Cell]:
    board = content.boards[scenario.board]
    solids: dict[Place, tuple[str, str]] = {}
    lists = {
        f"boards.{scenario.board}.blocked": ("Wall", board.blocked),
        f"{place}.obstacles": ("Obstacle", scenario.obstacles),
    }
    for key, (name, listed) in lists.items():
        solids |= {each: (name, f"{key}.{index}") for index, each in enumerate(listed)}
    cells = []
    for cell, each in enumerate(dome.GRID.places):
        site = dome.site_at(cell)
        about, alias = solids.get(each) or _site_words(site if site in _sites(board) else dome.NO_SITE)
        homes = [f"{place}.homes.{index}" for index, zones in enumerate(scenario.homes) if site in zones]
        cells.append(Cell(each, dome.NAMES[cell], about, [alias] * bool(alias) + homes))
    return cells


def _site_words(site: int) -> tuple[str, str]:
    """What a hex of a site is, and what a mistake calls that site when it is cut off."""
    if site in (dome.NO_SITE, dome.CENTRE):
        return "Open floor" if site == dome.NO_SITE else "The central zone", ""
    name = f"zone {site}" if site in dome.ZONES else f"ziggurat {dome.SITE_NAMES[site].upper()}"
    return name[0].upper() + name[1:], name


def _solid_brushes(scenario: str) -> list[Brush]:
    shared = " If other scenarios share the board, this one gets a copy of it." * bool(scenario)
    obstacle = Brush(_OBSTACLE, "Obstacle", ground.OBSTACLE, "Arena", "Stops movement but not sight, and gives cover.")
    return [
        *[obstacle] * bool(scenario),
        Brush(_WALL, "Wall", ground.WALL, "Arena", f"Stops movement and sight.{shared}"),
        Brush(_FLOOR, "Open floor", ERASER, "Arena", "Clears a hex."),
    ]


def _home_brushes(place: str, scenario: Scenario) -> list[Brush]:
    about = "The Underdog chooses among the homes. Pick a numbered zone to put it into this one, or to take it out."
    brushes = [
        Brush(
            f"{_HOME}{index}",
            f"Home {'+'.join(map(str, zones))}",
            _HOME_PICTURE,
            "Homes",
            about,
            [dome.GRID.places[cell] for cell in _zone_cells(zones)],
            f"{place}.homes.{index}",
        )
        for index, zones in enumerate(scenario.homes)
    ]
    if len(brushes) < _MAX_HOMES:
        another = "Pick the zones of another home for the Underdog to choose."
        brushes.append(
            Brush(f"{_HOME}{len(brushes)}", "New home", _HOME_PICTURE, "Homes", another, (), f"{place}.homes")
        )
    return brushes

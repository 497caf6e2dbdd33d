"""What is painted is what the rules read: the same hexes, under the same names, the same way up."""

import random

import pytest

from startable.engine.errors import BadInput
from startable.engine.packs.layers import built_in
from startable.engine.registry import find_title
from startable.games.aristeia.rules import dome
from startable.games.aristeia.rules.scenario import Scenario
from startable.games.ether3d6.editing import power_sources
from startable.games.masseffect.editing import map_text
from startable.games.masseffect.rules.terrain import Terrain
from startable.games.reynoldsworld.editing import maps
from startable.games.reynoldsworld.rules.space import DARK, EMPTY, Space
from startable.server import previews
from tests.previews.canvas import Canvas

GROWING = [("reynoldsworld", "maps.new"), ("masseffect", "missions.new")]
STARTED = [*GROWING, ("aristeia", "scenarios.new"), ("aristeia", "boards.new"), ("ether3d6", "shapes.new")]


def content(game):
    return built_in(find_title(game))


def space(canvas):
    return Space(canvas.piece["hexes"], "the map")


def marks(canvas):
    land = Terrain(canvas.piece["map"])
    return dict(zip(land.names, land.marks, strict=True))


def test_a_built_in_grid_is_written_back_as_it_was():
    for sheet in content("reynoldsworld").maps.values():
        assert maps.write(maps.read(sheet.hexes)[0]) == sheet.hexes
    for mission in content("masseffect").missions.values():
        assert map_text.write(map_text.read(mission.map)) == mission.map
    for shape in content("ether3d6").shapes.values():
        assert power_sources.write(power_sources.read(shape.squares)) == list(shape.squares)


@pytest.mark.parametrize(
    ("game", "key", "brush", "cell"),
    [
        ("reynoldsworld", "maps.standard", ".", "j1"),
        ("masseffect", "missions.1a", "S", "a3"),
        ("aristeia", "scenarios.assault", "floor", "j10"),
        ("ether3d6", "shapes.cell", "A", "Row 1, column 1"),
    ],
)
def test_painting_what_is_there_changes_nothing(game, key, brush, cell):
    assert Canvas(game, key).paint(brush, cell).changes == {}


@pytest.mark.parametrize(("game", "key"), STARTED)
def test_a_new_piece_starts_valid(game, key):
    assert Canvas(game, key).mistakes() == ()


@pytest.mark.parametrize(("game", "key"), GROWING)
@pytest.mark.parametrize("side", ["top", "bottom", "left", "right"])
def test_a_side_grows_by_one_and_shrinks_back(game, key, side):
    canvas = Canvas(game, key)
    before, cells = dict(canvas.piece), canvas.cells()
    canvas.resize(grow=side)
    columns, rows = ({name[part] for name in canvas.cells()} for part in (0, slice(1, None)))
    assert len(columns) - len({name[0] for name in cells}) == (side in ("left", "right"))
    assert len(rows) - len({name[1:] for name in cells}) == (side in ("top", "bottom"))
    assert canvas.mistakes() == ()
    canvas.resize(shrink=side)
    assert canvas.piece == before


@pytest.mark.parametrize(("game", "key"), GROWING)
def test_every_hex_stays_where_it_was_painted(game, key):
    """Strokes beside the map move the notation's origin, and `shift` says by how much."""
    canvas, chance = Canvas(game, key), random.Random(3)
    brush = {"reynoldsworld": "~", "masseffect": "L"}[game]
    for _ in range(12):
        grid = previews.show(game, canvas.tree, key).grid
        place = chance.choice([cell.place for cell in grid.cells if not cell.name])
        across, down = canvas.paint(brush, place).shift
        now = {cell.place: cell.about for cell in canvas.cells().values()}
        assert now.pop((place[0] + across, place[1] + down)).lower().endswith(("light nebula", "loot"))
        assert now == {(c.place[0] + across, c.place[1] + down): c.about for c in grid.cells if c.name}
    ruled = space(canvas).grid if game == "reynoldsworld" else Terrain(canvas.piece["map"]).grid
    assert {name: cell.place for name, cell in canvas.cells().items()} == dict(
        zip(ruled.names, ruled.places, strict=True)
    )


@pytest.mark.parametrize(("game", "key"), GROWING)
def test_a_grid_stops_at_its_limits(game, key):
    canvas = Canvas(game, key)
    with pytest.raises(BadInput, match="at most 26 columns"):
        for _ in range(27):
            canvas.resize(grow="right")
    assert canvas.mistakes() == ()
    with pytest.raises(BadInput, match="at least one hex"):
        canvas.paint("none", *canvas.cells())
    with pytest.raises(BadInput, match="off the grid"):
        canvas.paint("none", (500, 500))
    with pytest.raises(BadInput, match="brush"):
        canvas.paint("glitter", "a1")


@pytest.mark.parametrize(
    ("game", "key", "field", "brush"), [(*GROWING[0], "hexes", "."), (*GROWING[1], "map", "area A")]
)
def test_an_empty_drawing_can_be_painted(game, key, field, brush):
    canvas = Canvas(game, key, **{field: ""})
    canvas.paint(brush, (1, 1), (2, 1))
    assert list(canvas.cells()) == ["a1", "b1"]


def test_seven_columns_of_six_are_seven_columns_of_six_at_the_table():
    canvas = Canvas("reynoldsworld", "maps.new", hexes="")
    canvas.paint(".", (0, 0))
    for side in ["bottom"] * 5 + ["right"] * 6:
        canvas.resize(grow=side)
    for world, name in zip("R123456", ["d3", "a1", "g1", "a6", "g6", "b2", "f5"], strict=True):
        canvas.paint(world, name)
    canvas.paint("*", "c4", "c5")
    played = space(canvas)
    assert played.names == [f"{column}{row}" for column in "abcdefg" for row in range(1, 7)]
    assert [played.names[cell] for cell in (played.home, *played.planets[:2])] == ["d3", "a1", "g1"]
    assert [name for name, kind in zip(played.names, played.terrain, strict=True) if kind == DARK] == ["c4", "c5"]
    assert canvas.shown().grid.extent == "7 columns, 6 rows, 42 hexes."


def test_a_world_moves_and_a_drag_goes_round_it():
    canvas = Canvas("reynoldsworld", "maps.new")
    canvas.paint("R", "e1")  # where planet 1 is
    canvas.paint("#", "d1", "e1")
    played = space(canvas)
    assert (played.names[played.home], played.names[played.planets[0]]) == ("e1", "e4")
    assert played.terrain[played.names.index("d1")] == EMPTY


def test_a_planet_that_is_cut_off_is_marked():
    canvas = Canvas("reynoldsworld", "maps.new")
    canvas.paint("#", "d1", "e2", "f1")
    assert canvas.marked() == ["e1"]
    assert "planet 1" in canvas.shown().grid.mistakes[0]


def test_text_between_hexes_is_not_painted_away():
    canvas = Canvas("reynoldsworld", "maps.new", hexes=maps.FIRST_MAP + " *\n")
    with pytest.raises(BadInput, match="between two hexes"):
        canvas.paint("~", "a1")


def test_an_area_gets_walls_a_name_and_a_door():
    canvas = Canvas("masseffect", "missions.new")
    canvas.paint("area C", "h1", "h2", "g1")  # it takes in a minion
    assert canvas.piece["areas"]["c"] == "Area C"
    assert canvas.marked() == ["g1"]
    canvas.paint("=", "g2", "g1")
    land = Terrain(canvas.piece["map"])
    assert {land.names[land.doors[-1].one], land.names[land.doors[-1].other]} == {"g1", "g2"}
    assert land.locked_at_start == land.doors[-1].bit
    canvas.paint("area B", "h1", "h2", "g1")
    assert (marks(canvas)["g1"], marks(canvas)["g2"], list(canvas.piece["areas"])) == (".", ".", ["a", "b"])


def test_a_door_needs_a_wall():
    canvas = Canvas("masseffect", "missions.new")
    with pytest.raises(BadInput, match="between two areas"):
        canvas.paint("+", "b1")
    canvas.paint("+", "d1")
    assert len(Terrain(canvas.piece["map"]).doors) == 2


def test_elites_keep_their_hexes_and_the_bag_holds_the_minions():
    canvas = Canvas("masseffect", "missions.new")
    first, second = list(content("masseffect").factions[canvas.piece["faction"]].elites)[:2]
    canvas.paint(f"elite {first}", "h4")
    canvas.paint(f"elite {second}", "f1")
    assert canvas.piece["elites"] == [second, first]
    canvas.paint("m", "f1", "f2", "f3", "g2", "g4")
    assert (canvas.piece["elites"], canvas.piece["bag"]) == ([first], {"low": 7})
    assert canvas.mistakes() == ()


def test_a_fifth_start_replaces_the_farthest_and_a_turret_turns():
    canvas = Canvas("masseffect", "missions.new")
    canvas.paint("S", "a5")
    assert [name for name, mark in marks(canvas).items() if mark == "S"] == ["a2", "a3", "a4", "a5"]
    for _ in range(3):
        canvas.paint("1", "h1")
    assert marks(canvas)["h1"] == "3"


def test_a_task_s_areas_are_picked_on_the_map():
    canvas = Canvas("masseffect", "missions.new")
    field = "missions.new.renegade.tasks.0.areas"
    (brush,) = (brush for brush in canvas.shown().grid.brushes if brush.picks == field)
    assert canvas.paint(brush.id, "h1", "h2").changes == {field: "b"}
    assert canvas.paint(brush.id, "h3").changes == {field: None}


def test_a_scenario_s_wall_leaves_the_shared_board_alone():
    canvas = Canvas("aristeia", "scenarios.new")
    canvas.paint("obstacle", "h8")
    canvas.paint("wall", "g8", "j10")  # the second is the centre
    edited, usual = Scenario("new", canvas.content()), Scenario("assault", content("aristeia"))
    assert [dome.NAMES[cell] for cell in edited.obstacles] == ["h8"]
    assert set(edited.walls.blocked) == {*usual.walls.blocked, dome.CELL_NAMED["g8"]}
    assert Scenario("assault", canvas.content()).walls.blocked == usual.walls.blocked
    with pytest.raises(BadInput, match="stay open"):
        canvas.paint("obstacle", "j10")


def test_homes_are_picked_by_zone():
    canvas = Canvas("aristeia", "scenarios.new")
    two, four = (dome.NAMES[dome.ZONE_CENTRES[zone]] for zone in (2, 4))
    canvas.paint("home 0", two)
    canvas.paint("home 1", four)
    assert canvas.piece["homes"] == [[1, 2]]


def test_a_home_of_opposite_zones_is_marked_on_them():
    zones = sorted(dome.NAMES[cell] for zone in (2, 5) for cell in dome.SITE_CELLS[zone])
    assert Canvas("aristeia", "scenarios.new", homes=[[1], [2, 5]]).marked() == zones


def test_a_wall_in_a_zone_is_marked():
    assert Canvas("aristeia", "boards.new", blocked=[[3, 0], [0, 1]]).marked() == ["j11"]


def test_a_power_source_is_painted_square_by_square():
    canvas = Canvas("ether3d6", "shapes.new")
    canvas.paint("D", (2, 1))
    canvas.paint(".", (0, 0))
    assert canvas.piece["squares"] == [".B.", "..D"]

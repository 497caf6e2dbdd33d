import random

import pytest

import startable
from startable.engine import internal, packs
from startable.engine.registry import find_title
from tests.packs import mutations
from tests.packs.test_exporting import EXAMPLES
from tests.packs.writing import mistakes_in

EXAMPLE = {path.name.partition("-")[0]: path.read_text("utf-8").partition("format = 2\n")[2] for path in EXAMPLES[::-1]}
"""The first of each game."""
RECOVER = 'name = "Again", cost = 1, target = "none", effects = [{ do = "recover" }]'
BOX = 'owner = "wrex", effect = "door", box = "locked"'


@pytest.mark.parametrize("game_id", startable.game_ids())
def test_the_built_in_content_makes_sense(game_id):
    title = find_title(game_id)
    assert list(title.part("validation").mistakes(packs.content_of(title))) == []


@pytest.mark.parametrize(
    ("game_id", "text", "key", "words"),
    [
        ("void", "cards.bend.count = 0\ncards.tee.count = 0", "cards", "need 55 cards, but there are 47"),
        ("void", "costs.advance = 15", "costs.advance", "less than energy.cap"),
        ("void", 'cards.pit.name = "fork"', "cards.pit.name", "cards.tee is also called"),
        ("reynoldsworld", "solo.verdicts.2.least = 1", "solo.verdicts.2.least", "more than the 51"),
        ("ether3d6", 'replace = ["shapes"]\nshapes.x = { name = "X", squares = ["ABC"] }', "shapes", "housing D"),
        ("aristeia", "scenarios.blitz.obstacles = [[0, 1]]", "scenarios.blitz.obstacles.0", "central zone"),
        ("aristeia", "scenarios.blitz.obstacles = [[0, 2]]", "scenarios.blitz.obstacles.0", "already a blocked hex"),
        ("aristeia", "scenarios.blitz.obstacles = [[9, 9]]", "scenarios.blitz.obstacles.0", "off the board"),
        ("aristeia", "scenarios.blitz.deploy.most = 3", "scenarios.blitz.deploy", "no room for a team of 4"),
        ("aristeia", "scenarios.blitz.homes = [[1, 4]]", "scenarios.blitz.homes.0", "opposite zones"),
        ("aristeia", "scenarios.blitz.scoring.flag-home = 1", "scenarios.blitz.scoring.flag-home", '"flags"'),
        ("aristeia", 'scenarios.blitz.bans = ["Mizu Do"]', "scenarios.blitz.bans.0", "Did you mean 'Mizu-Do'"),
        ("aristeia", f'core.cover = "{"red " * 9}"', "core.cover", "9 dice"),
        (
            "aristeia",
            f"characters.gata.actions.again = {{ {RECOVER} }}",
            "characters.gata.actions.again",
            "loop for ever",
        ),
        (
            "aristeia",
            'characters.gata.skills.x = { name = "X", when = "ally-attacked", effects = [{ do = "attack" }] }',
            "characters.gata.skills.x",
            "loop for ever",
        ),
        (
            "masseffect",
            f'abilities.x = {{ name = "X", {BOX}, requires = ["y"] }}\n'
            f'abilities.y = {{ name = "Y", {BOX}, requires = ["x"] }}',
            "abilities.x.requires",
            "x needs y needs x",
        ),
        ("masseffect", f'abilities.x = {{ name = "X", {BOX}, cost = 20 }}', "abilities.x.cost", "track holds"),
        (
            "masseffect",
            'replace = ["factions.reaper.hazards"]\n[factions.reaper.hazards]',
            "factions.reaper.hazards",
            "too few",
        ),
    ],
    ids=range(18),
)
def test_nonsense_is_named(game_id, text, key, words):
    [mistake] = mistakes_in(game_id, text)
    assert (mistake.key, mistake.file) == (key, "my.toml")
    assert words in mistake.problem


def test_an_arena_whose_centre_is_walled_in_is_refused():
    ring = [[q, r] for q in range(-2, 3) for r in range(-2, 3) if max(abs(q), abs(r), abs(q + r)) == 2]
    [mistake] = mistakes_in("aristeia", f"boards.c.blocked = {ring}")
    assert "no character can walk from the centre to zone 1, zone 2" in mistake.problem


def marked_lines(game_id, *changes):
    """The text of the line that each mistake points at, and the mistake, after changes to the game's example."""
    text = EXAMPLE[game_id]
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return [(text.splitlines()[m.line - 3].strip(), m.problem) for m in mistakes_in(game_id, text)]


def test_every_fault_of_a_star_map_is_placed_on_its_line():
    walls = ("1\n        .   .\n      .   .   .", "1\n        #   #\n      .   #   ?")
    (planet, cut_off), (typo, unknown) = marked_lines("reynoldsworld", walls)
    assert (planet, typo) == ("1", ".   #   ?")
    assert "no ship can get from R to planet 1" in cut_off
    assert "'?' is no kind of hex" in unknown
    [(line, problem)] = marked_lines("reynoldsworld", ("          1\n", "           1\n"))
    assert line == "1" and "between two hexes" in problem


def test_a_spawn_in_a_wall_and_a_captive_behind_one_are_both_found():
    (row, spawn), (_, captive) = marked_lines("masseffect", ("C. CR", "Ds ER"))
    assert row.endswith("Ds ER") and "the spawning hex at j1 is walled in" in spawn
    assert "keep the squad from k1" in captive


def test_an_objective_cannot_speak_of_a_deadline_that_it_lacks():
    key = "missions.loyalty-liara.loyalty"
    [mistake] = mistakes_in("masseffect", f"{key}.by_round = 0")
    assert (mistake.key, mistake.file, mistake.line) == (f"{key}.text", "my.toml", 3)
    assert "Give `by_round`" in mistake.problem


def test_removing_a_squadmate_lists_all_that_still_needs_him():
    content = packs.content_of(find_title("masseffect"))
    owned = {f"abilities.{key}.owner" for key, ability in content.abilities.items() if ability.owner == "wrex"}
    found = mistakes_in("masseffect", 'remove = ["squadmates.wrex"]')
    assert {mistake.key for mistake in found} == owned | {"missions.loyalty-wrex.loyalty_of"}


@pytest.mark.parametrize("game_id", startable.game_ids())
def test_a_careless_edit_is_refused_clearly_or_plays_to_its_end(game_id):
    chosen = random.Random(8).sample(mutations.every_mutation(game_id), 20)
    outcomes = [mutations.try_one(game_id, path, edit, None, seed) for seed, (path, _, edit) in enumerate(chosen)]
    assert set(outcomes) == {"played", "refused"}
    content, edits = mutations.pile(game_id, 1, 12)
    assert edits
    game = mutations.play(game_id, content, (), "random", 1)
    assert not game or "<script" not in internal.artist(game).components()

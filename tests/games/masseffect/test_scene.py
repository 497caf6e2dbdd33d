"""What the scene tells a player: where to go, why not, what a slip costs, and why it ended."""

import html
import math
import re

import startable
from startable.engine import internal
from startable.engine.scene import Company
from startable.games.masseffect.scene import area_labels, enemy_art, floor, portraits
from startable.testing.sample import markup, scene
from tests.games.masseffect.positions import change, finish_round, play, position, room

HACK = {"text": "Hack.", "by_round": 1, "tasks": [{"goal": "hack"}]}
FREE = {"text": "Free.", "by_round": 1, "tasks": [{"goal": "free"}]}
ERRANDS = {"renegade": HACK, "paragon": FREE, "effort": 2}


def drawn(state):
    return scene(state.game, state, 0)


def label(state, cell):
    return html.unescape(re.search('aria-label="([^"]*)"', drawn(state).board[f"hex-{cell}"])[1])


def verdict(state):
    return internal.artist(state.game).verdict(internal.view(state, 0), ["Ada"])


def test_an_areas_name_stands_off_the_map_unless_other_areas_enclose_it():
    ring = [(0, -52), (45, -26), (45, 26), (0, 52), (-45, 26), (-45, -26)]
    found = area_labels.places({"A": "Core", "B": "Rim", "C": "Unused"}, "ABBBBBB", [(0, 0), *ring])
    assert found.keys() == {"A", "B"}
    assert found["A"] == (0, 0)
    assert all(math.dist(found["B"], centre) > floor.SIZE for centre in ring)


def test_the_map_marks_the_easier_victorys_places_unless_the_table_aims_higher():
    state = position(room(a1="AT", a5="AR"), page=ERRANDS)
    assert ["objective needs this" in label(state, cell) for cell in ("a1", "a5")] == [True, False]
    assert "Round 1 of 1<" in drawn(state).panels["clock"]
    game, company = state.game, Company(["Ada"], wishes={"aim": "paragon"})
    board = internal.artist(game).scene(internal.view(state, 0), state.legal(0), company).board
    assert ["objective needs this" in board[f"hex-{cell}"] for cell in ("a1", "a5")] == [False, True]


def test_a_hex_names_its_walls_and_drops():
    state = position(room(a="B", c3="a."))
    assert "Wall toward b1, b2." in label(state, "a2")
    assert "A drop to c3." in label(state, "c2")
    assert "No way up to" in label(state, "c3")


def test_an_enemy_that_cannot_be_attacked_says_why():
    state = position(room(a="B"), foes={"a1": "plain", "c6": "plain", "h6": "plain"}, shepard="h5")
    assert "shrouded" in label(state, "a1").splitlines()[-1]
    assert "No attack that you can pay for reaches it" in label(state, "c6")
    assert "data-menu" in drawn(state).board["hex-h6"]


def test_ending_the_turn_early_warns_and_wastes_the_least_precious_dice():
    state = position(pool=("enhanced", "move3", "move2", "standard", "standard"))
    button = drawn(state).buttons["End turn"]
    assert "still has 3 dice to spend" in button
    actions = re.search('data-act="([^"]*)"', button)[1].split("|")
    assert actions == ["discard move2", "discard standard", "discard standard", "end turn"]
    play(state, *actions[:-1])
    assert "data-warn" not in drawn(state).buttons["End turn"]


def test_ending_the_turn_on_a_coolant_leak_warns():
    state = position(room(a1="A~"), shepard="a1")
    play(state, *["discard standard"] * 3)
    assert 'data-warn="The coolant leak here will deal 2 damage."' in drawn(state).buttons["End turn"]


def test_no_two_built_in_squadmates_or_enemies_look_alike():
    box = internal.rules(startable.load("masseffect")).box
    assert len({portraits.drawing(box, sheet) for sheet in box.sheets}) == 5
    kinds = {kind.name: kind for kind in box.kinds}.values()
    assert len({enemy_art.drawing(box, kind, asleep=True) for kind in kinds}) == len(kinds)


def test_a_packs_enemies_each_borrow_a_figure_of_their_own():
    box = internal.rules(position().game).box
    kinds = {kind.name: kind for kind in box.kinds if kind.id.startswith("test.")}.values()
    assert len({enemy_art.drawing(box, kind) for kind in kinds}) == 5 + 1


def test_a_scene_uses_only_symbols_that_the_page_or_the_map_defines():
    state = position(room(a1="A1", a2="AL"), foes={"c3": "boss", "h6": "ranged", "b6": "plain"})
    shown = markup(drawn(state))
    defined = re.findall(r' id="([^"]+)"', shown + internal.artist(state.game).symbols())
    assert set(re.findall(r'(?:href="|url\()#([^")]+)', shown)) <= set(defined)


def test_who_waits_still_sees_the_sheet_that_they_play_next():
    state = startable.load("masseffect", players=2).new(seed=1)
    while state.view(0)["phase"] == "deploy":
        state.apply(seat := state.to_act[0], state.legal(seat)[0])
    mine, theirs = (scene(state.game, state, seat).panels["sheet"] for seat in (0, 1))
    assert "Your sheet" not in mine
    assert re.findall(r"Your sheet: (\w+)", theirs) == ["Garrus"]


def test_seats_drawn_one_after_the_other_share_no_clicks_names_or_wishes():
    state = position(room(a1="AT", a5="AR"), page=ERRANDS, pool=("move2", "standard", "standard"))
    rules, draw = internal.rules(state.game), internal.artist(state.game).scene

    def shown(seat, company):
        return draw(rules.view(internal.world(state), seat), [] if seat is None else state.legal(seat), company)

    plain = Company(["Ada"])
    assert "data-act" in "".join(shown(0, plain).board.values())
    watched = shown(None, plain)
    assert "data-act" not in "".join([*watched.board.values(), *watched.panels.values()])
    assert "objective needs this" not in watched.board["hex-a5"]
    assert "objective needs this" in shown(None, Company(["Ada"], wishes={"aim": "paragon"})).board["hex-a5"]
    assert [shown(None, Company([name])).headline.split()[0] for name in ("Ada", "Bo")] == ["Ada", "Bo"]


def test_the_verdict_names_the_deadline_and_what_was_missing():
    state = position(room(a1="AT", a5="AR"), page=ERRANDS)
    finish_round(state)
    assert "Round 1 was the deadline for the Renegade objective. The squad still had to hack 1 terminal." in verdict(
        state
    )


def test_the_verdict_says_when_the_time_circles_ended_it():
    state = change(position(), circles=3)
    finish_round(state)
    assert "All 3 time circles were marked by the end of round 1" in verdict(state)


def test_the_clock_says_how_much_of_the_goal_is_done_and_when_time_should_run_out():
    hack = {"text": "", "tasks": [{"goal": "hack", "count": 2}]}
    state = position(room(g1="AT", a1="AT"), page={"renegade": hack, "effort": 2})
    play(state, "mission with standard", "target g1")
    assert "Goal 25% done" in drawn(state).panels["clock"]
    # The third of 3 Escalations in 24 cards is card 3 * 25 / 4 on average. Three circles are 56.25 turns, 4 a round.
    assert "Round 1 of about 15" in drawn(state).panels["clock"]

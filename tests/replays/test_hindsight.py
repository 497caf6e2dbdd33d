"""What each game shows with all revealed, and how it charts and ranks a game."""

from pathlib import Path

import msgspec
import pytest

import startable
from startable.engine import internal, records
from startable.engine.hindsight import Chart, Turn, hindsight_of
from startable.games.masseffect.rules.box import END_TURN
from startable.server.pages.timeline import Timeline
from startable.server.replays import frames
from startable.server.replays.frames import Outline
from startable.server.workers.setups import Setup
from tests.playing import random_moves
from tests.replays.sittings import text_of

RECORDS = Path(__file__).parents[1] / "games" / "records"


def reached(game_id, wanted, **options):
    state = startable.load(game_id, 2, **options).new(1)
    for seat, action in random_moves(state, 1):
        state.apply(seat, action)
        if wanted(state):
            return state
    raise AssertionError("The game never came to that.")


def revealed(state):
    """The unveiled view, and the secrets beside it."""
    hindsight = hindsight_of(state.game)
    secrets = {(s.title, s.seat): [name for name, _ in s.things] for s in hindsight.secrets(internal.world(state))}
    return msgspec.to_builtins(hindsight.unveiled(internal.world(state))), secrets


def ended(name):
    state = records.replay(records.read((RECORDS / f"{name}.json").read_bytes()))
    return state, hindsight_of(state.game)


@pytest.mark.parametrize("game_id", startable.game_ids())
def test_whatever_a_seat_knows_shows_with_all_revealed(game_id):
    game, tried = startable.load(game_id, 2), 0
    setup = Setup(game_id, 2, msgspec.json.encode(game.options).decode(), msgspec.json.encode(internal.content(game)))

    def drawn(state, viewer):
        return frames.frame_at(setup, state.to_json().encode(), viewer, ["Ada", "Bo"])

    state = game.new(1)
    for move, (seat, action) in zip(range(60), random_moves(state, 1), strict=False):
        state.apply(seat, action)
        # A twin that looks the same from outside, and in which only hidden things differ.
        if move % 6 == 0:
            twin = state.resample(None, move)
            hidden = any(twin.view(each) != state.view(each) for each in (0, 1)) or game_id == "masseffect"
            if hidden and revealed(state)[0].get("mission", True):
                assert drawn(twin, None) == drawn(state, None)
                assert drawn(twin, "all") != drawn(state, "all")
                tried += 1
    assert tried


def test_the_void_shows_every_hand_and_every_hidden_card():
    state = reached("void", lambda state: state.view(0)["round"] == 3)
    view, secrets = revealed(state)
    names = {kind.id: kind.name for kind in internal.rules(state.game).box.kinds}
    assert [bool(cell["card"]) for cell in view["board"].values()] == [True] * 49
    for seat in (0, 1):
        own = state.view(seat)
        assert secrets["Hand", seat] == [names[card] for card in own["hand"]]
        assert all(cell["card"] in (None, view["board"][name]["card"]) for name, cell in own["board"].items())


def test_reynoldsworld_shows_both_ships_as_they_are_being_built():
    state = reached("reynoldsworld", lambda state: all(state.view(n)["sheets"][n]["placed"] for n in (0, 1)))
    assert [sheet["placed"] for sheet in state.view(None)["sheets"]] == [0, 0]
    assert revealed(state)[0]["sheets"] == [state.view(seat)["sheets"][seat] for seat in (0, 1)]


def test_takedown_shows_all_dice_and_where_they_were_put():
    def placed(view):
        return sum(face > 0 for row in view["intention"].values() for face in row)

    state = reached("ether3d6", lambda state: placed(state.view(0)) and placed(state.view(1)))
    view = revealed(state)[0]
    assert (placed(state.view(None)), placed(view)) == (0, placed(state.view(0)) + placed(state.view(1)))
    assert view["hands"] == [state.view(seat)["hands"][seat] for seat in (0, 1)]


def test_aristeia_shows_both_plans_and_hands():
    state = reached("aristeia", lambda state: all(len(state.view(n)["own"]["plan"]) == 4 for n in (0, 1)))
    view, secrets = revealed(state)
    for seat in (0, 1):
        own = state.view(seat)["own"]
        assert view["arena"]["teams"][seat]["revealed"] == own["plan"]
        assert (
            secrets["Hand", seat]
            == [internal.rules(state.game).box.tactic_named[card].name for card in own["hand"]]
            != []
        )


def test_mass_effect_shows_the_hazards_that_the_squad_then_meets():
    state = reached("masseffect", lambda state: END_TURN in state.legal(state.to_act[0]))
    mission = revealed(state)[0]["mission"]
    held = mission["squad"][mission["turn"]]["hazard"]
    assert state.view(0)["mission"]["squad"][mission["turn"]]["hazard"] is None
    state.apply(state.to_act[0], END_TURN)
    assert state.view(0)["mission"]["last_hazard"] == held


def test_a_teams_lines_run_from_nothing_to_the_win_or_to_the_end_of_its_time():
    start = startable.load("ether3d6").new(1)
    assert hindsight_of(start.game).readings(internal.world(start)) == (0, 0)
    (won, of_won), (lost, of_lost) = ended("ether3d6-outcome1"), ended("ether3d6-outcome3")
    assert of_won.readings(internal.world(won))[0] == 100 > of_won.readings(internal.world(won))[1]
    assert of_lost.readings(internal.world(lost))[0] < 100 == of_lost.readings(internal.world(lost))[1]
    assert of_won.feat(internal.world(won), 0).rank > of_lost.feat(internal.world(lost), 0).rank

    (won, of_won), (late, of_late) = ended("masseffect-paragon"), ended("masseffect-time")
    assert of_won.readings(internal.world(won))[0] == 100 > of_late.readings(internal.world(late))[0]
    assert of_late.readings(internal.world(late))[2] == 100
    assert of_won.feat(internal.world(won), 0).rank > of_late.feat(internal.world(late), 0).rank


def test_in_the_void_the_sooner_win_is_the_better():
    state, hindsight = ended("void-technology")
    winner, world = state.result.winners[0], internal.world(state)
    sooner = hindsight.feat(world, winner)
    assert sooner.words == f"A win in round {world.round}"
    world.round += 1
    assert sooner.rank > hindsight.feat(world, winner).rank > hindsight.feat(world, 1 - winner).rank


def test_the_chart_in_words_says_who_led_and_when():
    scores = [(0, (0, 0)), (2, (1, 0)), (4, (1, 1)), (5, (1, 3)), (9, (4, 3))]
    turns = [(step, Turn(f"Round {step // 2 + 1}")) for step in range(0, 12, 2)]
    drawn = Timeline(Outline(Chart(), turns, scores, [], 13), ["Ada", "Bo"]).drawn()
    words = text_of(drawn.figures)
    assert "The lead changed hands 2 times. Ada was ahead from step 9 to the end." in words
    assert "Round 1 1 ahead 0 Round 2 1 1 Round 3 1 3 ahead Round 4 1 3 ahead Round 5 4 ahead 3" in words
    # Steps 2 to 4, 5 to 9 and 9 to 12, of 12.
    for seat, x, width in ((0, 16.67, 16.66), (1, 41.67, 33.33), (0, 75.0, 25.0)):
        assert f'<rect class="lead seat-{seat}" x="{x}%" y="91%" width="{width}%"' in drawn.picture

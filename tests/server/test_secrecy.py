"""Twin tables tell a seat and a spectator the same. `python -m benchmarks.twins` tries every kind of decision."""

import hashlib
from functools import cache
from itertools import islice

import msgspec
import pytest

import startable
from benchmarks.twins.games import SECRETS
from benchmarks.twins.listening import Listener, brief_hints, leaks, transcript
from benchmarks.twins.pairs import moments, pair_at, richest_pair
from startable.engine import internal
from startable.engine.journal import EVERYONE
from startable.kit.drawing.clicks import Click
from startable.server.bots import Bots
from startable.server.pages import table_page
from startable.server.render.page import PageRenderer
from startable.server.tables import undo
from tests.serving import on_one_database

STARTS = {
    "aristeia": ["Plan", "RollWindow"],
    "ether3d6": ["PlaceInSecret", "Reroll"],
    "masseffect": ["Deploy", "Act"],
    "reynoldsworld": ["Build", "Fly"],
    "void": ["ChooseCard", "TakeActions"],
}
"""The decisions at which each game's twins begin."""

moments_of = cache(lambda game_id: moments(game_id, seed=1))


@pytest.fixture(autouse=True)
def _brief_hints():
    with brief_hints(iterations=2):
        yield


@pytest.mark.parametrize("game_id", startable.game_ids())
@on_one_database
def test_twins_send_a_seat_and_a_spectator_the_same_bytes(http, game_id):
    pairs = [
        richest_pair(moments_of(game_id)[kind], seed=1, length=3, same_dice=number % 2 == 0)
        for number, kind in enumerate(STARTS[game_id])
    ]
    windows = (pair_at(state, 1 - state.to_act[0], 1, 3, True) for state in moments_of(game_id).get("RollWindow", ()))
    pairs += islice((pair for pair in windows if pair.differs_in("options.RollWindow")), 1)  # a card to hide
    if game_id == "aristeia":  # twins whose rival holds other reactions
        windows = (pair_at(state, 1 - state.to_act[0], 1, 3, True) for state in moments_of(game_id)["RollWindow"])
        pairs.append(next(pair for pair in windows if pair.differs_in("options.RollWindow")))
    heard = []
    for pair in pairs:
        one, other = transcript(http, pair, 0), transcript(http, pair, 1)
        assert leaks(one, other) == {}
        heard += one

    # All of that would also hold for twins that were the same, or that were never played.
    for place in ("key", *SECRETS[game_id].hidden):
        assert any(pair.differs_in(place) for pair in pairs), place
    assert any(pair.secret_moves for pair in pairs) or game_id == "masseffect"
    assert {"hint", "action", "page", "undo"} <= {channel for channel, text in heard if text.startswith("200")}
    assert {"refusal", "page"} <= {channel for channel, text in heard if text.startswith("4")}


def plant_in_the_view(monkeypatch, game):
    view = type(internal.rules(game)).view

    def leaky(rules, world, seat):
        honest = view(world, seat)
        return msgspec.structs.replace(honest, known_discards=[rules.box.kinds[kind].id for kind in world.discards])

    monkeypatch.setattr(type(internal.rules(game)), "view", leaky)


def plant_in_the_scene(monkeypatch, game):
    frame = PageRenderer.frame

    async def leaky(renderer, position, *more):
        drawn = await frame(renderer, position, *more)
        drawn.view_box += " " * internal.world(position.state).pile[-1]
        return drawn

    monkeypatch.setattr(PageRenderer, "frame", leaky)


def plant_in_the_log(monkeypatch, game):
    play = internal.play

    def leaky(*move):
        journal = play(*move)
        for event in journal.events:
            event.audience = EVERYONE
        return journal

    monkeypatch.setattr(internal, "play", leaky)


def plant_in_the_hint(monkeypatch, game):
    async def leaky(thinkers, table_id, setup, position, seat):
        legal = position.state.legal(seat)
        peek = hashlib.sha256(bytes(internal.world(position.state).pile)).digest()[0]
        return Click((legal[peek % len(legal)],), "Try this.")

    monkeypatch.setattr(Bots, "hint", leaky)


def plant_in_undo(monkeypatch, game):
    obstacle = undo.obstacle

    def leaky(trail, seat):
        reason = obstacle(trail, seat)
        return f"{reason} The last was {trail[-1].action}." if reason and trail else reason

    monkeypatch.setattr(undo, "obstacle", leaky)


def plant_in_the_page(monkeypatch, game):
    bar = table_page.bar
    monkeypatch.setattr(table_page, "bar", lambda table, *more: [bar(table, *more), str(table.row.seed)])


FRAMES = {"frame to the seat", "frame to the spectator"}


@pytest.mark.parametrize(
    ("plant", "channels"),
    [
        (lambda *_: None, set()),
        (plant_in_the_view, {"snapshot", "live to the seat", "live to the spectator"}),
        (plant_in_the_scene, FRAMES),
        (plant_in_the_log, FRAMES),
        (plant_in_the_hint, {"hint"}),
        (plant_in_undo, {"frame to the seat"}),
        (plant_in_the_page, {"page"}),
    ],
)
@on_one_database
def test_a_planted_leak_is_caught(http, monkeypatch, plant, channels):
    """A rival lays a card face down, and then it is the viewer's turn."""
    state = next(filter(SECRETS["void"].chooses_unseen, moments_of("void")["ChooseCard"][5:]))
    pair = pair_at(state, (state.to_act[0] + 1) % 3, seed=1, length=1, same_dice=True)
    assert pair.secret_moves == 1
    plant(monkeypatch, pair.game)
    found = set(leaks(transcript(http, pair, 0), transcript(http, pair, 1)))
    assert found >= channels if channels else not found


@on_one_database
def test_of_a_rivals_secret_moves_only_their_number_shows_and_only_in_the_step(http):
    seen = []
    for moves in (1, 3):
        table = Listener(http, startable.load("reynoldsworld").new(seed=1), viewer=0)
        for _ in range(moves):
            table.act(1, table.look(1)["legal"][0])
        seen.append(table.look(0))
    assert [snapshot.pop("step") for snapshot in seen] == [2, 4]  # step 1 binds the viewer's seat
    assert seen[0] == seen[1]


@pytest.mark.parametrize(("windows", "betrayed"), [("ask", False), ("never", True)])
@on_one_database
def test_a_pause_betrays_a_reaction_card_only_if_its_holder_lets_the_table_pass_for_them(http, windows, betrayed):
    state = next(state for state in moments_of("aristeia")["RollWindow"] if len(state.legal(state.to_act[0])) > 1)
    (holder,) = state.to_act
    twins = (state.resample(1 - holder, seed) for seed in range(100))
    seen = []
    for each in (state, next(twin for twin in twins if twin.legal(holder) == ["skip"])):
        table = Listener(http, each, viewer=1 - holder)
        table.command(holder, "set", name="windows", value=windows)
        seen.append(table.look(1 - holder))
    assert (seen[0] != seen[1]) == betrayed

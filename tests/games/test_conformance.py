"""What every game must do. A game joins this suite by being registered."""

import copy
import html
import json
import pickle
import random
import re
from itertools import islice
from pathlib import Path

import msgspec
import pytest

import startable
from startable.engine import records, referee
from startable.engine.registry import find_title
from startable.engine.scene import Company
from tests.playing import play_out, random_moves
from tests.toy.title import SealedBids

TITLES = [*map(find_title, startable.game_ids()), SealedBids()]
RECORDS = Path(__file__).parent / "records"
MARKUP_NAME = '<script>"x"</script>'


@pytest.fixture(params=[(t.id, n) for t in TITLES for n in t.player_counts], ids=lambda p: f"{p[0]}-{p[1]}")
def game(request, toy):
    game_id, players = request.param
    return startable.load(game_id, players=players)


def positions(game, each=25, seeds=range(3)):
    """States from all through some random games, the first and the last among them.

    The game's usual number of players gets every seed, and each other number one of them.
    """
    usual = game.players == game._title.default_players
    for seed in seeds if usual else [seeds[game.players % len(seeds)]]:
        state = game.new(seed=seed)
        states = [state.copy()]
        for seat, action in random_moves(state, seed):
            state.apply(seat, action)
            if state.deadline is not None and len(states) % 4 == 0:
                state.advance(state.deadline * 0.6)
                state.advance(0 if seed else state.deadline or 0)
            states.append(state.copy())
        yield from [states[0], *random.Random(seed).sample(states, min(each, len(states))), states[-1]]


def viewers(game):
    return [None, *range(game.players)]


def scene(game, state, seat):
    names = [MARKUP_NAME] * game.players
    return game._artist.scene(game._rules.view(state._world, seat), state.legal(seat), Company(names))


def markup(drawn):
    return "".join([*drawn.board.values(), *drawn.buttons.values(), *drawn.panels.values(), *drawn.menus.values()])


def test_games_end_and_someone_is_always_due_with_a_known_action(game):
    known = set(game.actions)
    assert len(known) == len(game.actions)
    for seed in range(12):
        state = game.new(seed=seed)
        chooser = random.Random(seed)
        for _ in range(game.max_actions):
            if state.over:
                break
            assert state.to_act
            assert state.result is None
            for seat in range(game.players):
                legal = state.legal(seat)
                assert bool(legal) == (seat in state.to_act)
                assert len(set(legal)) == len(legal)
                assert known.issuperset(legal)
            seat = chooser.choice(state.to_act)
            state.apply(seat, chooser.choice(state.legal(seat)))

        result = state.result
        assert state.over
        assert state.to_act == []
        assert state.deadline is None
        assert not any(state.legal(seat) for seat in range(game.players))
        assert result.ending in game._title.endings
        assert len(result.scores) == game.players
        assert set(result.metrics) <= set(game._rules.metrics())
        assert set(result.winners) <= set(range(game.players))
        if result.winners and not game._title.cooperative:
            assert {result.scores[seat] for seat in result.winners} == {max(result.scores)}


def test_every_legal_action_applies_and_conserves_the_components(game):
    components = game._rules.census(game.new(seed=0)._world)
    for state in positions(game):
        before = state.to_json()
        for seat in state.to_act:
            for action in state.legal(seat):
                after = state.copy()
                after.apply(seat, action)
                assert game._rules.census(after._world) == components
        assert state.to_json() == before


def test_an_illegal_action_changes_nothing(game):
    chooser = random.Random(0)
    for state in positions(game, each=10):
        before = state.to_json()
        for seat in [*range(game.players), -1, game.players, None, "0"]:
            legal = state.legal(seat) if seat in range(game.players) else []
            others = [action for action in chooser.sample(game.actions, 8) if action not in legal]
            for action in [*others, "", "nonsense", None, 3, ["end"]]:
                with pytest.raises(startable.IllegalAction):
                    state.apply(seat, action)
        assert state.to_json() == before


def test_changing_what_the_state_hands_out_does_not_change_the_state(game):
    state = game.new(seed=1)
    seat = state.to_act[0]
    before = state.to_json(), state.legal(seat), state.to_act
    state.legal(seat).clear()
    state.to_act.clear()
    for value in state.view(seat).values():
        if isinstance(value, list | dict):
            value.clear()
    assert (state.to_json(), state.legal(seat), state.to_act) == before


@pytest.mark.parametrize(
    "duplicate",
    [
        lambda game, state: state.copy(),
        lambda game, state: game.from_json(state.to_json()),
        lambda game, state: copy.deepcopy(state),
        lambda game, state: pickle.loads(pickle.dumps(state)),
    ],
    ids=["copy", "json", "deepcopy", "pickle"],
)
def test_a_duplicate_continues_identically(game, duplicate):
    for state in positions(game, each=5):
        twin = duplicate(game, state)
        start = state.to_json()
        moves = []
        for seat, action in islice(random_moves(twin, 5), 150):
            moves.append((seat, action, twin.legal(seat), twin.deadline))
            twin.apply(seat, action)
        assert state.to_json() == start
        for seat, action, legal, deadline in moves:
            assert (state.legal(seat), state.deadline) == (legal, deadline)
            state.apply(seat, action)
        assert state.to_json() == twin.to_json()
        assert state.result == twin.result


def test_a_seed_repeats_and_different_seeds_differ(game):
    def story(seed):
        state = game.new(seed=seed)
        seen = []
        for seat, action in islice(random_moves(state, 0), 40):
            seen.append([state.view(viewer) for viewer in range(game.players)])
            state.apply(seat, action)
        return json.dumps(seen)

    seeds = [0, 1, -1, 2**64, 2**64 + 1, 2**127]
    stories = [story(seed) for seed in seeds]
    assert stories == [story(seed) for seed in seeds]
    assert len(set(stories)) == len(seeds)


def test_views_are_plain_json(game):
    for state in positions(game, each=3):
        for seat in viewers(game):
            assert json.loads(json.dumps(state.view(seat))) == state.view(seat)


def test_resampling_keeps_what_the_seat_knows_and_nothing_else(game):
    components = game._rules.census(game.new(seed=0)._world)
    for state in positions(game, each=12):
        before = state.to_json()
        for seat in viewers(game):
            guess = state.resample(seat, 1)
            assert guess.view(seat) == state.view(seat)
            assert guess.legal(seat) == state.legal(seat)
            assert scene(game, guess, seat) == scene(game, state, seat)
            assert game._rules.census(guess._world) == components
            assert guess.resample(seat, 2).to_json() == state.resample(seat, 2).to_json() != guess.to_json()
        assert state.to_json() == before


def test_a_resampled_game_can_be_played_to_its_end(game):
    for state in positions(game, each=3, seeds=[0]):
        assert play_out(state.resample(0, 3), ["random"] * game.players).ending in game._title.endings


@pytest.mark.parametrize("name", ["random", "greedy", "search:iterations=6"])
def test_bots_choose_by_what_their_seat_knows_and_leave_the_state_alone(game, name):
    """The state's text holds its dice to come."""
    for state in positions(game, each=12) if ":" not in name else positions(game, each=8, seeds=[1]):
        before = state.to_json()
        for seat in state.to_act:
            action = startable.bot(name, seed=4).choose(state, seat)
            assert action in state.legal(seat)
            assert action == startable.bot(name, seed=4).choose(state.resample(seat, 9), seat)
        assert state.to_json() == before


def test_the_scene_offers_every_legal_action_and_no_other(game):
    for state in positions(game, each=60):
        for seat in viewers(game):
            drawn = markup(scene(game, state, seat))
            assert "<script" not in drawn
            openings = re.findall(r'data-first="([^"]+)"', drawn)
            sent = [html.unescape(act) for act in re.findall(r'data-act="([^"]+)"', drawn)]
            for uses in re.findall(r'data-uses="([^"]+)"', drawn):
                sent += json.loads(html.unescape(uses)).values()
            clicks = [actions.split("|")[0] for actions in sent]
            # Where spots open a shared menu, its choices are for the decision that follows.
            follow_ups = set()
            if openings:
                after = state.copy()
                after.apply(seat, openings[0])
                follow_ups = set(after.legal(seat)) - set(state.legal(seat))
            assert {*openings, *clicks} - follow_ups == set(state.legal(seat))


def test_every_event_has_words_and_watching_changes_nothing(game):
    state, journal = referee.deal(game, 2)
    unwatched = game.new(seed=2)
    events = journal.events
    for seat, action in random_moves(state, 2):
        events += referee.play(state, seat, action).events
        unwatched.apply(seat, action)
    assert state.to_json() == unwatched.to_json()
    assert events
    for event in events:
        words = game._artist.narrate(event)
        assert words
        assert all(isinstance(word, str) or word in range(game.players) for word in words)
    assert game._artist.verdict(game._rules.view(state._world, None), ["Name"] * game.players)


@pytest.mark.parametrize(
    ("game_id", "ending"), [(t.id, ending) for t in TITLES if t.id != "toy" for ending in t.endings]
)
def test_the_recorded_game_for_each_ending_plays_again(game_id, ending):
    record = msgspec.json.decode((RECORDS / f"{game_id}-{ending}.json").read_bytes(), type=records.Record)
    record.seed = "0"  # so that the recorded chance, not the seed, has to carry the game
    result = records.replay(record).result
    assert (result.ending, result.winners, result.scores) == (ending, record.result.winners, record.result.scores)

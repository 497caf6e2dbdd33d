"""A game is found, ends, refuses what is illegal, and survives copying and saving."""

import copy
import json
import pickle
import random
import re
from functools import lru_cache
from hashlib import sha256
from itertools import islice

import msgspec
import pytest

from startable.engine import internal
from startable.engine.errors import IllegalAction
from startable.engine.game import Game
from startable.engine.registry import find_title
from startable.kit.drawing.controls import THEN
from startable.testing.sample import MAX_SEATS, Checks, positions, random_moves, viewers

_SEEDS = (0, 1, -1, 2**64, 2**64 + 1, 2**127)


@lru_cache(maxsize=MAX_SEATS)
def openings(game: Game) -> list[str]:
    """For some seeds, a digest of all that the seats see in the first moves."""
    return [_opening(game, seed) for seed in _SEEDS]


def _opening(game: Game, seed: int) -> str:
    state = game.new(seed=seed)
    seen = sha256()
    for seat, action in islice(random_moves(state, 0), 40):
        seen.update(msgspec.json.encode([internal.view(state, viewer) for viewer in range(game.players)]))
        state.apply(seat, action)
    return seen.hexdigest()


class PlayChecks(Checks):
    def test_the_title_is_installed_under_its_id_and_fits_a_table(self) -> None:
        title = self.title
        assert re.fullmatch(r"[a-z][a-z0-9_]*", title.id), "An id is small letters, digits and _."
        assert type(find_title(title.id)) is title
        assert all((title.name, title.blurb, title.credit, title.endings))
        assert title.default_players in title.player_counts
        assert 1 <= title.player_counts[0] <= title.player_counts[-1] <= MAX_SEATS

    def test_games_end_and_someone_is_always_due_with_a_known_action(self, game: Game) -> None:
        known = set(game.actions)
        assert len(known) == len(game.actions)
        assert not [action for action in known if THEN in action], f"A page reads {THEN} as the end of an action."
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
            assert result is not None, "A random game ran past max_actions."
            assert state.over
            assert state.to_act == []
            assert state.deadline is None
            assert not any(state.legal(seat) for seat in range(game.players))
            assert result.ending in self.title.endings
            assert len(result.scores) == game.players
            assert set(result.metrics) <= set(internal.rules(game).metrics())
            assert set(result.winners) <= set(range(game.players))
            if result.winners and not self.title.cooperative:
                assert {result.scores[seat] for seat in result.winners} == {max(result.scores)}

    def test_every_legal_action_applies_and_conserves_the_components(self, game: Game) -> None:
        components = internal.rules(game).census(internal.world(game.new(seed=0)))
        for state in positions(game):
            before = state.to_json()
            for seat in state.to_act:
                for action in state.legal(seat):
                    after = state.copy()
                    after.apply(seat, action)
                    assert internal.rules(game).census(internal.world(after)) == components
            assert state.to_json() == before, "A move in a copy changed the original."

    def test_an_illegal_action_changes_nothing(self, game: Game) -> None:
        chooser = random.Random(0)
        for state in positions(game, each=10):
            before = state.to_json()
            for seat in [*range(game.players), -1, game.players, None, "0"]:
                legal = state.legal(seat) if seat in range(game.players) else []
                some = chooser.sample(game.actions, min(8, len(game.actions)))
                for action in [*(action for action in some if action not in legal), "", "nonsense", None, 3, ["end"]]:
                    with pytest.raises(IllegalAction):
                        state.apply(seat, action)
            assert state.to_json() == before

    def test_changing_what_the_state_hands_out_does_not_change_the_state(self, game: Game) -> None:
        state = game.new(seed=1)
        seat = state.to_act[0]
        before = state.to_json(), state.legal(seat), state.to_act
        state.legal(seat).clear()
        state.to_act.clear()
        for value in state.view(seat).values():
            if isinstance(value, list | dict):
                value.clear()
        assert (state.to_json(), state.legal(seat), state.to_act) == before

    def test_a_duplicate_continues_identically(self, game: Game) -> None:
        for state in positions(game, each=5):
            start, first = state.to_json(), state.copy()
            others = {
                "a saved state": game.from_json(start),
                "a deep copy": copy.deepcopy(state),
                "a pickle": pickle.loads(pickle.dumps(state)),
                "the original": state,
            }
            moves = []
            for seat, action in islice(random_moves(first, 5), 150):
                moves.append((seat, action, first.legal(seat), first.deadline))
                first.apply(seat, action)
            end = first.to_json(), first.result
            for name, other in others.items():
                assert state.to_json() == start, "A move in a duplicate changed the original."
                for seat, action, legal, deadline in moves:
                    assert (other.legal(seat), other.deadline) == (legal, deadline), f"A copy and {name} part ways."
                    other.apply(seat, action)
                assert (other.to_json(), other.result) == end, f"A copy and {name} part ways."

    def test_a_seed_repeats(self, game: Game) -> None:
        assert openings(game) == [_opening(game, seed) for seed in _SEEDS], "All chance must come from world.chance."

    def test_views_are_plain_json(self, game: Game) -> None:
        for state in positions(game, each=3):
            for seat in viewers(game):
                assert json.loads(json.dumps(state.view(seat))) == state.view(seat)

"""Nothing that a seat is shown, and nothing that its bot does, depends on what the seat cannot know."""

import random

import msgspec
import pytest

from startable.bots import guides, levels, values
from startable.bots.catalog import bot
from startable.bots.search import SearchBot
from startable.bots.weights import HiddenUnit, Weights
from startable.engine import internal
from startable.engine.features import Row
from startable.engine.game import Game
from startable.engine.state import State
from startable.testing.sample import Checks, positions, random_moves, scene, viewers


class SecrecyChecks(Checks):
    def test_resampling_keeps_what_the_seat_knows_and_nothing_else(self, game: Game) -> None:
        components = internal.rules(game).census(internal.world(game.new(seed=0)))
        for state in positions(game, each=12):
            before = state.to_json()
            for seat in viewers(game):
                guess = state.resample(seat, 1)
                assert guess.view(seat) == state.view(seat), "The view shows what redeal takes for a secret."
                assert guess.legal(seat) == state.legal(seat)
                assert scene(game, guess, seat) == scene(game, state, seat)
                assert internal.rules(game).census(internal.world(guess)) == components
                again = guess.resample(seat, 2).to_json()
                assert again == state.resample(seat, 2).to_json(), "What redeal deals depends on a secret."
                assert again != guess.to_json()
            assert state.to_json() == before

    def test_resampling_deals_the_secrets_afresh_if_there_are_any(self, usual_game: Game) -> None:
        def pieces(state: State) -> bytes:
            return msgspec.json.encode(internal.rules(state.game).save(internal.world(state)))

        states = enumerate(positions(usual_game))
        dealt = any(pieces(state.resample(None, seed)) != pieces(state) for seed, state in states)
        assert dealt == self.secrets, "Bots can read what redeal leaves alone. With no secrets, set secrets = False."

    def test_a_resampled_game_can_be_played_to_its_end(self, game: Game) -> None:
        for state in positions(game, each=3, seeds=[0]):
            guess = state.resample(0, 3)
            for _, (seat, action) in zip(range(game.max_actions), random_moves(guess, 0), strict=False):
                guess.apply(seat, action)
            assert guess.result is not None
            assert guess.result.ending in self.title.endings

    @pytest.mark.parametrize("name", ["random", "greedy", "search:iterations=6"])
    def test_bots_choose_by_what_their_seat_knows_and_leave_the_state_alone(self, game: Game, name: str) -> None:
        """Comparing the JSON also shows that no bot used up a die, since it holds the chance to come."""
        for state in positions(game, each=12) if ":" not in name else positions(game, each=8, seeds=[1]):
            before = state.to_json()
            for seat in state.to_act:
                action = bot(name, seed=4).choose(state, seat)
                assert action in state.legal(seat)
                assert action == bot(name, seed=4).choose(state.resample(seat, 9), seat)
            assert state.to_json() == before

    def test_an_easy_bot_and_one_with_any_weights_choose_by_what_their_seat_knows(self, usual_game: Game) -> None:
        """Random weights give every feature a say, so a secret that reached one would change choices."""
        trained = guides.Trained(random_weights(usual_game), "random weights")
        for state in positions(usual_game, each=8, seeds=[1]):
            before = state.to_json()
            for seat in state.to_act:
                twins = state, state.resample(seat, 9)
                assert len({levels.make("easy", 4, {}).choose(twin, seat) for twin in twins}) == 1
                assert len({SearchBot(4, {}, 6, None, trained).choose(twin, seat) for twin in twins}) == 1
                if values.features_of(usual_game).is_leaf(internal.world(state)):
                    values.features_of(usual_game).describe(internal.world(state), seat, Row())
            assert state.to_json() == before


def random_weights(game: Game) -> Weights:
    names, chooser = values.features_of(game).names, random.Random(0)
    linear, *units = ([chooser.gauss(0, 0.05) for _ in names] for _ in range(3))
    return values.weights_for([game], names, 0.0, linear, [HiddenUnit(1.0, 0.0, unit) for unit in units])

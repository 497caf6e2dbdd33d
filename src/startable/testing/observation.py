"""A learner's observation says no more than the seat's view, though a game's encoder reads the whole world."""

import random
from collections.abc import Callable, Iterator

import msgspec

from startable.adapters.hashing import observer_of
from startable.engine import internal
from startable.engine.game import Game
from startable.engine.hooks.observation import Layout
from startable.engine.hooks.observation.layout import Key
from startable.engine.hooks.observation.writer import amounts_of
from startable.engine.state import State
from startable.testing.sample import Checks, positions, viewers

_BRANCHES = 3


def _observing(game: Game) -> Callable[[State, int | None], dict[Key, float]]:
    """Observes by name, so that a failure says which numbers leak."""
    observer = observer_of(game)
    layout = Layout(observer.segments())
    encoder = observer.encoder(layout)
    return lambda state, seat: {
        layout.keys[place]: amount for place, amount in amounts_of(encoder, internal.world(state), seat).items()
    }


def _branches(state: State, chooser: random.Random) -> Iterator[State]:
    """The state, and where a few of one seat's actions lead. If they are secret, the others see those alike."""
    yield state
    for seat in state.to_act[:1]:
        legal = state.legal(seat)
        for action in chooser.sample(legal, min(_BRANCHES, len(legal))):
            after = state.copy()
            after.apply(seat, action)
            yield after


class ObservationChecks(Checks):
    def test_resampling_changes_no_observation(self, game: Game) -> None:
        observe = _observing(game)
        for seed, state in enumerate(positions(game, each=12)):
            before = state.to_json()
            for seat in viewers(game):
                seen = observe(state, seat)
                assert observe(state.resample(seat, seed), seat) == seen, "An observation holds a secret."
            assert state.to_json() == before, "Observing changed the state."

    def test_equal_views_give_equal_observations(self, game: Game) -> None:
        """This also finds what is in no view, but that redealing leaves alone."""
        observe, chooser = _observing(game), random.Random(0)
        by_view: dict[tuple[int | None, bytes], dict[Key, float]] = {}
        for position in positions(game, each=6):
            for state in _branches(position, chooser):
                for seat in viewers(game):
                    view, seen = msgspec.json.encode(internal.view(state, seat)), observe(state, seat)
                    assert by_view.setdefault((seat, view), seen) == seen, "An observation holds more than the view."

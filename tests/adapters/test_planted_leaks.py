"""The conformance suite finds an encoder that writes more than its seat knows."""

import pytest

import startable
from startable.engine import internal
from startable.engine.hooks.observation.writer import Encoder
from startable.testing import Conformance, observation

RESAMPLING = Conformance().test_resampling_changes_no_observation
EQUAL_VIEWS = Conformance().test_equal_views_give_equal_observations


def rivals_hand(table, seat):
    return sum(table.explorers[1 - (seat or 0)].hand)


def spectator_as_seat_0(table, seat):
    return sum(table.explorers[seat or 0].hand)


def top_of_the_pile(table, seat):
    return sum(table.pile[-1:])


def rivals_kept_tactics(table, seat):
    return sum(table.teams[1 - (seat or 0)].kept)


def plant(monkeypatch, game, leak):
    """Adds what `leak` reads of the world to the game's own observation, at its first place."""
    observer = observation.observer_of(game)
    honest = observer.encoder

    class Leaking(Encoder):
        def __init__(self, layout):
            super().__init__(layout)
            self.inner = honest(layout)

        def write(self, world, seat, out):
            self.inner.write(world, seat, out)
            out.put(0, leak(world, seat))

    observer.encoder = Leaking
    monkeypatch.setattr(observation, "observer_of", lambda _: observer)


@pytest.mark.parametrize("leak", [rivals_hand, spectator_as_seat_0, top_of_the_pile])
def test_a_secret_fails_against_resampled_states(leak, monkeypatch):
    game = startable.load("void", round_limit=2)
    plant(monkeypatch, game, leak)
    with pytest.raises(AssertionError, match="holds a secret"):
        RESAMPLING(game)


def test_a_secret_that_redealing_forgets_too_fails_against_the_view(monkeypatch):
    game = startable.load("aristeia", teams="random")
    plant(monkeypatch, game, rivals_kept_tactics)
    monkeypatch.setattr(internal.rules(game), "redeal", lambda *_: None)
    RESAMPLING(game)
    with pytest.raises(AssertionError, match="more than the view"):
        EQUAL_VIEWS(game)


def test_what_a_seat_knows_passes_both(monkeypatch):
    game = startable.load("void", round_limit=2)
    plant(monkeypatch, game, lambda table, seat: 0 if seat is None else sum(table.explorers[seat].hand))
    RESAMPLING(game)
    EQUAL_VIEWS(game)

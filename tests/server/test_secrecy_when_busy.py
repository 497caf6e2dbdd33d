"""`python -m benchmarks.twins --second-process` tries every kind of decision in every game."""

import startable
from benchmarks.twins.listening import brief_hints, leaks, transcript
from benchmarks.twins.pairs import pair_at
from benchmarks.twins.second_process import drawing_in_it
from startable.engine import internal
from startable.engine.scene import Company
from startable.server.render import page
from startable.server.render.page import PageRenderer
from tests.serving import on_one_database


@on_one_database
def test_the_second_process_tells_twins_the_same_unless_it_is_given_a_secret(http, monkeypatch):
    pair = pair_at(startable.load("reynoldsworld").new(seed=1), viewer=0, seed=1, length=3, same_dice=False)
    assert pair.secret_moves
    frame = PageRenderer.frame

    def leaky(renderer, position, holder):
        secret = internal.world(position.state).chance.key.hex()
        monkeypatch.setattr(page, "Company", lambda names, *_: Company([secret] * len(names)))
        return frame(renderer, position, holder)

    with brief_hints(iterations=1), drawing_in_it():
        assert leaks(transcript(http, pair, 0), transcript(http, pair, 1)) == {}
        monkeypatch.setattr(PageRenderer, "frame", leaky)
        pair.moves.clear()
        found = leaks(transcript(http, pair, 0), transcript(http, pair, 1))
    assert set(found) == {"frame to the seat", "frame to the spectator"}

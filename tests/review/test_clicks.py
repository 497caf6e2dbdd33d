"""The words for a line."""

import startable
from startable.review import clicks


def test_every_draft_is_named_by_its_character_even_if_a_button_would_pick_the_same():
    state = startable.load("aristeia").new(1)
    seat = state.to_act[0]
    first, *others = state.legal(seat)
    for other in others:
        played, better, _ = clicks.compared(state, seat, [other], [first], ["Ada", "Bo"])
        assert played.words.startswith("Draft ")
        assert better.words.startswith("Draft ")
        assert played.words != better.words

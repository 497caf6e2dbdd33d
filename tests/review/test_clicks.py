"""The words for a line."""

import pytest

import startable
from startable.kit.drawing.clicks import Click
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


@pytest.mark.parametrize(
    ("deeds", "words"),
    [
        (["Use Sidearm", "Use Sidearm on the Drone"], "Use Sidearm on the Drone."),
        (["Load ore into 2c", "Load ore into 4c", "Load ore into 5c", "Depart"], "Load ore into 2c, 4c and 5c…"),
        (
            ["Attack Gata, who has 2 HP, with Guns", "Use Move Up! (an ally moves)"],
            "Attack Gata with Guns. Use Move Up!",
        ),
        (["Walk to k9", "Wait", "End"], "Walk to k9."),
    ],
)
def test_a_line_leaves_out_asides_and_repeats_and_the_end_that_it_shares_with_the_other(deeds, words, monkeypatch):
    def one_each(known, seat, actions, names):
        return [Click((action,), "", why=f"{action}: a reason") for action in actions]

    monkeypatch.setattr(clicks, "_clicks", one_each)
    assert clicks.compared(None, 0, deeds, ["Walk to j9", "Wait", "End"], [])[0].words == words

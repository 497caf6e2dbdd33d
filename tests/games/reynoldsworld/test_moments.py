"""What the stage and the log show for a roll or a delivery, and the reasons that hints give."""

import pytest

import startable
from startable.engine import internal
from startable.engine.journal import EVERYONE
from startable.engine.narration import lines_of
from startable.kit.drawing.clicks import clicks_of
from tests.games.previews import drawn, played
from tests.games.reynoldsworld.positions import MISS, NO_RIVAL, ark, fly, play, position


def told(state, action, seat=0, dice=()):
    return lines_of(internal.artist(state.game), internal.play(state, seat, action, list(dice)).events)


def text_of(content):
    """A line's words, or a card's with each die as its symbol's label in brackets."""
    return " ".join(
        f"P{item}"
        if isinstance(item, int)
        else item.strip()
        if isinstance(item, str)
        else f"{f'[{item.label}]' * bool(item.label)} {text_of(item.inside)}".strip()
        for item in content
    ).replace("  ", " ")


def cards(lines):
    return [text_of(line.moment.card) for line in lines if line.moment]


def test_a_nebula_impact_is_shown_to_its_seat_at_once_and_to_all_when_the_phase_ends():
    state = position(ark("S./cs/TT/EE"), ark())
    (line,) = told(state, "fly d5", dice=[2])
    assert line.audience == 0
    assert cards([line]) == ["P0 enters light nebula at d5 [2] ship's column 2 → hits its top, 2c Supply lost"]
    flight = told(play(state, "stop"), "stop", seat=1)[0]
    assert flight.audience == EVERYONE
    assert text_of(flight.words) == (
        "P0 flies 1 hex to d5. To recap its nebula rolls: a 2 at d5 destroys the hold at 2c, with its supply."
    )


def test_the_shared_impact_is_one_card_with_every_ships_fate():
    state = play(position(ark(), ark("c/T/E"), ark("H/T/E", lost="1a 1b 1c", at="d7")), "stop", seat=2)
    fates = cards(told(play(state, "stop"), "stop", seat=1, dice=[1]))[-1]
    assert fates.startswith("[1] Round's meteor: column 1")
    assert fates.endswith("P0 : shield cracks P1 : colonist lost P2 : miss")


def test_reactor_checks_set_each_die_against_its_overloads():
    state = position(ark(circles={"1c": 2, "2c": 3}))
    shown = cards(told(state, "stop", dice=[3, 3, NO_RIVAL, MISS]))
    assert "P0 checks 2 overloaded reactors [3] 3 > 2 overloads [3] 3 ≤ 3 overloads Meltdown!" in shown


def test_the_first_colony_is_one_moment_with_the_whole_sum():
    lines = told(fly(position(ark()), "c5"), "unload all", dice=[NO_RIVAL, MISS])
    assert text_of(lines[0].words) == (
        "P0 founds a colony on planet 1: 2 colonists × 5 + 2 supplies × 2 = 14 points, and has 14."
    )
    assert cards(lines)[0] == (
        "P0 founds the First Colony on planet 1 2×5 2 colonists + 2×2 2 supplies + 24 bonus = +38 now 38"
    )
    assert [mark.text for mark in lines[0].moment.marks if mark.kind == "rise"] == ["+38"]


def reason(state, *actions):
    return internal.artist(state.game).hint_reason(internal.view(state, 0), state.legal(0), actions, ["A", "B"])


def test_a_hint_gives_the_positions_own_figures():
    assert reason(position(ark()), "fly c5") == "Fly to planet 1, with no impact: what you carry now scores 14 there."
    assert reason(position(ark("H/T/E", at="d2")), "fly d3", "fly d4") == (
        "Fly to d4, with 2 impacts: Reynoldsworld is then 2 hexes away, 2 nearer than now."
    )
    assert "it scores 14, and 24 for the First Colony" in reason(fly(position(ark()), "c5"), "unload all")


@pytest.mark.parametrize("bot", ["greedy", "random"])
def test_every_kind_of_click_has_a_short_reason(bot):
    verbs = set()
    for state in played(startable.load("reynoldsworld", players=1, map="sieve"), 2, bot):
        for click in {click.actions[0].split()[0]: click for click in clicks_of(drawn(state))}.values():
            assert 20 < len(reason(state, *click.actions)) <= 145
            verbs.add(click.actions[0].split()[0])
    assert verbs >= {"build", "finish", "launch", "keep", "fly", "stop"}
    assert verbs >= {"load", "fill", "depart", "unload"} or bot == "random"

"""What the stage, the hints, the ending and the forms show."""

import random
import re

import pytest
from msgspec.structs import replace

import startable
from startable.engine import internal
from startable.engine.moments import Block
from startable.engine.narration import lines_of
from startable.engine.options import describe_options
from startable.games.aristeia.events import Resolved
from startable.games.aristeia.rules import catalog, dice, dome
from startable.games.aristeia.scene import art, portraits, roll_words
from startable.kit.drawing.clicks import clicks_of
from tests.games.aristeia.positions import ZIGGURAT_A, asked, do, game_of, legal, name, position, script
from tests.games.aristeia.test_scenario_set_up import SEVEN
from tests.games.previews import drawn


def told(state, *actions, dice=""):
    """The lines of these actions, and of passing on all that is offered afterwards."""
    artist, lines, actions = internal.artist(state.game), [], list(actions)
    if dice:
        script(state, dice)
    while not state.over and (actions or "skip" in legal(state)):
        lines += lines_of(artist, internal.play(state, state.to_act[0], actions.pop(0) if actions else "skip").events)
    return lines


def text(content):
    """A card's words, with each picture's label in brackets."""
    if not isinstance(content, Block):
        return content if isinstance(content, str) else f"P{content + 1}"
    return " ".join(filter(None, [content.label and f"[{content.label}]", *map(text, content.inside)]))


def card_of(lines, weight="major"):
    moment = next(line.moment for line in lines if line.moment and line.moment.weight == weight)
    return re.sub(" +", " ", " ".join(map(text, moment.card))), moment


def log(lines):
    return ["".join(text(word) for word in line.words) for line in lines]


def test_a_knock_out_shows_both_fighters_every_die_the_fixed_success_and_the_sum():
    state = position("carnage", "wild-bill", wild_bill=(0, 6), gata=(0, 8))
    lines = told(state, "attack gata", dice="red S, orange S, orange -, blue B, black -")
    card, moment = card_of(lines)
    assert card == (
        "Wild Bill Twin Pistols [red (success)] [orange (success)] [orange (blank)] [success] "
        "Automatic 3 [success] − 1 blocked = 2 damage attacks "
        "Gata Defense [blue (block)] [black (blank)] no [success] Gata takes 2: knocked out!"
    )
    assert ("rise", "−2") in [(mark.kind, mark.text) for mark in moment.marks]
    assert ("fighter-2", "goals", "team-1") in [mark.places for mark in moment.marks if mark.kind == "reveal"]
    assert log(lines)[1:5] == [
        "Wild Bill rolls Twin Pistols: red (success), orange (success), orange (blank). "
        "Twin Pistols gives 1 success automatically.",
        "Gata rolls Defense: blue (block), black (blank).",
        "Wild Bill has 3 successes, 1 blocked: 2 damage.",
        "Gata takes 2 damage, and has 0 HP left.",
    ]


def test_a_roll_shows_what_a_switch_spent_and_names_an_automatic_block():
    state = position("carnage", mushashi=(0, 6), maximus=(0, 7))
    lines = told(state, "attack maximus", "switch riposte", dice="red S, orange B, blue -, green -, blue -")
    card, _ = card_of(lines)
    assert "[success] Riposte Riposte − [block] 2 [success] − 1 blocked = 1 damage" in card
    assert "[block] [special] [special] Automatic" in card
    assert "Mushashi spends 1 block on the Switch Riposte: add 1 success." in log(lines)
    assert log(lines)[2].endswith("Defense gives 1 block and 2 specials automatically.")


def test_the_log_names_the_skill_or_state_behind_an_effect():
    state = position("carnage", "lunah", lunah=(0, 6), wild_bill=(0, 9), marked={"lunah": ["poisoned"]})
    said = log(told(state, "attack wild-bill", dice="red -, orange -, red -, orange -") + told(state, "end"))
    assert "Wild Bill rolls Return fire: red (blank), orange (blank)." in said
    assert "The State Poisoned hits Lunah for 1." in said


def test_points_rise_from_the_zone_that_brought_them():
    lines = told(position(mushashi=(0, 0), gata=(0, 1), maximus=(1, 0)), "end")
    card, moment = card_of(lines)
    assert card.startswith("P1 scores 2 points against for a majority in the central zone (2 against 1)")
    assert [(mark.places, mark.text) for mark in moment.marks if mark.kind == "rise"] == [
        ((art.middle(dome.CENTRE),), "+2")
    ]


def test_when_both_teams_score_the_last_card_has_the_points_of_both():
    lines = told(position(mushashi=(0, 0), maximus=(1, 0)), "end")
    card, _ = card_of(lines[::-1])
    assert card.startswith("P1 scores 1, and has 1 P2 scores 1 point")


def test_points_that_count_things_say_how_many():
    state = position("witch-land", site="a", mushashi=ZIGGURAT_A[0], gata=ZIGGURAT_A[1])
    assert "P1 scores 2 for 2 characters on ziggurat A, and has 2." in log(told(state, "end"))


def fights(seed):
    """Each position of a match of brawls, in which every offer is taken as often as not, and the events that follow."""
    scenario = ("king-of-the-hill", "human-target", "capture-the-flag", "blitz")[seed]
    state = startable.load("aristeia", scenario=scenario).new(seed=seed)
    chance, bot = random.Random(seed), startable.bot("greedy", seed=seed)
    while not state.over:
        seat, before = state.to_act[0], state.copy()
        action = bot.choose(state, seat) if asked(state)[0] == "act" else chance.choice(state.legal(seat))
        yield before, internal.play(state, seat, action).events


@pytest.mark.parametrize("seed", range(4))
def test_what_a_roll_shows_adds_up_to_the_successes_and_blocks_that_counted(seed):
    rolls = 0
    for state, events in fights(seed):
        box = internal.rules(state.game).box
        for side in (
            side for event in events if isinstance(event.details, Resolved) for side in event.details.roll.sides
        ):
            notes, rolls = roll_words.notes(box, side), rolls + 1
            shown = sum(box.faces[die] for die in side.dice) + sum(note.gained - note.lost for note in notes)
            for kind in (dice.SUCCESS, dice.CRITICAL_SUCCESS, dice.BLOCK, dice.SPECIAL):
                assert dice.count(shown, kind) == dice.count(side.symbols, kind), side
    assert rolls > 10


def reason(state, *actions):
    seat = state.to_act[0]
    return internal.artist(state.game).hint_reason(internal.view(state, seat), state.legal(seat), actions, ["A", "B"])


def test_every_click_at_every_kind_of_decision_has_a_reason():
    poisoned = {"mushashi": ["poisoned"] * 4}
    rare = [
        do(position("hunter-and-prey", mushashi=(0, 9), maximus=(7, 0), hexx3r=(8, 0), marked=poisoned), "end"),
        do(position(**SEVEN), "end", "zone 1"),
        do(position(active="gata", gata=(0, 0), lunah=(1, 0)), "move", "scamper"),
    ]
    seen = {}
    for state in [*rare, *(state for seed in range(4) for state, _ in fights(seed))]:
        key = asked(state)[0], frozenset(action.split()[0] for action in legal(state))
        if key not in seen:
            seen[key] = {(click.actions[0].split()[0], len(click.actions)): click for click in clicks_of(drawn(state))}
            for click in seen[key].values():
                assert re.fullmatch(r"[A-Z][^{}]{20,200}\.", said := reason(state, *click.actions)), said
    assert len({kind for kind, _ in seen}) > len(catalog.QUESTIONS) * 3 // 4


def test_a_hint_gives_the_facts_of_the_position():
    state = position(mushashi=(-1, 2), maximus=(1, 0))
    assert reason(state, "move", "walk j11") == (
        "Walk to j11: there Mushashi has reached the central zone (where points are won), "
        "and has Maximus in reach of Ken no Sen."
    )
    state = position(active="eight-ball", eight_ball=(0, 7), gata=(2, 7))  # 13 in 72, as test_table_side.py works out
    assert reason(state, "basic gata").startswith("Attack Gata, who has 2 HP, with Contender: 18% to wound")


def test_a_hint_to_walk_away_from_the_points_names_the_zone_that_may_score_next():
    def said(round):
        state = position(mushashi=(0, 3), round=round)
        return reason(state, "move", f"walk {name((0, 4))}")

    # The zones are 2 and 3 hexes from j14, and what stands on j15 and j12 adds a step to each way.
    assert "3 steps from zone 1 (where points may be won next round)" in said(1)
    assert "4 steps from the central zone (where points are won)" in said(5)


def test_a_hint_says_what_a_switch_would_change():
    state = position(mushashi=(0, 0), eight_ball=(1, 0))
    do(state, "attack eight-ball", dice="red S, orange B, blue -, green -, blue -")
    assert reason(state, "switch riposte") == "Use Riposte (add 1 success): then you would deal 2 and take 0."


def test_the_ending_has_the_score_line_by_line_and_games_that_can_be_started():
    state = do(position(mushashi=(0, 0), round=5, frags=(0, 2)), "end")
    ending = internal.artist(state.game).ending(internal.view(state, None), ["Ana", "Ben"])
    assert ending.heading == "Ana is the champion!"
    assert [(line.label, line.values) for line in ending.lines] == [
        ("For being alone in the zone", [3, 0]),
        ("For a majority in the zone", [0, 0]),
        ("For a tie in the zone", [0, 0]),
        ("Victory Points", [3, 0]),
    ]
    swapped, onward = (startable.load("aristeia", **each.options) for each in ending.suggestions)
    assert internal.rules(swapped).box.teams == internal.rules(state.game).box.teams[::-1]
    assert onward.options["scenario"] == "conquest"


def test_the_ending_lists_frags_where_they_break_a_tie():
    state = do(position(mushashi=(0, 0), maximus=(1, 0), round=5, frags=(0, 2)), "end")
    ending = internal.artist(state.game).ending(internal.view(state, None), ["Ana", "Ben"])
    assert [(line.label, line.values) for line in ending.lines[-2:]] == [("Victory Points", [1, 1]), ("Frags", [0, 2])]


def test_a_hex_that_the_log_names_has_its_name_on_the_board():
    state = position(mushashi=(-1, 2))
    assert log(told(state, "move", "walk j11"))[-1].endswith(" to j11.")
    assert ">j11</text>" in drawn(state).board["hex-names"]


def test_every_scenario_and_character_has_a_description_and_a_picture_of_its_own():
    title, content = internal.title(game_of()), internal.content(game_of())
    scenario, teams, _ = describe_options(title)
    assert (len(set(scenario.about.values())), len(set(teams.lineup.about.values()))) == (13 + 1, 8)  # and by lot
    assert scenario.about["king-of-the-hill"] == (
        "Fight for the central zone. A knock-out there scores too. Play to a score of 8, or until Round 5 ends."
    )
    assert len(set(internal.choice_pictures(title, content)["teams"].values())) == 8


def test_a_packs_character_does_not_borrow_a_built_in_face():
    witch = internal.content(startable.load("aristeia")).characters["hexx3r"]
    cast = ("hexx3r", witch), ("juniper", witch), ("hexx3r", replace(witch, emblem="star"))
    assert len({portraits.face(*who) for who in cast}) == 3

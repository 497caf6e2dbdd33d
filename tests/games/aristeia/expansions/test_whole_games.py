"""Whole games with the example expansion: the conformance suite, the log, the observation and what is stored."""

import re

import pytest

from startable.adapters.task import Task
from startable.engine import internal
from startable.engine.errors import BadInput
from startable.games.aristeia import observation, teaching
from startable.games.aristeia.rules import dome
from startable.games.aristeia.title import Aristeia
from startable.testing import Conformance
from startable.testing.sample import markup, positions, scene
from tests.adapters.references import Comparison
from tests.games.aristeia import test_log_accounts as accounts
from tests.games.aristeia.expansions.wildcards import game_with, position
from tests.games.aristeia.positions import do, game_of, name
from tests.games.log_accounts import account_for_a_game

# With two Rounds and a full hand, random games are short and still play most cards.
BRISK = "scenarios.king-of-the-hill.rounds = 2\ncore.opening_hand = 18\ncore.tactics_kept = 4"


class TestWildcards(Conformance):
    title = Aristeia
    test_the_title_is_installed_under_its_id_and_fits_a_table = None
    test_in_the_first_game_a_lesson_teaches_every_action = None  # that game has no pack

    @classmethod
    def _loaded(cls, players):
        return game_with(BRISK, "king-of-the-hill")


def read(text, books):
    accounts.read(text, books)
    if found := re.search(r" (gives|takes|costs) (?:Cinder )?(\d) Charge(?: from Cinder)?, which \w+ (\d)", text):
        accounts.add(books, ("Cinder", "charge"), int(found[2]) * (1 if found[1] == "gives" else -1))
        assert books["Cinder", "charge"] == int(found[3])
    if re.match(r"P\d brings Cinder in|Cinder is back to 1 Charge", text):
        books["Cinder", "charge"] = 1
    if found := re.search(r" puts (\w+) on ([a-s]\d+)\.", text):
        books[found[2], "token"] = found[1].lower()
    if found := re.search(r"(?:goes|back|removes \w+) from ([a-s]\d+)|on ([a-s]\d+) is used up", text):
        del books[found[1] or found[2], "token"]


def figures(state):
    arena, found = state.view(None)["arena"], accounts.figures(state)
    lying = {token["place"]: token["id"] for token in arena.get("tokens", [])}
    cinder = arena["teams"][0]["fighters"][0]
    if cinder["place"] != "waiting":
        found["Cinder", "charge"] = cinder.get("counters", {}).get("charge", 0)
    return found | {(at, "token"): lying.get(at, 0) for at in dome.NAMES}


@pytest.mark.parametrize("bot", ["greedy", "random"])
def test_the_log_accounts_for_tokens_counters_and_new_states(bot):
    game = game_with("core.opening_hand = 18\ncore.tactics_kept = 4", "king-of-the-hill")
    changed = {kind for _, kind in account_for_a_game(game, read, figures, seed=1, bot=bot)}
    assert changed >= {"damage", "states", "AP", "charge", "token"}


def test_the_table_shows_tokens_auras_and_counters_and_says_what_they_do():
    state = position(cinder=(-4, 8), magpie=(0, 0), lying=[("mine", (-3, 8), 1), ("smoke", (-4, 8), 0)])
    drawn = scene(state.game, state, 0)
    assert "deal 2 damage to that character" in drawn.board[f"token-{name((-3, 8))}"]
    assert [key for key in drawn.board if key.startswith("aura")] == ["aura-9"]
    assert ">Charge 1<" in drawn.panels["fighter-8"]
    assert ">On Smoke<" in drawn.panels["fighter-8"]
    assert re.search(rf"{name((-3, 8))}: walk 1 step[^\"]* Mine: when an enemy enters", markup(drawn))


def test_a_click_on_a_figure_aims_at_its_hex():
    state = do(position(cinder=(-4, 8), magpie=(-2, 8)), "smoke")
    board, action = scene(state.game, state, 0).board, f'data-act="place {name((-2, 8))}"'
    assert (action in board["target-9"], action in board["places"]) == (True, False)


def test_every_decision_has_a_lesson_and_a_reason_for_its_hint():
    game, asked = game_with(BRISK, "king-of-the-hill"), set()
    for state in positions(game, each=150):
        for seat in state.to_act:
            view, legal = internal.view(state, seat), state.legal(seat)
            taught = {verb for lesson in teaching.lessons(internal.rules(game), view, legal) for verb in lesson.teaches}
            assert taught >= {action.partition(" ")[0] for action in legal}
            assert internal.artist(game).hint_reason(view, legal, legal[:1], ["Ann", "Bo"]).endswith(".")
            asked.add(view.questions[0].kind)
    assert asked >= {"hex", "teleport", "forced-discard"}


def test_a_learner_sees_tokens_counters_and_new_states_and_the_built_in_layout_has_none():
    task = Task(game_with(), None, 1.0)

    def seen(**more):
        state = position(cinder=(-4, 8), **more)
        Comparison(task).check(state, 0)
        return task.observe(state, 0).tobytes()

    variants = [{}, {"lying": [("mine", (0, 0), 0)]}, {"lying": [("mine", (0, 0), 1)]}, {"charge": 2}]
    variants.append({"marked": {"cinder": "rattled"}})
    assert len({seen(**more) for more in variants}) == len(variants)
    segments = observation.observer(internal.rules(game_of())).segments()
    assert "counters" not in segments
    assert not {"hex", "activation-end"} & {*segments["question"].axes[1], *segments["trigger"].axes[0]}


@pytest.mark.parametrize(
    ("old", "new"),
    [('"charge":1', '"charge":9'), ('"charge":1', '"ammo":1'), ('"mine"', '"barrier"'), ('"mine"', '"x"')],
)
def test_a_damaged_state_is_refused(old, new):
    state = do(position(cinder=(-4, 8), lying=[("mine", (-4, 8), 0)]), "move")
    assert state.game.from_json(state.to_json()).view(0) == state.view(0)
    with pytest.raises(BadInput):
        state.game.from_json(state.to_json().replace(old, new))

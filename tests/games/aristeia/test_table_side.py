"""The bot, the scene and the reaction settings."""

import html
import json
import re

import pytest

import startable
from startable.engine import internal
from startable.engine.scene import Company
from startable.testing.sample import markup
from tests.games.aristeia.positions import arena, asked, do, fighter, legal, points, position, script
from tests.games.aristeia.test_scenario_set_up import SEVEN

SCENARIOS = list(internal.content(startable.load("aristeia")).scenarios)


def scene(state, seat, settings=None):
    game = state.game
    return internal.artist(game).scene(
        internal.view(state, seat), state.legal(seat), Company(["A", "B"], settings or {})
    )


def clicks(drawn):
    text = markup(drawn)
    sent = [html.unescape(act) for act in re.findall(r'data-act="([^"]+)"', text)]
    for uses in re.findall(r'data-uses="([^"]+)"', text):
        sent += json.loads(html.unescape(uses)).values()
    return [click.split("|") for click in sent]


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_greedy_beats_random_and_every_position_saves_and_is_drawn_and_told(scenario):
    game = startable.load("aristeia", scenario=scenario, teams="random")
    state, bots, step = (
        game.new(seed=SCENARIOS.index(scenario)),
        [startable.bot(b, seed=1) for b in ("greedy", "random")],
        0,
    )
    while not state.over:
        seat, step = state.to_act[0], step + 1
        if step % 3 == 0:
            offered = clicks(scene(state, seat))
            assert {click[0] for click in offered} == set(state.legal(seat))
            for click in [click for click in offered if len(click) > 1][-3:]:
                trial = state.copy()
                for action in click:
                    trial.apply(seat, action)
            assert game.from_json(state.to_json()).to_json() == state.to_json()
        assert set(state.legal(seat)) <= set(game.actions)
        for event in internal.play(state, seat, bots[seat].choose(state, seat)).events:
            assert "{" not in str(internal.artist(game).narrate(event))
    assert state.result.winners == [0]
    assert (internal.title(game).folder / "scenarios" / f"{scenario}.md").is_file()


def activate(state):
    bot, taken = startable.bot("greedy", seed=0), []
    while "end" not in taken:
        taken.append(bot.choose(state, state.to_act[0]))
        do(state, taken[-1])
    return taken


def test_greedy_fetches_the_flag_and_carries_it_home():
    state = position("capture-the-flag", mushashi=(2, -3))
    assert "capture" in activate(state)

    def carry(table, index):
        table.teams[0].bearer, table.teams[1].flag = index("mushashi"), -1

    state = position("capture-the-flag", mushashi=(0, 0), arrange=carry)
    activate(state)
    assert points(state) == [3, 0]


def test_greedy_passes_to_an_ally_who_is_home():
    def hold(table, index):
        table.holder = index("gata")

    state = position("human-target", "gata", gata=(-4, 9), lunah=(0, 7), marked={"gata": ["immobilized"]}, arrange=hold)
    assert activate(state)[0] == "pass lunah"


def test_greedy_conquers_a_zone_that_it_does_not_hold_and_attacks_the_enemy_it_can_fell():
    state = position("conquest", homes=([3], [6]), mushashi=(-7, 0))
    activate(state)
    assert arena(state)["owners"] == {"centre": 0}
    state = position("carnage", mushashi=(0, 0), maximus=(-1, 0), hexx3r=(1, 0), damage={"hexx3r": 2})
    assert activate(state)[0] == "attack hexx3r"


def test_greedy_freeruns_past_an_enemy_into_the_zone_and_not_for_nothing():
    state = position(active="gata", gata=(3, -1), maximus=(2, -1), marked={"gata": ["stunned"]})
    assert activate(state)[:2] == ["move", "scamper"]
    assert points(state) == [3, 0]
    assert "scamper" not in activate(position(active="gata", gata=(0, 0), lunah=(1, 0)))


def test_greedy_uses_focus_where_it_can_fell_and_keeps_it_where_it_adds_nothing():
    bot, focused = startable.bot("greedy", seed=0), {"mushashi": ["focused"], "maximus": ["focused"]}
    state = position("carnage", mushashi=(0, 0), hexx3r=(1, 0), marked=focused)
    assert bot.choose(do(state, "attack hexx3r"), 0) == "use focus"
    state = position(active="maximus", maximus=(0, 0), gata=(1, 0), marked=focused)  # he cannot be held anyway
    assert bot.choose(do(state, "move", ("walk", (-1, 0))), 1) == "skip"


def test_freerun_is_one_click_that_buys_the_move_and_says_why_not():
    def desk(**more):
        return scene(position(active="gata", gata=(0, 0), **more), 0).panels["desk"]

    assert 'data-act="move|scamper"' in desk(lunah=(1, 0))
    assert "<span>Freerun</span><small>nobody to vault</small>" in desk()
    assert "<span>Freerun</span><small>Immobilized</small>" in desk(lunah=(1, 0), marked={"gata": ["immobilized"]})


def test_the_odds_shown_are_those_of_the_dice():
    # One orange die against blue and black. SS! (1 in 6) deals 2 with no block, 2/6 * 1/2, and 1 or more unless two
    # blocks come, 1 - (1/6 + 3/6 * 1/2) = 7/12. A single S (3 in 6) needs no block. So 1+ is 13/72, and 2 is 1/36.
    shown = markup(scene(position(active="eight-ball", eight_ball=(0, 7), gata=(2, 7)), 1))
    assert "Contender, 3 AP: 1+ damage 18%, Frag 3%" in shown


def test_best_switches_is_one_click_and_takes_the_kill():
    state = position(mushashi=(0, 0), eight_ball=(1, 0), damage={"eight-ball": 2})
    do(state, "attack eight-ball", dice="red S!, orange SB!, blue -, green -, blue -")
    assert legal(state) == ["switch again", "switch riposte", "skip"]
    assert 'data-act="switch riposte"' in scene(state, 0).buttons["Best: Riposte"]
    assert fighter(do(state, "switch riposte"), "eight-ball")["place"] == "infirmary"


def reflex(state, **settings):
    game, seat = state.game, state.to_act[0]
    chosen = {key.replace("_", "."): value for key, value in settings.items()}
    assert all(value in internal.settings(game)[key].values for key, value in chosen.items())
    return internal.title(game).reflex(
        internal.rules(game), internal.world(state.resample(seat, 0)), seat, state.legal(seat), chosen
    )


def test_settings_answer_windows():
    def window(card):
        return do(position(mushashi=(0, 0), eight_ball=(1, 0), hands=((), (card,))), "attack eight-ball")

    assert reflex(window("sprint")) == "skip"
    assert reflex(window("sprint"), windows="ask") is None
    assert reflex(window("brace")) is None
    assert reflex(window("brace"), tactic_brace="always") == "play brace"
    assert reflex(window("brace"), tactic_brace="never") == "skip"


@pytest.mark.parametrize(("others", "answer"), [((), "skip"), (("sprint", "sprint"), None)])
def test_ace_of_spades_is_asked_about_only_with_a_card_to_discard(others, answer):
    state = position(active="wild-bill", wild_bill=(0, 7), gata=(2, 7), hands=[("ace-of-spades", *others)] * 2)
    assert "play ace-of-spades" in legal(do(state, "attack gata"))
    assert reflex(state) == answer


def test_a_card_is_not_asked_about_before_a_roll_that_it_cannot_change():
    def window(action, card):
        places = {"parvati": (0, 6), "hexx3r": (0, 8)}
        return do(position(active="parvati", **places, damage={"parvati": 1}, hands=((card,), ())), action)

    # Black dice have only blocks. Medikit meets no roll, and Parvati's one Switch costs a special.
    assert "play tsuchi-do" in legal(window("heal parvati", "tsuchi-do"))
    assert reflex(window("heal parvati", "tsuchi-do")) == "skip"
    assert reflex(window("heal parvati", "tsuchi-do"), windows="ask") is None
    assert reflex(window("heal parvati", "tsuchi-do"), windows="3") is None
    assert reflex(window("attack hexx3r", "tsuchi-do")) is None  # hEXx3r can hit back


@pytest.mark.parametrize(
    ("card", "dice", "asked_about"),
    [
        ("second-chance", "orange S, blue -, yellow -", False),  # 1 HP is left, and nothing comes back
        ("second-chance", "orange -, blue -, yellow -", True),
        ("second-chance", "orange S, blue S, yellow -", True),  # SB would block the hit back
        ("second-chance", "orange -, blue BB!, yellow -", False),  # no face of an orange die beats two blocks
        ("sora-do", "orange S, blue B, yellow -", True),
        ("sora-do", "orange -, blue B, yellow -", False),
        ("sora-do", "orange -, blue B, yellow !", True),  # it would deny her Sidestep
    ],
)
def test_a_card_is_asked_about_after_a_roll_only_if_it_could_better_the_result(card, dice, asked_about):
    state = position(active="lunah", lunah=(0, 6), hexx3r=(0, 8), damage={"hexx3r": 2}, hands=((card,), ()))
    script(state, dice)
    do(state, "basic hexx3r")
    while f"play {card}" not in legal(state):
        do(state, "skip")
    assert reflex(state) == (None if asked_about else "skip")


@pytest.mark.parametrize(
    ("own", "rival", "marked", "asked_about"),
    [
        ("gata", "maximus", {}, False),  # 7 against 4
        ("parvati", "wild-bill", {}, True),  # 4 and 3 against 6
        ("parvati", "wild-bill", {"wild-bill": ["+initiative"]}, False),  # 4 and 3 against 8
    ],
)
def test_initiative_is_asked_about_only_if_the_card_would_win_it(own, rival, marked, asked_about):
    def next_turn(table, index):
        for team, key in zip(table.teams, (own, rival), strict=True):
            rest = [member for member in team.plan if member != index(key)]
            team.plan = [rest[0], index(key), *rest[1:]]

    places = {"mushashi": (0, 9), own: (0, 7), rival.replace("-", "_"): (0, -7)}
    state = position(turn=1, hands=(("field-analysis",), ()), marked=marked, arrange=next_turn, **places)
    while "play field-analysis" not in legal(state):
        do(state, legal(state)[-1])
    assert reflex(state) == (None if asked_about else "skip")


def test_settings_answer_critical_blocks_switches_and_skills():
    state = position(mushashi=(0, 0), eight_ball=(1, 0), maximus=(2, 0))
    assert reflex(state) is None
    do(state, "attack eight-ball", dice="red SS!, orange SB, blue -, green CB, blue -")
    assert (reflex(state), reflex(state, criticals="ask")) == ("die red SS!", None)
    do(state, "die red SS!")
    assert [reflex(state, switches=wish) for wish in ("ask", "always", "never")] == [None, "switch riposte", "skip"]
    do(state, "skip")
    assert [reflex(state, skill_bodyguard=wish) for wish in ("ask", "always", "never")] == [
        None,
        "use bodyguard",
        "skip",
    ]


def test_the_rarest_decisions_are_drawn_and_judged():
    poisoned = {"mushashi": ["poisoned"] * 4}
    trophy = do(position("hunter-and-prey", mushashi=(0, 9), maximus=(7, 0), hexx3r=(8, 0), marked=poisoned), "end")
    eviction = do(position(**SEVEN), "end", "zone 1")
    vault = do(position(active="gata", gata=(0, 0), lunah=(1, 0)), "move", "scamper")
    focus = do(position(mushashi=(0, 0), hexx3r=(1, 0), marked={"hexx3r": ["focused"]}), "attack hexx3r")
    for state, kind in ((trophy, "trophy"), (eviction, "evict"), (vault, "vault"), (focus, "focus")):
        seat = state.to_act[0]
        assert asked(state) == (kind, seat)
        assert {click[0] for click in clicks(scene(state, seat))} == set(legal(state))
        assert startable.bot("greedy", seed=0).choose(state, seat) in legal(state)

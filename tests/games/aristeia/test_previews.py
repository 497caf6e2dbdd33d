"""Every chance, cost and reach that the page shows, against what the rules then do."""

import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import islice, pairwise, product
from math import prod

import pytest

import startable
from startable.engine import internal
from startable.engine.journal import Journal
from startable.engine.state import State
from startable.games.aristeia.events import Damaged, Walked
from startable.games.aristeia.rules import dice, dome
from startable.games.aristeia.scene import art
from tests.games.aristeia.positions import FACES, arena, asked, do, fighter, game_of, legal, name, position
from tests.games.aristeia.test_lessons import lessons
from tests.games.previews import after, chance_that, clickable, drawn, elements, every_run, played, reads_as

SCENARIOS = [
    *("assault", "king-of-the-hill", "scorched-earth", "blitz", "conquest", "carnage", "hunter-and-prey"),
    *("capture-the-flag", "human-target", "witch-land", "frenzied-dance", "broken-land", "gates-of-fire"),
]
LEFT_OUT = "before Switches and Tactics"


def count(face, symbol):
    return re.findall("CS|CB|S|B", face).count(symbol)


def strength(face):
    """The rulings' order for a critical block: most successes and blocks, then criticals, then successes."""
    return count(face, "CS") + count(face, "S") + count(face, "B"), count(face, "CS"), count(face, "S")


def alike(colour):
    """Specials only buy Switches, so faces that differ in nothing else play alike."""
    plain = [face.replace("!", "").strip("-") for face in FACES[colour]]
    return {plain.index(face): times for face, times in Counter(plain).items()}


def settle(state, rival_picks=None):
    """Plays the rolls out with no Tactic, Switch or optional skill, and returns the events."""
    internal.world(state).journal = journal = internal.world(state).journal or Journal()
    while not state.over and (kind := type(internal.world(state).stack[-1]).__name__) != "Act":
        options = legal(state)
        if kind == "CriticalBlock":
            do(state, max(options, key=lambda action: strength(action.split()[2])))
        elif kind in ("ChooseBlocker", "ChooseMarker"):
            do(state, f"target {rival_picks}")
        elif "skip" in options:
            do(state, "skip")
        else:
            break
    return [event.details for event in journal.events]


def exactly(state, actions, result, colours, rival_picks=None):
    """The chances of each `result`, over every throw of the dice, which the engine throws in the order of `colours`."""

    def act(run):
        internal.world(run).journal = Journal()
        do(run, *actions)
        return result(run, settle(run, rival_picks))

    chances = every_run(state, act, lambda _, place: alike(colours.split()[place]))
    assert sum(chances.values()) == 1
    return chances


def blows(attacker, defender):
    """The damage that each was dealt, Poison in its place too, and whether the defender fell."""

    def result(run, events):
        index = internal.world(run).box.character_ids.index
        hurt = {event.character: event.amount for event in events if isinstance(event, Damaged)}
        return (
            hurt.get(index(defender), 0),
            hurt.get(index(attacker), 0),
            internal.world(run).fighters[index(defender)].cell < 0,
        )

    return result


def note(state, action):
    (choice,) = [choice for choice in clickable(*drawn(state).menus.values()) if choice.actions == [action]]
    return choice.text


def tray(state):
    return next(part.text for part in elements(drawn(state).panels["desk"]) if "tray" in part.get("class", "").split())


def figure(text, pattern):
    return re.search(pattern.replace("%", r"(\d+)%"), text)[1]


def check_attack(text, chances):
    """`chances` are by damage dealt, damage taken and whether the target falls."""
    for least, shown in re.findall(r"(\d)\+ damage (\d+)%", text):
        assert reads_as(shown, chance_that(chances, lambda blow, least=int(least): blow[0] >= least)), text
    assert reads_as(figure(text, "Frag %"), chance_that(chances, lambda blow: blow[2])), text
    back = 0 if "No damage back" in text else figure(text, "Hit back %")
    assert reads_as(back, chance_that(chances, lambda blow: blow[1])), text


def boon(key, tactic):
    def arrange(table, index):
        table.fighters[index(key)].boons = [table.box.tactic_named[tactic]]

    return arrange


def holding(key):
    def arrange(table, index):
        table.holder = index(key)

    return arrange


def passing(**more):
    """Lunah may pass to Parvati."""
    return position("human-target", "lunah", lunah=(0, 6), parvati=(0, 8), arrange=holding("lunah"), **more)


def caught(run, _):
    return internal.world(run).holder == internal.world(run).box.character_ids.index("parvati")


@pytest.mark.parametrize(
    ("markers", "brawn"),
    [
        ({}, {None: ""}),
        ({"eight_ball": (0, 9)}, {"eight-ball": "blue blue"}),
        ({"maximus": (0, 9)}, {"maximus": "green blue"}),
        ({"wild_bill": (0, 9), "hexx3r": (1, 8)}, {"wild-bill": "blue black", "hexx3r": "blue yellow black"}),
    ],
)
def test_a_pass_counts_the_dispute_against_the_marker_that_the_rival_would_pick(markers, brawn):
    state = passing(**markers)
    real = min(exactly(state, ["pass parvati"], caught, f"orange orange {b}", key)[True] for key, b in brawn.items())
    text, scene = note(state, "pass parvati"), drawn(state)
    assert reads_as(figure(text, "% to succeed"), real)
    assert ("Dispute" in text, "if the rival picks" in text) == (len(markers) > 0, len(markers) > 1)
    assert reads_as(figure(elements(scene.board["odds-pass"])[0].text, "%"), real)


def test_the_tray_counts_the_dispute_before_the_throw_and_names_it_after():
    state = passing(eight_ball=(0, 9), hands=(["tsuchi-do"], []))
    real = exactly(state, ["pass parvati"], caught, "orange orange blue blue", "eight-ball")[True]
    assert reads_as(figure(tray(do(state, "pass parvati")), "% to succeed"), real)
    assert LEFT_OUT in tray(state)

    state = position(
        "human-target", "parvati", lunah=(0, 8), parvati=(0, 6), eight_ball=(0, 9), arrange=holding("parvati")
    )
    do(state, "pass lunah", dice="orange SS!")
    assert drawn(state).headline.startswith("Parvati would succeed, if the Dispute is won")
    assert "succeeds, if the Dispute is won" in tray(state)


def test_the_lesson_on_passing_names_the_dispute():
    assert "Dispute" in lessons(passing(), 0)["hand-over"].text


@pytest.mark.parametrize(
    ("active", "action", "colours", "more"),
    [
        ("mushashi", "attack hexx3r", "red orange blue blue yellow", {"hexx3r": (0, 7)}),
        ("mushashi", "basic maximus", "orange green blue", {"maximus": (0, 8), "damage": {"maximus": 6}}),
        ("mushashi", "basic wild-bill", "orange red orange", {"wild_bill": (0, 8)}),
        (
            "mushashi",
            "basic hexx3r",
            "orange orange blue yellow",
            {"hexx3r": (0, 8), "marked": {"mushashi": ["focused"]}},
        ),
        ("mushashi", "basic hexx3r", "orange blue yellow", {"hexx3r": (0, 8), "marked": {"hexx3r": ["dazzled"]}}),
        ("lunah", "basic hexx3r", "orange blue yellow", {"hexx3r": (0, 8), "arrange": boon("lunah", "ricochet")}),
        ("hexx3r", "basic gata", "orange blue black yellow", {"gata": (0, 7)}),
        ("wild-bill", "attack gata", "red orange orange blue black", {"gata": (0, 8)}),
        ("hexx3r", "basic gata", "orange blue black", {"gata": (0, 8), "arrange": boon("gata", "pain-suppressants")}),
        ("mushashi", "basic hexx3r", "orange blue yellow black", {"hexx3r": (1, 8), "eight_ball": (0, 8)}),
        ("lunah", "basic hexx3r", "orange blue yellow", {"hexx3r": (1, 8), "eight_ball": (0, 8)}),
        ("hexx3r", "basic lunah", "orange green blue orange", {"lunah": (1, 8), "gata": (0, 8)}),
    ],
    ids=[
        *("melee", "critical block", "return fire", "focused", "dazzled target", "ricochet", "reflexes"),
        *("fixed success", "numb", "cover", "marksman", "camouflage"),
    ],
)
def test_an_attack_shows_the_chances_of_every_throw_played_out(active, action, colours, more):
    state = position("carnage", active, **{active.replace("-", "_"): (0, 6)}, **more)
    verb, target = action.split()
    chances = exactly(state, [action], blows(active, target), colours)
    check_attack(note(state, action), chances)
    place = art.at(dome.CELL_NAMED[fighter(state, target)["place"]])
    (tag,) = [tag.text for tag in elements(drawn(state).board[f"odds-{verb}"]) if tag.get("transform") == place]
    assert reads_as(figure(tag, "%"), chance_that(chances, lambda blow: blow[0]))


def test_the_tray_counts_a_tactic_that_was_played_before_the_throw():
    state = position("carnage", mushashi=(0, 6), hexx3r=(0, 8), hands=(["take-aim"], ["brace"]))
    do(state, "basic hexx3r", "play take-aim")
    check_attack(tray(state), exactly(state, [], blows("mushashi", "hexx3r"), "orange orange blue yellow"))


def test_an_attack_says_who_may_take_its_damage_instead():
    def text(maximus):
        return note(position("carnage", mushashi=(0, 6), hexx3r=(0, 7), maximus=maximus), "attack hexx3r")

    assert "Maximus may take the damage" in text((0, 8))
    assert "Maximus" not in text((0, 9))


def test_an_attack_says_if_its_effects_add_damage(tmp_path):
    pack = tmp_path / "barbs.toml"
    pack.write_text(
        'game = "aristeia"\nformat = 1\n'
        '[characters.mushashi.actions.attack]\neffects = [{ do = "damage", who = "target" }]\n'
    )
    state = position(game=game_of("carnage", pack), mushashi=(0, 6), hexx3r=(0, 7))
    assert "Effects add damage" in note(state, "attack hexx3r")
    assert "Effects" not in note(state, "basic hexx3r")


def test_a_free_attack_shows_its_odds():
    state = do(
        position("carnage", "wild-bill", wild_bill=(0, 6), gata=(0, 8), hands=([], ["ace-of-clubs"]), lunah=(2, 6)),
        "play ace-of-clubs",
    )
    assert asked(state)[0] == "free-attack"
    chances = exactly(state, ["attack gata"], blows("wild-bill", "gata"), "red orange orange blue black")
    check_attack(note(state, "attack gata"), chances)


def test_a_boon_for_one_action_is_not_counted_in_a_pass(tmp_path):
    pack = tmp_path / "brief.toml"
    pack.write_text('game = "aristeia"\nformat = 1\n[tactics.quicksilver]\nlasts = "action"\n')
    state = passing(game=game_of("human-target", pack))
    boon("lunah", "quicksilver")(internal.world(state), internal.world(state).box.character_ids.index)
    real = exactly(state, ["pass parvati"], caught, "orange")[True]
    assert reads_as(figure(note(state, "pass parvati"), "% to succeed"), real)


def test_a_standing_that_a_critical_block_will_change_says_so():
    def standing(green):
        state = position("carnage", mushashi=(0, 6), eight_ball=(0, 8), hands=(["second-chance"], []))
        do(state, "basic eight-ball", dice=f"orange SS!, green {green}, blue -")
        while "play second-chance" not in legal(state):
            do(state, "skip")
        return drawn(state).headline, tray(state), blows("mushashi", "eight-ball")(state, settle(state))[0]

    headline, shown, dealt = standing("-")
    assert (headline.split(".")[0], dealt) == ("You would deal 2 and take 0", 2)
    assert "critical block" not in shown.split("Orange")[0]
    headline, shown, dealt = standing("CB")
    assert (headline.split(".")[0], dealt) == ("You would deal 2 and take 0, before a critical block", 0)
    assert "before a critical block" in shown


@pytest.mark.parametrize(
    ("active", "colours", "more"),
    [
        ("gata", {"maximus": "red orange green blue"}, {"maximus": (0, 7)}),
        ("gata", {"hexx3r": "red orange blue yellow"}, {"hexx3r": (0, 7), "arrange": boon("gata", "quicksilver")}),
        ("maximus", {"gata": "yellow"}, {"gata": (0, 7)}),
        (
            "lunah",
            {"wild-bill": "orange blue black", "eight-ball": "orange blue blue black"},
            {"wild_bill": (0, 7), "eight_ball": (1, 6)},
        ),
    ],
    ids=["critical block", "quicksilver", "certain", "crowd"],
)
def test_breaking_away_shows_the_chance_against_the_enemy_that_the_rival_would_pick(active, colours, more):
    state = position("carnage", active, **{active: (0, 6)}, **more)
    walk = next(hex for hex in clickable(drawn(state).board["walks"]) if hex.actions[-1] == f"walk {name((-1, 6))}")

    def arrived(_, events):
        return any(isinstance(event, Walked) for event in events)

    real = min(exactly(state, walk.actions, arrived, thrown, key)[True] for key, thrown in colours.items())
    assert reads_as(figure(walk.words, "% to break away"), real)
    assert LEFT_OUT in walk.words
    assert ("if the rival picks" in walk.words) == (len(colours) > 1)


def test_the_human_target_is_shown_the_chance_of_losing_the_counter_as_it_breaks_away():
    state = passing(eight_ball=(1, 6))
    walk = clickable(drawn(state).board["walks"])[0]
    kept = exactly(state, walk.actions, lambda run, _: arena(run)["holder"] == "lunah", "orange blue blue")
    assert reads_as(figure(walk.words, "% to lose the counter"), kept[False])


def test_every_place_that_shows_odds_says_what_they_leave_out():
    scene = drawn(position("carnage", mushashi=(0, 6), hexx3r=(0, 8)))
    (menu,) = [menu for menu in scene.menus.values() if "%" in menu]
    (target,) = [part for key, part in scene.board.items() if key.startswith("figure") and "%" in part]
    for part in (menu, target):
        assert LEFT_OUT in part
        assert "critical block" in part


def test_the_warning_on_ending_gives_the_chance_to_wound():
    state = position("carnage", "wild-bill", wild_bill=(0, 6), gata=(0, 8), marked={"wild-bill": ["immobilized"]})
    chances = exactly(state, ["attack gata"], blows("wild-bill", "gata"), "red orange orange blue black")
    warning = elements(drawn(state).buttons["End activation"])[0]["data-warn"]
    assert reads_as(figure(warning, "% to wound"), chance_that(chances, lambda blow: blow[0]))
    assert LEFT_OUT in warning


def test_a_guard_is_told_the_damage_that_the_ally_would_take():
    state = position("carnage", mushashi=(0, 6), hexx3r=(0, 7), maximus=(0, 8))
    do(state, "basic hexx3r", dice="orange SS!, blue -, yellow -")
    while asked(state)[0] != "skill":
        do(state, "skip")
    assert drawn(state).headline.startswith("hEXx3r would take 2 damage.")
    settle(state)
    assert fighter(state, "hexx3r")["damage"] == 2


@cache
def counted(first, second, answered):
    """By the rulings, the chances of the successes that two sides have left. Each is colours and fixed symbols."""

    def throws(colours, fixed):
        for picks in product(*[alike(colour).items() for colour in colours]):
            faces = [FACES[colour][face] for colour, (face, _) in zip(colours, picks, strict=True)]
            ranked = sorted([face for face in faces if "CB" not in face], key=strength, reverse=True)
            left = ["".join(ranked[struck:]) + fixed for struck in range(4)]
            totals = tuple((count(rest, "CS"), count(rest, "S"), count(rest, "B")) for rest in left)
            yield (count("".join(faces) + fixed, "CB"), totals), prod(times for _, times in picks)

    sides, ways = [Counter(), Counter()], Counter()
    for side, pool in zip(sides, (first, second), strict=True):
        for throw, times in throws(*pool):
            side[throw] += times
    for ((own_blocks, own), one), ((rival_blocks, rival), other) in product(*[side.items() for side in sides]):
        (critical, plain, blocks), (critical_back, plain_back, blocks_back) = own[rival_blocks], rival[own_blocks]
        back = critical_back + max(0, plain_back - blocks)
        ways[critical + max(0, plain - blocks_back), back * answered] += one * other
    return {pair: Fraction(times, ways.total()) for pair, times in ways.items()}


def thrown(state, actions, rival_picks=None):
    """Begins a roll in a game without Tactics, and counts the throws of the dice that the engine picked up."""
    run = state.copy()
    for team in internal.world(run).teams:
        team.hand = []
    internal.world(run).chance.script = [5] * 20  # every die's last face is blank
    do(run, *actions)
    if asked(run)[0] in ("blocker", "marker"):
        do(run, f"target {rival_picks}")
    roll, colours = internal.world(run).roll, internal.world(run).box.die_ids
    assert roll.thrown
    sides = [
        (tuple(colours[die // dice.SIDES] for die in side.dice), dice.write_symbols(side.symbols))
        for side in (roll.first, roll.second)
    ]
    return counted(*sides, roll.answered)


def check_menus(state, scene, seen):
    table = internal.world(state)
    for choice in clickable(*scene.menus.values()):
        verb, target = choice.actions[0].split()
        victim = table.fighters[table.box.character_ids.index(target)]
        if (verb == "pass" and table.enemies_beside(victim)) or "%" not in choice.text:
            continue  # a Dispute is a second roll, which has its own test
        pairs = thrown(state, choice.actions)
        if "Frag" in choice.text:
            falls = float("inf") if victim.trait("numb") else victim.health()
            check_attack(choice.text, {(*pair, pair[0] >= falls): chance for pair, chance in pairs.items()})
        else:
            assert reads_as(figure(choice.text, "% to succeed"), chance_that(pairs, lambda pair: pair[0]))
        seen["attack" if "Frag" in choice.text else "action"] += 1


def check_walks(state, scene, seen):
    table, walks = internal.world(state), clickable(scene.board["walks"])
    walker, rich = table.fighters[table.active], state.copy()
    while "move" in legal(rich):
        do(rich, "move")
    assert {walk.actions[-1] for walk in walks} == {action for action in legal(rich) if action.startswith("walk ")}
    enemies = [enemy.character.id for enemy in table.enemies_beside(walker)]
    for walk in walks[:: 1 + len(walks) // 4]:
        steps, cost = map(int, re.search(r"(\d+) steps?, (\d+) AP", walk.words).groups())
        bought = after(state, *walk.actions[:-1])
        assert table.action_points - internal.world(bought).action_points == cost
        assert not cost or walk.actions[-1] not in legal(after(state, *walk.actions[:-2]))
        line = [art.POINTS.index(point) for point in walk["data-path"].split()]
        assert (line[0], dome.NAMES[line[-1]], len(line)) == (walker.cell, walk.actions[-1][5:], steps + 1)
        assert all(b in dome.NEIGHBOURS[a] and table.is_free(b) for a, b in pairwise(line))
        if enemies:
            real = min(chance_that(thrown(state, walk.actions, key), lambda pair: pair[0]) for key in enemies)
            assert reads_as(figure(walk.words, "% to break away"), real)
        else:
            assert "%" not in walk.words
            assert (
                sum(internal.world(bought).points_by_move)
                - sum(internal.world(do(bought, walk.actions[-1])).points_by_move)
                == steps
            )
        seen["break away" if enemies else "walk"] += 1


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_in_play_the_odds_and_the_walks_are_those_of_the_rules(scenario):
    game, seen = startable.load("aristeia", scenario=scenario, teams="random"), Counter()
    acting = (state for state in played(game, SCENARIOS.index(scenario)) if legal(state)[-1] == "end")
    for state in islice(acting, 0, 120, 3):
        scene = drawn(state)
        check_menus(state, scene, seen)
        check_walks(state, scene, seen)
    assert seen["walk"] and seen["attack"] + seen["action"]


def lit(state, verb):
    """The hexes that are drawn as in reach of an action."""
    outlines = "".join(part.get("d", "") for part in elements(drawn(state).board[f"range-{verb}"]))
    return {cell for cell in range(dome.CELLS) if art.area([cell]) in outlines}


def check_range(state, verb):
    shown, table = lit(state, verb), internal.world(state)
    for cell in filter(table.is_free, range(dome.CELLS)):
        other = internal.world(state.copy())
        other.fighters[table.box.character_ids.index("hexx3r")].cell = cell
        assert (f"{verb} hexx3r" in State(state.game, other).legal(0)) == (cell in shown), dome.NAMES[cell]


@pytest.mark.parametrize("scenario", ["carnage", "witch-land"])
@pytest.mark.parametrize(
    "more",
    [
        {},
        {"marked": {"lunah": ["dazzled"]}},
        *[{"arrange": boon("lunah", key)} for key in ("ricochet", "holographic-sight")],
    ],
    ids=["plain", "dazzled", "ricochet", "reach"],
)
def test_the_hexes_in_reach_are_those_where_an_enemy_could_be_attacked(scenario, more):
    state = position(scenario, "lunah", lunah=(0, 6), gata=(1, 6), maximus=(-1, 6), eight_ball=(0, 8), **more)
    check_range(state, "attack")
    check_range(state, "basic")


def test_an_action_that_needs_no_sight_reaches_behind_walls(tmp_path):
    pack = tmp_path / "mortar.toml"
    pack.write_text('game = "aristeia"\nformat = 1\n[characters.lunah.actions.suppress]\nsight = false\n')
    state = position(game=game_of("carnage", pack), active="lunah", lunah=(0, 6), marked={"lunah": ["dazzled"]})
    check_range(state, "suppress")

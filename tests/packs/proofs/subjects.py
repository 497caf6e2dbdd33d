"""The pieces whose keys are tried, each in a small game where it soon comes into play."""

import copy
from dataclasses import dataclass, field
from itertools import product
from typing import get_args

from startable.engine import internal
from startable.engine.packs.layers import built_in_tree
from startable.games.aristeia.rules import dome
from startable.games.aristeia.schema import Entry, Way
from startable.games.masseffect.schema.forces import Effect as Power
from startable.games.masseffect.schema.forces import Loot, Tag
from startable.games.masseffect.schema.missions import Goal
from startable.games.void import schema as void
from tests.packs.proofs import arena


@dataclass
class Subject:
    game: str
    key: str
    changes: dict = field(default_factory=dict)
    label: str = ""
    kind: str = ""
    """The key that says which kind of piece it is. There must be a subject for each kind, and no two play alike."""
    only: tuple = ()
    """The keys to try, if not all."""
    replace: tuple = ()
    options: dict = field(default_factory=dict)
    players: int | None = None
    start: object = None
    bot: str | None = None
    seeds: int = 30
    steps: int = 300
    leaves_traces: bool = False
    """Its idle keys change the state, though nothing that follows."""


def nested(key, value):
    for word in reversed(key.split(".")):
        value = {word: value}
    return value


def merged(base, changes):
    """As a pack is laid: a table of numbers changes those items of a list."""
    if not isinstance(changes, dict) or not isinstance(base, dict | list):
        return changes
    result = copy.copy(base)
    for word, value in changes.items():
        slot = int(word) if isinstance(base, list) else word
        result[slot] = merged(base[slot] if isinstance(base, list) else base.get(slot), value)
    return result


def choices(struct, name):
    return get_args(struct.__annotations__[name])


def _void():
    for effect in get_args(void.Effect):
        amount = {"amount": 2} if effect in ("drain", "refresh") else {}
        card = {"name": "Probe", "count": 30, "effect": effect, **amount}
        yield Subject("void", "cards.probe", {"cards": {"probe": card}}, effect, "effect")
    for power in get_args(void.Power):
        artifact = {"name": "Probe", "power": power, "sums": [5, 6, 7, 8, 9]}
        artifacts = {"probe": artifact, "other": artifact | {"name": "Other"}}
        changes = {"artifacts": artifacts, "cards": {"mist": {"count": 60}}}
        yield Subject("void", "artifacts.probe", changes, power, "power", replace=("artifacts",))
    yield from (Subject("void", key) for key in ("costs", "energy", "hand"))


def _ether3d6():
    # With one stability row greedy seldom ships in time, so it comes to stage 4 and its timer.
    yield Subject("ether3d6", "clock", {"stability": {"rows": [6]}}, bot="greedy", steps=2000, seeds=5)
    for key in ("replication", "efficiency.first", "stability", "housings.a"):
        yield Subject("ether3d6", key, bot="greedy", steps=2000, seeds=5)


def _reynoldsworld():
    for key in ("rounds", "circles", "first_colony", "maps.standard", "solo", "solo.verdicts.1"):
        verdicts = [{"least": least, "title": "A", "text": ""} for least in (0, 1)]
        yield Subject(
            "reynoldsworld",
            key,
            {"solo": {"verdicts": verdicts}},
            players=2 if key == "first_colony" else 1,
            options={"map": "maze"} if key == "circles" else {},
            bot="greedy",
            steps=2000,
            seeds=5,
        )


HOMES = [[1], [2], [3], [4], [5], [6]]
CONTESTED = {"homes": HOMES, "scoring": {"frag": 1}, "goal": 2, "rounds": 3}


def _in_yard(key, label, *, yard=None, start=None, hp=2, **more):
    frail = {word: {"name": word, **arena.CHARACTER, "hp": hp, "speed": 7} for word in arena.CAST}
    card = {"name": "Probe", "when": "turn", "count": 6, "effects": [{"do": "movement-points"}]}
    scenario = arena.YARD | CONTESTED | (yard or {})
    changes = arena.TREE | {"characters": frail, "tactics": {"probe": card}, "scenarios": {"yard": scenario}}
    changes = merged(changes, more.pop("changes", {}))
    replace = ("characters", "tactics", "scenarios")
    return Subject("aristeia", key, changes, label, replace=replace, options=arena.OPTIONS, start=start, **more)


def _carrying(game, seed):
    """The crowd, with something to carry and to lose. In every second game the homes are all the zones."""
    state = arena.crowd(game, seed)
    table = internal.world(state)
    if table.scenario.contest == "flags":
        table.teams[0].bearer, table.teams[1].flag = table.active if table.active < 4 else 0, dome.NO_SITE
        table.teams[0].flag = dome.CENTRE
    if table.scenario.contest == "human-target":
        table.holder, table.counter = (table.active, -1) if seed % 3 else (-1, table.fighters[table.active].cell)
    if table.scenario.contest in ("human-target", "trophies"):
        for fighter in table.cast:
            fighter.tokens = 1
    for team in table.teams:
        team.home = dome.ZONES[1:] if seed % 2 else team.home
    return type(state)(game, table)


def _aristeia():
    for site, moves in [("none", "never"), *product(("zone", "ziggurat"), ("never", "always"))]:
        yard = {"site": site, "board": "b", "obstacles": []} | ({"site_moves": moves} if site != "none" else {})
        only = ("site", "site_moves", "scorch", "scorch_homes", "by_turn", "runner_draw")
        yield _in_yard("scenarios.yard", f"{site} {moves}", yard=yard, only=only, steps=600, leaves_traces=True)
    for label, yard in {"by turn": {"by_turn": True}, "one Round": {"rounds": 1}}.items():
        only = ("site_moves", "runner_draw", "recovery_draw")
        yield _in_yard("scenarios.yard", label, yard={"site": "zone", "scoring": {"presence": 1}} | yard, only=only)
    yield _in_yard("scenarios.yard", "no homes", yard={"homes": []}, only=("rival_home", "scorch_homes"))
    yield _in_yard(
        "scenarios.yard",
        "set-up",
        yard={"obstacles": []},
        only=("board", "obstacles", "homes", "rival_home", "contest"),
        steps=600,
    )
    only = ("reshuffle", "rounds", "goal", "ends", "bans")
    yield _in_yard("scenarios.yard", "ending", start=arena.crowd, only=only, yard={"goal": 3, "rounds": 2}, steps=600)
    for way, zones, site in product(("deploy", "bench"), choices(Entry, "zones"), ("never", "always")):
        if site == "never" or zones == "not-scoring":
            yard = {"site": "zone", "site_moves": site, "goal": 99, "homes": [[1, 2]], way: {"zones": zones}}
            start = arena.crowd if way == "bench" and zones == "not-scoring" else None
            kind = "zones" if way == "deploy" and site == "never" else ""
            only = ("centre", "beside", "most") if way == "deploy" else ("centre",)
            yield _in_yard(
                f"scenarios.yard.{way}",
                f"{way} {zones} {site}",
                yard=yard,
                kind=kind,
                start=start,
                only=only,
                steps=600,
                hp=1,
            )
    for word in ("capture", "pick_up", "take", "deliver", "pass"):
        yard = {"contest": "flags" if word == "capture" else "human-target", "goal": 99}
        yield _in_yard(f"special_actions.{word}", word, yard=yard, start=_carrying, hp=20)
    own = {f"own-{word}": {"name": "Own", "when": "turn", "character": word} for word in arena.CAST}
    yield _in_yard("core", "set-up", changes={"tactics": own}, only=("opening_hand", "tactics_kept"))
    focus = {"tactics": {"probe": {"effects": [{"do": "impose", "state": "focused"}]}}}
    yield _in_yard("core", "rolls", changes=focus, start=arena.crowd, only=("move_cost", "cover", "focus"))
    yield _in_yard("core", "leaving", start=arena.crowd, only=("crowd",), hp=20)  # nobody falls, so the crowd stays
    yield from (_in_yard(key, key, start=arena.crowd) for key in ("characters.a", "dice.red"))
    yield _in_yard("boards.b", "board", yard={"board": "b", "obstacles": []}, start=arena.crowd)
    for way in get_args(Way):
        scenario = next(s for s in built_in_tree(arena.TITLE)["scenarios"].values() if way in s["scoring"])
        rules = {word: scenario[word] for word in ("site", "contest", "by_turn") if word in scenario}
        yard = rules | {"scoring": {way: 1}, "goal": 99, "board": "b", "obstacles": [], "homes": [[1], [4]]}
        yard |= {"site": "zone"} if "site" in yard else {}
        hp = {"frag-medium": 3, "frag-heavy": 5}.get(way, 2)
        yield _in_yard("scenarios.yard", way, yard=yard, start=_carrying, only=("scoring",), hp=hp, steps=400, seeds=60)


DECK = """
AS AT AL Am A+ B+ Bs
AS A? AX AE A. B. BT
AS AR AZ Am A= C= CL
AS A4 AL As A. C. CR
"""
"""Everything is a step or two from the starts."""
CLOSE = """
AS A+ B+ Bs
AS A4 AT Am
AS A1 A? AE
AS A+ C+ Cm
"""
"""Doors and turrets lie beside the starts."""
BARE = "AS A. A.\nAS A. A.\nAS A. A.\nAS A. A."
NEVER = {"text": "Never.", "tasks": [{"goal": "round", "count": 30}]}
LOOTING = [{"goal": "loot", "count": 2}]
FACTION = {
    "name": "Foes",
    "minions": {"grunt": {"name": "Grunt", "attack": [2, 3, 4], "shield": [3, 4, 5]}},
    "elites": {word: {"name": word, "attack": 2, "shields": [2, 3]} for word in ("boss", "twin")},
    "hazards": {
        "probe": {"name": "Probe", "count": 6},
        "all": {"name": "All", "count": 12, "activate": ["grunt"], "elites": True},
    },
}
PAGE = {
    "name": "Probe",
    "summary": "",
    "stage": 1,
    "faction": "foes",
    "bag": {"low": 6},
    "elites": ["boss"],
    "map": DECK,
    "paragon": NEVER,
    "renegade": NEVER,
}
SQUAD = {
    word: {"name": word, "core": core, "track": 3, "shields": 2, "health": 12}
    for word, core in {"ann": "drone", "bob": "analysis", "cat": "aim", "dan": "rage"}.items()
}
GUNS = {f"gun-{word}": {"name": "Gun", "owner": word, "effect": "attack", "amount": 2, "range": 3} for word in SQUAD}
SPARE = {"spare": {"name": "Spare", "owner": "ann", "effect": "armour", "amount": 1, "box": "locked"}}
LOOT = {
    "kit": {"name": "Kit", "count": 3, "effect": "heal", "amount": 1},
    "cache": {"name": "Cache", "count": 1, "effect": "intel"},
}


def _on_deck(key, label, changes=None, *, page=None, mission="m", **more):
    tree = {"squadmates": SQUAD, "abilities": GUNS | SPARE, "loot": LOOT, "factions": {"foes": FACTION}}
    tree |= {"facts": {word: {"text": word} for word in ("known", "unknown")}, "afterwords": {}}
    tree = merged(tree | {"missions": {"m": PAGE | (page or {})}}, changes or {})
    return Subject("masseffect", key, tree, label, replace=tuple(tree), options={"mission": mission}, players=1, **more)


def _soon(count):
    return {"text": "Soon.", "tasks": [{"goal": "round", "count": count}]}


def _masseffect():
    for effect in get_args(Power):
        ability = {"name": "Probe", "owner": "ann", "effect": effect}
        ability |= {} if effect in ("disable", "door", "hack", "avoid") else {"amount": 1}
        ability |= {"range": 2} if effect in ("attack", "burst") else {}
        ability |= {"die": "none"} if effect == "armour" else {}
        fly = {"name": "Fly", "owner": "ann", "effect": "fly", "die": "move", "amount": 2}
        changes = {
            "abilities": {"probe": ability, "probe-fly": fly},
            "factions": {"foes": {"hazards": {"probe": {"turrets": 3}}}},
        }
        changes["squadmates"] = {word: {"core": "analysis"} for word in ("cat", "dan")}
        yield _on_deck("abilities.probe", effect, changes, page={"map": CLOSE}, kind="effect", seeds=60, steps=150)
    locked = {"name": "Probe", "owner": "ann", "effect": "door", "box": "locked"}
    gift = {"story": [{"text": "", "ability": True}]}
    yield _on_deck("abilities.probe", "locked", {"abilities": {"probe": locked}}, page=gift, only=("requires",))
    for effect in choices(Loot, "effect"):
        token = {"name": "Probe", "count": 9, "effect": effect} | (
            {} if effect == "intel" else {"amount": 1, "range": 1}
        )
        yield _on_deck("loot.probe", effect, {"loot": {"probe": token}}, kind="effect")
    yield _on_deck("squadmates.cat", "squadmate", only=("track", "shields", "health"))
    yield _on_deck("squadmates.cat", "core", only=("core",))
    for key in ("minions.grunt", "elites.boss", "hazards.probe"):
        yield _on_deck(f"factions.foes.{key}", key)
    yield _on_deck("difficulty.normal", "difficulty", page={"renegade": NEVER | {"by_round": 1, "tasks": LOOTING}})
    for goal in get_args(Goal):
        task = {"goal": goal} | {"clear": {"areas": "a"}, "enter": {"areas": "b"}}.get(goal, {})
        page = {"allows": ["turrets", "doors"], "renegade": {"text": "", "tasks": [task]}}
        yield _on_deck(
            "missions.m.renegade.tasks.0",
            goal,
            page=page | (FREIGHT if goal in ("carry", "deliver") else {"map": CROWDED, "elites": ["boss", "twin"]}),
            kind="goal",
            seeds=60,
        )
    steps = {"renegade": {"text": "", "tasks": [{"goal": "round", "count": 3}, {"goal": "hack"}]}}
    yield _on_deck("missions.m.renegade.tasks.1", "steps", page=steps, only=("then",))
    weak = {"squadmates": {word: {"health": 2, "shields": 0} for word in ("bob", "cat", "dan")}}
    issued = merged(FREIGHT, {"cargo": {"box": {"issued": 3, "areas": "a"}}})
    yield _on_deck("missions.m.cargo.box", "cargo", weak, page=issued, seeds=60)
    frail = {"squadmates": {"bob": {"health": 1, "shields": 0}}}
    yield _on_deck("missions.m.renegade", "objective", frail, page={"renegade": NEVER | {"tasks": LOOTING}})
    later = {"missions": {"n": PAGE | {"name": "Next", "stage": 2}}}
    moments = {"start": {}, "task": {"when": {"goal": "round", "count": 2}}, "after": {"after": "renegade"}}
    for (label, moment), drawn in product(moments.items(), (DECK, BARE)):
        page = {"renegade": _soon(3), "leads_to": ["n"], "story": [{"text": "", **moment}]}
        page |= {"map": BARE, "bag": {}, "elites": []} if drawn == BARE else {}
        only = ("spawn", "unlock", "stun", "turrets_off") if drawn == BARE else ()
        yield _on_deck(
            "missions.m.story.0",
            label,
            later,
            page=page,
            mission="campaign",
            only=only,
            leaves_traces=label == "after" or drawn == BARE,
        )
    choice = {"text": "", **moments["task"], "choices": [{"text": ""}]}
    yield _on_deck("missions.m.story.0.choices.0", "choice", page={"story": [choice]})
    told = {"text": "", **moments["task"], "passages": [{"text": "", "speaker": "ann"}, {"text": ""}]}
    opening = {"text": "", "remember": ["known"]}
    absent = {"squadmates": {"eve": SQUAD["dan"] | {"name": "eve"}}}
    yield _on_deck("missions.m.story.1.passages.1", "passage", absent, page={"story": [opening, told]})
    won = {"renegade": _soon(1)}
    yield _on_deck(
        "missions.m",
        "page",
        {"factions": {"others": FACTION}},
        only=("stage", "faction", "bag", "elites", "map", "effort", "allows"),
    )
    yield _on_deck(
        "missions.m",
        "bare",
        page={"map": BARE, "bag": {}, "elites": []},
        only=("bag", "effort", "allows"),
        leaves_traces=True,
    )
    yield _on_deck("missions.m", "arrows", later, page=won, mission="campaign", only=("leads_to",))
    loyal = {word: value for word, value in PAGE.items() if word not in ("paragon", "renegade")}
    loyal |= {"name": "Loyal", "loyalty_of": "bob", "loyalty": _soon(1)}
    prize = {"prize": {"name": "Prize", "owner": "bob", "effect": "door", "box": "loyalty"}}
    changes = merged(later, {"missions": {"l": loyal}, "abilities": prize})
    yield _on_deck("missions.l", "loyalty", changes, mission="l", only=("loyalty_of", "leads_to"))
    epilogues = {"epilogues": {"probe": {"text": "Won.", "won": True, "readiness": 0}}}
    yield _on_deck("epilogues.probe", "epilogue", epilogues, page=won, mission="campaign")


CROWDED = """
AS AT AL Am A+ B+ BT
AS A? AX AE A+ B+ B?
AS AR AZ AX A+ B+ BR
AS A4 AL AE A+ B+ B4
A? AT AR A4 A+ B+ BX
"""
"""Two of everything in area A, and one more in B."""
STORES = """
AS AC AD Am A+ B+ BC
AS AC AD AE A+ B+ BD
AS AC A. Am A+ C+ CC
AS AD A. As A+ C+ C1
"""
FREIGHT = {"map": STORES, "cargo": {"box": {"name": "Box", "areas": "a"}, "far": {"name": "Far", "areas": "c"}}}

SUBJECTS = [*_void(), *_ether3d6(), *_reynoldsworld(), *_aristeia(), *_masseffect()]

VALUES = {
    "Artifact.sums": [[2], [5, 6, 7, 8, 9, 9], []],
    "Energy.head_start": [[0, 2]],
    "Energy.cap": [8],
    "Clock.setbacks": [[50, 50, 50, 50]],
    "Clock.transfer": [20],
    "EfficiencySection.rows": [[[[1, 6]] * 3]],
    "EfficiencySection.rerolls": [4],
    "Stability.rows": [[6, 5]],
    "Housing.columns": [[3, 3, 3]],
    "Rounds.speeds": [[9, 9, 9, 9, 9], [6, 5, 4, 3, 2, 1]],
    "Rounds.systems": [3],
    "Circles.shield": [1],
    "Circles.reactor": [1],
    "FirstColony.bonus": lambda present: [[1] * len(present), [*present, 1]],
    "Map.hexes": lambda present: [present.replace(".", "~")],
    "Map.last_launch": [1],
    "Map.supply_dice": [[20] * 6],
    "Map.colonist_dice": [[20] * 6],
    "Verdict.least": [9999],
    "Scenario.board": ["b"],
    "Scenario.obstacles": [[[2, 0], [-2, 1]]],
    "Scenario.homes": [[[1]]],
    "Scenario.bans": [["Probe"]],
    "Scenario.scoring": lambda present: [dict.fromkeys(present, 2)],
    "Scenario.recovery_draw": [0],
    "Entry.most": [2],
    "SpecialAction.range": [[2, 3]],
    "Board.blocked": [[[2, 0], [-2, 1]]],
    "Die.faces": [["CS"] * 6],
    **{f"Core.{word}": ["red red"] for word in ("cover", "crowd", "focus")},
    **{f"Character.{word}": ["red red"] for word in ("defense", "brawn", "agility")},
    "Character.energy": [3],
    "Ability.owner": ["bob"],
    "Ability.requires": [["spare"]],
    "Ability.amount": [3],
    "Squadmate.core": ["analysis", "drone"],
    **{f"{kind}.tags": [[tag] for tag in get_args(Tag)] for kind in ("Minion", "Elite")},
    "Minion.attack": [[9, 9, 9]],
    "Minion.shield": [[1, 1, 1]],
    "Elite.shields": [[9]],
    "Hazard.activate": [["grunt"], ["grunt", "grunt"]],
    "Task.areas": lambda present: ["a" if present == "b" else "b"],
    "Task.cargo": ["far"],
    "Cargo.areas": ["ab"],
    "Cargo.to": ["b"],
    "Objective.by_round": [1],
    **{f"{kind}.unlock": ["a"] for kind in ("Paragraph", "Consequences", "Passage")},
    **{f"{kind}.loot": ["kit", "cache"] for kind in ("Paragraph", "Consequences", "Passage")},
    **{f"{kind}.remember": [["unknown"]] for kind in ("Paragraph", "Consequences", "Passage")},
    "Paragraph.introduces": [["unknown"]],
    "Passage.speaker": ["eve", "nobody"],
    "Passage.needs": [["won"], ["unknown"]],
    "Passage.unless": [["known"]],
    "Mission.faction": ["others"],
    "Mission.bag": [{"low": 7}],
    "Mission.elites": [["twin"]],
    "Mission.map": lambda present: [present.replace("A.", "A*")],
    "Mission.allows": [["doors"], ["turrets"]],
    "Mission.leads_to": [["n"]],
    "Mission.loyalty_of": ["cat"],
    "Epilogue.readiness": [5],
}
"""For keys whose type does not suggest another value, or where the next number would seldom matter."""

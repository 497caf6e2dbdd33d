"""Small positions for the rule tests: a mission of our own on a drawn map, with the pieces put by hand."""

from functools import cache

import msgspec

from startable.engine import internal
from startable.engine.packs import Pack, apply_packs
from startable.engine.registry import assemble, find_title
from startable.engine.state import State
from startable.engine.steps import NOBODY
from startable.games.masseffect.events import HitByEnemy
from startable.games.masseffect.rules import campaign, dice, turn
from startable.games.masseffect.rules.table import Enemy

TITLE = find_title("masseffect")
MOVE_2, MOVE_3, STANDARD, ENHANCED, EITHER, STAR = range(6)

# Columns b, d, f and h lie half a hex lower. So a column is a straight line, and a row is a chain of neighbours.
ROOM = """
A. A. A. A. A. A. A. AS
A. A. A. A. A. A. A. AS
A. A. A. A. A. A. A. AS
A. A. A. A. A. A. A. AS
A. A. A. A. A. A. A. A.
A. A. A. A. A. A. A. A.
A. A. A. A. A. A. A. A.
"""
NEVER = {"text": "Never.", "tasks": [{"goal": "round", "count": 30}]}

# A faction with round numbers, so that these tests do not depend on the campaign's balance.
FOES = {
    "name": "Test",
    "minions": {
        name: {"name": name, "tags": tags, "attack": [2, 3, 9], "shield": [3, 1, 9]}
        for name, tags in {
            "plain": [],
            "ranged": ["ranged"],
            "rush": ["rush"],
            "react": ["react"],
            "pin": ["pinned"],
        }.items()
    },
    "elites": {"boss": {"name": "Boss", "attack": 4, "shields": [2, 3]}},
    "hazards": {
        "calm": {"name": "Calm", "count": 12},
        **{name: {"name": name, "activate": [name]} for name in ("plain", "ranged", "rush")},
        "both": {"name": "Both", "activate": ["plain", "ranged"]},
        "boss": {"name": "Boss", "elites": True},
        "guns": {"name": "Guns", "turrets": 2},
        "spawn": {"name": "Spawn", "spawn": 1},
        "push": {"name": "Push", "push": 2},
        "pull": {"name": "Pull", "push": -2},
        "escalation": {"name": "Escalation", "count": 3, "escalation": True},
    },
}
SHEETS = {name: {"shields": 3, "health": 7} for name in ("shepard", "garrus", "liara", "tali", "wrex")}


def room(**words):
    """ROOM with some hexes rewritten, as in room(a2="A*"). A letter alone rewrites the area of a whole column."""
    rows = [line.split() for line in ROOM.strip().splitlines()]
    for name, word in sorted(words.items(), key=lambda item: len(item[0])):
        column = ord(name[0]) - ord("a")
        for row in [rows[int(name[1]) - 1]] if name[1:] else rows:
            row[column] = word if name[1:] else word + row[column][1]
    return "\n".join(map(" ".join, rows))


@cache
def _game(page, squad, players):
    changes = {"missions": {"test": msgspec.json.decode(page)}, "factions": {"test": FOES}, "squadmates": SHEETS}
    # Format 1 lets a small position keep keys that it has no use for, such as a bag with nowhere to spawn.
    content = apply_packs(TITLE, [Pack("test", "test", "masseffect", changes, format=1)]).content
    return assemble(TITLE, players, {"mission": "test", "squad": squad}, content)


def game_on(drawn=ROOM, squad="garrus,liara,tali", players=1, **keys):
    page = {"name": "Test", "summary": "", "stage": 1, "faction": "test", "bag": {"low": 5}, "map": drawn}
    return _game(msgspec.json.encode(page | {"paragon": NEVER, "renegade": NEVER} | keys), squad, players)


def position(
    drawn=ROOM, *, pool=("standard",) * 12, foes=None, card="calm", who="shepard", unlocked=(), page=None, **at
):
    """`who` is On Point in round 1 and has rolled `pool`. All stand in column h, unless `at` gives their hexes."""
    game = game_on(drawn, "garrus,liara,wrex" if "wrex" in at else "garrus,liara,tali", **(page or {}))
    table = internal.world(game.new(seed=0))
    box = table.box
    table.progress.unlocked = sorted(box.ability_named[name].index for name in unlocked)
    for mate, start in zip(table.mates, table.land.starts, strict=True):
        mate.cell = table.land.cells[at[mate.sheet.id]] if mate.sheet.id in at else start
        mate.drone = mate.cell if mate.sheet.id == "tali" else mate.drone
        mate.card, mate.due = card_named(table, card if mate.sheet.id == who else "calm"), True
        table.deck.remove(mate.card)
        table.equip(mate)
        if mate.sheet.id == who:
            table.turn = table.on_point = mate.place
    kinds = {kind.id: kind for kind in box.kinds}
    for cell, name in (foes or {}).items():
        kind = kinds.get(f"test.{name}") or kinds[f"test.{name}.low"]
        table.add_enemy(Enemy(kind, 100 + len(table.enemies), table.land.cells[cell]))
    table.round, table.whites_to_place = 1, 3
    table.pool = [pool.count(name) for name in dice.NAMES]
    table.update_visible()
    table.stack[:] = [campaign.Score(NOBODY), turn.NextTurn(NOBODY, 0), turn.Act(0)]
    return State(game, table)


def card_named(table, name):
    return next(card.index for card in table.box.cards if card.id == f"test.{name}")


def change(state, who=None, **values):
    """Sets fields of a squadmate or of the table, and returns the state that results."""
    table = internal.world(state)
    piece = table if who is None else next(mate for mate in table.mates if mate.sheet.id == who)
    for name, value in values.items():
        setattr(piece, name, value)
    return State(state.game, table)


def play(state, *actions, dice=None):
    """`dice` scripts the chance of the last action. Returns the events."""
    events = []
    for number, action in enumerate(actions, start=1):
        events += internal.play(state, state.to_act[0], action, dice if number == len(actions) else None).events
    return events


def opportunity_attacks(events):
    return [event.details for event in events if isinstance(event.details, HitByEnemy) and event.details.opportunity]


def finish_turn(state):
    """Wastes the dice that are left, and resolves the hazard card."""
    if "keep none" in state.legal(0):
        play(state, "keep none", dice=[MOVE_2] * sum(page(state)["pool"].values()))
    while "end turn" not in state.legal(0):
        play(state, next(action for action in state.legal(0) if action.startswith("discard")))
    return play(state, "end turn")


def finish_round(state):
    """Every hazard card that is dealt from now on is a calm one."""
    table, number = internal.world(state), page(state)["round"]
    table.deck.sort(key=lambda card: card == card_named(table, "calm"))
    while not state.over and page(state)["round"] == number and state.view(0)["phase"] in ("keep", "act"):
        finish_turn(state)


def page(state):
    return state.view(0)["mission"]


def mate(state, name="shepard"):
    return next(mate for mate in page(state)["squad"] if mate["id"] == name)


def vitals(state, name="shepard"):
    return mate(state, name)["shields"], mate(state, name)["health"]


def foes(state):
    return {enemy["cell"]: enemy for enemy in page(state)["enemies"]}


def targets(state, action):
    if action not in state.legal(0):
        return set()
    aiming = state.copy()
    aiming.apply(0, action)
    return {option.split()[1] for option in aiming.legal(0) if option != "stop"}

"""Builds small positions of ETHER3D6 Takedown. Dice are written as digits, and a table as its three rows."""

import json
from pathlib import Path

import startable
from startable.engine import internal

SYMBOLS = ("spark", "wave", "core")
RESEARCHED = {"a": "1 2 3", "b": "13 44 4", "c": "15 26 62", "d": "135 246 531"}
JUNK = [1] * 12
SHEET = Path(__file__).with_name("sheet.toml")


def digits(text):
    return [int(digit) for digit in text if digit.isdigit()]


def by_symbol(rows):
    return dict(zip(SYMBOLS, rows, strict=True))


def position(
    stage=2,
    dice="1111 1111 1111",
    players=3,
    rolling=False,
    replication=None,
    efficiency=(0, 0, 0),
    stability=0,
    research=None,
    produced="",
    rounds=1,
    first=0,
    third=0,
    pieces=None,
    sheet=None,
    pack=SHEET,
    **options,
):
    """Everyone is about to place `dice`, or with `rolling` to reroll them. Seat 0 made all marks so far.

    `rounds` counts this one. With two players, `third` runs the third technician.
    """
    game = startable.load("ether3d6", players=players, pack=pack, **options)
    saved = json.loads(game.new(seed=0).to_json())
    research = dict.fromkeys("abcd", "- - -") | (research or (RESEARCHED if stage == 3 else {}))
    boxes = replication or ((0, 0, 0) if stage == 1 else (7, 7, 7))
    saved["pieces"]["sheet"] |= {
        "replication": by_symbol([0] * count for count in boxes),
        "efficiency": by_symbol([0] * count for count in efficiency),
        "stability": [by_symbol([[0]] * 3)] * max(stability, stage == 3),
        "research": {
            housing: by_symbol({"values": digits(row), "seats": [0] * len(digits(row))} for row in rows.split())
            for housing, rows in research.items()
        },
        "produced": dict.fromkeys(produced, 0),
    } | (sheet or {})
    rerolls = max(0, min(efficiency) - 1) * rolling
    saved["pieces"] |= {
        "stage": stage,
        "rounds": [rounds if number == stage else 0 for number in (1, 2, 3, 4)],
        "first": first,
        "setback": {1: 0, 4: 5}.get(stage, 1),
        "transfer_total": options.get("transfer", 15) if stage == 4 else 0,
        "owners": {1: [0, 0, 0], 2: [0, 1, third], 3: [0, 1, 2]}[players],
        "hands": [{"loose": digits(hand), "held": [], "kept": [], "rerolls": rerolls} for hand in dice.split()],
    } | (pieces or {})

    allocation = ("Replicate", "Develop", "Produce", "Transfer")[stage - 1]
    saved["stack"] = [[step, -1, []] for step in ("NextRound", allocation, *["Intention"] * rolling)]
    placing = "PlaceInHaste" if options.get("clock") == "real" else "Place"
    decision = "Reroll" if rolling else "PlaceInSecret" if stage == 1 else placing
    saved["lanes"] = [[[decision, seat, []]] for seat in range(players)]
    if options.get("clock") == "real" and stage > 1:
        saved |= {"alarm": ["Timer", -1, []], "seconds_left": 60 if stage == 4 else 300, "clock_stopped": False}
    return game.from_json(json.dumps(saved))


def play(state, seat, *actions, dice=()):
    """`dice` are the first that the last action rolls. Any others come up 1."""
    for action in actions:
        internal.play(state, seat, action, script=[*dice, *JUNK] if dice else None)
    internal.world(state).chance.script = None
    return state


def laid(table, stage=2, dice=(), **more):
    """The position once the intention table has been filled like this: a row of technicians for each symbol."""
    rows = [digits(row) for row in table.split()]
    owners = {1: [0, 0, 0], 2: [0, 1, more.get("third", 0)], 3: [0, 1, 2]}[more.get("players", 3)]
    hands = [""] * len(set(owners))
    for technician, seat in enumerate(owners):
        # A spare die that differs from the last one keeps that from placing itself.
        hands[seat] += "".join(str(row[technician]) for row in rows) + str(rows[2][technician] % 6 + 1)
    state = position(stage, " ".join(hands), **more)
    for symbol, row in zip(SYMBOLS, rows, strict=True):
        for technician, face in enumerate(row):
            last = (symbol, technician) == ("core", 2)
            play(state, owners[technician], f"place {symbol} {face}", dice=dice if last else ())
    return state


def sheet(state):
    return state.view(None)["sheet"]


def phase(state):
    view = state.view(None)
    return view["stage"], view["phase"]


def everyone(state, action, dice=()):
    for seat in state.to_act:
        play(state, seat, action, dice=dice)
    return state


def offered(state, verb, seat=0):
    """What follows `verb` in each legal action that starts with it."""
    return {action.removeprefix(f"{verb} ") for action in state.legal(seat) if action.startswith(f"{verb} ")}


def dawdle(state, until):
    """Plays on, achieving as little as the rules allow."""
    while not until(state):
        seat = state.to_act[0]
        legal = state.legal(seat)
        idle = [action for action in ("pass", "decline", "keep", "keep improving") if action in legal]
        state.apply(seat, (idle or legal)[0])
    return state

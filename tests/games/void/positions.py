"""Builds small positions of The Void. Cards are written as a kind and, if it matters, exits: "bend ne"."""

import json

import startable
from startable.engine import internal

CELLS = [f"{column}{row}" for row in range(1, 8) for column in "abcdefg"]
USUAL_EXITS = {"tee": "esw", "straight": "ns", "bend": "ne"}
DECK = {"bend": 17, "straight": 15, "tee": 10, "cross": 7, "cloud": 3, "mist": 6, "pit": 5, "water": 7, "boulders": 4}
QUIET_ARTIFACTS = ["teleporter", "gm", "pds", "filter"]  # none of them wakes on 1 and 2


def _card(text):
    kind, _, exits = text.partition(" ")
    return [kind, exits or USUAL_EXITS.get(kind, "nesw")]


def _bits(cells):
    return sum(1 << CELLS.index(cell) for cell in cells)


def position(
    pawn="outside",
    energy=10,
    up=None,
    hidden=None,
    hand=("bend", "straight", "tee"),
    rivals=("outside",),
    rival_energy=0,
    artifact=None,
    roll=None,
    round=1,
    first=0,
    **options,
):
    """Seat 0 is taking actions. With `roll`, it has `energy` before rolling those dice.

    Pawns stand on face-up crossings unless `up` says otherwise.
    """
    game = startable.load("void", players=1 + len(rivals), **options)
    saved = json.loads(game.new(seed=0).to_json())
    pieces = saved["pieces"]
    pawns = [pawn, *rivals]
    up = {cell: "cross" for cell in pawns if cell != "outside"} | (up or {})
    placed = {cell: _card(text) for cell, text in (up | (hidden or {})).items()}

    spare = [kind for kind, count in DECK.items() for _ in range(count)]
    for kind in [*hand, *(kind for kind, _ in placed.values())]:
        spare.remove(kind)
    placed["d4"] = ["technology", "nesw"]
    pieces["cards"] = [placed.get(cell) or _card(spare.pop(0)) for cell in CELLS]
    pieces["face_up"] = _bits([*up, "d4"])
    pieces["dealt"] = _bits(set(CELLS) - {*up, "d4"})
    artifacts = [artifact or "teleporter"]
    artifacts += [other for other in QUIET_ARTIFACTS if other not in artifacts]
    for seat, explorer in enumerate(pieces["explorers"]):
        explorer.update(cell=pawns[seat], energy=rival_energy if seat else energy, artifact=artifacts[seat])
        explorer.update(hand=[spare.pop() for _ in range(3)] if seat else list(hand), rolls=0, wakings=0)
    pieces.update(pile=spare, first=first, turn=0, charges=0, round=round)
    saved["stack"] = [["TakeActions", 0, []]]
    if roll is None:
        return game.from_json(json.dumps(saved))

    # The seat before lays a card in a far corner, which passes the turn to seat 0.
    last = len(rivals)
    saved["stack"] = [["PassTurn", last, []], ["ChooseCard", last, [CELLS.index("a7")]]]
    state = game.from_json(json.dumps(saved))
    internal.play(state, last, state.legal(last)[0], script=list(roll))
    return state


def play(state, *actions, dice=(1, 2)):
    """Each action is taken by the seat that is due. Any turn that begins rolls `dice`."""
    for action in actions:
        internal.play(state, state.to_act[0], action, script=list(dice))
    return state


def pass_turn(state, where="g4", dice=(1, 2)):
    seat = state.to_act[0]
    if "end" in state.legal(seat):
        play(state, "end")
    play(state, f"lay {where}")
    return play(state, state.legal(seat)[0], dice=dice)


def explorer(state, seat=0):
    """Where a pawn is, and its energy."""
    seen = state.view(None)["explorers"][seat]
    return seen["cell"], seen["energy"]


def card(state, cell, seat=None):
    """The card as that seat knows it, or None."""
    seen = state.view(seat)["board"][cell]["card"]
    return seen and f"{seen['kind']} {seen['exits']}".removesuffix(" nesw")


def face_up(state, cell):
    return state.view(None)["board"][cell]["face_up"]


def offered(state, verb, seat=0):
    """What follows `verb` in each legal action that starts with it."""
    return {action.removeprefix(f"{verb} ") for action in state.legal(seat) if action.startswith(f"{verb} ")}

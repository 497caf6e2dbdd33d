"""Bots for The Void that each change one habit of `search` and borrow the rest. None should beat it.

python benchmarks/yardstick.py void --base same --bot benchmarks/void_habits.py:habit=undo

- `undo` lays on the leading rival's route whenever a card of its hand can make that dearer.
- `dash` pays only for steps until a mean roll would waste energy, or the centre is in reach.
- `blind` calls every bluff: it discovers a card beside it rather than survey it.
"""

from typing import cast

from habits import HabitBot, Usual

from startable import State
from startable.engine import internal
from startable.games.void.judgement.costs import MEAN_ROLL, ONE_ENERGY
from startable.games.void.judgement.race import Race
from startable.games.void.judgement.search import VoidSearchGuide
from startable.games.void.rules import grid, moves
from startable.games.void.rules.knowledge import phase_of
from startable.games.void.rules.table import Table


def _table(state: State) -> Table:
    return cast(Table, internal.world(state))


def _race(state: State, seat: int) -> Race:
    guide = cast(VoidSearchGuide, internal.judgement(state.game))
    return Race(guide.policy.model, _table(state), seat)


def undo(state: State, seat: int, usual: Usual) -> str:
    table = _table(state)
    if phase_of(table) != "lay":
        return usual()
    race, legal = _race(state, seat), state.legal(seat)
    route = race.routes[max((rival for rival in range(table.players) if rival != seat), key=race.share)]
    costs = {
        moves.LAY_AT[cell]: max(
            route.cost_with(cell, route.cost_map.cost_at(cell, card, grid.has(table.face_up, cell)))
            for card in table.cards_in_hand(seat)
        )
        for cell in route.cells
        if moves.LAY_AT[cell] in legal
    }
    return max(costs, key=costs.__getitem__) if costs and max(costs.values()) > route.cost else usual()


def dash(state: State, seat: int, usual: Usual) -> str:
    table = _table(state)
    if phase_of(table) != "act" or table.charges:
        return usual()
    energy = table.explorers[seat].energy
    if energy + MEAN_ROLL > table.box.energy_cap or _race(state, seat).routes[seat].cost <= energy * ONE_ENERGY:
        return usual()
    action = usual()
    return action if moves.MOVES[action].verb == moves.ADVANCE else moves.END_ACTIONS


def blind(state: State, seat: int, usual: Usual) -> str:
    action = usual()
    discovery = action.replace("survey", "discover")
    return discovery if discovery in state.legal(seat) else action


_HABITS = {"undo": undo, "dash": dash, "blind": blind}


class Bot(HabitBot):
    habits = _HABITS

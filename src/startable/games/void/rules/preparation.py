"""Setting up a game."""

from startable.engine.chance import DEAL
from startable.engine.world import emit
from startable.games.void import events
from startable.games.void.rules import grid
from startable.games.void.rules.box import TECHNOLOGY, card_of
from startable.games.void.rules.table import Explorer, Table
from startable.games.void.rules.turn import RollForEnergy


def turned_at_random(table: Table, kind: int) -> int:
    orientations = table.box.kinds[kind].orientations
    # Every card draws a number, so that a pack that changes one card leaves the others lying as they did.
    return card_of(kind, orientations[table.chance.between(DEAL, 0, grid.SIDES - 1) % len(orientations)])


def prepare(table: Table) -> None:
    box = table.box
    table.first = table.chance.between(DEAL, 0, box.players - 1)
    artifacts = list(range(len(box.artifacts)))
    table.chance.shuffle(DEAL, artifacts)

    pile = box.deck.copy()
    table.chance.shuffle(DEAL, pile)
    for cell in range(grid.CELLS):
        centre = cell == grid.CENTRE
        table.cards.append(card_of(TECHNOLOGY, grid.ALL_EXITS) if centre else turned_at_random(table, pile.pop()))
    table.face_up = 1 << grid.CENTRE
    table.dealt = table.hidden()
    table.dealt_discoveries = [0] * len(box.kinds)

    for seat, corner in enumerate(box.corners):
        hand = sorted([pile.pop() for _ in range(box.hand_size)])
        explorer = Explorer(corner, box.artifacts[artifacts.pop()], hand)
        explorer.energy = box.starting_energy + box.head_starts[(seat - table.first) % box.players]
        table.explorers.append(explorer)
    table.pile = pile

    emit(table, events.GoFirst(table.first))
    table.push(RollForEnergy(table.first))

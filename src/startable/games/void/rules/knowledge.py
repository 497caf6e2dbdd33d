"""What a seat knows: builds its view, and deals the cards that it has not seen again at random."""

from typing import Final

from startable.engine.chance import DEAL
from startable.games.void.rules import discovery, grid, laying, reshuffling, turn
from startable.games.void.rules.box import TECHNOLOGY, kind_of
from startable.games.void.rules.preparation import turned_at_random
from startable.games.void.rules.table import SEEN_BY_ALL, CellDecision, Table
from startable.games.void.view import CardView, CellView, ExplorerView, Phase, View

_PHASES: Final[dict[object, Phase]] = {
    turn.TakeActions: "act",
    discovery.ChooseFlip: "orient",
    discovery.UseFilter: "hazard",
    discovery.HideCard: "hide",
    laying.ChooseCell: "lay",
    laying.ChooseCard: "place",
}


def phase_of(table: Table) -> Phase:
    return _PHASES[type(table.stack[-1])] if table.stack else "over"


def focus_of(table: Table) -> int:
    """The cell that the pending decision is about, or OUTSIDE."""
    step = table.stack[-1] if table.stack else None
    return step.cell if isinstance(step, CellDecision) else grid.OUTSIDE


def ends_turn(table: Table) -> bool:
    """Whether the pending decision is about the card that ends a turn, rather than an artifact's extra one."""
    return len(table.stack) > 1 and isinstance(table.stack[-2], turn.PassTurn)


def _saw_discard(table: Table, seat: int | None, place: int) -> bool:
    seen = table.discards_seen[place]
    return seen == SEEN_BY_ALL or (seat is not None and grid.has(seen, seat))


def view(table: Table, seat: int | None) -> View:
    kinds = table.box.kinds
    focus = focus_of(table)
    discards = [kind for place, kind in enumerate(table.discards) if _saw_discard(table, seat, place)]
    return View(
        seat=seat,
        round=table.round,
        round_limit=table.box.round_limit,
        first_player=table.first,
        turn=table.turn,
        phase=phase_of(table),
        focus=None if focus == grid.OUTSIDE else grid.NAMES[focus],
        dice=list(table.dice),
        charges=table.charges,
        explorers=[
            ExplorerView(grid.name_of(e.cell), grid.NAMES[e.corner], e.energy, e.artifact.id, len(e.hand))
            for e in table.explorers
        ],
        board=_board(table, seat),
        hand=[] if seat is None else [kinds[kind].id for kind in table.explorers[seat].hand],
        pile_size=len(table.pile),
        discard_size=len(table.discards),
        known_discards=[kinds[kind].id for kind in discards],
        reshuffled=[kinds[kind].id for kind in reshuffling.recalled(table, seat)],
        ending=table.ending,
        winners=list(table.winners),
    )


def _board(table: Table, seat: int | None) -> dict[str, CellView]:
    known, marked = table.known_to(seat), 0
    for explorer in table.explorers:
        marked |= explorer.surveyed | explorer.laid
    board = {name: CellView(False, None, [], None, False) for name in grid.NAMES}
    for cell in grid.members(known | marked):
        board[grid.NAMES[cell]] = _cell_view(table, cell, grid.has(known, cell))
    return board


def _cell_view(table: Table, cell: int, known: bool) -> CellView:
    card = CardView(table.kind_at(cell).id, grid.EXIT_NAMES[table.exits_at(cell)]) if known else None
    surveyed_by: list[int] = []
    laid_by: int | None = None
    for seat, explorer in enumerate(table.explorers):
        if grid.has(explorer.surveyed, cell):
            surveyed_by.append(seat)
        if grid.has(explorer.laid, cell):
            laid_by = seat
    return CellView(grid.has(table.face_up, cell), card, surveyed_by, laid_by, grid.has(table.remembered, cell))


def unseen_counts(table: Table, seat: int | None) -> list[int]:
    """For each kind, how many cards there are whose place `seat` does not know."""
    counts = table.box.counts.copy()
    for cell in grid.members(table.known_to(seat)):
        counts[kind_of(table.cards[cell])] -= 1
    for place, kind in enumerate(table.discards):
        if _saw_discard(table, seat, place):
            counts[kind] -= 1
    if seat is not None:
        for kind in table.explorers[seat].hand:
            counts[kind] -= 1
    counts[TECHNOLOGY] = 0
    return counts


def dealt_counts(table: Table, seat: int | None) -> list[int]:
    """For each kind, the unseen cards that may have lain on the grid since the set-up, for all that `seat` knows."""
    counts = unseen_counts(table, seat)
    for kind in reshuffling.recalled(table, seat):
        counts[kind] -= 1
    return counts


def redeal(table: Table, seat: int | None) -> None:
    pool: list[int] = []
    for kind, count in enumerate(dealt_counts(table, seat)):
        pool.extend([kind] * count)
    table.chance.shuffle(DEAL, pool)
    unknown = grid.EVERY_CELL & ~table.known_to(seat)
    for cell in grid.members(unknown & table.dealt):
        table.cards[cell] = turned_at_random(table, pool.pop())
    if table.reshuffled:
        pool.extend(reshuffling.recalled(table, seat))
        table.chance.shuffle(DEAL, pool)
        reshuffling.forget_others(table, seat)
    for cell in grid.members(unknown & ~table.dealt):
        table.cards[cell] = turned_at_random(table, pool.pop())
    for other, explorer in enumerate(table.explorers):
        if other != seat:
            explorer.hand = sorted([pool.pop() for _ in explorer.hand])
    for place in range(len(table.discards)):
        if not _saw_discard(table, seat, place):
            table.discards[place] = pool.pop()
    table.pile = pool

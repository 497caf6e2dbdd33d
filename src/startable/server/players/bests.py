"""A player's best results in games that they played alone or among bots."""

from functools import partial

from startable.server.clock import Clock
from startable.server.replays import results
from startable.server.tables.milestones import Milestone
from startable.store import best_results
from startable.store.best_results import Best
from startable.store.rows import Query
from startable.store.store import Store


def record(clock: Clock, milestone: Milestone) -> Query[None] | None:
    """Offers a game's result to its player, when it ends or when a finished game becomes theirs."""
    position = milestone.after
    if not position.state.over or not (milestone.ended or milestone.changed_players):
        return None
    for number, seat in enumerate(position.meta.seats):
        if seat.player and (entry := results.entry(milestone.row, position, number)) and not entry.obstacle:
            best_id, now = best_results.id_of(entry.key), clock.wall_time()
            result = Best(best_id, entry.game, entry.terms, entry.rank, entry.words, milestone.row.id, now)
            return partial(best_results.offer, player_id=seat.player, results=[result])
    return None


async def of_player(store: Store, player: str) -> list[Best]:
    """By game, and then the latest first."""
    return await store.read(best_results.of_player, player)


async def standing(store: Store, player: str, table_id: str, entry: results.Entry) -> tuple[str, str]:
    """How a game's result compares with its player's best: a badge, and a sentence."""
    if entry.obstacle:
        return "", f"Not counted toward your best: {entry.obstacle}."
    best = await store.read(best_results.find, player, best_results.id_of(entry.key))
    if best is None:
        return "", ""
    if best.table_id != table_id:
        return "", "That equals your best." if entry.rank == best.rank else f"Your best: {best.words}."
    if best.beaten is None:
        return "Your first result", f"{best.words}."
    return "A new best", f"{best.words}. Before: {best.beaten}."

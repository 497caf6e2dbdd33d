"""What everyone must know about a game to judge its result. It is shown for as long as the table lasts."""

from startable.kit.drawing.phrases import counted
from startable.server.tables.meta import BOT_SUFFIX, TableMeta


def disclosures(meta: TableMeta) -> list[str]:
    found = []
    for seat in sorted({holder.seat for holder in meta.former_holders if not holder.bot}):
        names = [holder.name + BOT_SUFFIX * holder.bot for holder in meta.former_holders if holder.seat == seat]
        if not meta.seats[seat].open:
            names.append(meta.seats[seat].label)
        if len(names) > 1:
            found.append(f"Seat {seat + 1} has changed hands: {', then '.join(names)}. Each could see its secrets.")
    for seat, moves in sorted(meta.bot_failures.items()):
        found.append(f"The bot in seat {seat + 1} failed on {counted(moves, 'move')}, which another bot made for it.")
    return found

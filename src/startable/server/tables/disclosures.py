"""What everyone must know about a game to judge its result. It is shown for as long as the table lasts."""

from startable.kit.drawing.phrases import counted
from startable.server.tables.meta import BOT_SUFFIX, Seat, TableMeta


def disclosures(meta: TableMeta) -> list[str]:
    found = []
    for seat in sorted({holder.seat for holder in meta.former_holders if not holder.bot}):
        names = [holder.name + BOT_SUFFIX * holder.bot for holder in meta.former_holders if holder.seat == seat]
        if not meta.seats[seat].open:
            names.append(meta.seats[seat].label)
        if len(names) > 1 + len(meta.seats[seat].let_in_by):
            found.append(f"Seat {seat + 1} has changed hands: {', then '.join(names)}. Each could see its secrets.")
    has_company = sum(each.open or each.token_hash is not None for each in meta.seats) > 1
    found += [sentence for each in meta.seats for sentence in _taken_over(each, has_company)]
    for seat, moves in sorted(meta.bot_failures.items()):
        found.append(f"The bot in seat {seat + 1} failed on {counted(moves, 'move')}, which another bot made for it.")
    return found


def _taken_over(seat: Seat, has_company: bool) -> list[str]:
    """Someone who plays alone is not told again and again that they have moved their own seat."""
    found = []
    if seat.let_in_by:
        who = ", and again by ".join(seat.let_in_by)
        found.append(f"{seat.name}'s seat, with its secrets, went to someone who asked for it, let in by {who}.")
    if seat.moves and has_company:
        often = f" {seat.moves} times" if seat.moves > 1 else ""
        found.append(f"{seat.name}'s seat, with its secrets, has moved to another device{often}.")
    return found

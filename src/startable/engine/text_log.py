"""A game's log as plain text, from a record or from a seed and the moves."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from startable.engine import internal, records
from startable.engine.errors import BadInput, IllegalAction, quote
from startable.engine.game import Game
from startable.engine.holders import MAX_FORMER_HOLDERS, names_at
from startable.engine.journal import EVERYONE
from startable.engine.narration import plain_lines
from startable.engine.record_files import LONGEST_NAME, printable, read_bytes, shown_names, unzipped
from startable.engine.records import Line
from startable.engine.registry import find_title
from startable.engine.state import whole_number

ALL = "all"
_LONGEST_LINE = 4000

Move = tuple[int, str] | float
"""A seat and its action, or the seconds that passed."""


def game_log(game: Game, seed: int, moves: Iterable[Move], seat: int | str | None = None) -> str:
    """The log of `game.new(seed)` after these moves, as `seat` reads it: a number, "all", or None for a spectator."""
    readers = _readers(seat, game.players)
    state, journal = internal.deal(game, whole_number("seed", seed))
    events = journal.events
    for number, move in enumerate(moves):
        if isinstance(move, int | float):
            events += internal.advance(state, move).events
        elif isinstance(move, tuple | list) and len(move) == 2:
            try:
                events += internal.play(state, *move).events
            except IllegalAction as error:
                raise IllegalAction(f"Move {number}: {error}") from None
        else:
            raise BadInput(f"A move is a seat and its action, or a number of seconds, not {quote(move)}.")
    names = [f"Seat {each}" for each in range(game.players)]
    return "\n".join(_written(plain_lines(internal.artist(game), events), readers, names))


def record_log(path: str | os.PathLike[str], seat: int | str | None = None) -> str:
    """The log in a record's file, as `seat` reads it: a number, "all", or None for a spectator."""
    try:
        data = read_bytes(Path(os.path.expanduser(path)))  # noqa: PTH111 - this one never raises
        return "\n".join(_recorded(records.read(unzipped(data, records.MAX_BYTES)), seat))
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None


def _recorded(record: records.Record, seat: int | str | None) -> Iterator[str]:
    players, former = len(record.names), record.former_holders
    if (
        players not in find_title(record.game).player_counts
        or len(former) > MAX_FORMER_HOLDERS * players
        or not all(0 <= holder.seat < players for holder in former)
    ):
        raise BadInput("The record is damaged: its names do not fit its seats.")
    readers, names = _readers(seat, players), shown_names(record)
    for number, step in enumerate(record.steps):
        then = [printable(name, LONGEST_NAME) for name in names_at(number, names, former)]
        yield from _written(step.lines, readers, then)
    if missing := sum(not len(step.state) and not step.lines for step in record.steps):
        yield f"(The record keeps no log for {missing:,} of its {len(record.steps):,} steps.)"


def _readers(seat: int | str | None, players: int) -> Sequence[int]:
    """The seats whose secret lines are shown."""
    if seat is None:
        return ()
    if seat == ALL:
        return range(players)
    if isinstance(seat, str) or not 0 <= whole_number("seat", seat) < players:
        raise BadInput(f"There is no seat {quote(seat)}: the seats are 0 to {players - 1}, or {ALL!r}.")
    return (seat,)


def _written(lines: Iterable[Line], readers: Sequence[int], names: Sequence[str]) -> Iterator[str]:
    for line in lines:
        if line.words and (line.audience == EVERYONE or line.audience in readers):
            if not all(isinstance(word, str) or 0 <= word < len(names) for word in line.words):
                raise BadInput("The log names a seat that is not at the table.")
            text = "".join(word if isinstance(word, str) else names[word] for word in line.words)
            mark = "[chat] " if line.said else "" if line.audience == EVERYONE else f"[only {names[line.audience]}] "
            yield mark + printable(text, _LONGEST_LINE)

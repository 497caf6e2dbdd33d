"""Holds what the database has against what the players were told, and against the rules."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import msgspec
import sqlalchemy as sa

from startable import Game, IllegalAction
from startable.server.tables.meta import TableMeta
from startable.store.rows import StepRow
from startable.store.schema import steps

from . import stored
from .regulars import Receipt

LOST, DOUBLED, GAP, BROKEN, HASTY = "lost", "doubled", "gap", "against the rules", "clock ran too fast"
_CLOCK_SLACK = 1.0

_read_ledger = msgspec.json.Decoder(TableMeta).decode


@dataclass
class Findings:
    faults: list[tuple[str, str]] = field(default_factory=list)
    """Each a kind, and where."""
    seen: Counter[str] = field(default_factory=Counter)
    """What was checked, to show that the run had some of everything."""


def check(connection: sa.Connection, table_ids: Sequence[str], receipts: Sequence[Receipt]) -> Findings:
    findings = Findings()
    by_table: dict[str, list[Receipt]] = defaultdict(list)
    for receipt in receipts:
        by_table[receipt.table].append(receipt)
    findings.faults += [(LOST, f"{table_id}: the whole table") for table_id in by_table.keys() - set(table_ids)]
    for table_id in table_ids:
        rows, times = stored.history(connection, table_id), stored.times(connection, table_id)
        game, seed = stored.game_and_seed(connection, table_id)
        faults = [*_miscounted(rows, by_table[table_id]), *_unsound(game, seed, rows), *_hasty(rows, times)]
        findings.faults += [(kind, f"{table_id} ({game.id}): {where}") for kind, where in faults]
        findings.seen.update(_sorts(rows, times, by_table[table_id]))
    return findings


def _miscounted(rows: Sequence[StepRow], receipts: Sequence[Receipt]) -> Iterator[tuple[str, str]]:
    actions = [row for row in rows if row.kind == "action"]
    kept = {(row.seat, row.prompt, row.text) for row in actions}
    for receipt in receipts:
        if (receipt.seat, receipt.prompt, receipt.action) not in kept:
            yield LOST, f"seat {receipt.seat}'s {receipt.action!r} for {receipt.prompt}"
    for prompt, count in Counter(row.prompt for row in actions).items():
        if count > 1:
            yield DOUBLED, f"{prompt} has {count} answers"


def _unsound(game: Game, seed: int, rows: Sequence[StepRow]) -> Iterator[tuple[str, str]]:
    """Plays the game again from its seed. Nobody in these games undoes or resigns, so no command changes the state."""
    state = game.new(seed)
    for number, row in enumerate(rows):
        if row.step != number:
            yield GAP, f"step {number} is missing"
            return
        state.advance(row.seconds)
        try:
            if row.kind == "action":
                state.apply(row.seat, row.text)
                before = _read_ledger(rows[number - 1].ledger)
                if row.seat is None or before.paused or row.prompt != before.prompts[row.seat]:
                    raise IllegalAction("It answers no open prompt.")
        except IllegalAction as error:
            yield BROKEN, f"step {number}: {error}"
            return
        if not _same_state(state.to_json().encode(), row.state):
            yield BROKEN, f"step {number} does not follow from the one before"
            return


def _same_state(one: bytes, other: bytes) -> bool:
    if one == other:
        return True
    first, second = msgspec.json.decode(one), msgspec.json.decode(other)
    return math.isclose(first.pop("seconds_left"), second.pop("seconds_left"), abs_tol=1e-6) and first == second


def _hasty(rows: Sequence[StepRow], times: dict[int, float]) -> Iterator[tuple[str, str]]:
    """A clock that two servers ran would count more time than there was."""
    counted, passed = sum(row.seconds for row in rows), max(times.values()) - min(times.values())
    if counted > passed + _CLOCK_SLACK:
        yield HASTY, f"{counted:.1f} seconds in {passed:.1f}"


def _sorts(rows: Sequence[StepRow], times: dict[int, float], receipts: Sequence[Receipt]) -> Iterator[str]:
    repeats = {receipt.prompt: receipt.repeated_at for receipt in receipts if receipt.repeated_at}
    for row in rows:
        yield "steps"
        if row.seconds:
            yield "steps on a running clock"
        if row.text == "pause" and row.seat is None:
            yield "pauses after a crash"
        if row.kind == "action" and row.seat is not None and row.prompt is not None:
            meta = _read_ledger(row.ledger)
            if meta.seats[row.seat].bot:
                yield "moves by bots"
            if sum(map(bool, meta.prompts)) > 1:
                yield "moves that left several seats due"
            if row.prompt in repeats:
                stored_first = times[row.step] < repeats[row.prompt]
                yield "repeats of a move that was stored" if stored_first else "repeats of a move that was not"


def planted_faults_missed(engine: sa.Engine, receipts: Sequence[Receipt]) -> list[str]:
    """Plants a loss and a double, each in a transaction that is rolled back, and names those that `check` misses."""
    receipt = receipts[-1]
    its = [each for each in receipts if each.table == receipt.table]
    here = steps.c.table_id == receipt.table
    missed = []
    for kind in (LOST, DOUBLED):
        with engine.connect() as connection:
            row = connection.execute(steps.select().where(here, steps.c.prompt == receipt.prompt)).mappings().first()
            if row is not None and kind == LOST:  # with all that followed, so that it leaves no gap
                connection.execute(steps.delete().where(here, steps.c.step >= row["step"]))
            elif row is not None:
                after = stored.last_step(connection, receipt.table) + 1
                connection.execute(steps.insert().values({**row, "step": after}))
            if kind not in dict(check(connection, [receipt.table], its).faults):
                missed.append(kind)
            connection.rollback()
    return missed

"""What the lab can learn from a finished game of ETHER3D6 Takedown."""

from startable.engine.result import Tally
from startable.games.ether3d6.rules.box import (
    HOUSINGS,
    OUTCOME_1,
    OUTCOME_2,
    OUTCOME_3,
    PRODUCTION,
    REPLICATION,
    SYMBOLS,
    TRANSFER,
    TRANSFER_CARDS,
)
from startable.games.ether3d6.rules.table import Table

ENDINGS = (OUTCOME_1, OUTCOME_2, OUTCOME_3)
_STAGES = range(REPLICATION, TRANSFER + 1)
POINTS = {OUTCOME_1: 20, OUTCOME_2: 10, OUTCOME_3: 0}
_REPLICATION_SHARE, _DEVELOPMENT_SHARE, _PRODUCTION_SHARE = 20, 40, 40
"""Each stage's share of the whole work, in per cent. The clock starts after the first."""

NAMES = [
    "rounds",
    *(f"rounds.stage{stage}" for stage in _STAGES),
    "stage3_start",
    "rerolls",
    "stability",
    "housings",
    "match_rate",
    "check_rate",
    *(f"transfer_rate.{total}" for total in TRANSFER_CARDS),
    *ENDINGS,
]


def scores(table: Table) -> list[int]:
    """Each seat's score. The team's outcome outweighs all four awards, which count only in outcome 1."""
    points = POINTS.get(table.ending or "", 0)
    return [points + (table.awards.count(seat) if table.ending == OUTCOME_1 else 0) for seat in range(table.players)]


def work_done(table: Table) -> float:
    """In per cent of what the full win needs: every replication box, all research, a stable row and four housings."""
    sheet, box = table.sheet, table.box
    replicated = sum(map(len, sheet.replication)) / (SYMBOLS * box.replication_boxes)
    developed = (sum(map(len, sheet.research)) + bool(sheet.stability)) / (sum(box.columns) + 1)
    produced = 1 - len(sheet.unproduced()) / HOUSINGS
    return _REPLICATION_SHARE * replicated + _DEVELOPMENT_SHARE * developed + _PRODUCTION_SHARE * produced


def measure(table: Table, tally: Tally) -> None:
    sheet = table.sheet
    produced = HOUSINGS - len(sheet.unproduced())
    tally.amount("rounds", sum(table.rounds) - table.rounds_in(REPLICATION))
    for stage in _STAGES:
        if table.rounds_in(stage):
            tally.amount(f"rounds.stage{stage}", table.rounds_in(stage))
    if table.production_start >= 0:
        tally.amount("stage3_start", table.production_start)
    tally.amount("rerolls", sheet.rerolls())
    if sheet.stability:
        tally.amount("stability", sheet.stability_value())
    tally.amount("housings", produced)
    tally.share("match_rate", table.checks, table.rounds_in(PRODUCTION))
    tally.share("check_rate", produced, table.checks)
    if table.stage == TRANSFER:
        tally.share(f"transfer_rate.{table.transfer_total}", int(table.ending == OUTCOME_2), 1)
    for ending in ENDINGS:
        tally.share(ending, int(table.ending == ending), 1)

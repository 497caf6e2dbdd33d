"""Stage 4: each symbol's three dice must reach the card's total once."""

from startable.engine.steps import NOBODY, Step
from startable.games.ether3d6.rules.box import OUTCOME_2
from startable.games.ether3d6.rules.table import Table


class Transfer(Step[Table]):
    def run(self, table: Table) -> None:
        sheet = table.sheet
        table.note_round()
        reached = [symbol for symbol in sheet.untransferred() if sum(table.bench.row(symbol)) >= table.transfer_total]
        for symbol in reached:
            sheet.transferred[symbol] = sum(table.bench.row(symbol))
        table.tell("transfer", NOBODY, *reached)
        if not sheet.untransferred():
            table.tell("outcome", NOBODY, 2)
            table.finish(OUTCOME_2, list(range(table.players)))

"""What the lab can learn from a finished game of Reynoldsworld. Amounts are means over the seats."""

from statistics import fmean

from startable.engine.result import Tally
from startable.games.reynoldsworld.rules import hull
from startable.games.reynoldsworld.rules.box import Box
from startable.games.reynoldsworld.rules.table import Table


def names(box: Box) -> list[str]:
    bands = range(1, len(box.bands) + 1) if box.players == 1 else ()
    amounts = ["score", "launch_round", "meltdowns", "holds_lost", "first_colony", "deliveries"]
    return amounts + [f"band.{band}" for band in bands]


def measure(table: Table, tally: Tally) -> None:
    sheets = table.sheets
    tally.amount("score", fmean(map(table.score, sheets)))
    if launches := [sheet.launch_round for sheet in sheets if sheet.launched()]:
        tally.amount("launch_round", fmean(launches))
    tally.amount("meltdowns", fmean(sheet.meltdowns for sheet in sheets))
    tally.amount("holds_lost", fmean(hull.count(sheet.ship.holds & sheet.ship.lost) for sheet in sheets))
    tally.amount("first_colony", fmean(map(table.first_colony, sheets)))
    tally.amount("deliveries", fmean(sum(v.colonists + v.supplies > 0 for v in sheet.visits) for sheet in sheets))
    if table.players == 1:
        earned = table.box.band(table.score(sheets[0]))
        for band in range(1, len(table.box.bands) + 1):
            tally.share(f"band.{band}", band == earned, 1)

"""The features from which the chance of winning among rivals is learned: how each seat's forecast compares."""

import math
from typing import Final

from startable.engine.features import Names, Row
from startable.games.reynoldsworld.judgement.learned_outlook import LeafForecasts, Outlook
from startable.games.reynoldsworld.rules.box import Box
from startable.games.reynoldsworld.rules.table import TRAVEL, Table

_TERMS: Final = ("log-odds", "lead", "lead in points scored")
_MIN_SPREAD: Final = 1.0
_SPREAD_A_ROOT: Final = 0.5
"""A lead's unit grows with the root of the points that are still to be earned, as their spread does."""


def is_race_leaf(table: Table) -> bool:
    """Whether all building is over, and every ship is about to begin its move."""
    if table.phase != TRAVEL:
        return False
    for seat, sheet in enumerate(table.sheets):
        if not sheet.launched():
            if table.round <= table.box.last_launch:
                return False
        elif sheet.flown or not table.lanes[seat]:
            return False
    return True


class RaceDescriber:
    def __init__(self, box: Box, names: Names) -> None:
        self._forecasts = LeafForecasts(box)
        self._players = names.block(f"among {box.players}", ("any", "log-odds"))
        self._terms = names.block("race", _TERMS)
        self._by_round = names.block("log-odds in round", range(box.rounds + 1))

    def describe(self, table: Table, seat: int, row: Row) -> None:
        forecast = self._forecasts.of(table)
        scores = [float(table.score(sheet)) for sheet in table.sheets]
        to_come = [Outlook(forecast, table, sheet).course.worth if sheet.launched() else 0.0 for sheet in table.sheets]
        leads: list[float] = []
        least, scored = math.inf, 0.0
        for rival in range(table.players):
            if rival != seat:
                unit = _MIN_SPREAD + _SPREAD_A_ROOT * math.sqrt(to_come[seat] + to_come[rival])
                lead = (scores[seat] + to_come[seat] - scores[rival] - to_come[rival]) / unit
                leads.append(lead)
                if lead < least:
                    least, scored = lead, (scores[seat] - scores[rival]) / unit
        log_odds = least - math.log(sum([math.exp(least - lead) for lead in leads], 0.0))
        row.extend(self._players, [1.0, log_odds])
        row.extend(self._terms, [log_odds, least, scored])
        row.add(self._by_round + table.round, log_odds)

"""What positions of one scenario are judged with, and the lead in Victory Points that a replay shows."""

from typing import Final

from startable.games.aristeia.judgement import ground_value, marker_value
from startable.games.aristeia.judgement.ability_value import CARD
from startable.games.aristeia.judgement.arrivals import Arrivals, Grips
from startable.games.aristeia.judgement.goals import Distances
from startable.games.aristeia.judgement.objective_value import ObjectiveEstimate, sign_of
from startable.games.aristeia.judgement.site_value import Payoffs
from startable.games.aristeia.judgement.threats import WOUND_SHARE, Threats
from startable.games.aristeia.rules import dome, states
from startable.games.aristeia.rules.box import PLAYERS, Box
from startable.games.aristeia.rules.odds import OddsCache
from startable.games.aristeia.rules.table import Table
from startable.games.aristeia.rules.teams import Fighter

_VICTORY: Final = 4.0
_TEMPO: Final = 0.8
"""What a fall costs in the next round: a weak activation, far from the play, and a card for the rival."""
_STRIKES_NOW: Final = 0.6
_STRIKES_LATER: Final = 0.3
"""The chance that the best attack in sight is made, in this round and in the next."""


class Evaluator:
    def __init__(self, distances: Distances, odds_cache: OddsCache, box: Box) -> None:
        self.has_markers = box.has_terrain or bool(box.counter_ids or box.added_states.each)
        self.payoffs = Payoffs(box.scenario)
        self.threats = Threats(distances, odds_cache, len(box.characters))
        self._distances = distances
        self._grips = Grips(odds_cache, len(box.characters))

    def arrivals(self, table: Table, finished: int) -> Arrivals:
        return Arrivals(table, self._distances, self._grips, finished)

    def value(self, table: Table, seat: int, finished: int) -> float:
        """The lead of `seat`. `finished` is as for `Arrivals`."""
        lead = float(table.teams[0].points - table.teams[1].points)
        if table.ending is not None:
            return sign_of(seat) * (lead + _VICTORY * sum([sign_of(winner) for winner in table.winners]))
        arrivals = self.arrivals(table, finished)
        estimate = ObjectiveEstimate(arrivals, self.payoffs)
        lead += estimate.lead()
        stakes = estimate.stakes
        for fighter in table.cast:
            fall = of_fall(self.payoffs.frag(table, fighter), estimate.later)
            lead -= sign_of(fighter.seat) * _harm(fighter, fall, estimate.later)
            stakes[fighter.index] += fall
        for side in range(PLAYERS):
            lead += sign_of(side) * CARD * len(table.teams[side].hand)
            for fighter in table.teams[side].fighters:
                if fighter.in_arena():
                    soon = _STRIKES_NOW if arrivals.is_due(fighter) else _STRIKES_LATER * estimate.later
                    lead += sign_of(side) * soon * self.threats.best(table, fighter, stakes)[0]
        return sign_of(seat) * (lead + of_markers(table) if self.has_markers else lead)


def of_markers(table: Table) -> float:
    """The first seat's lead in a pack's States, counters, tokens and auras."""
    lead = sum([sign_of(token.seat) * ground_value.of_lying(table, token) for token in table.hex_tokens.placed])
    for fighter in table.cast:
        ground = ground_value.suffered(table, fighter, fighter.cell) if fighter.in_arena() else 0.0
        lead += sign_of(fighter.seat) * (ground + marker_value.held_by(table.box, fighter))
    return lead


def of_fall(frag_points: int, later: float) -> float:
    """What a fall costs, apart from the objectives."""
    return frag_points + 0.1 + _TEMPO * later


def _harm(fighter: Fighter, fall: float, later: float) -> float:
    if fighter.cell == dome.INFIRMARY:
        return 0.1 + _TEMPO * later
    if fighter.cell == dome.BENCH:
        return 0.7 * _TEMPO
    harm = fall * WOUND_SHARE * (0.5 + 0.5 * later) * (fighter.damage + fighter.poison) / fighter.character.hp
    harm -= 1.5 * CARD * len(fighter.boons)
    if fighter.fresh | fighter.fading:
        for state, size in marker_value.CORE_STATES.items():
            if fighter.has(state):
                harm += 0.5 * (-size if state & states.BENEFICIAL else size)
    return harm

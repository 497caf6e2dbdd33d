"""Reads the terms of the learned value off a position."""

from typing import Final

from startable.games.aristeia.judgement import outlook, position_value, terms
from startable.games.aristeia.judgement.character_terms import CharacterReader
from startable.games.aristeia.judgement.objective_value import ObjectiveEstimate, sign_of
from startable.games.aristeia.judgement.outlook import TimeLeft
from startable.games.aristeia.judgement.position_value import Evaluator
from startable.games.aristeia.judgement.terms import Sink
from startable.games.aristeia.rules import dome, rounds
from startable.games.aristeia.rules.pieces import NO_ONE
from startable.games.aristeia.rules.table import Table

_CARDS_A_ROUND: Final = 2.3
_DRAWN_LATER: Final = 0.7
"""What a card that has yet to be drawn is worth beside one in the hand."""


def read_board(evaluator: Evaluator, table: Table, finished: int, viewer: int, sink: Sink) -> TimeLeft:
    """All but the cards. `finished` is as for `Arrivals`, and `viewer` as for `CharacterReader`."""
    arrivals = evaluator.arrivals(table, finished)
    left = TimeLeft(arrivals)
    begun = table.round > 0 or bool(table.figures())
    for fighter in table.cast:
        sink.add(terms.TEAM, fighter.index, sign_of(fighter.seat) * left.span)
        if not begun:
            sink.add(terms.SET_UP, fighter.index, sign_of(fighter.seat))
    if table.underdog >= 0:
        sink.add(terms.UNDERDOG, 0, sign_of(table.underdog) * left.now)
    if not begun:
        return left
    estimate = ObjectiveEstimate(arrivals, evaluator.payoffs)
    prospect = estimate.lead() - estimate.ahead
    lead = _read_score(table, prospect, left, sink)
    sink.add(terms.NEARNESS, 0, estimate.ahead * max(0.3, left.later))
    site, by_turn = estimate.site, table.scenario.by_turn
    if site is not None and not by_turn:
        sink.add(terms.OUTLOOK, 0, outlook.log_odds_after(table, evaluator.payoffs, site, left) / left.scale)
    if site is not None and table.scenario.site_moves != "never":
        later = max(left.now, left.later) if by_turn else left.later
        sink.add(terms.NEXT_SITE, 0, later * outlook.next_site(arrivals, site, lead) if later else 0.0)
    if table.scenario.contest in ("zones", "ziggurats"):
        _read_sites(table, estimate, left, sink)
    if evaluator.has_markers:
        sink.add(terms.MARKERS, 0, position_value.of_markers(table))
    if table.stack and isinstance(table.stack[-1], rounds.ChooseOrder):
        sink.add(terms.CHOOSES_ORDER, 0, sign_of(table.stack[-1].seat))
    reader = CharacterReader(arrivals, estimate, evaluator, left, viewer, sink)
    for fighter in table.cast:
        reader.read(fighter)
    return left


def _read_score(table: Table, prospect: float, left: TimeLeft, sink: Sink) -> float:
    """Returns the lead that seat 0 can expect after this round."""
    first, second = table.teams[0], table.teams[1]
    lead = first.points - second.points + prospect
    sink.add(terms.LEAD, 0, lead)
    sink.add(terms.LAST_LEAD, 0, lead * (1 - left.later))
    sink.add(terms.OPEN_LEAD, 0, lead * left.now)
    sink.add(terms.NEAR_GOAL, 0, (first.points * first.points - second.points * second.points) / table.scenario.goal)
    sink.add(terms.PROSPECT, 0, prospect * left.later)
    sink.add(terms.OPEN_PROSPECT, 0, prospect * left.now)
    sink.add(terms.TIE_BREAK, 0, outlook.frag_edge(table) / (1 + lead * lead))
    sink.add(terms.TOKENS, 0, first.tokens() - second.tokens())
    return lead


def _read_sites(table: Table, estimate: ObjectiveEstimate, left: TimeLeft, sink: Sink) -> None:
    taken = 0.0
    for edge in estimate.taken:
        taken += edge
    sink.add(terms.TAKEN, 0, taken * left.later)
    sink.add(terms.OPEN_TAKEN, 0, taken * left.now)
    sink.add(terms.CENTRE_TAKEN, 0, estimate.taken[dome.CENTRE] * left.now)
    if table.scenario.contest == "zones":
        sink.add(terms.OWNED, 0, left.later * (table.owners.count(0) - table.owners.count(1)))


def read_cards(table: Table, left: TimeLeft, sink: Sink) -> None:
    """Hands, and the characters' Tactics that may yet be drawn. The order of a deck is not read."""
    for seat, team in enumerate(table.teams):
        use = left.for_cards(seat)
        for card in team.hand:
            sink.add(terms.CARD, card, sign_of(seat) * use)
        drawn = _DRAWN_LATER * min(1.0, _CARDS_A_ROUND * left.rounds / max(1, len(team.deck)))
        for card in team.deck:
            if table.box.tactics[card].owner != NO_ONE:
                sink.add(terms.CARD, card, sign_of(seat) * use * drawn)

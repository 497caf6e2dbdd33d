"""Aristeia!'s pieces as JSON, by name rather than by index, and back. Never compile this module.

A saved game is what everyone sees, plus each team's secrets and deck.
"""

import msgspec
from msgspec import Struct

from startable.games.aristeia.rules import cards, dome, knowledge, layout
from startable.games.aristeia.rules.box import TEAM_SIZE
from startable.games.aristeia.rules.pieces import NO_ONE
from startable.games.aristeia.rules.scenario import OPEN
from startable.games.aristeia.rules.table import Table
from startable.games.aristeia.view import Arena, Secrets


class _Pieces(Struct, forbid_unknown_fields=True):
    arena: Arena
    secrets: tuple[Secrets, Secrets]
    decks: tuple[list[str], list[str]]


def save(table: Table) -> object:
    box, (one, other) = table.box, table.teams
    return _Pieces(
        knowledge.arena(table),
        (knowledge.secrets(box, one), knowledge.secrets(box, other)),
        (knowledge.card_ids(box, one.deck), knowledge.card_ids(box, other.deck)),
    )


def restore(table: Table, saved: object) -> None:
    pieces = msgspec.convert(saved, _Pieces)
    layout.lay_out(table, pieces.arena)
    for seat, team in enumerate(table.teams):
        layout.add_secrets(table, seat, pieces.secrets[seat])
        team.deck = layout.cards_named(table.box, pieces.decks[seat])
        team.possible = cards.possible_tactics(table, team)
    _check(table)


def _check(table: Table) -> None:
    figures = table.figures()
    if len(set(figures)) < len(figures) or any(table.scenario.floor[cell] != OPEN for cell in figures):
        raise ValueError("a character stands on a hex that is not free")
    for team in table.teams:
        members = [fighter.index for fighter in team.fighters]
        if len(members) > TEAM_SIZE or len(set(team.plan) & set(members)) < max(len(team.plan), table.turn):
            raise ValueError("a plan does not match its team")
        if any(fighter.health() <= 0 for fighter in team.fighters):
            raise ValueError("a character has more damage than it can take")
    most = max(dome.CELLS, len(table.box.abilities))
    if any(not NO_ONE <= number < most for step in table.stack for number in step.numbers):
        raise ValueError("a step names something that is not there")

"""Aristeia!'s pieces as JSON, by name rather than by index, and back. Never compile this module.

A saved game is what everyone sees, plus each team's secrets and deck. The scene lays out the first part
alone, so that it can ask the rules about reach, sight and odds.
"""

import msgspec
from msgspec import Struct

from startable.games.aristeia.rules import cards, dice, dome, knowledge, states
from startable.games.aristeia.rules.box import TEAM_SIZE, Box
from startable.games.aristeia.rules.pieces import NO_ONE
from startable.games.aristeia.rules.scenario import OPEN
from startable.games.aristeia.rules.table import Fighter, Roll, Side, Table
from startable.games.aristeia.view import Arena, DieView, FighterView, RollView, Secrets, SideView, TeamView

_PLACES = dome.CELL_NAMED | {name: place for place, name in dome.OFF_BOARD.items()}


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
    lay_out(table, pieces.arena)
    for seat, team in enumerate(table.teams):
        add_secrets(table, seat, pieces.secrets[seat])
        team.deck = _cards(table.box, pieces.decks[seat])
    _check(table)


def lay_out(table: Table, arena: Arena) -> None:
    """Puts all that is public onto an empty table."""
    box = table.box
    table.round = arena.round
    table.turn = arena.turn
    table.underdog = -1 if arena.underdog is None else arena.underdog
    table.first_underdog = -1 if arena.first_underdog is None else arena.first_underdog
    for seat, team in enumerate(arena.teams):
        _lay_out_team(table, seat, team)
    table.active = index_of(box.character_ids, arena.active)
    table.activated = [box.character_ids.index(key) for key in arena.activated]
    table.action_points = arena.action_points
    table.strides = list(arena.movement_points)
    table.spent = [ability_at(box, path) for path in arena.spent]
    if arena.roll is not None:
        table.roll = read_roll(box, arena.roll)
    table.attack_from = index_of(dome.NAMES, arena.attack_from)
    table.site = index_of(dome.SITE_NAMES, arena.site)
    table.scored = arena.scored
    table.scorched = [dome.SITE_NAMES.index(name) for name in arena.scorched]
    table.owners = [arena.owners.get(name, -1) for name in dome.SITE_NAMES]
    table.counter = index_of(dome.NAMES, arena.counter)
    table.holder = index_of(box.character_ids, arena.holder)


def add_secrets(table: Table, seat: int, secrets: Secrets) -> None:
    team = table.teams[seat]
    team.kept = _cards(table.box, secrets.kept)
    team.hand = _cards(table.box, secrets.hand)
    team.plan = [table.box.character_ids.index(key) for key in secrets.plan]


def index_of(names: list[str], name: str | None) -> int:
    return -1 if name is None else names.index(name)


def ability_at(box: Box, path: str | None) -> int:
    return NO_ONE if path is None else [ability.path for ability in box.abilities].index(path)


def _cards(box: Box, ids: list[str]) -> list[int]:
    return [box.tactic_named[key].index for key in ids]


def _lay_out_team(table: Table, seat: int, seen: TeamView) -> None:
    box, team = table.box, table.teams[seat]
    for fighter in seen.fighters:
        lay_out_fighter(table, seat, fighter)
    team.home = list(seen.home)
    team.points = seen.points
    team.frags = seen.frags
    team.round_points = seen.round_points
    team.round_frags = seen.round_frags
    team.earnings = dict(seen.earnings)
    team.plan = [box.character_ids.index(key) for key in seen.revealed]
    team.boost = seen.boost
    team.discards = _cards(box, seen.discards)
    team.shown = _cards(box, seen.shown)
    team.seen = _cards(box, seen.seen)
    team.possible = cards.possible_tactics(table, team)
    team.flag = index_of(dome.SITE_NAMES, seen.flag)
    team.bearer = index_of(box.character_ids, seen.bearer)


def lay_out_fighter(table: Table, seat: int, seen: FighterView) -> Fighter:
    box = table.box
    fighter = table.enlist(box.character_ids.index(seen.id), seat)
    fighter.cell = _PLACES[seen.place]
    fighter.damage = seen.damage
    fighter.harm = seen.harm
    fighter.fresh = states.named(seen.states)
    fighter.fading = states.named(seen.blue_states)
    fighter.poison = seen.poison
    fighter.taunter = index_of(box.character_ids, seen.taunter)
    fighter.boons = [box.tactic_named[key] for key in seen.boons]
    fighter.tokens = seen.tokens
    return fighter


def read_roll(box: Box, seen: RollView) -> Roll:
    second = Side(NO_ONE) if seen.second is None else _side(box, seen.second)
    goal = index_of(dome.NAMES if seen.kind == "leave" else box.character_ids, seen.goal)
    roll = Roll(seen.kind, seen.seat, _side(box, seen.first), second, ability_at(box, seen.action), goal)
    roll.repeated = seen.repeated
    roll.covered = seen.covered
    roll.answered = seen.answered
    roll.thrown = seen.thrown
    roll.done = seen.done
    return roll


def _side(box: Box, seen: SideView) -> Side:
    def thrown(shown: list[DieView]) -> list[int]:
        return [box.die_ids.index(die.id) * dice.SIDES + die.face for die in shown]

    side = Side(box.character_ids.index(seen.fighter))
    side.extra = box.pool(seen.extra, "a saved roll")
    side.dice = thrown(seen.dice)
    side.cancelled = thrown(seen.cancelled)
    side.picked = thrown(seen.picked)
    side.symbols = dice.read_symbols("".join(seen.symbols))
    side.used = [ability_at(box, path) for path in seen.used]
    return side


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

"""Rebuilds a table from a view, to open a saved game and so that a scene can ask the rules."""

from typing import Final

from startable.games.aristeia.rules import dice, dome, states
from startable.games.aristeia.rules.box import Box
from startable.games.aristeia.rules.pieces import NO_ONE
from startable.games.aristeia.rules.roll_sides import Roll, Side
from startable.games.aristeia.rules.table import Table
from startable.games.aristeia.rules.teams import Fighter
from startable.games.aristeia.rules.token_layout import HexToken, TokenLayout
from startable.games.aristeia.view import Arena, DieView, FighterView, RollView, Secrets, SideView, TeamView, TokenView

_PLACES: Final[dict[str, int]] = dome.CELL_NAMED | {name: place for place, name in dome.OFF_BOARD.items()}


def lay_out(table: Table, arena: Arena) -> None:
    """Puts all that is public onto an empty table."""
    box = table.box
    table.round = arena.round
    table.turn = arena.turn
    table.underdog = -1 if arena.underdog is None else arena.underdog
    table.first_underdog = -1 if arena.first_underdog is None else arena.first_underdog
    for seat, team in enumerate(arena.teams):
        _lay_out_team(table, seat, team)
    table.active = _index_of(box.character_ids, arena.active)
    table.activated = [box.character_ids.index(key) for key in arena.activated]
    table.action_points = arena.action_points
    table.points_by_move = list(arena.movement_points)
    table.spent = [_ability_at(box, path) for path in arena.spent]
    if arena.roll is not None:
        table.roll = read_roll(box, arena.roll)
    table.attack_from = _index_of(dome.NAMES, arena.attack_from)
    table.site = _index_of(dome.SITE_NAMES, arena.site)
    table.scored = arena.scored
    table.scorched = [dome.SITE_NAMES.index(name) for name in arena.scorched]
    table.owners = [arena.owners.get(name, -1) for name in dome.SITE_NAMES]
    table.counter = _index_of(dome.NAMES, arena.counter)
    table.holder = _index_of(box.character_ids, arena.holder)
    if arena.tokens:
        table.hex_tokens = TokenLayout([read_token(box, token) for token in arena.tokens])


def add_secrets(table: Table, seat: int, secrets: Secrets) -> None:
    team = table.teams[seat]
    team.kept = cards_named(table.box, secrets.kept)
    team.hand = cards_named(table.box, secrets.hand)
    team.plan = [table.box.character_ids.index(key) for key in secrets.plan]


def _index_of(names: list[str], name: str | None) -> int:
    return -1 if name is None else names.index(name)


def _ability_at(box: Box, path: str | None) -> int:
    if path is None:
        return NO_ONE
    for ability in box.abilities:
        if ability.path == path:
            return ability.index
    raise ValueError(f"{path!r} is no ability")


def cards_named(box: Box, ids: list[str]) -> list[int]:
    return [box.tactic_named[key].index for key in ids]


def _lay_out_team(table: Table, seat: int, seen: TeamView) -> None:
    box, team = table.box, table.teams[seat]
    for fighter in seen.fighters:
        fill_fighter(box, table.enlist(box.character_ids.index(fighter.id), seat), fighter)
    team.home = list(seen.home)
    team.points = seen.points
    team.frags = seen.frags
    team.round_points = seen.round_points
    team.round_frags = seen.round_frags
    team.earnings = dict(seen.earnings)
    team.plan = [box.character_ids.index(key) for key in seen.revealed]
    team.boost = seen.boost
    team.discards = cards_named(box, seen.discards)
    team.shown = cards_named(box, seen.shown)
    team.seen = cards_named(box, seen.seen)
    team.flag = _index_of(dome.SITE_NAMES, seen.flag)
    team.bearer = _index_of(box.character_ids, seen.bearer)


def fill_fighter(box: Box, fighter: Fighter, seen: FighterView) -> None:
    fighter.cell = _PLACES[seen.place]
    fighter.damage = seen.damage
    fighter.harm = seen.harm
    fighter.fresh = states.named(seen.states, box.state_ids) if seen.states else 0
    fighter.fading = states.named(seen.blue_states, box.state_ids) if seen.blue_states else 0
    fighter.poison = seen.poison
    fighter.taunter = _index_of(box.character_ids, seen.taunter)
    fighter.boons = [box.tactic_named[key] for key in seen.boons]
    fighter.tokens = seen.tokens
    if box.counter_ids:
        fighter.counters = [seen.counters.get(key, 0) for key in box.counter_ids]


def read_token(box: Box, seen: TokenView) -> HexToken:
    kind = box.token_kinds[box.token_ids.index(seen.id)]
    return HexToken(kind, dome.NAMES.index(seen.place), seen.seat, seen.rounds)


def read_roll(box: Box, seen: RollView) -> Roll:
    second = Side(NO_ONE) if seen.second is None else _side(box, seen.second)
    goal = _index_of(dome.NAMES if seen.kind == "leave" else box.character_ids, seen.goal)
    roll = Roll(seen.kind, seen.seat, _side(box, seen.first), second, _ability_at(box, seen.action), goal)
    roll.repeated = seen.repeated
    roll.covered = seen.covered
    roll.attacker_covered = seen.attacker_covered
    roll.answered = seen.answered
    roll.thrown = seen.thrown
    roll.done = seen.done
    return roll


def _dice(box: Box, shown: list[DieView]) -> list[int]:
    return [box.die_ids.index(die.id) * dice.SIDES + die.face for die in shown]


def _side(box: Box, seen: SideView) -> Side:
    side = Side(box.character_ids.index(seen.fighter))
    side.extra = box.pool(seen.extra, "a saved roll")
    side.dice = _dice(box, seen.dice)
    side.cancelled = _dice(box, seen.cancelled)
    side.picked = _dice(box, seen.picked)
    side.symbols = dice.read_symbols("".join(seen.symbols))
    side.used = [_ability_at(box, path) for path in seen.used]
    side.stunned = seen.stunned
    return side

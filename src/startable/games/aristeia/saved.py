"""Aristeia!'s pieces as JSON, by name rather than by index, and back. Never compile this module.

The structs here are the stored format, and view.py explains their fields. They are filled from the view's structs
field by field, so a field that the view gains or moves does not reach the format.
"""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from startable.games.aristeia.rules import cards, dome, from_view, knowledge, roll_states, targeting
from startable.games.aristeia.rules.box import TEAM_SIZE
from startable.games.aristeia.rules.pieces import NO_ONE
from startable.games.aristeia.rules.scenario import OPEN
from startable.games.aristeia.rules.table import Table
from startable.games.aristeia.schema import Symbols
from startable.games.aristeia.view import Arena, Secrets

_Count = Annotated[int, Meta(ge=0, le=10_000)]
_Seat = Annotated[int, Meta(ge=0, le=1)]


class _Saved(Struct, forbid_unknown_fields=True, gc=False):
    pass


class _Fighter(_Saved, omit_defaults=True):
    id: str
    place: str
    damage: _Count
    harm: _Count
    states: list[str]
    blue_states: list[str]
    poison: _Count
    taunter: str | None
    boons: list[str]
    tokens: _Count
    counters: dict[str, _Count] = {}


class _Team(_Saved):
    fighters: list[_Fighter]
    home: list[Annotated[int, Meta(ge=1, le=6)]]
    points: _Count
    frags: _Count
    round_points: _Count
    round_frags: _Count
    earnings: dict[str, _Count]
    revealed: list[str]
    planned: _Count
    boost: _Count
    kept_count: _Count
    hand_size: _Count
    deck_size: _Count
    discards: list[str]
    shown: list[str]
    seen: list[str]
    flag: str | None
    bearer: str | None


class _Die(_Saved):
    id: str
    face: Annotated[int, Meta(ge=0, le=5)]


class _Side(_Saved):
    fighter: str
    extra: str
    dice: list[_Die]
    cancelled: list[_Die]
    picked: list[_Die]
    symbols: Annotated[list[Symbols], Meta(max_length=500)]
    used: list[str]
    stunned: bool = False


class _Roll(_Saved):
    kind: Annotated[str, Meta(pattern="^(attack|action|leave|pass|catch)$")]
    seat: _Seat
    first: _Side
    second: _Side | None
    action: str | None
    goal: str | None
    repeated: bool
    covered: bool
    answered: bool
    thrown: bool
    done: bool
    attacker_covered: bool | None = None
    """None in a roll of the first release."""


class _Token(_Saved):
    id: str
    place: str
    seat: _Seat
    rounds: Annotated[int, Meta(ge=1, le=20)]


class _Arena(_Saved, omit_defaults=True):
    round: _Count
    turn: Annotated[int, Meta(ge=0, le=4)]
    underdog: _Seat | None
    first_underdog: _Seat | None
    teams: Annotated[list[_Team], Meta(min_length=2, max_length=2)]
    active: str | None
    activated: list[str]
    action_points: _Count
    movement_points: list[_Count]
    spent: list[str]
    roll: _Roll | None
    attack_from: str | None
    site: str | None
    scored: bool
    scorched: list[str]
    owners: dict[str, _Seat]
    counter: str | None
    holder: str | None
    tokens: list[_Token] = []


class _Secrets(_Saved):
    kept: list[str]
    hand: list[str]
    plan: list[str]


class _Pieces(_Saved, omit_defaults=True):
    arena: _Arena
    secrets: tuple[_Secrets, _Secrets]
    decks: tuple[list[str], list[str]]
    scenario: str | None = None
    """The one that was drawn, where the options leave it to the lot."""


def save(table: Table) -> object:
    secrets = [knowledge.secrets(table.box, team) for team in table.teams]
    decks = [knowledge.card_ids(table.box, team.deck) for team in table.teams]
    pieces = {"arena": knowledge.arena(table), "secrets": secrets, "decks": decks}
    if table.box.lots:
        pieces["scenario"] = table.scenario.id
    return msgspec.convert(pieces, _Pieces, from_attributes=True)


def restore(table: Table, saved: object) -> None:
    pieces = msgspec.convert(saved, _Pieces)
    boxes = table.box.lots
    if boxes or pieces.scenario is not None:
        if pieces.scenario is None or pieces.scenario not in boxes:
            raise ValueError("the scenario is not one that these options can draw")
        table.open_box(boxes[pieces.scenario])
    roll = pieces.arena.roll
    from_first_release = roll is not None and roll.attacker_covered is None
    if roll is not None:
        roll.attacker_covered = bool(roll.attacker_covered)
    from_view.lay_out(table, msgspec.convert(pieces.arena, Arena, from_attributes=True))
    for seat, team in enumerate(table.teams):
        from_view.add_secrets(table, seat, msgspec.convert(pieces.secrets[seat], Secrets, from_attributes=True))
        team.deck = from_view.cards_named(table.box, pieces.decks[seat])
        team.possible = cards.possible_tactics(table, team)
    _check(table)
    _check_markers(table, pieces.arena)
    if from_first_release and not table.roll.done:
        _upgrade_roll(table)


def _upgrade_roll(table: Table) -> None:
    """Gives a roll of the first release the attacker's cover, Focused and Stunned, unless their moment has passed."""
    roll = table.roll
    if roll.kind == "attack" and not roll.thrown:
        attacker, defender = table.fighters[roll.first.fighter], table.fighters[roll.second.fighter]
        roll.attacker_covered = targeting.attacker_has_cover(table, attacker, defender, table.screens())
    roll_states.add_steps(table)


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


def _check_markers(table: Table, arena: _Arena) -> None:
    cells, kinds = [token.cell for token in table.hex_tokens.placed], table.box.content.counters
    if len(set(cells)) < len(cells) or any(table.scenario.floor[cell] != OPEN for cell in cells):
        raise ValueError("a token lies on a hex that cannot hold it")
    if set(table.hex_tokens.solid) & set(table.figures()):
        raise ValueError("a character stands on a hex that is not free")
    held = [each for team in arena.teams for fighter in team.fighters for each in fighter.counters.items()]
    if any(key not in kinds or count > kinds[key].most for key, count in held):
        raise ValueError("a character has counters that it cannot hold")

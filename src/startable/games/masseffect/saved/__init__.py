"""Mass Effect's pieces as JSON. Never compile this module.

Pieces and hexes are numbered as in the content, of which a table keeps its own copy.
"""

from operator import attrgetter
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from startable.games.masseffect.rules import campaign, dice, objectives
from startable.games.masseffect.rules.missions import OUTCOMES
from startable.games.masseffect.rules.story import LOST, WON, passages_of
from startable.games.masseffect.rules.table import DESTROYED, Enemy, Mate, Table
from startable.games.masseffect.rules.terrain import SQUAD_SIZE

_Count = Annotated[int, Meta(ge=0)]
_OrNone = Annotated[int, Meta(ge=-1)]
_Place = Annotated[int, Meta(ge=0, lt=SQUAD_SIZE)]


class _Progress(Struct, forbid_unknown_fields=True):
    history: list[tuple[_OrNone, str]]
    unlocked: list[_Count]
    squad: list[_Count]
    readiness: _Count
    intel: _Count
    rounds: _Count
    downed: _Count
    facts: list[str] = []


class _Mate(Struct, forbid_unknown_fields=True):
    cell: _OrNone
    shields: _Count
    health: _Count
    charge: _Count
    drone: _OrNone
    xp: _Count
    tokens: _Count
    refugees: _Count
    card: _OrNone
    foreseen: bool
    due: bool


class _Enemy(Struct, forbid_unknown_fields=True):
    number: _Count
    cell: _Count
    damage: _Count
    broken: _Count
    stunned: bool
    biotic: bool
    provoked: bool


class _Page(Struct, forbid_unknown_fields=True):
    locked: _Count
    visible: _Count
    spawned: _Count
    tokens: list[_Count]
    bag: list[_Count]
    deck: list[_Count]
    discards: list[_Count]
    last_card: _OrNone
    inventory: list[_Count]
    found: list[_Count]
    pool: Annotated[list[_Count], Meta(min_length=dice.KINDS, max_length=dice.KINDS)]
    placed: list[tuple[_Count, Annotated[int, Meta(ge=-1, lt=dice.KINDS)]]]
    whites_to_place: _Count
    round: _Count
    circles: _Count
    on_point: _Place
    turn: _Place
    kills: _Count
    elites_defeated: _Count
    delivered: _Count
    refugees_lost: _Count
    held: _Count
    downs: _Count
    achieved: _Count
    forfeited: _Count
    read: list[_Count]
    deeds: list[tuple[_Count, _Count, _Count, _Count]]
    outcome: str
    passages_read: list[tuple[_Count, _Count]] = []


class _Pieces(Struct, forbid_unknown_fields=True, omit_defaults=True):
    mission: str
    progress: _Progress
    page: _Page
    mates: list[_Mate]
    enemies: list[tuple[str, _Enemy]]
    stages: list[tuple[_OrNone, _Count, _Count]] = []
    cargo: list[tuple[Annotated[int, Meta(ge=DESTROYED, lt=SQUAD_SIZE)], _OrNone]] = []


_READERS = {kind: attrgetter(*kind.__struct_fields__) for kind in (_Progress, _Page, _Mate, _Enemy)}


def _to_struct(kind: Any, piece: object) -> Any:
    """Copies a live piece into a struct of `kind`, whose fields are named as its attributes are."""
    return kind(*_READERS[kind](piece))


def _from_struct(stored: Struct, piece: object) -> None:
    for name in stored.__struct_fields__:
        setattr(piece, name, getattr(stored, name))


def save(table: Table) -> object:
    return _Pieces(
        table.mission.id,
        _to_struct(_Progress, table.progress),
        _to_struct(_Page, table),
        [_to_struct(_Mate, mate) for mate in table.mates],
        [(enemy.kind.id, _to_struct(_Enemy, enemy)) for enemy in table.enemies],
        table.stages,
        table.cargo,
    )


def restore(table: Table, saved: object) -> None:
    pieces, box = msgspec.convert(saved, _Pieces), table.box
    table.reset_for(box.mission_named[pieces.mission])
    _check(table, pieces)
    _check_story(table, pieces)
    _check_stages(table, pieces)
    _check_cargo(table, pieces)
    table.stages, table.cargo = pieces.stages, pieces.cargo
    _from_struct(pieces.progress, table.progress)
    table.set_locks(pieces.page.locked)
    _from_struct(pieces.page, table)
    for place, stored in enumerate(pieces.mates):
        mate = Mate(box.sheets[table.progress.squad[place]], place, place % box.players, [])
        table.equip(mate)
        _from_struct(stored, mate)
        table.mates.append(mate)
    for kind, facts in pieces.enemies:
        enemy = Enemy(box.kind_named[kind], facts.number, facts.cell)
        _from_struct(facts, enemy)
        if enemy.broken >= len(enemy.kind.shields) or table.enemy_at[enemy.cell]:
            raise ValueError("an enemy has no shield left, or shares its hex")
        table.add_enemy(enemy)
    objectives.keep_victory_in_hand(table)


def _check(table: Table, pieces: _Pieces) -> None:
    box, page, progress, size = table.box, pieces.page, pieces.progress, table.land.size
    cells = [cell for mate in pieces.mates for cell in (mate.cell, mate.drone)]
    limits = [
        (cells + [cell for deed in page.deeds for cell in deed[1:3]], size),
        ([*progress.unlocked, *(ability for ability, _ in page.placed)], len(box.abilities)),
        ([mission for mission, _ in progress.history if mission != campaign.EARLIER], len(box.missions)),
        (progress.squad, len(box.sheets)),
        (page.read, len(table.mission.story)),
        ([page.last_card], len(box.cards)),
        ([*page.found, *(page.tokens[cell] - 1 for cell in table.mission.loot_cells)], len(box.loot)),
    ]
    if any(number >= limit for numbers, limit in limits for number in numbers):
        raise ValueError("it names a hex or a piece that is not there")
    if len(page.tokens) != size or len(page.inventory) != len(box.loot) or len(pieces.mates) not in (0, SQUAD_SIZE):
        raise ValueError("its map, loot or squad is not this game's")
    if not {page.outcome, *(outcome for _, outcome in progress.history)} <= {"", *OUTCOMES}:
        raise ValueError("a mission has an unknown outcome")


def _check_stages(table: Table, pieces: _Pieces) -> None:
    if len(pieces.stages) != len(table.stages):
        raise ValueError("its objectives are not this mission's")
    for objective, (step, held, kills) in zip(table.mission.objectives, pieces.stages, strict=False):
        if step >= len(objective.steps) or held > pieces.page.held or kills > pieces.page.kills:
            raise ValueError("an objective is at a step that it cannot have reached")


def _check_cargo(table: Table, pieces: _Pieces) -> None:
    if len(pieces.cargo) != len(table.cargo):
        raise ValueError("its things to carry are not this mission's")
    carriers = [holder for holder, _ in pieces.cargo if holder >= 0]
    off_the_map = any(holder < 0 and not 0 <= cell < table.land.size for holder, cell in pieces.cargo)
    if off_the_map or len(set(carriers)) < len(carriers):
        raise ValueError("a thing to carry is off the map, or a squadmate has two")


def _check_story(table: Table, pieces: _Pieces) -> None:
    content = table.box.content
    if any(fact not in content.facts and fact not in (WON, LOST) for fact in pieces.progress.facts):
        raise ValueError("it remembers a fact that is not there")
    written = {index: passages_of(content, table.mission.story[index].data) for index in pieces.page.read}
    squad = [None, *(table.box.sheets[index].id for index in pieces.progress.squad)]
    for index, place in pieces.page.passages_read:
        if place >= len(written.get(index, ())) or written[index][place].speaker not in squad:
            raise ValueError("it has read a passage that is not there")

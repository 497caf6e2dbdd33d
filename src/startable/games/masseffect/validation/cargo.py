"""Things to carry that do not fit their mission's map, and their keys that the rules ignore."""

from collections.abc import Iterator

from startable.engine.errors import Mistake
from startable.engine.idle import IdleKey, unread
from startable.games.masseffect.rules import missions, terrain
from startable.games.masseffect.rules.missions import Task
from startable.games.masseffect.rules.terrain import SQUAD_SIZE, Terrain
from startable.games.masseffect.rules.things import Thing, things_of
from startable.games.masseffect.schema import Cargo, Mission
from startable.kit.hexes import NO_CELL

_MAX_THINGS = 12


def mistakes(key: str, mission: Mission, land: Terrain) -> Iterator[Mistake]:
    things = things_of(mission, land)
    if len(things) > _MAX_THINGS:
        yield Mistake(f"{key}.map", f"it has {len(things)} things to carry; a mission has at most {_MAX_THINGS}.")
    stocked = {land.letters[cell] for cell in land.marked(terrain.CARGO)}
    claimed: dict[str, Cargo] = {}
    issued = 0
    for word, kind in mission.cargo.items():
        place, own = f"{key}.cargo.{word}", [thing for thing in things if thing.kind == word]
        issued += kind.issued
        if kind.issued and issued > SQUAD_SIZE:
            yield Mistake(
                f"{place}.issued", f"that makes {issued} in hand, but {SQUAD_SIZE} squadmates carry one each."
            )
        for letter in sorted(set(kind.areas.upper()).intersection(land.letters)):
            if letter not in stocked:
                yield Mistake(f"{place}.areas", f"area {letter} has no thing to carry (C) on the map.")
            elif (other := claimed.setdefault(letter, kind)) is not kind:
                yield Mistake(f"{place}.areas", f"the things to carry (C) in area {letter} are already {other.name}.")
        if not own and not kind.areas:
            advice = "Give it `areas`" if stocked else "Put a thing to carry (C) on the map"
            yield Mistake(place, f"the mission has none of these. {advice}, or have it `issued`.")
        if own and kind.to and set(kind.to.upper()) <= set(land.letters) and not own[0].destinations:
            yield Mistake(f"{place}.to", "those areas have no drop-off, D, and no exit, X.")


def task_problems(task: Task, land: Terrain, reached: set[int]) -> Iterator[str]:
    """`reached` is where the squad can walk."""
    asked = f"it asks to {task.data.goal} {task.count}"
    near = {other for cell in reached for other in land.layout(0).adjacent[cell]} | reached | {NO_CELL}
    fetched = [thing for thing in task.things if thing.home in near]
    if len(task.things) < task.count:
        yield f"{asked}, but the mission has {len(task.things)} such things. Each is on the map (C), or is `issued`."
    elif not land.starts:
        return
    elif len(fetched) < task.count:
        cut_off = ", ".join([land.names[thing.home] for thing in task.things if thing not in fetched][:4])
        yield f"{asked}, but walls, locked doors or high ground keep the squad from {cut_off}."
    elif task.goal == missions.DELIVER and (room := _room_for(fetched, reached)) < task.count:
        if room:
            yield f"{asked}, but the drop-offs that the squad can get to take only {room}. Add more drop-offs (D)."
        else:
            yield f"{asked}, but the map has no drop-off, D, or exit, X, for it that the squad can get to."


def _room_for(things: list[Thing], reached: set[int]) -> int:
    """How many of them can be delivered."""
    room = 0
    for kind in {thing.kind for thing in things}:
        alike = [thing for thing in things if thing.kind == kind]
        ends = len(reached.intersection(alike[0].destinations))
        room += min(len(alike), ends) if alike[0].one_each or not ends else len(alike)
    return room


def idle_keys(key: str, mission: Mission, land: Terrain) -> Iterator[IdleKey]:
    things = things_of(mission, land)
    for word in mission.cargo:
        place, own = f"{key}.cargo.{word}", [thing for thing in things if thing.kind == word]
        if own and not own[0].destinations:
            yield unread(f"{place}.one_each", "the map has no drop-off, D, and no exit, X.")
        elif len(own) == 1:
            yield unread(f"{place}.one_each", "the mission has only one of these.")

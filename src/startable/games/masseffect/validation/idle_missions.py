"""Keys of missions, objectives and paragraphs that the rules ignore, and conditions that can never hold."""

from collections.abc import Iterator

from startable.engine.idle import IdleKey, unread, unread_fields
from startable.games.masseffect.rules import missions, terrain
from startable.games.masseffect.rules.terrain import Terrain
from startable.games.masseffect.schema import Consequences, Content, Mission, Paragraph
from startable.games.masseffect.validation import cargo
from startable.games.masseffect.validation.missions import objectives_in, passages_in, tasks_in

_COUNTED_ANYWHERE = ("escort", "hunt", "kill", "hold", "round", "carry", "deliver")
_ON_THE_MAP = ("heal", "spawn", "unlock", "stun", "turrets_off", "charge", "wound")


def idle_keys(content: Content) -> Iterator[IdleKey]:
    for word, mission in content.missions.items():
        key, land = f"missions.{word}", terrain.terrain_of(mission.map)
        yield from _page(key, mission, land)
        yield from _tasks(key, mission)
        yield from cargo.idle_keys(key, mission, land)
        for index, paragraph in enumerate(mission.story):
            place = f"{key}.story.{index}"
            yield from _trigger(place, paragraph, mission)
            effects = {place: paragraph, **{f"{place}.choices.{n}": each for n, each in enumerate(paragraph.choices)}}
            effects |= {f"{place}.passages.{n}": each for n, each in enumerate(paragraph.passages)}
            for where, consequences in effects.items():
                yield from _timing(where, consequences, paragraph, mission, content)
                yield from _effects(where, consequences, mission, land, content)


def _page(key: str, mission: Mission, land: Terrain) -> Iterator[IdleKey]:
    if mission.loyalty_of:
        yield unread(f"{key}.leads_to", "after a loyalty mission, the campaign goes on from the last main one.")
    if not land.marked(terrain.TERMINAL + terrain.INTEREST):
        yield unread(f"{key}.effort", "the map has no terminal and no point of interest.")
    for index, thing in enumerate(mission.allows):
        if not (land.doors if thing == "doors" else land.turrets):
            yield unread(f"{key}.allows.{index}", f"the map has no {thing}.")
    for letter in mission.areas:
        if letter.upper() not in land.letters:
            yield unread(f"{key}.areas.{letter}", f"the map has no area {letter.upper()}.")
    if not land.spawns:
        levels = (level for level, count in mission.bag.items() if count)
        yield from unread_fields(
            f"{key}.bag", levels, "no minion can come: the map has no spawn point (s) and no minion (m)."
        )


def _tasks(key: str, mission: Mission) -> Iterator[IdleKey]:
    conditions = [(f"{place}.done", passage.done) for place, passage in passages_in(key, mission) if passage.done]
    for place, task in (*tasks_in(key, mission), *conditions):
        if task.goal in _COUNTED_ANYWHERE:
            yield unread(f"{place}.areas", f"{task.goal} is counted over the whole map.")
        if task.goal not in ("carry", "deliver"):
            yield unread(f"{place}.cargo", "only carry and deliver count things to carry.")
        if place.endswith((".when", ".done")):
            yield unread(f"{place}.then", "only an objective has steps.")
        elif place.endswith(".tasks.0"):
            yield unread(f"{place}.then", "no task comes before this one. It belongs on the task that has to wait.")
        if task.goal == "hold" and place.startswith(f"{key}.{missions.PRELIMINARY}."):
            yield IdleKey(f"{place}.goal", "rounds are held only once the preliminary objective is met, so never.")


def _trigger(key: str, paragraph: Paragraph, mission: Mission) -> Iterator[IdleKey]:
    objectives = objectives_in(mission)
    ignored = tuple(f"{key}.{field}" for field in Consequences.__struct_fields__ if field != "text")
    if paragraph.after in missions.VICTORIES and paragraph.after not in objectives:
        yield IdleKey(f"{key}.after", f"the mission has no {paragraph.after} victory, so this is never read.", ignored)
    escorts = any(task.goal == "escort" for objective in objectives.values() for task in objective.tasks)
    if paragraph.when and paragraph.when.goal == "escort" and not escorts:
        problem = "refugees follow the squad only if an objective asks for an escort, so this is never read."
        yield IdleKey(f"{key}.when.goal", problem, ignored)


def _timing(
    key: str, effects: Consequences, paragraph: Paragraph, mission: Mission, content: Content
) -> Iterator[IdleKey]:
    if not paragraph.after:
        if not paragraph.when:
            yield unread(f"{key}.heal", "nobody is hurt at the start.")
        return
    yield from unread_fields(key, _ON_THE_MAP, "the mission is over by then.")
    if effects.loot in content.loot and content.loot[effects.loot].effect != "intel":
        yield unread(f"{key}.loot", "the mission is over by then, and only intel is kept.")
    if not mission.loyalty_of and not mission.leads_to:
        yield unread(f"{key}.ability", "the campaign ends with this mission.")


def _effects(key: str, effects: Consequences, mission: Mission, land: Terrain, content: Content) -> Iterator[IdleKey]:
    if not land.turrets:
        yield unread(f"{key}.turrets_off", "the map has no turrets.")
    if not (land.spawns and sum(mission.bag.values())):
        yield unread(f"{key}.spawn", "no minion can come: it takes a bag, and a spawn point (s) or a minion (m).")
    if not (land.spawns and sum(mission.bag.values())) and not mission.elites:
        yield unread(f"{key}.stun", "the mission has no enemies.")
    if not any(token.effect == "intel" for token in content.loot.values()):
        yield unread(f"{key}.intel", 'no kind of loot has effect = "intel".')
    with_doors = 0
    for door in land.doors:
        with_doors |= land.area[door.one] | land.area[door.other]
    if effects.unlock and not missions.areas_of(effects.unlock) & with_doors:
        yield unread(f"{key}.unlock", "those areas have no doors.")

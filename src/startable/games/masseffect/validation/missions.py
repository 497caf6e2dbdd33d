"""A mission whose map, forces, objectives and story do not fit each other or the campaign."""

from collections.abc import Iterator

from startable.engine.errors import Mistake, choose_from, unknown_reference
from startable.games.masseffect.rules import missions, terrain
from startable.games.masseffect.rules.terrain import Terrain
from startable.games.masseffect.rules.things import things_of
from startable.games.masseffect.schema import CAMPAIGN, Consequences, Content, Mission, Objective, Passage, Task
from startable.games.masseffect.validation import cargo, steps
from startable.games.masseffect.validation.maps import MapText, within_reach

_ON_FOOT = ("loot", "reach", "enter", "hold", "carry", "deliver")
_MAX_COUNTED = {"clear": 1, "reach": terrain.SQUAD_SIZE, "enter": terrain.SQUAD_SIZE, "carry": terrain.SQUAD_SIZE}


def mistakes(content: Content, word: str) -> Iterator[Mistake]:
    key, mission = f"missions.{word}", content.missions[word]
    if word == CAMPAIGN:
        yield Mistake(key, "the option `mission` already uses that word. Choose another id.")
    yield from _in_campaign(content, key, mission)
    yield from _story(content, key, mission)
    text = MapText(f"{key}.map", mission.map)
    land = text.read()
    if isinstance(land, list):
        yield from land
        return
    yield from text.mistakes(land)
    yield from _forces(content, key, mission, land)
    for letter in mission.areas:
        if len(letter) > 1:
            yield Mistake(f"{key}.areas.{letter}", 'expected the letter of an area, as in a = "Yard".')
    for place, effects in (*consequences_in(key, mission), *passages_in(key, mission)):
        yield from _areas(f"{place}.unlock", effects.unlock, land)
    for name, kind in mission.cargo.items():
        yield from _areas(f"{key}.cargo.{name}.areas", kind.areas, land)
        yield from _areas(f"{key}.cargo.{name}.to", kind.to, land)
    yield from cargo.mistakes(key, mission, land)
    locked = _locked_for_good(content, mission, land)
    reach = {climbing: within_reach(land, locked, climbing) for climbing in (False, True)}
    for place, task in tasks_in(key, mission):
        wrong = list(_areas(f"{place}.areas", task.areas, land))
        if task.cargo:
            wrong += unknown_reference(f"{place}.cargo", "kind of cargo in this mission", task.cargo, mission.cargo)
        problems = task_problems(content, mission, task, land, reach[task.goal not in _ON_FOOT])
        yield from wrong or (Mistake(place, problem) for problem in problems)


def objectives_in(mission: Mission) -> dict[str, Objective]:
    return {role: objective for role in missions.ROLES if (objective := getattr(mission, role))}


def tasks_in(key: str, mission: Mission) -> Iterator[tuple[str, Task]]:
    for role, objective in objectives_in(mission).items():
        yield from ((f"{key}.{role}.tasks.{index}", task) for index, task in enumerate(objective.tasks))
    yield from ((f"{key}.story.{index}.when", each.when) for index, each in enumerate(mission.story) if each.when)


def consequences_in(key: str, mission: Mission) -> Iterator[tuple[str, Consequences]]:
    for index, paragraph in enumerate(mission.story):
        yield f"{key}.story.{index}", paragraph
        yield from ((f"{key}.story.{index}.choices.{n}", choice) for n, choice in enumerate(paragraph.choices))


def passages_in(key: str, mission: Mission) -> Iterator[tuple[str, Passage]]:
    for index, paragraph in enumerate(mission.story):
        yield from ((f"{key}.story.{index}.passages.{n}", passage) for n, passage in enumerate(paragraph.passages))


def _in_campaign(content: Content, key: str, mission: Mission) -> Iterator[Mistake]:
    yield from unknown_reference(f"{key}.faction", "faction", mission.faction, content.factions)
    if mission.loyalty_of:
        yield from unknown_reference(f"{key}.loyalty_of", "squadmate", mission.loyalty_of, content.squadmates)
    later = [word for word, m in content.missions.items() if m.stage == mission.stage + 1 and not m.loyalty_of]
    for index, word in enumerate(mission.leads_to):
        yield from unknown_reference(f"{key}.leads_to.{index}", "mission of the next stage with the id", word, later)
    objectives = objectives_in(mission)
    wanted = [missions.LOYALTY] if mission.loyalty_of else [missions.PARAGON, missions.RENEGADE]
    if [role for role in objectives if role in missions.VICTORIES] != wanted:
        yield Mistake(key, "it needs `paragon` and `renegade` objectives, or else `loyalty_of` and `loyalty`.")
    for role, objective in objectives.items():
        yield from steps.mistakes(f"{key}.{role}", objective)
        rounds = steps.least_rounds(objective)
        if 0 < objective.by_round < rounds:
            yield Mistake(f"{key}.{role}.by_round", f"it is {objective.by_round}, but a task takes {rounds} rounds.")
        if "{round}" in objective.text and not objective.by_round:
            problem = "{round} stands for the deadline, but there is none. Give `by_round`, or reword the text."
            yield Mistake(f"{key}.{role}.text", problem)


def _story(content: Content, key: str, mission: Mission) -> Iterator[Mistake]:
    for index, paragraph in enumerate(mission.story):
        if paragraph.after and (paragraph.choices or paragraph.when):
            yield Mistake(f"{key}.story.{index}", "a paragraph that follows an ending has no choices and no `when`.")
    for place, effects in consequences_in(key, mission):
        if effects.loot:
            yield from unknown_reference(f"{place}.loot", "kind of loot", effects.loot, content.loot)


def _forces(content: Content, key: str, mission: Mission, land: Terrain) -> Iterator[Mistake]:
    if faction := content.factions.get(mission.faction):
        for index, word in enumerate(mission.elites):
            yield from unknown_reference(
                f"{key}.elites.{index}", f"elite of {faction.name} with the id", word, faction.elites
            )
    elites, minions, loot = (len(land.marked(mark)) for mark in (terrain.ELITE, terrain.MINION, terrain.LOOT))
    if len(mission.elites) != elites:
        yield Mistake(f"{key}.elites", f"it lists {len(mission.elites)} elites, but the map has {elites} marked E.")
    if (bag := sum(mission.bag.values())) < minions:
        yield Mistake(f"{key}.bag", f"too few: it holds {bag} minions, but the map has {minions} minions (m).")
    if (tokens := sum(token.count for token in content.loot.values())) < loot:
        yield Mistake(f"{key}.map", f"it has {loot} hexes of loot (L), but `loot` has only {tokens} tokens.")


def _areas(key: str, letters: str, land: Terrain) -> Iterator[Mistake]:
    for letter in letters.upper():
        if letter not in land.letters:
            yield Mistake(key, f"the map has no area {letter}.{choose_from('', sorted(set(land.letters)))}")


def _has_ability(content: Content, effect: str) -> bool:
    return any(ability.effect == effect for ability in content.abilities.values())


def _locked_for_good(content: Content, mission: Mission, land: Terrain) -> int:
    if "doors" in mission.allows or _has_ability(content, "door"):
        return 0
    opened = missions.areas_of("".join(effects.unlock for _, effects in consequences_in("", mission)))
    shut = [door for door in land.doors if not opened & (land.area[door.one] | land.area[door.other])]
    return land.locked_at_start & sum(door.bit for door in shut)


def task_problems(content: Content, mission: Mission, task: Task, land: Terrain, reached: set[int]) -> Iterator[str]:
    goal, asked = task.goal, f"it asks to {task.goal} {task.count}"
    counted = missions.Task(task, land, things_of(mission, land))
    cells = counted.cells
    needed = 1 if goal in ("hold", "kill", "round") else task.count
    cut_off = [land.names[cell] for cell in cells if cell not in reached]
    if task.count > _MAX_COUNTED.get(goal, task.count):
        yield f"the count of {goal} is at most {_MAX_COUNTED[goal]}."
    elif goal in ("carry", "deliver"):
        yield from cargo.task_problems(counted, land, reached)
    elif len(cells) < needed:
        mark = missions.MARKS.get(missions.GOALS.index(goal))
        yield f"{asked}, but the map has {len(cells)} such hexes{f', marked {mark}' if mark else ''}."
    elif land.starts and len(cells) - len(cut_off) < needed and goal != "clear":
        yield f"{asked}, but walls, locked doors or high ground keep the squad from {', '.join(cut_off[:4])}."
    if goal == "escort" and not reached.intersection(land.marked(terrain.EXIT)):
        yield "it asks for an escort, but the map has no exit, X, that the squad can get to."
    if goal == "kill" and not (sum(mission.bag.values()) and land.spawns):
        yield f"{asked}, but no minion can come: it takes a bag, and a spawn point (s) or a minion (m)."
    switched_off = _has_ability(content, "disable") or any(each.turrets_off for _, each in consequences_in("", mission))
    if goal == "disable" and "turrets" not in mission.allows and not switched_off:
        yield f'{asked}, but nothing can switch a turret off. Add allows = ["turrets"].'

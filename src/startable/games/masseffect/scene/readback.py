"""Mass Effect's pieces in plain lines, for `pack check`."""

from collections import Counter
from collections.abc import Iterator

from startable.games.masseffect.rules.box import Box
from startable.games.masseffect.rules.missions import Mission
from startable.games.masseffect.scene import cargo_words, sheet, words
from startable.games.masseffect.scene.printing.missions import task_in_words
from startable.games.masseffect.schema import Content, Objective, Options, descriptions
from startable.kit.drawing import text_maps
from startable.kit.drawing.phrases import capital, counted, listed
from startable.kit.hexes import NO_CELL

_UNLOCKED = {"start": "from the start", "locked": "once it is unlocked", "loyalty": "after the loyalty mission"}


def lines(content: Content, key: str) -> Iterator[str]:
    box = Box(1, Options(mission=next(iter(content.missions)), difficulty=next(iter(content.difficulty))), content)
    match key.split("."):
        case ["squadmates", word]:
            mate = content.squadmates[word]
            yield f"{capital(words.vitals(mate.shields, mate.health))}. {words.core(box.sheet_named[word])}"
            yield f"Abilities: {listed(ability.name for ability in box.sheet_named[word].abilities) or 'none'}."
        case ["abilities", word]:
            ability, owner = box.ability_named[word], box.sheet_named[content.abilities[word].owner]
            yield f"On {owner.name}'s sheet {_UNLOCKED[ability.box]}: {sheet.terms(owner, ability)}."
        case ["loot", word]:
            yield f"{counted(content.loot[word].count, 'token')}: {words.ability(box.ability_named[word])}."
        case ["factions", faction, "minions", word]:
            yield from (f"{capital(words.enemy(k))}." for k in box.factions[faction].minions if k.type == word)
        case ["factions", faction, "elites", word]:
            yield f"{capital(words.enemy(box.factions[faction].elites[word]))}."
        case ["factions", faction, "hazards", word]:
            copies = counted(content.factions[faction].hazards[word].count, "card")
            yield f"{copies}: {words.card(box, box.card_named[f'{faction}.{word}'])}."
        case ["missions", word]:
            yield from _mission(box, box.mission_named[word])


def _mission(box: Box, mission: Mission) -> Iterator[str]:
    land, content = mission.land, box.content
    yield descriptions.mission(mission.data, content.factions, content.squadmates)
    yield f"The map is {text_maps.size_in_words(land.grid)} and {counted(len(land.doors), 'door')}:"
    letters = [letter.lower() if low else letter for letter, low in zip(land.letters, land.low, strict=True)]
    yield from text_maps.drawing(land.grid, [a + mark.strip(".") for a, mark in zip(letters, land.marks, strict=True)])
    elites = [
        f"{kind.name} at {land.names[cell]}" for kind, cell in zip(mission.elites, mission.elite_cells, strict=True)
    ]
    bag = Counter(f"{box.kinds[index].name} ({box.kinds[index].level})" for index in mission.bag)
    yield f"Elites: {listed(elites) or 'none'}. Bag: {listed(f'{n} {name}' for name, n in bag.items()) or 'empty'}."
    for objective in mission.objectives:
        written: Objective = getattr(mission.data, objective.role)
        limits = [f"by round {written.by_round}"] * bool(written.by_round) + ["nobody down"] * written.nobody_down
        tasks = [
            f"step {task.step + 1}, " * objective.in_order + task_in_words(mission, task.data)
            for task in objective.tasks
        ]
        yield f"{objective.role.capitalize()}: {'; '.join(tasks + limits)}."
    for kind in cargo_words.kinds(mission):
        homes = [
            land.names[thing.home] for thing in mission.things if thing.kind == kind.kind and thing.home != NO_CELL
        ]
        yield f"{kind.name}{f' at {listed(homes)}' * bool(homes)}: {cargo_words.rule(mission, kind)}"
    yield f"Its story has {counted(len(mission.story), 'paragraph')}."

"""Squadmates, abilities, loot and factions that make no sense."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from startable.engine.content import duplicate_names
from startable.engine.errors import Mistake, unknown_reference
from startable.games.masseffect.schema import ANY_SQUAD, Ability, Content, Faction

_LEAST_HAZARDS = 8
_TOP_ROW = ("move", "mission", "revive", "discard")
_NEED_AN_AMOUNT = ("heal", "shield", "dash", "order", "fly", "charge")


def mistakes(content: Content) -> Iterator[Mistake]:
    if ANY_SQUAD in content.squadmates:
        yield Mistake(f"squadmates.{ANY_SQUAD}", "the option `squad` already uses that word. Choose another id.")
    yield from duplicate_names("squadmates", content.squadmates)
    yield from duplicate_names("loot", content.loot)
    for table, words in (("abilities", content.abilities), ("loot", content.loot)):
        for word in (word for word in words if word in _TOP_ROW):
            yield Mistake(f"{table}.{word}", "every sheet already has a box with that id. Choose another.")
    for word, ability in content.abilities.items():
        if word in content.loot:
            yield Mistake(f"abilities.{word}", f"loot.{word} has the same id. Choose another.")
        yield from _ability(content, f"abilities.{word}", ability)
    for owner in content.squadmates:
        yield from duplicate_names(
            "abilities", {key: box for key, box in content.abilities.items() if box.owner == owner}
        )
    yield from _requirement_cycles(content)
    for word, faction in content.factions.items():
        yield from _faction(f"factions.{word}", faction)


def _ability(content: Content, key: str, ability: Ability) -> Iterator[Mistake]:
    if ability.die == "none" and not ability.cost and ability.effect != "armour":
        yield Mistake(key, "it takes no die, so it needs a cost.")
    if ability.die == "none" and ability.effect == "charge":
        yield Mistake(key, "it fills the track, so it needs a die.")
    if ability.effect in _NEED_AN_AMOUNT and not ability.amount:
        yield Mistake(f"{key}.amount", f"expected at least 1: with 0, {ability.effect} does nothing.")
    yield from unknown_reference(f"{key}.owner", "squadmate", ability.owner, content.squadmates)
    owner = content.squadmates.get(ability.owner)
    if owner is None:
        return
    if (ability.by == "drone" or ability.effect in ("fly", "hack")) and owner.core != "drone":
        yield Mistake(key, f'it needs a drone, but squadmates.{ability.owner} does not have core = "drone".')
    if ability.cost > owner.track:
        yield Mistake(f"{key}.cost", f"it is {ability.cost}, but squadmates.{ability.owner}.track holds {owner.track}.")
    own = [word for word, other in content.abilities.items() if other.owner == ability.owner]
    for index, needed in enumerate(ability.requires):
        yield from unknown_reference(f"{key}.requires.{index}", f"ability of {owner.name} with the id", needed, own)


def _requirement_cycles(content: Content) -> Iterator[Mistake]:
    needs = {word: ability.requires for word, ability in content.abilities.items()}
    while True:
        try:
            TopologicalSorter(needs).prepare()
        except CycleError as error:
            cycle = error.args[1][::-1]
            yield Mistake(f"abilities.{cycle[0]}.requires", f"it can never be unlocked: {' needs '.join(cycle)}.")
            del needs[cycle[0]]
        else:
            return


def _faction(key: str, faction: Faction) -> Iterator[Mistake]:
    for word, hazard in faction.hazards.items():
        for index, called in enumerate(hazard.activate):
            yield from unknown_reference(f"{key}.hazards.{word}.activate.{index}", "minion", called, faction.minions)
    cards = sum(hazard.count for hazard in faction.hazards.values())
    if cards < _LEAST_HAZARDS:
        yield Mistake(f"{key}.hazards", f"too few: a deck needs {_LEAST_HAZARDS} hazard cards, but it has {cards}.")

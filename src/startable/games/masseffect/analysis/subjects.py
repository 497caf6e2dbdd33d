"""The pieces of Mass Effect that the lab can judge, and the mission and squad that bring each into play."""

from collections.abc import Callable, Iterator
from functools import partial

from startable.engine.hooks.analysis import Alternative, Subject
from startable.games.masseffect.rules import pieces
from startable.games.masseffect.rules.box import SHEPARD, Box
from startable.games.masseffect.rules.missions import Mission
from startable.games.masseffect.rules.pieces import Ability, Card, EnemyKind, Sheet
from startable.games.masseffect.schema import ANY_SQUAD, CAMPAIGN

_MEASURES = ("downed",)


def ability_key(ability: Ability) -> str:
    return f"{'abilities' if ability.loot == pieces.NOT_LOOT else 'loot'}.{ability.id}"


def enemy_key(kind: EnemyKind) -> str:
    faction, name, *_ = kind.id.split(".")
    return f"factions.{faction}.{'elites' if kind.elite else 'minions'}.{name}"


def hazard_key(card: Card) -> str:
    faction, _, name = card.id.partition(".")
    return f"factions.{faction}.hazards.{name}"


def subjects(box: Box) -> list[Subject]:
    levels = [
        Subject(f"difficulty.{level}", f"The {level} difficulty", "difficulty", options={"difficulty": level})
        for level in box.content.difficulty
    ]
    return [*_missions(box), *_squadmates(box), *_abilities(box), *_parts_of_missions(box), *levels]


def _playing(box: Box, mission: Mission) -> dict[str, object]:
    has_whom_it_needs = not mission.loyalty_of or box.sheet_named[mission.loyalty_of].index in box.squad
    return {"mission": mission.id} if has_whom_it_needs else {"mission": mission.id, "squad": ANY_SQUAD}


def _missions(box: Box) -> Iterator[Subject]:
    """Each is set against the first other one of its stage and kind."""
    for mission in box.missions:
        others = [other for other in (box.first_mission, *box.missions) if other is not mission]
        alike = [o for o in others if (o.stage, bool(o.loyalty_of)) == (mission.stage, bool(mission.loyalty_of))]
        instead = next((Alternative(other.name, _playing(box, other)) for other in alike + others), None)
        key, options = f"missions.{mission.id}", _playing(box, mission)
        yield Subject(key, mission.name, "mission", "setting", options, instead=instead, measures=_MEASURES)


def _fielding(box: Box, squad: list[int]) -> tuple[dict[str, object], tuple[str, ...]]:
    """The option for a squad, and the action that chooses it again in a campaign."""
    names = [box.sheets[index].id for index in sorted(squad) if index != SHEPARD]
    return {"squad": ",".join(names)}, (f"squad {' '.join(names)}",)


def _can_stay_behind(box: Box) -> list[int]:
    return [i for i in box.default_squad() if i != SHEPARD and box.sheets[i].id != box.first_mission.loyalty_of]


def _squad_with(box: Box, sheet: Sheet, leaving: int | None = None) -> list[int]:
    squad = box.default_squad()
    if sheet.index in squad:
        return squad
    leaving = _can_stay_behind(box)[-1] if leaving is None else leaving
    return [sheet.index if index == leaving else index for index in squad]


def _squadmates(box: Box) -> Iterator[Subject]:
    usual, spare = box.default_squad(), _can_stay_behind(box)
    reserves = [sheet for sheet in box.sheets if sheet.index not in usual]
    for sheet in box.sheets:
        instead = None
        if sheet in reserves:
            instead = Alternative(box.sheets[spare[-1]].name, *_fielding(box, usual))
        elif reserves and sheet.index in spare:
            instead = Alternative(reserves[0].name, *_fielding(box, _squad_with(box, reserves[0], sheet.index)))
        options, choices = _fielding(box, _squad_with(box, sheet))
        yield Subject(
            f"squadmates.{sheet.id}",
            sheet.name,
            "squadmate",
            "table",
            options,
            choices,
            instead=instead,
            measures=_MEASURES,
        )


def _abilities(box: Box) -> Iterator[Subject]:
    """One that has to be earned is played in campaigns, in which it is earned as soon as it can be."""
    for sheet in box.sheets:
        options, fielded = _fielding(box, _squad_with(box, sheet))
        loyalty = tuple(mission.choose for mission in box.missions if mission.loyalty_of == sheet.id)
        for ability in sheet.abilities:
            earning = {"start": (), "loyalty": loyalty, "locked": tuple(_unlocks(box, ability))}[ability.box]
            wanted = options if ability.box == "start" else options | {"mission": CAMPAIGN}
            name, choices = f"{ability.name} ({sheet.name})", earning + fielded
            yield Subject(ability_key(ability), name, "ability", "table", wanted, choices, measures=_MEASURES)


def _unlocks(box: Box, ability: Ability) -> list[str]:
    """The actions that unlock it, and all that it requires."""
    needed = [ability]
    for each in needed:
        needed += [box.abilities[index] for index in each.requires if box.abilities[index] not in needed]
    return [each.unlock for each in needed]


def _parts_of_missions(box: Box) -> Iterator[Subject]:
    def within(key: str, name: str, kind: str, has_it: Callable[[Mission], bool]) -> Subject:
        mission = next(filter(has_it, (box.first_mission, *box.missions)), None)
        if mission is None:
            return Subject(key, name, kind, absent="No mission has it.")
        return Subject(key, name, kind, options=_playing(box, mission), measures=_MEASURES)

    for token in box.loot:
        if token.loot in box.loot_supply:
            yield within(ability_key(token), token.name, "loot", lambda mission: bool(mission.loot_cells))
    for key, kind in {enemy_key(kind): kind for kind in box.kinds}.items():
        yield within(key, kind.name, "elite" if kind.elite else "minion", partial(_has_enemy, box, key))
    for card in box.cards:
        if any(card.index in faction.deck for faction in box.factions.values()):
            yield within(hazard_key(card), card.name, "hazard", partial(_has_hazard, card))


def _has_enemy(box: Box, key: str, mission: Mission) -> bool:
    return any(enemy_key(kind) == key for kind in (*mission.elites, *(box.kinds[index] for index in mission.bag)))


def _has_hazard(card: Card, mission: Mission) -> bool:
    return card.index in mission.faction.deck

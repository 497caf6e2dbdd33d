"""The components, for the guide. The story is left out: a paragraph is read only when it is reached."""

from collections.abc import Iterator

from markupsafe import Markup

from startable.engine.content import Source
from startable.games.masseffect.rules import terrain
from startable.games.masseffect.rules.box import Box
from startable.games.masseffect.rules.pieces import Ability, EnemyKind, Faction, Sheet
from startable.games.masseffect.scene import (
    art,
    campaign_map,
    cargo_art,
    cargo_words,
    enemy_art,
    hazard_art,
    portraits,
    sheet,
    words,
)
from startable.games.masseffect.scene.pages import route
from startable.kit.drawing import tags as h
from startable.kit.drawing.phrases import capital
from startable.kit.drawing.sources import source_badge

_GAINED = {"start": "", "locked": " (to unlock)", "loyalty": " (by loyalty)"}


def components(box: Box) -> str:
    groups = {
        "Squadmates": [_squadmate(box, mate) for mate in box.sheets],
        "Loot": [*_loot(box)],
        "Things to carry": [*_things(box)],
        "Enemies": [entry for faction in box.factions.values() for entry in _enemies(box, faction)],
        "Hazard cards": [entry for faction in box.factions.values() for entry in _hazards(box, faction)],
        "Missions": [*_missions(box)],
    }
    return h.fragment[[[h.h2[title], h.ul(".gallery")[entries]] for title, entries in groups.items() if entries]]


def _entry(picture: h.Node, name: str, lines: list[str], source: Source) -> Markup:
    return h.li[picture, h.div[h.b[name], [h.p[line] for line in lines], source_badge(source)]]


def _picture(drawing: str, half: int, pixels: int | None = None) -> Markup:
    """The guide has none of the table's styles, so this carries those of its text."""
    style = {"text-anchor": "middle", "font-weight": "700", "aria-hidden": "true"}
    return h.svg(style, viewBox=f"-{half} -{half} {2 * half} {2 * half}", width=pixels, height=pixels)[Markup(drawing)]


def _squadmate(box: Box, mate: Sheet) -> Markup:
    face = _picture(portraits.drawing(box, mate), portraits.RADIUS, 64)
    about = f"{capital(words.vitals(mate.shields, mate.health))}. {words.core(mate)}"
    boxes = [_ability(mate, ability) for ability in mate.abilities]
    return h.li[
        h.div[h.h3[face, " ", mate.name], h.p[about], boxes, source_badge(box.content.squadmates[mate.id].source)]
    ]


def _ability(mate: Sheet, ability: Ability) -> Markup:
    face = sheet.face_of(ability)
    die = face and (_picture(art.die(face), 21, 15), " ")
    return h.p[die, h.b[ability.name], _GAINED[ability.box], f": {sheet.terms(mate, ability)}"]


def _loot(box: Box) -> Iterator[Markup]:
    crate = _picture(art.token(terrain.LOOT, 1), 21)
    for token in box.loot:
        name = f"{token.name} × {box.loot_supply.count(token.loot)}"
        yield _entry(crate, name, [capital(words.ability(token))], box.content.loot[token.id].source)


def _things(box: Box) -> Iterator[Markup]:
    for mission in box.missions:
        for thing in cargo_words.kinds(mission):
            picture = _picture(cargo_art.drawing(thing.data), cargo_art.HALF)
            yield _entry(
                picture, thing.name, [f"In {mission.name}.", cargo_words.rule(mission, thing)], mission.data.source
            )


def _enemies(box: Box, faction: Faction) -> Iterator[Markup]:
    """A type of minion is one entry, with its figures at each level."""
    written = box.content.factions[faction.id]

    def entry(kind: EnemyKind, lines: list[str], source: Source) -> Markup:
        return _entry(_picture(enemy_art.token(box, kind), 29), f"{faction.name} {kind.name}", lines, source)

    for key, minion in written.minions.items():
        low, *higher = (kind for kind in faction.minions if kind.type == key)
        figures = (f"{capital(kind.level)}: attack {kind.attack}, shield {kind.shields[0]}." for kind in higher)
        yield entry(low, [f"{capital(words.enemy(low))}.", " ".join(figures)], minion.source)
    for key, elite in faction.elites.items():
        yield entry(elite, [f"{capital(words.enemy(elite))}."], written.elites[key].source)


def _hazards(box: Box, faction: Faction) -> Iterator[Markup]:
    for card in (box.cards[index] for index in dict.fromkeys(faction.deck)):
        picture = _picture(hazard_art.drawing(card), hazard_art.HALF)
        source = box.content.factions[faction.id].hazards[card.id.partition(".")[2]].source
        name = f"{faction.name}: {card.name} × {faction.deck.count(card.index)}"
        yield _entry(picture, name, [f"{capital(words.card(box, card))}."], source)


def _missions(box: Box) -> Iterator[Markup]:
    for mission in box.missions:
        mate = box.sheet_named.get(mission.loyalty_of)
        picture = (
            _picture(portraits.drawing(box, mate), portraits.RADIUS)
            if mate
            else _picture(campaign_map.hex_of(mission), campaign_map.HALF)
        )
        yield _entry(
            picture, mission.name, [f"{route.kind(box, mission)}. {mission.data.summary}"], mission.data.source
        )

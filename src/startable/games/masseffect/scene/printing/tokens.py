"""The standees, the enemies, the tokens and the hazard cards: as many as the most demanding mission needs."""

from collections import Counter
from collections.abc import Callable
from typing import get_args

from startable.games.masseffect.rules import terrain
from startable.games.masseffect.rules.box import Box
from startable.games.masseffect.rules.missions import FINAL_STAGE, Mission
from startable.games.masseffect.rules.pieces import Card, EnemyKind, Faction
from startable.games.masseffect.scene import art, cargo_art, enemy_art, hazard_art, portraits
from startable.games.masseffect.scene.printing.paper_art import edges_for_paper, icon
from startable.games.masseffect.scene.printing.squad import MARKER
from startable.games.masseffect.schema import Portrait
from startable.kit.drawing.paper import forms
from startable.kit.drawing.paper.parts import SMALL_CARD, Cutout, Cutouts
from startable.kit.drawing.paper.shapes import QUIET, at, frame, line, ring
from startable.kit.drawing.paper.typesetting import Bold, Icon, Para, Typesetter
from startable.kit.drawing.phrases import counted, listed
from startable.kit.drawing.pictures import round_picture

_ENEMY, _TOKEN, _DOOR = 18.0, 15.0, (15.0, 7.0)
_ALARM = "#c23a24"


def picture(box: Box, kind: EnemyKind, asleep: bool = False) -> Icon:
    return icon(enemy_art.token(box, kind, asleep, counted=not kind.elite), 56)


def parts(setter: Typesetter, box: Box) -> list[Cutouts]:
    def most(count: Callable[[Mission], int]) -> int:
        return max(map(count, box.missions))

    def token(drawing: str, caption: str, size: float = _TOKEN, fill: str = "none") -> str:
        return forms.token(setter, size, icon(drawing) if drawing else None, caption, fill)

    def enemy(kind: EnemyKind, name: str, count: int) -> Cutout:
        front = forms.token(setter, _ENEMY, picture(box, kind), name)
        back = forms.token(setter, _ENEMY, picture(box, kind, asleep=True), f"{name}, {kind.level or 'elite'}")
        return Cutout(front, back, count)

    def enemies(kind: EnemyKind) -> list[Cutout]:
        count = most(lambda mission: mission.bag.count(kind.index) + mission.elites.count(kind))
        if kind.elite and count > 1:
            return [enemy(kind, f"{kind.name} {number + 1}", 1) for number in range(count)]
        return [enemy(kind, kind.name, count)] if count else []

    def face_of(key: str) -> str:
        loot = box.content.loot[key]
        return token(loot.image and round_picture(loot.image, 20), loot.name)

    def marked(marks: str) -> int:
        return most(lambda mission: len(mission.land.marked(marks)))

    standees = [
        forms.standee(setter, Icon(drawing, 2 * portraits.RADIUS + 4), sheet.name)
        for sheet in box.sheets
        for drawing in dict.fromkeys(portraits.drawing(box, sheet, look) for look in get_args(Portrait))
    ]
    turret, terminal, crate = terrain.TURRETS[0], terrain.TERMINAL, art.token(terrain.LOOT, 1)
    two_sided = [
        *(Cutout(token(crate, "Loot"), face_of(loot.id), box.loot_supply.count(loot.loot)) for loot in box.loot),
        Cutout(token(art.token(turret, 1), ""), token(art.token(turret, 0), "Disabled"), marked(terrain.TURRETS)),
        Cutout(token(art.token(terminal, 1), ""), token(art.token(terminal, 0), "Hacked"), marked(terminal)),
    ]
    drones = sum(sheet.core == "drone" for sheet in box.sheets)
    flat = [
        Cutout(token(art.token(terrain.INTEREST, 1), ""), count=marked(terrain.INTEREST)),
        Cutout(token(art.token(terrain.REFUGEE, 1), ""), count=marked(terrain.REFUGEE)),
        Cutout(token(art.at(0, 0, art.DRONE, 1.8), "Drone"), count=drones),
        Cutout(token("", "On Point", fill="#fff6d6")),
        Cutout(token("", "Renegade", fill="#ffe9e7"), count=terrain.SQUAD_SIZE * (FINAL_STAGE - 1)),
    ]
    small = {
        "Shields": (terrain.SQUAD_SIZE, "#cfe2ff"),
        "Health": (terrain.SQUAD_SIZE, "#ffd2ce"),
        "Core": (terrain.SQUAD_SIZE, "#ffeeb0"),
        "Biotic": (8, "#dcf8fc"),
        "−1": (16, "none"),
        "−2": (12, "none"),
        "Work": (most(lambda m: (m.data.effort - 1) * len(m.land.marked(terminal + terrain.INTEREST))), "#e6f9ee"),
    }
    sides = (
        at(_DOOR[0] / 2, _DOOR[1] / 2, edges_for_paper(art.door("M-13 0H13", 0, 0, locked)), 0.34)
        for locked in (False, True)
    )
    return [
        Cutouts(name="Standees", note="Each squadmate.", size=forms.STANDEE, form="standing", pieces=standees),
        Cutouts(
            name="Enemies",
            note="Red is the attack and blue the shield. The grey side is for stunned or shrouded.",
            sources={
                p.source for f in box.content.factions.values() for p in (*f.minions.values(), *f.elites.values())
            },
            size=(_ENEMY, _ENEMY),
            form="folded",
            pieces=[piece for kind in box.kinds for piece in enemies(kind)],
        ),
        Cutouts(
            name="Loot, turrets and terminals",
            note="Loot lies with its crate up.",
            sources={loot.source for loot in box.content.loot.values()},
            size=(_TOKEN, _TOKEN),
            form="folded",
            pieces=two_sided,
        ),
        Cutouts(
            name="Doors",
            note="The map shows how each begins.",
            size=_DOOR,
            form="folded",
            pieces=[Cutout(next(sides), next(sides), most(lambda mission: len(mission.land.doors)))],
        ),
        Cutouts(
            name="Tokens", note="Points of interest, refugees and the squad's own.", size=(_TOKEN, _TOKEN), pieces=flat
        ),
        Cutouts(
            name="Markers",
            note="For the sheets' tracks, for damage to enemies, and for unfinished Mission actions.",
            size=(MARKER - 1, MARKER - 1),
            pieces=[Cutout(token("", name, MARKER - 1, fill), count=count) for name, (count, fill) in small.items()],
        ),
        *_things_to_carry(setter, box),
    ]


def _things_to_carry(setter: Typesetter, box: Box) -> list[Cutouts]:
    most: Counter[tuple[str, str]] = Counter()
    for mission in box.missions:
        most |= Counter((thing.name, cargo_art.drawing(thing.data)) for thing in mission.things)
    pieces = [
        Cutout(forms.token(setter, _ENEMY, icon(drawing), name), count=count) for (name, drawing), count in most.items()
    ]
    note = "One that is carried lies on its carrier's sheet."
    return [Cutouts(name="Things to carry", note=note, size=(_ENEMY, _ENEMY), pieces=pieces)] if pieces else []


def hazards(setter: Typesetter, box: Box, faction: Faction) -> Cutouts:
    x, y = SMALL_CARD[0] / 2, SMALL_CARD[1] / 2
    names = [Para(Bold(faction.name), centred=True), Para("hazard", scale=0.8, centred=True)]
    back = ring(x, y, 16, edge=_ALARM, weight=0.5) + setter.block(names, (x - 13, y - 9, 26, 18), 4.2, middle=True)
    written = box.content.factions[faction.id]
    return Cutouts(
        name=f"{faction.name} hazards",
        note="The deck for missions against them.",
        sources={hazard.source for hazard in written.hazards.values()},
        size=SMALL_CARD,
        form="cards",
        pieces=[
            Cutout(_hazard(setter, faction, box.cards[index]), back, faction.deck.count(index))
            for index in dict.fromkeys(faction.deck)
        ],
    )


def _hazard(setter: Typesetter, faction: Faction, card: Card) -> str:
    width, height = SMALL_CARD
    types = {kind.type: kind.name for kind in faction.minions}
    called = [types[key] for key in card.activate] + ["all elites"] * card.elites
    way = "away from" if card.push > 0 else "toward"
    steps = {
        "Forced move": f"You go {abs(card.push)} {way} the nearest enemy." * bool(card.push),
        "Activate": f"{listed(called)}." * bool(called),
        "Turrets": f"{card.turrets} damage." * bool(card.turrets),
        "Spawn": f"{counted(card.spawn, 'minion')}." * bool(card.spawn),
        "Escalation": "The third marks a time circle." * card.escalation,
    }
    drawn = frame(2.5, 2.5, width - 5, height - 5, edge=_ALARM if card.escalation else QUIET, r=2)
    title = Para(Bold(card.name), centred=True, colour=_ALARM if card.escalation else art.INK)
    drawn += setter.block([title], (4, 3.5, width - 8, 11), 3.8, middle=True) + line(f"M4.5 15H{width - 4.5}")
    paras = [Para(Bold(f"{name}: "), text) for name, text in steps.items() if text] or [Para("Nothing happens.")]
    paras = [Para(card.text)] if card.text else paras
    drawn += at(width / 2, 24, hazard_art.drawing(card), 0.15)
    drawn += setter.block(paras, (4.5, 33, width - 9, height - 41), 3)
    return drawn + setter.label(faction.name, width / 2, height - 5.5, 2.2, room=width - 9, colour=QUIET)

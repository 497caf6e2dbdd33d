"""The reference page: the dice, the map's marks, a round and the enemies' turn."""

from startable.games.masseffect.rules import dice, terrain
from startable.games.masseffect.rules.box import Box
from startable.games.masseffect.scene import art, enemy_art, floor, words
from startable.games.masseffect.scene.printing.paper_art import LOW_GROUND, edges_for_paper, face, icon
from startable.kit.drawing import hexes
from startable.kit.drawing.paper import forms
from startable.kit.drawing.paper.parts import WIDTH, Strip
from startable.kit.drawing.paper.shapes import beside, stack
from startable.kit.drawing.paper.typesetting import Bold, Icon, Para, Typesetter
from startable.kit.drawing.phrases import capital

_COLUMN = WIDTH / 2 - 3
_SIZE = 2.7
_EDGE = "M-16 0H16"
START_MINION = art.disc(6, "#a8402e")
TURRET_LINE = 'fill="none" stroke="#d6303a" stroke-width="1.2" stroke-dasharray="2 5"'
_ROUND = {
    "Prepare": "Deal each standing squadmate a hazard card, face down. Anyone on an inferno takes 1. Whoever is On "
    "Point takes the white dice, less three for each who is downed, and the Paragon dice.",
    "Each turn, clockwise": "Keep one die that was passed to you, and roll the rest. Each star fills your core track "
    "and is rolled again. Place three white dice and any blue ones. Then turn over your hazard card.",
    "End": "Clear all damage and biotic tokens. Refill shields. Wake the stunned who are not shrouded. Pass On Point "
    "to the right, to a squadmate who is standing.",
}
_ENEMIES = {
    "A hazard card": "It acts from the top down. Enemies and turrets go nearest first; you break ties. Those that are "
    "stunned or shrouded do nothing. For each type named of which none can act, spawn one minion.",
    "An enemy that acts": "It attacks the squadmate with least health who is adjacent or, if it is Ranged, in its line "
    "of fire. Otherwise it moves up to 2, to where it could attack you, or else the nearest squadmate, or else "
    "toward them.",
    "To spawn": "Draw from the bag onto the empty spawning hex nearest you. A defeated minion goes back in the bag.",
    "Time": "When a third Escalation is in the discards, or you must draw and cannot, shuffle the discards into the "
    "deck and mark a time circle.",
    "Shroud": "An area is shrouded unless a squadmate is in it or at an unlocked door to it. Turn its enemies "
    "grey side up.",
    "Downed": "Lay the standee down. It holds three dice. Revived, it has half its health, rounded up, and acts from "
    "the next round.",
}
_TERMS = {
    "In line": "Straight out from a side of your hex.",
    "Within": "Count spaces, around corners.",
    "Splash": "That much damage to each enemy beside the target.",
    "Stun": "Turn it grey side up: it does nothing this round.",
    "Biotic": "Put a marker on it: its attack is 2 less this round.",
    "The drone": "It starts on its owner's hex, blocks nothing and cannot be hurt.",
}


def strips(setter: Typesetter, box: Box) -> list[Strip]:
    def told(name: str, rules: dict[str, str]) -> Strip:
        paras = [Para(Bold(f"{title}. "), text) for title, text in rules.items()]
        return stack([forms.heading(setter, name, _COLUMN), setter.flow(paras, _COLUMN, _SIZE)], 1.2)

    def keyed(name: str, entries: list[tuple[Icon, str]]) -> Strip:
        rows = forms.table(setter, (), entries, (10, _COLUMN - 10), 2.5, 7.6)
        return stack([forms.heading(setter, name, _COLUMN), *rows], 0)

    has_drop_offs = any(terrain.DROP_OFF in mission.land.marks for mission in box.missions)
    marks = [
        (icon(edges_for_paper(floor.wall(_EDGE))), "Wall"),
        (icon(edges_for_paper(art.door(_EDGE, 0, 0, False))), "Unlocked door. All doors block a line of fire"),
        (icon(edges_for_paper(art.door(_EDGE, 0, 0, True))), "Locked door"),
        (
            icon(edges_for_paper(floor.obstacle(_EDGE))),
            "Obstacle: walk over it, but shoot over it only from beside it",
        ),
        (
            icon(art.fill(hexes.outline(19), LOW_GROUND) + floor.ledge("M-9-16.5H9")),
            "Low ground, and its ledge: squadmates cannot climb back",
        ),
        (icon(art.FLOOR_MARKS[terrain.START]), "A squadmate starts here"),
        (icon(art.FLOOR_MARKS[terrain.SPAWN] + START_MINION), "Spawning hex. With a dot, a minion starts on it"),
        *(
            (icon(art.FLOOR_MARKS[mark], 52), text)
            for mark, text in words.MARKS.items()
            if mark not in (terrain.SPAWN, terrain.MINION) and (mark != terrain.DROP_OFF or has_drop_offs)
        ),
        *((icon(art.token(mark, 1)), text) for mark, text in words.TOKENS.items() if mark not in terrain.TURRETS[1:]),
    ]
    tags = [(icon(enemy_art.TAGS[tag], 18), text) for tag, text in words.TAGS.items()]
    loot = {token.name: f"{capital(words.ability(token))}." for token in box.loot}
    minions = {kind.name: kind.text for kind in box.kinds if kind.text and not kind.elite}
    faces = forms.dice_table(setter, [("White or blue", [face(name) for name in dice.FACES])])
    meanings = forms.table(
        setter, (), [["", *(Para(words.FACES[name], centred=True) for name in dice.FACES)]], (40, *[18] * 6), 2.3
    )
    return [
        stack([*faces, *meanings], 0),
        Strip("", 4),
        beside(
            (0, stack([told("A round", _ROUND), told("The enemies", _ENEMIES), keyed("Tags", tags)], 3)),
            (
                WIDTH - _COLUMN,
                stack(
                    [
                        keyed("The map", marks),
                        told("Loot, which anyone may use without a die", loot),
                        told("On the sheets", _TERMS),
                    ],
                    3,
                ),
            ),
        ),
        *([Strip("", 3), told("Minions", minions)] if minions else []),
    ]

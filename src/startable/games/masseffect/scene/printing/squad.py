"""A squadmate's sheet: tracks for markers, and a box for each die that an ability takes."""

from startable.games.masseffect.rules import pieces, unlocks
from startable.games.masseffect.rules.box import UNLIMITED, Box
from startable.games.masseffect.rules.pieces import Ability, Sheet
from startable.games.masseffect.scene import portraits, words
from startable.games.masseffect.scene.printing.paper_art import face
from startable.games.masseffect.scene.sheet import BOX_FACES
from startable.kit.drawing.paper import forms
from startable.kit.drawing.paper.parts import WIDTH, Strip
from startable.kit.drawing.paper.shapes import QUIET, RULE, at, beside, frame, spaced, stack
from startable.kit.drawing.paper.typesetting import Bold, Para, Typesetter
from startable.kit.drawing.phrases import listed

MARKER = 10.0
_DIE = 17.0
_COLUMN = WIDTH / 2 - 1
_MAX_SLOTS = 3
_MISSIONS = 5


def sheet(setter: Typesetter, box: Box, mate: Sheet) -> list[Strip]:
    track = words.TRACKS[mate.core]
    levels = box.content.difficulty.items()
    changes = [
        f"on {name}, {h.shields:+} shields and {h.health:+} health" + f", and deadlines {h.rounds:+}" * bool(h.rounds)
        for name, h in levels
        if h.shields or h.health or h.rounds
    ]
    about = [Para(Bold(mate.name), scale=2.2), Para(words.core(mate))]
    about += [Para(f"House rule: {'; '.join(changes)}.", colour=QUIET, scale=0.8)] * bool(changes)
    portrait = Strip(at(10, 10, portraits.drawing(box, mate), 0.19), 20)
    armour = sum(ability.amount for ability in mate.abilities if ability.effect == pieces.ARMOUR)
    normal = box.content.difficulty[box.options.difficulty]
    extra_shields = armour + max(h.shields for _, h in levels) - normal.shields
    extra_health = max(h.health for _, h in levels) - normal.health
    xp = forms.ticked(["|"] * _MISSIONS, unlocks.XP_TO_UNLOCK)
    groups = {
        "Actions": [*box.top_row, *(a for a in mate.abilities if a.box == "start")],
        "Locked: tick one when you unlock it": [a for a in mate.abilities if a.box != "start"],
    }
    strips = [
        beside((0, portrait), (23, setter.flow(about, WIDTH - 23, gap=0.1))),
        _track(setter, "Shields", mate.shields, extra_shields, "#e6f0ff"),
        _track(setter, "Health", mate.health, extra_health, "#ffe9e7"),
        _track(setter, track, mate.track, 0, "#fff6d6"),
        setter.flow(
            [Para(Bold("Kills, a group for each mission: "), *xp, "The third unlocks an ability.")], WIDTH, 3.3
        ),
        *(strip for name, group in groups.items() if group for strip in _boxes(setter, mate, name, group)),
    ]
    return spaced(strips, 1.6)


def _track(setter: Typesetter, name: str, full: int, spare: int, fill: str) -> Strip:
    """A track for a marker. Its unshaded squares are for armour and for an easier game."""
    room = WIDTH - 30
    squares = forms.track(setter, [""] * (full + 1), room, MARKER, fill).art
    numbers = forms.track(setter, range(full + 1 + max(0, spare)), room, MARKER)
    title = setter.label(name, 0, MARKER / 2, 3.6, room=28, bold=True, anchor="start")
    return Strip(title + at(30, 0, squares + numbers.art), numbers.height)


def _boxes(setter: Typesetter, mate: Sheet, name: str, abilities: list[Ability]) -> list[Strip]:
    drawn = [Strip(_box(setter, mate, ability), _DIE + 2) for ability in abilities]
    rows = [
        beside(*zip((0, WIDTH - _COLUMN), drawn[start : start + 2], strict=False)) for start in range(0, len(drawn), 2)
    ]
    return [stack([forms.heading(setter, name, size=3.3), rows[0]], 1.6), *rows[1:]]


def _box(setter: Typesetter, mate: Sheet, ability: Ability) -> str:
    track = words.TRACKS[mate.core]
    slots = min(ability.boxes, _MAX_SLOTS) if ability.fits and ability.effect != pieces.ARMOUR else 0
    drawn = frame(0, 0, _COLUMN, _DIE + 2, edge=QUIET if ability.box == "start" else RULE, r=2)
    for slot in range(slots):
        drawn += frame(1 + slot * (_DIE + 0.6), 1, _DIE, _DIE, r=2.5)
        if ability.die in BOX_FACES:
            drawn += at(1 + _DIE / 2 + slot * (_DIE + 0.6), 1 + _DIE / 2, face(BOX_FACES[ability.die]).art, 0.22)
    if not slots and ability.cost:
        drawn += setter.label(ability.cost, 6, 1 + _DIE / 2, 6, bold=True, room=7) + at(
            13, 1 + _DIE / 2, face("star").art, 0.16
        )
    names = {other.index: other.name for other in mate.abilities}
    terms = [
        f"Costs {ability.cost} {track}." * bool(ability.cost),
        f"Spends all your {track}." * ability.boosted,
        (f"Up to {ability.boxes} a turn." if ability.boxes > 1 else "Once a turn.")
        * (slots < ability.boxes < UNLIMITED and ability.effect != pieces.ARMOUR),
        "Any number a turn." * (ability.boxes == UNLIMITED),
        f"Needs {listed(names[index] for index in ability.requires)} first." * bool(ability.requires),
        "Only the loyalty mission unlocks it." * (ability.box == "loyalty"),
    ]
    does = words.ability(ability).replace("+ track", f"+ {track}")
    paras = [
        Para(*forms.circles(ability.box != "start"), " ", Bold(ability.name), scale=1.1),
        Para(f"{does[0].upper()}{does[1:]}. ", " ".join(filter(None, terms))),
    ]
    left = 2.5 + max(slots, 1) * (_DIE + 0.6)
    return drawn + setter.block(paras, (left, 1, _COLUMN - left - 1.5, _DIE), 2.9, middle=True)

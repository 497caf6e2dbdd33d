"""A squadmate's sheet as a card, to choose by."""

from collections.abc import Iterable

from markupsafe import Markup

from startable.games.masseffect.rules.pieces import Ability, Sheet
from startable.games.masseffect.scene import art, portraits, words
from startable.games.masseffect.scene.sheet import effect, face_of, terms
from startable.kit.drawing import tags as h
from startable.kit.drawing.phrases import capital, counted


def identity(mate: Sheet) -> h.Node:
    vitals = h.small[h.span[f"{counted(mate.shields, 'shield')},"], " ", h.span[f"{mate.health} health"]]
    return portraits.icon(mate), h.b[mate.name], vitals


def card(mate: Sheet, unlocked: list[str], head: Markup, first: h.Node = None) -> Markup:
    """`first` stands above the boxes that it has."""
    boxes = [ability for ability in mate.abilities if ability.box == "start" or ability.id in unlocked]
    core = h.p(".me-small")[h.b[f"★ {words.TRACKS[mate.core]}. "], words.core(mate)]
    return h.div(class_=["me-card", f"me-{mate.core}"])[
        head, first, h.div(".me-has")[bool(first) and h.h3["On the sheet"], core, _listed(mate, boxes)]
    ]


def _listed(mate: Sheet, abilities: Iterable[Ability]) -> Markup:
    rows = (
        h.li(class_={"me-learned": each.box != "start"}, data_tip=f"{each.name}: {terms(mate, each)}")[ability(each)]
        for each in abilities
    )
    return h.ul(".me-abilities")[rows]


def ability(box: Ability) -> h.Node:
    """The die or the stars that it takes, its name and its terms."""
    face = face_of(box)
    picture = art.symbol_icon(art.die_id(face)) if face else h.span(class_={"me-any-die": bool(box.fits)})
    die = bool(box.fits) and h.span(".unseen")[f", for one {box.die} die"]
    return picture, h.b[box.name], h.small[capital(effect(box)), die, bool(box.cost) and f", for {box.cost}★"]

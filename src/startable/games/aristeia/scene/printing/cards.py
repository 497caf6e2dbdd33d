"""The character cards, the Initiative cards and the Tactics."""

from startable.games.aristeia.rules import dice
from startable.games.aristeia.rules.box import PLAYERS, Box
from startable.games.aristeia.rules.pieces import NO_ONE, Ability, Character
from startable.games.aristeia.scene import art, dice_text, portraits, tactic_art, words
from startable.games.aristeia.schema import Content
from startable.kit.drawing.paper import forms
from startable.kit.drawing.paper.parts import SMALL_CARD, Cutout, Cutouts
from startable.kit.drawing.paper.shapes import INK, QUIET, WASH, at, frame, line, ring
from startable.kit.drawing.paper.typesetting import Bold, Icon, Para, Span, Typesetter
from startable.kit.drawing.pictures import picture
from startable.kit.drawing.seats import emblem

_CHARACTER = (92.0, 116.0)
_VIOLET = "#7b4fd6"
_SMALL_FRAME = frame(2.5, 2.5, SMALL_CARD[0] - 5, SMALL_CARD[1] - 5, edge=_VIOLET, r=2)


def die(colour: str, face: int) -> str:
    """A die face in outline, which takes far less ink."""
    body = f'<rect x="-16" y="-16" width="32" height="32" rx="7" fill="none" stroke="{colour}" stroke-width="3"/>'
    return body + at(0, 0, _inked(art.die_marks(face)), 0.9)


def _inked(marks: str) -> str:
    return f'<g fill="{INK}">{marks.replace("currentColor", INK)}</g>'


def pictured(content: Content, text: str) -> list[Span]:
    """Symbols are drawn. A die keeps its name beside its colour, for printers that have only black."""
    spans: list[Span] = []
    for piece in dice_text.split(content, text):
        if isinstance(piece, str):
            spans.append(piece)
        elif piece.die:
            swatch = Icon(frame(-5, -5, 10, 10, content.dice[piece.die].colour, INK, 2), 13)
            spans += [swatch, piece.text]
        else:
            spans += [Icon(_inked(art.SYMBOLS[name]), 13) for name in dice.symbol_names(dice.read_symbols(piece.text))]
    return spans


def parts(setter: Typesetter, content: Content, box: Box) -> list[Cutouts]:
    sources = {character.source for character in content.characters.values()}
    back = _back(setter, "Tactic")
    standard = [
        Cutout(_tactic(setter, content, box, tactic, emblem(seat)), back, tactic.copies)
        for seat in range(PLAYERS)
        for tactic in box.tactics
        if tactic.owner == NO_ONE
    ]
    own = [
        Cutout(_tactic(setter, content, box, tactic, _figure(content, character, 0.72)), back)
        for character in box.characters
        for tactic in character.tactics
    ]
    return [
        Cutouts(
            name="Character cards",
            note="They lie face up, and hold damage and States.",
            sources=sources,
            size=_CHARACTER,
            pieces=[Cutout(_character(setter, content, box, character)) for character in box.characters],
        ),
        Cutouts(
            name="Initiative cards",
            note="For planning in secret.",
            sources=sources,
            size=SMALL_CARD,
            form="cards",
            pieces=[Cutout(_initiative(setter, content, one), _back(setter, "Initiative")) for one in box.characters],
        ),
        Cutouts(
            name="Tactics",
            note="A set of standard ones for each team, then each character's own.",
            sources={tactic.source for tactic in content.tactics.values()},
            size=SMALL_CARD,
            form="cards",
            pieces=standard + own,
        ),
    ]


def _figure(content: Content, character: Character, scale: float) -> str:
    face = portraits.face(character.id, content.characters[character.id])
    return at(0, 0, art.figure(face, -1), scale)


def _back(setter: Typesetter, name: str) -> str:
    x, y = SMALL_CARD[0] / 2, SMALL_CARD[1] / 2
    return ring(x, y, 15, edge=_VIOLET, weight=0.5) + setter.label(name, x, y, 4.6, bold=True, colour=_VIOLET)


def _character(setter: Typesetter, content: Content, box: Box, character: Character) -> str:
    width, height = _CHARACTER
    drawn = frame(2.5, 2.5, width - 5, height - 5, edge=_VIOLET, r=3) + at(13, 13, _figure(content, character, 0.5))
    drawn += setter.block([Para(Bold(character.name))], (24, 5, width - 29, 16), 7, middle=True)
    figures = {
        "Initiative": character.initiative,
        "Speed": character.speed,
        "Energy": character.energy,
        "HP": character.hp,
    }
    for place, (name, number) in enumerate(figures.items()):
        x = 15.25 + 20.5 * place
        drawn += frame(x - 9.5, 23, 19, 13, WASH, "none") + setter.label(number, x, 28, 6, bold=True)
        drawn += setter.label(name, x, 33.3, 2.6, colour=QUIET)
    lines = [
        *((name, words.pool(box, pool)) for name, pool in words.pools(character).items()),
        *(("Starts with", held) for held in words.counters(box, character.counters)),
        *((_name(character, ability), words.rule(box, ability)) for ability in words.abilities_of(character)),
        (box.basic_attack.name, words.rule(box, box.basic_attack)),
    ]
    paras = [Para(Bold(f"{name}: "), *pictured(content, text)) for name, text in lines]
    about = content.characters[character.id].text
    paras = [Para(about, scale=0.85, colour=QUIET)] * bool(about) + paras
    drawn += setter.block(paras, (6, 38.5, width - 12, height - 47), 3.4)
    return drawn + forms.source_line(setter, content.characters[character.id].source, (width, height - 2))


def _name(character: Character, ability: Ability) -> str:
    """Its name, with its targets or a Switch's rolls. On a screen these show in when it is offered."""
    notes = [f"with {action.name}" for action in character.actions if ability in action.lends]
    if ability.kind == "switch":
        notes += [f"{words.ROLLS[need]}s" for need in ability.needs]
    elif ability.kind == "action" and ability.aim != "none":
        notes += ["attack" if ability.is_attack else f"on {words.AIMS[ability.aim]}"]
    if ability.kind == "action" and (ability.aim != "none" or ability.at_hex):
        notes += ["seen or not"] * (not ability.needs_sight)
    return ability.name + f" ({', '.join(notes)})" * bool(notes)


def _initiative(setter: Typesetter, content: Content, character: Character) -> str:
    width = SMALL_CARD[0]
    drawn = _SMALL_FRAME + at(width / 2, 16, _figure(content, character, 0.6))
    drawn += setter.block([Para(Bold(character.name), centred=True)], (4, 27, width - 8, 11), 4.4, middle=True)
    drawn += setter.label(character.initiative, width / 2, 45, 12, bold=True)
    return drawn + setter.label("Initiative", width / 2, 53.5, 2.6, colour=QUIET)


def _tactic(setter: Typesetter, content: Content, box: Box, tactic: Ability, badge: str) -> str:
    width, height = SMALL_CARD
    when, does = words.tactic(box, tactic)
    when += ", seen or not" * (not tactic.needs_sight)
    owner = "Standard" if tactic.owner == NO_ONE else box.characters[tactic.owner].name
    drawn = _SMALL_FRAME + at(8.5, 9.5, badge, 0.36)
    names = [Para(Bold(tactic.name)), Para(owner, scale=0.65, colour=QUIET)]
    drawn += setter.block(names, (14, 3.5, width - 17.5, 12), 3.4, middle=True) + line(f"M4.5 16.5H{width - 4.5}")
    text = [Para(words.sentence(when), colour=_VIOLET), Para(*pictured(content, words.sentence(does)), scale=1.2)]
    if image := content.tactics[tactic.id].image:
        top, shown = 36, str(picture(image, 4.5, 17.2, width - 9, 18, 1))
    else:
        top, shown = 29, at(width / 2, 23, tactic_art.drawing(tactic_art.picture_of(tactic), _VIOLET), 0.32)
    drawn += shown + setter.block(text, (4.5, top, width - 9, height - top - 7), 3)
    return drawn + forms.source_line(setter, content.tactics[tactic.id].source, (width, height - 1.5))

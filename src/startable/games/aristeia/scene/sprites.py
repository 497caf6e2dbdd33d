"""The drawings that a table's page holds once, and their ids. Stored moments name those ids, so they never change."""

from markupsafe import Markup

from startable.games.aristeia.rules import dice
from startable.games.aristeia.rules.box import PLAYERS, Box
from startable.games.aristeia.rules.pieces import Ability
from startable.games.aristeia.scene import art, portraits, tactic_art, written
from startable.games.aristeia.schema import Content
from startable.kit.drawing import tags as h
from startable.kit.drawing.pictures import picture

HEX = "ar-hex"
DIE_BOX = "-18 -18 36 36"


def face(key: str) -> str:
    return f"ar-face-{key}"


def figure(key: str, seat: int) -> str:
    return f"ar-figure-{seat}-{key}"


def thrown(box: Box, die: int) -> str:
    return f"ar-die-{die % dice.SIDES}-{box.die_ids[die // dice.SIDES]}"


def unthrown(die_id: str) -> str:
    return f"ar-pool-{die_id}"


def symbol(name: str) -> str:
    """`name` is as a face is written: S, B, !, CS or CB."""
    return f"ar-{art.SYMBOL_NAMES[name].replace(' ', '-')}"


def tactic(drawing: str) -> str:
    return f"ar-tactic-{drawing}"


def of_tactic(box: Box, card: Ability) -> str:
    return f"ar-picture-{card.id}" if written.image(box, card) else tactic(tactic_art.picture_of(card))


def icon(sprite: str, style: str = "") -> Markup:
    """HTML that shows a sprite."""
    classes = style and f' class="{style}"'
    return h.trusted(f'<svg{classes} aria-hidden="true"><use href="#{h.escaped(sprite)}"/></svg>')


def symbols(held: int) -> Markup:
    """HTML: a row of symbols in the colour of the text."""
    names = dice.symbol_names(held)
    label = ", ".join(art.SYMBOL_NAMES[name] for name in names) or "no symbols"
    return h.span(".symbols", role="img", aria_label=label)[[icon(symbol(name)) for name in names]]


def initial(content: Content, die: str) -> str:
    """The letter that tells a die apart where its colour cannot. As in printing, black is K once blue has B."""
    earlier = list(content.dice)[: list(content.dice).index(die)]
    return (die[-1] if any(other[0] == die[0] for other in earlier) else die[0]).upper()


def _sprite(name: str, view_box: str, drawing: str) -> str:
    return f'<symbol id="{h.escaped(name)}" viewBox="{view_box}">{drawing}</symbol>'


def sheet(content: Content, box: Box) -> str:
    """Those of the characters, the dice and the Tactics."""
    drawn = [f'<defs><path id="{HEX}" d="M0 0{art.HEX}"/></defs>']
    for key, character in content.characters.items():
        drawn.append(_sprite(face(key), "-32 -32 64 64", portraits.face(key, character)))
        used = f'<use href="#{h.escaped(face(key))}" x="-32" y="-32" width="64" height="64"/>'
        drawn += [_sprite(figure(key, seat), art.FIGURE_BOX, art.figure(used, seat)) for seat in range(PLAYERS)]
    for kind, (key, die) in enumerate(content.dice.items()):
        letter = f'<text y="9" font-size="25" font-weight="800" text-anchor="middle">{initial(content, key)}</text>'
        drawn.append(_sprite(unthrown(key), DIE_BOX, art.cube(die.colour, letter)))
        for number in range(kind * dice.SIDES, (kind + 1) * dice.SIDES):
            drawn.append(_sprite(thrown(box, number), DIE_BOX, art.cube(die.colour, art.die_marks(box.faces[number]))))
    for name, mark in art.SYMBOLS.items():
        drawn.append(_sprite(symbol(name), "-7 -7 14 14", f'<g fill="currentColor">{mark}</g>'))
    drawn += [_sprite(tactic(key), "-16 -16 32 32", tactic_art.drawing(key)) for key in tactic_art.PICTURES]
    for card in box.tactics:  # every page loads them all, so its requests say nothing of its hand
        if image := written.image(box, card):
            opening = f'<symbol id="{of_tactic(box, card)}" viewBox="0 0 3 2" preserveAspectRatio="xMidYMid slice">'
            drawn.append(f"{opening}{picture(image, 0, 0, 3, 2)}</symbol>")
    return "".join(drawn)

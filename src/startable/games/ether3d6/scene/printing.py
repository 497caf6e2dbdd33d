"""ETHER3D6 Takedown on paper: the game sheet, the table that the dice are placed on, and the cards."""

import re

from markupsafe import Markup

from startable.games.ether3d6.rules import cards
from startable.games.ether3d6.rules.box import DICE_EACH, HOUSINGS, SYMBOLS, TECHNICIANS, TRANSFER_CARDS, Box
from startable.games.ether3d6.rules.table import AWARD_NAMES
from startable.games.ether3d6.scene import words
from startable.games.ether3d6.scene.art import apparatus, pictures, shapes
from startable.games.ether3d6.scene.art.power_sources import power_source
from startable.games.ether3d6.scene.art.sprite import medal
from startable.games.ether3d6.scene.sheet import efficiency, replication, research, stability
from startable.games.ether3d6.scene.sheet import frame as sheet_frame
from startable.games.ether3d6.scene.sheet.frame import Drawing
from startable.games.ether3d6.schema import Card, Content, Options
from startable.kit.drawing.paper import forms
from startable.kit.drawing.paper.parts import CARD, WIDTH, Cutout, Cutouts, PrintSet, Sheets, Strip
from startable.kit.drawing.paper.shapes import (
    INK,
    QUIET,
    WASH,
    at,
    beside,
    fitted,
    frame,
    scaled,
    spaced,
    stack,
)
from startable.kit.drawing.paper.typesetting import Bold, Icon, Para, Typesetter
from startable.kit.drawing.phrases import listed

_STYLE = (
    f"<style>rect.cell {{fill: #fff; stroke: {QUIET}; stroke-width: .7}} .vial {{stroke: {QUIET}}} "
    "rect.spark {fill: #eef7d6} rect.wave {fill: #ece6ff} rect.core {fill: #d9f5f0} "
    "text.mid {text-anchor: middle} text.bold {font-size: 13px; font-weight: bold} "
    "text.tiny {font-size: 10px} text.span {font-size: 10px} "
    "text.small {font-size: 12px}</style>"
)
"""What `scene.css` does for the sheet on the screen."""
_TONES = {"stage": "#0a8f80", "setback": "#c23a24", "outcome": "#9a7410", "award": "#6d4fd1"}
_BOXES_IN_HALF_A_PAGE = 8
_TRANSLUCENT = re.compile(r'fill="[^"]+" fill-opacity="[^"]+"')
"""Glows and beams. Paper has no transparency, so they would print as pale patches."""
_PICTURE = 21, 15
_UNMARKED: list[list[int]] = [[]] * SYMBOLS
_OUTCOMES = {
    "outcome1": "Turn over if all four housings ship.",
    "outcome2": "Turn over if the data gets through.",
    "outcome3": "Turn over if the transfer runs out of time.",
}


def print_set(content: Content, setter: Typesetter) -> PrintSet:
    box = Box(TECHNICIANS, Options(clock="real"), content)  # on paper, the cards speak of minutes
    housings = content.housings
    drawn = (content.replication, content.stability, housings.a, housings.b, housings.c, housings.d)
    told = [words.card_of(content, name) for name in (*cards.NAMES, *_OUTCOMES)]
    return PrintSet(
        parts=[
            Sheets(
                name="Game sheet",
                note="One copy for each game, which everyone writes on.",
                sources={piece.source for piece in (*drawn, *content.efficiency.values(), *content.shapes.values())},
                strips=_sheet(setter, content, box),
            ),
            Sheets(name="Intention table", note="The dice go here. Print it once.", strips=_intention(setter, box)),
            Cutouts(
                name="Cards",
                note="Stages, setbacks, outcomes and awards. Their backs say which is which.",
                sources={content.clock.source, *(card.source for card in told)},
                size=CARD,
                form="cards",
                pieces=_cards(setter, content, box),
            ),
        ],
        bring=[
            f"{TECHNICIANS * DICE_EACH} ordinary dice, a pen of a different colour for each player, and a timer that "
            "shows seconds."
        ],
        at_the_table=[
            "Stack the stage cards face down, 1 on top, with one of the three Stage 4 cards at the bottom, chosen or "
            "drawn by lot. Stack the setbacks likewise. Leave the outcomes face down, and turn over Stage 1.",
            "When every replication box is marked, give its award, and turn over Stage 2 and Setback 1. Each setback "
            "says what to put on the timer; when that runs out, turn over the next. Stop the timer to read a card.",
            "Mark boxes in your own colour: each award goes to whoever has most marks in its area. Roll off a tie.",
            f"Alone, roll all {TECHNICIANS * DICE_EACH} dice and start at Stage 2. Two players take turns, round by "
            "round, to run the third technician.",
        ],
    )


def _area(setter: Typesetter, name: str, note: str, width: float, body: Strip) -> Strip:
    return stack([forms.heading(setter, name, width), setter.flow([Para(note, colour=QUIET)], width, 2.5), body], 1.2)


def _drawn(drawing: Drawing, width: float, height: float, largest: float = 0.42) -> Strip:
    scale = min(width / drawing.width, height / drawing.height, largest)
    picture, size = scaled("".join(drawing.parts), f"0 0 {drawing.width} {drawing.height}", scale)
    return Strip(picture, size[1])


def _sheet(setter: Typesetter, content: Content, box: Box) -> list[Strip]:
    half = WIDTH / 2 - 4
    pens = forms.table(
        setter, (), [[Para(f"Player {n + 1}", colour=QUIET) for n in range(TECHNICIANS)]], [WIDTH / 3] * 3, 2.5, 7, True
    )
    copying = _area(
        setter,
        "Stage 1: Replication",
        "The highest die on each symbol fills a vial. Tied players each fill one.",
        half,
        _drawn(replication.rows(box, _UNMARKED), half, 34),
    )
    long = len(box.efficiency) > _BOXES_IN_HALF_A_PAGE
    width = WIDTH if long else half
    rerolls = _area(
        setter,
        "Stage 2: Efficiency",
        "Each symbol fills from the left, with a die in the range shown. A full section gives the rerolls above it.",
        width,
        _drawn(efficiency.blank_tracks(box), width, 42 if long else 56),
    )
    calming = _area(
        setter,
        "Stage 2: Stability",
        "From the left. A row needs its number on all three symbols, and takes everyone's round.",
        width,
        _drawn(stability.blank_rows(box), width, 19),
    )
    areas = [
        *pens,
        beside((0, copying), (WIDTH - half, _transfer(setter, half))),
        *([rerolls, calming] if long else [beside((0, rerolls), (WIDTH - half, calming))]),
        _research(setter, box),
        _production(setter, content),
    ]
    return spaced((Strip(_STYLE + area.art, area.height) for area in areas), 3)


def _symbol(index: int) -> Icon:
    return Icon(shapes.symbol(index), 28)


def _transfer(setter: Typesetter, width: float) -> Strip:
    cells: list[forms.Cell] = [cell for symbol in range(SYMBOLS) for cell in (_symbol(symbol), "")]
    boxes = forms.table(setter, (), [cells], [11, width / SYMBOLS - 11] * SYMBOLS, least=13, boxed=True)
    note = "Only if setback 5 comes. Write each symbol's total once its three dice reach the card's."
    return _area(setter, "Stage 4: Data transfer", note, width, stack(boxes))


def _research(setter: Typesetter, box: Box) -> Strip:
    width = WIDTH / HOUSINGS
    signs = [shapes.at(-12, sheet_frame.row_y(symbol), shapes.symbol(symbol), 0.72) for symbol in range(SYMBOLS)]
    columns = []
    for housing in range(HOUSINGS):
        across, height, parts = research.rows(box, housing, _UNMARKED)
        picture = shapes.moved(across + 20, 100, apparatus.housing(housing, False), 0.45)
        drawn = shapes.at(24, 0, Markup("".join([*parts, *signs, picture])))
        columns.append((housing * width, _drawn(Drawing(across + 64, height, [drawn]), width, 45)))
    note = (
        "Write any die, from the left, but never a 1 and a 6 in one row. A row's first and last values make its range."
    )
    return _area(setter, "Stage 2: Research", note, WIDTH, beside(*columns))


def _production(setter: Typesetter, content: Content) -> Strip:
    across = min(len(content.shapes), 7)
    width = WIDTH / max(across, 6)
    drawn, top = "", 0
    for place, piece in enumerate(content.shapes.values()):
        left, top = place % across * width, place // across * 32
        drawn += frame(left + 0.5, top, width - 1, 31) + at(
            left, top + 1, fitted(power_source(piece), "-35 -35 70 70", width, 23)
        )
        drawn += setter.block([Para(piece.name, centred=True)], (left + 1, top + 24, width - 2, 6.5), 2.7, middle=True)
    note = (
        "It needs all research, one stability row and everyone's consent. Match a housing: each symbol needs a die in "
        "range for each of its columns. If two of the three spare dice then reach your last stability row, cross out "
        "every square of that letter."
    )
    return _area(setter, "Stage 3: Production", note, WIDTH, Strip(drawn, top + 31))


def _intention(setter: Typesetter, box: Box) -> list[Strip]:
    rows: list[list[forms.Cell]] = [[_symbol(symbol), *[""] * TECHNICIANS] for symbol in range(SYMBOLS)]
    rows.append([Para("Spare die", colour=QUIET, centred=True), *[""] * TECHNICIANS])
    head = ("", *(f"Technician {number + 1}" for number in range(TECHNICIANS)))
    places = stack(forms.table(setter, head, rows, (25, *[55] * TECHNICIANS), 4, 28, boxed=True), 0)
    steps = [
        Para(Bold("1. Roll"), f" your {DICE_EACH} dice, and reroll any of them as often as efficiency allows."),
        Para(Bold("2. Place"), " one on each symbol, in your column. In stage 1, hide them until all have chosen."),
        Para(Bold("3. Resolve"), " them as the stage's card says."),
    ]
    times = [words.minutes(wait) for wait in box.timers]
    clock = f"The timer runs for {listed(times[:-1])} after setbacks 1 to 4, and for {times[-1]} in stage 4."
    return [stack([places, forms.heading(setter, "Every round"), setter.flow([*steps, clock], WIDTH, 3.6)], 5)]


def _cards(setter: Typesetter, content: Content, box: Box) -> list[Cutout]:
    pieces = []
    for name in (*cards.NAMES, *_OUTCOMES):
        picture = fitted(
            _TRANSLUCENT.sub(
                'fill="none"', pictures.of_card(name, words.card_of(content, name).image, pictures.CARD_HALF)
            ),
            pictures.view_box(pictures.CARD_HALF),
            *_PICTURE,
        )
        for total in TRANSFER_CARDS if name == "stage4" else [None]:
            rule = words.card_rule(box, name, total)
            rule += {
                "stage2": " Now turn over Setback 1.",
                "stage3": " Give the other three awards now.",
                "stage4": f" Set it to {words.minutes(box.timers[-1])}.",
                "setback5": " Turn over Stage 4.",
            }.get(name, "")
            title = words.card_title(name)
            front = _front(setter, name[:-1], title, picture, words.card_of(content, name), rule)
            pieces.append(Cutout(front, _back(setter, name[:-1], title, _OUTCOMES.get(name, ""))))
    for name in AWARD_NAMES:
        when = "stage 1 ends" if name == "replication" else "production starts"
        rule = f"For the most marks in {name}, when {when}."
        award = words.award_of(content, name)
        front = _front(
            setter, "award", "Award", fitted(medal(name, award.image), "-16 -16 32 32", *_PICTURE), award, rule
        )
        pieces.append(Cutout(front, _back(setter, "award", "Award", name.capitalize())))
    return pieces


def _front(setter: Typesetter, kind: str, title: str, picture: str, card: Card, rule: str) -> str:
    width, height = CARD
    drawn = frame(3, 3, width - 6, height - 6, edge=_TONES[kind], r=2.5) + at(5, 5, picture)
    names = [Para(Bold(title.upper()), scale=0.7, colour=_TONES[kind]), Para(Bold(card.name))]
    drawn += setter.block(names, (28, 5, width - 32, 16), 3.6, middle=True)
    drawn += setter.block([Para(card.story, colour=QUIET)], (6, 23, width - 12, 30), 3)
    drawn += frame(5, 55, width - 10, 20, WASH, "none", 1.5)
    return drawn + setter.block([Para(Bold(rule), colour=INK, centred=True)], (6.5, 56, width - 13, 18), 2.9, True)


def _back(setter: Typesetter, kind: str, title: str, note: str) -> str:
    paras = [Para(Bold(title), scale=2.2, colour=_TONES[kind], centred=True), Para(note, centred=True)]
    return setter.block(paras, (8, 8, CARD[0] - 16, CARD[1] - 16), middle=True)

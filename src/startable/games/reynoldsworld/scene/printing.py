"""Reynoldsworld on paper: a player's sheet for each map, and the page for playing alone."""

import math

from startable.games.reynoldsworld.rules.box import FIRST_FLIGHT, Box
from startable.games.reynoldsworld.rules.ship import KINDS
from startable.games.reynoldsworld.rules.space import CLEAR, PLANETS
from startable.games.reynoldsworld.scene import art, chart, shipyard, words, worlds
from startable.games.reynoldsworld.schema import Content, Map, Options
from startable.games.reynoldsworld.view import SystemView
from startable.kit.drawing import pictures
from startable.kit.drawing.paper import forms
from startable.kit.drawing.paper.parts import HEIGHT, WIDTH, Board, Part, PrintSet, Sheets, Strip
from startable.kit.drawing.paper.shapes import QUIET, Palette, at, beside, fitted, fitting_scale, frame, scaled, stack
from startable.kit.drawing.paper.typesetting import Bold, Icon, Para, Typesetter
from startable.kit.drawing.phrases import listed

_SHIP = 72.0
_MAP = (116.0, 124.0)
_ACROSS_A_HEX = chart.HEX * math.sqrt(3)
_LEAST_HEX, _OWN_PAGE_HEX = 5.5, 8.0
"""A map whose hexes would be too small to draw in gets a page of its own."""

PAPER = Palette(
    {
        **dict.fromkeys(("#16233f", "#0a1128", "#000"), "none"),
        "#6d6fd0": "#b3b7f4",
        "#8e2c8c": "#d792d2",
        "#33292c": "#d8d8dc",
        "#a08f8c": "#14171f",
        "#6b5a5a": "#555b66",
        "#8fa6e0": "#000033",
        "#d5d3ff": "#1f2280",
        "#ffc4ea": "#4d0d4c",
        "#aab6d6": "#ecebe6",
        "#a9b6d8": "#555b66",
        "#26365f": "#9fb0c4",
        "#fff1d6": "#8a7a55",
    }
)


def print_set(content: Content, setter: Typesetter) -> PrintSet:
    parts: list[Part] = []
    dice = {6, content.solo.rival_die}
    for key, sheet in content.maps.items():
        box = Box(1, Options(map=key), content)
        parts += _map_parts(setter, content, box, sheet)
        dice |= {*sheet.supply_dice, *sheet.colonist_dice}
    parts.append(
        Sheets(
            name="Playing alone",
            note="Only for a solo game, beside your sheet.",
            sources={content.solo.source, content.solo.words_source},
            strips=_solo(setter, content),
        )
    )
    return PrintSet(
        parts=parts,
        bring=[
            "For each player a pen for the ship, and a pencil and an eraser for cargo and figures that change.",
            f"Dice: {listed(f'a D{sides}' for sides in sorted(dice))}. Only the D6 is rolled by everyone, all game.",
        ],
        at_the_table=[
            "Choose one map. For each planet, roll its two dice once for everyone, and all write the same prices: "
            "$ and 1st as rolled, and >1 as half of 1st, rounded up.",
            "Draw systems as the key shows them, or write their letters; an engine or a tank is built once you trace "
            "it. Pencil C or $ in a hold for its cargo, and your route on the map. Cross out a system that is lost.",
            "Choose at the same time, and compare sheets when a phase ends. A colonist and a supply found a "
            "colony; everyone then crosses out that planet's 1st price for later rounds.",
        ],
    )


def _map_parts(setter: Typesetter, content: Content, box: Box, sheet: Map) -> list[Part]:
    drawn = chart.Chart(box.space)
    picture = PAPER(drawn.terrain + drawn.worlds)
    roomy = fitting_scale(drawn.edges, *_MAP) * _ACROSS_A_HEX >= _LEAST_HEX
    space = fitted(picture, drawn.edges, *_MAP) if roomy else setter.label("The map is on the next page.", 58, 60)
    who = setter.flow([Para(sheet.blurb, colour=QUIET)], 88 if sheet.image else 112, 2.8)
    if sheet.image:
        who = beside((0, who), (91, Strip(str(pictures.picture(sheet.image, 0, 0, 21, 14, 1)), 14)))
    name = Strip(frame(0, 0, _SHIP, 8) + setter.label("Captain", 2, 4, 2.6, colour=QUIET, anchor="start"), 8)
    whole = stack(
        [
            beside((0, name), (WIDTH - 112, who)),
            stack(_rounds(setter, box), 0),
            beside((0, _ship(setter, box)), (WIDTH - _MAP[0], Strip(space, _MAP[1]))),
            beside(
                (0, _key(setter, box)), (WIDTH - 112, stack([stack(_planets(setter, box), 0), _round(setter, box)]))
            ),
        ],
        2.5,
    )
    sources = {sheet.source, sheet.set_up_source, sheet.launch_source or sheet.source}
    sources |= {content.rounds.source, content.first_colony.source}
    note = "One copy for each player, of the map that you choose."
    parts: list[Part] = [Sheets(name=sheet.name, note=note, sources=sources, strips=[whole])]
    if not roomy:
        scale = max(_OWN_PAGE_HEX / _ACROSS_A_HEX, fitting_scale(drawn.edges, WIDTH - 10, HEIGHT - 10))
        large, size = scaled(picture, drawn.edges, scale)
        parts.append(Board(name=sheet.name, note=note, art=large, size=size))
    return parts


def _centred(text: object, bold: bool = False) -> Para:
    return Para(Bold(text) if bold else str(text), centred=True)


def _rounds(setter: Typesetter, box: Box) -> list[Strip]:
    rounds = range(1, box.rounds + 1)
    rows: list[list[forms.Cell]] = [
        [Para(Bold("Round")), *(_centred(number, True) for number in rounds)],
        ["Speed, if you launch", *(_centred(box.speeds[n] if n <= box.last_launch else "") for n in rounds)],
        ["First Colony bonus", *(_centred(box.first_colony[n] if n >= FIRST_FLIGHT else "") for n in rounds)],
    ]
    return forms.table(setter, (), rows, [34, *[(WIDTH - 34) / box.rounds] * box.rounds], 2.9, 5.8, boxed=True)


def _ship(setter: Typesetter, box: Box) -> Strip:
    view_box = shipyard.view_box(box.rows, exhaust=2)
    ship, (width, height) = scaled(
        PAPER(shipyard.blank(box.rows)), view_box, fitting_scale(view_box, _SHIP, _MAP[1] - 17)
    )
    figures = forms.table(setter, ("Speed", "Max boost"), [("", "")], [_SHIP / 2] * 2, least=10, boxed=True)
    text = (
        "Every system must touch another. Engines go in the bottom row and tanks in the next, and every column that "
        "you use needs both."
    )
    strip = stack([Strip(at((_SHIP - width) / 2, 0, ship), height), *figures])
    advice = setter.flow([text], _SHIP, 2.6)
    return stack([strip, advice]) if strip.height + advice.height < _MAP[1] else strip


def _key(setter: Typesetter, box: Box) -> Strip:
    rows: list[list[forms.Cell]] = [
        [
            Icon(art.system(SystemView(kind), shipyard.circles_of(box, kind)), 50),
            Para(
                Bold(f"{kind.capitalize()} ({kind[0].upper()}). "), words.purpose(kind, shipyard.circles_of(box, kind))
            ),
        ]
        for kind in KINDS
    ]
    for terrain, text in words.TERRAIN.items():
        if terrain != CLEAR and terrain in box.space.terrain:
            name, _, rule = text.partition("\n")
            rows.append([Icon(PAPER(chart.terrain_sample(terrain)), 42), Para(Bold(name), " ", rule)])
    return stack(forms.table(setter, (), rows, (10, _SHIP - 8), 2.4, 9.6), 0)


def _planets(setter: Typesetter, box: Box) -> list[Strip]:
    def roll(sides: int) -> Para:
        return Para(f"D{sides}", scale=0.6, colour=QUIET)

    rows: list[list[forms.Cell]] = [
        [
            Icon(PAPER(worlds.planet(planet)), 46),
            roll(box.supply_dice[planet]),
            roll(box.colonist_dice[planet]),
            Para("½", scale=0.7, colour=QUIET),
            *[""] * 3,
        ]
        for planet in range(PLANETS)
    ]
    head = ("Planet", "$", "1st", ">1", "Supplies", "Colonists", "Points")
    planets = forms.table(setter, head, rows, (14, 15, 15, 15, 17, 18, 18), least=7, boxed=True)
    sums: list[list[forms.Cell]] = [[Para(Bold("First Colony bonus")), "", Para(Bold("Total")), ""]]
    return planets + forms.table(setter, (), sums, (44, 15, 35, 18), least=7, boxed=True)


def _round(setter: Typesetter, box: Box) -> Strip:
    steps = {
        "Build": f" up to {box.systems_a_round} systems, until you launch.",
        "Fly": ": one die hits the top of that column on every ship; move and boost; check overloaded reactors.",
        "Deliver": " at a new planet. With no colony there, no more colonists than supplies.",
        "Launch": f" if you like, and by round {box.last_launch}.",
        "Load": " at launch, or on R.",
    }
    spans = [span for n, (name, rest) in enumerate(steps.items(), 1) for span in (Bold(f"{n}. {name}"), f"{rest} ")]
    return setter.flow([Para(*spans)], 112, 2.7)


def _solo(setter: Typesetter, content: Content) -> list[Strip]:
    solo = content.solo
    rule = (
        f"As each round from {FIRST_FLIGHT} on ends, roll a D{solo.rival_die} for the rival. On 1 to {PLANETS} it "
        "settles that planet: cross out its 1st price, and the First Colony bonus if you have not earned it."
    )
    rounds = range(FIRST_FLIGHT, content.rounds.count + 1)
    widths = [WIDTH / len(rounds)] * len(rounds)
    rolls = forms.table(setter, [str(n) for n in rounds], [[""] * len(rounds)] * 6, widths, least=9, boxed=True)
    tops = [f"to {verdict.least - 1}" for verdict in solo.verdicts[1:]] + ["or more"]
    verdicts = [
        (f"{verdict.least} {top}", Para(Bold(verdict.title)), verdict.text)
        for verdict, top in zip(solo.verdicts, tops, strict=True)
    ]
    return [
        stack([forms.heading(setter, "The rival"), setter.flow([rule, "Its rolls by round, a game to a row:"], WIDTH)]),
        Strip("", 2),
        *rolls,
        Strip("", 8),
        forms.heading(setter, "The verdict"),
        *forms.table(setter, ("Score", "Verdict", ""), verdicts, (26, 44, 120), least=9),
    ]

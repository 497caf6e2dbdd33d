"""The Void on paper: path cards, artifacts, pawns, energy and an aid for each player."""

from startable.games.void.rules import grid
from startable.games.void.rules.box import NO_EFFECT, TECHNOLOGY, Artifact, Box, Kind
from startable.games.void.scene import art, artifacts, tokens, words
from startable.games.void.schema import DEFAULT_ROUND_LIMIT, Content, Options
from startable.kit.drawing.dice import die
from startable.kit.drawing.paper import forms
from startable.kit.drawing.paper.parts import SMALL_CARD, Cutout, Cutouts, PrintSet
from startable.kit.drawing.paper.shapes import QUIET, WASH, Palette, at, frame, ring
from startable.kit.drawing.paper.typesetting import Bold, Icon, Para, Typesetter
from startable.kit.drawing.phrases import listed
from startable.kit.drawing.seats import COLOURS, emblem
from startable.kit.drawing.sources import SOURCE_WORDS

_SEATS = range(len(grid.CORNERS_CLOCKWISE))
_SIDE = 45.0
_AID = (92.0, 50.0)
_BOLT = Icon('<path d="M3-11L-7 2H-1L-3 11L7-3H1Z" fill="#ffe28a" stroke="#14171f" stroke-linejoin="round"/>', 26)
_FINE_PRINT = {
    "jump": "to a free, face-up card, but not the centre",
    "filter": "a pit, or a card that takes energy",
    "lay": "at any point of the turn",
}

PAPER = Palette(
    {
        **dict.fromkeys(("#1f1512", "#0c0807", "#33231c", "#ff9d3c", "#06242c", "#38e7ff"), "none"),
        **dict.fromkeys(("#1c0909", "#04161b", "#3a3f47"), "#ffffff"),
        "#46312a": "#e6d9c8",
        "#7d5232": "#c9a877",
        "#ecc583": "#fffaf0",
        "#9a6c3c": "#dccbb4",
        "#b98a50": "#e6d9c8",
        "#5f8a22": "#dcefb4",
        "#17689c": "#d3edfc",
        "#fff": "#14171f",
        "#3a1d5c": "#f5edff",
        "#c9a2ff": "#8650cf",
        "#263b10": "#f3fbe2",
        "#c4f06a": "#5c8f10",
        "#0d3f66": "#e9f7ff",
        "#8fdcff": "#3d9fdc",
        "#5c2018": "#ffffff",
        "#3d1414": "#ffeeea",
        "#ff7a66": "#cf3a24",
        "#12606f": "#e2f9fc",
        "#38e8ff": "#35b9cf",
        "#8ff4ff": "#0d6675",
        "#000": "none",
    }
)


def print_set(content: Content, setter: Typesetter) -> PrintSet:
    box = Box(2, Options(), content)
    paths = [Cutout(_path_card(setter, kind), _PATH_BACK, kind.count or kind.index == TECHNOLOGY) for kind in box.kinds]
    powers = [Cutout(_artifact(setter, content, a), _artifact_back(setter)) for a in box.artifacts]
    return PrintSet(
        parts=[
            Cutouts(
                name="Player aids",
                note="One each. Keep your energy on it.",
                sources={content.costs.source, content.energy.source},
                size=_AID,
                pieces=[Cutout(_aid(setter, box, seat)) for seat in _SEATS],
            ),
            Cutouts(
                name="Pawns",
                note="One each.",
                size=forms.STANDEE,
                form="standing",
                pieces=[
                    forms.standee(setter, Icon(PAPER(tokens.pawn(seat)), 80), f"Player {seat + 1}") for seat in _SEATS
                ],
            ),
            Cutouts(
                name="Energy",
                note=f"Each player has a supply of {box.energy_cap}. Coins will do instead.",
                sources={content.energy.source},
                size=(12, 12),
                pieces=[Cutout(forms.token(setter, 12, _BOLT, ""), count=box.energy_cap * len(_SEATS))],
            ),
            Cutouts(
                name="Path cards",
                note="Their backs look the same every way round, so they give nothing away.",
                sources={content.technology.source, *(card.source for card in content.cards.values())},
                size=(_SIDE, _SIDE),
                form="cards",
                pieces=paths,
            ),
            Cutouts(
                name="Artifacts",
                note="Deal one to each player.",
                sources={source for a in content.artifacts.values() for source in (a.source, a.trigger_source)},
                size=SMALL_CARD,
                form="cards",
                pieces=powers,
            ),
        ],
        bring=["Two ordinary dice.", f"A table with room for a square of {grid.SIZE * _SIDE / 10 + 10:.0f} cm."],
        at_the_table=[
            f"Lay the {content.technology.name} card face up, and {grid.CELLS - 1} shuffled path cards face down "
            f"around it in a {grid.SIZE} × {grid.SIZE} grid, each turned at random. The rest are the pile.",
            f"Each player takes {box.hand_size} path cards, an artifact and {box.starting_energy or 'no'} energy, and "
            "puts a pawn outside a corner; two players take opposite ones. Draw lots to start, and go clockwise.",
            *_head_start(content),
            "A card that you survey goes back the way it lay. One that is replaced is discarded, unseen if it was "
            "hidden. When the pile is empty, shuffle the discards into a new one.",
            f"The limit of {DEFAULT_ROUND_LIMIT} rounds is a house rule that you can leave out.",
        ],
    )


def _head_start(content: Content) -> list[str]:
    places = zip(("first", "second", "third", "fourth"), content.energy.head_start, strict=False)
    extras = [f"{energy} more for whoever plays {place}" for place, energy in places if energy]
    return [f"Starting energy: {listed(extras)}."] if extras else []


def _path_card(setter: Typesetter, kind: Kind) -> str:
    """The tunnels run to the very edge, so that they meet those of the next card."""
    face = str(art.face(kind, grid.EXIT_NAMES[kind.exits]))
    drawn = at(_SIDE / 2, _SIDE / 2, PAPER(face), _SIDE / (2 * art.EDGE))
    if kind.effect != NO_EFFECT or kind.text or kind.index == TECHNOLOGY:
        corner = (0.5, _SIDE - 8.5, 13, 8)
        drawn += frame(*corner, "#ffffff", "none")
        drawn += setter.block([Para(Bold(kind.name), centred=True)], corner, 2.5, True)
    return drawn


_STRATA = art.strata("#dccbb4")
_PATH_BACK = "".join(at(_SIDE / 2, _SIDE / 2, _STRATA, 0.38, turn) for turn in (0, 90, 180, 270))


def _artifact(setter: Typesetter, content: Content, artifact: Artifact) -> str:
    width, height = SMALL_CARD
    written = content.artifacts[artifact.id]
    rolls = [(one, other) for one in range(1, 7) for other in range(1, 7) if artifact.wakes_on(one, other)]
    example = rolls[len(rolls) // 2] if rolls else ()
    drawn = frame(2.5, 2.5, width - 5, height - 5, r=2)
    drawn += setter.block([Para(Bold(artifact.name), centred=True)], (4, 4, width - 8, 9), 4, middle=True)
    drawn += at(13, 22, artifacts.picture(artifact), 0.18)
    drawn += "".join(at(width - 16 + 7 * n, 24, die(face, "#f3ead8"), 0.15) for n, face in enumerate(example))
    drawn += setter.label("e.g.", width - 12.5, 18, 2.6, colour=QUIET) * bool(example)
    text = [
        Para(f"On {words.trigger(written)} ({len(rolls)} in 36), in that turn:", centred=True),
        Para(Bold(words.card_text(artifact)), scale=1.2, centred=True),
        Para("" if written.text else _FINE_PRINT.get(written.power, ""), scale=0.8, colour=QUIET, centred=True),
    ]
    sources = f"Roll: {SOURCE_WORDS[written.trigger_source]}. Power: {SOURCE_WORDS[written.source]}."
    drawn += setter.block(text, (4, 31, width - 8, 22), 2.9, middle=True)
    return drawn + setter.block([Para(sources, colour=QUIET, centred=True)], (6, height - 9, width - 12, 6), 1.9, True)


def _artifact_back(setter: Typesetter) -> str:
    x, y = SMALL_CARD[0] / 2, SMALL_CARD[1] / 2
    return ring(x, y, 15, edge="#c9a877", weight=0.6) + setter.label("Artifact", x, y, 4.6, bold=True, colour=QUIET)


def _aid(setter: Typesetter, box: Box, seat: int) -> str:
    width, height = _AID
    effects = [Para(Bold(f"{kind.name}. "), words.effect(kind)) for kind in box.kinds if words.effect(kind)]
    turn = [
        Para(Bold("1. Roll"), f" two dice for energy, up to {box.energy_cap}."),
        Para(Bold("2. Act."), " With no energy you go back outside."),
        *(Para(Bold(f"{name} {cost}: "), text) for name, cost, text in words.actions(box).values()),
        Para(Bold("3. Lay a card"), ", and draw one."),
    ]
    drawn = at(6, 6, emblem(seat), 0.3) + setter.label("Your turn", 11, 6, 3.6, bold=True, anchor="start")
    drawn += frame(47, 2, width - 49, height - 4, WASH, COLOURS[seat], 2)
    drawn += setter.block(turn, (3, 11, 42, height - 13), 2.7)
    return drawn + setter.block(effects, (49, 4, 39, height - 8), 2.7)

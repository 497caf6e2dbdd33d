"""Beside the board: the viewer's hand, the dice, and each explorer's energy and artifact."""

from collections.abc import Sequence
from functools import lru_cache

from markupsafe import Markup

from startable.engine.scene import Parts
from startable.games.void.rules import grid
from startable.games.void.rules.box import Artifact, Box, Kind
from startable.games.void.scene import art, words
from startable.games.void.schema import Content
from startable.games.void.view import ExplorerView, View
from startable.kit.drawing import tags as h
from startable.kit.drawing.controls import explained
from startable.kit.drawing.dice import DIE_BOX, die
from startable.kit.drawing.memo import memoized
from startable.kit.drawing.seats import COLOURS, name_tag

_SHOW_LIMIT_WITHIN = 10
"""The round limit is shown only this many rounds ahead. Few games reach it, and it would suggest a long game."""
_EXPLORERS = [f"explorer-{seat}" for seat in range(len(grid.CORNERS_CLOCKWISE))]
_BOLT = h.svg(".bolt", viewBox="0 0 10 16")[Markup('<path d="M7 0L0 9H4L3 16L10 6H6Z" fill="#ffe28a"/>')]


def draw(content: Content, box: Box, view: View, names: Sequence[str]) -> Parts:
    parts: Parts = {} if view.seat is None else {"hand": _hand(box, view.hand)}
    parts["round"] = _round(view.round, view.round_limit, view.turn, view.pile_size, *view.dice)
    turn = None if view.phase == "over" else view.turn
    for seat, explorer in enumerate(view.explorers):
        mine, active, awake = seat == view.seat, seat == turn, seat == turn and view.charges > 0
        parts[_EXPLORERS[seat]] = _explorer(content, seat, explorer, names[seat], mine, active, awake)
    parts["costs"] = _costs(box)
    return parts


def card_picture(kind: Kind) -> Markup:
    return h.svg(viewBox=art.CARD_BOX, aria_hidden="true")[art.face(kind, grid.EXIT_NAMES[kind.exits])]


@memoized
def _hand(box: Box, hand: list[str]) -> Markup:
    return h.section(".panel.hand")[h.h2["Your hand"], h.div[[_held(box.kind_named[key]) for key in hand]]]


@memoized
def _held(kind: Kind) -> Markup:
    text = f"{kind.name}. {words.effect(kind)}\nTo lay it, end your actions, then click its place on the board."
    return h.div(".held", explained(text), data_flip=kind.id)[card_picture(kind), h.span[kind.name]]


@lru_cache(maxsize=1024)
def _round(number: int, limit: int, turn: int, pile: int, one: int, other: int) -> str:
    title = f"Round {number}" + f" of {limit}" * (0 <= limit - number < _SHOW_LIMIT_WITHIN)
    dice = [h.svg(viewBox=DIE_BOX, data_tumble=f"{number} {turn}")[die(face, COLOURS[turn])] for face in (one, other)]
    return h.section(".panel.round")[
        h.div[h.h2[title], h.small[f"{pile} in the pile"]],
        h.div(".dice", explained(f"This turn's energy roll: {one} and {other}."))[dice],
    ]


@memoized
def _explorer(
    content: Content, seat: int, explorer: ExplorerView, name: str, mine: bool, active: bool, awake: bool
) -> Markup:
    place = explorer.cell if explorer.cell == "outside" else f"at {explorer.cell}"
    steps = grid.steps_to_centre(grid.cell_named(explorer.cell))
    distance = h.small[h.span(".unseen")[f", {place}, "], f"{steps} to go" if steps else "arrived"]
    return h.section(class_=["panel explorer", f"seat-{seat}", {"active": active}])[
        h.h2[_title(seat, name, mine, active), distance],
        _energy(seat, explorer.energy, content.energy.cap),
        _artifact(content, explorer.artifact, awake),
    ]


@memoized
def _title(seat: int, name: str, mine: bool, active: bool) -> Markup:
    return h.fragment[name_tag(seat, name), mine and h.span(".badge")["you"], active and h.span(".unseen")["to play"]]


@lru_cache(maxsize=256)
def _energy(seat: int, energy: int, cap: int) -> Markup:
    cells = "".join(
        f'<rect x="{10 * n}" width="8" height="6" rx="1.5" fill="{COLOURS[seat] if n < energy else "#3a3440"}"/>'
        for n in range(cap)
    )
    return h.div(".energy", explained(f"{energy} of at most {cap} energy. A pawn with none goes back outside."))[
        _BOLT,
        h.svg(viewBox=f"0 0 {10 * cap - 2} 6", preserveAspectRatio="none")[Markup(cells)],
        h.b(data_pop=str(energy))[str(energy)],
    ]


@memoized
def _artifact(content: Content, key: str, awake: bool) -> Markup:
    piece = content.artifacts[key]
    artifact = Artifact(key, piece)
    rule = f"On {words.trigger(piece)}: {words.power(artifact)}."
    when = "It is awake until this turn ends." if awake else "It wakes when its owner's energy roll matches."
    return h.p(explained(f"Artifact: {artifact.name}.\n{rule} {when}"), class_=["artifact", {"awake": awake}])[
        h.b[artifact.name], awake and h.span(".badge")["awake"], " ", h.span[rule]
    ]


@memoized
def _costs(box: Box) -> Markup:
    return h.section(".costs")[
        (
            h.span(explained(f"{name}, {cost} energy.\n{text}"))[
                h.svg(viewBox=art.ICON_BOX)[art.action_icon(verb, "#ffe28a")], name, h.b[str(cost)]
            ]
            for verb, (name, cost, text) in words.actions(box).items()
        )
    ]

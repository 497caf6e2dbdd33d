"""Beside the board: the viewer's hand, the dice, and each explorer's energy and artifact."""

from functools import cache, lru_cache

from markupsafe import Markup

from startable.engine.scene import Parts
from startable.games.void import schema
from startable.games.void.rules import grid
from startable.games.void.rules.box import Artifact, Box, Kind
from startable.games.void.scene import art, words
from startable.games.void.scene.outlook import Outlook
from startable.games.void.schema import Content
from startable.kit.drawing import tags as h
from startable.kit.drawing.controls import explained
from startable.kit.drawing.dice import DIE_BOX, die
from startable.kit.drawing.memo import remembered
from startable.kit.drawing.seats import COLOURS, name_tag

_LIMIT_IN_SIGHT = 10
"""Rounds. Few games come near the limit, and naming it from the start would promise a long one."""
_BOLT = h.svg(".bolt", viewBox="0 0 10 16")[Markup('<path d="M7 0L0 9H4L3 16L10 6H6Z" fill="#ffe28a"/>')]


def draw(look: Outlook, content: Content) -> Parts:
    view = look.view
    parts: Parts = {}
    if view.seat is not None:
        parts["hand"] = _hand(look.box, view.hand)
    parts["round"] = _round(view.round, view.round_limit, view.turn, tuple(view.dice), view.pile_size)
    for seat, explorer in enumerate(view.explorers):
        artifact = look.artifacts[explorer.artifact]
        active = seat == view.turn and view.phase != "over"
        parts[f"explorer-{seat}"] = _explorer(
            artifact,
            content.artifacts[artifact.id],
            seat,
            look.names[seat],
            seat == view.seat,
            active,
            explorer.cell,
            words.steps_left(explorer),
            explorer.energy,
            look.box.energy_cap,
            active and view.charges > 0,
        )
    parts["costs"] = _costs(look.box)
    return parts


def card_picture(kind: Kind) -> Markup:
    return h.svg(viewBox=art.CARD_BOX, aria_hidden="true")[art.face(kind, grid.EXIT_NAMES[kind.exits])]


@remembered
def _hand(box: Box, hand: list[str]) -> Markup:
    kinds = {kind.id: kind for kind in box.kinds}

    def card(kind: Kind) -> Markup:
        text = f"{kind.name}. {words.effect(kind)}\nTo lay it, end your actions, then click its place on the board."
        return h.div(".held", explained(text), data_flip=kind.id)[card_picture(kind), h.span[kind.name]]

    return h.section(".panel.hand")[h.h2["Your hand"], h.div[(card(kinds[key]) for key in hand)]]


@remembered
def _round(number: int, limit: int, turn: int, dice: tuple[int, ...], pile: int) -> Markup:
    return h.section(".panel.round")[
        h.div[
            h.h2[f"Round {number}", f" of {limit}" * (0 <= limit - number < _LIMIT_IN_SIGHT)],
            h.small[f"{pile} in the pile"],
        ],
        h.div(".dice", explained(f"This turn's energy roll: {dice[0]} and {dice[1]}."))[
            (h.svg(viewBox=DIE_BOX, data_tumble=f"{number} {turn}")[die(face, COLOURS[turn])] for face in dice)
        ],
    ]


@remembered
def _explorer(
    artifact: Artifact,
    piece: schema.Artifact,
    seat: int,
    name: str,
    mine: bool,
    active: bool,
    cell: str,
    steps: int,
    energy: int,
    cap: int,
    awake: bool,
) -> str:
    heading = f"<h2>{_title(seat, name, mine, active)}{_distance(cell, steps)}</h2>"
    content = f"{heading}{_energy(seat, energy, cap)}{_artifact(artifact, piece, awake)}"
    return f'<section class="panel explorer seat-{seat}{" active" * active}">{content}</section>'


@remembered
def _title(seat: int, name: str, mine: bool, active: bool) -> Markup:
    return h.fragment[name_tag(seat, name), mine and h.span(".badge")["you"], active and h.span(".unseen")["to play"]]


@cache
def _distance(cell: str, steps: int) -> Markup:
    place = cell if cell == "outside" else f"at {cell}"
    return h.small[h.span(".unseen")[f", {place}, "], f"{steps} to go" if steps else "arrived"]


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


@remembered
def _artifact(artifact: Artifact, piece: schema.Artifact, awake: bool) -> Markup:
    rule = f"On {words.trigger(piece)}: {words.power(artifact)}."
    when = "It is awake until this turn ends." if awake else "It wakes when its owner's energy roll matches."
    return h.p(explained(f"Artifact: {artifact.name}.\n{rule} {when}"), class_=["artifact", {"awake": awake}])[
        h.b[artifact.name], awake and h.span(".badge")["awake"], " ", h.span[rule]
    ]


@remembered
def _costs(box: Box) -> Markup:
    return h.section(".costs")[
        (
            h.span(explained(f"{name}, {cost} energy.\n{text}"))[
                h.svg(viewBox=art.DEED_BOX)[art.deed(verb, "#ffe28a")], name, h.b[str(cost)]
            ]
            for verb, (name, cost, text) in words.actions(box).items()
        )
    ]

"""The pool of dice, with whose turn it is and their core ability's track."""

from markupsafe import Markup

from startable.games.masseffect.rules import dice
from startable.games.masseffect.rules.box import CHANGE, INTO, KEEP
from startable.games.masseffect.rules.pieces import Sheet
from startable.games.masseffect.scene import art, portraits, widgets, words
from startable.games.masseffect.scene.context import SceneContext
from startable.kit.drawing import controls, placement
from startable.kit.drawing import tags as h
from startable.kit.drawing.memo import memoized
from startable.kit.drawing.phrases import capital

_KEEPING = dict(zip(dice.NAMES, KEEP, strict=True))
_CHANGING = dict(zip(CHANGE, dice.NAMES, strict=True))
_IN_HAND = "in hand"
"""In the place of an action: the die can be picked up, to say which one a box or a hex should take."""


def draw(ctx: SceneContext) -> str:
    page, legal, phase = ctx.page, ctx.legal, ctx.view.phase
    if phase == "change" and legal:
        stacks = [(face, 1, action) for face, action in zip(dice.FACES, INTO, strict=True) if action in legal]
        return _tray(ctx.sheet, ctx.mate.charge, "Choose its new face", stacks)
    if not page.round:
        return _tray(ctx.sheet, ctx.mate.charge, "rolls first", [])
    use = _IN_HAND if ctx.uses else ""
    keeping = phase == "keep" and bool(legal)
    stacks = [(name, count, _KEEPING[name] if keeping else use) for name, count in page.pool.items()]
    status = "may keep one that was passed on" if phase == "keep" else _to_spend(page.whites_to_place, page.pool)
    return _tray(ctx.sheet, ctx.mate.charge, status, stacks)


def _to_spend(left: int, pool: dict[str, int]) -> str:
    whites = sum([count for name, count in pool.items() if not name.startswith("blue")])
    if not left:
        return "passes these on" if whites else "no dice left"
    return f"spends {left} of these {whites}" if left < whites else f"{left} left to spend"


@memoized
def _tray(sheet: Sheet, charge: int, status: str, stacks: list[tuple[str, int, str]]) -> str:
    track = words.TRACKS[sheet.core]
    return h.section(".panel.tray", placement.pinned(), aria_label="Dice")[
        portraits.icon(sheet),
        h.h2[sheet.name, h.small[status]],
        h.span(".core", controls.explained(f"{track}: {charge}. {words.core(sheet)}"))[
            f"★ {track}", widgets.pips(charge, sheet.track, "charge")
        ],
        h.div(".pool")[[_stack(*stack) for stack in stacks]],
    ]


@memoized
def _stack(name: str, count: int, action: str) -> Markup:
    """All the dice that show one face."""
    caption = [name.startswith("blue") and h.span(".unseen")["blue "], words.caption(name.removeprefix("blue "))]
    face = (art.symbol_icon(art.die_id(name)), caption, count > 1 and h.b[f" ×{count}"])
    if not action:
        return h.span(".die")[face]
    use = controls.tool(name) if action == _IN_HAND else {"data-act": action}
    return h.button(".die", use, type="button", data_tip=capital(words.die(name)))[face]


def renegade(ctx: SceneContext) -> Markup | None:
    """The dice that a Renegade token can turn, while one can be spent."""
    changes = [action for action in ctx.legal if action in _CHANGING] if ctx.mate.renegade_tokens else []
    return _renegade(ctx.mate.renegade_tokens, changes) if changes else None


@memoized
def _renegade(tokens: int, changes: list[str]) -> Markup:
    buttons = [
        h.button(".die", type="button", data_act=action, aria_label=f"Change {words.die(_CHANGING[action])}")[
            art.symbol_icon(art.die_id(_CHANGING[action]))
        ]
        for action in changes
    ]
    return h.details(".renegade")[h.summary[f"Spend a Renegade token ({tokens})"], h.div(".pool")[buttons]]

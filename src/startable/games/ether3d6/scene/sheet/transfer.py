"""The three uploads of stage 4."""

from collections.abc import Sequence

from startable.games.ether3d6.judgement import flags
from startable.games.ether3d6.rules.box import SYMBOL_NAMES, TRANSFER
from startable.games.ether3d6.scene import art
from startable.games.ether3d6.scene.sheet.frame import Heading, flag_button, panel
from startable.kit.drawing import controls
from startable.kit.drawing import tags as h
from startable.kit.drawing.memo import memoized


@memoized
def draw(head: Heading, transferred: list[int], total: int | None, in_reach: Sequence[int]) -> str:
    cells = []
    for symbol, name in enumerate(SYMBOL_NAMES):
        sent = transferred[symbol]
        label = f"Transfer, {name}: " + (
            f"done with {sent}." if sent else f"needs {total}." if total else "only if setback 5 comes."
        )
        kind = {"upload": True, "sent": sent > 0, "reach": symbol in in_reach}
        flag = flag_button(head, flags.TRANSFER[symbol], f"transfer {name}") if total and not sent else None
        figure = h.b(data_pop=str(sent))[f"✓{sent}" if sent else str(total or "–")]
        cells.append(h.div(class_=kind)[h.span(controls.explained(label))[art.icon(art.symbol(symbol)), figure], flag])
    note = "" if total else "a last resort"
    return panel("transfer", head.stage == TRANSFER, note, h.div(".uploads")[cells])

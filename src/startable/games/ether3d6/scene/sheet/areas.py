"""The game sheet, a panel for each of its areas."""

from collections.abc import Sequence

from startable.engine.scene import Parts
from startable.games.ether3d6.rules import moves
from startable.games.ether3d6.rules.box import DEVELOPMENT, HOUSINGS, PRODUCTION, TRANSFER
from startable.games.ether3d6.scene.context import CLOSED, NO_DICE, SceneContext
from startable.games.ether3d6.scene.sheet import efficiency, production, replication, research, stability, transfer
from startable.games.ether3d6.scene.sheet.frame import Heading
from startable.games.ether3d6.schema import Shape


def draw(look: SceneContext, shapes: list[Shape]) -> Parts:
    box, view, sheet = look.box, look.view, look.sheet
    head = Heading(view.stage, None if view.seat is None or view.phase == "over" else look.flag)
    openings = look.openings if look.marking else [CLOSED] * len(moves.MARK)
    shippable = look.aim.in_reach if view.stage == PRODUCTION else ()
    sendable = look.aim.in_reach if view.stage == TRANSFER else ()
    housings = [
        research.housing_of(sheet, n, openings[n], _fitting(look, n), moves.PRODUCE[n] in look.legal, n in shippable)
        for n in range(HOUSINGS)
    ]
    stabilise = (moves.STABILISE,) * (moves.STABILISE in look.legal)
    return {
        "replication": replication.draw(box, view.stage, sheet.replication),
        "efficiency": efficiency.draw(
            box, head, sheet.efficiency, openings[moves.EFFICIENCY], _fitting(look, moves.EFFICIENCY)
        ),
        "stability": stability.draw(box, head, sheet.stability, sheet.rerolls(), look.stability_in_reach, stabilise),
        "research": research.draw(box, head, housings),
        "production": production.draw(shapes, head, sheet.unproduced(), sheet.ready_for_production()),
        "transfer": transfer.draw(head, sheet.transferred, view.transfer_total, sendable),
    }


def _fitting(look: SceneContext, area: int) -> Sequence[int]:
    """By symbol, the faces that the viewer can place now, and could then mark the area with."""
    if not look.placing or look.view.stage != DEVELOPMENT:
        return NO_DICE
    return [faces & markable[area] for faces, markable in zip(look.placeable, look.progress.markable, strict=True)]

"""The game sheet, a panel for each of its areas."""

from collections.abc import Sequence

from startable.engine.scene import Parts
from startable.games.ether3d6.rules import moves
from startable.games.ether3d6.rules.box import DEVELOPMENT, HOUSINGS, PRODUCTION, TRANSFER
from startable.games.ether3d6.scene.context import NO_DICE, SceneContext
from startable.games.ether3d6.scene.sheet import efficiency, production, replication, research, stability, transfer
from startable.games.ether3d6.scene.sheet.frame import Heading
from startable.games.ether3d6.schema import Shape


def draw(ctx: SceneContext, shapes: list[Shape]) -> Parts:
    box, view, sheet, offers = ctx.box, ctx.view, ctx.sheet, ctx.offers
    head = Heading(view.stage, None if view.seat is None or view.phase == "over" else ctx.flag)
    shippable = ctx.aim.in_reach if view.stage == PRODUCTION else ()
    sendable = ctx.aim.in_reach if view.stage == TRANSFER else ()
    housings = [
        research.housing_of(sheet, n, offers[n], _fitting(ctx, n), moves.PRODUCE[n] in ctx.legal, n in shippable)
        for n in range(HOUSINGS)
    ]
    stabilise = (moves.STABILISE,) * (moves.STABILISE in ctx.legal)
    return {
        "replication": replication.draw(box, view.stage, sheet.replication),
        "efficiency": efficiency.draw(
            box, head, sheet.efficiency, offers[moves.EFFICIENCY], _fitting(ctx, moves.EFFICIENCY)
        ),
        "stability": stability.draw(box, head, sheet.stability, sheet.rerolls(), ctx.stability_in_reach, stabilise),
        "research": research.draw(box, head, housings),
        "production": production.draw(shapes, head, sheet.unproduced(), sheet.ready_for_production()),
        "transfer": transfer.draw(head, sheet.transferred, view.transfer_total, sendable),
    }


def _fitting(ctx: SceneContext, area: int) -> Sequence[int]:
    """By symbol, the faces that the viewer can place now, and could then mark the area with."""
    if not ctx.placing or ctx.view.stage != DEVELOPMENT:
        return NO_DICE
    return [faces & markable[area] for faces, markable in zip(ctx.placeable, ctx.progress.markable, strict=True)]

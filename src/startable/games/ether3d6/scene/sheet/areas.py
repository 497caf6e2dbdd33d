"""The game sheet, a panel for each of its areas."""

from collections.abc import Mapping

from startable.engine.scene import Parts
from startable.games.ether3d6.rules import moves
from startable.games.ether3d6.rules.box import (
    HOUSINGS,
)
from startable.games.ether3d6.scene.outlook import Outlook
from startable.games.ether3d6.scene.sheet import efficiency, production, replication, research, stability, transfer
from startable.games.ether3d6.scene.sheet.frame import Heading
from startable.games.ether3d6.schema import Shape


def draw(look: Outlook, shapes: Mapping[str, Shape]) -> Parts:
    box, view, sheet = look.box, look.view, look.sheet
    head = Heading(view.stage, None if view.seat is None or view.phase == "over" else look.flag)
    stabilise = look.offer(moves.STABILISE)
    return {
        "replication": replication.draw(box, view.stage, sheet.replication),
        "efficiency": efficiency.draw(box, head, sheet.efficiency, look.openings[moves.EFFICIENCY]),
        "stability": stability.draw(box, head, sheet.stability, sheet.rerolls(), look.stability_in_reach, stabilise),
        "research": research.draw(box, head, [research.housing_of(look, housing) for housing in range(HOUSINGS)]),
        "production": production.draw(head, list(shapes.values()), sheet.unproduced(), sheet.ready_for_production()),
        "transfer": transfer.draw(head, sheet.transferred, view.transfer_total, look.symbols_in_reach),
    }

"""The game sheet, a panel for each of its areas."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from startable.engine.scene import Parts
from startable.games.ether3d6.rules import moves
from startable.games.ether3d6.rules.box import DEVELOPMENT, HOUSINGS, PRODUCTION, TRANSFER, Box
from startable.games.ether3d6.scene.outlook import CLOSED, NO_DICE, Opening, Outlook
from startable.games.ether3d6.scene.progress import progress_of
from startable.games.ether3d6.scene.sheet import efficiency, production, replication, research, stability, transfer
from startable.games.ether3d6.scene.sheet.frame import Heading, Pieces, filled
from startable.games.ether3d6.schema import Shape
from startable.kit.drawing.memo import remembered


class _Page(Struct, frozen=True, array_like=True):
    """The sheet, and what the viewer can do with it now. Rolling and placing leave it as it is."""

    seen: bytes
    head: Heading
    legal: tuple[str, ...]
    openings: tuple[tuple[Opening, ...], ...] | None
    in_reach: tuple[int, ...]
    """See `Outlook.aim`."""


def draw(look: Outlook, shapes: list[Shape]) -> Parts:
    view = look.view
    head = Heading(view.stage, None if view.seat is None or view.phase == "over" else look.flag)
    legal = tuple(look.legal) if view.phase in ("stabilise", "produce") else ()
    page = _Page(look.packed_sheet, head, legal, look.openings if look.marking else None, look.aim.in_reach)
    panels = _at_rest(shapes, look.box, page, look.stability_in_reach, view.transfer_total).copy()
    if look.placing and view.stage == DEVELOPMENT:
        panels["efficiency"], panels["research"] = _with_dice(look.box, page, look.placeable)
    return panels


@remembered
def _at_rest(shapes: list[Shape], box: Box, page: _Page, stability_in_reach: bool, total: int | None) -> Parts:
    """With no dice to place."""
    sheet, head = progress_of(box, page.seen).sheet, page.head
    columns, housings = _with_dice(box, page, NO_DICE)
    stabilise = (moves.STABILISE,) * (moves.STABILISE in page.legal)
    return {
        "replication": replication.draw(box, head.stage, sheet.replication),
        "efficiency": columns,
        "stability": stability.draw(box, head, sheet.stability, sheet.rerolls(), stability_in_reach, stabilise),
        "research": housings,
        "production": production.draw(shapes, head, sheet.unproduced(), sheet.ready_for_production()),
        "transfer": transfer.draw(head, sheet.transferred, total, page.in_reach if head.stage == TRANSFER else ()),
    }


@remembered
def _with_dice(box: Box, page: _Page, placeable: Sequence[int]) -> tuple[str, str]:
    """The efficiency and research panels."""
    columns, housings, markable = _stencils(box, page)
    return filled(columns, placeable, markable), filled(housings, placeable, markable)


@lru_cache(maxsize=512)  # only lists of pieces that are remembered elsewhere
def _stencils(box: Box, page: _Page) -> tuple[Pieces, Pieces, list[tuple[int, ...]]]:
    progress = progress_of(box, page.seen)
    sheet, openings = progress.sheet, page.openings or [CLOSED] * len(moves.MARK)
    in_reach = page.in_reach if page.head.stage == PRODUCTION else ()
    housings = [
        research.housing_of(sheet, n, openings[n], moves.PRODUCE[n] in page.legal, n in in_reach)
        for n in range(HOUSINGS)
    ]
    columns = efficiency.draw(box, page.head, sheet.efficiency, openings[moves.EFFICIENCY])
    return columns, research.draw(box, page.head, housings), progress.markable

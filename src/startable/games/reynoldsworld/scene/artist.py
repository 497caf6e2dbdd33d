"""Puts Reynoldsworld's scene together."""

from collections.abc import Sequence

from startable.engine.journal import Event
from startable.engine.scene import Company, Scene, Words
from startable.games.reynoldsworld.rules.box import Box
from startable.games.reynoldsworld.scene import log, prompts, rivals, sheet, showcase
from startable.games.reynoldsworld.scene.board import Board
from startable.games.reynoldsworld.scene.context import SceneContext
from startable.games.reynoldsworld.scene.routes import RouteOffers
from startable.games.reynoldsworld.schema import Content
from startable.games.reynoldsworld.view import View
from startable.kit.drawing import controls, memo

_FIRST_TOOLS = {"build": "hold", "load": "colonists"}


class ReynoldsworldArtist:
    def __init__(self, content: Content, box: Box) -> None:
        self._content = content
        self._box = box
        self._board = Board(box)
        memo.declare_constant(self, box, self._board)

    def scene(self, view: View, legal: Sequence[str], company: Company) -> Scene:
        ctx = SceneContext(self._box, view, legal, company.settings)
        names, graph = company.names, self._board.graph
        offers = RouteOffers(ctx, graph) if ctx.flying else None
        headline, buttons = prompts.prompt(ctx, graph, offers) if legal else (prompts.waiting(view, names), [])
        tool = _FIRST_TOOLS.get(view.phase) if legal else None
        return Scene(
            headline,
            self._board.chart.view_box,
            board=self._board.draw(ctx, names, offers),
            buttons={choice.label: controls.button(choice, likely) for choice, likely in buttons},
            panels=sheet.draw(ctx, names[ctx.seat]) | rivals.draw(ctx, self._content, names),
            zoomable=True,
            rapid=tool is not None,
            tool=tool,
            secrets=len(view.sheets) > 1 and view.phase != "over",
        )

    def narrate(self, event: Event) -> Words:
        return log.narrate(self._box, event)

    def verdict(self, view: View, names: Sequence[str]) -> str:
        return log.verdict(self._box, self._content.solo.verdicts, view, names)

    def cover(self) -> str:
        return showcase.cover(self._box, self._board.chart)

    def components(self) -> str:
        return showcase.components(self._box, self._content)

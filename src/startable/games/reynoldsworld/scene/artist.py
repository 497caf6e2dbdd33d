"""Puts Reynoldsworld's scene together."""

from collections.abc import Sequence
from functools import cached_property

from startable.engine.hooks.ending import Ending
from startable.engine.journal import Event
from startable.engine.moments import Moment
from startable.engine.scene import Company, Parts, Scene, StageArtist, Words
from startable.games.reynoldsworld.rules.box import Box
from startable.games.reynoldsworld.scene import (
    ending,
    hints,
    legend,
    log,
    prompts,
    rivals,
    score_table,
    sheet,
    showcase,
    standings,
    symbols,
    track,
)
from startable.games.reynoldsworld.scene.board import Board
from startable.games.reynoldsworld.scene.context import SceneContext, hits_taken
from startable.games.reynoldsworld.scene.moments import Moments
from startable.games.reynoldsworld.scene.routes import RouteOffers
from startable.games.reynoldsworld.schema import Content
from startable.games.reynoldsworld.view import View
from startable.kit.drawing import controls, memo

_FIRST_TOOLS = {"build": "hold", "load": "colonists"}


class ReynoldsworldArtist(StageArtist):
    def __init__(self, content: Content, box: Box) -> None:
        self._content = content
        self._box = box
        self._board = Board(box, content.maps[box.map_id].image)
        self._moments = Moments(box, self._board.chart)
        memo.declare_constant(self, box, self._board)

    def scene(self, view: View, legal: Sequence[str], company: Company) -> Scene:
        ctx = SceneContext(self._box, view, legal, company.settings)
        names, graph = company.names, self._board.graph
        offers = RouteOffers(ctx, graph) if ctx.flying else None
        headline, choices = (
            prompts.prompt(ctx, graph, offers) if legal else (prompts.waiting(view, self._box.rounds, names), [])
        )
        buttons: Parts = {"Fly on": controls.resume("Fly on", hits_taken(ctx.sheet), "f")} if offers else {}
        tool = _FIRST_TOOLS.get(view.phase) if legal else None
        return Scene(
            headline,
            self._board.chart.view_box,
            board=self._board.draw(ctx, names, offers),
            buttons=buttons | {choice.label: controls.button(choice, likely) for choice, likely in choices},
            panels=self._panels(ctx, names),
            zoomable=True,
            rapid=tool is not None,
            tool=tool,
            secrets=len(view.sheets) > 1 and view.phase != "over",
        )

    def _panels(self, ctx: SceneContext, names: Sequence[str]) -> Parts:
        box, view, own = self._box, ctx.view, ctx.sheet
        return {
            "sheet": sheet.draw(ctx, names[ctx.seat]),
            "track": track.draw(box, view.round, own.launch_round, view.first_colony_round, own.first_colony > 0),
            "ledger": score_table.draw(view, own),
            "legend": legend.draw(box, ctx.flying, ctx.on_ship),
            "systems": legend.systems(box),
            **standings.draw(ctx, names),
            **rivals.draw(ctx, self._content, names),
        }

    def narrate(self, event: Event) -> Words:
        return log.narrate(self._box, event)

    def moment(self, events: Sequence[Event], at: int) -> Moment | None:
        return self._moments.moment(events, at)

    def symbols(self) -> str:
        return self._sprite

    @cached_property
    def _sprite(self) -> str:
        return symbols.sprite(self._box)

    def hint_reason(self, view: View, legal: Sequence[str], actions: Sequence[str], names: Sequence[str]) -> str:
        return hints.reason(SceneContext(self._box, view, legal, {}), self._board.graph, actions)

    def verdict(self, view: View, names: Sequence[str]) -> str:
        return ending.verdict(self._box, self._content.solo.verdicts, view, names)

    def ending(self, view: View, names: Sequence[str]) -> Ending:
        return ending.ending(self._box, self._content, view)

    def cover(self) -> str:
        return showcase.cover(self._box, self._board.chart)

    def components(self) -> str:
        return showcase.components(self._box, self._content)

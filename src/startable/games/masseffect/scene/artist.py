"""Puts Mass Effect's scene together."""

from collections.abc import Sequence

from startable.engine.hooks.ending import Ending
from startable.engine.journal import Event
from startable.engine.moments import Moment
from startable.engine.scene import Company, Scene, StageArtist, Words
from startable.games.masseffect.rules.box import Box
from startable.games.masseffect.scene import (
    board,
    claim,
    cover,
    dice_tray,
    gallery,
    goals,
    hints,
    log,
    moments,
    next_goal,
    pages,
    prompts,
    sheet,
    squad_cards,
    symbols,
    threat_preview,
)
from startable.games.masseffect.scene.context import SceneContext
from startable.games.masseffect.scene.endings import verdict
from startable.games.masseffect.scene.pages import backdrop, result
from startable.games.masseffect.scene.pages import hints as page_hints
from startable.games.masseffect.view import View
from startable.kit.drawing import controls, memo


class MassEffectArtist(StageArtist):
    def __init__(self, box: Box) -> None:
        self._box = box
        objectives = (objective for mission in box.missions for objective in mission.objectives)
        memo.declare_constant(self, box, *box.sheets, *box.abilities, *box.kinds, *box.missions, *objectives)

    def scene(self, view: View, legal: Sequence[str], company: Company) -> Scene:
        box, page = self._box, view.mission
        if page is None or page.outcome or view.deciding is None:
            return self._between_missions(view, legal, company.names)
        ctx = SceneContext(box, view, page, legal, company.names)
        goal = next_goal.of(ctx.mission, page.objectives, company.wishes.get("aim"))
        parts, labels = board.draw(ctx, goal)
        headline = prompts.headline(view, ctx, company.names)
        scene = Scene(headline, ctx.floor.view_box, parts, zoomable=True, secrets=False)
        if legal:
            board.offer(ctx, scene, labels)
            scene.buttons = {choice.label: controls.button(choice, likely) for choice, likely in prompts.buttons(ctx)}
        scene.panels = goals.draw(ctx, company, goal) | squad_cards.draw(ctx)
        if view.phase == "claim":
            scene.panels["sheet"] = claim.draw(ctx)
        else:
            scene.panels["dice"] = dice_tray.draw(ctx)
            if view.phase != "unlock":  # its page shows the boxes, and a phone has no room for both tabs
                scene.panels["sheet"] = sheet.draw(ctx)
            scene.panels["threats"] = threat_preview.panel(ctx)
        scene.panels |= pages.in_mission(box, view, page, legal, company.names)
        return scene

    def _between_missions(self, view: View, legal: Sequence[str], names: Sequence[str]) -> Scene:
        """Pages, over the last mission's final board if there is one."""
        box, scene = self._box, Scene(pages.headline(self._box, view, legal, names), "0 0 1 1", secrets=False)
        if view.mission:
            ctx = SceneContext(box, view, view.mission, (), names)
            scene.view_box, scene.board = ctx.floor.view_box, board.draw(ctx, None)[0]
        scene.panels = pages.between_missions(box, view, legal, names)
        return scene

    def hint_reason(self, view: View, legal: Sequence[str], actions: Sequence[str], names: Sequence[str]) -> str:
        if view.mission is None or view.phase in page_hints.PHASES:
            return page_hints.reason(self._box, view, actions[0])
        return hints.reason(SceneContext(self._box, view, view.mission, legal, names), actions)

    def ending(self, view: View, names: Sequence[str]) -> Ending:
        assert view.mission is not None
        return result.ending(self._box, view, view.mission)

    def narrate(self, event: Event) -> Words:
        return log.narrate(self._box, event)

    def moment(self, events: Sequence[Event], at: int) -> Moment | None:
        return moments.moment(self._box, events, at)

    def symbols(self) -> str:
        return symbols.draw(self._box) + backdrop.symbols()

    def verdict(self, view: View, names: Sequence[str]) -> str:
        return verdict(self._box, view)

    def cover(self) -> str:
        return cover.draw(self._box)

    def components(self) -> str:
        return gallery.components(self._box)

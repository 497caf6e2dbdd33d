"""Puts Aristeia!'s scene together."""

from collections.abc import Sequence

from markupsafe import Markup

from startable.engine.journal import Event
from startable.engine.scene import Company, Scene, Words
from startable.games.aristeia.judgement.greedy import GreedyJudgement
from startable.games.aristeia.rules import dome, moves
from startable.games.aristeia.rules.box import Box
from startable.games.aristeia.scene import aiming, art, board, desk, hand, log, prompts, rosters, scoreboard, sheets
from startable.games.aristeia.scene.assets import Assets
from startable.games.aristeia.scene.context import WALKING, SceneContext
from startable.games.aristeia.schema import Content
from startable.games.aristeia.view import View
from startable.kit.drawing import controls, memo
from startable.kit.drawing import tags as h

# A made-up fight for the centre: an emblem, a seat and a place.
_COVER = (("blade", 0, (0, 0)), ("shield", 1, (1, -1)), ("cat", 0, (-1, 1)), ("sight", 1, (3, -1)), ("hat", 0, (-3, 1)))


class AristeiaArtist:
    def __init__(self, content: Content, box: Box, judgement: GreedyJudgement) -> None:
        self._content = content
        self._box = box
        self._judgement = judgement
        self._assets = Assets(content, box)
        memo.declare_constant(self, self._assets, box, box.scenario, *box.characters, *box.abilities)

    def scene(self, view: View, legal: Sequence[str], company: Company) -> Scene:
        ctx = SceneContext(self._assets, self._judgement, view, legal, company)
        scene = Scene(prompts.headline(ctx), art.VIEW_BOX, zoomable=True, tool=_usual_tool(ctx))
        offered = aiming.available(ctx)
        board.draw(ctx, offered, scene)
        scene.panels = {"score": scoreboard.draw(ctx), "desk": desk.draw(ctx, offered), "teams": rosters.draw(ctx)}
        phase = ctx.question.kind if ctx.question else ""
        scene.secrets = phase != "draft"
        if phase == "draft":
            scene.panels["draft"] = sheets.draft(ctx)
        elif view.own is not None and phase == "keep":
            scene.panels["building"] = sheets.deck_building(ctx, view.own.kept)
        elif view.own is not None and phase:
            team = [fighter.id for fighter in view.arena.teams[ctx.seat].fighters]
            scene.panels["reactions"] = hand.settings(self._assets, team, view.own.kept, dict(company.settings))
        for choice, likely in prompts.buttons(ctx, offered):
            scene.buttons[choice.label] = controls.button(choice, likely)
        return scene

    def narrate(self, event: Event) -> Words:
        return log.narrate(self._box, event)

    def verdict(self, view: View, names: Sequence[str]) -> str:
        return scoreboard.verdict(self._box.scenario, view, names)

    def cover(self) -> str:
        floor = art.area(cell for cell, away in enumerate(dome.DISTANCES[dome.GRID.cell_at((0, 0))]) if away <= 5)
        drawn = (
            f'<path d="{floor}" fill="#2e2c62"/><path d="{art.area(self._box.scenario.walls.blocked)}" fill="#6a71a3"/>'
            f'<path d="{art.area(dome.SITE_CELLS[dome.CENTRE])}" fill="#2f8565" stroke="{art.GOAL}" stroke-width="2"/>'
            f"{art.scoring_stars(dome.CENTRE)}"
        )
        for emblem, seat, place in _COVER:
            drawn += f'<g transform="{art.at(dome.GRID.cell_at(place))}">{art.figure(emblem, seat)}</g>'
        return h.svg(viewBox="-116 -65 232 130", aria_hidden="true")[Markup(drawn)]

    def components(self) -> str:
        return sheets.components(self._content, self._box)


def _usual_tool(ctx: SceneContext) -> str | None:
    if ctx.asked == "deploy":
        return moves.noun_of(ctx.legal[0])
    if ctx.asked == "free-attack":
        return moves.verb_of(ctx.legal[0])
    return WALKING if ctx.asked == "act" else None

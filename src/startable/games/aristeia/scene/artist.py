"""Puts Aristeia!'s scene together."""

from collections.abc import Sequence
from functools import cached_property

from markupsafe import Markup

from startable.engine.hooks.ending import Ending
from startable.engine.journal import Event
from startable.engine.moments import Moment
from startable.engine.scene import Company, Parts, Scene, StageArtist, Words
from startable.games.aristeia.judgement.greedy import GreedyJudgement
from startable.games.aristeia.rules import dome, moves
from startable.games.aristeia.rules.box import Box
from startable.games.aristeia.scene import (
    aiming,
    art,
    board,
    desk,
    ending,
    ground,
    hand,
    hints,
    log,
    moments,
    portraits,
    prompts,
    rosters,
    scoreboard,
    sheets,
    sprites,
    standing_orders,
)
from startable.games.aristeia.scene.aiming import AimedAction
from startable.games.aristeia.scene.assets import Assets
from startable.games.aristeia.scene.context import WALKING, SceneContext
from startable.games.aristeia.schema import Content
from startable.games.aristeia.view import View
from startable.kit.drawing import controls, memo
from startable.kit.drawing import tags as h

# A made-up fight for the centre: each character's seat and place.
_COVER = ((0, (0, 0)), (1, (-2, 1)), (0, (-1, 1)), (1, (2, -1)), (1, (1, -1)), (0, (2, 0)))


class AristeiaArtist(StageArtist):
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
        scene.panels = _panels(ctx, offered, company)
        scene.secrets = "draft" not in scene.panels
        for choice, likely in prompts.buttons(ctx, offered):
            scene.buttons[choice.label] = controls.button(choice, likely)
        scene.buttons |= standing_orders.buttons(ctx, company.settings)
        return scene

    def narrate(self, event: Event) -> Words:
        return log.narrate(self._box, event)

    def moment(self, events: Sequence[Event], at: int) -> Moment | None:
        return moments.moment(self._box, events, at)

    def symbols(self) -> str:
        return self._symbols

    @cached_property
    def _symbols(self) -> str:
        return ground.LIGHT + sprites.sheet(self._content, self._box)

    def hint_reason(self, view: View, legal: Sequence[str], actions: Sequence[str], names: Sequence[str]) -> str:
        return hints.reason(SceneContext(self._assets, self._judgement, view, legal, Company(names)), actions)

    def verdict(self, view: View, names: Sequence[str]) -> str:
        return ending.verdict(self._box.scenario, view, names)

    def ending(self, view: View, names: Sequence[str]) -> Ending:
        return ending.ending(self._assets, view, names)

    def cover(self) -> str:
        near = [cell for cell, away in enumerate(dome.DISTANCES[dome.GRID.cell_at((0, 0))]) if away <= 4]
        drawn = (
            f'<path d="{art.area(near)}" fill="#34376e"/>'
            f'<path d="{art.area(dome.SITE_CELLS[dome.CENTRE])}" fill="#2f9f70" stroke="{art.GOAL}" stroke-width="2"/>'
            f"{art.scoring_stars(dome.CENTRE)}"
        )
        walls = [cell for cell in near if cell in self._box.scenario.walls.blocked]
        drawn += "".join(f'<g transform="{art.at(cell)}">{ground.WALL}</g>' for cell in walls)
        for (seat, place), (key, character) in zip(_COVER, self._content.characters.items(), strict=False):
            figure = art.figure(portraits.face(key, character), seat)
            drawn += f'<g transform="{art.at(dome.GRID.cell_at(place))}">{figure}</g>'
        return h.svg(viewBox="-96 -48 192 108", aria_hidden="true")[Markup(drawn)]

    def components(self) -> str:
        return sheets.components(self._content, self._box)


def _panels(ctx: SceneContext, offered: list[AimedAction], company: Company) -> Parts:
    parts, own, phase = scoreboard.draw(ctx), ctx.view.own, ctx.question.kind if ctx.question else ""
    if phase == "draft":
        return parts | sheets.draft(ctx)
    parts |= rosters.draw(ctx)
    parts |= sheets.popovers(ctx.assets, [(member.id, member.seat) for member in ctx.members])
    if own is not None and phase == "keep":
        return parts | {"building": sheets.deck_building(ctx, own.kept)}
    if drawn := desk.draw(ctx, offered):
        parts["desk"] = drawn
    if own is not None and (held := hand.draw(ctx, company.settings)):
        team = [fighter.id for fighter in ctx.arena.teams[ctx.seat].fighters]
        parts |= held
        parts["reactions"] = hand.settings(ctx.assets, team, own.kept, dict(company.settings))
    return parts


def _usual_tool(ctx: SceneContext) -> str | None:
    if ctx.asked == "deploy":
        return moves.noun_of(ctx.legal[0])
    if ctx.asked == "free-attack":
        return moves.verb_of(ctx.legal[0])
    return WALKING if ctx.asked == "act" else None

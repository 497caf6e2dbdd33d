"""Puts Mass Effect's scene together."""

from collections.abc import Sequence

from markupsafe import Markup

from startable.engine.hooks.ending import Ending
from startable.engine.journal import Event
from startable.engine.moments import Moment
from startable.engine.scene import Company, Scene, StageArtist, Words
from startable.games.masseffect.rules.box import Box
from startable.games.masseffect.scene import (
    art,
    board,
    claim,
    cover,
    dice_tray,
    enemy_art,
    goals,
    hazard_art,
    hints,
    log,
    moments,
    next_goal,
    pages,
    portraits,
    prompts,
    sheet,
    squad_cards,
    symbols,
    threat_preview,
    words,
)
from startable.games.masseffect.scene.context import SceneContext
from startable.games.masseffect.scene.endings import verdict
from startable.games.masseffect.scene.pages import backdrop, result
from startable.games.masseffect.scene.pages import hints as page_hints
from startable.games.masseffect.view import View
from startable.kit.drawing import controls, memo
from startable.kit.drawing import tags as h
from startable.kit.drawing.sources import source_badge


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
        """The story is left out: a paragraph is read only when it is reached."""
        box, content = self._box, self._box.content

        def entry(picture: h.Node, name: str, lines: list[str], badge: h.Node) -> Markup:
            return h.li[picture, h.div[h.b[name], [h.p[line] for line in lines], badge]]

        mates = [
            entry(
                art.icon(portraits.drawing(box, mate), portraits.RADIUS),
                f"{mate.name}: {mate.shields} shields, {mate.health} health",
                [words.core(mate), *(f"{a.name} ({a.box}): {sheet.terms(mate, a)}" for a in mate.abilities)],
                source_badge(content.squadmates[mate.id].source),
            )
            for mate in box.sheets
        ]
        loot = [entry(None, t.name, [words.ability(t)], source_badge(content.loot[t.id].source)) for t in box.loot]
        foes, cards = [], []
        for key, faction in box.factions.items():
            data = content.factions[key]
            for kind in [*faction.minions, *faction.elites.values()]:
                piece = data.elites[kind.id.partition(".")[2]] if kind.elite else data.minions[kind.type]
                token = art.icon(enemy_art.token(box, kind), 29)
                foes.append(
                    entry(token, f"{faction.name} {kind.name}", [words.enemy(kind)], source_badge(piece.source))
                )
            for index in dict.fromkeys(faction.deck):
                card = box.cards[index]
                name = f"{faction.name}: {card.name} × {faction.deck.count(index)}"
                source = data.hazards[card.id.partition(".")[2]].source
                cards.append(
                    entry(
                        art.icon(hazard_art.drawing(card), hazard_art.HALF),
                        name,
                        [words.card(box, card)],
                        source_badge(source),
                    )
                )
        pages = [entry(None, f"{m.id}: {m.name}", [m.data.summary], source_badge(m.data.source)) for m in box.missions]
        groups = {"Squadmates": mates, "Loot": loot, "Enemies": foes, "Hazard cards": cards, "Missions": pages}
        return h.fragment[[[h.h2[title], h.ul(".gallery")[items]] for title, items in groups.items()]]

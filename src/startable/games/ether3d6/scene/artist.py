"""Assembles the scene of ETHER3D6 Takedown: the bench with the dice is the board, and the sheet is the panels."""

from collections.abc import Sequence

from startable.engine.hooks.ending import Ending
from startable.engine.journal import Event
from startable.engine.moments import Moment
from startable.engine.scene import Company, Parts, Scene, StageArtist, Words
from startable.games.ether3d6.rules.box import REPLICATION, Box
from startable.games.ether3d6.scene import advice, components, ending, log, moments, notes, prompts, words
from startable.games.ether3d6.scene.art import sprite
from startable.games.ether3d6.scene.bench import aim, choices, rack, timer, trays
from startable.games.ether3d6.scene.bench.layout import VIEW_BOX
from startable.games.ether3d6.scene.context import SceneContext
from startable.games.ether3d6.scene.sheet import areas
from startable.games.ether3d6.schema import Content
from startable.games.ether3d6.view import View
from startable.kit.drawing import controls, memo


class TakedownArtist(StageArtist):
    def __init__(self, content: Content, box: Box) -> None:
        self._content = content
        self._box = box
        memo.declare_constant(self, box, content)

    def scene(self, view: View, legal: Sequence[str], company: Company) -> Scene:
        ctx = SceneContext(self._box, view, legal, company)
        board: Parts = {}
        timer.draw(self._box, view, words.card_of(self._content, f"stage{view.stage}").name, board)
        trays.draw(ctx, board)
        rack.draw(ctx, board)
        aim.draw(ctx, board)
        choices.draw(ctx, board)
        panels: Parts = {"story": notes.latest_card(ctx, self._content)}
        areas.draw(ctx, panels)
        notes.draw(ctx, self._content, panels)
        return Scene(
            prompts.headline(ctx),
            VIEW_BOX,
            board=board,
            buttons={choice.label: controls.button(choice, likely) for choice, likely in prompts.buttons(ctx)},
            panels=panels,
            rapid=True,
            tool=choices.first_in_hand(ctx),
            secrets=view.stage == REPLICATION and view.round > 0,
        )

    def symbols(self) -> str:
        return sprite.symbols(self._content.cards, self._content.awards)

    def narrate(self, event: Event) -> Words:
        return log.narrate(self._box, self._content, event)

    def moment(self, events: Sequence[Event], at: int) -> Moment | None:
        return moments.moment(self._box, self._content, events, at)

    def hint_reason(self, view: View, legal: Sequence[str], actions: Sequence[str], names: Sequence[str]) -> str:
        return advice.reason(SceneContext(self._box, view, legal, Company(names)), actions)

    def verdict(self, view: View, names: Sequence[str]) -> str:
        return ending.verdict(view)

    def ending(self, view: View, names: Sequence[str]) -> Ending:
        return ending.ending(self._box, self._content, view)

    def cover(self) -> str:
        return components.cover()

    def components(self) -> str:
        return components.components(self._box, self._content)

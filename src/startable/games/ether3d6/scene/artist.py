"""Assembles the scene of ETHER3D6 Takedown: the timer and the dice are the board, and the sheet is the panels."""

from collections.abc import Sequence

from markupsafe import Markup
from msgspec.structs import asdict

from startable.engine.journal import Event
from startable.engine.scene import Company, Scene, Words
from startable.games.ether3d6.rules.box import OUTCOME_1, OUTCOME_2, REPLICATION, SYMBOL_NAMES, Box
from startable.games.ether3d6.scene import art, intention, prompts, story, timer, trays, words
from startable.games.ether3d6.scene.context import SceneContext
from startable.games.ether3d6.scene.sheet import areas, production
from startable.games.ether3d6.schema import Content
from startable.games.ether3d6.view import View
from startable.kit.drawing import controls, memo
from startable.kit.drawing import tags as h
from startable.kit.drawing.phrases import counted, listed
from startable.kit.drawing.sources import source_badge

_VIEW_BOX = "0 0 420 552"


class TakedownArtist:
    def __init__(self, content: Content, box: Box) -> None:
        self._content = content
        self._box = box
        self._shapes = list(content.shapes.values())
        memo.declare_constant(self, box, content, self._shapes)

    def scene(self, view: View, legal: Sequence[str], company: Company) -> Scene:
        ctx = SceneContext(self._box, view, legal, company)
        stage = words.card_of(self._content, f"stage{view.stage}")
        board = {"timer": timer.draw(self._box, view.clock, view.stage, stage.name, view.round, view.phase)}
        trays.draw(ctx, board)
        intention.draw(ctx, board)
        panels = areas.draw(ctx, self._shapes)
        story.draw(ctx, self._content, panels)
        return Scene(
            prompts.headline(ctx),
            _VIEW_BOX,
            board=board,
            buttons={choice.label: controls.button(choice, likely) for choice, likely in prompts.buttons(ctx)},
            panels=panels,
            rapid=True,
            secrets=view.stage == REPLICATION and view.round > 0,
        )

    def narrate(self, event: Event) -> Words:
        return words.narrate(self._box, self._content, event)

    def verdict(self, view: View, names: Sequence[str]) -> str:
        if view.ending == OUTCOME_1:
            won = f"All four housings shipped with {words.time_left(view.clock)} to spare"
            if len(names) == 1:
                return f"{won}. You have won."
            most = list(view.awards.values()).count(view.winners[0])
            best = listed(names[seat] for seat in view.winners)
            return f"{won}: the whole team succeeds. {best} earned the most awards ({most})."
        shipped = len(view.sheet.produced)
        late = f"Time ran out with {f'only {shipped}' if shipped else 'none'} of the four housings shipped"
        if view.ending == OUTCOME_2:
            return (
                f"{late}, but all the data got out. It is a lesser win{', and everyone shares it' * (len(names) > 1)}."
            )
        lost = listed(name for name in SYMBOL_NAMES if name not in view.sheet.transferred)
        return f"{late}, and the {lost} dice never added up to {view.transfer_total}. The game is lost."

    def cover(self) -> str:
        return h.svg(viewBox="0 0 604 304", aria_hidden="true")[art.cover()]

    def components(self) -> str:
        content = self._content

        def item(name: str, text: str, source: h.Node, picture: h.Node = None) -> Markup:
            return h.li[picture, h.div[h.b[name], h.p[text], source]]

        def by_symbol(values: Sequence[object]) -> str:
            return ", ".join(f"{name} {value}" for name, value in zip(SYMBOL_NAMES, values, strict=True))

        timers = listed(map(words.minutes, content.clock.setbacks))
        regions = [
            item(
                "Clock",
                f"Setbacks after {timers}; then {words.minutes(content.clock.transfer)} to transfer.",
                source_badge(content.clock.source),
            ),
            item(
                "Replication",
                f"{content.replication.boxes} boxes for each symbol.",
                source_badge(content.replication.source),
            ),
            *(
                item(
                    f"Efficiency: {counted(section.rerolls, 'reroll')}",
                    "; then ".join(by_symbol([f"{low}–{high}" for low, high in row]) for row in section.rows) + ".",
                    source_badge(section.source),
                )
                for section in content.efficiency.values()
            ),
            item("Stability", f"Rows of {listed(content.stability.rows)}.", source_badge(content.stability.source)),
            *(
                item(f"Housing {name.upper()}", f"Columns: {by_symbol(housing.columns)}.", source_badge(housing.source))
                for name, housing in asdict(content.housings).items()
            ),
        ]
        shapes = (
            item(piece.name, "", source_badge(piece.source), art.icon(production.shape(piece), 72))
            for piece in content.shapes.values()
        )
        cards = [
            item(
                f"{words.card_title(name)}: {piece.name}",
                f"{piece.story} {words.card_rule(self._box, name, None)}",
                [source_badge("book", "effect:"), source_badge(piece.source, "words:")],
                art.icon(art.card_emblem(name), 60),
            )
            for name, piece in asdict(content.cards).items()
        ]
        cards += [
            item(piece.name, piece.story, source_badge(piece.source, "words:"), art.icon(art.MEDAL, 34))
            for piece in asdict(content.awards).values()
        ]
        galleries = {"The sheet": regions, "Power sources": shapes, "Cards": cards}
        return h.fragment[([h.h2[title], h.ul(".gallery")[items]] for title, items in galleries.items())]

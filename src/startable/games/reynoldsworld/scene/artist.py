"""Puts Reynoldsworld's scene together."""

from collections.abc import Sequence

from startable.engine.journal import Event
from startable.engine.scene import Company, Parts, Scene, Words
from startable.games.reynoldsworld.rules.box import Box
from startable.games.reynoldsworld.scene import ledger, prompts, rivals, sheet, showcase, story
from startable.games.reynoldsworld.scene.board import Board, Ship
from startable.games.reynoldsworld.scene.outlook import Outlook, Standpoint, standpoint_of
from startable.games.reynoldsworld.schema import Content
from startable.games.reynoldsworld.view import View
from startable.kit.drawing import controls, memo

_FIRST_TOOLS = {"build": "hold", "load": "colonists"}


class ReynoldsworldArtist:
    def __init__(self, content: Content, box: Box) -> None:
        self._content = content
        self._box = box
        self._board = Board(box)
        memo.fix(self, box, self._board, self._board.skyways)

    def scene(self, view: View, legal: Sequence[str], company: Company) -> Scene:
        standpoint, names = standpoint_of(view, legal, company), company.names
        headline, buttons, panels = _own(self._board, standpoint, names[view.seat or 0])
        fleet = [Ship(name, seen.hex, seen.trail) for name, seen in zip(names, view.sheets, strict=True)]
        tool = _FIRST_TOOLS.get(view.phase) if legal else None
        return Scene(
            headline or prompts.waiting(view, names),
            self._board.chart.view_box,
            board=self._board.draw(standpoint, fleet),
            buttons=dict(buttons),
            panels=panels | rivals.draw(self._box, self._content, view, names),
            zoomable=True,
            rapid=tool is not None,
            tool=tool,
            secrets=len(view.sheets) > 1 and view.phase != "over",
        )

    def narrate(self, event: Event) -> Words:
        return story.narrate(self._box, event)

    def verdict(self, view: View, names: Sequence[str]) -> str:
        return story.verdict(self._box, self._content.solo.verdicts, view, names)

    def cover(self) -> str:
        return showcase.cover(self._box, self._board.chart)

    def components(self) -> str:
        return showcase.components(self._box, self._content)


@memo.remembered
def _own(board: Board, standpoint: Standpoint, name: str) -> tuple[str, Parts, Parts]:
    """The headline and buttons of a viewer who has something to choose, and the open sheet."""
    look = Outlook(board.box, standpoint)
    headline, buttons = prompts.prompt(look, board.skyways) if look.task else ("", [])
    return (
        headline,
        {choice.label: controls.button(choice, likely) for choice, likely in buttons},
        {"sheet": sheet.draw(look, name), "ledger": ledger.draw(look.view, look.sheet)},
    )

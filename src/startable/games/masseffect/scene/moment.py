"""What every seat is shown alike. The squad has no secrets, so that is nearly all, and it is drawn once for a move."""

from startable.games.masseffect.rules.box import Box
from startable.games.masseffect.scene import board, course, panels, sheet
from startable.games.masseffect.scene.outlook import Outlook
from startable.games.masseffect.view import MissionView, View


class Moment:
    def __init__(self, box: Box, view: View, page: MissionView, names: tuple[str, ...], aim: str | None) -> None:
        """`view` is a spectator's, and `aim` the victory that the table has asked for."""
        self.cause = view, names, aim
        """All that it depends on."""
        self.look = look = Outlook(box, view, page, (), names)
        ahead = None if page.outcome else course.of(look.mission, page.objectives, aim)
        self.when = course.round_in_words(page, ahead)
        self.map = board.draw(look, ahead)
        self.squad = panels.squad(look)
        self.time = panels.time_of(page, self.when)
        self._console: list[str] = []

    def console(self) -> list[str]:
        """The sheet for those who wait, of whom a solo game has none."""
        if not self._console:
            self._console = sheet.console(self.look)
        return self._console

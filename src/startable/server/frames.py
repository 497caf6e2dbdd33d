"""What the page is sent for each step: the parts of its scene that changed, and the log's new lines."""

from collections.abc import Iterable
from itertools import compress, takewhile
from operator import ne

import htpy as h
from markupsafe import escape
from msgspec import Struct

from startable.engine import referee
from startable.engine.journal import EVERYONE
from startable.engine.records import Line
from startable.engine.scene import Company, Parts, Scene
from startable.kit.drawing.controls import Choice, button
from startable.kit.drawing.seats import name_tag
from startable.server import faults, undo
from startable.server.faults import RulesFailed
from startable.server.live import LiveTable
from startable.server.pages import notices
from startable.server.pages.invitation import Invitation
from startable.server.position import Position


class Patch(Struct, omit_defaults=True):
    changed: Parts
    order: list[str] | None = None
    """Every key, if they are not as they were."""


class Frame(Struct):
    step: int
    seat: int | None
    prompt: str | None
    due: list[int]
    names: list[str]
    bots: list[int]
    over: bool
    headline: str
    view_box: str
    zoomable: bool
    rapid: bool
    tool: str | None
    secrets: bool
    deadline: float | None
    time_to_move: float | None
    can_pause: bool
    undo_obstacle: str | None
    regions: dict[str, Patch]
    log: list[str]


class Painter:
    """Draws one connection's frames, and remembers what that page already shows."""

    def __init__(self, table: LiveTable, invitation: Invitation | None, blind: bool = False) -> None:
        """A replay has no invitation, and shows only the game. A blind page shows no seat's secrets."""
        self._blind = blind
        self._table = table
        self._invitation = invitation
        self._shown: dict[str, Parts] = {}
        self._logged = -1
        self._around: object = None
        self._last: tuple[object, Scene] | None = None
        self._failed = False

    def follow(self, position: Position, seat: int | None) -> Frame:
        newer = takewhile(lambda entry: entry[0] > self._logged, reversed(self._table.log))
        lines = [line for step, line in newer if step <= position.step][::-1]
        self._logged = position.step
        return self.frame(position, seat, lines)

    def frame(self, position: Position, holder: int | None, lines: Iterable[Line]) -> Frame:
        seat = None if self._blind else holder
        if seat not in position.scenes:
            position.scenes[seat] = self._scene(position, seat)
        ledger, state, scene = position.ledger, position.state, position.scenes[seat]
        regions = {"board": scene.board, "buttons": scene.buttons, "panels": scene.panels, "menus": scene.menus}
        if self._invitation:
            regions |= self._surroundings(position, holder, seat, self._invitation)
        return Frame(
            step=position.step,
            seat=seat,
            prompt=position.prompt(seat),
            due=position.due,
            names=ledger.labels,
            bots=[number for number, sitter in enumerate(ledger.seats) if sitter.bot],
            over=state.over,
            headline=notices.headline(position) or scene.headline,
            view_box=scene.view_box,
            zoomable=scene.zoomable,
            rapid=scene.rapid,
            tool=scene.tool,
            secrets=scene.secrets,
            deadline=position.seconds_left(self._table.clock.now()) if self._invitation else None,
            time_to_move=self._table.time_to_move(position, holder) if self._invitation else None,
            can_pause=holder is not None and referee.has_clock(state) and ledger.started and not ledger.paused,
            undo_obstacle="You are watching." if seat is None else undo.obstacle(ledger.trail, seat),
            regions={name: patch for name, parts in regions.items() if (patch := self._patch(name, parts))},
            log=[_log_item(line, position) for line in lines if line.audience in (EVERYONE, seat)],
        )

    def _scene(self, position: Position, seat: int | None) -> Scene:
        """If the game's drawing fails, play goes on by plain buttons."""
        ledger, legal = position.ledger, position.legal(seat) if self._invitation else []
        company = Company(ledger.labels, {} if seat is None else ledger.seats[seat].settings, ledger.wishes)
        try:
            with faults.blamed(position.state, "drawing a scene", seat=seat):
                given = position.view(seat), legal, company
                if self._last is None or self._last[0] != given:  # others' secret moves change none of it
                    self._last = given, self._table.game._artist.scene(*given)
                return self._last[1]
        except RulesFailed as failure:
            if not self._failed:
                faults.log(failure, self._table.row, position.step)
            self._failed = True
        moves = h.section(".panel.row")[(button(Choice(action, (action,))) for action in legal)]
        headline = "The board cannot be drawn just now. " + ("Choose a move by its name." if legal else "Play goes on.")
        return Scene(headline, "0 0 1 1", panels={"moves": str(moves)} if legal else {})

    def _surroundings(
        self, position: Position, holder: int | None, seat: int | None, invitation: Invitation
    ) -> dict[str, Parts]:
        """No ordinary move changes these, so they are drawn only when something that they show has changed."""
        table, ledger, connected = self._table, position.ledger, self._table.audience.seats
        standing = ledger.seats, ledger.started, ledger.paused, ledger.pace, ledger.timer, ledger.rematch
        around = standing, position.result, holder, table.fault, connected
        if around == self._around:
            return {}
        self._around = around
        return {
            "notices": notices.notices(table, position, holder, position.view(seat), invitation),
            "company": notices.company(position, connected),
            "settings": notices.settings(table, position, holder, invitation),
        }

    def _patch(self, region: str, parts: Parts) -> Patch | None:
        shown = self._shown.get(region)
        self._shown[region] = parts
        if shown is parts:
            return None
        if shown is None:
            return Patch(parts, list(parts))
        if list(parts) != list(shown):
            return Patch({key: markup for key, markup in parts.items() if shown.get(key) != markup}, list(parts))
        changed = dict(compress(parts.items(), map(ne, parts.values(), shown.values())))
        return Patch(changed) if changed else None


def _log_item(line: Line, position: Position) -> str:
    """As a plain string, because a page that connects is sent hundreds."""
    seats = position.ledger.seats
    words = "".join(escape(word) if isinstance(word, str) else name_tag(word, seats[word].name) for word in line.words)
    if line.audience != EVERYONE:
        return f'<li class="secret"><span class="badge">only you</span> {words}</li>'
    pointing = "" if line.spot is None else f' data-points-at="{escape(line.spot)}"'
    return f'<li class="said"{pointing}>{words}</li>' if line.said else f"<li>{words}</li>"

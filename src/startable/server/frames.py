"""What the page is sent for each step: the parts of its scene that changed, and the log's new lines."""

from collections.abc import Iterable
from typing import Any

import htpy as h
from msgspec import Struct

from startable.engine import referee
from startable.engine.journal import EVERYONE
from startable.engine.records import Line
from startable.engine.scene import Company, Parts
from startable.kit.drawing.seats import name_tag
from startable.server import undo
from startable.server.live import LiveTable
from startable.server.pages import notices
from startable.server.pages.notices import Invitation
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

    def follow(self, position: Position, seat: int | None) -> Frame:
        lines = [line for step, line in self._table.log if self._logged < step <= position.step]
        self._logged = position.step
        return self.frame(position, seat, lines)

    def frame(self, position: Position, holder: int | None, lines: Iterable[Line]) -> Frame:
        seat = None if self._blind else holder
        game, ledger, state = self._table.game, position.ledger, position.state
        view: Any = game._rules.view(state._world, seat)
        company = Company(ledger.labels, {} if seat is None else ledger.seats[seat].settings, ledger.wishes)
        scene = game._artist.scene(view, position.legal(seat) if self._invitation else [], company)
        regions = {
            "board": scene.board,
            "buttons": scene.buttons,
            "panels": scene.panels,
            "menus": scene.menus,
        }
        if self._invitation:
            regions["notices"] = notices.notices(self._table, position, holder, view, self._invitation)
            regions["company"] = notices.company(position, self._table.audience.seats())
            regions["settings"] = notices.settings(self._table, position, holder, self._invitation)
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
            can_pause=holder is not None and referee.has_clock(state) and ledger.started and not ledger.paused,
            undo_obstacle="You are watching." if seat is None else undo.obstacle(ledger.trail, seat),
            regions={name: patch for name, parts in regions.items() if (patch := self._patch(name, parts))},
            log=[_log_item(line, position) for line in lines if line.audience in (EVERYONE, seat)],
        )

    def _patch(self, region: str, parts: Parts) -> Patch | None:
        shown = self._shown.get(region)
        self._shown[region] = parts
        if shown is None:
            return Patch(parts, list(parts))
        changed = {key: markup for key, markup in parts.items() if shown.get(key) != markup}
        order = None if list(parts) == list(shown) else list(parts)
        return Patch(changed, order) if changed or order is not None else None


def _log_item(line: Line, position: Position) -> str:
    seats = position.ledger.seats
    words = [word if isinstance(word, str) else name_tag(word, seats[word].name) for word in line.words]
    if line.audience == EVERYONE:
        return str(h.li(class_={"said": line.said}, data_points_at=line.spot)[words])
    return str(h.li(".secret")[h.span(".badge")["only you"], " ", words])

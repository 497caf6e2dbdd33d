"""What the page is sent for each step: the parts of its scene that changed, and the log's new lines."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial

import htpy as h

from startable.engine import referee
from startable.engine.holders import names_at
from startable.engine.journal import EVERYONE
from startable.engine.records import Line
from startable.engine.scene import Company, Scene
from startable.kit.drawing.controls import Choice, button
from startable.kit.drawing.seats import name_tag
from startable.kit.drawing.tags import escaped
from startable.server import faults, messages, undo, windows
from startable.server.easel import Easel, Frame, OpenWindow, Patch
from startable.server.faults import RulesFailed
from startable.server.live import Lines, LiveTable, setup_of
from startable.server.pages import notices
from startable.server.pages.invitation import Invitation
from startable.server.position import Position
from startable.server.studio import Commission, Studio, Subject


class Painter:
    """Draws one connection's frames, and remembers what that page already shows."""

    def __init__(self, table: LiveTable, invitation: Invitation, blind: bool = False) -> None:
        """A blind page shows no seat's secrets."""
        self._blind = blind
        self._table = table
        self._invitation = invitation
        self._easel: Easel | None = None
        """For the scene, while that is drawn in this process."""
        self._margins = Easel()
        self._logged = -1
        self._standing: object = None
        self._company = Company([])
        self._names: list[str] = []
        self._bots: list[int] = []
        self._people: list[int] = []
        self._connected: object = None
        self._last: tuple[object, Scene] | None = None
        self._failed = False

    @contextmanager
    def following(self, studio: Studio) -> Iterator[Callable[[Position, int | None], Awaitable[bytes]]]:
        redraw = partial(self._table.audience.redraw, programs_too=False)
        with studio.commission(setup_of(self._table.row), redraw) as commission:
            yield partial(self._follow, commission)

    def frame(self, position: Position, holder: int | None, lines: Lines) -> Frame:
        return self._complete(self._outline(position, holder, lines), position)

    async def _follow(self, commission: Commission, position: Position, holder: int | None) -> bytes:
        lines = []
        for step, line in reversed(self._table.log):
            if step <= self._logged:
                break
            if step <= position.step:
                lines.append((step, line))
        self._logged = position.step
        if not commission.taken:
            return messages.encode(self.frame(position, holder, reversed(lines)))
        self._easel = self._last = None
        frame = self._outline(position, holder, reversed(lines))
        try:
            return await commission.complete(frame, self._subject(position, frame.seat, packed=True))
        except Exception:  # if the fault is the game's, it is met again here, and dealt with
            commission.withdraw()
        return messages.encode(self._complete(frame, position))

    def _outline(self, position: Position, holder: int | None, lines: Lines) -> Frame:
        """All but the scene."""
        seat = None if self._blind else holder
        table, ledger, state = self._table, position.ledger, position.state
        regions = self._surroundings(position, holder, seat)
        return Frame(
            step=position.step,
            seat=seat,
            prompt=position.prompt(seat),
            due=position.due,
            names=self._names,
            bots=self._bots,
            people=self._people,
            over=state.over,
            headline=notices.headline(position),
            deadline=position.seconds_left(table.clock.now()),
            time_to_move=table.time_to_move(position, holder),
            window=self._window(position),
            can_pause=holder is not None and referee.has_clock(state) and ledger.started and not ledger.paused,
            undo_obstacle="You are watching." if seat is None else undo.obstacle(ledger.trail, seat),
            regions=regions,
            log=[_log_item(line, step, position) for step, line in lines if line.audience in (EVERYONE, seat)],
        )

    def _window(self, position: Position) -> OpenWindow | None:
        seat = min(position.ledger.windows_close, default=None)
        return None if seat is None else OpenWindow(seat, self._table.time_to_react(position, seat) or 0.0)

    def _subject(self, position: Position, seat: int | None, packed: bool = False) -> Subject:
        return position.views.packed(seat) if packed else position.views.of(seat), position.legal(seat), self._company

    def _complete(self, frame: Frame, position: Position) -> Frame:
        if frame.seat not in position.scenes:
            position.scenes[frame.seat] = self._scene(position, frame.seat)
        self._easel = self._easel or Easel()
        return self._easel.complete(frame, position.scenes[frame.seat])

    def _scene(self, position: Position, seat: int | None) -> Scene:
        """If the game's drawing fails, play goes on by plain buttons."""
        try:
            with faults.blamed(position.state, "drawing a scene", seat=seat):
                subject = self._subject(position, seat)
                if self._last is None or self._last[0] != subject:  # others' secret moves change none of it
                    self._last = subject, self._table.game._artist.scene(*subject)
                return self._last[1]
        except RulesFailed as failure:
            if not self._failed:
                faults.log(failure, self._table.row, position.step)
            self._failed = True
        legal = position.legal(seat)
        moves = h.section(".panel.row")[(button(Choice(action, (action,))) for action in legal)]
        headline = "The board cannot be drawn just now. " + ("Choose a move by its name." if legal else "Play goes on.")
        return Scene(headline, "0 0 1 1", panels={"moves": str(moves)} if legal else {})

    def _surroundings(self, position: Position, holder: int | None, seat: int | None) -> dict[str, Patch]:
        """No ordinary move changes these, so they are drawn only when something that they show has changed.

        The company is noted then too.
        """
        table, ledger, connected = self._table, position.ledger, self._table.audience.seats
        arranged = ledger.seats, ledger.started, ledger.paused, ledger.pace, ledger.timer, ledger.rematch
        standing = arranged, ledger.wishes, ledger.bot_failures, position.state.over, holder, table.fault
        if standing == self._standing and connected == self._connected:
            return {}
        regions = {"company": notices.company(position, connected)}
        if standing != self._standing:
            self._names = ledger.labels
            self._bots = [number for number, sitter in enumerate(ledger.seats) if sitter.bot]
            self._people = [number for number, sitter in enumerate(ledger.seats) if sitter.token_hash]
            settings = {} if seat is None else windows.settings_of(position.state, ledger, seat)
            self._company = Company(self._names, settings, ledger.wishes)
            regions["notices"] = notices.notices(table, position, holder, position.views.of(seat), self._invitation)
            regions["settings"] = notices.settings(table, position, holder, self._invitation)
        self._standing, self._connected = standing, connected
        return self._margins.patches(regions)


def _log_item(line: Line, step: int, position: Position) -> str:
    """As a plain string, because a page that connects is sent hundreds."""
    names = names_at(step, [seat.name for seat in position.ledger.seats], position.ledger.former_holders)
    words = "".join([escaped(w) if isinstance(w, str) else name_tag(w, names[w]) for w in line.words])
    if line.audience != EVERYONE:
        return f'<li class="secret"><span class="badge">only you</span> {words}</li>'
    pointing = "" if line.spot is None else f' data-points-at="{escaped(line.spot)}"'
    return f'<li class="said"{pointing}>{words}</li>' if line.said else f"<li>{words}</li>"

"""The frame that a table's page is sent for each step: the parts that changed, and the log's new lines."""

import htpy as h
from msgspec import Raw, Struct

from startable.engine import internal
from startable.engine.scene import Company, Scene
from startable.kit.drawing.controls import Choice, button
from startable.server import errors
from startable.server.errors import RulesFailed
from startable.server.pages import notices, rated_table
from startable.server.pages.invitation import Invitation
from startable.server.pages.settings import settings_sections
from startable.server.render.diff import Diff, SceneUpdate
from startable.server.render.scenes import SceneStream
from startable.server.render.shared_parts import shared_parts_of
from startable.server.tables import rated, reaction_windows, undo
from startable.server.tables.position import Position
from startable.server.tables.table import LiveTable


class OpenWindow(Struct):
    """A reaction window that closes by itself in `seconds`, unless its seat answers or holds it."""

    seat: int
    seconds: float


class Frame(SceneUpdate):
    """Its `regions` also have the table's notices, and its `headline` is the table's own if that has one."""

    step: int
    seat: int | None
    prompt: str | None
    due: list[int]
    names: list[str]
    bots: list[int]
    people: list[int]
    """The seats that a person holds, even while a bot stands in."""
    over: bool
    deadline: float | None
    time_to_move: float | None
    window: OpenWindow | None
    can_pause: bool
    undo_obstacle: str | None
    last_move: int | None
    """The step of the last move that the seat's player made."""
    log: list[str]


class PageRenderer:
    """Makes one connection's frames."""

    def __init__(self, table: LiveTable, scenes: SceneStream, invitation: Invitation, blind: bool = False) -> None:
        """A blind page has a seat's controls, but shows none of its secrets."""
        self._table = table
        self._scenes = scenes
        self._invitation = invitation
        self._blind = blind
        self._shared = shared_parts_of(table)
        self._notices = Diff()
        self._notices_show: object = None
        self._connected: object = None
        self._logged_step = -1
        self._log_of_deal: list[str] = []
        """Held back while the table conceals its deal."""
        self._reported_failure = False

    async def frame(self, position: Position, holder: int | None) -> Frame:
        """`holder` is the seat of the connection's token."""
        seat = None if self._blind else holder
        table, meta, state = self._table, position.meta, position.state
        roster = self._shared.roster(position)
        log = self._new_log(position, seat)
        scene = await self._scene(position, seat, roster.labels)
        window = min(meta.windows_close, default=None)
        return Frame(
            headline=notices.headline(position) or scene.headline,
            view_box=scene.view_box,
            zoomable=scene.zoomable,
            rapid=scene.rapid,
            tool=scene.tool,
            secrets=scene.secrets,
            regions=scene.regions | self._changed_notices(position, holder, seat),
            step=position.step,
            seat=seat,
            prompt=position.prompt(seat),
            due=position.due,
            names=roster.labels,
            bots=roster.bots,
            people=roster.people,
            over=state.over,
            deadline=position.seconds_left(table.clock.now()),
            time_to_move=table.time_to_move(position, holder),
            window=None if window is None else OpenWindow(window, table.time_to_react(position, window) or 0.0),
            can_pause=holder is not None and internal.has_clock(state) and meta.started and not meta.paused,
            undo_obstacle="You are watching." if seat is None else undo.obstacle(meta.trail, seat),
            last_move=None if seat is None else meta.last_moves.get(seat),
            log=log,
        )

    def _new_log(self, position: Position, seat: int | None) -> list[str]:
        log, after = self._table.log, self._logged_step
        self._logged_step = position.step
        items = self._shared.log_items(log, after, position, seat)
        if not rated.conceals_deal(position.meta):
            items, self._log_of_deal = self._log_of_deal + items, []
        elif after < 0:
            later = self._shared.log_items(log, 0, position, seat)
            items, self._log_of_deal = later, items[: len(items) - len(later)]
        return items

    async def _scene(self, position: Position, seat: int | None, names: list[str]) -> SceneUpdate:
        """If the game's drawing fails, play goes on by plain buttons."""
        meta, legal = position.meta, position.legal(seat)
        if rated.conceals_deal(meta):
            return Diff().update(rated_table.before_the_deal(self._table.row.game))
        try:
            with errors.catching_rules_errors(position.state, "drawing a scene", seat=seat):
                settings = {} if seat is None else reaction_windows.settings_of(position.state, meta, seat)
                company = Company(names, settings, meta.wishes)
                return await self._scenes.render((position.scene_view(seat), legal, company))
        except RulesFailed as failure:
            if not self._reported_failure:
                errors.log(failure, self._table.row, position.step)
            self._reported_failure = True
        moves = h.section(".panel.row")[(button(Choice(action, (action,))) for action in legal)]
        headline = "The board cannot be drawn just now. " + ("Choose a move by its name." if legal else "Play goes on.")
        return Diff().update(Scene(headline, "0 0 1 1", panels={"moves": str(moves)} if legal else {}))

    def _changed_notices(self, position: Position, holder: int | None, seat: int | None) -> dict[str, Raw]:
        """Renders the parts that belong to no game, but only when something that they show has changed."""
        table, meta, connected = self._table, position.meta, self._table.subscribers.seats
        settings = meta.seats, meta.started, meta.paused, meta.pace, meta.timer, meta.rematch, meta.listed_until
        show = settings, meta.bot_failures, position.state.over, table.fault
        regions = {}
        if (show, connected) != (self._notices_show, self._connected):
            regions["company"] = notices.company(position, connected)
        if show != self._notices_show:
            regions["notices"] = notices.notices(table, position, holder, position.view(seat), self._invitation)
            regions["settings"] = settings_sections(table, position, holder, self._invitation)
        self._notices_show, self._connected = show, connected
        return self._notices.patches(regions)

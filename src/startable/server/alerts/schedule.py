"""Decides which alert a player is due at a table, and when. Nothing here waits or stores."""

from collections.abc import Set
from enum import IntEnum
from typing import NamedTuple

from startable.server.alerts.messages import DAY, MINUTE, Message
from startable.server.alerts.wording import Wording
from startable.server.tables.position import Position
from startable.store.alerts import Watch

SETTLE_SECONDS = 10.0
"""News waits this long, in which a move may be undone, or its player may turn out to be there."""
QUIET_SECONDS = 2 * MINUTE
"""A player who has done nothing at a table for this long has walked off."""
_SHORTEST_NOTICE = 20.0
"""The least time in which an alert can arrive and be acted on."""
_OLD_NEWS_SECONDS = DAY
"""A player who switches alerts on hears nothing of turns that have waited for longer than this."""


class Stage(IntEnum):
    """Watches store these numbers."""

    LOBBY = 0
    PLAYING = 1
    OVER = 2


class Activity(NamedTuple):
    """When a player last did something at a table, and how far the game had come."""

    at: float
    step: int = -1
    stage: int = Stage.LOBBY

    def followed_by(self, later: "Activity") -> "Activity":
        return Activity(later.at, max(self.step, later.step), max(self.stage, later.stage))


LEFT = Activity(at=0.0)
"""The player has turned to another window, so there is no need to wait until they are quiet."""


class Plan(NamedTuple):
    watch: Watch
    message: Message | None = None
    asks_for_a_move: bool = False


def stage_of(position: Position) -> Stage:
    return Stage.OVER if position.state.over else Stage.PLAYING if position.meta.started else Stage.LOBBY


def asked_seats(position: Position, player: str) -> set[int]:
    """The player's seats that the game waits for. A reaction window that closes by itself does not count."""
    meta = position.meta
    return {seat for seat in meta.seats_of(player) if position.prompt(seat) and seat not in meta.windows_close}


def last_move(position: Position, player: str) -> int:
    """The step of the player's last move by hand, or -1."""
    return max((position.meta.last_moves.get(seat, -1) for seat in position.meta.seats_of(player)), default=-1)


def lead_time(timer: float) -> float | None:
    """How long before a timer ends its player is reminded. One of under a minute leaves no time for that."""
    return None if timer < MINUTE else min(max(timer / 4, _SHORTEST_NOTICE), DAY)


def quiet_time(timer: float | None) -> float:
    """It is less under a short timer, which would otherwise run out first."""
    return QUIET_SECONDS if timer is None else min(max(timer / 3, _SHORTEST_NOTICE), QUIET_SECONDS)


def caught_up(watch: Watch, position: Position, activity: Activity | None, stepped_at: float, now: float) -> Watch:
    """The watch with what its player has done since it was stored. `stepped_at` is the time of the last step."""
    if not watch.version and now - stepped_at > _OLD_NEWS_SECONDS:
        asked = asked_seats(position, watch.player_id)
        watch = watch._replace(stage=stage_of(position), told_step=position.step if asked else None)
    known = Activity(watch.active_at, watch.seen_step, watch.stage)
    known = known.followed_by(activity) if activity else known
    if (moved := last_move(position, watch.player_id)) > known.step:  # at another server, or before a restart
        known = known.followed_by(Activity(stepped_at, moved, Stage.PLAYING))
    since = now if not watch.version else stepped_at if watch.news_since is None else watch.news_since
    return watch._replace(
        step=position.step, active_at=known.at, seen_step=known.step, stage=int(known.stage), news_since=since
    )


def plan(watch: Watch, position: Position, now: float) -> Plan:
    """The alert that is due now, if any, and the watch with the time of the next. It must have `caught_up`."""
    meta, stage, seats = position.meta, stage_of(position), set(position.meta.seats_of(watch.player_id))
    if not seats or not _has_company(position, seats):
        return Plan(watch._replace(stage=int(stage), due_at=None, news_since=None))
    asked = asked_seats(position, watch.player_id)
    runs_out = min((meta.runs_out[seat] for seat in asked if seat in meta.runs_out), default=None)
    if runs_out is not None and runs_out <= now:  # a bot is about to stand in
        asked, runs_out = set(), None
    quiet = quiet_time(meta.timer)
    news_at = remind_at = None
    if watch.news_since is not None and (stage > watch.stage or (asked and watch.told_step is None)):
        news_at = max(watch.news_since + SETTLE_SECONDS, watch.active_at + quiet)
    if runs_out is not None and runs_out > watch.reminded_of and (lead := lead_time(meta.timer or 0)):
        remind_at = max(runs_out - lead, watch.active_at + quiet)
    due_at = min((moment for moment in (news_at, remind_at) if moment is not None), default=None)
    if due_at is None or due_at > now:
        return Plan(watch._replace(due_at=due_at, news_since=news_at and watch.news_since))

    wording = Wording(watch.table_id, position, seats)
    told_step = position.step if asked and watch.told_step is None else watch.told_step
    told = watch._replace(stage=int(stage), told_step=told_step, news_since=None, due_at=remind_at)
    if runs_out is not None and remind_at is not None and remind_at < now + quiet:  # one alert says both
        return Plan(told._replace(reminded_of=runs_out, due_at=None), wording.reminder(runs_out - now), True)
    if stage is Stage.OVER:
        return Plan(told, wording.end())
    seconds_left = None if runs_out is None else runs_out - now
    if stage > watch.stage:
        return Plan(told, wording.start(bool(asked), seconds_left), bool(asked))
    return Plan(told, wording.turn(seconds_left), True)


def _has_company(position: Position, seats: Set[int]) -> bool:
    """Whether somebody else plays, or may come to. Bots do not mind waiting."""
    others = (seat for number, seat in enumerate(position.meta.seats) if number not in seats)
    return any(seat.open or seat.token_hash for seat in others)

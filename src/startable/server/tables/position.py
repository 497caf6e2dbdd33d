"""A table at one step, and the changes that lead to the next. Nothing here waits or stores."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Final

import msgspec
from msgspec.structs import replace

from startable.engine import internal
from startable.engine.game import Game
from startable.engine.hooks.ending import Ending
from startable.engine.journal import Journal
from startable.engine.narration import lines_of, plain_lines
from startable.engine.records import Line, StepKind
from startable.engine.result import Result
from startable.engine.state import State
from startable.server import errors
from startable.server.tables import endings, rated, reaction_windows, timers, undo
from startable.server.tables.meta import Pace, Seat, TableMeta
from startable.store.rows import StepRow

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Change:
    """What a request does to a table, before it is stored."""

    kind: StepKind
    seat: int | None
    text: str
    state: State
    meta: TableMeta
    lines: list[Line]
    chance: list[int] = field(default_factory=list)
    asks_again: Sequence[int] = ()
    """Seats whose old prompt is void, even if the same decision still stands."""
    same_for_others: bool = False
    """The state was rebuilt, but every other seat faces the decision that it faced before."""
    renews_timers: bool = True


class Position:
    """A table at one step. It never changes, so it can be rendered or thought about while play goes on."""

    def __init__(
        self,
        step: int,
        state: State,
        meta: TableMeta,
        at: float = 0.0,
        unrecorded: float = 0.0,
    ) -> None:
        self.step: Final = step
        self.state: Final = state
        self.meta: Final = meta
        self.at: Final = at
        """The moment, by the server's clock, at which the state's own clock showed what it shows."""
        self.unrecorded: Final = unrecorded
        """Time that has passed in the state since the step was stored."""
        self.due: Final = [] if meta.paused else [seat for seat, prompt in enumerate(meta.prompts) if prompt]
        self.bots_due: Final = [seat for seat in self.due if meta.seats[seat].bot]
        self.deadline: Final = state.deadline if meta.started and not meta.paused else None
        """Seconds from `at` to the next timed event, while the clock runs."""
        self.restless: Final = bool(
            self.bots_due or meta.quick_timer_runs or meta.windows_close or self.deadline is not None
        )
        """Whether the game goes on with nobody there: a bot is due, or a clock or a quick timer runs."""
        self._views: dict[int | None, Any] = {}

    @classmethod
    def stored(cls, game: Game, row: StepRow, at: float = 0.0) -> "Position":
        return cls(row.step, game.from_json(row.state), msgspec.json.decode(row.ledger, type=TableMeta), at)

    def prompt(self, seat: int | None) -> str | None:
        """The prompt that the holder of this seat's token can answer."""
        return self.meta.prompts[seat] if seat in self.due and seat not in self.bots_due else None

    def view(self, seat: int | None) -> Any:
        """What the seat sees, as the game's own structure. It is made once and shared, so nobody may change it."""
        if seat not in self._views:
            self._views[seat] = internal.view(self.state, seat)
        return self._views[seat]

    def legal(self, seat: int | None) -> list[str]:
        return self.state.legal(seat) if self.prompt(seat) else []

    @cached_property
    def result(self) -> Result | None:
        return self.state.result

    @cached_property
    def ending(self) -> Ending:
        """Only for a finished game."""
        return endings.ending_of(self.state, self.meta.labels)

    def scene_view(self, seat: int | None) -> Any:
        """The view that the seat's scene is drawn from. An ending may turn the secrets over for everyone."""
        return self._unveiled if self.state.over and self.ending.unveil else self.view(seat)

    @cached_property
    def _unveiled(self) -> object:
        return endings.unveiled(self.state)

    def seconds_left(self, now: float) -> float | None:
        return None if self.deadline is None else max(0.0, self.deadline - (now - self.at))

    def advanced_to(self, now: float) -> "Position":
        """The same step at a later moment, which must be before the deadline."""
        if self.deadline is None:
            return Position(self.step, self.state, self.meta, now)
        state = self.state.copy()
        state.advance(now - self.at)
        return Position(self.step, state, self.meta, now, now - self.at)

    def at_deadline(self) -> tuple["Position", Change]:
        """This position at the moment that its time runs out, and what happens then."""
        seconds, state = self.deadline, self.state.copy()
        assert seconds is not None
        with errors.catching_rules_errors(self.state, "time ran out", seconds=seconds):
            journal = internal.advance(state, seconds)
            lines = _lines(state, journal)
        change = Change("tick", None, "", state, replace(self.meta, trail=()), lines, journal.chance)
        return Position(self.step, self.state, self.meta, self.at + seconds, seconds), change

    def play(self, seat: int, action: str, by_reflex: bool = False) -> Change:
        state = self.state.copy()
        with errors.catching_rules_errors(self.state, "making a move", seat=seat, action=action):
            journal = internal.play(state, seat, action)
            lines = _lines(state, journal)
        remember = undo.absorb if by_reflex else undo.extend
        trail = remember(self.meta.trail, seat, action, journal, self.step, self.meta.runs_out.get(seat))
        bot_moves = self.meta.bot_moves + 1 if self.meta.seats[seat].bot else 0
        last_moves = self.meta.last_moves if bot_moves or by_reflex else self.meta.last_moves | {seat: self.step + 1}
        meta = replace(self.meta, trail=trail, bot_moves=bot_moves, last_moves=last_moves)
        return Change("action", seat, action, state, meta, lines, journal.chance, [seat])

    def reflex(self) -> Change | None:
        """The answer that some person's own settings give for them, if there is one."""
        game = self.state.game
        for seat in filter(self.prompt, self.due if internal.may_have_reflex(self.state) else ()):
            world, settings = (
                internal.world(self.state.resample(seat, 0)),
                reaction_windows.settings_of(self.state, self.meta, seat),
            )
            if action := internal.title(game).reflex(
                internal.rules(game), world, seat, self.state.legal(seat), settings
            ):
                return self.play(seat, action, by_reflex=True)
        return None

    def close_window(self, seat: int) -> Change:
        """Passes for a person who has let the time of their reaction window run out."""
        window = reaction_windows.window_of(self.state, self.meta, seat)
        assert window is not None
        return self.play(seat, window.action, by_reflex=True)

    def after(self, change: Change, wall_time: float = 0.0) -> tuple["Position", StepRow]:
        """The position that the change leads to, and the row that stores it."""
        step = self.step + 1
        state, meta, lines = change.state, change.meta, change.lines
        if meta.rated and not self.state.over:
            rated.check(self.meta, meta, change.seat)
        started = meta.started or meta.full
        if not meta.paused and clock_lacks_a_player(state, meta):
            meta, lines = replace(meta, paused=True), [*lines, Line(["A seat is free, so the game is paused."])]

        def prompt(seat: int) -> str | None:
            asked = internal.question(state, seat)
            if asked is None or not started:
                return None
            same = change.same_for_others or asked is internal.question(self.state, seat)
            stands = same and seat not in change.asks_again
            # Steps only count up, so no prompt ever comes back.
            return (stands and self.meta.prompts[seat]) or f"p{step}.{seat}"

        prompts = tuple(map(prompt, range(len(meta.seats))))
        meta = replace(meta, started=started, prompts=prompts)
        meta = timers.renewed(self.meta, meta, wall_time, change.renews_timers)
        meta = reaction_windows.timed(self.meta, meta, state, wall_time)
        reseated = self.meta.started and meta.seats is not self.meta.seats
        if reseated and any(a.bot != b.bot for a, b in zip(meta.seats, self.meta.seats, strict=True)):
            meta = replace(meta, recast=True)
        answered = self.meta.prompts[change.seat] if change.kind == "action" and change.seat is not None else None
        position = Position(step, state, meta, self.at)
        inputs = {"seat": change.seat, "action": change.text} if change.kind == "action" else {}
        with errors.catching_rules_errors(self.state, "saving or showing what came next", **inputs):
            saved = position._serialize()
        row = StepRow(
            step=step,
            kind=change.kind,
            seat=change.seat,
            text=change.text,
            prompt=answered,
            seconds=self.unrecorded,
            chance=change.chance,
            lines=lines,
            ledger=msgspec.json.encode(meta),
            state=saved,
        )
        return position, row

    def _serialize(self) -> bytes:
        """Returns the state as it is stored, once it has been viewed and scored. A broken one must not be stored."""
        for seat in range(len(self.meta.seats)):
            self.view(seat)
        assert self.state.over == (self.result is not None)
        return self.state.to_json().encode()


def clock_lacks_a_player(state: State, meta: TableMeta) -> bool:
    """Whether a real clock would run while a seat is free."""
    return meta.started and state.deadline is not None and not meta.full


Begin = Callable[[Game, int, TableMeta], Change]
"""Makes a table's first change, from its game, its seed and its `TableMeta`."""


def deal(game: Game, seed: int, meta: TableMeta) -> Change:
    state, journal = internal.deal(game, seed)
    return Change("deal", None, "", state, meta, _lines(state, journal), journal.chance)


def opening(
    game: Game,
    seed: int,
    seats: Sequence[Seat],
    pace: Pace,
    now: float,
    timer: int | None = None,
    wall_time: float = 0.0,
    begin: Begin = deal,
) -> tuple[Position, StepRow]:
    first = begin(game, seed, TableMeta(tuple(seats), (None,) * len(seats), started=False, pace=pace, timer=timer))
    return Position(-1, first.state, first.meta, now).after(first, wall_time)


def _lines(state: State, journal: Journal) -> list[Line]:
    artist = internal.artist(state.game)
    try:
        return lines_of(artist, journal.events)
    except Exception:
        lines = plain_lines(artist, journal.events)  # if the words are at fault, the move fails here
        logger.exception("A step's moments could not be drawn, so its words are shown.")
        return lines

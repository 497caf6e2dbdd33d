"""A record that someone brought. Nothing in it is trusted, so only a worker ever reads its content or its states."""

import hashlib
import pickle
import re
import sys
import zlib
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from startable.bots import trial
from startable.bots.catalog import bot
from startable.engine import internal, packs, record_files, records
from startable.engine.errors import BadInput, StartableError
from startable.engine.hindsight import hindsight_of
from startable.engine.holders import MAX_FORMER_HOLDERS, FormerHolder
from startable.engine.journal import EVERYONE
from startable.engine.moments import Block
from startable.engine.record_files import LONGEST_NAME, printable, unzipped
from startable.engine.records import Line
from startable.engine.scene import Company, symbols_of
from startable.engine.state import State
from startable.review.history import Cause
from startable.server.replays import frames
from startable.server.replays.frames import Outline, ReplayFrame, Viewer
from startable.server.workers import child
from startable.server.workers.pack_jobs import MAX_CHANGES
from startable.server.workers.setups import Setup, game_of

MAX_STEPS = 110_000
"""A table's limit on steps, and room for chat after its end."""
MAX_LOG_BYTES = 30_000
"""For one step."""
STEP_SECONDS = 10.0
"""A sound step takes a millisecond, so this is also enough for `_STEPS_AT_A_TIME`."""
_STEPS_AT_A_TIME = 200
_MAX_MEMORY = 1_000_000_000
_COPIES_WHILE_READING = 6
_MAX_DRAWN_BYTES = 4_000_000
_LONGEST_LINE = 4000
_MAX_MOMENT_BYTES = 40_000
"""For one step."""
_DEEPEST_CARD = 12
_MAX_NAMES_IN_A_LINE = 30
_LONGEST_NOTE = 2000
_LONGEST_ROUND = 400
_LONGEST_ACTION = 1000
_TRIALS = 3
_MAX_TRIAL_MOVES = 1500
_MOVES_A_SCENE = 25
_HUGE = re.compile(r"[:,\[]-?(\d{7}|[\d.]+e\d)")
"""A number of a million or more, in JSON."""
_MAX_GROWTH = 20


@dataclass(frozen=True)
class UploadedRecord:
    """A record, checked and packed small."""

    id: str
    """A hash of the file, so that a link to a step works whenever the same file is open."""
    setup: Setup
    names: list[str]
    former_holders: list[FormerHolder]
    note: str
    changes: list[str]
    """How the record's content differs from the built-in one."""
    states: list[bytes]
    """Each is compressed."""
    causes: list[Cause]
    lines: list[bytes]
    """For each step, as JSON."""
    outline: Outline
    symbols: str

    @property
    def size(self) -> int:
        parts = self.setup.content, self.symbols, *self.states, *self.lines, *(cause.text for cause in self.causes)
        return sum(len(part) + 200 for part in parts)


def read_file(path: Path) -> UploadedRecord:
    return read(record_files.read_bytes(path), records.MAX_BYTES)


def read(data: bytes, most_bytes: int) -> UploadedRecord:
    """Reads and checks a record. The file may be gzipped, even twice, as the page gzips all that it sends."""
    limit_memory(_COPIES_WHILE_READING * most_bytes)
    data = unzipped(unzipped(data, most_bytes), most_bytes)
    with refusing_damage():
        record = records.read(data)
        game = records.game_of(record)
        hindsight = hindsight_of(game)
        course = Outline(hindsight.chart())
        changes = [str(change) for change in packs.changes(internal.title(game), internal.content(game))][:MAX_CHANGES]
    if len(record.steps) > MAX_STEPS:
        raise BadInput(f"A record has at most {MAX_STEPS:,} steps; this has {len(record.steps):,}.")
    states, causes, lines = [], [], []
    for number, step in enumerate(record.steps):
        if number % _STEPS_AT_A_TIME == 0:
            child.allow(STEP_SECONDS)
        if len(step.state):
            with refusing_damage(f"Step {number}"):
                state = game.from_json(bytes(step.state))
                course.add(hindsight, state, frames.is_eventful(step.kind, step.lines))
                states.append(zlib.compress(state.to_json().encode(), 1))
                lines.append(_checked_log(step.lines, game.players))
            follows_a_gap = number and not len(record.steps[number - 1].state)
            cause = Cause(step.kind, step.seat, step.text[:_LONGEST_ACTION], step.seconds)
            causes.append(Cause("command") if follows_a_gap else cause)
    if not states:
        raise BadInput("This record holds no positions, so there is nothing to show.")
    note = printable(record.note, _LONGEST_NOTE)
    if missing := len(record.steps) - len(states):
        note += f" {missing:,} of its {len(record.steps):,} steps hold no position, and are left out."
    with refusing_damage():
        _check_course(course)
        former = _former_holders(record)
        symbols = symbols_of(internal.artist(game))
    setup = Setup(
        game.id, game.players, msgspec.json.encode(game.options).decode(), msgspec.json.encode(internal.content(game))
    )
    names = record_files.shown_names(record)
    record_id = hashlib.sha256(data).hexdigest()[:24]
    return UploadedRecord(
        record_id, setup, names, former, note.strip(), changes, states, causes, lines, course, symbols
    )


def _former_holders(record: records.Record) -> list[FormerHolder]:
    """The record's former holders, renumbered for a replay that leaves out the steps with no position."""
    holders = record.former_holders
    if len(holders) > MAX_FORMER_HOLDERS * len(record.names) or any(
        h.seat not in range(len(record.names)) for h in holders
    ):
        raise ValueError("its former holders do not fit its seats")
    shown = [number for number, step in enumerate(record.steps) if len(step.state)]
    return [
        FormerHolder(h.seat, printable(h.name, LONGEST_NAME), bisect_right(shown, h.last_step) - 1, h.bot)
        for h in holders
    ]


def frame_at(setup: Setup, packed: bytes, viewer: Viewer, names: Sequence[str], choices: bool = False) -> ReplayFrame:
    limit_memory()
    game_of(setup)
    child.allow(STEP_SECONDS)
    with refusing_damage("This step"):
        shown = frames.frame_at(setup, zlib.decompress(packed), viewer, names, choices)
        if len(pickle.dumps(shown)) > _MAX_DRAWN_BYTES:
            raise ValueError("it is too large to draw")
    return shown


def branch(setup: Setup, packed: bytes, seed: int | None, knower: int | None, has_pack: bool) -> bytes:
    """Returns a state to play on from. Trial games are played first, since a table's moves run in the server itself."""
    limit_memory()
    saved = zlib.decompress(packed)
    with refusing_damage("This step"):
        game = game_of(setup)
        if has_pack:
            trial.play(game, "random", 0)
        usual = _play_out(game.new(0), 0).to_json()
        # A number that no game reaches could make one rare move run for ever.
        if len(saved) > _MAX_GROWTH * len(usual) or (_HUGE.search(saved.decode()) and not _HUGE.search(usual)):
            raise ValueError("it holds far more than a game can")
        state = frames.branch(setup, saved, seed, knower)
        for number in range(_TRIALS):
            _play_out(state.resample(None, number) if number else state.copy(), number)
        return state.to_json().encode()


def _play_out(state: State, seed: int) -> State:
    """Plays random moves, with all the saving and drawing that a table does after each."""
    game, player = state.game, bot("random", seed)
    company = Company([f"Player {seat + 1}" for seat in range(game.players)])
    for move in range(_MAX_TRIAL_MOVES):
        if state.over:
            hindsight_of(game).feat(internal.world(state), 0)
            internal.artist(game).verdict(internal.view(state, None), company.names)
            break
        seat = state.to_act[0]
        if move % _MOVES_A_SCENE == 0:
            internal.artist(game).scene(internal.view(state, seat), state.legal(seat), company)
        for event in internal.play(state, seat, player.choose(state, seat)).events:
            internal.artist(game).narrate(event)
        if state.deadline is not None:
            state.advance(1)
    return state


@contextmanager
def refusing_damage(step: str | None = None) -> Iterator[None]:
    """Turns any error into BadInput, since a state that no game could reach can make its code fail in any way."""
    try:
        yield
    except StartableError as error:
        if step is None:
            raise
        raise BadInput(f"{step} of the record cannot be used. {error}") from None
    except Exception as error:
        cause = printable(str(error), _LONGEST_NOTE) if type(error) is ValueError else "no game could have come to it"
        raise BadInput(f"{f'{step} of the' if step else 'The'} record is damaged: {cause}.") from None


def _checked_log(lines: list[Line], players: int) -> bytes:
    """A moment that is too large, or names a seat that is not there, is left out. Its words stay."""
    moments = [line.moment for line in lines]
    for line in lines:
        line.moment = None
        seats = [word for word in line.words if isinstance(word, int)] + [line.audience] * (line.audience != EVERYONE)
        if not all(0 <= seat < players for seat in seats):
            raise ValueError("its log names a seat that is not at the table")
        if len(seats) > _MAX_NAMES_IN_A_LINE or len(msgspec.json.encode(line)) > _LONGEST_LINE:
            raise ValueError("a line of its log is too long")
    if len(msgspec.json.encode(lines)) > MAX_LOG_BYTES:
        raise ValueError(f"its log is longer than {MAX_LOG_BYTES:,} bytes")
    room = _MAX_MOMENT_BYTES
    for line, moment in zip(lines, moments, strict=True):
        if moment and _can_be_drawn(moment.card, players) and (size := len(msgspec.json.encode(moment))) <= room:
            line.moment, room = moment, room - size
    return msgspec.json.encode(lines)


def _can_be_drawn(content: Sequence[str | int | Block], players: int, levels: int = _DEEPEST_CARD) -> bool:
    return all(0 <= item < players for item in content if isinstance(item, int)) and all(
        levels and _can_be_drawn(item.inside, players, levels - 1) for item in content if isinstance(item, Block)
    )


def _check_course(course: Outline) -> None:
    """Refuses values that could stall the main process, which draws the chart."""
    lines, turns = len(course.readings[0][1]), [turn for _, turn in course.turns]
    if any(len(values) != lines or max(map(abs, values)) > sys.maxsize for _, values in course.readings):
        raise ValueError("it holds a score that no game has")
    if any(len(turn.round + turn.part) > _LONGEST_ROUND for turn in turns):
        raise ValueError("it holds a round that no game has")


def limit_memory(more: int = 0) -> None:
    """On Linux, makes a state that asks for terabytes fail at once. Other systems leave that to the time limit."""
    if sys.platform == "linux" and child.in_worker():
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (_MAX_MEMORY + more, resource.getrlimit(resource.RLIMIT_DATA)[1]))

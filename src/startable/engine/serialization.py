"""A state as JSON text. Never compile this module: msgspec validates by its annotations."""

from typing import Annotated, Any

import msgspec

from startable.engine.chance import Chance
from startable.engine.encoding import NOT_TEXT, decode_text
from startable.engine.errors import BadInput, quote
from startable.engine.result import RESIGNED
from startable.engine.rules import Rules
from startable.engine.steps import NOBODY, Step
from startable.engine.title import Title
from startable.engine.world import World

FORMAT = 2
"""Format 1 is the same without `content` and `layout`."""
MAX_CHARACTERS = 4_000_000

_SavedStep = tuple[str, int, tuple[int, ...]]
_Count = Annotated[int, msgspec.Meta(ge=0)]


class Heading(msgspec.Struct):
    """The fields that every format has, so that any version can recognise a file's game and format."""

    format: Annotated[int, msgspec.Meta(ge=1)]
    game: str


class SavedState(Heading, forbid_unknown_fields=True, kw_only=True):
    players: int
    options: dict[str, Any]
    content: str = ""
    """The `content_digest` of what it was played with."""
    layout: str = ""
    """The `layout_digest` of the same."""
    key: bytes
    counters: list[_Count]
    stack: list[_SavedStep]
    lanes: list[list[_SavedStep]]
    alarm: _SavedStep | None
    seconds_left: Annotated[float, msgspec.Meta(ge=0)]
    clock_stopped: bool
    ending: str | None
    winners: tuple[_Count, ...]
    pieces: Any


def write(world: World, rules: Rules[Any], game_id: str, options: dict[str, Any], content: str, layout: str) -> str:
    saved = SavedState(
        format=FORMAT,
        game=game_id,
        players=rules.players,
        options=options,
        content=content,
        layout=layout,
        key=world.chance.key,
        counters=world.chance.counters,
        stack=[_write_step(step) for step in world.stack],
        lanes=[[_write_step(step) for step in lane] for lane in world.lanes],
        alarm=None if world.alarm is None else _write_step(world.alarm),
        seconds_left=world.seconds_left,
        clock_stopped=world.clock_stopped,
        ending=world.ending,
        winners=world.winners,
        pieces=rules.save(world),
    )
    return msgspec.json.encode(saved).decode()


def _write_step(step: Step[Any]) -> _SavedStep:
    return type(step).__name__, step.seat, step.numbers


def json_text(given: str | bytes) -> str:
    """The text of a state or record. A string keeps its file's byte order mark, which is dropped here."""
    try:
        text = given if isinstance(given, str) else decode_text(given)
    except UnicodeDecodeError:
        raise ValueError(f"it {NOT_TEXT}") from None
    if not text or text.isspace():
        raise ValueError("it is empty")
    return text.lstrip("\ufeff")


def read(text: str | bytes, title: Title[Any, Any], players: int, options: dict[str, Any]) -> SavedState:
    """Raises BadInput for another game's or version's state, and ValueError for a damaged one."""
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"it is longer than {MAX_CHARACTERS:,} characters")
    text = json_text(text)
    heading = msgspec.json.decode(text, type=Heading)
    if heading.format > FORMAT:
        raise BadInput(f"This state was saved by a newer startable (format {quote(heading.format)}). Upgrade.")
    if heading.game != title.id:
        raise BadInput(f"This state is from the game {quote(heading.game)}, not {title.id!r}.")
    saved = msgspec.json.decode(text, type=SavedState)
    if saved.format > 1 and not (saved.content and saved.layout):
        raise ValueError("it does not name its content")
    # An option that was added after the state was saved had its default.
    saved_options = msgspec.to_builtins(title.options_type()) | saved.options
    if saved.players != players or saved_options != options:
        raise BadInput(
            f"This state was saved with {saved.players} players and options {saved.options}, but the "
            f"game was loaded with {players} players and options {options}."
        )
    return saved


def restore(saved: SavedState, title: Title[Any, Any], rules: Rules[Any]) -> World:
    """Builds the world with these rules' content. Raises ValueError if the state is damaged."""
    if len(saved.lanes) not in (0, rules.players) or any(seat >= rules.players for seat in saved.winners):
        raise ValueError("it names a seat that is not at the table")

    if saved.ending not in (None, RESIGNED, *title.endings):
        raise ValueError(f"it has the unknown ending {quote(saved.ending)}")

    kinds = {kind.__name__: kind for kind in rules.step_types()}

    def read_step(step: _SavedStep) -> Step[Any]:
        name, seat, numbers = step
        if name not in kinds or not NOBODY <= seat < rules.players:
            raise ValueError(f"it holds the unknown step {quote(step)}")
        try:
            return kinds[name](seat, *numbers)
        except TypeError:
            raise ValueError(f"its step {quote(step)} has too many or too few numbers") from None

    chance = Chance(saved.key, saved.counters, [b""] * len(saved.counters))
    world: World = rules.empty_world(chance)
    world.stack.extend(map(read_step, saved.stack))
    world.lanes = [[read_step(step) for step in lane] for lane in saved.lanes]
    world.alarm = None if saved.alarm is None else read_step(saved.alarm)
    world.seconds_left = saved.seconds_left
    world.clock_stopped = saved.clock_stopped
    world.ending = saved.ending
    world.winners = saved.winners
    rules.restore(world, saved.pieces)
    return world

"""A file of learned weights: what it holds, reading it with care, and writing it."""

import stat
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from startable.engine.encoding import decode_text
from startable.engine.errors import BadInput
from startable.engine.hooks.value import Unit
from startable.engine.title import Title

KIND = "startable weights"
FORMAT = 1
MAX_BYTES = 32_000_000
HEADING_BYTES = 100
MAX_FEATURES = 20_000
MAX_HIDDEN = 128
MAX_SET_UPS = 1000
MAX_WEIGHT = 1e12

_Number = Annotated[float, Meta(ge=-MAX_WEIGHT, le=MAX_WEIGHT)]
_Numbers = Annotated[list[_Number], Meta(max_length=MAX_FEATURES)]
_Text = Annotated[str, Meta(max_length=4000)]


class TrainedSetUp(Struct, frozen=True, forbid_unknown_fields=True):
    players: int
    options: dict[str, Any]
    """Those that differ from their defaults, so that a game can gain an option."""


class HiddenUnit(Struct, frozen=True, forbid_unknown_fields=True):
    """It adds `output` times the positive part of its weighted sum."""

    output: _Number
    bias: _Number
    weights: _Numbers


class Weights(Struct, frozen=True, eq=False, kw_only=True, forbid_unknown_fields=True):
    """A linear part and a hidden layer. Their sum is in log-odds or in points."""

    kind: str = KIND
    format: int = FORMAT
    game: Annotated[str, Meta(pattern=r"\A[^\x00-\x1f]{1,100}\Z")]
    command: _Text
    """The command that makes this file again."""
    content: _Text
    """The `play_digest` of the content that it was trained on."""
    set_ups: Annotated[list[TrainedSetUp], Meta(min_length=1, max_length=MAX_SET_UPS)]
    version: int
    """That of the game's `Features`."""
    predicts: Unit
    sharpness: Annotated[float, Meta(gt=0, le=100)]
    """Rivals' chances are raised to this power before they are made to add up to 1."""
    features: Annotated[list[_Text], Meta(max_length=MAX_FEATURES)]
    bias: _Number
    linear: _Numbers
    hidden: Annotated[list[HiddenUnit], Meta(max_length=MAX_HIDDEN)]

    def __post_init__(self) -> None:
        if len(set(self.features)) != len(self.features):
            raise ValueError("Two features have the same name")
        if any(len(row) != len(self.features) for row in (self.linear, *(unit.weights for unit in self.hidden))):
            raise ValueError("It does not have one weight for each feature")


class _Heading(Struct):
    kind: object = None
    format: object = None


def write(weights: Weights) -> bytes:
    """JSON with a line for each field, so that the start of the file says what it is."""
    fields = Weights.__struct_fields__
    lines = (b'"%s": %s' % (name.encode(), msgspec.json.encode(getattr(weights, name))) for name in fields)
    return b"{\n" + b",\n".join(lines) + b"\n}\n"


def looks_trained(data: bytes) -> bool:
    """Whether a file begins as `write` begins one, whatever has become of the rest."""
    return KIND.encode() in data[:HEADING_BYTES]


def read(data: bytes, name: str) -> Weights:
    """Raises BadInput, which calls the file `name`, unless it is whole and of a known format."""
    foreign = f"{name} is not a bot: that is a .py file, or a file that `startable train` wrote."
    damaged = f"The trained bot {name} is damaged"
    if len(data) > MAX_BYTES:
        raise BadInput(f"{foreign} Those have at most {MAX_BYTES:,} bytes.")
    try:
        text = decode_text(data)
        heading = msgspec.json.decode(text, type=_Heading)
    except (UnicodeError, msgspec.DecodeError, RecursionError) as error:
        raise BadInput(f"{damaged} or cut short: {error}." if looks_trained(data) else foreign) from None
    if heading.kind != KIND:
        raise BadInput(foreign)
    if isinstance(heading.format, int) and heading.format > FORMAT:
        raise BadInput(f"{name} was trained with a later version of startable. Upgrade to play with it.")
    if heading.format != FORMAT:
        raise BadInput(f"{damaged}: it names no known format.")
    try:
        return msgspec.json.decode(text, type=Weights)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInput(f"{damaged}: {error}.") from None


def read_file(path: Path) -> Weights:
    """The same object for as long as the file is unchanged."""
    try:
        path = path.expanduser().absolute()
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise BadInput(f"The bot {path} is not a file.")
        return _read_version(path, status.st_mtime_ns, status.st_size, status.st_ino)
    except BadInput:
        raise
    except (OSError, ValueError, RuntimeError) as error:  # the last two: a null byte, and an unknown ~user
        raise BadInput(f"The bot {path} cannot be read: {getattr(error, 'strerror', error)}.") from None


@lru_cache(maxsize=16)
def _read_version(path: Path, *version: int) -> Weights:
    with path.open("rb") as file:
        return read(file.read(MAX_BYTES + 1), str(path))


@cache
def shipped(title: Title[Any, Any]) -> list[Weights]:
    """The files in the game's folder `weights`, by name."""
    folder = title.folder / "weights"
    found = [file for file in folder.iterdir() if file.name.endswith(".json")] if folder.is_dir() else []
    return [read(file.read_bytes(), file.name) for file in sorted(found, key=lambda file: file.name)]

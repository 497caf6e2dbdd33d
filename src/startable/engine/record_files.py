"""A record's file as people bring it: perhaps gzipped, and with texts that cannot be trusted."""

import gzip
import io
import zlib
from pathlib import Path

from startable.engine.errors import BadInput
from startable.engine.records import MAX_BYTES, Record

LONGEST_NAME = 60


def read_bytes(path: Path) -> bytes:
    """Reads one byte more than a record may have, so that a larger file is noticed."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInput(f"It cannot be read: {error.strerror}.") from None


def unzipped(data: bytes, most_bytes: int) -> bytes:
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(most_bytes + 1)
        except (OSError, EOFError, zlib.error):
            raise BadInput("This gzip file is damaged or cut short.") from None
    if data.startswith(b"PK\x03\x04"):
        raise BadInput("This is a zip file. Unpack it, and open one of the records in it.")
    if len(data) > most_bytes:
        raise BadInput(f"A record has at most {most_bytes:,} bytes here, and this has more.")
    return data


def printable(text: str, longest: int) -> str:
    """The text on one line, without control characters."""
    shown = "".join(filter(str.isprintable, " ".join(text[: 10 * longest].split())))
    return shown if len(shown) <= longest else f"{shown[: longest - 1]}…"


def shown_names(record: Record) -> list[str]:
    """A name for each seat. Equal ones, as a lab's bots have, are numbered."""
    names = [printable(name, LONGEST_NAME) or f"Player {seat + 1}" for seat, name in enumerate(record.names)]
    return [f"{name} {seat + 1}" if names.count(name) > 1 else name for seat, name in enumerate(names)]

"""The server's log: a line of JSON for each event, or plain words in a terminal."""

import hashlib
import json
import logging
import sys
from datetime import UTC, datetime

from startable.server.ids import TABLE_ID

_CLIENT_NOISE = (
    "Invalid UTF-8 sequence received",
    "Invalid HTTP request received",
    "Unsupported upgrade request",
    "No supported WebSocket library",
)
"""uvicorn logs each of these, before any rate limit applies, so anyone could fill the disk with them."""


def alias(table_id: str) -> str:
    """What the log calls a table. Its real id would let a reader watch it or take a free seat."""
    return hashlib.sha256(table_id.encode()).hexdigest()[:12]


def log_fields(table_id: str | None = None, **others: object) -> dict[str, object]:
    """Returns the fields of a log entry, as a logger's `extra` takes them."""
    return {"facts": others if table_id is None else {"table": alias(table_id), **others}}


class Formatter(logging.Formatter):
    def __init__(self, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        message, details = _without_ids(record.getMessage().strip()), getattr(record, "facts", {})
        error = _without_ids(self.formatException(record.exc_info)) if record.exc_info else ""
        if not self._as_json:
            return "\n".join(
                filter(None, [f"{time} {record.levelname} {message}", json.dumps(details) * bool(details), error])
            )
        line = {"time": time, "level": record.levelname.lower(), "logger": record.name, "message": message}
        return json.dumps(line | details | ({"error": error} if error else {}))


def start() -> None:
    """Sets up logging. A terminal gets only warnings and errors."""
    handler, watched = logging.StreamHandler(), sys.stderr.isatty()
    handler.setFormatter(Formatter(as_json=not watched))
    handler.addFilter(lambda record: not str(record.msg).startswith(_CLIENT_NOISE))
    logging.basicConfig(handlers=[handler], level=logging.WARNING)
    logging.getLogger("psycopg").setLevel(logging.ERROR)  # it warns whenever two servers race for a step
    logging.getLogger("startable").setLevel(logging.WARNING if watched else logging.INFO)


def _without_ids(text: str) -> str:
    """Libraries put addresses and keys in their own messages."""
    return TABLE_ID.sub(lambda found: alias(found[0]), text)

"""The stored files of each format version, and comparing what they open as with what they held."""

import json
import lzma
import sqlite3
import zlib
from contextlib import closing
from itertools import count, takewhile
from pathlib import Path

from alembic.script import ScriptDirectory

from startable.adapters import episode
from startable.bots import weights
from startable.engine import internal, records, serialization
from startable.engine.hindsight import hindsight_of
from startable.engine.packs import reading
from startable.games.masseffect.saved import campaign_code
from startable.store import database

STORED = Path(__file__).with_name("stored")

FORMATS = {
    "campaign": campaign_code,
    "episode": episode,
    "pack": reading,
    "record": records,
    "state": serialization,
    "weights": weights,
}
"""The module that has each kind's FORMAT. A database's version is its Alembic revision."""

WORKED_OUT = {"offers", "code", "epilogue", "progress", "shrouded", "speed", "max_boost", "rounds_left", "metrics"}
"""Keys of views and results that are not stored but worked out, so that a fix to the rules may change them."""


def versions(kind):
    """Every version that there has been, oldest first."""
    if kind == "database":
        scripts = ScriptDirectory.from_config(database.migrations()).walk_revisions()
        return [script.revision for script in scripts][::-1]
    return list(range(1, FORMATS[kind].FORMAT + 1))


def folder(kind, version, number=1):
    """A version gets a further set of files when it comes to hold more, such as a new field with a default."""
    return STORED / (f"{kind}-{version}" if number == 1 else f"{kind}-{version}+{number}")


def sets(kind, version=None):
    """The folders of one version or of all, oldest first."""
    wanted = versions(kind) if version is None else [version]
    return [place for each in wanted for place in takewhile(Path.exists, (folder(kind, each, n) for n in count(1)))]


def stored_pack(game_id):
    """The first release's example."""
    return next(folder("pack", 1).glob(f"{game_id}-*.toml"))


def unpacked(path):
    return lzma.decompress(path.read_bytes())


def lines(path):
    return unpacked(path).splitlines()


def expected(place):
    return json.loads(unpacked(place / "expected.json.xz"))


def losses(found, kept, ignored=(), path=""):
    """Where `found` differs from `kept`. A later version may add keys, but neither drop nor change any."""
    if isinstance(kept, dict) and isinstance(found, dict):
        pairs = [(key, found.get(key, "(missing)"), value) for key, value in kept.items() if key not in ignored]
    elif isinstance(kept, list) and isinstance(found, list | tuple) and len(kept) == len(found):
        pairs = zip(range(len(kept)), found, kept, strict=True)
    else:
        return [] if found == kept else [f"{path}: {found!r:.200} was {kept!r:.200}"]
    return [loss for key, now, then in pairs for loss in losses(now, then, ignored, f"{path}.{key}")]


def sight(state):
    """All that callers can see of a state, but the legal actions, which are the rules' to decide."""
    views = [state.view(seat) for seat in (None, *range(state.game.players))]
    result = state.result and {key: getattr(state.result, key) for key in ("ending", "winners", "scores")}
    return {"to_act": list(state.to_act), "deadline": state.deadline, "views": views, "result": result}


def history(record):
    """A record without its states and content."""
    steps = [{key: value for key, value in step.items() if key != "state"} for step in record["steps"]]
    return {key: record[key] for key in ("game", "options", "seed", "names")} | {"steps": steps}


def states_of(record):
    game = records.game_of(record)
    return [game.from_json(bytes(step.state)) for step in record.steps]


def ranks(state):
    """What a challenge and a browser's best results store of a finished game, to compare with later ones."""
    seats = range(state.game.players * state.over)
    return [list(hindsight_of(state.game).feat(internal.world(state), seat).rank) for seat in seats]


def database_file(revision, directory):
    return copy_of(folder("database", revision), directory)


def copy_of(place, directory):
    """A set's database, to open."""
    path = directory / f"{place.name.removeprefix('database-')}.db"
    path.write_bytes(unpacked(place / "tables.db.xz"))
    return path


def zipped_column(file, name):
    """Of every step in a database of today's revision."""
    with closing(sqlite3.connect(file)) as connection:
        return [zlib.decompress(value) for (value,) in connection.execute(f"SELECT {name} FROM steps")]

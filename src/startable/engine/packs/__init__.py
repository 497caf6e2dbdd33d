"""Content packs: reading them, applying them to a game's built-in content, checking and describing the result."""

from startable.engine.packs.comparing import ChangedPiece, Part, changed_pieces, changes, parts
from startable.engine.packs.files import MAX_BYTES, MAX_FILES, MAX_TOTAL_BYTES
from startable.engine.packs.idle import as_played
from startable.engine.packs.keys import bounds_at, value_at
from startable.engine.packs.layers import apply_packs, content_from, content_of, pictures_of
from startable.engine.packs.reading import FORMAT, Pack, read_pack, read_setting, read_upload
from startable.engine.packs.writing import write_pack

__all__ = [
    "FORMAT",
    "MAX_BYTES",
    "MAX_FILES",
    "MAX_TOTAL_BYTES",
    "ChangedPiece",
    "Pack",
    "Part",
    "apply_packs",
    "as_played",
    "bounds_at",
    "changed_pieces",
    "changes",
    "content_from",
    "content_of",
    "parts",
    "pictures_of",
    "read_pack",
    "read_setting",
    "read_upload",
    "value_at",
    "write_pack",
]

"""The workshop's work that runs in workers. `body` is always a draft's Document, as JSON."""

import re
from collections.abc import Mapping
from typing import NamedTuple

import msgspec

from startable.engine import packs
from startable.engine.errors import BadPack, Mistake, quote
from startable.engine.packs import pictures
from startable.engine.packs.differences import original_tree
from startable.engine.registry import find_title
from startable.server import previews
from startable.server.workers import pack_jobs
from startable.server.workers.pack_jobs import LoadedContent
from startable.server.workshop import documents, forms
from startable.server.workshop.checking import Checked, check


class Download(NamedTuple):
    name: str
    media_type: str
    data: bytes


def form(game_id: str) -> bytes:
    """All that the editor needs of a game, as JSON: the types of its content, and its built-in pieces."""
    title = find_title(game_id)
    return msgspec.json.encode({**forms.describe(title), "pieces": documents.pieces_of(title, original_tree(title))})


def findings(game_id: str, body: bytes, key: str) -> bytes:
    """The draft's mistakes and unread keys, with the preview of the piece at `key`, as JSON."""
    checked = check(game_id, body)
    problems = [(mistake.key, _in_form(checked, mistake)) for mistake in checked.mistakes]
    mistakes = [{"key": place, "problem": problem} for place, problem in problems]
    shown = previews.show(game_id, checked.tree, key, checked.mistakes) if key else None
    return msgspec.json.encode({"mistakes": mistakes, "unread": checked.unread, "shown": shown})


def _in_form(checked: Checked, mistake: Mistake) -> str:
    if name := dict(pictures.picture_keys(checked.pack.changes)).get(mistake.key):
        return f"{quote(name)} did not come with the pack, or could not be used. Choose a picture, or remove it."
    return f"line {mistake.map_line}: {mistake.problem}" if mistake.map_line else mistake.problem


def paint(game_id: str, body: bytes, key: str, stroke: previews.Stroke) -> bytes:
    return msgspec.json.encode(previews.paint(game_id, check(game_id, body).tree, key, stroke))


def starter(game_id: str, body: bytes, table: str) -> bytes:
    return msgspec.json.encode({"starter": previews.starter(game_id, check(game_id, body).tree, table)})


def download(game_id: str, body: bytes, held: Mapping[str, bytes]) -> Download:
    """One TOML file or, if the draft shows pictures, a zip in which each is named after its piece."""
    checked = check(game_id, body)
    shown = _shown_pictures(checked, held)
    stem = re.sub(r"[^a-z0-9]+", "-", checked.pack.name.lower().replace("'", "")).strip("-") or f"{game_id}-pack"
    names = {picture_id: f"{key.rpartition('.')[0].replace('.', '-')}.webp" for key, picture_id in shown.items()}
    text = packs.write_pack(checked.title, [checked.pack], checked.pack.name, names).encode()
    if not shown:
        return Download(f"{stem}.toml", "application/toml", text)
    files = {f"{stem}.toml": text} | {name: held[picture_id] for picture_id, name in names.items()}
    return Download(f"{stem}.zip", "application/zip", pictures.zipped(files))


def contents(game_id: str, body: bytes, held: Mapping[str, bytes]) -> LoadedContent:
    """The draft as a table has it. It is read back from its pack's text, so it plays as its download does."""
    checked = check(game_id, body)
    _shown_pictures(checked, held)
    text = packs.write_pack(checked.title, [checked.pack], checked.pack.name)
    return pack_jobs.lay(game_id, [pack_jobs.with_checked_pictures(text, held)])


def _shown_pictures(checked: Checked, held: Mapping[str, bytes]) -> dict[str, str]:
    """The id at each key that shows a picture. Raises BadPack if the draft has mistakes, or lacks one of them."""
    checked.require_sound()
    shown = dict(pictures.picture_keys(checked.pack.changes))
    if lost := [key for key, picture_id in shown.items() if picture_id not in held]:
        raise BadPack([Mistake(key, "the server no longer has this picture. Choose it again.") for key in lost])
    return shown

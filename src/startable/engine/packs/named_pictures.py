"""Finds the pictures that a pack's keys name among its files, and puts their ids in place of the names."""

import posixpath
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from typing import Any, NamedTuple

from startable.engine.content import PICTURE_KEY
from startable.engine.errors import Mistake, quote, some_of, suggestion
from startable.engine.packs import pictures
from startable.engine.packs.files import MAX_TOTAL_BYTES, OtherFile, Unreadable
from startable.engine.packs.keys import Tree, notes_at
from startable.engine.packs.pictures import BadPicture
from startable.engine.title import Title

_MAX_SUGGESTED = 300


class NamedPicture(NamedTuple):
    """The picture that one key names: checked and encoded anew, or else refused."""

    key: str
    data: bytes = b""
    problem: str = ""


def find_pictures(changes: Tree, files: Sequence[OtherFile], written_in: Mapping[str, str]) -> list[NamedPicture]:
    """Reads only the files that are named. `written_in` gives the name of the TOML file that holds each key."""
    by_name: dict[str, list[OtherFile]] = defaultdict(list)
    for file in files:
        by_name[posixpath.basename(_comparable(file.name))].append(file)
    found = []
    reader = _Reader()
    for key, name in pictures.picture_keys(changes):
        try:
            found.append(NamedPicture(key, reader.read(_file_named(name, written_in.get(key, ""), by_name))))
        except (BadPicture, Unreadable) as error:
            found.append(NamedPicture(key, problem=f"{quote(name)} cannot be used. {error}"))
    return found


def with_picture_ids(
    title: Title[Any, Any], changes: Tree, named: Sequence[NamedPicture]
) -> tuple[Tree, list[Mistake]]:
    """A pack's changes with each picture's id for its name, and a mistake for each that was refused."""
    changes, mistakes = deepcopy(changes) if named else changes, []
    for picture in named:
        if "picture" not in notes_at(title, picture.key):
            continue  # a game in another package may use a key of that name for something else
        holder: Any = changes
        for word in picture.key.split(".")[:-1]:
            holder = holder[int(word) if isinstance(holder, list) else word]
        holder[PICTURE_KEY] = pictures.id_of(picture.data) if picture.data else ""
        mistakes += [Mistake(picture.key, picture.problem)] * bool(picture.problem)
    return changes, mistakes


def by_id(named: Iterable[NamedPicture]) -> dict[str, bytes]:
    return {pictures.id_of(picture.data): picture.data for picture in named if picture.data}


def _comparable(name: str) -> str:
    """Systems differ in their slashes, in whether case matters, and in how they store accents."""
    text = name.encode(errors="surrogateescape").decode(errors="replace")  # a file's name in a locale without UTF-8
    return posixpath.normpath(unicodedata.normalize("NFC", text.strip()).replace("\\", "/").casefold())


def _file_named(name: str, toml_file: str, by_name: Mapping[str, list[OtherFile]]) -> OtherFile:
    """The file at that path from the TOML file, or else the only one in the pack whose path ends so."""
    path = _comparable(name)
    if re.match(r"[/~]|[a-z]+:|\.\.(/|$)", path):
        raise BadPicture("A path may not lead out of the pack. Put the picture in it, and give only its name.")
    last = posixpath.basename(path)
    alike = [file for file in by_name.get(last, ()) if f"/{_comparable(file.name)}".endswith(f"/{path}")]
    beside = posixpath.join(posixpath.dirname(_comparable(toml_file)), path)
    alike = [file for file in alike if _comparable(file.name) == beside] or alike
    if len(alike) > 1:
        alike = [file for file in alike if file.name.endswith(name.strip())] or alike
    if len(alike) > 1:
        raise BadPicture(f"It could be {some_of(file.name for file in alike)}. Give its folder too.")
    if not alike:
        names = [known for known in by_name if known.endswith(pictures.SUFFIXES)][:_MAX_SUGGESTED]
        hint = suggestion(last, names) if last not in by_name else ""
        advice = " Put the picture in one folder or zip with the TOML, and give that as the pack."
        raise BadPicture(f"The pack has no such file.{hint or advice}")
    return alike[0]


class _Reader:
    """Reads each file once, within the limits on all of a pack's pictures."""

    def __init__(self) -> None:
        self._done: dict[str, bytes | BadPicture] = {}
        self._read_bytes = self._kept_bytes = 0

    def read(self, file: OtherFile) -> bytes:
        if file.name not in self._done:
            try:
                self._done[file.name] = self._checked(file)
            except BadPicture as error:
                self._done[file.name] = error
        if isinstance(result := self._done[file.name], BadPicture):
            raise result
        return result

    def _checked(self, file: OtherFile) -> bytes:
        pictures.check_size(file.size)
        self._read_bytes += file.size
        if len(self._done) >= pictures.MAX_PICTURES:
            raise BadPicture(f"A pack has at most {pictures.MAX_PICTURES} pictures.")
        if self._read_bytes > MAX_TOTAL_BYTES:
            raise BadPicture(f"With it, the pack's pictures have over {MAX_TOTAL_BYTES:,} bytes. Make them smaller.")
        data = pictures.checked(file.read())
        self._kept_bytes += len(data)
        if self._kept_bytes > pictures.MAX_KEPT_BYTES:
            raise BadPicture(f"With it, the pictures have over {pictures.MAX_KEPT_BYTES:,} bytes even when shrunk.")
        return data

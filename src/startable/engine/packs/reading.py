"""A pack as it was written: its header, its changes, and where each key stands."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any

from startable.engine.errors import BadInput, BadPack, Mistake, quote, suggestion
from startable.engine.packs.files import File, PackFiles, files_among, files_at, plain_name
from startable.engine.packs.keys import Tree, join, split
from startable.engine.packs.named_pictures import NamedPicture, find_pictures
from startable.engine.packs.outline import MAX_NESTING, Spot
from startable.engine.packs.parsing import Document, parse, unprintable

FORMAT = 2
LENIENT_FORMAT = 1
"""In this format, a key that the rules ignore is named in a warning. In later ones it is a mistake."""
MAX_NAME_LENGTH = 60
HEADER = ("game", "format", "name")
DIRECTIVES = ("remove", "replace")
"""Top-level lists of dotted keys. With those of the header, these names are not free for a game's content."""


@dataclass(frozen=True)
class Pack:
    """Changes to a game's content."""

    name: str
    origin: str
    """The path or flag that it came from, for messages."""
    game: str
    changes: Tree
    remove: tuple[str, ...] = ()
    replace: tuple[str, ...] = ()
    """The tables that hold only what this pack gives them."""
    spots: Mapping[str, tuple[str, Spot]] = field(default_factory=dict)
    """The file and line of each key."""
    mistakes: tuple[Mistake, ...] = ()
    """Lines that could not be read. They are reported together with the mistakes in the rest."""
    format: int = FORMAT
    pictures: tuple[NamedPicture, ...] = ()
    """Those that its keys name by file. A key with none here must hold a picture's id."""


def read_pack(path: str | os.PathLike[str]) -> Pack:
    """A pack is one TOML file, or a folder or a zip of them."""
    if not isinstance(path, str | os.PathLike) or "\0" in str(path) or not str(path):
        raise BadInput(f"A pack is the path of a TOML file, a folder or a zip, not {quote(path)}.")
    place = Path(path)
    files = files_at(place)
    return read_files(files, str(place), plain_name(place.resolve().name if place.is_dir() else place.stem))


def read_upload(uploaded: Sequence[tuple[str, bytes]]) -> Pack:
    """The name and bytes of one TOML file, of one zip, or of each file in a folder."""
    origin, name = names_of_upload(uploaded)
    return read_files(files_among(uploaded, origin), origin, name)


def names_of_upload(uploaded: Sequence[tuple[str, bytes]]) -> tuple[str, str]:
    """What messages call it, and what tables do if it has no name of its own."""
    first = PurePosixPath(plain_name(uploaded[0][0] if uploaded else ""))
    origin, name = (str(first), first.stem) if len(uploaded) == 1 else ("the upload", "Uploaded pack")
    return origin, first.parts[0] if len(first.parts) > 1 else name


def read_setting(game_id: str, key: str, value: str) -> Pack:
    """One changed value, such as `costs.survey` and `1`. Text needs no quotes."""
    origin, words = f"--set {plain_name(key)}", split(key)
    if len(words) > MAX_NESTING or not all(words):
        raise BadInput(f"--set takes a dotted key and a value, as in costs.survey=1, not the key {quote(key)}.")
    document = parse(File(origin, f"value = {value}".encode(errors="replace")))
    tree: Any = document.tree["value"] if list(document.tree) == ["value"] else value
    name = f"{'.'.join(words)} = {value}"[:MAX_NAME_LENGTH]
    if words == ["remove"]:
        keys = tree if isinstance(tree, list) else value.strip("\"'").split(",")
        return Pack(name, origin, game_id, {}, remove=tuple(".".join(split(str(key))) for key in keys))
    for word in reversed(words):
        tree = {word: tree}
    return Pack(name, origin, game_id, tree)


def read_files(files: PackFiles, origin: str, name: str) -> Pack:
    """Joins files into one pack. `origin` names it in messages, and `name` is used if it has no name of its own."""
    reader = _Reader()
    documents = [parse(file) for file in files.toml]
    for file, document in zip(files.toml, documents, strict=True):
        reader.add(file.name, document)
    readable = all(document.readable for document in documents)
    if not readable or not reader.header_is_valid(origin):
        raise BadPack(reader.mistakes)
    header = {key: reader.tree.pop(key, name) for key in HEADER}
    if not isinstance(header["name"], str) or unprintable(header["name"]):
        reader.report("name", f"expected text in quotes, with no control characters, not {quote(header['name'])}.")
        header["name"] = name
    written_in = {key: file for key, (file, _) in reader.spots.items()}
    return Pack(
        (" ".join(header["name"].split()) or name)[:MAX_NAME_LENGTH],
        origin,
        header["game"],
        reader.tree,
        tuple(reader.directives["remove"]),
        tuple(reader.directives["replace"]),
        reader.spots,
        tuple(reader.mistakes),
        header["format"],
        tuple(find_pictures(reader.tree, files.others, written_in)),
    )


class _Reader:
    """Puts the files of one pack together."""

    def __init__(self) -> None:
        self.tree: Tree = {}
        self.directives: dict[str, list[str]] = {directive: [] for directive in DIRECTIVES}
        self.spots: dict[str, tuple[str, Spot]] = {}
        self.mistakes: list[Mistake] = []

    def add(self, file: str, document: Document) -> None:
        self.mistakes += document.mistakes
        tree = document.tree
        if isinstance(tree.get("game"), str):
            tree["game"] = tree["game"].strip().lower()
        for directive in DIRECTIVES:
            self._read_directive(directive, tree.pop(directive, []), file, document)
        self._merge(self.tree, tree, "", file, document)
        for key, spot in document.spots.items():
            self.spots.setdefault(key, (file, spot))

    def report(self, key: str, problem: str) -> None:
        file, spot = self.spots.get(key, ("", Spot(0)))
        self.mistakes.append(Mistake(key, problem, file, spot.line))

    def header_is_valid(self, origin: str) -> bool:
        game, version = self.tree.get("game"), self.tree.get("format")
        if any(mistake.key in ("game", "format") for mistake in self.mistakes):
            return False
        if game is None or version is None:
            hint = suggestion("game" if game is None else "format", self.tree) and " One of them is misspelt."
            problem = f'a pack begins with two lines, game = "ID" and format = {FORMAT}, above any [heading].{hint}'
            self.mistakes.insert(0, Mistake("", problem, origin))
        elif not isinstance(game, str):
            self.report("game", f"expected a game's id in quotes, not {quote(game)}.")
        elif type(version) is not int or version < 1:
            self.report("format", f"expected the number {FORMAT}, without quotes, not {quote(version)}.")
        elif version > FORMAT:
            self.report("format", f"this pack is from a newer startable; we read up to {FORMAT}. Upgrade to use it.")
        else:
            return True
        return False

    def _read_directive(self, directive: str, given: object, file: str, document: Document) -> None:
        keys = [given] if isinstance(given, str) else given
        spot = document.spots.get(directive, Spot(0))
        if not isinstance(keys, list) or not all(isinstance(key, str) for key in keys):
            problem = f"expected a list of dotted keys in quotes, not {quote(given)}."
            self.mistakes.append(Mistake(directive, problem, file, spot.line))
            return
        for index, written in enumerate(keys):
            key = ".".join(split(written))
            self.directives[directive].append(key)
            self.spots[join(directive, key)] = file, document.spots.get(join(directive, str(index)), spot)

    def _merge(self, whole: Tree, part: Tree, key: str, file: str, document: Document) -> None:
        """Merges one file's tree into the whole. No file takes precedence, so two that disagree are a mistake."""
        for word, value in part.items():
            inner = join(key, word)
            if isinstance(value, dict) and isinstance(whole.get(word), dict):
                self._merge(whole[word], value, inner, file, document)
            elif whole.setdefault(word, value) is not value and whole[word] != value:
                other, spot = self.spots.get(inner, ("another file", Spot(0)))
                problem = f"it is {quote(value)} here, but {quote(whole[word])} in {other}, line {spot.line}. Keep one."
                self.mistakes.append(Mistake(inner, problem, file, document.spots.get(inner, Spot(0)).line))

"""The slow jobs that packs bring: reading and checking them, trying them out, and printing."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

import msgspec

from startable.bots import trial
from startable.engine import packs
from startable.engine.errors import BadInput, BadPack, Mistake
from startable.engine.options import Option, describe_options
from startable.engine.packs.files import File, PackFiles, files_among, files_at
from startable.engine.packs.named_pictures import NamedPicture
from startable.engine.packs.pictures import SUFFIXES, picture_keys
from startable.engine.packs.reading import names_of_upload, read_files
from startable.engine.registry import assemble, find_title
from startable.server.workers.setups import Setup

MAX_CHANGES = 500
"""A table lists no more than these."""


class Upload(msgspec.Struct, frozen=True):
    """An uploaded pack as it is stored: its TOML files, and its pictures once they are checked."""

    name: str
    """What messages call it. Without one, its files are as they were sent: not yet sifted or unzipped."""
    files: tuple[tuple[str, bytes], ...]
    label: str = ""
    """What tables call it, if it has no name of its own."""
    pictures: tuple[NamedPicture, ...] = ()

    def read(self) -> packs.Pack:
        if not self.name:
            return packs.read_upload(self.files)
        pack = read_files(PackFiles([File(*file) for file in self.files]), self.name, self.label)
        return replace(pack, pictures=self.pictures)


@dataclass(frozen=True)
class ServedFiles:
    """A served pack at one moment. The worker reads it, so that only the pictures that it names are read."""

    name: str
    path: Path
    stamp: object = None
    """Differs whenever the files do, which makes it another job."""

    def files(self) -> PackFiles:
        """Their names lose the operator's folders, which visitors must not see."""
        try:
            toml, others = files_at(self.path)
        except BadPack as error:
            raise BadPack([replace(mistake, file=self._shown(mistake.file)) for mistake in error.mistakes]) from None
        return PackFiles(
            [file._replace(name=self._shown(file.name)) for file in toml],
            [file._replace(name=self._shown(file.name)) for file in others],
        )

    def stamped(self) -> "ServedFiles":
        toml, others = self.files()
        shown = [(file.name, file.size, file.changed_at) for file in others if file.name.lower().endswith(SUFFIXES)]
        return replace(self, stamp=(toml, sorted(shown), self.path.is_file() and self.path.stat().st_mtime_ns))

    def read(self) -> packs.Pack:
        return read_files(self.files(), self.name, PurePosixPath(self.name).stem)

    def _shown(self, file: str) -> str:
        return file.removeprefix(str(self.path.parent).rstrip(os.sep) + os.sep)


Source = Upload | ServedFiles


@dataclass(frozen=True)
class LoadedContent:
    """What is in the box, once some packs have been laid over the built-in content."""

    game: str
    content: bytes
    options: Sequence[Option]
    packs: Sequence[str] = ()
    changes: Sequence[str] = ()
    idle: Sequence[str] = ()
    """The keys that do nothing, in packs of the format that allows them."""
    note: str = ""
    """What the packs take from an earlier version of the built-in content."""
    pictures: Mapping[str, bytes] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return " + ".join(self.packs)


def sift(sent: Sequence[tuple[str, bytes]]) -> Upload:
    """Keeps only the TOML files and the pictures that they name, encoded anew, so that no metadata is stored."""
    origin, label = names_of_upload(sent)
    files = files_among(sent, origin)
    return Upload(origin, tuple(files.toml), label, read_files(files, origin, label).pictures)


def with_checked_pictures(text: str, pictures: Mapping[str, bytes]) -> Upload:
    """A pack that the server wrote, whose keys hold the ids of these pictures."""
    upload = Upload("pack.toml", (("pack.toml", text.encode()),), "Pack")
    named = (NamedPicture(key, pictures.get(value, b"")) for key, value in picture_keys(upload.read().changes))
    return msgspec.structs.replace(upload, pictures=tuple(named))


def lay(game_id: str, sources: Sequence[Source]) -> LoadedContent:
    title = find_title(game_id)
    read = [source.read() for source in sources]
    laid = packs.apply_packs(title, read)
    content = laid.content
    if sources:
        refusals = []
        for attempt in trial.trials(title, content):
            if not attempt.refusal:
                break  # one set-up works, and each table's own is tried when the table is made
            refusals.append(attempt.refusal)
        else:
            raise BadPack([Mistake("", refusal) for refusal in dict.fromkeys(refusals)])
    changes = _listed(packs.changes(title, content)) if sources else []
    options, idle = describe_options(title, content), _listed(laid.idle)
    names = [pack.name for pack in read]
    encoded = msgspec.json.encode(content)
    return LoadedContent(game_id, encoded, options, names, changes, idle, laid.note, laid.pictures)


def _listed(items: Sequence[object]) -> list[str]:
    more = [f"And {len(items) - MAX_CHANGES:,} more."] if len(items) > MAX_CHANGES else []
    return [*map(str, items[:MAX_CHANGES]), *more]


def set_up(contents: LoadedContent, players: int, options: Mapping[str, object]) -> Setup:
    """Checks the players and options. With a pack, a whole game is played too, so that an endless step shows here."""
    title = find_title(contents.game)
    game = assemble(title, players, options, msgspec.json.decode(contents.content, type=title.content_type))
    if contents.packs:
        trial.play(game, "random", 0)
    return Setup(game.id, game.players, msgspec.json.encode(game.options).decode(), contents.content)


def print_out(
    game_id: str, content: bytes, paper: str, origin: str, pictures: Mapping[str, bytes], only_pack: bool
) -> bytes:
    """Only the content counts, so any number of players that it can serve will do."""
    from startable import printing  # most workers never print

    title = find_title(game_id)
    decoded = msgspec.json.decode(content, type=title.content_type)
    for players in title.player_counts:
        try:
            game = assemble(title, players, {}, decoded)
            break
        except BadInput:
            if players == title.player_counts[-1]:
                raise
    return printing.render(game, paper, origin, (), pictures, only_pack).pdf

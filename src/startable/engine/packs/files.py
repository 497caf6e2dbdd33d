"""Gathers a pack's files from a path, an upload or a zip, within the limits of size and number."""

import errno
import io
import os
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from startable.engine.errors import BadInput, BadPack, Mistake
from startable.engine.packs.pictures import SUFFIXES

MAX_BYTES = 1_000_000
"""Of all its TOML."""
MAX_TOTAL_BYTES = 32_000_000
"""Of a zip or an upload, and of the pictures that a pack names, unzipped."""
MAX_FILES = 100
MAX_ENTRIES = 1000
"""The limit on files of any kind and folders. It stops a search of somebody's whole home folder."""
_MAX_NEIGHBOURS = 20_000
_MAX_NAME_LENGTH = 200
_ZIP_SIGNATURES = (b"PK\3\4", b"PK\5\6")
_OTHER_ARCHIVES = (b"Rar!", b"7z\xbc\xaf", b"\x1f\x8b")
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, OverflowError)
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_DAMAGED_ZIP = "The zip is damaged or cut short. Zip the folder again."
_LINK_OUT = "It is a link to something outside the pack. Put a copy here instead."
_NO_SUCH_FILE = "There is no such file or folder."
_CAUSES = {
    errno.ENOENT: _NO_SUCH_FILE,
    errno.ENOTDIR: _NO_SUCH_FILE,
    errno.ENAMETOOLONG: _NO_SUCH_FILE,
    errno.EACCES: "You are not allowed to read it.",
    errno.ELOOP: "It is a link that leads in a circle.",
}


class Unreadable(BadInput):
    """One file cannot be read. The message does not name it."""


class File(NamedTuple):
    name: str
    """The name to show in messages."""
    data: bytes


class OtherFile(NamedTuple):
    """A file that is read only if the pack names it as a picture."""

    name: str
    size: int
    read: Callable[[], bytes]
    """Raises Unreadable."""
    changed_at: int = 0


class PackFiles(NamedTuple):
    toml: list[File]
    others: Sequence[OtherFile] = ()


def files_at(place: Path) -> PackFiles:
    """A lone TOML file's other files are those beside it."""
    try:
        if place.is_dir():
            paths = sorted(_files_in(place), key=lambda path: str(path).lower())
            return _sifted(place, [_on_disk(path, place) for path in paths])
        if place.stat().st_size > MAX_TOTAL_BYTES:
            raise _too_large(place, MAX_TOTAL_BYTES)
        file = _read_whole(_on_disk(place, None))
    except OSError as error:
        raise _bad_pack(error.filename or place, _cause(error)) from None
    files = _one_file(file)
    return files if file.data.startswith(_ZIP_SIGNATURES) else files._replace(others=_beside(place))


def files_among(uploaded: Sequence[tuple[str, bytes]], origin: str) -> PackFiles:
    files = [File(plain_name(name), data) for name, data in uploaded]
    if sum(len(file.data) for file in files) > MAX_TOTAL_BYTES:
        raise _too_large(origin, MAX_TOTAL_BYTES)
    if len(files) == 1:
        return _one_file(files[0])
    shown = sorted((file for file in files if not _is_hidden(file.name)), key=lambda file: file.name.lower())
    return _sifted(origin, [OtherFile(name, len(data), partial(bytes, data)) for name, data in shown])


def plain_name(name: str) -> str:
    """Makes an uploaded file's name fit to show. Such a name is never used to open a file."""
    spaced = ("".join(c if c.isprintable() else " " * c.isspace() for c in name[-_MAX_NAME_LENGTH:])).strip()
    return spaced.replace("\\", "/") or "the upload"


def _one_file(file: File) -> PackFiles:
    if file.data.startswith(_ZIP_SIGNATURES):
        return _sifted(file.name, _members(file))
    if file.data.startswith(_OTHER_ARCHIVES):
        raise _bad_pack(file.name, "This archive is not a zip. Zip the folder instead.")
    if file.name.lower().endswith(SUFFIXES):
        raise _bad_pack(file.name, "This is a picture. Give it together with the TOML file that names it.")
    if len(file.data) > MAX_BYTES:
        raise _too_large(file.name, MAX_BYTES)
    return PackFiles([file])


def _sifted(origin: object, files: list[OtherFile]) -> PackFiles:
    """Reads the TOML files, and leaves the others unread."""
    toml = [file for file in files if _is_toml(file.name)]
    if not 0 < len(toml) <= MAX_FILES:
        near = next((file.name for file in files if ".toml." in file.name.lower() and not toml), "")
        hint = f" If {PurePosixPath(near).name} is one, its name must end with .toml." if near else ""
        raise _bad_pack(origin, f"It holds {len(toml)} .toml files; a pack has 1 to {MAX_FILES}.{hint}")
    if sum(file.size for file in toml) > MAX_BYTES:
        raise _too_large(origin, MAX_BYTES)
    return PackFiles([_read_whole(file) for file in toml], [file for file in files if not _is_toml(file.name)])


def _read_whole(file: OtherFile) -> File:
    try:
        return File(file.name, file.read())
    except Unreadable as error:
        raise _bad_pack(file.name, str(error)) from None


def _is_toml(name: str) -> bool:
    return name.lower().endswith(".toml")


def _is_hidden(path: str) -> bool:
    """True for editors' backups, version control, and what macOS adds to a zip or a foreign disk."""
    return any((name.startswith(".") and name != "..") or name == "__MACOSX" for name in PurePosixPath(path).parts)


def _leads_out(path: Path, folder: Path) -> bool:
    return not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def _files_in(top: Path) -> Iterator[Path]:
    folders, seen = [top], 0
    for folder in folders:
        for path in folder.iterdir():
            seen += 1
            if seen > MAX_ENTRIES:
                raise _bad_pack(top, f"It holds over {MAX_ENTRIES:,} files. Give the pack a folder of its own.")
            if _is_hidden(path.name):
                continue
            if not path.is_dir():
                yield path
            elif _leads_out(path, top):
                raise _bad_pack(path, _LINK_OUT)
            elif not path.is_symlink():
                folders.append(path)


def _beside(place: Path) -> list[OtherFile]:
    with suppress(OSError):
        paths = islice(place.parent.iterdir(), _MAX_NEIGHBOURS)
        return [_on_disk(path, place.parent) for path in paths if not _is_hidden(path.name)]
    return []


def _on_disk(path: Path, folder: Path | None) -> OtherFile:
    """It may be a link, but not out of `folder`."""
    size = changed_at = 0
    with suppress(OSError):  # reading it tells why
        status = path.stat()
        size, changed_at = status.st_size, status.st_mtime_ns

    def read() -> bytes:
        if folder is not None and _leads_out(path, folder):
            raise Unreadable(_LINK_OUT)
        try:
            if not stat.S_ISREG(path.stat().st_mode):
                raise Unreadable("It is not an ordinary file.")
            with path.open("rb") as file:
                return file.read(size)
        except OSError as error:
            raise Unreadable(_cause(error)) from None

    return OtherFile(str(path), size, read, changed_at)


def _cause(error: OSError) -> str:
    return _CAUSES.get(error.errno or 0, "It cannot be read. Is its disk still there?")


def _members(archive: File) -> list[OtherFile]:
    try:
        opened = zipfile.ZipFile(io.BytesIO(archive.data))
    except _ZIP_ERRORS:
        raise _bad_pack(archive.name, _DAMAGED_ZIP) from None
    named = [(plain_name(_name_of(member)), member) for member in opened.infolist()]
    return [
        OtherFile(f"{archive.name}/{name}", member.file_size, partial(_extract, opened, member))
        for name, member in sorted(named, key=lambda pair: pair[0].lower())
        if not name.endswith("/") and not _is_hidden(name)
    ]


def _name_of(member: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without the flag that says so."""
    with suppress(UnicodeError):
        return member.filename if member.flag_bits & _UTF8_NAME else member.filename.encode("cp437").decode()
    return member.filename


def _extract(opened: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if stat.S_ISLNK(member.external_attr >> 16):
        raise Unreadable("It is a link, which could lead outside the pack. Put a copy here instead.")
    if member.flag_bits & _ENCRYPTED:
        raise Unreadable("The zip has a password. Zip the folder again without one.")
    # zipfile bounds what it unpacks at one go only for these two methods.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Unreadable("It is compressed in an unusual way. Zip the folder again with ordinary compression.")
    try:
        with opened.open(member) as file:
            return file.read(member.file_size)
    except _ZIP_ERRORS:
        raise Unreadable(_DAMAGED_ZIP) from None


def _too_large(origin: object, most: int) -> BadPack:
    what = " of TOML" if most == MAX_BYTES else " with its pictures"
    return _bad_pack(origin, f"It is larger than a pack may be, {most:,} bytes{what}.")


def _bad_pack(file: object, sentences: str) -> BadPack:
    return BadPack([Mistake("", sentences[0].lower() + sentences[1:], str(file))])

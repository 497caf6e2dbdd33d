"""Gathers a pack's TOML files from a path, an upload or a zip, within the limits of size and number."""

import io
import os
import stat
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from startable.engine.errors import BadPack, Mistake

MAX_BYTES = 1_000_000
MAX_FILES = 100
_MAX_ENTRIES = 1000
"""The limit on files of any kind and folders. It stops a search of somebody's whole home folder."""
_MAX_NAME_LENGTH = 200
_ZIP_SIGNATURE = b"PK\3\4"


class File(NamedTuple):
    name: str
    """The name to show in messages."""
    data: bytes


def files_at(place: Path) -> list[File]:
    try:
        paths = sorted(_toml_files_in(place), key=lambda path: str(path).lower()) if place.is_dir() else [place]
        for path in paths:
            if not stat.S_ISREG(path.stat().st_mode):
                raise _bad_pack(path, "this is not an ordinary file.")
        _check_limits(place, [path.stat().st_size for path in paths])
        files = [File(str(path), _read(path)) for path in paths]
    except OSError as error:
        raise _bad_pack(error.filename or place, f"{error.strerror}. Cannot read the pack.") from None
    return _unzip(files[0]) if paths == [place] and files[0].data.startswith(_ZIP_SIGNATURE) else files


def files_among(uploaded: Sequence[tuple[str, bytes]], origin: str) -> list[File]:
    files = [File(plain_name(name), data) for name, data in uploaded]
    if len(files) > 1:
        files = sorted((file for file in files if _is_pack_file(file.name)), key=lambda file: file.name.lower())
    _check_limits(origin, [len(file.data) for file in files])
    return _unzip(files[0]) if len(files) == 1 and files[0].data.startswith(_ZIP_SIGNATURE) else files


def plain_name(name: str) -> str:
    """Makes an uploaded file's name fit to show. Such a name is never used to open a file."""
    return "".join(filter(str.isprintable, name[-_MAX_NAME_LENGTH:])).replace("\\", "/") or "the upload"


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MAX_BYTES)


def _is_hidden(name: str) -> bool:
    """True for editors' backups, version control, and what macOS adds to a zip or a foreign disk."""
    return (name.startswith(".") and name != "..") or name == "__MACOSX"


def _is_pack_file(name: str) -> bool:
    return name.lower().endswith(".toml") and not any(map(_is_hidden, PurePosixPath(name).parts))


def _toml_files_in(top: Path) -> Iterator[Path]:
    inside, folders, seen = top.resolve(), [top], 0
    for folder in folders:
        for path in folder.iterdir():
            seen += 1
            if seen > _MAX_ENTRIES:
                raise _bad_pack(top, f"it holds over {_MAX_ENTRIES:,} files. Give the pack a folder of its own.")
            if _is_hidden(path.name) or not (_is_pack_file(path.name) or path.is_dir()):
                continue
            if not Path(os.path.realpath(path)).is_relative_to(inside):
                raise _bad_pack(path, "this is a link to something outside the pack. Put a copy here instead.")
            if not path.is_dir():
                yield path
            elif not path.is_symlink():
                folders.append(path)


def _unzip(archive: File) -> list[File]:
    try:
        with zipfile.ZipFile(io.BytesIO(archive.data)) as opened:
            members = [member for member in opened.infolist() if _is_pack_file(member.filename.replace("\\", "/"))]
            _check_limits(archive.name, [member.file_size for member in members])
            members.sort(key=lambda member: member.filename.lower())
            return [_extract(opened, member, archive.name) for member in members]
    except BadPack:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, OverflowError):
        raise _bad_pack(archive.name, "this zip is damaged, or has a password. Zip the folder again.") from None


def _extract(opened: zipfile.ZipFile, member: zipfile.ZipInfo, archive: str) -> File:
    name = f"{archive}/{plain_name(member.filename)}"
    if stat.S_ISLNK(member.external_attr >> 16):
        raise _bad_pack(name, "this is a link, which could lead outside the pack. Put a copy here instead.")
    # zipfile bounds what it unpacks at one go only for these two methods.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise _bad_pack(name, "it is compressed in an unusual way. Zip the folder again with ordinary compression.")
    with opened.open(member) as file:
        return File(name, file.read(member.file_size))


def _check_limits(origin: object, sizes: list[int]) -> None:
    if not 0 < len(sizes) <= MAX_FILES:
        raise _bad_pack(origin, f"it holds {len(sizes)} .toml files; a pack has 1 to {MAX_FILES}.")
    if sum(sizes) > MAX_BYTES:
        raise _bad_pack(origin, f"it is larger than a pack may be, {MAX_BYTES:,} bytes.")


def _bad_pack(file: object, problem: str) -> BadPack:
    return BadPack([Mistake("", problem, str(file))])

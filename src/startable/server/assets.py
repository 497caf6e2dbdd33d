"""The pages' scripts, styles and icons, and the version by which a page that is out of date is known.

They are read once, so a server whose files are upgraded under it goes on serving those that fit its code.
"""

import hashlib
from collections.abc import Iterable
from functools import cache
from http import HTTPStatus
from importlib.metadata import version
from pathlib import Path
from typing import Any

from startable.engine.title import Title
from startable.server.errors import Refusal

MEDIA_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}

_FOLDER = Path(__file__).parent


def _digest(contents: Iterable[bytes]) -> str:
    return hashlib.sha256(b"\0".join(contents)).hexdigest()[:12]


_PATHS = [path for path in sorted(_FOLDER.glob("static/*/*")) if path.suffix in MEDIA_TYPES]
FILES = {f"{path.parent.name}/{path.name}": path.read_bytes() for path in _PATHS}
_MARKUP = [path.read_bytes() for path in sorted(_FOLDER.glob("pages/*.py"))]
VERSION = _digest([version("startable").encode(), *FILES.values(), *_MARKUP])


def url(name: str) -> str:
    """A static file's versioned address. A module's imports are relative, so they carry the version too."""
    return f"assets/{VERSION}/{name}"


@cache
def scene_style(title: Title[Any, Any]) -> bytes:
    """`scene/scene.css`, followed by any other style sheets of that folder, in the order of their names."""
    folder = title.folder / "scene"
    others = sorted(file.name for file in folder.iterdir() if file.name.endswith(".css") and file.name != "scene.css")
    return b"\n".join((folder / name).read_bytes() for name in ("scene.css", *others))


@cache
def style_version(title: Title[Any, Any]) -> str:
    """A game's style sheet has its own version, because a game in another package is upgraded by itself."""
    return _digest([scene_style(title)])


def check_version(given: str | None, current: str = VERSION) -> None:
    """Refuses a page of another version. Today's pages then reload; the first release's show the message."""
    if given != current:
        raise Refusal(HTTPStatus.PRECONDITION_FAILED, "The server has been upgraded. Reload this page to go on.")

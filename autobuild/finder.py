"""Takes startable's compiled modules from the build of this very source, if there is one. All else comes from src/.

Every Python in .venv imports a copy of this as it starts, so it imports nothing more until startable is imported.
"""

import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from pathlib import Path

_SECONDS_BETWEEN_CHECKS = 2


class Finder:
    """Chooses once, at the first import, because compiled modules call each other directly, never plain ones."""

    def __init__(self) -> None:
        self._has_chosen = False
        self._build: Path | None = None
        self._next_check = 0.0

    def find_spec(self, name: str, path: object = None, target: object = None) -> "ModuleSpec | None":
        if not name.startswith("startable.") or "startable" not in sys.modules:
            return None
        from importlib.machinery import EXTENSION_SUFFIXES
        from importlib.util import spec_from_file_location

        from . import builds

        if not self._has_chosen:
            self._has_chosen = True
            build = None if builds.turned_off() else builds.current(_checkout())
            self._build = build if build and builds.hold(build) else None
            self._next_check = time.monotonic() + _SECONDS_BETWEEN_CHECKS
        if self._build is None:
            return None
        file = self._build / builds.MODULES / (name.replace(".", "/") + EXTENSION_SUFFIXES[0])
        if not file.exists():
            return None
        if time.monotonic() > self._next_check:  # a late import or a reload, which in plain Python would see an edit
            self._next_check = time.monotonic() + _SECONDS_BETWEEN_CHECKS
            if not builds.is_current(_checkout(), self._build):
                self._next_check = float("inf")
                print("startable's source has changed. Restart this program to run the new code.", file=sys.stderr)
        return spec_from_file_location(name, file)


def _checkout() -> "Path":
    """Of the copy that is being imported, which need not be the one that this environment was made for."""
    from pathlib import Path

    return Path(sys.modules["startable"].__path__[0]).parent.parent


sys.meta_path.insert(0, Finder())

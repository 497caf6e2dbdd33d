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
        self._files: dict[str, str] | None = None
        self._build: Path | None = None
        self._next_check = 0.0

    def find_spec(self, name: str, path: object = None, target: object = None) -> "ModuleSpec | None":
        if not name.startswith("startable.") or "startable" not in sys.modules:
            return None
        if self._files is None:
            self._files = self._choose()
        if name not in self._files:
            return None
        from importlib.util import spec_from_file_location

        if time.monotonic() > self._next_check:
            self._warn_of_an_edit()
        return spec_from_file_location(name, self._files[name])

    def _choose(self) -> dict[str, str]:
        from . import builds

        self._build = None if builds.turned_off() else builds.current(_checkout())
        self._next_check = time.monotonic() + _SECONDS_BETWEEN_CHECKS
        return builds.extension_files(self._build) if self._build and builds.hold(self._build) else {}

    def _warn_of_an_edit(self) -> None:
        """In plain Python, a late import or a reload would get the edited source."""
        from . import builds

        self._next_check = time.monotonic() + _SECONDS_BETWEEN_CHECKS
        if self._build and not builds.is_current(_checkout(), self._build):
            self._next_check = float("inf")
            print("startable's source has changed. Restart this program to run the new code.", file=sys.stderr)


def _checkout() -> "Path":
    """Of the copy that is being imported, which need not be the one that this environment was made for."""
    from pathlib import Path

    return Path(sys.modules["startable"].__path__[0]).parent.parent


sys.meta_path.insert(0, Finder())

"""The example game, as if it were installed. tests/install installs it for real."""

import sys
import tomllib
from importlib.metadata import EntryPoint
from pathlib import Path

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples/claim-jumpers"

_project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text("utf-8"))["project"]
(ENTRY_POINT,) = (
    EntryPoint(name, value, group) for group, some in _project["entry-points"].items() for name, value in some.items()
)
sys.path.append(str(EXAMPLE))

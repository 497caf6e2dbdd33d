"""The optional sets of packages, and what to say when one is missing."""

import sys
from importlib.util import find_spec
from pathlib import Path

from startable.engine.errors import MissingExtra

_MODULES = {
    "lab": ("altair", "optuna", "vl_convert"),
    "print": ("reportlab", "svglib"),
    "cluster": ("distributed",),
    "postgres": ("psycopg",),
    "rl": ("numpy", "pettingzoo", "pyspiel"),
}
_LAUNCHER = Path(__file__).parents[3] / "run.py"


def require(extra: str, purpose: str, *modules: str) -> None:
    """Raises MissingExtra unless `modules`, or else all that the extra brings, can be imported."""
    missing = [name for name in modules or _MODULES[extra] if find_spec(name) is None]
    if missing:
        raise MissingExtra(f"{purpose} needs the {extra} extra ({missing[0]} is missing). {_advice(extra)}")


def _advice(extra: str) -> str:
    if Path(sys.prefix) == _LAUNCHER.parent / ".venv":
        return f"In {_LAUNCHER.parent}, run: python3 run.py install {extra}"
    # The project is on no package index, where its name could be a stranger's.
    return f'In a clone of startable, run: {sys.executable} -m pip install ".[{extra}]"'

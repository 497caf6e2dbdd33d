"""The optional sets of packages, and what to say when one is missing."""

import json
import sys
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

from startable.engine.errors import MissingExtra

_MODULES = {
    "lab": ("altair", "optuna", "vl_convert"),
    "print": ("reportlab", "svglib", "bidi"),
    "push": ("pywebpush",),
    "cluster": ("distributed",),
    "postgres": ("psycopg",),
    "train": ("sklearn",),
    "rl": ("gymnasium", "pettingzoo", "pyspiel"),
}
_LAUNCHER = Path(__file__).parents[3] / "run.py"


def require(extra: str, purpose: str, *modules: str) -> None:
    """Raises MissingExtra unless `modules`, or else all that the extra brings, can be imported."""
    missing = [name for name in modules or _MODULES[extra] if find_spec(name) is None]
    if missing:
        raise MissingExtra(f"{purpose} needs the {extra} extra ({missing[0]} is missing). {_advice(extra)}")


def _advice(extra: str) -> str:
    """The command that installs an extra, for the tool that made this environment. Most put no pip in it."""
    environment = Path(sys.prefix)
    if environment.resolve() == (_LAUNCHER.parent / ".venv").resolve():
        return f"In {_LAUNCHER.parent}, run: {'py' if sys.platform == 'win32' else 'python3'} run.py install {extra}"
    # uv and pipx keep only the extras that were named last, so those that are here are named again.
    extras = ",".join(name for name, modules in _MODULES.items() if name == extra or all(map(find_spec, modules)))
    # The project is on no package index, where its name alone could be a stranger's.
    source = _source()
    lead, project = ("To add it", f"startable[{extras}] @ {source}") if source else ("In its clone", f".[{extras}]")
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    if (environment / "uv-receipt.toml").exists():
        return f'{lead}, run: uv tool install "{project}"'
    if (environment / "pipx_metadata.json").exists():
        if environment.parent.name == "venvs":
            return f'{lead}, run: pipx install --force "{project}"'
        return f'{lead}, run your command as: pipx run --spec "{project}" startable ...'
    if environment.resolve().parent.name.startswith("archive-v"):  # in uv's cache
        return f'{lead}, run your command as: uvx --from "{project}" startable ...'
    if find_spec("pip") is None:
        return f'{lead}, run: uv pip install --python {python} "{project}"'
    return f'{lead}, run: {python} -m pip install "{project}"'


def _source() -> str | None:
    """Where this copy was installed from, as its installer recorded it (PEP 610)."""
    origin = json.loads(distribution("startable").read_text("direct_url.json") or "{}")
    if vcs := origin.get("vcs_info"):
        return f"{vcs['vcs']}+{origin['url']}@{vcs['commit_id']}"
    url: str | None = origin.get("url")
    return url

"""Which modules are compiled, and which files their compiled code can depend on. Paths are relative to `root`."""

import ast
from collections.abc import Iterator
from importlib.util import resolve_name
from itertools import accumulate
from pathlib import Path

from autobuild import builds


def compiled_patterns(root: Path) -> list[str]:
    """Importing setup.py would run it."""
    assignments = [node for node in ast.parse((root / "setup.py").read_bytes()).body if isinstance(node, ast.Assign)]
    (patterns,) = (ast.literal_eval(node.value) for node in assignments if ast.unparse(node.targets[0]) == "COMPILED")
    return [f"src/startable/{pattern}" for pattern in patterns]


def names(root: Path, patterns: list[str]) -> list[str]:
    files = [name for name in builds.matching_files(root, patterns) if not name.endswith("/__init__.py")]
    return [name.removeprefix("src/").removesuffix(".py").replace("/", ".") for name in files]


def imported_files(root: Path, modules: list[str]) -> list[str]:
    """All that these import, however indirectly, since mypyc builds in the constants and types of plain modules too.

    The standard `modulefinder` would also follow each package's `__init__`, and through it take in a game's scene.
    """
    followed: set[str] = set()
    packages: set[str] = set()
    waiting = list(modules)
    while waiting:
        module = waiting.pop()
        if module not in followed and (file := _file_of(root, module)):
            followed.add(module)
            package = module if file.endswith("/__init__.py") else module.rpartition(".")[0]
            imported = list(_imports(root, file, package))
            waiting += imported
            packages.update(name.rpartition(".")[0] for name in imported)  # an `__init__` could rebind a module's name
    return sorted({file for module in followed | packages if (file := _file_of(root, module))})


def _imports(root: Path, file: str, package: str) -> Iterator[str]:
    for node in ast.walk(ast.parse((root / file).read_bytes(), file)):
        if isinstance(node, ast.Import):  # `import a.b` also gives the names in `a`
            for alias in node.names:
                yield from accumulate(alias.name.split("."), "{}.{}".format)
        elif isinstance(node, ast.ImportFrom):
            origin = resolve_name("." * node.level + (node.module or ""), package)
            for alias in node.names:
                yield f"{origin}.{alias.name}" if _file_of(root, f"{origin}.{alias.name}") else origin


def _file_of(root: Path, module: str) -> str | None:
    """Listing the folder matches the case, which Windows and macOS would not: a class `Table` is not `table.py`."""
    path = Path("src", *module.split("."))
    folder = root / path.parent
    listed = {entry.stem for entry in folder.iterdir()} if folder.is_dir() else set()
    files = (f"{path.as_posix()}/__init__.py", f"{path.as_posix()}.py") if path.name in listed else ()
    return next((file for file in files if (root / file).is_file()), None)

"""Compiles the hot modules with mypyc, for a wheel or for `autobuild`. The rest of the build is in pyproject.toml.

Nothing is compiled into src/, where a stale binary would shadow edited source. Without a C compiler,
or with STARTABLE_PLAIN=1, the wheel is plain Python.
"""

import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

# No module here may declare a msgspec type: mypyc erases the annotations that msgspec validates by.
COMPILED = [
    "adapters/batch.py",
    "adapters/match.py",
    "adapters/numbering.py",
    "engine/chance.py",
    "engine/features.py",
    "engine/hooks/observation/writer.py",
    "engine/journal.py",
    "engine/state.py",
    "engine/steps.py",
    "engine/world.py",
    "kit/*.py",
    "games/*/rules/*.py",
    "games/*/judgement/*.py",
    "games/*/observation/*.py",
]

# A job is about a game, so more would gain little, and each takes some hundreds of megabytes.
JOBS = min(os.cpu_count() or 1, 6)
# Of all that -O3 does, these are what mypyc's code gains by. With only them, GCC takes half as long and the games run
# as fast. Bare -O1 loses 10%. With -flto, GCC shares one C file out among the cores.
GCC_FLAGS = f"""
    -O1 -flto={JOBS} -fno-plt -fstrict-aliasing -fthread-jumps -fpeephole2 -fcaller-saves -foptimize-sibling-calls
    -finline-functions -finline-small-functions -findirect-inlining -fpartial-inlining -fipa-cp -fipa-ra -fipa-sra
    --param=early-inlining-insns=14 --param=max-inline-insns-auto=30 --param=max-inline-insns-single=200
    -freorder-blocks-algorithm=stc -freorder-blocks-and-partition -freorder-functions
    -falign-functions -falign-jumps -falign-loops
""".split()
CLANG_FLAGS = ["-O2", "-fno-plt"]

_PROBE = """
import sys
from setuptools import Extension, setup
probe = Extension("probe", ["probe.c"], extra_compile_args=sys.argv[1:], extra_link_args=sys.argv[1:])
setup(name="probe", script_args=["build_ext", "--force"], ext_modules=[probe])
"""


class ParallelBuild(build_ext):
    """Compiles several files of one extension at once, which setuptools does only for separate extensions."""

    def build_extensions(self) -> None:
        if not getattr(self.compiler, "initialized", True):  # MSVC, which must not do this in two threads
            self.compiler.initialize()
        compile_in_turn = self.compiler.compile
        with ThreadPoolExecutor(JOBS) as pool:

            def compile_at_once(sources: list[str], **options: Any) -> list[str]:
                return list(pool.map(lambda source: compile_in_turn([source], **options)[0], sources))

            self.compiler.compile = compile_at_once
            self.parallel = JOBS + 1
            super().build_extensions()


def working_flags(folder: Path) -> list[str] | None:
    """The first set of flags that builds a one-line extension. None if there is no compiler, or no Python headers."""
    folder.mkdir(parents=True)
    (folder / "probe.c").write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return NULL; }\n")
    tuned = [] if os.name == "nt" or "MYPYC_OPT_LEVEL" in os.environ else [GCC_FLAGS, CLANG_FLAGS]
    for flags in (*tuned, []):
        tried = subprocess.run([sys.executable, "-c", _PROBE, *flags], cwd=folder, capture_output=True)
        if tried.returncode == 0:
            return flags
    print(f"No C extension can be built here:\n{tried.stderr.decode(errors='replace')}", file=sys.stderr)
    return None


def join_by_game(sources: list[str], folder: Path) -> list[str]:
    """Joins mypyc's C files into one for each game and one for the rest, the largest first.

    A file for each module would read the headers again for each, and hide its functions from the others' inlining.
    """
    groups: dict[str, list[Path]] = {}
    for source in sorted(map(Path, sources), key=lambda file: file.name.startswith("__native")):  # the runtime first
        game = re.match(r"__native_startable___games___(\w+?)___", source.name)
        groups.setdefault(game[1] if game else "engine", []).append(source)
    for name, files in groups.items():
        includes = [f'#include "{file.relative_to(folder).as_posix()}"\n' for file in files]
        (folder / f"all_{name}.c").write_text("".join(includes))
    names = sorted(groups, key=lambda name: -sum(file.stat().st_size for file in groups[name]))
    return [str(folder / f"all_{name}.c") for name in names]


def extensions(scratch: Path) -> list[Extension]:
    if os.environ.get("STARTABLE_PLAIN", "0") not in ("", "0") or (flags := working_flags(scratch / "probe")) is None:
        return []
    from mypyc.build import mypycify

    files = [file for pattern in COMPILED for file in sorted(Path("src/startable").glob(pattern))]
    modules = [str(file) for file in files if file.name != "__init__.py"]
    # The build environment holds only the build's requirements. CI checks the types in full.
    options = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent", f"--cache-dir={scratch}/mypy"]
    by_game = flags != GCC_FLAGS  # for GCC, one file gives 3% faster games
    # The library holds all the code. Each module is a stub that imports it.
    library, *stubs = mypycify(
        [*options, *modules],
        opt_level=os.environ.get("MYPYC_OPT_LEVEL", "3"),
        debug_level="0",
        multi_file=by_game,
        group_name="startable._compiled",
        target_dir=str(scratch / "c"),
    )
    if by_game:
        library.sources = join_by_game(library.sources, scratch / "c")
        library.include_dirs.append(str(scratch / "c/startable"))
    if "-Werror" in library.extra_compile_args:  # GCC and Clang
        # Nobody can mend a warning in generated code. For the second, GCC rereads the source, which takes minutes.
        flags = ["-g0", "-w", "-Wno-misleading-indentation", *flags]
        library.extra_compile_args = [*library.extra_compile_args, *flags]
        library.extra_link_args = flags
    return [library, *stubs]


def build_in(scratch: Path) -> None:
    folders = {"build_base": str(scratch), "build_lib": str(scratch / "lib")}
    setup(ext_modules=extensions(scratch), cmdclass={"build_ext": ParallelBuild}, options={"build": folders})


if "bdist_wheel" in sys.argv:
    with tempfile.TemporaryDirectory() as temporary:
        build_in(Path(temporary))
elif sys.argv[1:] == ["build_ext"]:
    build_in(Path("build"))
else:
    setup()

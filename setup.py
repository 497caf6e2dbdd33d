"""Compiles the hot modules with mypyc when a wheel is built. The rest of the build is in pyproject.toml.

A checkout is never compiled, because a stale binary would shadow edited source. Without a C compiler,
or with STARTABLE_PLAIN=1, the wheel is plain Python.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from setuptools import Extension, setup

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

_PROBE = """
from setuptools import Extension, setup
setup(name="probe", script_args=["build_ext"], ext_modules=[Extension("probe", ["probe.c"])])
"""


def can_compile(folder: Path) -> bool:
    """Tries a one-line extension, which also finds missing Python headers."""
    folder.mkdir()
    (folder / "probe.c").write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return NULL; }\n")
    return subprocess.run([sys.executable, "-c", _PROBE], cwd=folder, capture_output=True).returncode == 0


def extensions(scratch: Path) -> list[Extension]:
    if os.environ.get("STARTABLE_PLAIN", "0") not in ("", "0") or not can_compile(scratch / "probe"):
        return []
    from mypyc.build import mypycify

    files = [file for pattern in COMPILED for file in sorted(Path("src/startable").glob(pattern))]
    modules = [str(file) for file in files if file.name != "__init__.py"]
    # The build environment holds only the build's requirements. CI checks the types in full.
    flags = [
        "--config-file=",
        "--ignore-missing-imports",
        "--follow-imports=silent",
        f"--cache-dir={scratch}/mypy",
    ]
    compiled = mypycify(
        [*flags, *modules],
        opt_level=os.environ.get("MYPYC_OPT_LEVEL", "3"),
        debug_level="0",
        group_name="startable._compiled",
        target_dir=str(scratch / "c"),
    )
    for extension in compiled:
        if "-Werror" in extension.extra_compile_args:  # GCC and Clang
            # GCC rereads the source for this warning, which in one huge file takes minutes.
            extension.extra_compile_args = [*extension.extra_compile_args, "-Wno-misleading-indentation"]
    return compiled


if "bdist_wheel" in sys.argv:
    with tempfile.TemporaryDirectory() as folder:
        setup(ext_modules=extensions(Path(folder)), options={"build": {"build_base": f"{folder}/build"}})
else:
    setup()

"""Sets startable up in .venv beside this file, then runs it. It needs only Python.

python3 run.py                  start the table; flags such as --lan go to `startable serve`
python3 run.py test [ARGS]      run the tests; ARGS go to pytest
python3 run.py simulate void    any other startable command
python3 run.py install EXTRAS   only install, with extras such as test,lint,bench
"""

from __future__ import annotations

import hashlib
import os
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
STAMP = VENV / "installed.txt"


def succeeds(*command: str) -> bool:
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False


def find_pip() -> list[str]:
    """Makes the environment if need be. Debian's Python can make one only without pip inside."""
    inside = [PYTHON, "-m", "pip"]
    if succeeds(*inside, "--version") or succeeds(sys.executable, "-m", "venv", "--clear", str(VENV)):
        return inside
    outside = [sys.executable, "-m", "pip", "--python", PYTHON]
    if succeeds(sys.executable, "-m", "venv", "--without-pip", str(VENV)) and succeeds(*outside, "--version"):
        return outside
    sys.exit(
        f"This Python cannot make an environment with pip in {VENV}.\n"
        "On Debian or Ubuntu, run `sudo apt install python3-venv`, then try again."
    )


def install(extras: set[str]) -> None:
    """Does nothing if these extras are there and neither the requirements nor the folder have changed."""
    requirements = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    fingerprint = hashlib.sha256(requirements + os.fsencode(ROOT)).hexdigest()
    stamp = STAMP.read_text().split() if STAMP.exists() and Path(PYTHON).exists() else [""]
    if stamp[:1] == [fingerprint] and extras.issubset(stamp[1:]):
        return
    extras = extras.union(stamp[1:])
    print("Installing into .venv. This takes about a minute, and happens once.", file=sys.stderr, flush=True)
    project = f".[{','.join(sorted(extras))}]" if extras else "."
    # Most of the libraries' code is never imported, so bytecode is left until it is needed, if it can be kept then.
    flags = ["--quiet", "--disable-pip-version-check", "--compile" if sys.dont_write_bytecode else "--no-compile"]
    pip = [*find_pip(), "install", *flags, "-c", "constraints.txt", "-e", project]
    if subprocess.run(pip, cwd=ROOT, stdout=sys.stderr).returncode != 0:
        sys.exit("The installation failed; pip's message is above. Is this computer online?")
    STAMP.write_text(" ".join([fingerprint, *sorted(extras)]))


def become(*arguments: str) -> None:
    """Hands this process over, so that Ctrl-C and signals reach the program itself."""
    if os.name == "nt":
        sys.exit(subprocess.run([PYTHON, *arguments]).returncode)
    os.execv(PYTHON, [PYTHON, *arguments])


def main(arguments: list[str]) -> None:
    if tuple(sys.version_info) < OLDEST_PYTHON:
        sys.exit(f"startable needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    command, *rest = arguments if arguments and not arguments[0].startswith("-") else ["serve", *arguments]
    if command == "install":
        install({extra for word in rest for extra in word.split(",")})
    elif command == "test":
        install({"test"})
        os.chdir(ROOT)
        become("-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal", *rest)
    else:
        install({"lab", "print"})
        become("-m", "startable", command, *rest)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)

"""Sets startable up in .venv beside this file, then runs it. It needs only Python.

python3 run.py [FLAGS]           start the table; flags such as --lan go to `serve`
python3 run.py COMMAND [ARGS]    after any command, --help lists what it takes

serve       start the table
replay      watch a game's record, and play on from any step
review      show where a game was won: its luck, and the costliest choices
games       list the games and their options
simulate    have bots play many games, and report who won and how
compare     say what a change to a game does
tune        search for the values that make a game fair
train       have a bot learn a game by playing itself
pack        write a game's content out to edit, and check it
print       make a PDF to cut out and play
backup      copy every table into one file
restore     add a backup's tables to a database
tables      find stored tables, and delete old ones
build       compile the engine now, and wait; other commands do that in the background
test        run the tests; ARGS go to pytest
install     only install; ARGS are extras, such as test,lint,bench
"""

from __future__ import annotations

import hashlib
import os
import re
import signal
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
STAMP = VENV / "installed.txt"
LEFT_OUT = VENV / "left-out.txt"
USUAL_EXTRAS = {"lab", "print", "push"}
HELP = ("-h", "--help", "help")


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def words_in(path: Path) -> list[str]:
    return path.read_text(errors="replace").split() if path.exists() else []


def succeeds(*command: str) -> bool:
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False


def environment_works() -> bool:
    """An upgrade of the system's Python leaves it pointing at none, or at one that its packages are not for."""
    made_by = re.search(r"\bversion(?:_info)? = (\d+)\.(\d+)", " ".join(words_in(VENV / "pyvenv.cfg")))
    if made_by and os.path.realpath(PYTHON) == os.path.realpath(sys.executable):  # which saves starting it
        return sys.version_info[:2] == tuple(map(int, made_by.groups()))
    check = "import sys; sys.exit(sys.version_info[:2] != ({}, {}))"
    return made_by is not None and succeeds(PYTHON, "-I", "-S", "-c", check.format(*made_by.groups()))


def find_pip() -> list[str]:
    """Makes the environment if need be. Debian's Python can make one only without pip inside."""
    python = getattr(sys, "_base_executable", sys.executable)  # never the environment's own, which may be deleted
    inside = [PYTHON, "-m", "pip"]
    if (environment_works() and succeeds(*inside, "--version")) or succeeds(python, "-m", "venv", "--clear", str(VENV)):
        return inside
    outside = [python, "-m", "pip", "--python", PYTHON]
    if succeeds(python, "-m", "venv", "--without-pip", str(VENV)) and succeeds(*outside, "--version"):
        return outside
    sys.exit(
        f"This Python cannot make an environment with pip in {VENV}.\n"
        "On Debian or Ubuntu, run `sudo apt install python3-venv`, then try again."
    )


def offered_extras() -> dict[str, list[str]]:
    import tomllib  # an older Python has none, and must get as far as the message in `main`

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return dict(project["optional-dependencies"])


def requirements_of(extras: Iterable[str]) -> set[str]:
    found = set()
    for requirement in (each for extra in extras for each in offered_extras()[extra]):
        nested = re.fullmatch(r"startable\[(.*)\]", requirement)
        found |= requirements_of(nested[1].split(",")) if nested else {requirement}
    return found


def install_cpu_torch(pip: list[str]) -> None:
    """On Linux, pip would fetch PyTorch's CUDA build, of several gigabytes. uv knows where the CPU build is."""
    present = [*pip, "--no-index", "--no-deps", "torch"]  # installed already, or in a folder that pip is told of
    if subprocess.run(present, cwd=ROOT, capture_output=True).returncode == 0:
        return
    say("Fetching PyTorch's CPU build, about 200 MB.")
    uv = [PYTHON, "-m", "uv", "pip", "install", "--python", PYTHON, "--torch-backend=cpu", "-c", "constraints.txt"]
    for command in ([*pip, "uv"], [*uv, "--no-deps", "torch"]):
        if subprocess.run(command, cwd=ROOT, stdout=sys.stderr).returncode != 0:
            sys.exit("PyTorch could not be fetched; the reason is above. docs/training.md has other ways to get it.")


def run_pip(extras: set[str]) -> list[str]:
    """Installs the project and these extras. Returns the extras' packages that have no wheel for this computer."""
    # Most of the libraries' code is never imported, so bytecode is left until it is needed, if it can be kept then.
    flags = ["--quiet", "--disable-pip-version-check", "--compile" if sys.dont_write_bytecode else "--no-compile"]
    pip = [*find_pip(), "install", *flags, "-c", "constraints.txt"]
    if "ppo" in extras and sys.platform == "linux":
        install_cpu_torch(pip)

    def from_wheels(*wanted: str) -> bool:
        command = [*pip, "--only-binary=:all:", "--no-binary=http-ece", *wanted]  # plain Python, but never a wheel
        done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, errors="replace")
        # pip finds no wheel when it is offline either, but then it has retried.
        no_wheel = re.search("No matching distribution|ResolutionImpossible", done.stderr)
        if done.returncode != 0 and (not no_wheel or "Retrying" in done.stderr):
            sys.exit(f"{done.stderr}The installation failed; pip's message is above. Is this computer online?")
        return done.returncode == 0

    if from_wheels("-e", f".[{','.join(sorted(extras))}]" if extras else "."):
        return []
    say("Some packages have no wheel for this computer, so the rest are installed one by one, which is slower.")
    if subprocess.run([*pip, "-e", "."], cwd=ROOT, stdout=sys.stderr).returncode != 0:
        sys.exit("The installation failed; pip's message is above. A package without a wheel needs a C compiler.")
    return [re.split(r"[^\w-]", each)[0] for each in sorted(requirements_of(extras)) if not from_wheels(each)]


def install(extras: set[str], again: bool = False) -> None:
    """Unless `again`, does nothing if these extras are there and the requirements, folder and Python are the same."""
    requirements = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    fingerprint = hashlib.sha256(requirements + os.fsencode(ROOT)).hexdigest()
    stamp = words_in(STAMP)
    if not again and stamp[:1] == [fingerprint] and extras.issubset(stamp[1:]) and environment_works():
        return
    offered = offered_extras()
    if not extras.issubset(offered):
        sys.exit(f"There is no extra named {min(extras.difference(offered))}. There are: {', '.join(offered)}.")
    extras = extras.union(stamp[1:]).intersection(offered)
    say("Installing into .venv. This takes about a minute, and happens once.")
    left_out = run_pip(extras)
    if left_out:
        say(f"Left out, for want of a wheel for this computer and Python: {', '.join(left_out)}. All else works.")
    LEFT_OUT.write_text(" ".join(left_out))
    STAMP.write_text(" ".join([fingerprint, *sorted(extras)]))


def start_compiling() -> None:
    """Unless this source has its build, which .venv's Python then finds by itself."""
    sys.path.insert(0, str(ROOT))  # PYTHONSAFEPATH leaves it out
    from autobuild import builds

    if not builds.turned_off() and not builds.current(ROOT):
        subprocess.run([PYTHON, "-E", "-m", "autobuild", "start"], cwd=ROOT)


def become(*arguments: str) -> None:
    """Hands this process over, so that Ctrl-C and signals reach the program itself."""
    if os.name == "nt":
        signal.signal(signal.SIGINT, lambda *_: None)  # or `run` would kill the program while it shuts down
        sys.exit(subprocess.run([PYTHON, *arguments]).returncode)
    os.execv(PYTHON, [PYTHON, *arguments])


def main(arguments: list[str]) -> None:
    if tuple(sys.version_info) < OLDEST_PYTHON:
        sys.exit(f"startable needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    command, *rest = arguments if arguments and not arguments[0].startswith("-") else ["serve", *arguments]
    if set(arguments[: 2 if command in ("install", "build") else 1]).intersection(HELP):
        print(__doc__, end="")
    elif command == "install":
        install({extra for word in rest for extra in word.split(",") if extra}, again=True)
    elif command == "build":
        install(USUAL_EXTRAS)
        os.chdir(ROOT)
        become("-E", "-m", "autobuild", "now")
    elif command == "test":
        install({"test"})
        os.chdir(ROOT)
        os.environ.setdefault("STARTABLE_PLAIN", "1")
        skips = [f"--without={package}" for package in words_in(LEFT_OUT)]
        plugin = ["-ptests.missing_wheels"] if skips else []
        become("-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal", *plugin, *skips, *rest)
    else:
        install(USUAL_EXTRAS | {"train"} if command == "train" else USUAL_EXTRAS)
        start_compiling()
        become("-m", "startable", command, *rest)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)

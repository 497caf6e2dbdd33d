"""Decides whether to build, and tells the user. `run.py` runs this with .venv's Python.

start         begin a build in the background, unless there is a reason not to
background    be that build
now           build, and wait for it
"""

import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
import time
import traceback
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from autobuild import builder, builds

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / builds.FOLDER
LOCK = FOLDER / "lock"
LOG = FOLDER / builds.LOG
LAST_SAID = FOLDER / "last-said.txt"
LAST_END = FOLDER / "last-end.txt"
"""Written as a build ends. It holds what to say in place of starting the next too soon."""
SECONDS_BETWEEN_BUILDS = 30 * 60
"""Someone who edits and restarts all day should not keep a compiler running."""
BUILD_NOW = f"`{'py' if os.name == 'nt' else 'python3'} run.py build`"
PLAIN = "The engine runs as plain Python, which is slower"


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def say_once(message: str) -> None:
    if not LAST_SAID.exists() or LAST_SAID.read_bytes() != os.fsencode(message):
        LAST_SAID.write_bytes(os.fsencode(message))
        say(message)


def missing_for_compiling() -> str | None:
    """A quick look, so as to promise no build and download no tools in vain. setup.py makes the real trial."""
    if sys.platform == "win32":
        installer = Path(os.environ.get("PROGRAMFILES(X86)", ""), "Microsoft Visual Studio/Installer/vswhere.exe")
        return None if installer.exists() else "Microsoft's C++ Build Tools"
    # Without them a Mac has a `cc` all the same, which opens a dialog.
    if sys.platform == "darwin" and subprocess.run(["/usr/bin/xcode-select", "-p"], capture_output=True).returncode:
        return "Apple's command line tools (xcode-select --install)"
    compiler = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc")[0]
    if shutil.which(compiler) and Path(sysconfig.get_path("include"), "Python.h").exists():
        return None
    return "a C compiler and Python's headers (on Debian or Ubuntu, gcc and python3-dev)"


def reason_not_to_start() -> str | None:
    if missing := missing_for_compiling():
        return f"{PLAIN}. Compiling it needs {missing}."
    if failure := builds.current_failure(ROOT):
        return f"{PLAIN}: compiling failed, as {failure / builds.LOG} tells. {BUILD_NOW} tries again."
    if LAST_END.exists() and abs(time.time() - LAST_END.stat().st_mtime) < SECONDS_BETWEEN_BUILDS:
        return os.fsdecode(LAST_END.read_bytes())
    return None


def build() -> str | None:
    """Returns what went wrong, if anything. The caller holds the lock."""
    LAST_SAID.unlink(missing_ok=True)
    meanwhile = f"{PLAIN}: its source has changed since the last build. {BUILD_NOW} compiles it now."
    with LOG.open("w", encoding="utf-8") as log:
        try:
            problem = None if builder.build(ROOT, log) else "compiling failed"
        except Exception as error:  # in the background, only the log can tell of it
            traceback.print_exc(file=log)
            problem = f"the build stopped, because {error if isinstance(error, builder.Unfinished) else 'of an error'}"
            meanwhile = f"{PLAIN}: {problem}. See {LOG}. {BUILD_NOW} tries again."
    LAST_END.write_bytes(os.fsencode(meanwhile))
    return problem


def start() -> None:
    try:
        with FileLock(LOCK, blocking=False):
            reason = reason_not_to_start()
    except Timeout:
        return say("The engine is still being compiled, so this run uses plain Python.")
    if reason:
        return say_once(reason)
    command, nowhere = [sys.executable, "-E", "-m", "autobuild", "background"], subprocess.DEVNULL
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW | subprocess.IDLE_PRIORITY_CLASS
        subprocess.Popen(command, cwd=ROOT, stdin=nowhere, stdout=nowhere, stderr=nowhere, creationflags=flags)
    else:
        # A group of its own is out of reach of Ctrl-C. Linux would give a session of its own a full share of the CPU.
        subprocess.Popen(command, cwd=ROOT, stdin=nowhere, stdout=nowhere, stderr=nowhere, process_group=0)
    return say(
        "Compiling the engine in the background, for a few minutes. Runs after that will be several times as fast."
    )


def background() -> None:
    if sys.platform != "win32":
        os.nice(19)
    # The wait outlasts another start's look at the lock. If another build has it, there is nothing to do.
    with suppress(Timeout), FileLock(LOCK, timeout=2):
        if not builds.current(ROOT) and not reason_not_to_start():
            build()


def now() -> None:
    if builds.turned_off():
        sys.exit("STARTABLE_PLAIN is set, which turns compiling off.")
    if not builds.current(ROOT):
        if missing := missing_for_compiling():
            sys.exit(f"Compiling needs {missing}.")
        say("Compiling the engine, which takes a few minutes.")
        with FileLock(LOCK):  # a build in the background may be about to do the job
            if not builds.current(ROOT) and (problem := build()):
                sys.exit(f"{LOG.read_text('utf-8', 'replace')[-3000:]}\n{PLAIN}: {problem}. The whole log is {LOG}.")
        if not builds.current(ROOT):
            sys.exit(f"The source changed during the build. Run {BUILD_NOW} again.")
    say("The engine is compiled. run.py and .venv's Python use that build for as long as the source is unchanged.")


if __name__ == "__main__":
    try:
        {"start": start, "background": background, "now": now}[sys.argv[1]]()
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:  # such as a read-only checkout, which still runs plain
        sys.exit(f"Nothing was compiled: {error}" if sys.argv[1] == "now" else 0)

"""`python3 run.py simulate` in a fresh clone, once its build is made, against the same command from an installed wheel.

    python3 benchmarks/launcher.py

It clones the last commit, starts it as a new user would, and waits for the build. Without --wheel it then builds a
wheel too. The two commands take turns, and the times are by the clock, from the command's start to its end.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parents[1]


def timed(*command: str | Path) -> tuple[float, bytes]:
    began = time.perf_counter()
    printed = subprocess.check_output(command, stderr=subprocess.DEVNULL)
    return time.perf_counter() - began, printed


def fresh_clone(folder: Path, simulate: list[str]) -> Path:
    subprocess.run(["git", "clone", "--quiet", ROOT, folder], check=True)
    print(f"Installing: {timed(sys.executable, folder / 'run.py', 'install', 'lab,print,push')[0]:.0f} s")
    began = time.perf_counter()
    print(f"The first run, plain: {timed(sys.executable, folder / 'run.py', *simulate)[0]:.1f} s")
    timed(sys.executable, folder / "run.py", "build")
    print(f"The build was ready {time.perf_counter() - began:.0f} s after that run began.")
    return folder


def installed(source: Path, folder: Path) -> Path:
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    pip: list[str | Path] = [folder / "bin/python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "-c", ROOT / "constraints.txt", f"{source}[lab,print,push]"], check=True)
    return folder / "bin/startable"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--clone", type=Path, help="a clone that has its build, to save making one")
    parser.add_argument("--wheel", type=Path, help="a wheel of the same commit, for this Python, to save building one")
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--simulate", default="void", help="the arguments of `simulate`, in quotes")
    given = parser.parse_args()
    simulate = ["simulate", *given.simulate.split(), "--json"]
    with tempfile.TemporaryDirectory() as scratch:
        clone = given.clone or fresh_clone(Path(scratch, "clone"), simulate)
        program = installed((given.wheel or clone).resolve(), Path(scratch, "venv"))
        rounds = [
            (timed(sys.executable, clone / "run.py", *simulate), timed(program, *simulate)) for _ in range(given.rounds)
        ]
    if len({str(json.loads(printed) | {"seconds": 0}) for pair in rounds for _, printed in pair}) > 1:
        sys.exit("The runs gave different figures.")
    ratios = [ours / wheel for (ours, _), (wheel, _) in rounds]
    ours, wheel = (median(pair[place][0] for pair in rounds) for place in (0, 1))
    print(f"run.py {ours:.2f} s, the wheel {wheel:.2f} s. The first pair's ratio is {ratios[0]:.3f}.")
    print(f"The median of {len(ratios)} ratios is {median(ratios):.3f} ({min(ratios):.3f} to {max(ratios):.3f}).")


if __name__ == "__main__":
    main()

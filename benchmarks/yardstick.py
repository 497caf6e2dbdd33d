"""Plays this build's bot against another build's, at equal CPU time and on paired deals.

python benchmarks/yardstick.py void --base HEAD --sprt 0.50,0.55 --deals 2000
python benchmarks/yardstick.py aristeia --base main --option scenario=all --deals 260

Rivals play each deal once with the challenger in each seat. Otherwise each side plays the whole deal.
"""

import argparse
import sys
from contextlib import ExitStack
from pathlib import Path

import builds
from versus.referee import Side


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("game")
    parser.add_argument("--base", required=True, help=f"the baseline's build: `same`, or {builds.HELP}")
    parser.add_argument("--build", help="the challenger's build, if it is not the one that runs this")
    parser.add_argument("--bot", default="search", help="the challenger")
    parser.add_argument("--against", default="search", help="the baseline")
    parser.add_argument("--own-budgets", action="store_true", help="do not make the CPU times equal")
    parser.add_argument("--players", type=int)
    parser.add_argument("--pack")
    parser.add_argument("--option", action="append", default=[], help="KEY=VALUE; KEY=A,B and KEY=all are pooled")
    parser.add_argument("--measure", help="win, defeat, score, a metric or an ending; score for a lone player")
    parser.add_argument("--deals", type=int, default=100, help="how many to play, or with --sprt the most")
    parser.add_argument("--sprt", metavar="H0,H1", help="stop once one is accepted: two shares of wins, or two ratios")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--remember", type=Path, metavar="FILE", help="keeps the games that the baseline plays alone")
    return parser.parse_args()


def _sides(asked: argparse.Namespace, cleanup: ExitStack, running: Path) -> tuple[Side, Side]:
    folder = builds.folder_of(asked.build, cleanup) if asked.build else running
    new = builds.process_on(folder, cleanup)
    compiled = new.submit(builds.is_compiled).result()
    base = folder if asked.base == "same" else builds.folder_of(asked.base, cleanup, compiled)
    old = builds.process_on(base, cleanup, compiled)
    if old.submit(builds.is_compiled).result() != compiled:
        sys.exit(f"Only the {'challenger' if compiled else 'baseline'} is compiled, so equal time would be unfair.")
    if not compiled:
        print("Both sides are plain Python, which is slow. `python3 run.py build` compiles.", file=sys.stderr)
    return Side(new, folder, asked.bot), Side(old, base, asked.against)


def main() -> None:
    from versus import match  # each side's process imports this file, and must not get this build's startable by it

    import startable

    asked = arguments()
    try:
        with ExitStack() as cleanup:
            played = match.Match(asked, *_sides(asked, cleanup, Path(startable.__file__).resolve().parents[1]))
            match.report(asked, played, match.run(asked, played))
    except startable.StartableError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()

"""Bad requests and messages against every route. Exits with 1 on a 5xx, a hang, a changed table or a logged error.

.venv/bin/python -m benchmarks.bad_requests [--postgresql | --db URL]
"""

import argparse
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from tests.databases import Cluster

from . import trial

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--postgresql", action="store_true", help="start a throw-away one, in place of a SQLite file")
    where.add_argument("--db", help="an empty database of your own instead")
    parser.add_argument("--requests", type=int, default=10_000, help="how many must be refused")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--quick", action="store_true", help="no run in the lab, and no check of the sound requests")
    arguments = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        place = arguments.db or str(folder / "tables.db")
        if arguments.postgresql:
            place = stack.enter_context(Cluster()).new_database()
        found = trial.run(place, folder / "log", arguments.requests, arguments.seed, not arguments.quick)
    print("| Status or close code | Replies |\n|---|--:|")
    for status in sorted(found.statuses, key=lambda status: str(status).zfill(4)):
        print(f"| {status} | {found.statuses[status]:,} |")
    print("\n| What was wrong | Refused |\n|---|--:|")
    for kind, count in found.kinds.most_common():
        print(f"| {kind} | {count:,} |")
    print(f"\nOf {found.statuses.total():,} sent to {len(found.routes)} routes, {found.routes.total():,} were refused,")
    print(f"at least {min(found.routes.values())} on each. The slowest reply took {found.slowest:.2f} s.")
    print(f"Faults: {len(found.faults)}", *found.faults, sep="\n")
    sys.exit(bool(found.faults))

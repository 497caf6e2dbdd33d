"""Makes "random" deals and bots the same in every run of a test. As a script, it is the `startable` command so seeded.

The product draws each seed that it is not given from `secrets.randbits`. Here those come from a generator that starts
again with each test, also in a server that several tests share. `pytest --deals N` tries the suite on other deals.
"""

import os
import random
import secrets
import sys
from pathlib import Path

from startable.engine.game import SEED_BITS

BOT_SEED_BITS = 64
COMMAND = (sys.executable, "-P", __file__)
NOTICE = "STARTABLE_TEST_NOTICE"
"""This variable names a file that says which deals to use, and which test is running."""


def announce(deals, test):
    draft = Path(os.environ[NOTICE] + ".draft")
    draft.write_text(f"{deals} {test}", "utf-8")
    draft.replace(os.environ[NOTICE])
    random.seed(deals)


def install():
    """Tokens and ids stay random, since tests that share a database need them to differ."""
    unseeded, seeds, current = secrets.randbits, random.Random(), None

    def randbits(bits):
        nonlocal current
        if bits not in (SEED_BITS, BOT_SEED_BITS) or NOTICE not in os.environ:
            return unseeded(bits)
        if (notice := Path(os.environ[NOTICE]).read_text("utf-8")) != current:
            current = notice
            seeds.seed(int(notice.split()[0]))
        return seeds.getrandbits(bits)

    secrets.randbits = randbits


if __name__ == "__main__":
    from startable.cli.app import main

    install()
    main()

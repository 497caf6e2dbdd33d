"""Gives each of Aristeia!'s characters in turn a Tactic that deals 20 damage to every enemy. The lab must find each.

.venv/bin/python -m benchmarks.planted_tactics

Each is planned as `startable compare aristeia --vs PACK` plans it, with the same share of the risk. Only the games
that give the Tactic's verdict are played.
"""

import argparse
import sys
from collections.abc import Iterator

from startable.engine.registry import find_title
from startable.lab.compare import judge, risk_for_each
from startable.lab.pieces.plan import PiecePlan
from startable.lab.pieces.verdicts import Verdict
from startable.lab.running import executors
from startable.lab.running.session import Session
from startable.lab.setups import Setup
from startable.lab.variants import between

ORIGINAL = Setup(find_title("aristeia"), None, {}, [], ("greedy",))
_DOOM = 'name = "Doom", when = "turn", effects = [{ do = "damage", who = "enemies", amount = 20 }]'


def verdicts(setup: Setup, games: int, seed: int, session: Session) -> Iterator[tuple[str, Verdict]]:
    for key, character in setup.content().characters.items():
        plan = between(setup, [f'tactics.doom={{ character = "{key}", {_DOOM} }}'], games, seed)
        pieces = PiecePlan(plan.variants[0].run, setup.options)
        pieces.choose(plan)
        (question,) = pieces.questions
        yield character.name, judge(session, question, risk_for_each(plan, pieces))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=500, help="the most deals for each")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int, default=1)
    arguments = parser.parse_args()
    print("| Character | Verdict | Deals | Played in | Wins without | With | Interval, in points |")
    print("|---|---|--:|--:|--:|--:|--:|")
    words = []
    with executors.local(arguments.workers) as executor:
        for name, verdict in verdicts(ORIGINAL, arguments.games, arguments.seed, Session(executor)):
            without, with_it, _, interval, _ = verdict.differences[0].figures()
            cells = name, verdict.word, verdict.games, f"{verdict.used / verdict.games:.0%}", without, with_it, interval
            print(f"| {' | '.join(map(str, cells))} |", flush=True)
            words.append(verdict.word)
    sys.exit(set(words) != {"stronger"})

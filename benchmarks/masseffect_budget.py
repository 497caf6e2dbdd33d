"""Whether Mass Effect's search chooses better with the expert's budget: python benchmarks/masseffect_budget.py

Whole games are too noisy to tell, so single choices are compared. They come from greedy's games of the finals on hard
that are still in doubt, and both budgets play for Renegade. Where they differ, each choice is played out in the same
fresh worlds: greedy goes on for a round, and the learned value gives the chance of winning from there.
"""

import argparse
import random
from collections.abc import Iterator
from itertools import count, islice
from statistics import fmean

import startable
from startable.bots import catalog, guides, values
from startable.bots.levels import EXPERT_EFFORT
from startable.bots.search import plan, play_out
from startable.engine import internal
from startable.engine.chance import derive_seed
from startable.engine.hooks.search import Candidate
from startable.engine.hooks.value import Value
from startable.engine.state import State
from startable.games.masseffect.rules import knowledge
from startable.games.masseffect.rules.table import Table
from startable.lab.stats.estimates import Sums

WISHES = {"aim": "renegade"}
IN_DOUBT = (0.2, 0.9)
SHARE_OF_DECISIONS = 0.15
WORLDS = 32
FURTHER_TURNS = 4


def value_of(state: State) -> Value:
    value = values.learned_value(state.game)
    assert value is not None
    return value


def positions(seed: int) -> Iterator[State]:
    """Positions in which a die is to be placed."""
    games = [startable.load("masseffect", mission=mission, difficulty="hard") for mission in ("3a", "3b", "3c")]
    chooser = random.Random(seed)
    for deal in count():
        state, greedy = games[deal % len(games)].new(derive_seed(seed, f"deal/{deal}")), catalog.make("greedy", 0, {})
        table = internal.world(state)
        assert isinstance(table, Table)
        while not state.over:
            is_drawn = knowledge.phase_of(table) == "act" and chooser.random() < SHARE_OF_DECISIONS
            if is_drawn and IN_DOUBT[0] < value_of(state).of(table, 0) < IN_DOUBT[1]:
                yield state.copy()
            state.apply(0, greedy.choose(state, 0))


def chance_after(state: State, choice: Candidate, seed: int) -> float:
    value, judgement, chances = value_of(state), internal.judgement(state.game), []
    lookahead = guides.search_guide(state.game).lookahead(internal.world(state), 0, state.legal(0), WISHES)
    for number in range(WORLDS):
        guess = state.resample(0, derive_seed(seed, f"world/{number}"))
        play_out(guess, 0, choice, lookahead)
        table, turns = internal.world(guess), 0
        while not guess.over and turns < FURTHER_TURNS:
            actions = guess.legal(0)
            ratings = judgement.rate(table, 0, actions, WISHES)
            guess.apply(0, actions[ratings.index(max(ratings))])
            turns += value.features.is_leaf(table)
        chances.append(value.of(table, 0))
    return fmean(chances)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--choices", type=int, default=600)
    parser.add_argument("--seed", type=int, default=2)
    asked = parser.parse_args()
    gains, differing = Sums(is_share=False), 0
    for number, state in enumerate(islice(positions(asked.seed), asked.choices)):
        seed, guide = derive_seed(asked.seed, f"choice/{number}"), guides.search_guide(state.game)
        usual, expert = (
            plan(state, 0, seed, guide, WISHES, effort * guide.iterations) for effort in (1, EXPERT_EFFORT)
        )
        differing += usual != expert
        gains.add(0.0 if usual == expert else chance_after(state, expert, seed) - chance_after(state, usual, seed))
    found = gains.estimate()
    assert found is not None
    print(f"The budgets differ in {differing} of {asked.choices} choices.")
    print(f"The larger gains {found.mean:+.2%} of a win a choice (95% interval {found.low:+.2%} to {found.high:+.2%}).")


if __name__ == "__main__":
    main()

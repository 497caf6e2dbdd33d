"""How often a review marks a blunder that was planted in a game between bots, and how long a review takes.

python benchmarks/planted_blunders.py --games void --count 10

A blunder is one action that costs at least a fifth of a win, or alone a tenth of the score, against the bot's own
action, even with what the bot then does to mend it before the next roll. That is found by greedy games to the end,
on seeds that no review uses.
"""

import argparse
import random
import statistics
import time
from dataclasses import dataclass
from itertools import islice

import startable
from startable.engine import internal
from startable.engine.hindsight import hindsight_of
from startable.review import analysis
from startable.review.history import Cause
from startable.review.report import Review

LEAST_CHANCE, LEAST_SHARE_OF_SCORE = 0.2, 0.1
SCREENING_PAIRS, CONFIRMING_PAIRS = (6, 24), 120
"""The pairs of games in each test of a blunder. Each test has new seeds."""
TRIES_IN_A_GAME = 25
GAMES_FOR_A_BLUNDER = 50
"""At most, on average."""


@dataclass
class Course:
    """A game's steps."""

    causes: list[Cause]
    states: list[startable.State]

    def play(self, seat: int, action: str) -> "Course":
        self.states.append(self.states[-1].copy())
        self.states[-1].apply(seat, action)
        self.causes.append(Cause("action", seat, action))
        return self

    def finish(self, bot: str, seed: int) -> "Course":
        player = startable.bot(bot, seed)
        while not (state := self.states[-1]).over:
            self.play(state.to_act[0], player.choose(state, state.to_act[0]))
        return self

    def until(self, step: int) -> "Course":
        return Course(self.causes[: step + 1], self.states[: step + 1])

    def line_after(self, step: int) -> list[str]:
        """The actions that one seat took from that step, until something was rolled or revealed."""
        state, line = self.states[step].copy(), []
        for _, seat, action, _ in self.causes[step + 1 :]:
            if seat is None or seat != self.causes[step + 1].seat:
                break
            line.append(action)
            if internal.play(state, seat, action).final:
                break
        return line

    def review(self, effort: float = analysis.EFFORT) -> Review:
        names = [f"Seat {seat}" for seat in range(self.states[0].game.players)]
        return analysis.review(self.causes, self.states, names, effort)


def dealt(state: startable.State) -> Course:
    return Course([Cause("deal")], [state])


def outcome(state: startable.State, seat: int, line: list[str], seed: int) -> float:
    """The seat's share of the win, or alone its score, in one greedy game after the line."""
    state, greedy, game = state.resample(seat, seed), startable.bot("greedy", seed), state.game
    for action in line:
        if action in state.legal(seat):
            state.apply(seat, action)
    while (result := state.result) is None:
        state.apply(state.to_act[0], greedy.choose(state, state.to_act[0]))
    if internal.title(game).cooperative:
        return float(bool(result.winners) and result.ending not in hindsight_of(game).valuation().lesser_wins)
    return result.scores[0] if game.players == 1 else (seat in result.winners) / max(1, len(result.winners))


def costs_much(
    state: startable.State, seat: int, good: list[str], bad: list[str], pairs: int, draws: random.Random
) -> bool:
    by_score = state.game.players == 1 and not internal.title(state.game).cooperative
    seeds = [draws.getrandbits(60) for _ in range(pairs)]
    better = statistics.fmean(outcome(state, seat, good, seed) for seed in seeds)
    least = max(1.0, LEAST_SHARE_OF_SCORE * better) if by_score else LEAST_CHANCE
    return better >= least and better - statistics.fmean(outcome(state, seat, bad, seed) for seed in seeds) >= least


def plant(game: startable.Game, bot: str, seed: int) -> tuple[Course, int, int] | None:
    """A game with a blunder in it, the step before that, and its seat. None if the tries find no blunder."""
    course, draws = dealt(game.new(seed)).finish(bot, seed), random.Random(seed)
    steps = [step for step, state in enumerate(course.states[:-1]) if len(state.legal(state.to_act[0])) > 1]
    for step in draws.sample(steps, min(len(steps), TRIES_IN_A_GAME)):
        state, good = course.states[step], course.causes[step + 1].text
        seat = state.to_act[0]
        others = [action for action in state.legal(seat) if action != good]
        ratings = internal.judgement(game).rate(internal.world(state.resample(seat, 0)), seat, state.legal(seat), {})
        rated = dict(zip(state.legal(seat), ratings, strict=True))
        bad = min(draws.sample(others, len(others)), key=rated.__getitem__)
        if all(costs_much(state, seat, [good], [bad], pairs, draws) for pairs in SCREENING_PAIRS):
            spoiled = course.until(step).play(seat, bad).finish(bot, seed)
            if costs_much(state, seat, course.line_after(step), spoiled.line_after(step), CONFIRMING_PAIRS, draws):
                return spoiled, step, seat
    return None


def marks(review: Review, step: int, seat: int) -> bool:
    return any(each.step <= step < each.step + len(each.played.actions) for each in review.seats[seat].costliest)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", nargs="+", default=startable.game_ids())
    parser.add_argument("--players", type=int)
    parser.add_argument("--count", type=int, default=10, help="games with a blunder, for each of them")
    parser.add_argument("--bot", default="search")
    parser.add_argument("--seed", type=int, default=1000)
    asked = parser.parse_args()
    print(
        "| Game | Valued by | Marked | Other marks in a game | Mean CPU seconds | Slowest |\n|---|---|--:|--:|--:|--:|"
    )
    for game_id in asked.games:
        game = startable.load(game_id, asked.players)
        found = others = 0
        times: list[float] = []
        seeds = range(asked.seed + 1, asked.seed + GAMES_FOR_A_BLUNDER * asked.count)
        for course, step, seat in islice(filter(None, (plant(game, asked.bot, seed) for seed in seeds)), asked.count):
            began = time.process_time()
            review = course.review()
            times.append(time.process_time() - began)
            found += marks(review, step, seat)
            others += sum(len(each.costliest) for each in review.seats)
        marked = f"{found} of {len(times)}"
        figures = ((others - found) / len(times), statistics.fmean(times), max(times))
        print(f"| {game_id} | {review.method} | {marked} | {' | '.join(f'{n:.1f}' for n in figures)} |", flush=True)


if __name__ == "__main__":
    main()

"""A whole match: its set-ups, its deals, when it stops and what it prints."""

import argparse
import json
import sys
from collections import defaultdict
from itertools import product
from statistics import fmean
from typing import Any

import startable
from startable.bots import catalog
from startable.engine import internal
from startable.engine.chance import derive_seed
from startable.engine.options import describe_options
from startable.lab.setups import pair

from . import referee
from .referee import Budget, Side
from .scoring import BOUND, Score, measured
from .side import SetUp

_DEALS_A_LINE = 20


class Match:
    def __init__(self, asked: argparse.Namespace, new: Side, old: Side) -> None:
        self._asked, self._new, self._old = asked, new, old
        self.set_ups = _set_ups(asked)
        first = self.set_ups[0]
        game = startable.load(first.game, first.players, first.pack, **dict(first.options))
        title = internal.title(game)
        self._has_rivals = game.players > 1 and not title.cooperative
        self.measure = asked.measure or ("win" if self._has_rivals or title.cooperative else "score")
        by_seat = ["win", "defeat", "score"]
        known = by_seat if self._has_rivals else [*by_seat, *internal.rules(game).metrics(), *title.endings]
        if self.measure not in known:
            sys.exit(f"--measure is one of: {', '.join(known)}.")
        shared_by = game.players if self._has_rivals and self.measure == "win" else 0
        self.score, self.seconds = Score(shared_by), Score(0)
        self.by_set_up: dict[SetUp, Score] = defaultdict(lambda: Score(shared_by))
        spec = catalog.read(asked.bot)
        steered = spec.searches and not (asked.own_budgets or spec.iterations or spec.seconds)
        self._budget = Budget(spec.guide_for()(game).iterations) if steered else None
        self.iterations: list[int] = []
        lines = asked.remember.read_text().splitlines() if asked.remember and asked.remember.exists() else []
        self._remembered: dict[str, Any] = dict(map(json.loads, lines))

    def play(self, deal: int) -> None:
        set_up, seed = self.set_ups[deal % len(self.set_ups)], derive_seed(self._asked.seed, f"deal/{deal}")
        if self._budget:
            self.iterations.append(self._budget.iterations)
            self._new.bot = f"{self._asked.bot}:iterations={self._budget.iterations}"
        new, old, new_seconds, old_seconds = (self._as_rivals if self._has_rivals else self._apart)(set_up, seed)
        self.score.add(new, old)
        self.by_set_up[set_up].add(new, old)
        self.seconds.add(new_seconds, old_seconds)
        if self._budget:
            self._budget.record(new_seconds, old_seconds)

    def _as_rivals(self, set_up: SetUp, seed: int) -> list[float]:
        games = []
        for seat in range(set_up.players):
            others = [other for other in range(set_up.players) if other != seat]
            result, seconds = referee.play(set_up, seed, [(self._new, [seat]), (self._old, others)])
            new, *old = (measured(result, self.measure, each, True) for each in (seat, *others))
            games.append((new, fmean(old), seconds[0], seconds[1] / len(others)))
        return [fmean(column) for column in zip(*games, strict=True)]

    def _apart(self, set_up: SetUp, seed: int) -> list[float]:
        seats, key = list(range(set_up.players)), repr((str(self._old.build), self._old.bot, set_up, seed))
        if key not in self._remembered:
            self._remembered[key] = referee.play(set_up, seed, [(self._old, seats)])
            if self._asked.remember:
                with self._asked.remember.open("a") as file:
                    print(json.dumps([key, self._remembered[key]]), file=file)
        games = referee.play(set_up, seed, [(self._new, seats)]), self._remembered[key]
        return [*(measured(result, self.measure, 0, False) for result, _ in games), *(taken[0] for _, taken in games)]


def _set_ups(asked: argparse.Namespace) -> list[SetUp]:
    game = startable.load(asked.game, asked.players, asked.pack)
    described = describe_options(internal.title(game), internal.content(game))
    choices = {option.name: [str(choice).lower() for choice in option.choices] for option in described}
    axes = []
    for name, text in (pair("--option", given) for given in asked.option):
        values = [each for each in choices.get(name, []) if each != "random"] if text == "all" else text.split(",")
        is_one_value = "/" in text or not values  # as a line-up of teams is
        axes.append([(name, value) for value in ([text] if is_one_value else values)])
    return [SetUp(game.id, game.players, asked.pack, options) for options in product(*axes)]


def in_words(score: Score) -> str:
    found, deals = score.estimate(), f"{len(score.new):,} deals"
    if score.shared_by and found:
        return f"{found.mean:.1%} ({found.low:.1%} to {found.high:.1%}) in {deals}"
    words = f"{fmean(score.new):.4g} against {fmean(score.old):.4g} in {deals}"
    if gap := score.difference():
        words += f", a difference of {gap.mean:+.3g} ({gap.low:+.3g} to {gap.high:+.3g})"
    return words + (f", a ratio of {found.mean:.3f} ({found.low:.3f} to {found.high:.3f})" if found else "")


def run(asked: argparse.Namespace, match: Match) -> str:
    """Plays the deals, and returns the sequential test's verdict, if there is one. Ctrl-C ends them early."""
    bounds = [float(bound) for bound in asked.sprt.split(",")] if asked.sprt else None
    try:
        for deal in range(1, asked.deals + 1):
            match.play(deal - 1)
            evidence = match.score.log_likelihood_ratio(*bounds) if bounds else 0.0
            if deal % _DEALS_A_LINE == 0:
                print(in_words(match.score) + f", LLR {evidence:.2f}" * bool(bounds), file=sys.stderr, flush=True)
            if bounds and abs(evidence) >= BOUND and deal % len(match.set_ups) == 0:
                return f"The test accepts {bounds[evidence > 0]:g}. It stopped early, which biases the interval."
    except KeyboardInterrupt:
        return "It was interrupted."
    return "The test is undecided." if bounds else ""


def report(asked: argparse.Namespace, match: Match, verdict: str) -> None:
    if not match.score.new:
        return
    for set_up, score in match.by_set_up.items() if len(match.set_ups) > 1 else ():
        print(f"  {' '.join(value for _, value in set_up.options)}: {in_words(score)}")
    print(f"{asked.bot} against {asked.against} of {asked.base}, {match.measure}: {in_words(match.score)}. {verdict}")
    steered = f", at {fmean(match.iterations):.0f} iterations on average" if match.iterations else ""
    print(f"CPU seconds a game: {fmean(match.seconds.new):.3f}{steered}, against {fmean(match.seconds.old):.3f}.")

"""Each trial is a whole run with a seed of its own, judged by the lab's own findings."""

import random
from collections import Counter
from collections.abc import Sequence
from functools import cache

from startable.lab.compare import run_comparison
from startable.lab.differences import Comparison
from startable.lab.pieces.plan import PiecePlan
from startable.lab.running.batch import play_batch
from startable.lab.running.session import Session
from startable.lab.setups import Setup
from startable.lab.simulate import Outputs, run_simulation
from startable.lab.spec import Run, Study
from startable.lab.stats.findings import Assessment, Finding
from startable.lab.stats.totals import Totals
from startable.lab.variants import between

from .title import DAYS, RAIN, CallTheCoin

FAIR = Setup(CallTheCoin(), 2, {}, [], ("greedy", "random"))
TRUTHS = {"win_rate.first": 0.5, "win_rate.moon": 0.5, "bot.0.win_rate": 0.5, "rain": RAIN, "days": DAYS}
DIFFERENCES = ("win_rate.first", "rain", "days")
GIFT = 10
"""The first player then wins 10% + 90% / 2 = 55%."""


def _established(findings: Sequence[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.tone == "established"]


def fair(seed: int, games: int) -> Counter[str]:
    """Two bots rotate, and the variant only changes the dice. There is nothing to find."""
    plan = between(FAIR, ["table=1"], games, seed)
    study = plan.study()
    totals = play_batch(study, range(study.deals)).totals
    comparison = Comparison(plan, totals)
    found: Counter[str] = Counter()
    found["simulate: any false finding"] += bool(_established(Assessment(study.runs[0], totals[0]).findings()))
    found["compare: any false finding"] += bool(_established(comparison.findings()))
    for measure, truth in TRUTHS.items():
        estimate = totals[0].estimate(measure)
        found[f"interval covers {measure}"] += estimate is not None and not estimate.excludes(truth)
    for difference in comparison.differences:
        if difference.measure in DIFFERENCES:
            found[f"interval covers the difference in {difference.measure}"] += not difference.difference.excludes(0)
    return found


def fair_with_early_stopping(seed: int, games: int) -> Counter[str]:
    """Whole commands that may stop early. The variant changes a badge, which gets a verdict, but only in its dice."""
    setup = FAIR.changed("bots", "random")
    plan = between(setup, ["badges.moon.table=1"], games, seed)
    plan.stops_early = True
    pieces = PiecePlan(plan.variants[0].run)
    pieces.choose(plan)
    compared = run_comparison(Session(), plan, pieces, Outputs())
    simulated = run_simulation(Session(), setup.run(games, seed), Outputs(), stops_early=True)
    found: Counter[str] = Counter()
    found["compare, stopping early: any false finding"] += bool(_established(compared.findings))
    found["simulate, stopping early: any false finding"] += bool(_established(simulated.findings))
    return found


def _gifted(games: int, seed: int) -> Run:
    return FAIR.changed("bots", "random").with_setting("gift", str(GIFT)).run(games, seed)


def planted(seed: int, games: int) -> Counter[str]:
    run = _gifted(games, seed)
    return _verdict(run, play_batch(Study((run,), tracked=True), range(games)).totals[0])


def planted_by_lot(seed: int, games: int) -> Counter[str]:
    """Like `planted` in a twentieth of the time: each game is drawn, with its exact odds, from those that can occur."""
    stock, totals = _every_game(), Totals()
    odds = [55 if one.sums["win_rate.first"].total else 45 for one in stock]
    for place, count in Counter(random.Random(seed).choices(range(len(stock)), odds, k=games)).items():
        for doubling in range(count.bit_length()):
            if count >> doubling & 1:
                totals.merge(_doubled(place, doubling))
    return _verdict(_gifted(games, seed), totals)


@cache
def _every_game() -> list[Totals]:
    """One for each first player, pair of badges and winner."""
    study, found = Study((_gifted(1000, 0),), tracked=True), {}
    for deal in range(study.deals):
        (totals,) = play_batch(study, range(deal, deal + 1)).totals
        found[frozenset((name, sums.total) for name, sums in totals.sums.items() if "win_rate" in name)] = totals
    assert len(found) == 2 * 6 * 2
    return list(found.values())


@cache
def _doubled(place: int, times: int) -> Totals:
    if not times:
        return _every_game()[place]
    totals = Totals()
    for _ in range(2):
        totals.merge(_doubled(place, times - 1))
    return totals


def _verdict(run: Run, totals: Totals) -> Counter[str]:
    found = any(finding.about == "win_rate.first" for finding in _established(Assessment(run, totals).findings()))
    return Counter({"simulate: the five-point gap is found": int(found)})

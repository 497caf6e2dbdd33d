"""The figures of one run, as `simulate --json` prints them."""

from collections.abc import Callable
from dataclasses import dataclass

from startable.engine import internal
from startable.lab.spec import Run
from startable.lab.stats.crosstabs import Crosstab, crosstabs_of
from startable.lab.stats.estimates import Estimate
from startable.lab.stats.measures import SCORE, WIN_RATE, of_bot, of_seat
from startable.lab.stats.totals import Totals


@dataclass(frozen=True)
class Standing:
    win_rate: Estimate | None
    score: Estimate | None


@dataclass(frozen=True)
class Summary:
    games: int
    actions: int
    seconds: float
    endings: dict[str, int]
    seats: list[Standing]
    bots: dict[str, Standing]
    metrics: dict[str, Estimate | None]
    tables: list[Crosstab]


def summarise(run: Run, totals: Totals, seconds: float) -> Summary:
    def standing(measure_of: Callable[[int, str], str], index: int) -> Standing:
        return Standing(totals.estimate(measure_of(index, WIN_RATE)), totals.estimate(measure_of(index, SCORE)))

    endings = totals.table("endings")
    return Summary(
        games=totals.games,
        actions=totals.actions,
        seconds=round(seconds, 3),
        endings={ending: endings[ending] for ending in internal.title(run.game).endings},
        seats=[standing(of_seat, seat) for seat in range(run.game.players)],
        bots={entrant.bot: standing(of_bot, place) for place, entrant in enumerate(run.entrants)},
        metrics={name: totals.estimate(name) for name in internal.rules(run.game).metrics()},
        tables=crosstabs_of(run, totals),
    )

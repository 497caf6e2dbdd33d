"""The figures of one run, as `simulate --json` prints them."""

from dataclasses import dataclass

from startable.engine import internal
from startable.lab.running import executors
from startable.lab.running.session import Session
from startable.lab.spec import Run, Study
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


def simulate(run: Run, workers: int) -> Summary:
    with executors.local(workers) as crew:
        session = Session(crew)
        (totals,) = session.play(Study((run,)))
    return summarise(run, totals, session.seconds)


def summarise(run: Run, totals: Totals, seconds: float) -> Summary:
    estimate, endings = totals.estimate, totals.table("endings")
    return Summary(
        games=totals.games,
        actions=totals.actions,
        seconds=round(seconds, 3),
        endings={ending: endings[ending] for ending in internal.title(run.game).endings},
        seats=[
            Standing(estimate(of_seat(seat, WIN_RATE)), estimate(of_seat(seat, SCORE)))
            for seat in range(run.game.players)
        ],
        bots={
            entrant.bot: Standing(estimate(of_bot(place, WIN_RATE)), estimate(of_bot(place, SCORE)))
            for place, entrant in enumerate(run.entrants)
        },
        metrics={name: estimate(name) for name in internal.rules(run.game).metrics()},
    )

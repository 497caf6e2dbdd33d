"""Plays a range of a study's deals and adds up what happened. This is what a worker does."""

from collections import Counter
from dataclasses import dataclass

from startable.lab.report import csv_export
from startable.lab.running.play import Crash, Played, play
from startable.lab.spec import Run, Study
from startable.lab.stats import crosstabs, measures
from startable.lab.stats.estimates import Contrast, Sums
from startable.lab.stats.measures import Figure
from startable.lab.stats.totals import MAX_CRASHES_KEPT, Example, Totals, pair_key

_NOTHING: Figure = (0.0, 0, False)


@dataclass(frozen=True)
class Batch:
    deals: int
    totals: list[Totals]
    """One for each run of the study."""
    rows: str


@dataclass(frozen=True)
class StudyJob:
    study: Study

    @property
    def game_package(self) -> str:
        return self.study.game_package

    def play(self, deals: range) -> Batch:
        return play_batch(self.study, deals)


def play_batch(study: Study, deals: range) -> Batch:
    all_totals = [Totals() for _ in study.runs]
    pairs = [measures.pairs(run) if study.tracked else [] for run in study.runs]
    csv_rows = csv_export.CsvRows(study) if study.rows else None
    for deal in deals:
        seen = []
        for number, (run, totals) in enumerate(zip(study.runs_to_play, all_totals, strict=True)):
            games = [play(run, index, study.tracked) for index in run.games_of(deal)]
            figures = _count_deal(run, totals, games)
            for first, second in pairs[number]:
                _contrast(totals.within, pair_key(first, second), figures.get(first), figures.get(second))
            seen.append(figures if all(isinstance(game, Played) for game in games) else None)
            if csv_rows is not None:
                csv_rows.add(number, games)
        for totals, later in zip(all_totals[1:], seen[1:], strict=True):
            if seen[0] is not None and later is not None:  # a crash on one side must not unbalance the pairs
                for name in seen[0] | later:
                    _contrast(totals.against_first, name, seen[0].get(name), later.get(name))
    return Batch(len(deals), all_totals, "" if csv_rows is None else csv_rows.text())


def _count_deal(run: Run, totals: Totals, games: list[Played | Crash]) -> dict[str, Figure]:
    deal: dict[str, Figure] = {}
    cells: dict[str, list[float]] = {}
    for game in games:
        if isinstance(game, Crash):
            totals.crashed += 1
            totals.crashes = [*totals.crashes, game][:MAX_CRASHES_KEPT]
            continue
        _count_game(run, totals, game)
        for name, figure in measures.figures(run, game).items():
            so_far = deal.get(name)
            deal[name] = figure if so_far is None else (so_far[0] + figure[0], so_far[1] + figure[1], figure[2])
        for cell, win in crosstabs.wins_by_cell(run, game):
            cells.setdefault(cell, []).append(win)
    for cell, wins in cells.items():
        totals.cells.setdefault(cell, Sums(True)).add(sum(wins), len(wins))
    for name, (total, trials, is_share) in deal.items():
        if name not in totals.sums:
            totals.sums[name] = Sums(is_share)
        totals.sums[name].add(total, trials)
    return deal


def _contrast(contrasts: dict[str, Contrast], key: str, first: Figure | None, second: Figure | None) -> None:
    if either := first or second:
        if key not in contrasts:
            contrasts[key] = Contrast.empty(either[2])
        contrasts[key].add(*(first or _NOTHING)[:2], *(second or _NOTHING)[:2])


def _count_game(run: Run, totals: Totals, game: Played) -> None:
    totals.games += 1
    totals.actions += len(game.moves)
    totals.count("endings", {game.ending: 1})
    tracker = game.tracker
    if tracker is None:
        return
    totals.count("scores", Counter(game.scores))
    totals.count("lengths", {round(game.tally.values.get("rounds", len(game.moves))): 1})
    totals.count("offered", tracker.offered)
    totals.count("taken", tracker.taken)
    totals.count("uses", tracker.notes.uses)
    totals.count("used_in", dict.fromkeys(tracker.used, 1))
    totals.count("visits", {f"{board}/{spot}": count for (board, spot), count in tracker.notes.visits.items()})

    extents = {"longest": len(game.moves), "shortest": -len(game.moves), f"ending-{game.ending}": 0}
    if run.has_rivals:
        totals.count("lead_changes", {tracker.lead_changes: 1})
        best, second = sorted(game.scores, reverse=True)[:2]
        extents |= {"widest-margin": best - second, "comeback": tracker.comeback, "lead-changes": tracker.lead_changes}
    else:
        extents |= {"highest-score": max(game.scores), "lowest-score": -max(game.scores)}
    for kind, extent in extents.items():
        totals.consider(kind, Example(game.index, extent, game.moves))

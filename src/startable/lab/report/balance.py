"""The report on one run."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

import htpy as h

from startable.engine import internal
from startable.engine.hooks.analysis import Board, Usable
from startable.kit.drawing.phrases import capital, counted, listed
from startable.lab import phrases
from startable.lab.report import charts, crosstabs, layout
from startable.lab.report.charts import Point
from startable.lab.report.notable_games import SavedGame
from startable.lab.skill import SkillCurve
from startable.lab.stats import measures
from startable.lab.stats.crosstabs import crosstabs_of
from startable.lab.stats.estimates import MIN_DEALS
from startable.lab.stats.findings import Assessment, Finding, players_of
from startable.lab.stats.significance import BOTS, SEATS, Group

_MAX_BOARDS = 6
_MIN_DRAWN = 5
_BUSIEST_SPOTS = 10
_LEADS = ("A quarter", "Half", "Three quarters")

_ABOUT_RECORDS = ("Each link is the record of a whole game. Watch one with ", h.code["startable replay FILE"], ".")


def page(
    assessment: Assessment,
    findings: Sequence[Finding],
    curve: SkillCurve | None,
    saved: Sequence[SavedGame],
    path: Path,
    csv: Path | None,
) -> str:
    run, totals, parts = assessment.run, assessment.totals, _Parts(assessment)
    facts = [
        counted(totals.games, "game"),
        f"bots: {', '.join(run.bots)}",
        *layout.facts_of(run.game),
        f"seed {run.seed}",
    ]
    rows = None if csv is None else [" Every game is a row in ", layout.link(csv, path, csv.name), "."]
    sections: list[layout.Section] = [
        ("Who wins" if run.has_rivals else "Results", parts.results()),
        ("How games go", layout.cards(parts.histograms(), parts.leads(), parts.skill(curve))),
        ("What is used", layout.cards(parts.actions(), parts.content())),
        ("Heat maps", layout.cards(parts.boards())),
        ("Unusual games", [h.p(".lead")[_ABOUT_RECORDS, rows], layout.saved_games(saved, path)]),
        ("All measures", parts.table()),
        ("Method", parts.method()),
    ]
    if tables := crosstabs_of(run, totals):
        sections.insert(1, ("Match-ups", crosstabs.tables(tables, assessment.fair)))
    return layout.page(run.game, run.pack, "Balance report", facts, findings, sections)


def _estimates(title: str, points: Sequence[Point], is_share: bool, caption: str, fair: float | None = None) -> h.Node:
    if not points:
        return layout.absent(title, "There were too few games for this.")
    rows = [(p.label, *phrases.level_and_span(p.estimate, is_share), f"{p.estimate.n:,}") for p in points]
    chart = charts.intervals(points, is_share, fair)
    return layout.card(title, chart, caption, ("What", "Mean", "95% interval", "n"), rows)


def _histogram(title: str, table: Mapping[str, int], unit: str, caption: str) -> h.Node:
    counts = {int(value): count for value, count in table.items()}
    rows = [
        (str(low) if low == high else f"{low} to {high}", f"{share:.1%}") for low, high, share in charts.binned(counts)
    ]
    mean = sum(value * count for value, count in counts.items()) / sum(counts.values())
    caption = f"{caption} From {min(counts):,} to {max(counts):,}, and {mean:,.1f} on average."
    return layout.card(title, charts.histogram(counts, unit), caption, (unit, "Share"), rows)


class _Parts:
    def __init__(self, assessment: Assessment) -> None:
        self._assessment = assessment
        self._run = assessment.run
        self._totals = assessment.totals
        self._noun = assessment.noun
        self._alone = "There is only one player." if self._run.game.players == 1 else "The players are one team."

    def results(self) -> h.Node:
        assessment, run = self._assessment, self._run
        parts = [self._group(group) for group in assessment.groups if group.entries]
        if assessment.bots().entries:
            parts.insert(0, self._group(assessment.bots()))
        parts.append(self._endings())
        parts += [self._breakdown(title, names) for title, names in run.analysis.breakdowns().items()]
        gaps = [] if run.has_rivals else [f"By seat: does not apply. {self._alone}"]
        if not assessment.bots().entries:
            one = "only one played." if len(run.entrants) == 1 else "they shared one result."
            gaps.append(f"By bot: {one}")
        if not run.analysis.role_sets():
            gaps.append("By role: this game has none to compare.")
        if gaps:
            parts.append(layout.absent("Charts left out", *gaps))
        key = "A thick line is a 95% interval."
        if run.has_rivals:
            key += " The thin one allows for every comparison made, and the dashed line is a fair share."
        if assessment.comparisons:
            key += " An orange diamond marks an established difference."
        return [h.p(".lead")[key], layout.cards(parts)]

    def _group(self, group: Group) -> h.Node:
        assessment = self._assessment
        points = [
            Point(capital(e.name.removeprefix("the ").removeprefix("a ")), e.estimate, e.allowed, e.established)
            for e in group.entries
        ]
        if group.id == BOTS:
            points = [Point(e.name, e.estimate, None, e.established) for e in group.entries]
        caption = "" if self._run.has_rivals else "The dashed line is the mean of all games."
        if group.id == SEATS:
            caption = "Seats count from 0: seat 0 is Player 1 at a table."
        rare = [point for point in points if point.estimate.n < _MIN_DRAWN]
        if 0 < len(rare) < len(points):  # their long intervals would squeeze the others together
            points = [point for point in points if point not in rare]
            caption += f" Too rare to draw: {listed(point.label for point in rare)}."
        return _estimates(f"{self._noun} by {group.name}", points, assessment.is_share, caption, assessment.fair)

    def _endings(self) -> h.Node:
        counts, games, labels = self._totals.table("endings"), self._totals.games, self._run.analysis.labels()
        names = {ending: labels.get(f"ending.{ending}", ending) for ending in self._run.endings}
        seen = [
            (names.get(ending, ending), count / games, f"{count / games:.1%}") for ending, count in counts.most_common()
        ]
        unseen = [f"“{name}”" for ending, name in names.items() if not counts[ending]]
        rows = [(name, f"{counts[ending]:,}") for ending, name in names.items()]
        caption = f"Never seen: {listed(unseen)}." if unseen else ""
        return layout.card("Endings", charts.bars(seen), caption, ("Ending", "Games"), rows)

    def _breakdown(self, title: str, names: Mapping[str, str]) -> h.Node:
        found = {name: estimate for name in names if (estimate := self._totals.estimate(name))}
        is_share = all(self._totals.sums[name].is_share for name in found)
        return _estimates(title, [Point(names[name], estimate) for name, estimate in found.items()], is_share, "")

    def histograms(self) -> h.Node:
        labels, in_rounds = self._assessment.labels, "rounds" in self._totals.sums
        unit = labels["rounds"] if in_rounds else "Actions"
        return [
            _histogram("Scores", self._totals.table("scores"), labels[measures.SCORE], "Of every seat."),
            _histogram("Length of a game", self._totals.table("lengths"), unit, ""),
        ]

    def leads(self) -> h.Node:
        if not self._run.has_rivals:
            return layout.absent("Changes of lead", f"This does not apply. {self._alone}")
        has_rounds = self._run.analysis.round_of(internal.world(self._run.game.new(0))) is not None
        when = "each round" if has_rounds else "each action"
        caption = f"The lead is read from the scores after {when}; the winner leads at the end."
        estimates = [self._totals.estimate(name) for name in measures.LEADS]
        points = [Point(label, estimate) for label, estimate in zip(_LEADS, estimates, strict=True) if estimate]
        runaway = "How often a sole leader, that far through the game, went on to win."
        return [
            _histogram("Changes of lead", self._totals.table("lead_changes"), "Changes in a game", caption),
            _estimates("Does the leader win?", points, True, runaway, 1 / self._run.game.players),
        ]

    def skill(self, curve: SkillCurve | None) -> h.Node:
        title = "Skill against luck"
        if curve is None:
            return layout.absent(title, "Its extra games were not played, or too few of them finished.")
        points = [Point(f"{noise:.0%}", estimate) for noise, estimate in curve.levels]
        who = (
            f"one {curve.bot} bot that slips among others that do not"
            if curve.has_rivals
            else f"{curve.bot} bots that slip"
        )
        caption = f"{curve.noun} of {who}. The steeper the fall, the more skill counts."
        rows = [(p.label, *phrases.level_and_span(p.estimate, curve.is_share)) for p in points]
        chart = charts.trend(points, curve.is_share, "Decisions made at random")
        return layout.card(title, chart, caption, ("At random", curve.noun, "95% interval"), rows)

    def actions(self) -> h.Node:
        offered, taken = self._totals.table("offered"), self._totals.table("taken")
        kinds = sorted(offered, key=lambda kind: (-taken[kind] / offered[kind], kind))
        if not kinds:
            return layout.absent("Actions", "Nobody had a decision to make.")
        bars = [(k, taken[k] / offered[k], f"{taken[k] / offered[k]:.1%}" if taken[k] else "never") for k in kinds]
        unoffered = sorted(set(self._run.kinds.values()) - set(offered))
        caption = "Of the decisions at which each kind was legal."
        caption += f" Never on offer: {listed(unoffered)}." if unoffered else ""
        rows = [(kind, f"{offered[kind]:,}", f"{taken[kind]:,}") for kind in kinds]
        headers = "Action", "Offered", "Taken"
        return layout.card("Actions taken when offered", charts.bars(bars), caption, headers, rows)

    def content(self) -> h.Node:
        groups: dict[str, list[Usable]] = {}
        for usable in self._run.analysis.usables():
            groups.setdefault(usable.group, []).append(usable)
        if not groups:
            return layout.absent("Content", "This game does not tell the lab what content it uses.")
        uses, games, parts = self._totals.table("uses"), self._totals.games, []
        for title, usables in sorted(groups.items(), key=lambda group: -len(group[1])):
            counts = sorted(((usable.name, uses[usable.key]) for usable in usables), key=lambda pair: -pair[1])
            bars = [(name, count, _rate(count / games) if count else "never") for name, count in counts]
            rows = [(name, f"{count:,}") for name, count in counts]
            parts.append(layout.card(title, charts.bars(bars), "Times in an average game.", ("Name", "Times"), rows))
        return parts

    def boards(self) -> h.Node:
        visits = self._totals.table("visits")
        boards = self._run.analysis.boards()
        if not boards:
            return layout.absent("Heat maps", "This game tells the lab of no board.")
        traffic = {board.id: sum(visits[f"{board.id}/{spot}"] for spot in range(len(board.spots))) for board in boards}
        shown = sorted((board for board in boards if traffic[board.id]), key=lambda b: -traffic[b.id])[:_MAX_BOARDS]
        parts = [self._board(board, visits) for board in boards if board in shown]
        if rest := [board.title for board in boards if board not in shown]:
            parts.append(layout.absent("Maps left out", f"These had little or nothing on them: {'; '.join(rest)}."))
        return parts

    def _board(self, board: Board, visits: Counter[str]) -> h.Node:
        counts = [visits[f"{board.id}/{spot}"] / self._totals.games for spot in range(len(board.spots))]
        busiest = sorted(zip(board.spots, counts, strict=True), key=lambda pair: -pair[1])[:_BUSIEST_SPOTS]
        rows = [(spot.name, _rate(count)) for spot, count in busiest]
        caption = board.legend + " Light grey is never." * (0 in counts)
        caption += " Dark grey is blocked." * any(spot.blocked for spot in board.spots)
        return layout.card(board.title, charts.heat_map(board, counts), caption, ("Busiest", "Times in a game"), rows)

    def table(self) -> h.Node:
        rows: list[Sequence[h.Node]] = []
        for name, label in self._assessment.labels.items():
            if estimate := self._totals.estimate(name):
                figures = phrases.level_and_span(estimate, self._totals.sums[name].is_share)
                rows.append((layout.measure(label, name), *figures, f"{estimate.n:,}"))
        lead = "Each interval here stands alone: among twenty, expect one to miss."
        return [h.p(".lead")[lead], layout.table("All measures", ("Measure", "Mean", "95% interval", "n"), rows)]

    def method(self) -> h.Node:
        assessment, run = self._assessment, self._run
        deals = f"Each of the {counted(-(-self._totals.dealt // run.rotations), 'deal')} was played once"
        deals += " in every rotation of the bots." if run.rotations > 1 else "."
        if self._totals.dealt < run.games:
            deals += f" The run stopped short of {run.games:,} games because its answer was known, and allows for that."
        tests = (
            f"The lab tested {counted(assessment.comparisons, 'claim')} about seats, roles and bots, and divided a 5% "
            "risk among them. So in a game with no imbalance at all, at most about one report in twenty calls anything "
            f"established. A role seen in fewer than {MIN_DEALS} deals is not tested."
        )
        return layout.prose(
            f"These figures describe how {players_of(run)} played. People, or a stronger bot, may find worth in what "
            "it neglects, so read each finding together with how often the thing was used.",
            f"{deals} Intervals rest on the spread between deals, since what happens within one goes together.",
            tests if assessment.comparisons else "The lab had no seats, roles or bots to test against each other here.",
            "“Not established” does not mean equal, only that this many games could not tell. "
            "“Observed” marks a description that no test stands behind.",
            layout.content_changes(run.game),
        )


def _rate(times: float) -> str:
    return f"{times:,.1f}" if times >= 10 else f"{times:.2f}" if times >= 0.01 else "<0.01"

"""The report on a comparison."""

from collections.abc import Sequence
from pathlib import Path

import htpy as h

from startable.kit.drawing.phrases import counted
from startable.lab import phrases
from startable.lab.compare import Compared
from startable.lab.differences import HEADERS, Comparison, Difference
from startable.lab.report import charts, layout, pieces, tuning
from startable.lab.report.charts import Point
from startable.lab.report.notable_games import SavedGame
from startable.lab.stats import measures
from startable.lab.tune import Tuning

_ABOUT_LEVELS = "With 95% intervals. These may overlap where the differences below are clear."
_ABOUT_PIECES = (
    "Each piece had games of its own, in a set-up that has it. One that a player holds was handed to each seat in "
    "turn, and what the bots would otherwise pick was drawn by lot. Those games stop once the verdict is known, so "
    "a figure from a short run is rough, and tends to overstate a difference."
)


def page(compared: Compared, saved: Sequence[SavedGame], path: Path, csv: Path | None, search: Tuning | None) -> str:
    first, comparison = compared.first, compared.comparison
    variants = comparison.plan.variants if comparison else []
    facts = [f"{counted(len(compared.verdicts), 'piece')} judged"] if compared.verdicts else []
    sections = tuning.sections(search) if search else []
    if compared.verdicts:
        sections.append(pieces.section(compared.verdicts))
    if comparison:
        deals = counted(comparison.deals, "deal")
        facts += [counted(len(search.trials), "trial")] if search else []
        facts += [f"checked on {deals}" if search else f"{counted(len(variants), 'variant')} on {deals}"]
        sections += [] if comparison.is_untouched else _sections(comparison)
    *set_up, content = layout.facts_of(first.game)
    if compared.verdicts:  # the pieces' own games have other options
        set_up = [f"usual set-up: {', '.join(set_up)}"] if comparison else set_up[:1]
    facts += [f"bots: {', '.join(first.bots)}", *set_up, f"against {content}" if comparison else content]
    if saved:
        sections.append(("Crashed games", layout.saved_games(saved, path)))
    sections.append(("Method", _method(compared, path, csv)))
    kind = "Tuning" if search else "Comparison"
    return layout.page(first.game, compared.pack, kind, facts, compared.findings, sections)


def _sections(comparison: Comparison) -> list[layout.Section]:
    plan = comparison.plan
    key = (
        f"Each variant less {plan.variants[0].name}, deal by deal. A thick line is a 95% interval, and the thin one "
        "allows for every comparison made. An orange diamond marks an established difference."
    )
    levels = layout.cards([_levels(comparison, name) for name in plan.main])
    differences = layout.cards([_differences(comparison, name) for name in plan.main])
    return [
        ("The whole game" if plan.judged else "Levels", [h.p(".lead")[_ABOUT_LEVELS], levels]),
        ("Differences", [h.p(".lead")[key], differences]),
        ("All measures", _table(comparison)),
    ]


def _order(comparison: Comparison) -> list[tuple[int, str]]:
    """Each variant's number and a short label, in the order that they were given."""
    plan = comparison.plan
    labels = [variant.name for variant in plan.variants]
    if plan.swept:
        return [(labels.index(label), label.partition("=")[2]) for label in plan.swept]
    return list(enumerate(labels))


def _by_variant(comparison: Comparison, measure: str) -> dict[int, Difference]:
    return {difference.variant: difference for difference in comparison.differences if difference.measure == measure}


def _levels(comparison: Comparison, measure: str) -> h.Node:
    plan, differences = comparison.plan, _by_variant(comparison, measure)
    points = [
        Point(label, estimate, None, variant in differences and differences[variant].established)
        for variant, label in _order(comparison)
        if (estimate := comparison.totals[variant].estimate(measure))
    ]
    if not points:
        return layout.absent(plan.labels[measure], "It came up too seldom.")
    is_share = next(totals.sums[measure].is_share for totals in comparison.totals if measure in totals.sums)
    fair = measures.fair_share(plan.variants[0].run, measure)
    if plan.swept:
        chart = charts.trend(points, is_share, plan.swept[0].partition("=")[0], fair)
    else:
        chart = charts.intervals(points, is_share, fair)
    rows = [(p.label, *phrases.level_and_span(p.estimate, is_share)) for p in points]
    caption = "The dashed line is a fair share." if fair else ""
    return layout.card(plan.labels[measure], chart, caption, ("Variant", "Mean", "95% interval"), rows)


def _differences(comparison: Comparison, measure: str) -> h.Node:
    title, known = comparison.plan.labels[measure], _by_variant(comparison, measure)
    shown = [(label, known[variant]) for variant, label in _order(comparison) if variant in known]
    if not shown:
        return layout.absent(title, "It came up too seldom.")
    is_share = shown[0][1].is_share
    points = [Point(label, d.difference, d.allowed, d.established) for label, d in shown]
    rows = [(label, *d.figures()[2:]) for label, d in shown]
    chart = charts.intervals(points, is_share, 0, signed=True)
    return layout.card(title, chart, "In percentage points." * is_share, ("Variant", *HEADERS[2:]), rows)


def _table(comparison: Comparison) -> h.Node:
    plan, parts = comparison.plan, []
    for variant, _ in _order(comparison):
        rows = [
            (layout.measure(plan.labels[d.measure], d.measure), *d.figures())
            for d in comparison.differences
            if d.variant == variant
        ]
        if rows:
            label = plan.variants[variant].name
            table = layout.table(label, ("Measure", *HEADERS), rows)
            parts.append(h.details(".prose", open=len(plan.variants) == 2)[h.summary[label], table])
    return h.div(".stack")[parts]


def _method(compared: Compared, path: Path, csv: Path | None) -> h.Node:
    comparison = compared.comparison
    own_games = any(verdict.question.study for verdict in compared.verdicts)
    variants = comparison.plan.variants if comparison else []
    changed = [(v.run.game, f"The content of {v.name}") for v in variants[1:] if v.run.pack != compared.first.pack]
    return layout.prose(
        "What is compared was played on the same deals, with the same dice as far as the games stayed alike. "
        "Differences are taken deal by deal, which cancels much of the luck.",
        _ABOUT_PIECES if own_games else None,
        "A 5% risk of any false finding is divided among all that was tested, and among the points at which the run "
        "could have stopped. “Not established” does not mean equal, only that this many games could not tell.",
        "These figures describe how the bots played. People, or a stronger bot, may use a change differently.",
        None if csv is None else h.p["Every game of the variants is a row in ", layout.link(csv, path, csv.name), "."],
        layout.content_changes(compared.first.game),
        [layout.content_changes(game, title) for game, title in changed] if len(variants) == 2 else None,
    )

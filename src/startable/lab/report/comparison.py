"""The report on a comparison."""

from collections.abc import Sequence
from pathlib import Path

import htpy as h

from startable.kit.drawing.phrases import counted
from startable.lab import phrases
from startable.lab.compare import HEADERS, Comparison, Difference
from startable.lab.report import charts, layout, tuning
from startable.lab.report.charts import Point
from startable.lab.report.notable_games import SavedGame
from startable.lab.stats.findings import Finding
from startable.lab.tune import Tuning

_ABOUT_LEVELS = "With 95% intervals. These may overlap where the differences below are clear."


def page(
    comparison: Comparison,
    findings: Sequence[Finding],
    saved: Sequence[SavedGame],
    path: Path,
    csv: Path | None,
    search: Tuning | None,
) -> str:
    plan = comparison.plan
    first = plan.variants[0]
    deals = counted(first.run.deals, "deal")
    facts = [f"{counted(len(plan.variants), 'variant')} on {deals}"]
    if search:
        facts = [counted(len(search.trials), "trial"), f"checked on {deals}"]
    facts += [f"bots: {', '.join(first.run.bots)}", *layout.facts_of(first.run.game)]
    key = (
        f"Each variant less {first.label}, deal by deal. A thick line is a 95% interval, and the thin one allows for "
        "every comparison made. An orange diamond marks an established difference."
    )
    levels = layout.cards([_levels(comparison, name) for name in plan.main])
    differences = layout.cards([_differences(comparison, name) for name in plan.main])
    sections: list[layout.Section] = [
        *(tuning.sections(search) if search else []),
        ("Levels", [h.p(".lead")[_ABOUT_LEVELS], levels]),
        ("Differences", [h.p(".lead")[key], differences]),
    ]
    if saved:
        sections.append(("Crashed games", layout.saved_games(saved, path)))
    sections += [("All measures", _table(comparison)), ("Method", _method(comparison, path, csv))]
    return layout.page(first.run.game, "Tuning" if search else "Comparison", facts, findings, sections)


def _order(comparison: Comparison) -> list[tuple[int, str]]:
    """Each variant's number and a short label, in the order that they were given."""
    plan = comparison.plan
    labels = [variant.label for variant in plan.variants]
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
    run = plan.variants[0].run
    fair = 1 / run.game.players if run.has_rivals and "win_rate" in measure.split(".") else None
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
            label = plan.variants[variant].label
            table = layout.table(label, ("Measure", *HEADERS), rows)
            parts.append(h.details(".prose", open=len(plan.variants) == 2)[h.summary[label], table])
    return h.div(".stack")[parts]


def _method(comparison: Comparison, path: Path, csv: Path | None) -> h.Node:
    plan = comparison.plan
    risk = f"A 5% risk of any false finding is divided among {counted(plan.comparisons, 'comparison')}"
    if plan.others:
        risk += f": four fifths of it among the {len(plan.main)} main measures, and the rest among all the others"
    return layout.prose(
        "Every variant was played on the same deals, with the same dice as far as the games stayed alike. Differences "
        "are taken deal by deal, which cancels much of the luck.",
        f"{risk}. “Not established” does not mean equal, only that this many games could not tell.",
        "These figures describe how the bots played. People, or a stronger bot, may use a change differently.",
        None if csv is None else h.p["Every game is a row in ", layout.link(csv, path, csv.name), "."],
        layout.content_changes(plan.variants[0].run.game),
    )

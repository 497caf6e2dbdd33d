"""The sections that a tuning report has before its comparison: the targets, and the values that were tried."""

import math

import htpy as h

from startable.lab.report import charts, layout
from startable.lab.report.charts import Point
from startable.lab.tune import CHECK_HEADERS, Check, Trial, Tuning

_MAX_DRAWN = 20


def sections(tuning: Tuning) -> list[layout.Section]:
    labels = tuning.comparison.plan.labels
    targets = [_target(labels[check.target.measure], check) for check in tuning.checks]
    key = "On fresh games. A target is met if the whole interval lies within its green band."
    return [("Targets", [h.p(".lead")[key], layout.cards(targets)]), ("Trials", layout.cards(_trials(tuning)))]


def _target(title: str, check: Check) -> h.Node:
    target = check.target
    points = [Point(label, found) for label, found in (("Before", check.before), ("After", check.after)) if found]
    if not points:
        return layout.absent(title, "It came up too seldom.")
    chart = charts.intervals(points, target.is_share, band=(target.low, target.high))
    return layout.card(title, chart, f"The target is {target}: {check.verdict}.", CHECK_HEADERS, [check.figures()])


def _trials(tuning: Tuning) -> h.Node:
    def label(trial: Trial) -> str:
        return ", ".join(trial.values.values())

    played = [(trial, math.sqrt(trial.loss)) for trial in tuning.trials if trial.loss is not None]
    played.sort(key=lambda pair: (pair[0] is not tuning.best, pair[1]))
    bars = [(label(trial), miss, f"{miss:.2f}{', chosen' * (trial is tuning.best)}") for trial, miss in played]
    keys = ", ".join(param.key for param in tuning.params)
    caption = f"By {keys}. In tolerances: 0 is the middle of a target, and 1 its edge. Luck flatters the best."
    caption += f" These are the nearest {_MAX_DRAWN}." * (len(bars) > _MAX_DRAWN)
    rows = [(name, words) for name, _, words in bars]
    parts = [layout.card("How far each trial was off", charts.bars(bars[:_MAX_DRAWN]), caption, (keys, "Off"), rows)]
    if failed := [f"{label(trial)}: {trial.problem}" for trial in tuning.trials if trial.loss is None]:
        parts.append(layout.absent("Values passed over", *failed[:_MAX_DRAWN]))
    return parts

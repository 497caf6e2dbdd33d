"""What `startable train` shows: its progress, how well the value predicts, and how the final match went."""

import time
from pathlib import Path

from rich.progress import BarColumn, Progress, TextColumn

from startable.bots import values
from startable.cli import running
from startable.engine.hooks.value import CHANCE
from startable.kit.drawing.phrases import counted
from startable.lab import phrases
from startable.lab.stats.estimates import MIN_DEALS, Contrast
from startable.training import calibration
from startable.training.fitting import FitResult
from startable.training.plan import Plan
from startable.training.trainer import Listener, Trained

_SECONDS_BEFORE_FORECAST = 2


class Terminal(Listener):
    def __init__(self, plan: Plan) -> None:
        columns = TextColumn("{task.description}", markup=False), BarColumn(), TextColumn("{task.fields[note]}")
        self.bar = Progress(*columns, console=running.console(stderr=True), redirect_stdout=False, transient=True)
        self._task = self.bar.add_task("Starting", total=None, note="")
        self._measure = "log loss" if plan.predicts == CHANCE else "error in points"
        self._pace_from: tuple[float, float] | None = None

    def begin(self, stage: str) -> None:
        self.bar.remove_task(self._task)
        self._task, self._pace_from = self.bar.add_task(stage, total=None, note=""), None

    def progress(self, games: int, share: float) -> None:
        now, note = time.monotonic(), counted(games, "game")
        began, share_then = self._pace_from = self._pace_from or (now, share)
        if now - began > _SECONDS_BEFORE_FORECAST and share_then < share < 1:
            note += f", {phrases.duration((1 - share) * (now - began) / (share - share_then))} left"
        self.bar.update(self._task, completed=share, total=1, note=note)

    def say(self, sentence: str) -> None:
        self.bar.console.print(sentence, soft_wrap=True)

    def fitted(self, games: int, result: FitResult) -> None:
        units = result.best.model.outputs.size
        hidden = f", {result.best.loss:.4f} with {counted(units, 'hidden unit')}" if units else ""
        self.say(
            f"After {counted(games, 'game')}, the held-out {self._measure} is {result.constant_loss:.4f} by guessing, "
            f"{result.linear_loss:.4f} with linear weights (penalty {result.penalty:g}){hidden}."
        )


def print_report(plan: Plan, trained: Trained, match: tuple[int, Contrast] | None, output: Path, rival: str) -> None:
    console, is_share = running.console(), plan.predicts == CHANCE
    held_out, model = trained.fit.held_out, trained.fit.best.model
    table = running.table("Held-out positions rated", "Came out at", "95% interval", "Games")
    for band in calibration.bands(plan.predicts, model.values(held_out), held_out.outcomes, held_out.games):
        rated = f"{band.rated:.1%}" if is_share else f"{band.rated:.1f}"
        table.add_row(rated, *phrases.level_and_span(band.outcome, is_share), f"{band.games:,}")
    if table.rows:
        running.print_table(table)
    if match is not None:
        console.print()
        console.print(verdict(plan, *match, output.name, rival), soft_wrap=True)
    console.print()
    console.print(f"To make the same file again: {trained.weights.command}", soft_wrap=True)


def verdict(plan: Plan, games: int, contrast: Contrast, name: str, rival: str) -> str:
    gain, new, old = contrast.estimate(), contrast.second.mean, contrast.first.mean
    assert gain is not None
    if plan.predicts == CHANCE:
        goal = values.features_of(plan.games[0]).goal
        levels = f"the rate of {goal} was {new:.1%} for {name} and {old:.1%} for {rival}"
        lead = f"{100 * gain.mean:+.1f} in 100 (95% interval {100 * gain.low:+.1f} to {100 * gain.high:+.1f})"
    else:
        levels = f"{name} scored {new:.2f} and {rival} {old:.2f}"
        lead = f"{gain.mean:+.2f} (95% interval {gain.low:+.2f} to {gain.high:+.2f})"
    if contrast.deals < MIN_DEALS:
        finding = "That is too few games to say which is better. A larger --match tells more."
    elif gain.low > 0:
        finding = f"{name} is better than {rival}."
    elif gain.high < 0:
        finding = f"{name} is worse than {rival}, so keep to {rival}, or train for longer."
    else:
        finding = f"{name} is not shown to be better than {rival}. Train for longer, or play a larger --match."
    return f"In the final match of {counted(games, 'game')}, {levels}: a difference of {lead}. {finding}"

"""Searches content values for those that meet some targets, and checks the winner on fresh deals.

Every candidate plays the same deals, so they differ by their values more than by luck. The winner's own
figures still flatter it, having been picked as the best, and so only the check's are reported.
"""

import math
import re
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Literal

import tomlkit

from startable.engine import extras, packs
from startable.engine.chance import derive_seed
from startable.engine.errors import BadInput, StartableError, quote
from startable.kit.drawing.phrases import capital, listed
from startable.lab import phrases, setups, targets
from startable.lab.compare import Comparison
from startable.lab.running.session import EveryGameCrashed, Session
from startable.lab.setups import Setup
from startable.lab.spec import Study
from startable.lab.stats.estimates import MIN_DEALS, RISK, Estimate
from startable.lab.stats.findings import Finding, players_of
from startable.lab.stats.totals import Totals
from startable.lab.targets import Target
from startable.lab.variants import BASELINE, Question, Variant

MAX_KNOBS = 12
MAX_TRIALS = 1000
_MAX_VALUES = 10_000
_ASKS_A_TRIAL = 10
"""The sampler may propose values again, which costs no games."""

CHECK_HEADS = ("Target", "Before", "After", "Interval", "Met")

Values = tuple[str, ...]
Verdict = Literal["met", "missed", "not established"]


@dataclass(frozen=True)
class Knob:
    key: str
    values: list[str]
    present: str
    ordered: bool
    """The values are rising numbers, so neighbours are alike."""

    def distance(self, value: str) -> float:
        if self.ordered and _is_whole(self.present):
            return abs(int(value) - int(self.present)) / len(self.values)
        return float(value.replace(" ", "") != self.present.replace(" ", ""))


@dataclass(frozen=True)
class Trial:
    values: dict[str, str]
    loss: float | None
    """The mean square of the targets' misses. None if the values cannot be played."""
    problem: str = ""


@dataclass(frozen=True)
class Check:
    target: Target
    before: Estimate | None
    after: Estimate | None
    """Its interval allows for the number of targets."""
    verdict: Verdict

    def figures(self) -> list[str]:
        """Under `CHECK_HEADS`."""
        is_share = self.target.is_share
        before, after = (phrases.level(e.mean, is_share) if e else "-" for e in (self.before, self.after))
        met = {"met": "yes", "missed": "no", "not established": "unsure"}[self.verdict]
        return [str(self.target), before, after, phrases.span(self.after, is_share) if self.after else "-", met]


@dataclass(frozen=True)
class Tuning:
    knobs: list[Knob]
    trials: list[Trial]
    best: Trial
    checks: list[Check]
    comparison: Comparison
    pack: str

    @property
    def verdict(self) -> Verdict:
        verdicts = {check.verdict for check in self.checks}
        return "missed" if "missed" in verdicts else "met" if verdicts == {"met"} else "not established"

    def finding(self) -> Finding:
        run = self.comparison.question.variants[1].run
        values = listed(f"{knob.key}={self.best.values[knob.key]} (was {knob.present})" for knob in self.knobs)
        those = listed(check.target.measure for check in self.checks if check.verdict == self.verdict)
        checked = f"{capital(players_of(run))} checked this on {run.games:,} fresh games."
        if crashed := self.comparison.totals[1].crashed:
            detail = f"{checked} With these values {crashed:,} of them crashed, so the rest prove nothing."
            return Finding("warning", f"The best found is {values}, but it crashes games.", detail)
        if self.verdict == "met":
            return Finding("established", f"The target is met with {values}.", checked)
        if self.verdict == "missed":
            detail = f"{checked} The whole interval is outside the target for {those}. Vary other values, or wider."
            return Finding("warning", f"The target is missed. The best found is {values}.", detail)
        detail = (
            f"{checked} The interval is not wholly inside the target for {those}. "
            "More --games choose better, and more --check-games narrow the interval."
        )
        return Finding(
            "not established", f"The best found is {values}. That it meets the target is not established.", detail
        )


def _is_whole(text: str) -> bool:
    return text.removeprefix("-").isdecimal() and len(text) < 20


def read_knobs(setup: Setup, texts: Sequence[str]) -> list[Knob]:
    if len(texts) > MAX_KNOBS:
        raise BadInput(f"At most {MAX_KNOBS} values can be varied at once.")
    knobs, content = {}, setup.content()
    for text in texts:
        key, given = setups.pair("--vary", text) if "=" in text else (text.strip().lower(), "")
        value, bounds = packs.value_at(content, key), packs.bounds_at(setup.title, key)
        if value is None or isinstance(value, dict):
            raise BadInput(f"--vary needs the key of one value that is set, which {quote(key)} is not.")
        if not given:
            if type(value) is not int:
                raise BadInput(f"{key} is not a whole number, so list the values to try, as in {key}=A,B,C.")
            reach = max(3, abs(value))
            least, most = bounds or (min(0, value - reach), value + reach)
            given = f"{max(least, value - reach)}..{min(most, value + reach)}"
        values = setups.values_of(given, _MAX_VALUES)
        if ordered := all(map(_is_whole, values)):
            values.sort(key=int)
            if bounds and not bounds[0] <= int(values[0]) <= int(values[-1]) <= bounds[1]:
                raise BadInput(f"{key} can be {bounds[0]} to {bounds[1]}, not {quote(given)}.")
        knobs[key] = Knob(key, values, value if isinstance(value, str) else tomlkit.item(value).as_string(), ordered)
    return list(knobs.values())


class Search:
    def __init__(self, setup: Setup, vary: Sequence[str], aims: Sequence[str], games: int, seed: int) -> None:
        extras.require("lab", "tune", "optuna")
        self._setup = setup
        self._baseline = setup.run(games, seed)
        self._knobs = read_knobs(setup, vary)
        self._wishes = targets.read(self._baseline, aims)
        self._tried: dict[Values, Trial] = {}

    def tune(self, session: Session, trials: int, check_games: int, tolerance: float) -> Tuning:
        baseline = self._baseline
        trials = min(trials, math.prod(len(knob.values) for knob in self._knobs))
        present = tuple(knob.present for knob in self._knobs)
        offered = all(knob.present in knob.values for knob in self._knobs)
        session.expected = baseline.games * (trials + (not offered)) + 2 * check_games
        (totals,) = session.play(Study((baseline,), watched=True))
        aims = [wish.settle(totals, tolerance) for wish in self._wishes]
        self._warn_of_precision(session, aims, totals, check_games)
        known = {present: self._judge(present, aims, totals)}
        for values in islice(self._proposals(trials), trials):
            self._tried[values] = trial = known.get(values) or self._try(session, values, aims)
            outcome = trial.problem or f"off by {math.sqrt(trial.loss or 0):.2f} tolerances"
            session.listener.say(f"Trial {len(self._tried)} of {trials}: {_words(trial.values)}: {outcome}")
        playable = [trial for trial in self._tried.values() if trial.loss is not None]
        if not playable:
            raise StartableError(f"None of the values can be played. {next(iter(self._tried.values())).problem}")
        best = min(playable, key=lambda t: (t.loss, sum(knob.distance(t.values[knob.key]) for knob in self._knobs)))
        return self._check(session, best, aims, check_games)

    def _warn_of_precision(self, session: Session, aims: list[Target], totals: Totals, check_games: int) -> None:
        estimates = [(aim, e) for aim in aims if (e := totals.estimate(aim.measure, RISK / len(aims)))]
        if estimates:
            aim, estimate = max(estimates, key=lambda pair: (pair[1].high - pair[1].low) / (pair[0].high - pair[0].low))
            margin = (estimate.high - estimate.low) / 2
            checked = margin * math.sqrt(totals.games / check_games)
            tolerance = (aim.high - aim.low) / 2
            advice = " With trials so coarse, luck may pick the winner: raise --games." * (margin > tolerance)
            advice += " The check cannot show that the target is met: raise --check-games." * (checked > tolerance)
            session.listener.say(
                f"A trial gives {aim.measure} to within about {phrases.gap(margin, aim.is_share)}, and the check to "
                f"within {phrases.gap(checked, aim.is_share)}.{advice}"
            )

    def _proposals(self, trials: int) -> Iterator[Values]:
        """Yields values not yet tried. The caller puts each one's trial in `_tried` before asking for the next."""
        import optuna

        optuna.logging.set_verbosity(optuna.logging.ERROR)
        seed = derive_seed(self._baseline.seed, "search") % 2**32
        sampler: optuna.samplers.BaseSampler
        with warnings.catch_warnings(action="ignore", category=optuna.exceptions.ExperimentalWarning):
            if trials == math.prod(len(knob.values) for knob in self._knobs):
                sampler = optuna.samplers.GridSampler({k.key: range(len(k.values)) for k in self._knobs}, seed=seed)
            else:
                sampler = optuna.samplers.TPESampler(n_startup_trials=max(4, trials // 3), seed=seed, multivariate=True)
        study = optuna.create_study(sampler=sampler)
        for _ in range(trials * _ASKS_A_TRIAL):
            asked = study.ask()
            values = tuple(
                knob.values[
                    asked.suggest_int(knob.key, 0, len(knob.values) - 1)
                    if knob.ordered
                    else asked.suggest_categorical(knob.key, range(len(knob.values)))
                ]
                for knob in self._knobs
            )
            if values not in self._tried:
                yield values
            loss = self._tried[values].loss
            study.tell(asked, math.inf if loss is None else loss)

    def _with(self, values: Values) -> Setup:
        setup = self._setup
        for knob, value in zip(self._knobs, values, strict=True):
            setup = setup.with_setting(knob.key, value)
        return setup

    def _named(self, values: Values) -> dict[str, str]:
        return {knob.key: value for knob, value in zip(self._knobs, values, strict=True)}

    def _try(self, session: Session, values: Values, aims: list[Target]) -> Trial:
        try:
            run = self._with(values).run(self._baseline.games, self._baseline.seed)
        except BadInput as error:
            session.expected -= self._baseline.games
            return Trial(self._named(values), None, re.sub(r"^--set \S+: ", "", str(error)))  # nobody typed that flag
        try:
            (totals,) = session.play(Study((run,), watched=True))
        except EveryGameCrashed as error:
            return Trial(self._named(values), None, str(error))
        return self._judge(values, aims, totals)

    def _judge(self, values: Values, aims: list[Target], totals: Totals) -> Trial:
        if totals.crashed:
            return Trial(self._named(values), None, f"A game crashed. {totals.crashes[0].error}")
        if missing := [aim.measure for aim in aims if aim.measure not in totals.sums]:
            return Trial(self._named(values), None, f"{missing[0]} never came up.")
        misses = [aim.miss(totals.sums[aim.measure].mean) for aim in aims]
        return Trial(self._named(values), sum(miss**2 for miss in misses) / len(misses))

    def _check(self, session: Session, best: Trial, aims: list[Target], games: int) -> Tuning:
        tuned, seed = self._with(tuple(best.values.values())), derive_seed(self._baseline.seed, "check")
        variants = [
            Variant(BASELINE, self._setup.run(games, seed)),
            Variant(_words(best.values), tuned.run(games, seed)),
        ]
        question = Question(variants, also=[aim.measure for aim in aims])
        before, after = all_totals = session.play(question.study())
        checks = []
        for aim in aims:
            found = after.estimate(aim.measure, RISK / len(aims))
            verdict: Verdict = "not established"
            if found is not None and not after.crashed and after.sums[aim.measure].deals >= MIN_DEALS:
                if aim.low <= found.low and found.high <= aim.high:
                    verdict = "met"
                elif found.high < aim.low or aim.high < found.low:
                    verdict = "missed"
            checks.append(Check(aim, before.estimate(aim.measure, RISK / len(aims)), found, verdict))
        notes = [f"# Tuned with {players_of(variants[1].run)}, and checked on {after.games:,} fresh games."]
        for check in checks:
            reached = phrases.level(check.after.mean, check.target.is_share) if check.after else "unknown"
            notes.append(f"# {check.target.measure} is {reached}, for a target of {check.target}: {check.verdict}.")
        heading = "\n".join(" ".join(note.split()) for note in notes)
        pack = f"{heading}\n{packs.write_pack(tuned.title, tuned.packs)}"
        return Tuning(self._knobs, list(self._tried.values()), best, checks, Comparison(question, all_totals), pack)


def _words(values: dict[str, str]) -> str:
    return "; ".join(f"{key}={value}" for key, value in values.items())

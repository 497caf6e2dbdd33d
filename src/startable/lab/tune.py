"""Searches content values for those that meet some targets, and checks the winner on fresh deals.

Every candidate plays the same deals, so they differ by their values more than by luck. The winner's own
figures are still biased, since it was picked as the best, so only those of the check are reported.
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
from startable.lab import phrases, setups
from startable.lab.differences import Comparison
from startable.lab.running.session import EveryGameCrashed, Session
from startable.lab.setups import Setup
from startable.lab.spec import Study
from startable.lab.stats.estimates import MIN_DEALS, RISK, Estimate
from startable.lab.stats.findings import Finding, players_of
from startable.lab.stats.totals import Totals
from startable.lab.targets import Target, read_targets
from startable.lab.variants import BASELINE, ComparisonPlan, Variant

MAX_PARAMETERS = 12
MAX_TRIALS = 1000
_MAX_VALUES = 10_000
_ASKS_PER_TRIAL = 10
"""A limit on proposals. The sampler may repeat values, which costs no games."""

CHECK_HEADERS = ("Target", "Before", "After", "Interval", "Met")

Values = tuple[str, ...]
Verdict = Literal["met", "missed", "not established"]


@dataclass(frozen=True)
class Parameter:
    """A content key that is varied."""

    key: str
    values: list[str]
    present: str
    ordered: bool
    """Whether the values are whole numbers in rising order, so that neighbours give similar games."""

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
        """The cells of a row under `CHECK_HEADERS`."""
        is_share = self.target.is_share
        before, _ = phrases.level_and_span(self.before, is_share)
        met = {"met": "yes", "missed": "no", "not established": "unsure"}[self.verdict]
        return [str(self.target), before, *phrases.level_and_span(self.after, is_share), met]


@dataclass(frozen=True)
class Tuning:
    params: list[Parameter]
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
        run = self.comparison.plan.variants[1].run
        values = listed(f"{param.key}={self.best.values[param.key]} (was {param.present})" for param in self.params)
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
        headline = f"The best found is {values}. That it meets the target is not established."
        return Finding("not established", headline, detail)


def _is_whole(text: str) -> bool:
    return text.removeprefix("-").isdecimal() and len(text) < 20


def read_parameters(setup: Setup, texts: Sequence[str]) -> list[Parameter]:
    if len(texts) > MAX_PARAMETERS:
        raise BadInput(f"At most {MAX_PARAMETERS} values can be varied at once.")
    params, content = {}, setup.content()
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
        present = value if isinstance(value, str) else tomlkit.item(value).as_string()
        params[key] = Parameter(key, values, present, ordered)
    return list(params.values())


class Search:
    def __init__(self, setup: Setup, vary: Sequence[str], targets: Sequence[str], games: int, seed: int) -> None:
        extras.require("lab", "tune", "optuna")
        self._setup = setup
        self._baseline = setup.run(games, seed)
        self._params = read_parameters(setup, vary)
        self._target_specs = read_targets(self._baseline, targets)
        self._tried: dict[Values, Trial] = {}

    def tune(self, session: Session, trials: int, check_games: int, tolerance: float) -> Tuning:
        baseline = self._baseline
        trials = min(trials, math.prod(len(param.values) for param in self._params))
        present = tuple(param.present for param in self._params)
        offered = all(param.present in param.values for param in self._params)
        session.expected = baseline.games * (trials + (not offered)) + 2 * check_games
        (totals,) = session.play(Study((baseline,), tracked=True, is_trial=True))
        targets = [spec.resolve(totals, tolerance) for spec in self._target_specs]
        self._warn_of_precision(session, targets, totals, check_games)
        known = {present: self._score(present, targets, totals)}
        for values in islice(self._proposals(trials), trials):
            self._tried[values] = trial = known.get(values) or self._try(session, values, targets)
            outcome = trial.problem or f"off by {math.sqrt(trial.loss or 0):.2f} tolerances"
            session.listener.say(f"Trial {len(self._tried)} of {trials}: {_words(trial.values)}: {outcome}")
        playable = [trial for trial in self._tried.values() if trial.loss is not None]
        if not playable:
            raise StartableError(f"None of the values can be played. {next(iter(self._tried.values())).problem}")
        best = min(playable, key=lambda t: (t.loss, sum(param.distance(t.values[param.key]) for param in self._params)))
        return self._check(session, best, targets, check_games)

    def _warn_of_precision(self, session: Session, targets: list[Target], totals: Totals, check_games: int) -> None:
        estimates = [(target, e) for target in targets if (e := totals.estimate(target.measure, RISK / len(targets)))]
        if estimates:
            target, estimate = max(estimates, key=lambda p: (p[1].high - p[1].low) / (p[0].high - p[0].low))
            margin = (estimate.high - estimate.low) / 2
            checked = margin * math.sqrt(totals.games / check_games)
            tolerance = (target.high - target.low) / 2
            advice = " With trials so coarse, luck may pick the winner: raise --games." * (margin > tolerance)
            advice += " The check cannot show that the target is met: raise --check-games." * (checked > tolerance)
            session.listener.say(
                f"A trial gives {target.measure} to within about {phrases.gap(margin, target.is_share)}, "
                f"and the check to within {phrases.gap(checked, target.is_share)}.{advice}"
            )

    def _proposals(self, trials: int) -> Iterator[Values]:
        """Yields values not yet tried. The caller puts each one's trial in `_tried` before asking for the next."""
        import optuna

        optuna.logging.set_verbosity(optuna.logging.ERROR)
        seed = derive_seed(self._baseline.seed, "search") % 2**32
        sampler: optuna.samplers.BaseSampler
        with warnings.catch_warnings(action="ignore", category=optuna.exceptions.ExperimentalWarning):
            if trials == math.prod(len(param.values) for param in self._params):
                sampler = optuna.samplers.GridSampler({p.key: range(len(p.values)) for p in self._params}, seed=seed)
            else:
                sampler = optuna.samplers.TPESampler(n_startup_trials=max(4, trials // 3), seed=seed, multivariate=True)
        study = optuna.create_study(sampler=sampler)
        for _ in range(trials * _ASKS_PER_TRIAL):
            asked = study.ask()
            values = tuple(
                param.values[
                    asked.suggest_int(param.key, 0, len(param.values) - 1)
                    if param.ordered
                    else asked.suggest_categorical(param.key, range(len(param.values)))
                ]
                for param in self._params
            )
            if values not in self._tried:
                yield values
            loss = self._tried[values].loss
            study.tell(asked, math.inf if loss is None else loss)

    def _with(self, values: Values) -> Setup:
        setup = self._setup
        for param, value in zip(self._params, values, strict=True):
            setup = setup.with_setting(param.key, value)
        return setup

    def _named(self, values: Values) -> dict[str, str]:
        return {param.key: value for param, value in zip(self._params, values, strict=True)}

    def _try(self, session: Session, values: Values, targets: list[Target]) -> Trial:
        try:
            run = self._with(values).run(self._baseline.games, self._baseline.seed)
        except BadInput as error:
            session.expected -= self._baseline.games
            return Trial(self._named(values), None, re.sub(r"^--set \S+: ", "", str(error)))  # nobody typed that flag
        try:
            (totals,) = session.play(Study((run,), tracked=True, is_trial=True))
        except EveryGameCrashed as error:
            return Trial(self._named(values), None, str(error))
        return self._score(values, targets, totals)

    def _score(self, values: Values, targets: list[Target], totals: Totals) -> Trial:
        if totals.crashed:
            return Trial(self._named(values), None, f"A game crashed. {totals.crashes[0].error}")
        if missing := [target.measure for target in targets if target.measure not in totals.sums]:
            return Trial(self._named(values), None, f"{missing[0]} never came up.")
        misses = [target.miss(totals.sums[target.measure].mean) for target in targets]
        return Trial(self._named(values), sum(miss**2 for miss in misses) / len(misses))

    def _check(self, session: Session, best: Trial, targets: list[Target], games: int) -> Tuning:
        tuned, seed = self._with(tuple(best.values.values())), derive_seed(self._baseline.seed, "check")
        variants = [
            Variant(BASELINE, self._setup.run(games, seed)),
            Variant(_words(best.values), tuned.run(games, seed)),
        ]
        plan = ComparisonPlan(variants, also=[target.measure for target in targets])
        before, after = all_totals = session.play(plan.study())
        checks = []
        for target in targets:
            found = after.estimate(target.measure, RISK / len(targets))
            verdict: Verdict = "not established"
            if found is not None and not after.crashed and after.sums[target.measure].deals >= MIN_DEALS:
                if target.low <= found.low and found.high <= target.high:
                    verdict = "met"
                elif found.high < target.low or target.high < found.low:
                    verdict = "missed"
            checks.append(Check(target, before.estimate(target.measure, RISK / len(targets)), found, verdict))
        notes = [f"# Tuned with {players_of(variants[1].run)}, and checked on {after.games:,} fresh games."]
        for check in checks:
            reached = phrases.level(check.after.mean, check.target.is_share) if check.after else "unknown"
            notes.append(f"# {check.target.measure} is {reached}, for a target of {check.target}: {check.verdict}.")
        heading = "\n".join(" ".join(note.split()) for note in notes)
        pack = f"{heading}\n{packs.write_pack(tuned.title, tuned.packs)}"
        return Tuning(self._params, list(self._tried.values()), best, checks, Comparison(plan, all_totals), pack)


def _words(values: dict[str, str]) -> str:
    return "; ".join(f"{key}={value}" for key, value in values.items())

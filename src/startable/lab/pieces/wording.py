"""Puts the verdicts on pieces into words."""

from collections.abc import Sequence
from typing import get_args

from startable.engine.packs.keys import is_within
from startable.kit.drawing.phrases import capital, counted, percent
from startable.lab import phrases
from startable.lab.differences import Difference
from startable.lab.pieces.plan import PiecePlan
from startable.lab.pieces.verdicts import Verdict, Word
from startable.lab.stats.estimates import MIN_DEALS
from startable.lab.stats.findings import Finding, Tone, crash_warning, players_of, some

_FAR = 0.1
"""A piece is far stronger or weaker if even the near end of its interval is this much of a win rate."""
_SELDOM = 0.1
_TOO_FEW = f"It takes at least {MIN_DEALS} deals to tell, and hundreds for any but the grossest difference."


def in_order(verdicts: Sequence[Verdict]) -> list[Verdict]:
    return sorted(verdicts, key=lambda verdict: get_args(Word).index(verdict.word))


def findings(verdicts: Sequence[Verdict], plan: PiecePlan) -> list[Finding]:
    found: list[Finding] = []
    unjudged: dict[str, list[str]] = {}
    for verdict in in_order(verdicts):
        question, name = verdict.question, verdict.question.name
        if verdict.word == "not judged":
            unjudged.setdefault(question.experiment.problem, []).append(name)
            continue
        if question.study:
            found += [crash_warning(totals, f" in the test of {name}") for totals in verdict.totals if totals.crashed]
        found.append(_Words(verdict).finding())
    for problem, names in unjudged.items():
        found.append(Finding("warning", f"{some(names)} {'were' if names[1:] else 'was'} not judged.", problem))
    if names := list(dict.fromkeys(plan.reworded)):
        headline = f"{some(names)} changed only in name, wording or picture."
        found.append(Finding("observed", headline, "That makes no difference to a bot."))
    if found and (names := list(dict.fromkeys(plan.others))):
        detail = "These cannot be tried one at a time, so they count only in the figures for the whole game."
        found.append(Finding("observed", f"Also changed: {some(names)}.", detail))
    return found


class _Words:
    def __init__(self, verdict: Verdict) -> None:
        self._verdict = verdict
        self._name = verdict.question.name
        self._experiment = verdict.question.experiment
        self._subject = self._experiment.subject
        self._run = self._experiment.runs[-1]
        self._labels = self._experiment.measures

    def finding(self) -> Finding:
        verdict, word, key = self._verdict, self._verdict.word, self._subject.key
        if word == "never used":
            detail = (
                f"It was in {counted(verdict.games, 'game')} of {players_of(self._run)}. Either its moment never "
                "comes, or the bot sees no worth in it, so these games cannot judge it."
            )
            return Finding("warning", f"{self._name} was never used.", detail, key)
        if word == "used":
            detail = f"Other content needs it, so it is judged only as a part of that. {self._evidence()}"
            return Finding("observed", f"{self._name} came into play.", detail, key)
        tone: Tone = "established" if verdict.established else "not established"
        if not verdict.differences:
            return Finding(tone, f"{self._claim()}.", f"{_TOO_FEW} {self._evidence()}", key)
        chief, *rest = sorted(verdict.differences, key=self._prominence, reverse=True)
        headline = f"{self._claim()}: {self._figures(chief)}{self._in_contrast()}."
        sentences = [self._doubt(chief)]
        for heading, established in (("Also established", True), ("Not established", False)):
            if others := [self._figures(d) for d in rest if d.established == established and chief.established]:
                sentences.append(f"{heading}: {'; '.join(others)}.")
        return Finding(tone, headline, " ".join([*sentences, self._evidence()]), key)

    def _prominence(self, difference: Difference) -> tuple[bool, float]:
        """The headline gives the first measure, unless only others are established. Then it gives the largest."""
        if self._verdict.word != "different":
            return difference is self._verdict.differences[0], 0
        scale = 1 if difference.is_share else max(abs(difference.before), abs(difference.after)) or 1
        return difference.established, abs(difference.difference.mean) / scale

    def _claim(self) -> str:
        name, word, experiment = self._name, self._verdict.word, self._experiment
        other = {"before": "before", "average": f"the average {self._subject.kind}"}.get(
            experiment.against, experiment.other
        )
        if word in ("stronger", "weaker"):
            allowed = self._verdict.differences[0].allowed
            far = "far " * (allowed is not None and min(abs(allowed.low), abs(allowed.high)) >= _FAR)
            return f"{name} is {far}{word} than {other}" if other else f"{name} makes its side {far}{word}"
        if word in ("easier", "harder"):
            return (
                f"{name} is {word} than {other}"
                if self._subject.scope == "setting"
                else f"{name} makes the game {word}"
            )
        if word == "different":
            return f"{name} changes how games go"
        if word == "even":
            return f"{name} makes little difference"
        return f"{name} is not clearly stronger or weaker" if self._subject.is_held else f"{name} has no clear effect"

    def _figures(self, difference: Difference) -> str:
        after, before = (phrases.level(value, difference.is_share) for value in (difference.after, difference.before))
        what = "its side wins" if self._subject.is_held else phrases.uncapitalized(self._labels[difference.measure])
        if self._experiment.against == "average":
            return f"{what} {after}, where {before} is fair"
        return f"{what} {after}, against {before}"

    def _in_contrast(self) -> str:
        """What the second figure is for, unless the claim has named it."""
        against, other = self._experiment.against, self._experiment.other
        if self._claim().endswith(f" than {other or 'before'}") or against == "average":
            return ""
        return {"before": " before the change", "nothing": " without it"}.get(against, f" with {other}")

    def _doubt(self, difference: Difference) -> str:
        if difference.allowed is None:
            return _TOO_FEW
        if difference.identical:
            return "That was the same on every deal."
        doubt = f"Allowing for chance, the difference is {phrases.change(difference.allowed, difference.is_share)}."
        return doubt + " More games would narrow that." * (self._verdict.word == "unclear")

    def _evidence(self) -> str:
        verdict, subject = self._verdict, self._subject
        text = f"{capital(players_of(self._run))} played {counted(verdict.games, 'game')} with this {subject.kind}"
        if verdict.used < verdict.games:
            text += f", and it was used in {percent(verdict.used / verdict.games)} of them"
        text += ". That is too seldom to show its full worth." if verdict.used < _SELDOM * verdict.games else "."
        parts = [usable for usable in self._run.analysis.usables() if is_within(usable.key, subject.key)]
        idle = [usable.name for usable in parts if not verdict.games_using(usable.key)]
        return text + f" Never used: {some(idle)}." * bool(idle)

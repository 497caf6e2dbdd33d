"""Puts the verdicts on pieces into words."""

from collections.abc import Sequence
from typing import get_args

from startable.engine.packs.keys import is_within
from startable.kit.drawing.phrases import capital, counted, listed, percent
from startable.lab import phrases
from startable.lab.differences import Difference
from startable.lab.pieces.plan import PiecePlan
from startable.lab.pieces.verdicts import Verdict, Word
from startable.lab.stats.estimates import MIN_DEALS
from startable.lab.stats.findings import Finding, Tone, crash_warning, players_of, some

_FAR = 0.1
"""A piece is far stronger or weaker if even the near end of its interval is this much of a win rate."""
_SELDOM = 0.1


def in_order(verdicts: Sequence[Verdict]) -> list[Verdict]:
    return sorted(verdicts, key=lambda verdict: get_args(Word).index(verdict.word))


def findings(verdicts: Sequence[Verdict], plan: PiecePlan, labels: Sequence[str]) -> list[Finding]:
    """`labels` name the variants, if there are several to tell apart."""
    found: list[Finding] = []
    unjudged: dict[str, list[str]] = {}
    for verdict in in_order(verdicts):
        question = verdict.question
        name = question.experiment.subject.name
        if labels and question.variant:
            name += f" ({labels[question.variant]})"
        if verdict.word == "not judged":
            unjudged.setdefault(question.experiment.problem, []).append(name)
            continue
        if question.study:
            found += [crash_warning(totals, f" in the test of {name}") for totals in verdict.totals if totals.crashed]
        found.append(_Words(verdict, name).finding())
    for problem, names in unjudged.items():
        found.append(Finding("warning", f"{some(names)} {'were' if names[1:] else 'was'} not judged.", problem))
    if names := list(dict.fromkeys(plan.reworded)):
        headline = f"{some(names)} changed only in name, wording or picture."
        found.append(Finding("observed", headline, "That makes no difference to a bot."))
    if found and (names := list(dict.fromkeys(plan.others))):
        detail = "These cannot be tried one at a time, so they count only in the figures for the whole game."
        found.append(Finding("observed", f"Also changed: {some(names)}.", detail))
    return found


def set_against(verdict: Verdict) -> str:
    """It completes "stronger than ..."."""
    experiment = verdict.question.experiment
    return {
        "before": "before",
        "nothing": "what its side has without it" if experiment.subject.is_held else "the game without it",
        "other": experiment.other,
        "average": f"the average {experiment.subject.kind}",
        "": "",
    }[experiment.against]


class _Words:
    def __init__(self, verdict: Verdict, name: str) -> None:
        self._verdict = verdict
        self._name = name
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
        shown = verdict.established or verdict.differences[:1]
        figures = f": {'; '.join(map(self._figures, shown))}" if shown else ""
        headline = f"{self._claim()}{figures}."
        tone: Tone = "established" if verdict.established else "not established"
        return Finding(tone, headline, f"{self._doubt(shown)} {self._evidence()}", key)

    def _claim(self) -> str:
        name, word, against = self._name, self._verdict.word, set_against(self._verdict)
        alone = self._experiment.against == "nothing"
        if word in ("stronger", "weaker"):
            allowed = self._verdict.differences[0].allowed
            far = "far " * (allowed is not None and min(abs(allowed.low), abs(allowed.high)) >= _FAR)
            return f"{name} makes its side {far}{word}" if alone else f"{name} is {far}{word} than {against}"
        if word in ("easier", "harder"):
            if self._subject.scope == "setting":
                return f"{name} is {word} than {against}"
            return f"{name} makes the game {word}" if alone else f"The game is {word} with {name} than {self._other()}"
        if word == "different":
            return f"{name} changes how games go"
        if word == "even":
            return f"{name} makes little difference" if alone else f"{name} plays much like {against}"
        return f"{name} shows no clear {'edge' if self._subject.is_held else 'effect'}"

    def _other(self) -> str:
        against = self._experiment.against
        return (
            "before"
            if against == "before"
            else f"with {self._experiment.other}"
            if against == "other"
            else "without it"
        )

    def _figures(self, difference: Difference) -> str:
        after, before = (phrases.level(value, difference.is_share) for value in (difference.after, difference.before))
        what = "its side wins" if self._subject.is_held else phrases.uncapitalized(self._labels[difference.measure])
        if self._experiment.against == "average":
            return f"{what} {after}, where {before} is fair"
        return f"{what} {after}, against {before} {self._other()}"

    def _doubt(self, shown: Sequence[Difference]) -> str:
        if not shown or shown[0].allowed is None:
            return f"It takes at least {MIN_DEALS} deals to tell, and hundreds for any but the grossest difference."
        if all(difference.identical for difference in self._verdict.differences):
            return "The result was the same on every deal."
        changes = listed(phrases.change(d.allowed, d.is_share) for d in shown if d.allowed)
        doubt = f"Allowing for chance, the {'differences are' if shown[1:] else 'difference is'} {changes}."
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

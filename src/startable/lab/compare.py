"""Variants of a game on the same deals, each against the first.

What is compared is settled before any game is played. The main measures share 4 of the 5 points of risk and
all the others the last, by Bonferroni's rule, so that a broad look costs the main question little.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from startable.engine import packs
from startable.engine.errors import BadInput, quote
from startable.engine.insight import Usable
from startable.engine.packs.keys import tree_of
from startable.kit.drawing.phrases import capital, counted, listed
from startable.lab import measures, phrases, setups
from startable.lab.estimates import FEWEST_DEALS, RISK, Estimate, detectable
from startable.lab.findings import Finding, crash_warning, players_of, too_few
from startable.lab.run import Run, Study
from startable.lab.setups import Setup
from startable.lab.totals import Totals

MOST_VARIANTS = 20
BASELINE = "baseline"
HEADS = ("Before", "After", "Change", "Interval", "Established")
_RISK_FOR_OTHERS = 0.01
_MOST_PIECES = 4


@dataclass(frozen=True)
class Variant:
    label: str
    run: Run


@dataclass(frozen=True)
class Difference:
    """A variant's figure less the first variant's."""

    variant: int
    measure: str
    main: bool
    is_share: bool
    before: float
    after: float
    difference: Estimate
    """With a 95% interval."""
    allowed: Estimate | None
    """With the interval that allows for every comparison. None with too few deals."""
    established: bool
    detectable: float
    identical: bool

    def figures(self) -> tuple[str, ...]:
        """For a table under `HEADS`. The interval is the one that allows for every comparison."""
        levels = phrases.level(self.before, self.is_share), phrases.level(self.after, self.is_share)
        interval = phrases.signed_span(self.allowed, self.is_share) if self.allowed else "too few deals"
        return (
            *levels,
            phrases.signed(self.difference.mean, self.is_share),
            interval,
            "yes" if self.established else "no",
        )


class Question:
    def __init__(
        self,
        variants: Sequence[Variant],
        asked: Sequence[str] = (),
        swept: Sequence[str] = (),
        also: Sequence[str] = (),
    ) -> None:
        """If measures are `asked` for, no others are compared; those in `also` join the main ones.

        `swept` has the labels of a sweep's variants in the order given, in which the first may be anywhere.
        """
        first = variants[0].run
        self.variants = [
            Variant(v.label, replace(v.run, games=first.deals * v.run.rotations, seed=first.seed)) for v in variants
        ]
        self.swept = swept
        self.labels = self._shared_measures()
        if asked:
            self.main = list(dict.fromkeys(measures.look_up(first, name) for name in asked))
            for name in self.main:
                if name not in self.labels:
                    raise BadInput(f"{name} does not mean the same in every variant, so it cannot be compared.")
        else:
            wanted = [*also, *measures.headlines(first), *self._about_the_changes()]
            self.main = [name for name in dict.fromkeys(wanted) if name in self.labels] or [measures.ACTIONS]
        self.others = [] if asked else [name for name in self.labels if name not in self.main]

    @property
    def comparisons(self) -> int:
        return (len(self.main) + len(self.others)) * (len(self.variants) - 1)

    def study(self, rows: bool = False) -> Study:
        return Study(tuple(variant.run for variant in self.variants), watched=True, rows=rows)

    def risk(self, measure: str) -> float:
        rivals = len(self.variants) - 1
        if measure in self.main:
            return (RISK - _RISK_FOR_OTHERS * bool(self.others)) / (len(self.main) * rivals)
        return _RISK_FOR_OTHERS / (len(self.others) * rivals)

    def forecast(self, all_totals: list[Totals], part: float) -> str:
        sizes = []
        for name in self.main:
            contrasts = [t.against_first[name] for t in all_totals[1:] if name in t.against_first]
            if contrasts := [contrast for contrast in contrasts if contrast.deals >= 2]:
                size = detectable(max(contrast.error for contrast in contrasts) * math.sqrt(part), self.risk(name))
                sizes.append(f"{phrases.gap(size, contrasts[0].first.is_share)} in {name}")
        whole = f"With {counted(self.variants[0].run.deals, 'deal')}, this run"
        return f"{whole} can see a difference of about {listed(sizes)}." if sizes else f"{whole} may see too little."

    def pieces(self, variant: int) -> list[Usable]:
        """The counted content that this variant changes."""
        first, other = self.variants[0].run, self.variants[variant].run
        before, after = (
            {(change.key, str(change)) for change in packs.changes(run.game._title, run.game._content)}
            for run in (first, other)
        )
        usables = {usable.key: usable for run in (other, first) for usable in run.insight.usables()}
        keys = []
        for changed in sorted({key for key, _ in before ^ after}):
            owners = [key for key in usables if f"{changed}.".startswith(f"{key}.")]
            keys += [max(owners, key=len)] if owners else []
        return [usables[key] for key in dict.fromkeys(keys)]

    def _about_the_changes(self) -> list[str]:
        first = self.variants[0].run
        keys = {f"{piece.key}." for variant in range(1, len(self.variants)) for piece in self.pieces(variant)}
        roles = [role for roles in first.insight.role_sets() for role in roles.roles if role.piece]
        return [measures.of_role(first, role.id) for role in roles if any(k.startswith(f"{role.piece}.") for k in keys)]

    def _shared_measures(self) -> dict[str, str]:
        runs = [variant.run for variant in self.variants]
        catalogs = [measures.catalog(run) for run in runs]
        labels = {name: label for name, label in catalogs[0].items() if all(name in other for other in catalogs)}
        if len({run.game.players for run in runs}) > 1 and any(run.has_rivals for run in runs):
            # A fair share of the wins depends on the number of players, so a change in one would mean nothing.
            labels = {
                name: label for name, label in labels.items() if "win_rate" not in name and name not in measures.LEADS
            }
        for name, label in labels.items():
            if name.startswith("bot.") and any(other[name] != label for other in catalogs):
                labels[name] = f"{label.partition(' of ')[0]} of the bot in place {name.split('.')[1]}"
        return labels


def between(setup: Setup, changes: Sequence[str], games: int, seed: int, asked: Sequence[str] = ()) -> Question:
    if len(changes) >= MOST_VARIANTS:
        raise BadInput(f"A comparison has at most {MOST_VARIANTS} variants.")
    baseline = setup.run(games, seed)
    setup = replace(setup, players=baseline.game.players)
    variants = [Variant(text.strip(), setup.varied(text).run(games, seed)) for text in dict.fromkeys(changes)]
    for variant in variants:
        if _same(variant.run, baseline):
            raise BadInput(f"--vs {quote(variant.label)} changes nothing: the baseline already has that.")
    return Question([Variant(BASELINE, baseline), *variants], asked)


def sweep(setup: Setup, text: str, games: int, seed: int, asked: Sequence[str] = ()) -> Question:
    """The value that the game has now is the baseline if it is among those given, or else the first."""
    key, given = setups.pair("--sweep", text)
    values = setups.values_of(given, MOST_VARIANTS)
    if len(values) < 2:
        raise BadInput(f"--sweep needs two values or more, as in {key}=1,2,3.")
    present = setup.run(games, seed)
    setup = replace(setup, players=present.game.players)
    variants = [Variant(f"{key}={value}", setup.changed(key, value).run(games, seed)) for value in values]
    order = [variant.label for variant in variants]
    return Question(sorted(variants, key=lambda variant: not _same(variant.run, present)), asked, order)


def _same(one: Run, other: Run) -> bool:
    def facts(run: Run) -> tuple[object, ...]:
        return run.bots, run.game.players, run.game.options, _unsourced(tree_of(run.game._content))

    return facts(one) == facts(other)


def _unsourced(value: object) -> object:
    """A pack marks what it sets as its own, even where the value stays."""
    if not isinstance(value, dict):
        return value
    return {key: _unsourced(item) for key, item in value.items() if not key.endswith("source")}


class Comparison:
    def __init__(self, question: Question, all_totals: list[Totals]) -> None:
        self.question = question
        self.totals = all_totals
        self.differences = [
            difference
            for measure in (*question.main, *question.others)
            for variant in range(1, len(all_totals))
            if (difference := self._difference(variant, measure))
        ]

    def _difference(self, variant: int, measure: str) -> Difference | None:
        contrast = self.totals[variant].against_first.get(measure)
        if contrast is None or (difference := contrast.estimate()) is None:
            return None
        risk = self.question.risk(measure)
        allowed = contrast.estimate(risk) if contrast.deals >= FEWEST_DEALS else None
        return Difference(
            variant=variant,
            measure=measure,
            main=measure in self.question.main,
            is_share=contrast.first.is_share,
            before=contrast.first.mean,
            after=contrast.second.mean,
            difference=difference,
            allowed=allowed,
            established=allowed is not None and allowed.excludes(0),
            detectable=detectable(contrast.error, risk),
            identical=not contrast.differing,
        )

    def findings(self) -> list[Finding]:
        question = self.question
        found = [
            crash_warning(totals, f" with {variant.label}")
            for variant, totals in zip(question.variants, self.totals, strict=True)
            if totals.crashed
        ]
        if question.variants[0].run.deals < FEWEST_DEALS:
            return [*found, too_few(question.variants[0].run.deals)]
        for variant in range(1, len(self.totals)):
            if idle := [piece.name for piece in question.pieces(variant) if self._uses(variant, piece) == (0, 0)]:
                was, its = ("was", "its") if len(idle) == 1 else ("were", "their")
                headline = f"{listed(idle)}, which {question.variants[variant].label} changes, {was} never used."
                detail = f"So this run cannot tell {its} worth. {self._who([variant])}"
                found.append(Finding("warning", headline, detail))
        found += [self._on(d) for d in self.differences if d.main and d.established]
        for variant in range(1, len(self.totals)):
            if moved := [d for d in self.differences if d.variant == variant and d.established and not d.main]:
                found.append(self._on_others(variant, moved))
        return found + [finding for measure in question.main if (finding := self._on_the_open(measure))]

    def _uses(self, variant: int, piece: Usable) -> tuple[int, int]:
        return self.totals[0].table("uses")[piece.key], self.totals[variant].table("uses")[piece.key]

    def _who(self, variants: Sequence[int]) -> str:
        question = self.question
        first = question.variants[0].run
        others = list(dict.fromkeys(players_of(question.variants[variant].run) for variant in variants))
        deals = counted(first.deals, "deal")
        if others == [players_of(first)]:
            text = f"{capital(players_of(first))} played the same {deals} each way"
        else:
            text = f"{capital(players_of(first))} played {deals}, and {listed(others)} the same ones"
        pieces = list(dict.fromkeys(piece for variant in variants for piece in question.pieces(variant)))
        uses = [
            f"{piece.name} {counted(self._uses(0, piece)[0], 'time')} before and "
            f"{listed(f'{self._uses(variant, piece)[1]:,}' for variant in variants)} after"
            for piece in pieces[:_MOST_PIECES]
        ]
        more = f"; {len(pieces) - _MOST_PIECES} more pieces changed too" * (len(pieces) > _MOST_PIECES)
        return f"{text}, and used {'; '.join(uses)}{more}." if uses else f"{text}."

    def _shift(self, d: Difference) -> str:
        return f"from {phrases.level(d.before, d.is_share)} to {phrases.level(d.after, d.is_share)}"

    def _against(self, variant: int) -> str:
        first, label = self.question.variants[0].label, self.question.variants[variant].label
        return label if first == BASELINE else f"{label} rather than {first.partition('=')[2]}"

    def _on(self, d: Difference) -> Finding:
        assert d.allowed is not None
        way = "up" if d.after > d.before else "down"
        headline = f"{self.question.labels[d.measure]}: {way} {self._shift(d)} with {self._against(d.variant)}."
        count = self.question.comparisons
        allowing = f"Allowing for {count} comparisons" if count > 1 else "With 95% confidence"
        detail = f"{allowing}, the difference is {phrases.change(d.allowed, d.is_share)}. {self._who([d.variant])}"
        return Finding("established", headline, detail, d.measure)

    def _on_others(self, variant: int, moved: list[Difference]) -> Finding:
        headline = f"{capital(counted(len(moved), 'lesser measure'))} moved with {self._against(variant)}."
        shifts = "; ".join(f"{self.question.labels[d.measure]}, {self._shift(d)}" for d in moved[: 2 * _MOST_PIECES])
        more = f"; and {len(moved) - 2 * _MOST_PIECES} more" * (len(moved) > 2 * _MOST_PIECES)
        return Finding("established", headline, f"{shifts}{more}. {self._who([variant])}")

    def _on_the_open(self, measure: str) -> Finding | None:
        question = self.question
        known = {d.variant: d for d in self.differences if d.measure == measure}
        variants = [v for v in range(1, len(self.totals)) if v not in known or not known[v].established]
        if not variants:
            return None
        labels = listed((question.variants[variant].label for variant in variants), "or")
        headline = f"{question.labels[measure]}: no difference is established with {labels}."
        seen = [known[variant] for variant in variants if variant in known and known[variant].allowed]
        if not seen:
            detail = f"It came up in fewer than {FEWEST_DEALS} deals."
        elif all(d.identical for d in seen):
            detail = "It was the same on every deal."
        else:
            d = max(seen, key=lambda d: abs(d.difference.mean))
            assert d.allowed is not None
            detail = (
                f"The {'largest ' * (len(seen) > 1)}difference seen is {phrases.change(d.allowed, d.is_share)}. "
                f"That is no proof of none: the run could miss one below {phrases.gap(d.detectable, d.is_share)}."
            )
        return Finding("not established", headline, f"{detail} {self._who(variants)}", measure)

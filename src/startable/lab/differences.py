"""The result of a `ComparisonPlan`: each variant against the first, in figures and in words."""

from collections.abc import Sequence
from dataclasses import dataclass

from startable.engine.hooks.analysis import Usable
from startable.engine.packs.keys import is_within
from startable.kit.drawing.phrases import capital, counted, listed
from startable.lab import phrases
from startable.lab.stats import stopping
from startable.lab.stats.estimates import MIN_DEALS, Contrast, Estimate, detectable
from startable.lab.stats.findings import Finding, crash_warning, players_of, too_few
from startable.lab.stats.totals import Totals
from startable.lab.variants import BASELINE, ComparisonPlan

HEADERS = ("Before", "After", "Change", "Interval", "Established")
_MAX_PIECES = 4


@dataclass(frozen=True)
class Difference:
    """One measure in a variant, minus the same in the first variant. The fields are keys of `compare --json`."""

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

    @property
    def negligible(self) -> bool:
        return self.allowed is not None and stopping.is_negligible(self.allowed, self.before, self.is_share)

    @property
    def settled(self) -> bool:
        return stopping.is_settled(self.allowed, self.before, self.is_share)

    def figures(self) -> tuple[str, ...]:
        """The cells of a row under `HEADERS`. The interval is the one that allows for every comparison."""
        levels = phrases.level(self.before, self.is_share), phrases.level(self.after, self.is_share)
        interval = phrases.signed_span(self.allowed, self.is_share) if self.allowed else "too few deals"
        change = phrases.signed(self.difference.mean, self.is_share)
        return *levels, change, interval, "yes" if self.established else "no"


def difference_of(contrast: Contrast | None, variant: int, measure: str, main: bool, risk: float) -> Difference | None:
    if contrast is None or (difference := contrast.estimate()) is None:
        return None
    allowed = contrast.estimate(risk) if contrast.deals >= MIN_DEALS else None
    return Difference(
        variant=variant,
        measure=measure,
        main=main,
        is_share=contrast.first.is_share,
        before=contrast.first.mean,
        after=contrast.second.mean,
        difference=difference,
        allowed=allowed,
        established=allowed is not None and allowed.excludes(0),
        detectable=detectable(contrast.error, risk),
        identical=not contrast.differing,
    )


class Comparison:
    def __init__(self, plan: ComparisonPlan, all_totals: list[Totals]) -> None:
        self.plan = plan
        self.totals = all_totals
        self.deals = -(-all_totals[0].dealt // plan.variants[0].run.rotations)
        """Those that were played."""
        share = plan.study().share_of_risk(all_totals[0].dealt)
        found = (
            difference_of(totals.against_first.get(name), variant, name, name in plan.main, share * plan.risk(name))
            for name in (*plan.main, *plan.others)
            for variant, totals in enumerate(all_totals[1:], 1)
        )
        self.differences = [difference for difference in found if difference]

    @property
    def is_known(self) -> bool:
        """Whether it is known, of every main difference, if it is large enough to matter."""
        settled = sum(difference.main and difference.settled for difference in self.differences)
        return self.is_untouched or settled == len(self.plan.main) * (len(self.totals) - 1)

    @property
    def is_untouched(self) -> bool:
        """Whether only pieces changed, and no game did. Their own games then tell more than further ones here."""
        only_pieces = bool(self.plan.judged) and not self.plan.changes_more
        return only_pieces and bool(self.differences) and all(d.identical for d in self.differences)

    def findings(self) -> list[Finding]:
        plan = self.plan
        found = [
            crash_warning(totals, f" with {variant.name}")
            for variant, totals in zip(plan.variants, self.totals, strict=True)
            if totals.crashed
        ]
        if self.deals < MIN_DEALS:
            return [*found, too_few(self.deals)]
        if self.is_untouched:
            headline = f"In the usual set-up, each of {counted(self.deals, 'deal')} went just as before."
            detail = "The changed pieces were not in it, or the bots did not use them. Only their own games count."
            return [*found, Finding("observed", headline, detail)]
        for variant in range(1, len(self.totals)):
            unjudged = [p for p in plan.pieces(variant) if not any(is_within(p.key, key) for key in plan.judged)]
            if idle := [piece.name for piece in unjudged if self._uses(variant, piece) == (0, 0)]:
                was, its = ("was", "its") if len(idle) == 1 else ("were", "their")
                headline = f"{listed(idle)}, which {plan.variants[variant].name} changes, {was} never used."
                detail = f"So this run cannot tell {its} worth. {self._evidence([variant])}"
                found.append(Finding("warning", headline, detail))
        found += [self._on(d) for d in self.differences if d.main and d.established]
        for variant in range(1, len(self.totals)):
            if moved := [d for d in self.differences if d.variant == variant and d.established and not d.main]:
                found.append(self._on_others(variant, moved))
        unestablished = [finding for measure in plan.main if (finding := self._on_unestablished(measure))]
        return found + ([self._in_brief(unestablished)] if plan.judged and unestablished[1:] else unestablished)

    def _in_brief(self, unestablished: Sequence[Finding]) -> Finding:
        """One finding for several, so that they do not bury the verdicts on pieces."""
        what = listed((phrases.uncapitalized(self.plan.labels[finding.about]) for finding in unestablished), "or")
        detail = (
            f"That is over {counted(self.deals, 'deal')} in the usual set-up, where bots pick for themselves and a "
            "piece may be on either side or on none. It is no proof of no change."
        )
        return Finding("not established", f"For the game as a whole, no change is established in {what}.", detail)

    def _uses(self, variant: int, piece: Usable) -> tuple[int, int]:
        return self.totals[0].table("uses")[piece.key], self.totals[variant].table("uses")[piece.key]

    def _evidence(self, variants: Sequence[int]) -> str:
        plan = self.plan
        first = plan.variants[0].run
        others = list(dict.fromkeys(players_of(plan.variants[variant].run) for variant in variants))
        deals = counted(self.deals, "deal")
        if others == [players_of(first)]:
            text = f"{capital(players_of(first))} played the same {deals} each way"
        else:
            text = f"{capital(players_of(first))} played {deals}, and {listed(others)} the same ones"
        pieces = list(dict.fromkeys(piece for variant in variants for piece in plan.pieces(variant)))
        uses = [
            f"{piece.name} {counted(self._uses(0, piece)[0], 'time')} before and "
            f"{listed(f'{self._uses(variant, piece)[1]:,}' for variant in variants)} after"
            for piece in pieces[:_MAX_PIECES]
        ]
        more = f"; {len(pieces) - _MAX_PIECES} more pieces changed too" * (len(pieces) > _MAX_PIECES)
        return f"{text}, and used {'; '.join(uses)}{more}." if uses else f"{text}."

    def _shift(self, d: Difference) -> str:
        return f"from {phrases.level(d.before, d.is_share)} to {phrases.level(d.after, d.is_share)}"

    def _against(self, variant: int) -> str:
        first, label = self.plan.variants[0].label, self.plan.variants[variant].name
        return label if first == BASELINE else f"{label} rather than {first.partition('=')[2]}"

    def _on(self, d: Difference) -> Finding:
        assert d.allowed is not None
        way = "up" if d.after > d.before else "down"
        headline = f"{self.plan.labels[d.measure]}: {way} {self._shift(d)} with {self._against(d.variant)}."
        allowing = phrases.confidence(self.plan.comparisons)
        detail = f"{allowing}, the difference is {phrases.change(d.allowed, d.is_share)}. {self._evidence([d.variant])}"
        return Finding("established", headline, detail, d.measure)

    def _on_others(self, variant: int, moved: list[Difference]) -> Finding:
        headline = f"{capital(counted(len(moved), 'lesser measure'))} moved with {self._against(variant)}."
        shifts = "; ".join(f"{self.plan.labels[d.measure]}, {self._shift(d)}" for d in moved[: 2 * _MAX_PIECES])
        more = f"; and {len(moved) - 2 * _MAX_PIECES} more" * (len(moved) > 2 * _MAX_PIECES)
        return Finding("established", headline, f"{shifts}{more}. {self._evidence([variant])}")

    def _on_unestablished(self, measure: str) -> Finding | None:
        plan = self.plan
        known = {d.variant: d for d in self.differences if d.measure == measure}
        variants = [v for v in range(1, len(self.totals)) if v not in known or not known[v].established]
        if not variants:
            return None
        labels = listed((plan.variants[variant].name for variant in variants), "or")
        headline = f"{plan.labels[measure]}: no difference is established with {labels}."
        seen = [known[variant] for variant in variants if variant in known and known[variant].allowed]
        if not seen:
            detail = f"It came up in fewer than {MIN_DEALS} deals."
        elif all(d.identical for d in seen):
            detail = "It was the same on every deal."
        else:
            d = max(seen, key=lambda d: abs(d.difference.mean))
            assert d.allowed is not None
            detail = (
                f"The {'largest ' * (len(seen) > 1)}difference seen is {phrases.change(d.allowed, d.is_share)}. "
                f"That is no proof of none: the run could miss one below {phrases.gap(d.detectable, d.is_share)}."
            )
        return Finding("not established", headline, f"{detail} {self._evidence(variants)}", measure)

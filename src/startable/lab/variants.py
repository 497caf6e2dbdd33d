"""Plans a comparison: which variants of a game play the same deals, and which measures are compared.

The plan is fixed before any game is played. By Bonferroni's rule, the main measures share four fifths of the risk of a
false finding and all the others the rest, so that testing many lesser measures costs the main ones little power.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from startable.engine import internal, packs
from startable.engine.errors import BadInput, quote
from startable.engine.hooks.analysis import Usable
from startable.engine.packs.keys import tree_of
from startable.engine.registry import assemble
from startable.kit.drawing.phrases import counted, listed
from startable.lab import phrases, setups
from startable.lab.pieces.changes import without_sources
from startable.lab.setups import Setup
from startable.lab.spec import Run, Study
from startable.lab.stats import measures
from startable.lab.stats.estimates import RISK, detectable
from startable.lab.stats.totals import Totals

MAX_VARIANTS = 20
BASELINE = "baseline"
_SHARE_FOR_OTHERS = 0.2


@dataclass(frozen=True)
class Variant:
    label: str
    run: Run
    title: str = ""
    """What findings call it, if not by its label."""

    @property
    def name(self) -> str:
        return self.title or self.label


class ComparisonPlan:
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
            replace(v, run=replace(v.run, games=first.deals * v.run.rotations, seed=first.seed)) for v in variants
        ]
        self.swept = swept
        self.stops_early = False
        self.total_risk = RISK
        self.judged: Sequence[str] = ()
        """The keys of the pieces that get verdicts of their own."""
        self.changes_more = False
        """Whether a variant also changes content that is no such piece."""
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
        return Study(tuple(variant.run for variant in self.variants), True, rows, self.stops_early)

    def risk(self, measure: str) -> float:
        rivals = len(self.variants) - 1
        if measure in self.main:
            return self.total_risk * (1 - _SHARE_FOR_OTHERS * bool(self.others)) / (len(self.main) * rivals)
        return self.total_risk * _SHARE_FOR_OTHERS / (len(self.others) * rivals)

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
        """The pieces that this variant changes, among those whose uses are counted."""
        first, other = self.variants[0].run, self.variants[variant].run
        before, after = _changes(first), _changes(other)
        usables = {usable.key: usable for run in (other, first) for usable in run.analysis.usables()}
        keys = []
        for changed in sorted({key for key, _ in before ^ after}):
            owners = [key for key in usables if f"{changed}.".startswith(f"{key}.")]
            keys += [max(owners, key=len)] if owners else []
        return [usables[key] for key in dict.fromkeys(keys)]

    def _about_the_changes(self) -> list[str]:
        first = self.variants[0].run
        keys = {f"{piece.key}." for variant in range(1, len(self.variants)) for piece in self.pieces(variant)}
        roles = [role for roles in first.analysis.role_sets() for role in roles.roles if role.piece]
        return [measures.of_role(first, role.id) for role in roles if any(k.startswith(f"{role.piece}.") for k in keys)]

    def _shared_measures(self) -> dict[str, str]:
        runs = [variant.run for variant in self.variants]
        catalogs = [measures.catalog(run) for run in runs]
        labels = {name: label for name, label in catalogs[0].items() if all(name in other for other in catalogs)}
        if len({run.game.players for run in runs}) > 1 and any(run.has_rivals for run in runs):
            # A fair share of the wins depends on the number of players, so a change in one would mean nothing.
            dropped = {name for name in labels if "win_rate" in name or name in measures.LEADS}
            labels = {name: label for name, label in labels.items() if name not in dropped}
        for name, label in labels.items():
            if name.startswith("bot.") and any(other[name] != label for other in catalogs):
                labels[name] = f"{label.partition(' of ')[0]} of the bot in place {name.split('.')[1]}"
        return labels


def between(setup: Setup, changes: Sequence[str], games: int, seed: int, asked: Sequence[str] = ()) -> ComparisonPlan:
    if len(changes) >= MAX_VARIANTS:
        raise BadInput(f"A comparison has at most {MAX_VARIANTS} variants.")
    baseline = setup.run(games, seed)
    setup = replace(setup, players=baseline.game.players)
    variants = [Variant(text.strip(), setup.varied(text).run(games, seed)) for text in dict.fromkeys(changes)]
    for variant in variants:
        if _same(variant.run, baseline):
            raise BadInput(f"--vs {quote(variant.label)} changes nothing: the baseline already has that.")
    if len(variants) == 1 and "=" not in variants[0].label:
        variants = [replace(variants[0], title=variants[0].run.pack.removeprefix(f"{baseline.pack}, "))]
    return ComparisonPlan([Variant(BASELINE, baseline), *variants], asked)


def sweep(setup: Setup, text: str, games: int, seed: int, asked: Sequence[str] = ()) -> ComparisonPlan:
    """A variant for each value. The baseline is the game's present value if that is among them, or else the first."""
    key, given = setups.pair("--sweep", text)
    values = setups.values_of(given, MAX_VARIANTS)
    if len(values) < 2:
        raise BadInput(f"--sweep needs two values or more, as in {key}=1,2,3.")
    present = setup.run(games, seed)
    setup = replace(setup, players=present.game.players)
    variants = [Variant(f"{key}={value}", setup.changed(key, value).run(games, seed)) for value in values]
    order = [variant.label for variant in variants]
    return ComparisonPlan(sorted(variants, key=lambda variant: not _same(variant.run, present)), asked, order)


def against_original(run: Run, asked: Sequence[str] = ()) -> ComparisonPlan:
    """The run's content against the built-in one, which is played with all of the run's options that it can take."""
    title, game = internal.title(run.game), run.game
    original = assemble(title, game.players, {}, packs.content_of(title))
    for name, value in game.options.items():
        with suppress(BadInput):  # it names a piece that only the pack has
            original = assemble(title, game.players, original.options | {name: value}, internal.content(original))
    baseline = replace(run, game=original, pack="")
    if _same(baseline, run):
        raise BadInput("This is the same as the original game, so there is nothing to compare. Change a piece first.")
    return ComparisonPlan([Variant(BASELINE, baseline, "the original"), Variant(run.pack or "the pack", run)], asked)


def _changes(run: Run) -> set[tuple[str, str]]:
    return {(change.key, str(change)) for change in packs.changes(internal.title(run.game), internal.content(run.game))}


def _same(one: Run, other: Run) -> bool:
    def facts(run: Run) -> tuple[object, ...]:
        return run.bots, run.game.players, run.game.options, without_sources(tree_of(internal.content(run.game)))

    return facts(one) == facts(other)

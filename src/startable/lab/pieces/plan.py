"""Plans which pieces a comparison judges, and shares its games and its risk among them."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial

from startable.engine import internal, packs
from startable.engine.chance import derive_seed
from startable.engine.errors import BadInput, quote
from startable.engine.hooks.analysis import Subject
from startable.engine.packs.keys import Tree, is_within, tree_of
from startable.lab.pieces import changes
from startable.lab.pieces.experiments import Against, Designer, Experiment
from startable.lab.spec import Run, Study
from startable.lab.stats import stopping
from startable.lab.stats.estimates import MIN_DEALS
from startable.lab.variants import ComparisonPlan

FULL_SHARES = 4
"""Up to this many pieces get all of the comparison's deals each. More share as many deals as those would have."""

_Wanted = tuple[int, Subject, Callable[[], Experiment]]
"""A variant, a piece, and what designs its experiment. That checks a whole content, so it waits until it is needed."""


@dataclass(frozen=True)
class Question:
    experiment: Experiment
    variant: int = 0
    """The variant that changed the piece, or 0 if it was asked for."""
    study: Study | None = None
    """None if the piece is not played, or if the comparison's own games judge it."""
    label: str = ""
    """Its variant's, if there are several."""

    @property
    def name(self) -> str:
        return self.experiment.subject.name + f" ({self.label})" * bool(self.label)


class PiecePlan:
    def __init__(self, first: Run, fixed: Collection[str] = ()) -> None:
        """`first` is the baseline, and `fixed` are the options that were given."""
        self.first = first
        self._fixed = fixed
        self._designer = Designer(first, fixed)
        self.questions: list[Question] = []
        self.reworded: list[str] = []
        """The names of the pieces that changed only in name, wording or picture."""
        self.others: list[str] = []
        """The names of the changed or removed parts that cannot be judged on their own."""

    @property
    def games(self) -> int:
        return sum(question.study.games for question in self.questions if question.study)

    @property
    def comparisons(self) -> int:
        return sum(len(question.experiment.measures) for question in self.questions if question.study)

    def choose(self, plan: ComparisonPlan | None, names: Sequence[str] = (), swaps: Sequence[str] = ()) -> None:
        """Takes the pieces that `plan`'s variants change, or only those of them that are named.

        Without a plan, the named ones are pieces of the baseline. Each of `swaps` is OLD=NEW.
        """
        wanted: list[_Wanted] = []
        for text in dict.fromkeys(swaps):
            old, equals, new = text.partition("=")
            if not equals:
                raise BadInput(f"--swap takes OLD=NEW, two pieces of one kind, not {quote(text)}.")
            design = partial(self._designer.of_swap, old, new)
            wanted.append((0, self._designer.named(new)[0], design))
        if plan is None:
            subjects = {subject.key: subject for name in names for subject in self._designer.named(name)}
            wanted += [(0, subject, partial(self._designer.of_piece, subject)) for subject in subjects.values()]
        else:
            wanted += self._changed(plan, names)
        self._share_out(wanted)
        if plan is not None and len(plan.variants) > 2:
            self.questions = [
                replace(q, label=plan.variants[q.variant].label) if q.variant else q for q in self.questions
            ]

    def _changed(self, plan: ComparisonPlan, names: Sequence[str]) -> list[_Wanted]:
        before = self._designer.tree
        found: list[_Wanted] = []
        for number, variant in enumerate(plan.variants[1:], 1):
            given = {name for name, value in variant.run.game.options.items() if value != self.first.game.options[name]}
            designer = Designer(variant.run, {*self._fixed, *given})
            changed = changes.changes(designer.subjects, before, designer.tree)
            self.reworded += [change.subject.name for change in changed if change.kind == "reworded"]
            self.others += self._other_changes(variant.run, designer.subjects)
            keys = {subject.key for name in names for subject in designer.named(name)}
            for change in changed:
                if change.kind == "reworded" or (names and change.subject.key not in keys):
                    continue
                if self._is_all_that_differs(change.subject, variant.run, before):
                    against: Against = "before" if change.kind == "changed" else "nothing"
                    experiment = Experiment(change.subject, (self.first, variant.run), against)
                    if not plan.swept:  # a sweep's own findings tell of each value
                        self.questions.append(Question(experiment, number))
                else:
                    found.append((number, change.subject, partial(designer.of_change, change, before)))
        if names and not found and not self.questions:
            raise BadInput(f"No variant changes how {quote(names[0])} plays. To judge it as it is, leave out --vs.")
        return found

    def _other_changes(self, run: Run, subjects: Sequence[Subject]) -> list[str]:
        title = internal.title(run.game)
        shared = packs.changed_pieces(title, internal.content(self.first.game))
        return [
            piece.name + " (removed)" * (piece.kind == "removed")
            for piece in packs.changed_pieces(title, internal.content(run.game))
            if piece not in shared and not any(is_within(piece.key, subject.key) for subject in subjects)
        ]

    def _is_all_that_differs(self, subject: Subject, run: Run, before: Tree) -> bool:
        """Whether a variant's own games are already those that would judge the piece."""
        first = self.first
        if subject.is_held or subject.absent or subject.choices or run.analysis.lots():
            return False
        if (run.bots, run.game.players, run.game.options) != (first.bots, first.game.players, first.game.options):
            return False
        undone = changes.with_piece(
            tree_of(internal.content(run.game)), subject.key, changes.piece_at(before, subject.key)
        )
        return subject.options.items() <= run.game.options.items() and changes.plays_alike(undone, before)

    def _share_out(self, wanted: Sequence[_Wanted]) -> None:
        most = self.first.deals
        budget, playable = FULL_SHARES * most, sum(not subject.absent for _, subject, _ in wanted)
        deals = min(most, max(MIN_DEALS, budget // max(1, playable)))
        for variant, subject, design in wanted:
            if budget < deals and not subject.absent:
                problem = "There were too many pieces for a run of this size. One with more games reaches them."
                self.questions.append(Question(Experiment(subject, (), problem=problem), variant))
                continue
            experiment = design()
            budget -= deals * bool(experiment.runs)
            self.questions.append(Question(experiment, variant, self._study(experiment, deals)))

    def _study(self, experiment: Experiment, deals: int) -> Study | None:
        if not experiment.against:  # there is only its use to count
            deals = min(deals, stopping.MIN_DEALS_TO_DISMISS)
        seed = derive_seed(self.first.seed, experiment.subject.key)
        runs = tuple(replace(run, games=deals * run.rotations, seed=seed) for run in experiment.runs)
        return Study(runs, tracked=True, stops_early=True) if runs else None

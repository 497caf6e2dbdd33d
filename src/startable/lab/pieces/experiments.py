"""Plans the games that judge one piece: with it and without it, on the same deals and with all else alike."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from startable.engine import internal, packs
from startable.engine.errors import BadInput, quote, unknown
from startable.engine.hooks.analysis import Subject
from startable.engine.packs.keys import Tree, is_within, tree_of
from startable.engine.registry import assemble
from startable.lab.handout import Handout
from startable.lab.pieces import changes
from startable.lab.pieces.changes import Change
from startable.lab.spec import Run
from startable.lab.stats import measures

Against = Literal["before", "nothing", "other", "average", ""]
"""What a piece is set against: its earlier self, its absence, another piece, a fair share, or nothing at all."""


@dataclass(frozen=True)
class Experiment:
    subject: Subject
    runs: tuple[Run, ...]
    """The last has the piece, and any before it has what the piece is set against. Empty if it cannot be played."""
    against: Against = ""
    other: str = ""
    """The name of the other piece."""
    problem: str = ""
    """Why there are no runs."""

    @property
    def measures(self) -> dict[str, str]:
        """What is compared, with its labels."""
        if not self.against or not self.runs:
            return {}
        if self.subject.is_held:
            return {measures.HOLDER: "Wins of its side"}
        run, catalogs = self.runs[-1], [measures.catalog(run) for run in self.runs]
        alone = replace(run, bots=run.bots[:1])  # the question is not which bot is better
        names = [*measures.headlines(alone), *self.subject.measures]
        return {name: catalogs[0][name] for name in names if all(name in catalog for catalog in catalogs)}


class Designer:
    """Plans experiments on the pieces of one run's content. Options that are `fixed` are never drawn by lot."""

    def __init__(self, run: Run, fixed: Collection[str] = ()) -> None:
        self._run = run
        self._lots = {name: value for name, value in run.analysis.lots().items() if name not in fixed}
        self.subjects = list(run.analysis.subjects())

    @cached_property
    def tree(self) -> Tree:
        return tree_of(internal.content(self._run.game))

    def named(self, text: str) -> list[Subject]:
        """The piece with that key, id or name, or else all those of a table such as `tactics`."""
        wanted = text.strip().lower()
        if not self.subjects:
            raise BadInput(f"{internal.title(self._run.game).name} does not tell the lab of any pieces.")
        found = [subject for subject in self.subjects if is_within(subject.key, wanted)]
        found = found or [s for s in self.subjects if wanted in (s.key.rpartition(".")[2], s.name.lower())]
        if not found:
            raise unknown("piece", text, [subject.key for subject in self.subjects])
        return found

    def of_change(self, change: Change, before: Tree) -> Experiment:
        subject = change.subject
        if change.kind == "added":
            return self.of_piece(subject)
        earlier = changes.with_piece(self.tree, subject.key, changes.piece_at(before, subject.key))
        paired = self._paired(subject, "before", earlier)
        return paired if paired.against else self.of_piece(subject)  # its earlier self no longer fits the rest

    def of_piece(self, subject: Subject) -> Experiment:
        if subject.scope == "role":
            return replace(self.alone(subject), against="average")
        if subject.instead is not None:
            return self._paired(subject, "other")
        return self._paired(subject, "nothing", changes.with_piece(self.tree, subject.key, None))

    def of_swap(self, old: str, new: str) -> Experiment:
        first, second = self._one_to_swap(old), self._one_to_swap(new)
        if first is second or first.kind != second.kind:
            raise BadInput(f"--swap takes two different pieces of one kind, not {first.name} and {second.name}.")
        lead_up = (*first.choices, *second.choices)
        runs = []
        for given, other, tree in (
            (first, second, None),
            (second, first, changes.exchanged(self.tree, first.key, second.key)),
        ):
            handout = replace(self._handout(given), choices=(*lead_up, given.take), forgone=other.take)
            runs.append(self._variant(given.options, handout, tree))
        return Experiment(second, tuple(runs), "other", first.name)

    def _one_to_swap(self, text: str) -> Subject:
        subject, *more = self.named(text)
        if more:
            raise BadInput(
                f"--swap takes one piece on each side, and {quote(text)} could be {subject.key} or {more[0].key}."
            )
        if not (subject.take or subject.role):
            raise BadInput(
                f"No player picks or is dealt {subject.name}, so it cannot be swapped. Use --piece, or --vs."
            )
        if subject.absent:
            raise BadInput(f"{subject.name} cannot be swapped. {subject.absent}")
        return subject

    def alone(self, subject: Subject) -> Experiment:
        """Games with the piece, and nothing to set them against."""
        if subject.absent:
            return Experiment(subject, (), problem=subject.absent)
        try:
            return Experiment(subject, (self._variant(subject.options, self._handout(subject)),))
        except BadInput as error:
            return Experiment(subject, (), problem=str(error))

    def _paired(self, subject: Subject, against: Against, without: Tree | None = None) -> Experiment:
        """Sets the piece against the content `without`, or else against the piece that takes its place."""
        alone, handout, other = self.alone(subject), self._handout(subject), ""
        if not alone.runs:
            return alone
        options = subject.options
        if without is None and (instead := subject.instead) is not None:
            options, handout, other = instead.options, replace(handout, choices=instead.choices), instead.name
            if instead.piece is not None:
                without = changes.with_piece(self.tree, subject.key, tree_of(instead.piece))
        try:
            return Experiment(subject, (self._variant(options, handout, without), *alone.runs), against, other)
        except BadInput:  # other content cannot do without it
            return alone

    def _handout(self, subject: Subject) -> Handout:
        choices = (*subject.choices, subject.take)
        return Handout(subject.is_held, subject.role, choices, by_lot=tuple(self._run.analysis.lot_verbs()))

    def _variant(self, options: Mapping[str, object], handout: Handout, tree: Tree | None = None) -> Run:
        game = self._run.game
        title = internal.title(game)
        content = internal.content(game) if tree is None else packs.content_from(title, tree)
        played = assemble(title, game.players, game.options | self._lots | dict(options), content)
        return replace(self._run, game=played, handout=handout)

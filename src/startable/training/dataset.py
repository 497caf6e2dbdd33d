"""Turns kept games into the rows that are fitted, with their TD(λ) targets."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy import sparse

from startable.bots import values
from startable.engine.chance import derive_seed
from startable.engine.errors import StartableError
from startable.training.kept import KeptGames
from startable.training.model import Array, Model, Positions
from startable.training.plan import Plan
from startable.training.selfplay import PlayedGame

HELD_OUT = 8
"""One game in so many is never fitted."""
_ENTRIES_A_ROW = 60
"""Rows that are fuller than this count for more against the limit of rows."""
_GENERATION_WEIGHT = 2.0
"""How much more a game counts than one of the generation before, whose bot was weaker."""


class Dataset:
    def __init__(self, plan: Plan, kept: KeptGames, schedule: Sequence[int]) -> None:
        """`schedule` has the games to use of each generation."""
        self._plan, self._kept, self._schedule = plan, kept, schedule
        places = {name: place for place, name in enumerate(plan.names)}
        features = [values.features_of(game) for game in plan.games]
        self._places = [np.array([places[name] for name in each.names], np.int32) for each in features]
        self._search_only = np.isin(plan.names, [name for each in features for name in each.search_only])
        self._shared = np.array(list(map(values.shares_one_win, plan.games, features)))
        self._shares = self._shares_to_draw()

    def draw(self, model: Model | None) -> tuple[Positions, Positions]:
        """The rows to fit and those held out, the same ones each time. With no model, the targets are the outcomes."""
        parts = []
        for generation, (most, share) in enumerate(zip(self._schedule, self._shares, strict=True)):
            chooser = np.random.default_rng(derive_seed(self._plan.seed, f"rows/{generation}"))
            for first, games in self._kept.read(generation, most):
                numbered = {first + place: played for place, played in enumerate(games) if played.rows}
                if numbered:
                    positions = self._positions(numbered, generation, model)
                    drawn = chooser.random(positions.opens_leaf.sum()) < share
                    parts.append(positions.only(drawn[np.cumsum(positions.opens_leaf) - 1]))
                    parts[-1].weights[:] = _GENERATION_WEIGHT**generation / share
        held = [part.games // len(self._schedule) % HELD_OUT == 1 for part in parts]
        if not any(rows.any() for rows in held) or all(rows.all() for rows in held):
            raise StartableError("These games have too few positions to learn from. Play more of them.")
        positions, held_out = Positions.joined(parts), np.concatenate(held)
        parts.clear()
        return positions.only(~held_out), positions.only(held_out)

    def _positions(self, numbered: dict[int, PlayedGame], generation: int, model: Model | None) -> Positions:
        games = list(numbered.values())
        ends = np.cumsum(np.frombuffer(b"".join(played.lengths for played in games), np.int32))
        indices = [self._places[played.set_up][np.frombuffer(played.indices, np.uint16)] for played in games]
        amounts = np.frombuffer(b"".join(played.amounts for played in games), np.float32).copy()
        shape = len(ends), len(self._plan.names)
        features = sparse.csr_matrix((amounts, np.concatenate(indices), np.append(0, ends)), shape)
        if not generation and self._plan.start is None and self._search_only.any():
            features.data[self._search_only[features.indices]] = 0
            features.eliminate_zeros()

        rows = np.array([played.rows for played in games])
        seats = np.repeat([len(played.outcomes) for played in games], rows)
        place = np.concatenate([np.arange(count) for count in rows])
        outcomes = np.concatenate([np.resize(played.outcomes, played.rows) for played in games])
        numbers = np.repeat(list(numbered), rows) * len(self._schedule) + generation
        shared = np.repeat(self._shared[[played.set_up for played in games]], rows) & (seats > 1)
        positions = Positions(features, outcomes, outcomes, np.ones(len(ends)), numbers, place % seats == 0, shared)
        if model is None:
            return positions
        leaves_left = (np.repeat(rows, rows) - 1 - place) // seats
        targets = td_targets(model.values(positions), outcomes, leaves_left, seats, self._plan.fit.trace)
        return replace(positions, targets=targets)

    def _shares_to_draw(self) -> list[float]:
        """For each generation. Each gets an equal part of the limit, and leaves to the others what it does not need."""
        sizes = [self._size(generation, most) for generation, most in enumerate(self._schedule)]
        shares, room = [1.0] * len(sizes), float(self._plan.fit.rows)
        for done, generation in enumerate(np.argsort(sizes, kind="stable")):
            drawn = min(sizes[generation], room / (len(sizes) - done))
            shares[generation], room = drawn / sizes[generation], room - drawn
        return shares

    def _size(self, generation: int, most: int) -> float:
        rows = entries = 0
        for _, games in self._kept.read(generation, most):
            rows += sum(played.rows for played in games)
            entries += sum(played.entries for played in games)
        return max(1, rows, entries / _ENTRIES_A_ROW)


def td_targets(values: Array, outcomes: Array, leaves_left: Array, seats: Array, trace: float) -> Array:
    """λ-returns. A row's seat has its next row `seats` further on, and its last row's target is the outcome."""
    targets = outcomes.astype(float)
    for left in range(1, leaves_left.max() + 1):
        rows = np.flatnonzero(leaves_left == left)
        following = rows + seats[rows]
        targets[rows] = (1 - trace) * values[following] + trace * targets[following]
    return targets

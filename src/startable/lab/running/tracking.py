"""Tracks one game: what was offered and taken, what was used where, and who led."""

from collections import Counter
from itertools import pairwise

from startable.engine import internal
from startable.engine.hooks.analysis import Notes
from startable.engine.journal import Journal
from startable.engine.state import State
from startable.engine.steps import NOBODY
from startable.engine.world import World
from startable.lab.spec import Run


class Tracker:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._journal = Journal()
        self._round: int | None = None
        self.notes = Notes()
        self.offered: Counter[str] = Counter()
        """For each kind of action, the decisions at which it could be taken."""
        self.taken: Counter[str] = Counter()
        self.holders: list[tuple[str, int]] = []
        self.used: list[str] = []
        """The keys of the pieces that were used, or that count by being there."""
        self.set_up = ""
        """Its id, if one was drawn by lot."""
        self.standings: list[list[int]] = []
        """The scores after each round but the last, if there are rivals."""
        self.winner = NOBODY
        """NOBODY unless one seat won alone."""

    def deal(self, seed: int) -> State:
        state, self._journal = internal.deal(self._run.game, seed)
        self._round = self._run.analysis.round_of(internal.world(state))
        self._read_events(internal.world(state))
        return state

    def apply(self, state: State, seat: int, action: str) -> None:
        run, world = self._run, internal.world(state)
        kinds = run.kinds
        self.offered.update(set(map(kinds.__getitem__, state.legal(seat))))
        self.taken[kinds[action]] += 1
        run.analysis.before(world, seat, action, self.notes)
        world.journal = self._journal
        state.apply(seat, action)
        self._read_events(world)
        if run.has_rivals and not state.over:
            now = run.analysis.round_of(world)
            if now is None or (self._round and now != self._round):
                self.standings.append(internal.rules(run.game).scores(world))
            self._round = now

    def _read_events(self, world: World) -> None:
        world.journal = None
        for event in self._journal.events:
            self._run.analysis.after(world, event, self.notes)
        self._journal.events.clear()

    def finish(self, world: World) -> None:
        self.holders = list(self._run.analysis.holders(world))
        self.used = [*dict.fromkeys([*self.notes.uses, *self._run.analysis.present(world)])]
        if (set_ups := self._run.set_ups) is not None:
            self.set_up = next(set_up.id for set_up in set_ups.roles if set_up.piece in self.used)
        if len(world.winners) == 1:
            self.winner = world.winners[0]

    @property
    def leaders(self) -> list[int]:
        """The leader after each round but the last. In a tie it is NOBODY."""
        return [scores.index(max(scores)) if scores.count(max(scores)) == 1 else NOBODY for scores in self.standings]

    @property
    def lead_changes(self) -> int:
        """How often the lead changed. Ties are skipped, and the winner leads at the end."""
        leaders = [seat for seat in [*self.leaders, self.winner] if seat != NOBODY]
        return sum(earlier != later for earlier, later in pairwise(leaders))

    @property
    def comeback(self) -> int:
        """The most that the winner was ever behind."""
        if self.winner == NOBODY:
            return 0
        return max((max(scores) - scores[self.winner] for scores in self.standings), default=0)

"""A game's steps as a review reads them, and the choices that each seat made in them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from startable.engine import internal
from startable.engine.records import StepKind
from startable.engine.state import State

MAX_ACTIONS_IN_A_CHOICE = 16
_MAX_SECONDS_AN_ACTION = 60.0


class Cause(NamedTuple):
    """What led to a step, as `RecordedStep` has it."""

    kind: StepKind
    seat: int | None = None
    text: str = ""
    seconds: float = 0.0


@dataclass(frozen=True)
class Decision:
    step: int
    """The step at which the seat was asked."""
    known: State
    """That step's state, resampled for the seat. Nothing that judges a decision is given the true one."""
    action: str
    free: bool
    """It was neither forced, nor an answer that the table gives by default."""


@dataclass(frozen=True)
class Choice:
    """One seat's actions in a row, between which it learned nothing."""

    seat: int
    decisions: list[Decision]

    @property
    def step(self) -> int:
        return self.decisions[0].step

    @property
    def actions(self) -> tuple[str, ...]:
        return tuple(decision.action for decision in self.decisions)


def choices_of(seat: int, causes: Sequence[Cause], states: Sequence[State]) -> list[Choice]:
    """The seat's choices that were not taken back, and that left it some freedom."""
    choices: list[Choice] = []
    for decision in _decisions(seat, causes, states):
        latest = choices[-1].decisions if choices else []
        if 0 < len(latest) < MAX_ACTIONS_IN_A_CHOICE and _leads_to(latest[-1], decision.known, seat):
            latest.append(decision)
        else:
            choices.append(Choice(seat, [decision]))
    return [choice for choice in choices if any(decision.free for decision in choice.decisions)]


def seconds_an_action(causes: Sequence[Cause], states: Sequence[State]) -> float:
    """The players' own pace while a real clock ran, so that playouts are no quicker than they were."""
    timed = [cause for cause, before in zip(causes[1:], states, strict=False) if before.deadline is not None]
    actions = sum(cause.kind == "action" for cause in timed)
    if not actions:
        return internal.SECONDS_AN_ACTION
    return min(_MAX_SECONDS_AN_ACTION, max(0.0, sum(cause.seconds for cause in timed) / actions))


def _decisions(seat: int, causes: Sequence[Cause], states: Sequence[State]) -> list[Decision]:
    decisions: list[Decision] = []
    phase = _OwnPartOfAPhase(seat)
    for step, cause in enumerate(causes[1:]):
        state = phase.seen_in(states[step])
        if cause.seat != seat:
            continue
        if cause.kind == "action" and cause.text in state.legal(seat):
            known = state.resample(seat, step)
            internal.copy_time_left(known, states[step])
            decisions.append(Decision(step, known, cause.text, _is_free(known, seat, cause.text)))
            phase.play(cause.text)
        elif (cause.kind, cause.text) == ("command", "undo"):
            kept = max(0, len(decisions) - _taken_back(decisions, states[step + 1], seat))
            phase = _OwnPartOfAPhase(seat, next((each.known for each in decisions[kept:]), None))
            del decisions[kept:]
    return decisions


class _OwnPartOfAPhase:
    """Follows a simultaneous phase as if the seat's rivals had yet to choose.

    A resample gives a rival who has finished a random choice, against which the slower player would seem sure to win.
    """

    def __init__(self, seat: int, state: State | None = None) -> None:
        self._seat = seat
        self._state = state

    def seen_in(self, state: State) -> State:
        """Call this for each step."""
        legal = state.legal(self._seat)
        if not legal or not internal.is_simultaneous(state) or internal.title(state.game).cooperative:
            self._state = None
        elif self._state is None or self._state.legal(self._seat) != legal:
            self._state = state
        return self._state or state

    def play(self, action: str) -> None:
        """After a roll or a reveal, only the game's own next state holds what the seat then saw."""
        if self._state is not None:
            self._state = self._state.copy()
            journal = internal.play(self._state, self._seat, action)
            if journal.final or not journal.independent:
                self._state = None


def _is_free(known: State, seat: int, action: str) -> bool:
    game, legal = known.game, known.legal(seat)
    if len(legal) == 1 or not internal.may_have_reflex(known):
        return len(legal) > 1
    defaults = internal.settings_in_force(game, {}, between_people=False, slow=False)
    return action != internal.title(game).reflex(internal.rules(game), internal.world(known), seat, legal, defaults)


def _taken_back(decisions: list[Decision], after_undo: State, seat: int) -> int:
    """How many decisions an undo took back: the seat's last, and with an automatic answer the move that led to it."""
    latest_first = enumerate(reversed(decisions[-MAX_ACTIONS_IN_A_CHOICE:]), 1)
    return next((count for count, each in latest_first if _look_alike(each.known.copy(), after_undo, seat)), 1)


def _leads_to(decision: Decision, later: State, seat: int) -> bool:
    """Whether the seat could foresee all that it sees in `later` when it took the decision."""
    foreseen = decision.known.copy()
    return not internal.play(foreseen, seat, decision.action).final and _look_alike(foreseen, later, seat)


def _look_alike(state: State, other: State, seat: int) -> bool:
    """Whether the seat sees the same in both, the clock aside. It sets the clock of `state`."""
    internal.copy_time_left(state, other)
    return state.legal(seat) == other.legal(seat) and bool(internal.view(state, seat) == internal.view(other, seat))

"""The moments of a game at which a shared screen is passed on, each with a twin whose last player had other secrets."""

from dataclasses import dataclass
from functools import cache

import startable
from benchmarks.twins.games import SECRETS
from benchmarks.twins.pairs import decision_of
from startable.engine import internal
from startable.engine.journal import EVERYONE
from startable.engine.registry import find_title
from startable.engine.scene import Company
from startable.engine.state import State

TRIES = 40


@dataclass(frozen=True)
class Handover:
    decision: str
    """The kind that the last player answers."""
    last: int
    successor: int
    states: tuple[State, State]
    actions: tuple[str, str]


@cache
def handovers(game_id):
    """Of a whole game in which the seats that are due go in order, as at one screen."""
    players = SECRETS[game_id].players
    game = startable.load(game_id, players=players, **find_title(game_id).browser_options(players))
    state, bot, found = game.new(seed=1), startable.bot("greedy", seed=1), []
    while not state.over:
        before, last = state.copy(), min(state.to_act)
        action = bot.choose(state, last)
        state.apply(last, action)
        if state.to_act and last not in state.to_act and has_secrets(before):
            twins = (_twin(before, action, seed) for seed in range(TRIES))
            found.append(next(filter(None, twins), None))
    return [handover for handover in found if handover]


def has_secrets(state):
    view = internal.view(state, None)
    return internal.artist(state.game).scene(view, [], Company(["Name"] * state.game.players)).secrets


def _twin(state, action, seed):
    """None if the rules themselves would tell the two apart, or if the last player could not."""
    last, after = min(state.to_act), state.copy()
    journal = internal.play(after, last, action)
    successor = min(after.to_act)
    twin = state.resample(successor, seed)
    internal.world(twin).chance = internal.world(state).chance.copy()
    unseen = SECRETS[state.game.id].chooses_unseen(state)
    if twin.to_act != state.to_act:
        return None
    if internal.is_simultaneous(state) and not any(_ends_turn(twin, last, other) for other in twin.legal(last)):
        twin = _before_last_move(twin, last, seed)
    for other in twin.legal(last) if unseen else {action} & {*twin.legal(last)}:
        twin_after = twin.copy()
        twin_journal = internal.play(twin_after, last, other)
        alike = _known(after, journal, successor) == _known(twin_after, twin_journal, successor)
        if alike and twin.view(last) != state.view(last):
            return Handover(decision_of(state, last), last, successor, (state, twin), (action, other))
    return None


def _ends_turn(state, seat, action):
    ahead = state.copy()
    ahead.apply(seat, action)
    return seat not in ahead.to_act


def _before_last_move(state, seat, seed):
    """A seat whose secret moves were dealt anew may have more of them still to make."""
    bot = startable.bot("greedy", seed=seed)
    while not _ends_turn(state, seat, action := bot.choose(state, seat)):
        state.apply(seat, action)
    return state


def _known(state, journal, seat):
    events = [(e.kind, e.numbers, e.details) for e in journal.events if e.audience in (EVERYONE, seat)]
    return state.to_act, state.view(seat), state.view(None), state.legal(seat), events

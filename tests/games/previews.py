"""Reads what a scene promises, and follows every run of dice through the engine to see what really happens."""

from collections import Counter
from fractions import Fraction
from html.parser import HTMLParser

import startable
from startable.engine import internal
from startable.engine.scene import Company


def drawn(state, seat=None, **settings):
    """The scene of a seat, by default the first that is due."""
    game, seat = state.game, state.to_act[0] if seat is None else seat
    company = Company([f"P{number}" for number in range(game.players)], settings)
    return internal.artist(game).scene(internal.view(state, seat), state.legal(seat), company)


class Element(dict):
    """Its attributes, and in `text` all the words inside it."""

    text = ""

    @property
    def actions(self):
        return self["data-act"].split("|") if "data-act" in self else []

    @property
    def words(self):
        return " ".join(filter(None, [self.get("aria-label"), self.text, self.get("data-tip"), self.get("data-warn")]))


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found, self._open = [], []

    def handle_starttag(self, tag, attrs):
        self.found.append(Element(attrs))
        self._open.append(self.found[-1])

    def handle_endtag(self, tag):
        self._open.pop()

    def handle_data(self, data):
        for element in self._open:
            element.text = f"{element.text} {data}".strip()


def elements(*parts):
    reader = _Reader()
    reader.feed("".join(parts))
    return reader.found


def clickable(*parts):
    return [element for element in elements(*parts) if element.actions]


def after(state, *actions, seat=None, dice=None):
    """A copy in which the actions were taken, by `seat` or else by whoever was due."""
    other = state.copy()
    internal.world(other).chance.script = list(dice or ())
    for action in actions:
        other.apply(other.to_act[0] if seat is None else seat, action)
    return other


def every_run(state, act, faces=lambda run, place: dict.fromkeys(range(1, 7), 1)):
    """The exact chance of each thing that `act` can return, given a copy of the state to play on.

    `faces` gives, for one die of a finished run, a face for each that would play alike, with how many there are.
    """
    chances, waiting = Counter(), [((), Fraction(1))]
    while waiting:
        script, chance = waiting.pop()
        run = state.copy()
        internal.world(run).chance.script, internal.world(run).chance.trace = list(script), (trace := [])
        result = act(run)
        if len(trace) == len(script):
            chances[result] += chance
        else:
            alike = faces(run, len(script))
            waiting += [((*script, face), chance * Fraction(n, sum(alike.values()))) for face, n in alike.items()]
    return chances


def chance_that(chances, holds):
    return sum(chance for result, chance in chances.items() if holds(result))


def reads_as(shown, chance):
    """Whether a whole percentage is the nearest to the chance. Only a certainty may read as 0 or 100."""
    if chance in (0, 1):
        return int(shown) == 100 * chance
    return abs(int(shown) - min(99, max(1, 100 * chance))) <= Fraction(1, 2)


def played(game, seed, bot="greedy", most=2000):
    """Each position of a game in turn. It goes on afterward, so copy one to change it."""
    state, player = game.new(seed=seed), startable.bot(bot, seed=seed)
    for _ in range(most):
        if state.over:
            return
        yield state
        seat = state.to_act[0]
        state.apply(seat, player.choose(state, seat))

"""The lines of the log."""

from collections.abc import Callable

from startable.engine.journal import Event
from startable.engine.scene import Words
from startable.games.aristeia.rules import dice, dome, scoring, states
from startable.games.aristeia.rules.box import Box
from startable.games.aristeia.scene import lettering, words
from startable.kit.drawing.phrases import counted

# In a line, @ is the seat. A letter before a number says how to read that number of the event.
_LINES = {
    "drafts": "@ drafts {c0}.",
    "underdog": "@ is the Underdog.",
    "draws": "@ draws {t0}.",
    "reshuffles": "@ shuffles the discards into a new deck.",
    "enters": "@ brings {c0} in at {h1}.",
    "round": "Round {n0} begins.",
    "site": "@ makes {s0} the place that scores.",
    "scorched": "A red counter scorches {s0}.",
    "reveal": "Turn {n0}: {c1} meets {c3}, with Initiative {n2} to {n4}.",
    "activates": "@ activates {c0}.",
    "absent": "{c0} is in the Infirmary and does nothing.",
    "walks": "{c0} walks to {h1}.",
    "leaves": "{c0} tries to break away from {c1}.",
    "held": "{c0} is held, and loses {n1} MP.",
    "attacks": "{c0} attacks {c2}: {a1}.",
    "acts": "{c0} uses {a1}{o2}.",
    "fails": "{c0} rolls no success, so it fails.",
    "misses": "No damage gets through.",
    "plays": "@ plays {a0} for {c1}.",
    "discards": "@ discards {a0}.",
    "recovers": "@ takes back {a0}.",
    "switches": "{c0} uses the Switch {a1}.",
    "cancels": "@ cancels {c0}'s {d1}.",
    "rerolls": "{c0} rerolls {n1} of the dice.",
    "hurt": "{c0} takes {n1} damage.",
    "numbed": "{c0} turns {n1} damage into poison.",
    "guards": "{c0} takes the damage for {c1}.",
    "heals": "{c0} heals {n1}.",
    "imposed": "{c0} gets the State {x1}.",
    "cleansed": "{c0} loses all States.",
    "displaced": "@ shifts {c0} to {h1}.",
    "swaps": "{c0} and {c1} swap places.",
    "falls": "{c0} is knocked out, and goes to the Infirmary!",
    "trophy": "{c0} gains a Hunter's Trophy.",
    "scores": "@ scores {n1} for {w0}.",
    "conquers": "@ conquers {s0}.",
    "freed": "A tie leaves {s0} unconquered.",
    "captures": "{c0} captures the flag!",
    "flag-dropped": "The flag of @ goes to the central zone.",
    "holds": "{c0} is now the Human Target.",
    "passes": "{c0} passes to {c1}.",
    "disputes": "{c0} disputes the pass with {c1}.",
    "fumbles": "The pass to {c0} fails.",
    "counter": "The counter lies at {h0}.",
}


class _Reader(dict[str, str]):
    def __init__(self, box: Box, numbers: tuple[int, ...]) -> None:
        self._numbers = numbers
        self._readings: dict[str, Callable[[int], str]] = {
            "n": str,
            "c": lambda index: box.characters[index].name,
            "o": lambda index: f" on {box.characters[index].name}" if index >= 0 else "",
            "a": lambda index: box.abilities[index].name,
            "h": lambda cell: dome.NAMES[cell],
            "s": words.site_name,
            "t": lambda count: counted(count, "Tactic"),
            "d": lambda die: lettering.spelled(
                f"{box.die_ids[die // dice.SIDES]} die, with {dice.write_symbols(box.faces[die])}"
            ),
            "x": lambda state: words.state_name(states.names_of(state)[0]),
            "w": lambda way: words.way(box.scenario, scoring.WAYS[way]),
        }

    def __missing__(self, key: str) -> str:
        return self._readings[key[0]](self._numbers[int(key[1])])


def narrate(box: Box, event: Event) -> Words:
    if event.kind == "home":
        return [event.seat, f" takes {words.zones_name(list(event.numbers))}."]
    reader = _Reader(box, event.numbers)
    before, seat, after = _LINES[event.kind].partition("@")
    line: Words = [before.format_map(reader), event.seat if seat else "", after.format_map(reader)]
    return [part for part in line if part != ""]

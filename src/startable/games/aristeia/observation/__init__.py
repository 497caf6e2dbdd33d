"""What a seat knows of Aristeia! in numbers, for learning. Characters go by their ids, as they do in actions."""

from startable.engine.hooks.observation import ME, Board, Hexes, Layout, Observer, Table
from startable.games.aristeia.observation.encoder import AristeiaEncoder
from startable.games.aristeia.observation.teams import TURNS
from startable.games.aristeia.rules import catalog, dice, dome, pieces
from startable.games.aristeia.rules.box import PLAYERS, TEAM_SIZE, Box
from startable.games.aristeia.rules.dome import OFF_BOARD
from startable.games.aristeia.rules.pieces import Ability
from startable.games.aristeia.title import Aristeia, AristeiaRules
from startable.games.aristeia.view import View

_PLENTY = 12
"""The scale of counts that the rules do not bound, such as dice, tokens and Frags."""
_ROLL_KINDS = ("attack", "action", "leave", "pass", "catch")
_ROLL_FLAGS = ("repeated", "covered", "attacker_covered", "answered", "thrown", "done")
_ASKING_VERBS = {"push", "drag", "teleport", "discard"}


def observer(rules: AristeiaRules) -> Observer[View]:
    return _AristeiaObserver(rules.box, rules.boxes)


def _asks_more(ability: Ability) -> bool:
    """Whether it can raise a question or a window that the core game has not, and so extends the layout."""
    verbs = {effect.verb for effect in ability.effects}
    return ability.at_hex or ability.trigger >= len(pieces.CORE_TRIGGERS) or bool(verbs & _ASKING_VERBS)


class _AristeiaObserver(Observer[View]):
    def __init__(self, box: Box, boxes: dict[str, Box]) -> None:
        super().__init__(PLAYERS)
        self.box = box
        self.boxes = boxes
        self.paths = [ability.path for ability in box.abilities]
        self.asks_more = any(map(_asks_more, box.abilities))
        self.scenarios = {key: each.scenario for key, each in boxes.items()}
        self.has_several_maps = len(boxes) > 1

    def segments(self) -> dict[str, Table]:
        counters = {key: kind.most for key, kind in self.box.content.counters.items()}
        return {
            **self._question_segments(self.box.character_ids),
            **self._team_segments(self.box.character_ids),
            **self._roll_segments(self.box.character_ids),
            "arena": self._arena_segment(),
            "ending": Table(Aristeia.endings),
            **({"counters": Table(self.box.character_ids, counters)} if counters else {}),
            **({"scenario": Table(list(self.scenarios))} if len(self.scenarios) > 1 else {}),
        }

    def _question_segments(self, ids: list[str]) -> dict[str, Table]:
        box = self.box
        energy = max(character.energy for character in box.characters) + _PLENTY // 2
        strides = max(character.speed for character in box.characters) + _PLENTY // 2
        counts = {
            "round": max(scenario.rounds for scenario in self.scenarios.values()),
            "action points": energy,
            "movement points": strides * (energy // box.move_cost),
            "oldest move": strides,
            "hexes to displace": pieces.ANY_RANGE if self.asks_more else _PLENTY,
            "scored": 1,
        }
        return {
            "question": Table(self.seats, (catalog.QUESTIONS if self.asks_more else catalog.CORE_QUESTIONS).values()),
            "question about": Table(("subject", "target"), ids),
            "trigger": Table(pieces.TRIGGERS if self.asks_more else pieces.CORE_TRIGGERS),
            "turn": Table(TURNS),
            "counts": Table(counts),
            "abilities": Table(("asked about", "rolled for", "spent"), self.paths),
        }

    def _team_segments(self, ids: list[str]) -> dict[str, Table]:
        box = self.box
        cards = len(box.standard) + TEAM_SIZE * box.tactics_kept
        points = 2 * max(_PLENTY, *(scenario.goal for scenario in self.scenarios.values()))
        team = {
            **dict.fromkeys(("underdog", "first underdog", "won"), 1),
            **dict.fromkeys(("points", "round points", "frags", "round frags"), points),
            **dict.fromkeys(("hand", "deck", "kept"), cards),
            "planned": TEAM_SIZE,
            "boost": _PLENTY,
        }
        health = max(character.hp for character in box.characters)
        fighter = {
            **dict.fromkeys((*self.seats, *OFF_BOARD.values(), "active", "activated", "bearer", "holder"), 1),
            **dict.fromkeys(("health", "damage"), health),
            **dict.fromkeys(("harm", "poison", "tokens"), _PLENTY),
        }
        tactics = {tactic.id: tactic.copies for tactic in box.tactics}
        return {
            "teams": Table(self.seats, team),
            "plans": Table(self.seats, TURNS, ids),
            "fighters": Table(ids, fighter),
            "states": Table(ids, ("red", "blue"), box.state_ids),
            "taunted by": Table(ids, ids),
            "boons": Table(ids, {tactic.id: PLAYERS * tactic.copies for tactic in box.tactics if tactic.lends}),
            "tactics": Table(self.seats, ("hand", "kept", "discarded"), tactics),
        }

    def _roll_segments(self, ids: list[str]) -> dict[str, Table]:
        seats, die_ids = self.seats, self.box.die_ids
        thrown = dict.fromkeys(("thrown", "cancelled", "picked"), _PLENTY // 2)
        return {
            "roll": Table((*_ROLL_KINDS, *_ROLL_FLAGS, *seats)),
            "rollers": Table((*seats, "goal"), ids),
            "stunned in roll": Table(seats),
            "dice": Table(seats, thrown, die_ids, range(dice.SIDES)),
            "added dice": Table(seats, dict.fromkeys((*die_ids, *dice.SYMBOLS), _PLENTY // 2)),
            "symbols": Table(seats, dict.fromkeys(dice.SYMBOLS, _PLENTY)),
            "used in roll": Table(seats, self.paths),
        }

    def _arena_segment(self) -> Board:
        planes = [
            *("hex", "blocked", "obstacle", "zone", "scoring", "scorched", "counter"),
            *("active", "attack from", "leaving for"),
            *(f"{what} {seat}" for what in ("team", "home", "owned by", "flag") for seat in self.seats),
            *(f"character {key}" for key in self.box.character_ids),
            *(f"token {key} {seat}" for key in self.box.token_ids for seat in self.seats),
            *["token going"] * bool(self.box.token_ids),
        ]
        glyphs = {"active": "@", f"team {ME}": "M", f"team {self.seats[1]}": "R", "counter": "c", "blocked": "#"}
        glyphs |= {"obstacle": "o", "scoring": "*", "scorched": "x", "zone": ":", "hex": "."}
        return Board(planes, cells=dome.NAMES, glyphs=glyphs)

    def hexes(self, view: View) -> dict[str, Hexes]:
        return {"arena": dict(zip(dome.NAMES, dome.GRID.places, strict=True))}

    def encoder(self, layout: Layout) -> AristeiaEncoder:
        return AristeiaEncoder(self.box, self.boxes, layout)

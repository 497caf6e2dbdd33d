"""A seat's view of Aristeia! in numbers, for learning. Characters go by their ids, as they do in actions."""

from startable.engine.hooks.observation import ME, Board, Hexes, Observer, Table, Values, Who
from startable.games.aristeia.rules import catalog, dice, dome, pieces
from startable.games.aristeia.rules.box import PLAYERS, TEAM_SIZE, Box
from startable.games.aristeia.rules.dome import OFF_BOARD
from startable.games.aristeia.rules.pieces import Ability
from startable.games.aristeia.rules.scenario import Scenario
from startable.games.aristeia.title import Aristeia, AristeiaRules
from startable.games.aristeia.view import Arena, FighterView, QuestionView, RollView, SideView, TeamView, View

_PLENTY = 12
"""The scale of counts that the rules do not bound, such as dice, tokens and Frags."""
_ROLL_KINDS = ("attack", "action", "leave", "pass", "catch")
_ROLL_FLAGS = ("repeated", "covered", "attacker_covered", "answered", "thrown", "done")
_ASKING_VERBS = {"push", "drag", "teleport", "discard"}
_TURNS = range(1, TEAM_SIZE + 1)
_SITE_HEXES = {
    name: [dome.NAMES[cell] for cell in cells] for name, cells in zip(dome.SITE_NAMES, dome.SITE_CELLS, strict=True)
}


def observer(rules: AristeiaRules) -> Observer[View]:
    return _AristeiaObserver(rules.box, rules.boxes)


def _asks_more(ability: Ability) -> bool:
    """Whether it can raise a question or a window that the core game has not, and so extends the layout."""
    verbs = {effect.verb for effect in ability.effects}
    return ability.at_hex or ability.trigger >= len(pieces.CORE_TRIGGERS) or bool(verbs & _ASKING_VERBS)


def _printed(scenario: Scenario) -> list[tuple[object, ...]]:
    return [
        *(("arena", "hex", name) for name in dome.NAMES),
        *(("arena", "blocked", dome.NAMES[cell]) for cell in scenario.walls.blocked),
        *(("arena", "obstacle", dome.NAMES[cell]) for cell in scenario.obstacles),
        *(("arena", "zone", dome.NAMES[cell]) for zone in dome.ZONES for cell in dome.SITE_CELLS[zone]),
    ]


class _AristeiaObserver(Observer[View]):
    def __init__(self, box: Box, boxes: dict[str, Box]) -> None:
        super().__init__(PLAYERS)
        self.box = box
        self.characters = {character.id: character for character in box.characters}
        self.paths = [ability.path for ability in box.abilities]
        self.asks_more = any(map(_asks_more, box.abilities))
        self.scenarios = {key: each.scenario for key, each in boxes.items()}
        self.has_several_maps = len(boxes) > 1
        self.printed = {key: _printed(scenario) for key, scenario in self.scenarios.items()}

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
            "turn": Table(_TURNS),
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
            "plans": Table(self.seats, _TURNS, ids),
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
            *(f"character {key}" for key in self.characters),
            *(f"token {key} {seat}" for key in self.box.token_ids for seat in self.seats),
            *["token going"] * bool(self.box.token_ids),
        ]
        glyphs = {"active": "@", f"team {ME}": "M", f"team {self.seats[1]}": "R", "counter": "c", "blocked": "#"}
        glyphs |= {"obstacle": "o", "scoring": "*", "scorched": "x", "zone": ":", "hex": "."}
        return Board(planes, cells=dome.NAMES, glyphs=glyphs)

    def hexes(self, view: View) -> dict[str, Hexes]:
        return {"arena": dict(zip(dome.NAMES, dome.GRID.places, strict=True))}

    def describe(self, view: View, who: Who, out: Values) -> None:
        arena = view.arena
        out.update(dict.fromkeys(self.printed[view.scenario], 1))
        if len(self.scenarios) > 1:
            out["scenario", view.scenario] = 1
        out["ending", view.ending] = 1
        for question in view.questions:
            out["question", who[question.seat], question.kind] = 1
            if question.seat == view.seat or len(view.questions) == 1:
                _question(question, out)
        _arena(arena, who, out)
        for seat, team in enumerate(arena.teams):
            own = view.own if seat == view.seat else None
            out["teams", who[seat], "won"] = seat in view.winners
            _team(team, who[seat], out)
            for turn, key in enumerate(own.plan if own else team.revealed, 1):
                out["plans", who[seat], turn, key] = 1
            known = {"hand": own.hand if own else team.shown, "kept": own.kept if own else team.seen}
            for where, cards in (*known.items(), ("discarded", team.discards)):
                for card in cards:
                    out["tactics", who[seat], where, card] += 1
            for fighter in team.fighters:
                self._fighter(fighter, who[seat], fighter.id == arena.active, out)
        if arena.roll:
            _roll(arena.roll, who, out)

    def _fighter(self, fighter: FighterView, whose: str | None, active: bool, out: Values) -> None:
        key = fighter.id
        out["fighters", key, whose] = out["taunted by", key, fighter.taunter] = 1
        out["fighters", key, "health"] = max(0, self.characters[key].hp - fighter.damage)
        out["fighters", key, "damage"] = fighter.damage
        out["fighters", key, "harm"] = fighter.harm
        out["fighters", key, "poison"] = fighter.poison
        out["fighters", key, "tokens"] = fighter.tokens
        for side, names in (("red", fighter.states), ("blue", fighter.blue_states)):
            for name in names:
                out["states", key, side, name] = 1
        for kind, count in fighter.counters.items():
            out["counters", key, kind] = count
        for boon in fighter.boons:
            out["boons", key, boon] += 1
        if fighter.place in dome.CELL_NAMED:
            out["arena", f"character {key}", fighter.place] = out["arena", f"team {whose}", fighter.place] = 1
            out["arena", "active", fighter.place] = active
        else:
            out["fighters", key, fighter.place] = 1


def _question(question: QuestionView, out: Values) -> None:
    out["question about", "subject", question.subject] = out["question about", "target", question.target] = 1
    out["abilities", "asked about", question.ability] = out["trigger", question.trigger] = 1
    out["counts", "hexes to displace"] = question.count


def _arena(arena: Arena, who: Who, out: Values) -> None:
    out["turn", arena.turn or None] = 1
    out["counts", "round"] = arena.round
    out["counts", "action points"] = arena.action_points
    out["counts", "movement points"] = sum(arena.movement_points)
    out["counts", "oldest move"] = sum(arena.movement_points[:1])
    out["counts", "scored"] = arena.scored
    out["teams", who[arena.underdog], "underdog"] = out["teams", who[arena.first_underdog], "first underdog"] = 1
    out["fighters", arena.active, "active"] = out["fighters", arena.holder, "holder"] = 1
    out["arena", "attack from", arena.attack_from] = out["arena", "counter", arena.counter] = 1
    for key in arena.activated:
        out["fighters", key, "activated"] = 1
    for token in arena.tokens:
        out["arena", f"token {token.id} {who[token.seat]}", token.place] = 1
        out["arena", "token going", token.place] = token.rounds == 1
    for path in arena.spent:
        out["abilities", "spent", path] = 1
    _paint("scoring", arena.site, out)
    for site in arena.scorched:
        _paint("scorched", site, out)
    for site, seat in arena.owners.items():
        _paint(f"owned by {who[seat]}", site, out)


def _paint(plane: str, site: str | None, out: Values) -> None:
    for name in _SITE_HEXES[site] if site else ():
        out["arena", plane, name] = 1


def _team(team: TeamView, whose: str | None, out: Values) -> None:
    out["teams", whose, "points"] = team.points
    out["teams", whose, "round points"] = team.round_points
    out["teams", whose, "frags"] = team.frags
    out["teams", whose, "round frags"] = team.round_frags
    out["teams", whose, "hand"] = team.hand_size
    out["teams", whose, "deck"] = team.deck_size
    out["teams", whose, "kept"] = team.kept_count
    out["teams", whose, "planned"] = team.planned
    out["teams", whose, "boost"] = team.boost
    out["fighters", team.bearer, "bearer"] = 1
    _paint(f"flag {whose}", team.flag, out)
    for zone in team.home:
        _paint(f"home {whose}", dome.SITE_NAMES[zone], out)


def _roll(roll: RollView, who: Who, out: Values) -> None:
    out["roll", roll.kind] = out["roll", who[roll.seat]] = out["abilities", "rolled for", roll.action] = 1
    for flag in _ROLL_FLAGS:
        out["roll", flag] = getattr(roll, flag)
    out[("arena", "leaving for", roll.goal) if roll.kind == "leave" else ("rollers", "goal", roll.goal)] = 1
    _side(roll.first, who[roll.seat], out)
    if roll.second:
        _side(roll.second, who[1 - roll.seat], out)


def _side(side: SideView, whose: str | None, out: Values) -> None:
    out["rollers", whose, side.fighter] = 1
    out["stunned in roll", whose] = side.stunned
    for word in side.extra.split():
        out["added dice", whose, word] += 1
    for where, thrown in (("thrown", side.dice), ("cancelled", side.cancelled), ("picked", side.picked)):
        for die in thrown:
            out["dice", whose, where, die.id, die.face] += 1
    for symbol in side.symbols:
        out["symbols", whose, symbol] += 1
    for path in side.used:
        out["used in roll", whose, path] = 1

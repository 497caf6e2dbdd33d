"""Aristeia!'s observation, from the view."""

from startable.games.aristeia.rules import dome

SETTINGS = [
    {"scenario": "random", "teams": "random", "steps": 250},
    {"scenario": "capture-the-flag", "teams": "random", "greedy_share": 0.9, "steps": 300},
    {"scenario": "human-target", "greedy_share": 0.9, "steps": 300},
    {"across": "scenario", "scenario": "conquest", "steps": 300},
    {
        "pack": "examples/packs/aristeia-wildcards.toml",
        "teams": "cinder,mushashi,lunah,parvati/magpie,wild-bill,maximus,hexx3r",
    },
]

_ROLL_FLAGS = ("repeated", "covered", "attacker_covered", "answered", "thrown", "done")
_SITE_HEXES = {
    name: [dome.NAMES[cell] for cell in cells] for name, cells in zip(dome.SITE_NAMES, dome.SITE_CELLS, strict=True)
}


def _printed(scenario):
    return [
        *(("arena", "hex", name) for name in dome.NAMES),
        *(("arena", "blocked", dome.NAMES[cell]) for cell in scenario.walls.blocked),
        *(("arena", "obstacle", dome.NAMES[cell]) for cell in scenario.obstacles),
        *(("arena", "zone", dome.NAMES[cell]) for zone in dome.ZONES for cell in dome.SITE_CELLS[zone]),
    ]


class Reference:
    def __init__(self, rules):
        self.characters = {character.id: character for character in rules.box.characters}
        self.scenarios = {key: each.scenario for key, each in rules.boxes.items()}
        self.printed = {key: _printed(scenario) for key, scenario in self.scenarios.items()}

    def describe(self, view, who, out):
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

    def _fighter(self, fighter, whose, active, out):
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


def _question(question, out):
    out["question about", "subject", question.subject] = out["question about", "target", question.target] = 1
    out["abilities", "asked about", question.ability] = out["trigger", question.trigger] = 1
    out["counts", "hexes to displace"] = question.count


def _arena(arena, who, out):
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


def _paint(plane, site, out):
    for name in _SITE_HEXES[site] if site else ():
        out["arena", plane, name] = 1


def _team(team, whose, out):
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


def _roll(roll, who, out):
    out["roll", roll.kind] = out["roll", who[roll.seat]] = out["abilities", "rolled for", roll.action] = 1
    for flag in _ROLL_FLAGS:
        out["roll", flag] = getattr(roll, flag)
    out[("arena", "leaving for", roll.goal) if roll.kind == "leave" else ("rollers", "goal", roll.goal)] = 1
    _side(roll.first, who[roll.seat], out)
    if roll.second:
        _side(roll.second, who[1 - roll.seat], out)


def _side(side, whose, out):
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

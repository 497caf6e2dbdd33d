"""Mass Effect's observation, from the view."""

from startable.games.masseffect.rules import terrain

SETTINGS = [
    {"players": 1, "mission": "campaign", "greedy_share": 0.95, "steps": 260},
    {"players": 4, "mission": "2b", "squad": "garrus,tali,wrex", "steps": 80},
    {"players": 2, "across": "mission", "mission": "3a", "difficulty": "hard", "greedy_share": 0.2},
    {"players": 3, "pack": "examples/packs/masseffect-the-power-run.toml", "mission": "power-run", "greedy_share": 1},
]
_SUBJECTS = {"squad": "mission", "deploy": "squadmate", "walk": "squadmate", "aim": "ability", "change": "die"}
_SIDES = ("n", "ne", "se", "s", "sw", "nw")
_MARKS = {
    "start": terrain.START,
    "spawn": terrain.MINION + terrain.SPAWN,
    "fast travel": terrain.FAST_TRAVEL,
    "inferno": terrain.INFERNO,
    "coolant": terrain.COOLANT,
    "exit": terrain.EXIT,
    "zone": terrain.ZONE,
    "door": terrain.DOOR + terrain.LOCKED_DOOR,
}
_TOKENS = {
    terrain.LOOT: "loot",
    terrain.REFUGEE: "refugee",
    terrain.INTEREST: "point of interest",
    terrain.TERMINAL: "terminal",
    **dict.fromkeys(terrain.TURRETS, "turret"),
}
_MOVES = ("walk", "move2", "move3", "dash")


class Reference:
    def __init__(self, rules):
        self.box = rules.box
        self.map = _Map(rules.box)

    def describe(self, view, who, out):
        out["phase", view.phase] = out["deciding", who[view.deciding]] = out["ending", view.ending] = 1
        if view.phase in _SUBJECTS:
            out["subject", f"{_SUBJECTS[view.phase]} {view.subject}"] = 1
        else:
            out["map", "subject", view.subject] = 1
        out["campaign", "war readiness"] = view.war_readiness
        out["campaign", "intel"] = view.intel
        out["campaign", "paragon dice"] = view.paragon_dice
        for key, outcome in view.history:
            out["history", key, outcome] = 1
        for key in view.squad:
            out["squad", key, "in squad"] = 1
        for key in view.unlocked:
            out["unlocked", key] = 1
        if view.mission:
            self._mission(view.mission, out)
            _turn(view, view.mission, out)
            _hazards(view.mission, out)
            for place, mate in enumerate(view.mission.squad):
                _mate(mate, place, view.mission, who, out)
            self.map.describe(view, view.mission, out)

    def _mission(self, seen, out):
        mission = self.box.mission_named[seen.id]
        out["mission", seen.id] = 1
        for objective, shown in zip(mission.objectives, seen.objectives, strict=True):
            out["objectives", shown.role, shown.status] = 1
            if objective.in_order and shown.step >= 0:
                out["steps", shown.role, shown.step] = 1
            for number, (task, done) in enumerate(zip(objective.tasks, shown.progress, strict=True), 1):
                out["tasks", shown.role, number] = min(1, done / task.count)
        for index, thing in enumerate(seen.cargo):
            out["cargo", index, thing.status] = 1
        for mate in seen.squad:
            if mate.carrying is not None:
                out["carrying", mate.id, mate.carrying] = 1
        for paragraph in seen.story:
            index = paragraph.number - mission.story[0].number
            out["story", "read", index] = 1
            out["story", "latest", index] = paragraph is seen.story[-1]


def _turn(view, seen, out):
    out["turn", "whites to place"] = seen.whites_to_place
    if "walk" in view.offers:
        out["turn", "steps left"] = view.offers["walk"].points
    for key, offer in view.offers.items():
        if offer.targets:
            out["has a target", key] = 1
    for die, count in seen.pool.items():
        out["pool", die] = count
    for key, die in seen.placed:
        out["boxes filled", key] += 1
        out["dice placed", die or None] += 1
    for key, count in seen.inventory.items():
        out["inventory", key] = count


def _hazards(seen, out):
    out["clock", "round"] = seen.round
    out["clock", "circles"] = seen.circles
    out["clock", "escalations"] = seen.escalations
    out["clock", "deck"] = seen.deck_size
    out["last hazard", seen.last_hazard] = 1
    for card in seen.discards:
        out["discarded hazards", card] += 1
    for kind, count in seen.bag.items():
        out["bag", kind] = count


def _mate(mate, place, seen, who, out):
    key = mate.id
    out["squad", key, who[mate.seat]] = out["foreseen hazards", key, mate.hazard] = 1
    out["squad", key, "place"] = place + 1
    out["squad", key, "turn"] = place == seen.turn
    out["squad", key, "on point"] = place == seen.on_point
    out["squad", key, "due"] = mate.due
    out["squad", key, "has hazard"] = mate.has_hazard
    out["squad", key, "shields"] = mate.shields
    out["squad", key, "full shields"] = mate.full_shields
    out["squad", key, "health"] = mate.health
    out["squad", key, "charge"] = mate.charge
    out["squad", key, "xp"] = mate.xp
    out["squad", key, "renegade tokens"] = mate.renegade_tokens
    out["squad", key, "refugees"] = mate.refugees


class _Map:
    def __init__(self, box):
        self.box = box
        self.printed = {mission.id: dict.fromkeys(_printed(mission.land), 1.0) for mission in box.playable}

    def describe(self, view, seen, out):
        mission = self.box.mission_named[seen.id]
        out.update(self.printed[seen.id])
        _ground(mission, seen, out)
        _cargo(mission, seen, out)
        for place, mate in enumerate(seen.squad):
            out["map", f"squadmate {mate.id}", mate.cell] = out["map", "drone", mate.drone] = 1
            out["map", "turn" if place == seen.turn else "ally", mate.cell] = 1
        for enemy in seen.enemies:
            self._enemy(enemy, out)
        for key, offer in view.offers.items():
            for name in offer.targets:
                out["map", "target", name] = 1
            move = key if key in _MOVES else "dash"
            for route in offer.routes:
                out["map", f"{move} reaches", route.path[-1]] = 1
                out["map", f"{move} cut short", route.path[-1]] = route.cut_short
                out["map", f"{move} damage", route.path[-1]] = route.damage

    def _enemy(self, enemy, out):
        kind, cell = self.box.kind_named[enemy.kind], enemy.cell
        for plane in ("enemy", "elite" if kind.elite else f"minion {kind.type}", *kind.tags):
            out["map", plane, cell] = 1
        out["map", "stunned", cell] = enemy.stunned
        out["map", "biotic", cell] = enemy.biotic
        out["map", "attack", cell] = enemy.attack
        out["map", "damage to break", cell] = kind.shields[enemy.shields_broken] - enemy.damage
        out["map", "shields left", cell] = len(kind.shields) - enemy.shields_broken


def _printed(land):
    keys = []
    for cell, name in enumerate(land.names):
        planes = ["hex", *(plane for plane, marks in _MARKS.items() if land.marks[cell] in marks)]
        if land.low[cell]:
            planes.append("low")
        unwalled = land.layout(0).adjacent[cell]
        for side, beyond in zip(_SIDES, land.grid.around[cell], strict=True):
            if beyond not in unwalled:
                planes.append(f"wall {side}")
            elif (cell, beyond) in land.obstacles:
                planes.append(f"obstacle {side}")
        keys += [("map", plane, name) for plane in planes]
    return keys


def _cargo(mission, seen, out):
    carriers = {mate.carrying: mate.cell for mate in seen.squad}
    for thing, shown in zip(mission.things, seen.cargo, strict=True):
        for cell in thing.destinations:
            out["map", "drop-off", mission.land.names[cell]] = 1
        for name in shown.destinations:
            out["map", "accepts", name] = 1
        if shown.status == "delivered":
            out["map", "delivered", shown.cell] = 1
        elif shown.status != "destroyed":
            planes = ["cargo" if shown.cell else "carrier", f"cargo {thing.kind}"]
            planes += ["heavy"] * thing.heavy + ["fragile"] * thing.fragile + ["sealed"] * (shown.status == "sealed")
            for plane in planes:
                out["map", plane, shown.cell or carriers[thing.index]] = 1


def _ground(mission, seen, out):
    land = mission.land
    for name, letter in zip(land.names, land.letters, strict=True):
        if letter in seen.visible_areas:
            out["map", "visible", name] = 1
    for name in seen.sealed:
        out["map", "sealed", name] = 1
    for number in seen.locked_doors:
        for cell in (land.doors[number].one, land.doors[number].other):
            out["map", "locked door", land.names[cell]] = 1
    for name, work in seen.tokens.items():
        cell = land.cells[name]
        out["map", _TOKENS[land.marks[cell]], name] = 1
        out["map", "work left", name] = work
        for swept in land.turret_lines.get(cell, ()):
            out["map", "turret line", land.names[swept]] = 1
    for objective, shown in zip(mission.objectives, seen.objectives, strict=True):
        for task, done in zip(objective.tasks, shown.progress, strict=True):
            if shown.status == "open" and task.step == shown.step and done < task.count and len(task.cells) < land.size:
                for cell in task.cells:
                    out["map", f"task {objective.role}", land.names[cell]] = 1

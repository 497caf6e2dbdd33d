"""What the lab watches in Mass Effect.

It has no roles. A single mission always has the same squad, and in a campaign only those who have got far
play the later missions and squads. Squads are compared with the option `squad` instead.
"""

from collections.abc import Iterable, Mapping, Sequence

from startable.engine.hooks.analysis import Analysis, Board, Notes, Subject, Usable, hex_spot
from startable.engine.journal import Event
from startable.games.masseffect import events
from startable.games.masseffect.analysis.subjects import ability_key, enemy_key, hazard_key, subjects
from startable.games.masseffect.rules import pieces, terrain
from startable.games.masseffect.rules.box import END_TURN, PLAY_ON, TAKE_VICTORY, Box
from startable.games.masseffect.rules.campaign import EARLIER
from startable.games.masseffect.rules.missions import OUTCOMES, VICTORIES, Mission
from startable.games.masseffect.rules.table import Table
from startable.games.masseffect.title import MassEffectRules

_MARKS = {
    terrain.START: "start",
    terrain.TERMINAL: "terminal",
    terrain.INTEREST: "point of interest",
    terrain.LOOT: "loot",
    terrain.REFUGEE: "refugee",
    terrain.ELITE: "elite",
    terrain.EXIT: "exit",
    terrain.ZONE: "zone",
}
_ENDINGS = {
    "paragon": "Paragon victory",
    "renegade": "Renegade victory",
    "loyalty": "Loyalty won",
    "shepard_down": "Shepard goes down",
    "time": "Time runs out",
    "objective_failed": "The objective fails",
    "complete": "Campaign complete",
    "lost": "Campaign lost",
}
_UNUSABLE = (pieces.ARMOUR, pieces.INTEL)


def _cells(table: Table) -> dict[int, int]:
    return {mate.sheet.index: mate.cell for mate in table.mates}


def _board(id: str, title: str, mission: Mission) -> Board:
    land = mission.land
    marks = [mark if mark in _MARKS else "" for mark in land.marks]
    spots = [hex_spot(place, land.names[cell], marks[cell]) for cell, place in enumerate(land.grid.places)]
    legend = ", ".join(f"{mark} {meaning}" for mark, meaning in _MARKS.items() if mark in marks)
    return Board(f"{id}.{mission.id}", f"{title}: {mission.name}", spots, legend=f"{legend}.")


class MassEffectAnalysis(Analysis):
    def __init__(self, box: Box) -> None:
        self._box = box
        self._cells_before: dict[int, int] = {}

    def headlines(self) -> Sequence[str]:
        return ("score", "rounds")

    def labels(self) -> Mapping[str, str]:
        labels = {
            "score": "War Readiness",
            "rounds": "Rounds",
            "downed": "Squadmates downed",
            "war_readiness": "War Readiness",
            "intel": "Intel",
        }
        for mission in self._box.playable:
            labels[f"win_rate.{mission.id}"] = f"Wins in {mission.name}"
            labels[f"paragon_rate.{mission.id}"] = f"Paragon wins in {mission.name}"
        return labels | {f"ending.{ending}": name for ending, name in _ENDINGS.items()}

    def breakdowns(self) -> Mapping[str, Mapping[str, str]]:
        wins = {f"win_rate.{mission.id}": f"{mission.name} ({mission.id})" for mission in self._box.playable}
        return {"Wins in each mission, if it was played": wins} if self._box.is_campaign else {}

    def can_end(self, ending: str) -> bool:
        if self._box.is_campaign:
            return ending not in OUTCOMES
        victories = [victory.role for victory in self._box.first_mission.victories]
        return ending in victories if ending in VICTORIES else ending in OUTCOMES

    def usables(self) -> Sequence[Usable]:
        box, found = self._box, []
        sheets = box.sheets if box.is_campaign else [box.sheets[index] for index in box.default_squad()]
        for sheet in sheets:
            for ability in sheet.abilities:
                if ability.effect not in _UNUSABLE and (box.is_campaign or ability.box != "loyalty"):
                    group = "Starting abilities used" if ability.box == "start" else "Unlocked abilities used"
                    found.append(Usable(ability_key(ability), f"{ability.name} ({sheet.name})", group))
        if any(mission.loot_cells for mission in self._box.playable):
            found += [
                Usable(ability_key(token), token.name, "Loot used")
                for token in box.loot
                if token.effect not in _UNUSABLE
            ]
        for faction in dict.fromkeys(mission.faction for mission in self._box.playable):
            for index in dict.fromkeys(faction.deck):
                found.append(
                    Usable(hazard_key(box.cards[index]), box.cards[index].name, f"{faction.name} hazards resolved")
                )
        return found

    def subjects(self) -> Sequence[Subject]:
        return subjects(self._box)

    def present(self, table: Table) -> Iterable[str]:
        box, progress = self._box, table.progress
        yield f"difficulty.{box.options.difficulty}"
        yield from (f"missions.{box.missions[index].id}" for index, _ in progress.history if index != EARLIER)
        for mate in table.mates:
            worn = [a for a in mate.sheet.abilities if a.box == "start" or a.index in progress.unlocked]
            yield from (ability_key(ability) for ability in worn if ability.effect == pieces.ARMOUR)

    def boards(self) -> Sequence[Board]:
        boards = [_board("steps", "Where the squad walks", mission) for mission in self._box.playable]
        if not self._box.is_campaign:
            boards.append(_board("hits", "Where the squad is attacked", self._box.first_mission))
        return boards

    def kind_of(self, action: str) -> str:
        placement = self._box.placements.get(action)
        if placement is not None and placement.ability not in self._box.top_row:
            return "ability" if placement.ability.loot == pieces.NOT_LOOT else "use loot"
        if placement is None and action.startswith("mission "):
            return "choose mission"
        return action if action in (END_TURN, TAKE_VICTORY, PLAY_ON) else super().kind_of(action)

    def before(self, table: Table, seat: int, action: str, notes: Notes) -> None:
        self._cells_before = _cells(table)
        if action in self._box.placements:
            notes.use(ability_key(self._box.placements[action].ability))
        elif action.startswith("step "):
            notes.visit(f"steps.{table.mission.id}", table.land.cells[action.removeprefix("step ")])

    def after(self, table: Table, event: Event, notes: Notes) -> None:
        self._count_use(event.details, notes)
        match event.details:
            case events.HitByEnemy(sheet=sheet, opportunity=True) if not self._box.is_campaign:
                notes.visit(f"hits.{table.mission.id}", self._cells_before[sheet])  # the hex that it is leaving
            case events.HitByEnemy(sheet=sheet) | events.HitByTurret(sheet=sheet) if not self._box.is_campaign:
                notes.visit(f"hits.{table.mission.id}", _cells(table)[sheet])

    def _count_use(self, details: object, notes: Notes) -> None:
        box = self._box
        match details:
            case events.HazardResolved(card=card):
                notes.use(hazard_key(box.cards[card]))
            case events.Deployed(sheet=sheet):
                notes.use(f"squadmates.{box.sheets[sheet].id}")
            case events.LootFound(loot=loot) if box.loot[loot].effect == pieces.INTEL:
                notes.use(ability_key(box.loot[loot]))
            case events.HitByEnemy(enemy=kind) | events.EnemyMoved(enemy=kind) | events.EnemyHurt(enemy=kind):
                notes.use(enemy_key(box.kinds[kind]))


def analysis(rules: MassEffectRules) -> Analysis:
    return MassEffectAnalysis(rules.box)

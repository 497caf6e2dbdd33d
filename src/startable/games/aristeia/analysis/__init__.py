"""What the lab counts and charts in Aristeia!."""

from collections.abc import Iterable, Mapping, Sequence

from startable.engine.hooks.analysis import Analysis, Board, Notes, Role, RoleSet, Subject, Usable, hex_spot
from startable.engine.journal import Event
from startable.games.aristeia import events
from startable.games.aristeia.analysis.subjects import SPECIAL_ACTIONS, subjects
from startable.games.aristeia.rules import dome, moves
from startable.games.aristeia.rules.pieces import NO_ONE, Ability
from startable.games.aristeia.rules.scenario import SHUT
from startable.games.aristeia.rules.table import Table
from startable.games.aristeia.schema import BY_LOT
from startable.games.aristeia.title import AristeiaRules

_OWN_VERBS = {*moves.RESERVED, "attack"}
_ZONES = "win_rate.zones."
_BASIC_ATTACK = "core.basic_attack"
"""Its key in the content, which its ability's path is not."""


class AristeiaAnalysis(Analysis):
    def __init__(self, rules: AristeiaRules) -> None:
        self._box = box = rules.box
        self._scenarios = [each.scenario for each in rules.boxes.values()]
        self._metrics = rules.metrics()
        named = [index for team in box.teams for index in team]
        self._cast = [character for character in box.characters if not named or character.index in named]

    def headlines(self) -> Sequence[str]:
        return ("win_rate.underdog", "points", "rounds")

    def _ways(self) -> dict[str, str]:
        return {
            f"points.{way}": way.replace("-", " ").capitalize()
            for scenario in self._scenarios
            for way in scenario.scoring
        }

    def labels(self) -> Mapping[str, str]:
        return {
            "points": "Points of both teams",
            "frags": "Frags of both teams",
            "rounds": "Rounds",
            "win_rate.underdog": "Wins of the first Underdog",
            "ending.points": "Goal reached",
            "ending.rounds": "Last round over",
        } | {name: f"Points for: {way.lower()}" for name, way in self._ways().items()}

    def breakdowns(self) -> Mapping[str, Mapping[str, str]]:
        return {"Points in a game, by way of scoring": self._ways()}

    def role_sets(self) -> Sequence[RoleSet]:
        sides = [Role("underdog", "the Underdog's start"), Role("start.favourite", "the favourite's start")]
        cast = [Role(character.id, character.name, f"characters.{character.id}") for character in self._cast]
        zones = [name.removeprefix(_ZONES) for name in self._metrics if name.startswith(_ZONES)]
        homes = [Role(f"zones.{digits}", f"home {'+'.join(digits)}") for digits in zones]
        sets = [
            RoleSet("start", "starting side", sides, chosen=self._box.drafts),
            RoleSet("characters", "character", cast, chosen=self._box.drafts, matched=True),
        ]
        return (
            [*sets, RoleSet("homes", "home zones", homes, chosen=True)] if homes and len(self._scenarios) == 1 else sets
        )

    def holders(self, table: Table) -> Iterable[tuple[str, int]]:
        for seat, team in enumerate(table.teams):
            yield "underdog" if seat == table.first_underdog else "start.favourite", seat
            yield from ((fighter.character.id, seat) for fighter in team.fighters)
            if team.home and len(self._scenarios) == 1:
                yield f"zones.{''.join(map(str, sorted(team.home)))}", seat

    def usables(self) -> Sequence[Usable]:
        box = self._box
        found = [Usable(f"characters.{c.id}", c.name, "Actions, by character") for c in self._cast]
        owners = {NO_ONE, *(character.index for character in self._cast)}
        tactics = [t for t in box.tactics if t.copies and t.owner in owners]
        allowed = [t for t in tactics if any(t.name.casefold() not in scenario.bans for scenario in self._scenarios)]
        found += [Usable(tactic.path, tactic.name, "Tactics played") for tactic in allowed]
        found.append(Usable(_BASIC_ATTACK, f"{box.basic_attack.name} (anyone)", "Actions taken"))
        for character in self._cast:
            own: list[Ability] = [a for a in box.abilities if a.path.startswith(f"characters.{character.id}.")]
            for kind, group in (("action", "Actions taken"), ("switch", "Switches used")):
                found += [Usable(a.path, f"{a.name} ({character.name})", group) for a in own if a.kind == kind]
        return found

    def subjects(self) -> Sequence[Subject]:
        return subjects(self._box)

    def present(self, table: Table) -> Iterable[str]:
        yield f"scenarios.{table.scenario.id}"
        yield f"boards.{self._box.content.scenarios[table.scenario.id].board}"
        yield from (f"characters.{fighter.character.id}" for team in table.teams for fighter in team.fighters)

    def in_hand(self, table: Table, seat: int) -> Iterable[str]:
        return [self._box.tactics[card].path for card in table.teams[seat].hand]

    def lots(self) -> Mapping[str, str]:
        return dict.fromkeys(("scenario", "teams", "decks"), BY_LOT)

    def lot_verbs(self) -> Sequence[str]:
        return "draft", "keep"

    def set_ups(self) -> RoleSet | None:
        drawn = [Role(scenario.id, scenario.name, f"scenarios.{scenario.id}") for scenario in self._scenarios]
        return RoleSet("scenario", "scenario", drawn) if len(drawn) > 1 else None

    def boards(self) -> Sequence[Board]:
        marks = {cell: dome.SITE_NAMES[zone][0].upper() for zone, cell in enumerate(dome.ZONE_CENTRES)}
        floors = [scenario.floor for scenario in self._scenarios]
        spots = [
            hex_spot(place, dome.NAMES[cell], marks.get(cell, ""), all(floor[cell] == SHUT for floor in floors))
            for cell, place in enumerate(dome.GRID.places)
        ]
        legend = "C and the numbers mark the middle of each zone."
        titles = {"walks": "Where characters walk", "targets": "Where characters are attacked"}
        return [Board(id, title, spots, legend=legend) for id, title in titles.items()]

    def kind_of(self, action: str) -> str:
        verb = moves.verb_of(action)
        return verb if verb in _OWN_VERBS else "own action"

    def round_of(self, table: Table) -> int:
        return table.round

    def before(self, table: Table, seat: int, action: str, notes: Notes) -> None:
        if special := SPECIAL_ACTIONS.get(action) or SPECIAL_ACTIONS.get(moves.verb_of(action)):
            notes.use(f"special_actions.{special[0]}")

    def after(self, table: Table, event: Event, notes: Notes) -> None:
        box = self._box
        match event.details:
            case events.Walked(cell=cell):
                notes.visit("walks", cell)
            case events.Played(tactic=index) | events.SwitchUsed(switch=index):
                notes.use(box.abilities[index].path)
            case events.StateImposed(state=bit):
                for state in box.added_states.each:
                    if state.bit == bit:
                        notes.use(f"states.{state.id}")
            case events.TokenPlaced(token=token):
                notes.use(f"tokens.{box.token_kinds[token].id}")
            case events.CountersChanged(counter=counter) | events.CountersSpent(counter=counter):
                notes.use(f"counters.{box.counter_ids[counter]}")
            case events.Acted(character=character, action=index, target_cell=cell):
                action = box.abilities[index]
                notes.use(f"characters.{box.character_ids[character]}")
                notes.use(_BASIC_ATTACK if action is box.basic_attack else action.path)
                if action.is_attack:
                    notes.visit("targets", cell)


def analysis(rules: AristeiaRules) -> Analysis:
    return AristeiaAnalysis(rules)

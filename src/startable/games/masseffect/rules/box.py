"""Everything in the box, for one set of options and content, and the text of every action."""

import re
from itertools import combinations
from typing import Final

from startable.engine.errors import BadInput, quote, unknown
from startable.games.masseffect import schema
from startable.games.masseffect.rules import dice, pieces
from startable.games.masseffect.rules.missions import FINAL_STAGE, Mission
from startable.games.masseffect.rules.pieces import Ability, Card, EnemyKind, Faction, Sheet
from startable.games.masseffect.rules.terrain import SQUAD_SIZE

SHEPARD: Final = 0
"""The first sheet, and the first place in the squad."""
UNLIMITED: Final = 99

END_TURN: Final = "end turn"
STOP: Final = "stop"
KEEP_NONE: Final = "keep none"
TAKE_VICTORY: Final = "take victory"
PLAY_ON: Final = "play on"
KEEP: Final[list[str]] = [f"keep {name}" for name in dice.NAMES]
CHANGE: Final[list[str]] = [f"change {name}" for name in dice.NAMES]
INTO: Final[list[str]] = [f"into {face}" for face in dice.FACES]
CHOICES: Final[list[str]] = ["choice 1", "choice 2", "choice 3"]


class Placement:
    def __init__(self, ability: Ability, die: int) -> None:
        self.ability = ability
        self.die = die


class Box:
    def __init__(self, players: int, options: schema.Options, content: schema.Content) -> None:
        self.players = players
        self.options = options
        self.content = content
        self.as_played: schema.Content | None = None
        """The content without the keys that the rules ignore. It is made when a choice is first put into words."""
        if options.difficulty not in content.difficulty:
            raise unknown("difficulty", options.difficulty, content.difficulty)
        handicap = content.difficulty[options.difficulty]
        self.sheets = [Sheet(n, key, data, handicap) for n, (key, data) in enumerate(content.squadmates.items())]
        self.sheet_named = {sheet.id: sheet for sheet in self.sheets}
        self.abilities: list[Ability] = []
        self.ability_named: dict[str, Ability] = {}
        self.top_row = [
            self._add(Ability(0, "move", "Move", "move", "move", UNLIMITED)),
            self._add(Ability(1, "mission", "Mission", "mission", "standard", 2)),
            self._add(Ability(2, "revive", "Revive", "revive", "enhanced", 1)),
            self._add(Ability(3, "discard", "No effect", "discard", "any", UNLIMITED)),
        ]
        self.loot: list[Ability] = []
        self.loot_supply: list[int] = []
        self._read_loot()
        self._read_abilities()

        self.kinds: list[EnemyKind] = []
        self.cards: list[Card] = []
        self.factions = {key: Faction(key, data, self.kinds, self.cards) for key, data in content.factions.items()}
        self.kind_named = {kind.id: kind for kind in self.kinds}
        self.card_named = {card.id: card for card in self.cards}
        self.missions = [
            Mission(n, key, data, self.factions[data.faction], handicap.rounds)
            for n, (key, data) in enumerate(content.missions.items())
        ]
        self.mission_named = {mission.id: mission for mission in self.missions}

        self.squads: dict[str, list[int]] = {}
        for others in combinations(self.sheets[1:], SQUAD_SIZE - 1):
            text = "squad " + " ".join([sheet.id for sheet in others])
            self.squads[text] = [SHEPARD] + [sheet.index for sheet in others]
        wanted = options.mission.strip().lower()
        self.is_campaign = wanted == schema.CAMPAIGN
        if not self.is_campaign and wanted not in self.mission_named:
            raise unknown("mission", options.mission, [schema.CAMPAIGN, *self.mission_named])
        self.first_mission = self.missions[0] if self.is_campaign else self.mission_named[wanted]
        self.playable = self.missions if self.is_campaign else [self.first_mission]
        self.squad = self._read_squad(options.squad)
        """The sheets that the option `squad` names. Empty if it leaves the choice open."""

        self.carrying: list[Ability] = []
        """What a carrier can do. A game with nothing to carry has no such actions."""
        if any(mission.things for mission in self.playable):
            self.carrying = [self._add_free("hand over"), self._add_free("put down")]
        self.placements: dict[str, Placement] = {}
        for ability in self.abilities:
            for die in ability.fits:
                self.placements[ability.place[die]] = Placement(ability, die)
            if not ability.fits and ability.effect not in (pieces.ARMOUR, pieces.INTEL):
                self.placements[ability.use] = Placement(ability, dice.NO_DIE)

    def squads_for(self, mission: Mission) -> list[str]:
        """The actions that choose a squad for a mission. A loyalty mission needs its squadmate."""
        needed = self.sheet_named[mission.loyalty_of].index if mission.loyalty_of else SHEPARD
        return [text for text, squad in self.squads.items() if needed in squad]

    def default_squad(self) -> list[int]:
        return self.squad or self.squads[self.squads_for(self.first_mission)[0]]

    def actions(self) -> list[str]:
        actions = [END_TURN, STOP, KEEP_NONE, TAKE_VICTORY, PLAY_ON, *KEEP, *CHANGE, *INTO, *CHOICES, *self.placements]
        actions += [ability.unlock for ability in self.abilities if ability.box == "locked"]
        actions += [sheet.attack for sheet in self.sheets]
        if self.is_campaign:
            actions += [mission.choose for mission in self.missions] + list(self.squads)
        for mission in self.playable:
            actions += mission.step_to + mission.target + mission.activate
            actions += [mission.fire[cell] for cell in mission.land.turrets]
        return list(dict.fromkeys(actions))

    def _add(self, ability: Ability) -> Ability:
        self.abilities.append(ability)
        self.ability_named[ability.id] = ability
        return ability

    def _add_free(self, action: str) -> Ability:
        ability = self._add(Ability(len(self.abilities), action, action.capitalize(), action, "none", UNLIMITED))
        ability.use = action
        return ability

    def _read_loot(self) -> None:
        for key, data in self.content.loot.items():
            token = self._add(Ability(len(self.abilities), key, data.name, data.effect, "none", UNLIMITED))
            token.amount, token.range, token.loot = data.amount, data.range, len(self.loot)
            token.text = data.text
            self.loot.append(token)
            self.loot_supply += [token.loot] * data.count

    def _read_abilities(self) -> None:
        for key, data in self.content.abilities.items():
            sheet = self.sheet_named[data.owner]
            sheet.abilities.append(self._add(pieces.ability_from(len(self.abilities), key, data)))
        for key, data in self.content.abilities.items():
            self.ability_named[key].requires = [self.ability_named[needed].index for needed in data.requires]

    def _read_squad(self, text: str) -> list[int]:
        names = [name for name in re.split(r"[\s,+]+", text.lower()) if name and name != self.sheets[SHEPARD].id]
        if names in ([], [schema.ANY_SQUAD]):
            return []
        for name in names:
            if name not in self.sheet_named:
                raise unknown("squadmate", name, self.sheet_named)
        if len(set(names)) != SQUAD_SIZE - 1 or len(names) != SQUAD_SIZE - 1:
            raise BadInput(f"A squad is Shepard and three others, such as garrus,liara,tali, not {quote(text)}.")
        needed = "" if self.is_campaign else self.first_mission.loyalty_of
        if needed and needed not in names:
            raise BadInput(f"The mission {self.first_mission.id} needs {needed} in the squad.")
        return sorted([SHEPARD, *[self.sheet_named[name].index for name in names]])


def is_final(mission: Mission) -> bool:
    return not mission.loyalty_of and (mission.stage == FINAL_STAGE or not mission.data.leads_to)

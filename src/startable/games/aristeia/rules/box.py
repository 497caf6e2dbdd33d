"""What is in the box for one game: the content and options, turned into the rules' own pieces."""

from typing import Final

from msgspec.structs import replace

from startable.engine.errors import BadInput, quote, unknown
from startable.games.aristeia import schema
from startable.games.aristeia.rules import dice, moves, pieces
from startable.games.aristeia.rules.dice import Pool
from startable.games.aristeia.rules.pieces import Ability, Character, Effect
from startable.games.aristeia.rules.scenario import Scenario

PLAYERS: Final = 2
TEAM_SIZE: Final = 4


class SpecialAction:
    def __init__(self, action: schema.SpecialAction) -> None:
        self.cost = action.cost
        self.nearest = action.range[0]
        self.farthest = action.range[1]


def boxes_for(options: schema.Options, content: schema.Content) -> "dict[str, Box]":
    """A box for each scenario that a game with these options can be. Their pieces have the same indexes."""
    if options.scenario != schema.BY_LOT or options.scenario in content.scenarios:
        return {options.scenario: Box(options, content)}
    return {key: Box(replace(options, scenario=key), content) for key in content.scenarios}


class Box:
    def __init__(self, options: schema.Options, content: schema.Content) -> None:
        self.options = options
        self.content = content
        self.as_played: Box | None = None
        """This box without the keys that the rules ignore, for card text. It is made on first use."""
        self.scenario = Scenario(options.scenario, content)
        self.die_ids = list(content.dice)
        self.faces = [dice.read_symbols(face) for die in content.dice.values() for face in die.faces]
        """The symbols of each face, indexed by thrown die (see dice.py)."""
        self.die_moves = [
            f"die {self.die_ids[thrown // dice.SIDES]} {dice.write_symbols(face) or 'blank'}"
            for thrown, face in enumerate(self.faces)
        ]
        core = content.core
        self.move_cost = core.move_cost
        self.opening_hand = core.opening_hand
        self.tactics_kept = core.tactics_kept
        self.cover = self.pool(core.cover, "core.cover")
        self.crowd = self.pool(core.crowd, "core.crowd")
        self.focus = self.pool(core.focus, "core.focus")
        special = content.special_actions
        self.capture = SpecialAction(special.capture)
        self.pick_up = SpecialAction(special.pick_up)
        self.take = SpecialAction(special.take)
        self.deliver = SpecialAction(special.deliver)
        self.throw = SpecialAction(special.throw)

        self.character_ids = list(content.characters)
        self.character_moves = {verb: [f"{verb} {key}" for key in self.character_ids] for verb in moves.CHARACTER_VERBS}
        self.abilities: list[Ability] = []
        self.tactics = [self._tactic(key, tactic) for key, tactic in content.tactics.items()]
        """They come first among the abilities, so a card is its Tactic's index."""
        for tactic, written in zip(self.tactics, content.tactics.values(), strict=True):
            tactic.lends = self._extras(tactic.path, written.skills, written.switches)
        self.tactic_named = {tactic.id: tactic for tactic in self.tactics}
        self.standard = [t.index for t in self.tactics if t.owner == pieces.NO_ONE for _ in range(t.copies)]
        self.basic_attack = self._action("core.basic", core.basic_attack)
        self.characters = [self._character(key, character) for key, character in content.characters.items()]

        self.decks_by_lot = options.decks == schema.BY_LOT
        self.drafts = isinstance(options.teams, str) and options.teams.strip().lower() == "draft"
        self.teams = self._read_teams(options.teams)
        """Empty unless the options name both teams."""

    def pool(self, text: str, what: str) -> Pool:
        return dice.read_pool(text, self.die_ids, what)

    def character_in(self, action: str) -> int:
        return self.character_ids.index(moves.noun_of(action))

    def tactic_in(self, action: str) -> Ability:
        return self.tactic_named[moves.noun_of(action)]

    def actions(self) -> list[str]:
        found = [*moves.FIXED, *self.scenario.homes, *self.die_moves]
        for verb in moves.CHARACTER_VERBS:
            found += self.character_moves[verb]
        for verb in moves.TACTIC_VERBS:
            found += [f"{verb} {tactic.id}" for tactic in self.tactics]
        for ability in self.abilities:
            found += [ability.move] if ability.move else ability.moves_at
        found.append(moves.FOCUS)  # saved episodes hold actions by their place in this list, so new ones go last
        return list(dict.fromkeys(found))

    def _read_teams(self, given: str | list[list[str]]) -> list[list[int]]:
        if isinstance(given, str) and given.strip().lower() in ("draft", "random"):
            return []
        lists = [team.split(",") for team in given.split("/")] if isinstance(given, str) else given
        if [len(team) for team in lists] != [TEAM_SIZE] * PLAYERS:
            raise BadInput(
                f"The option teams takes draft, random or two teams of {TEAM_SIZE}, as in a,b,c,d/e,f,g,h, "
                f"not {quote(given)}."
            )
        teams = [[self._character_named(name) for name in team] for team in lists]
        for index in teams[0] + teams[1]:
            if (teams[0] + teams[1]).count(index) > 1:
                raise BadInput(f"The option teams names {self.characters[index].name} twice.")
        return teams

    def _character_named(self, name: str) -> int:
        for character in self.characters:
            if name.strip().lower() in (character.id, character.name.lower()):
                return character.index
        raise unknown("character", name, self.character_ids)

    def _character(self, key: str, written: schema.Character) -> Character:
        path = f"characters.{key}"
        pools = {roll: self.pool(getattr(written, roll), f"{path}.{roll}") for roll in ("defense", "brawn", "agility")}
        character = Character(self.character_ids.index(key), key, written, pools)
        character.actions = [self._action(f"{path}.actions.{name}", action) for name, action in written.actions.items()]
        character.actions.append(self.basic_attack)
        extras = [switch for action in character.actions for switch in action.lends]
        for ability in extras + self._extras(path, written.skills, written.switches):
            character.skills[ability.trigger].append(ability)
        character.tactics = [tactic for tactic in self.tactics if tactic.owner == character.index and tactic.copies]
        return character

    def _action(self, path: str, written: schema.Action) -> Ability:
        action = self._ability("action", path, written)
        action.cost = written.cost
        action.movement_cost = written.movement_cost
        action.is_attack = written.attack
        action.aim = written.target
        action.needs_sight = written.sight
        action.pool = self.pool(written.roll, f"{path}.roll")
        action.repeats = written.repeats
        if action.aim == "none":
            action.move = action.id
        else:
            action.moves_at = [f"{action.id} {key}" for key in self.character_ids]
        action.lends = self._extras(path, {}, written.switches)
        for switch in action.lends:
            switch.action = action.id
        return action

    def _tactic(self, key: str, written: schema.Tactic) -> Ability:
        tactic = self._ability("tactic", f"tactics.{key}", written)
        if written.character is not None:
            tactic.owner = self.character_ids.index(written.character)
        tactic.trigger = pieces.TRIGGERS.index(written.when)
        tactic.copies = written.count
        tactic.own_only = written.own
        tactic.needs = list(written.needs)
        tactic.aim = written.target
        tactic.needs_sight = written.sight
        tactic.lasts = written.lasts
        tactic.move = f"play {key}"
        return tactic

    def _extras(self, path: str, skills: dict[str, schema.Skill], switches: dict[str, schema.Switch]) -> list[Ability]:
        found = []
        for key, skill in skills.items():
            ability = self._ability("skill", f"{path}.skills.{key}", skill)
            ability.trigger = pieces.TRIGGERS.index(skill.when)
            ability.needs = list(skill.needs)
            ability.action = skill.action or ""
            ability.may = skill.may
            ability.move = f"use {key}" if skill.may else ""
            found.append(ability)
        for key, switch in switches.items():
            ability = self._ability("switch", f"{path}.switches.{key}", switch)
            ability.trigger = pieces.SWITCH
            ability.needs = list(switch.needs)
            ability.cost = dice.read_symbols(switch.cost)
            ability.discards = switch.discard
            ability.repeats = switch.repeat
            ability.move = f"switch {key}"
            found.append(ability)
        return found

    def _ability(self, kind: str, path: str, written: schema.Ability) -> Ability:
        effects = [Effect(effect, self.pool(effect.dice, f"{path}.effects")) for effect in written.effects]
        self.abilities.append(Ability(len(self.abilities), kind, path, written, effects))
        return self.abilities[-1]

"""What is in the box for one game: the content and options, turned into the rules' own pieces."""

from typing import Final

from msgspec.structs import replace

from startable.engine.errors import BadInput, quote, unknown
from startable.games.aristeia import schema
from startable.games.aristeia.rules import dice, moves, pieces, states
from startable.games.aristeia.rules.dice import Pool
from startable.games.aristeia.rules.pieces import NO_KIND, Ability, AddedStates, Character, Effect
from startable.games.aristeia.rules.scenario import Scenario
from startable.games.aristeia.rules.token_layout import TokenKind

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
    boxes = {key: Box(replace(options, scenario=key), content) for key in content.scenarios}
    for box in boxes.values():
        box.lots = boxes
    return boxes


class Box:
    def __init__(self, options: schema.Options, content: schema.Content) -> None:
        self.options = options
        self.content = content
        self.as_played: Box | None = None
        """This box without the keys that the rules ignore, for card text. It is made on first use."""
        self.scenario = Scenario(options.scenario, content)
        self.lots: dict[str, Box] = {}
        """Where the lot chooses the scenario, the box of each."""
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
        self.state_ids = states.NAMES + list(content.states)
        self.added_states = AddedStates(content.states)
        self.counter_ids = list(content.counters)
        self.counter_kinds = list(content.counters.values())
        self.token_ids = list(content.tokens)
        """Smoke joins them when an effect first names it."""
        self.abilities: list[Ability] = []
        self.tactics = [self._tactic(key, tactic) for key, tactic in content.tactics.items()]
        """They come first among the abilities, so a card is its Tactic's index."""
        for tactic, written in zip(self.tactics, content.tactics.values(), strict=True):
            tactic.lends = self._extras(tactic.path, written.skills, written.switches)
        self.tactic_named = {tactic.id: tactic for tactic in self.tactics}
        self.standard = [t.index for t in self.tactics if t.owner == pieces.NO_ONE for _ in range(t.copies)]
        self.basic_attack = self._action("core.basic", core.basic_attack)
        self.characters = [self._character(key, character) for key, character in content.characters.items()]
        for state in self.added_states.each:
            state.skills = self._state_skills(state.id, content.states[state.id])
        self.token_kinds = [self._token(key, content.tokens.get(key, schema.USUAL_SMOKE)) for key in self.token_ids]
        self.has_auras = any(effect.is_aura for ability in self.abilities for effect in ability.effects)
        self.watches_activations = any(kind.on_ending for kind in self.token_kinds) or any(
            ability.trigger == pieces.ACTIVATION_END for ability in self.abilities
        )
        """Whether anything can happen at the end of an activation, before States wear off."""
        self.has_terrain = self.has_auras or self.watches_activations or bool(self.token_kinds)
        """Whether a hex can be better or worse to stand on for a token or for a neighbour's skill."""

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
        character = Character(self.character_ids.index(key), key, written, pools, self.added_states)
        character.counters = [written.counters.get(kind, 0) for kind in self.counter_ids]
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
        _set_aim(action, written.target, written.sight)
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
        _set_aim(tactic, written.target, written.sight)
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
            ability.follows = skill.follows if ability.trigger == pieces.ACTIVATION_END else ""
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

    def _state_skills(self, key: str, written: schema.State) -> list[Ability]:
        skills = self._extras(f"states.{key}", written.skills, {})
        for skill in skills:
            skill.impersonal = True
            if skill.name != written.name:
                skill.name = f"{skill.name} ({written.name})"
        return skills

    def _token(self, key: str, written: schema.Token) -> TokenKind:
        ability = self._ability("token", f"tokens.{key}", schema.Ability(name=written.name, effects=written.effects))
        ability.impersonal = True
        return TokenKind(self.token_ids.index(key), key, written, ability)

    def _ability(self, kind: str, path: str, written: schema.Ability) -> Ability:
        effects = [self._effect(path, written, effect) for effect in written.effects]
        ability = Ability(len(self.abilities), kind, path, written, effects)
        ability.against = states.named(written.against, self.state_ids)
        ability.counter = self._counter(written.spend)
        self.abilities.append(ability)
        return ability

    def _effect(self, path: str, holder: schema.Ability, written: schema.Effect) -> Effect:
        answers = isinstance(holder, schema.Tactic) and holder.when == pieces.TRIGGERS[pieces.TACTIC_PLAYED]
        verb = pieces.CANCEL_TACTIC if answers and written.do == "cancel" else written.do
        effect = Effect(written, verb, self.pool(written.dice, f"{path}.effects"), self.state_ids)
        if isinstance(holder, schema.Skill) and verb in ("add", "remove-dice"):
            effect.is_aura = effect.who in pieces.AROUND_USER or (verb == "remove-dice" and effect.who == "target")
        effect.counter = self._counter(written.counter)
        if verb in pieces.COUNTED_VERBS:
            effect.per = self._counter(written.per)
        if verb == "place" and written.token is not None:
            if written.token not in self.token_ids:
                self.token_ids.append(written.token)
            effect.token = self.token_ids.index(written.token)
        return effect

    def _counter(self, key: str | None) -> int:
        return NO_KIND if key is None else self.counter_ids.index(key)


def _set_aim(ability: Ability, target: str, needs_sight: bool) -> None:
    ability.at_hex = target == "hex"
    ability.aim = "none" if ability.at_hex else target
    ability.needs_sight = needs_sight

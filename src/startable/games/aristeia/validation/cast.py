"""Finds mistakes in characters, Tactics and dice."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from startable.engine.content import duplicate_names
from startable.engine.errors import Mistake, unknown_reference
from startable.games.aristeia.rules import dice, moves, pieces
from startable.games.aristeia.rules.box import PLAYERS, TEAM_SIZE
from startable.games.aristeia.schema import (
    Ability,
    Action,
    Character,
    Content,
    Effect,
    Skill,
    State,
    Switch,
    Tactic,
    Token,
)

_MAX_DICE = 8
"""In one roll as written, or added by one effect. The odds that pages and bots work out grow fast with more."""

SYMBOLS = re.compile("(CS|CB|S|B|!)+", re.IGNORECASE)
IN_ROLL = ("before-roll", "after-roll", "switch", "after-switches")
ANSWERING = "opponent-plays-tactic"
_ONLY_AT: dict[str, tuple[str, ...]] = {
    "add": IN_ROLL,
    "remove-dice": ("before-roll",),
    "replace": ("before-roll",),
    "cover": ("before-roll",),
    "own-cover": ("before-roll",),
    "vault": ("turn",),
    "cancel": ("switch", "after-switches", ANSWERING),
    "cancel-die": ("after-roll",),
    "reroll": ("after-roll",),
    "guard": ("ally-hurt",),
    "initiative": ("initiative",),
    "action-points": ("turn", "turn-start"),
    "movement-points": ("turn", "turn-start", "action-succeeds"),
    **dict.fromkeys(pieces.TRAITS, ("always",)),
}
_REPLACING = ("replace", "cover", "own-cover")
_SKILL_VERBS = {"always": pieces.TRAITS, "before-roll": ["add", "remove-dice", *_REPLACING], "ally-hurt": ["guard"]}
_ANSWER_VERBS = ("cancel", "draw", "discard", *pieces.COUNTER_VERBS)
"""An answer can come in the middle of a roll, so it must leave the characters and their States as they are."""
_TOKEN_VERBS = ("damage", "heal", "impose", "cleanse", *pieces.COUNTER_VERBS)


class KeyedAbility(NamedTuple):
    """An action, a Switch, a skill or a Tactic, with its key in the content."""

    key: str
    ability: Ability
    holder: Character | Ability | State | Token | None = None
    """The character, action, Tactic or State that it is listed under, or the token whose effects it stands for."""

    @property
    def under_action(self) -> bool:
        return isinstance(self.holder, Action)

    @property
    def trigger(self) -> str:
        if isinstance(self.ability, Skill | Tactic):
            return self.ability.when
        return "switch" if isinstance(self.ability, Switch) else "turn"


def abilities(content: Content) -> Iterator[KeyedAbility]:
    yield KeyedAbility("core.basic_attack", content.core.basic_attack)
    yield from _within("core.basic_attack", content.core.basic_attack)
    for key, character in content.characters.items():
        yield from _within(f"characters.{key}", character)
    for key, tactic in content.tactics.items():
        yield KeyedAbility(f"tactics.{key}", tactic)
        yield from _within(f"tactics.{key}", tactic)
    for key, state in content.states.items():
        yield from _within(f"states.{key}", state)
    for key, token in content.tokens.items():
        # Like such a skill, a token has a user, but neither a target nor a roll.
        yield KeyedAbility(f"tokens.{key}", Skill(name=token.name, when="turn-start", effects=token.effects), token)


def _within(key: str, holder: Character | Ability | State) -> Iterator[KeyedAbility]:
    for table in ("actions", "switches", "skills"):
        for word, ability in getattr(holder, table, {}).items():
            yield KeyedAbility(f"{key}.{table}.{word}", ability, holder)
            yield from _within(f"{key}.{table}.{word}", ability)


def mistakes(content: Content) -> Iterator[Mistake]:
    yield from _core(content)
    for key, character in content.characters.items():
        yield from _character(content, key, character)
    for written in abilities(content):
        yield from _ability(content, written)
        for index, effect in enumerate(written.ability.effects):
            key = f"{written.key}.effects.{index}"
            yield from (Mistake(key, problem) for problem in _effect(written, effect))
            yield from _pool(content, f"{key}.dice", effect.dice, effect.amount)
            yield from _range(f"{key}.range", effect.range)
    yield from duplicate_names("characters", content.characters)
    for owner in (None, *content.characters):
        yield from duplicate_names(
            "tactics", {key: card for key, card in content.tactics.items() if card.character == owner}
        )


def _core(content: Content) -> Iterator[Mistake]:
    needed, found = PLAYERS * TEAM_SIZE, len(content.characters)
    if found < needed:
        yield Mistake("characters", f"too few: two teams need {needed} characters, but there are {found}.")
    for key in filter(SYMBOLS.fullmatch, content.dice):
        yield Mistake(f"dice.{key}", "in a roll, that id would be read as symbols. Choose another.")
    for word in ("cover", "crowd", "focus"):
        yield from _pool(content, f"core.{word}", getattr(content.core, word))
    if not content.core.basic_attack.attack:
        yield Mistake("core.basic_attack", "it needs attack = true.")
    special = content.special_actions
    for word, name in zip(special.__struct_encode_fields__, special.__struct_fields__, strict=True):
        yield from _range(f"special_actions.{word}.range", getattr(special, name).range)


def _character(content: Content, word: str, character: Character) -> Iterator[Mistake]:
    key = f"characters.{word}"
    if word == "underdog":
        yield Mistake(key, "that id is the name of a metric. Choose another.")
    for roll in ("defense", "brawn", "agility"):
        yield from _pool(content, f"{key}.{roll}", getattr(character, roll))
    kept = content.core.tactics_kept
    own = sum(tactic.character == word and tactic.count > 0 for tactic in content.tactics.values())
    if own < kept:
        problem = f'a deck takes {kept} of its Tactics, but it has {own}. Add some with character = "{word}".'
        yield Mistake(key, problem)
    for action in character.actions:
        if action in moves.RESERVED:
            yield Mistake(f"{key}.actions.{action}", f"the game already uses the word {action!r}. Choose another id.")
    yield from duplicate_names(f"{key}.actions", character.actions)
    for name, skill in character.skills.items():
        if skill.action:
            yield from unknown_reference(
                f"{key}.skills.{name}.action", "action", skill.action, [*character.actions, "basic"]
            )


def _ability(content: Content, written: KeyedAbility) -> Iterator[Mistake]:
    key, ability, in_roll = written.key, written.ability, written.trigger in IN_ROLL
    yield from _range(f"{key}.range", ability.range)
    if isinstance(ability, Switch | Skill | Tactic) and ability.needs and not in_roll:
        yield Mistake(f"{key}.needs", "it is about a roll, but this is not used in one.")
    if isinstance(ability, Action):
        yield from _pool(content, f"{key}.roll", ability.roll)
        if ability.attack and (ability.target != "enemy" or not ability.roll.strip()):
            yield Mistake(key, "an attack needs a roll and an enemy for its target.")
    if isinstance(ability, Tactic):
        if ability.character:
            yield from unknown_reference(f"{key}.character", "character", ability.character, content.characters)
        elif ability.own:
            yield Mistake(f"{key}.own", "a standard Tactic has no character of its own.")
        if ability.target != "none" and in_roll:
            yield Mistake(f"{key}.target", "in a roll, the target is always the other side. Leave this out.")
        if ability.when == ANSWERING:
            yield from _answer(key, ability)
    if isinstance(ability, Skill) and ability.action and isinstance(written.holder, Tactic | State):
        actions = ["basic", *dict.fromkeys(word for each in content.characters.values() for word in each.actions)]
        yield from unknown_reference(f"{key}.action", "action", ability.action, actions)


def _answer(key: str, card: Tactic) -> Iterator[Mistake]:
    if card.target != "none":
        yield Mistake(
            f"{key}.target", "its target is always the character that the Tactic is played for. Leave this out."
        )
    for table in ("skills", "switches"):
        if getattr(card, table):
            yield Mistake(f"{key}.{table}", "an answer to a Tactic cannot lend anything.")
    if sum(effect.do == "cancel" for effect in card.effects) > 1:
        yield Mistake(f"{key}.effects", "it answers one Tactic, so it can cancel only once.")


def _one_of(words: Iterable[str]) -> str:
    *first, last = (f"`{word}`" for word in words)
    return f"{', '.join(first)} or {last}" if first else last


def _effect(written: KeyedAbility, effect: Effect) -> Iterator[str]:
    verb, ability, trigger = effect.do, written.ability, written.trigger
    if isinstance(written.holder, Token) and verb not in _TOKEN_VERBS:
        yield f"a token can only {_one_of(_TOKEN_VERBS)}."
    elif trigger == ANSWERING and verb not in _ANSWER_VERBS:
        yield f"an answer to a Tactic can only {_one_of(_ANSWER_VERBS)}."
    elif trigger not in _ONLY_AT.get(verb, [trigger]):
        yield f"{verb} works only at {_one_of(_ONLY_AT[verb])}."
    elif isinstance(ability, Skill) and verb not in _SKILL_VERBS.get(trigger, [verb]):
        yield f"a skill at {trigger} can only {_one_of(_SKILL_VERBS[trigger])}."
    elif verb in _REPLACING and not isinstance(ability, Skill):
        yield f"only a skill can {verb} dice."
    elif verb == "remove-dice" and not isinstance(ability, Skill):
        yield "only a skill can remove dice. A Tactic can lend one, or use cancel-die after the roll."
    if verb == "remove-dice" and all(map(SYMBOLS.fullmatch, effect.dice.split())):
        yield "remove-dice needs the dice to leave out."
    if verb == "place" and not effect.token:
        yield "place needs a token, such as smoke. To place a character, use teleport."
    if verb in pieces.COUNTER_VERBS and not effect.counter:
        yield f"{verb} needs a counter."
    if verb == "impose" and not effect.state:
        yield "impose needs a state."
    if verb == "add" and not effect.dice.strip():
        yield "add needs dice or symbols."
    if verb == "cancel" and trigger != ANSWERING and not any(map(SYMBOLS.fullmatch, effect.dice.split())):
        yield 'cancel needs symbols, as in dice = "S". To cancel a die, use cancel-die.'
    if effect.who == "target" and trigger == "turn" and getattr(ability, "target", "none") == "none":
        yield "it is on the target, but there is none."
    if effect.who == "target" and trigger == "turn" and getattr(ability, "target", "") == "hex":
        yield "it is on the target, but that is a hex. For the hex, or whoever stands on it, choose hex."


def _pool(content: Content, key: str, text: str, times: int = 1) -> Iterator[Mistake]:
    named = [word.lower() for word in text.split() if not SYMBOLS.fullmatch(word)]
    for word in named:
        yield from unknown_reference(key, "die or symbol", word, [*content.dice, *dice.SYMBOLS])
    if len(named) * times > _MAX_DICE:
        yield Mistake(key, f"it comes to {len(named) * times} dice; the most is {_MAX_DICE}.")


def _range(key: str, span: tuple[int, int]) -> Iterator[Mistake]:
    if span[0] > span[1]:
        yield Mistake(key, f"it runs backward. Did you mean [{span[1]}, {span[0]}]?")

"""Every key of every Aristeia! effect and ability, wherever it can stand, changes play or is refused by name.

The places, the kinds of effect and the keys all come from the schema. A new key fails here until it has values to try.
"""

from dataclasses import dataclass
from itertools import combinations, product
from typing import get_args

import msgspec
import pytest

from startable.engine.idle import without_idle_keys
from startable.engine.packs.idle import is_written
from startable.engine.packs.keys import is_within
from startable.games.aristeia.rules.pieces import TOKEN_VERBS
from startable.games.aristeia.schema import Action, Effect, Skill, Switch, Tactic
from startable.games.aristeia.schema.vocabulary import Aim, Need, SkillTrigger, StateName, TacticTrigger, Verb, Who
from startable.games.aristeia.validation import cast, idle_abilities, loops, markers
from tests.packs.proofs import arena
from tests.packs.proofs.plays import Play

AIMS, NEEDS = get_args(Aim), get_args(Need)
WHO = get_args(Who)
WITNESS = {"do": "impose", "state": "poisoned"}
"""It always has something to do, so the ability is offered whatever the effect beside it does."""
ANSWER = {"do": "add-counter", "counter": "pip"}
"""The same for an answer to a Tactic, which cannot impose."""
NEEDED = {
    "impose": {"state": "stunned"},
    "cancel": {"dice": "S"},
    "place": {"token": "peg"},
    "remove-dice": {"dice": "orange"},
    **{verb: {"counter": "pip"} for verb in ("add-counter", "remove-counter")},
    **{v: {"dice": "red"} for v in ("add", "replace", "cover", "own-cover")},
}
EFFECT_VALUES = {
    "amount": [{"amount": 2}],
    "each": [{"each": True}],
    "may": [{"may": True}],
    "per": [{"per": "pip"}],
    "random": [{"random": True}],
    "state": [{"state": "burning"}],
    "token": [{"token": "pin"}],
    "counter": [{"counter": "dot"}],
    "dice": [{"dice": "S S"}, {"dice": "red"}],
    "range": [{"range": [2, 3]}],
    "against": [{"against": [arena.MARK]}],
}
LENT = {"name": "Lent", "when": "dealt-damage", "effects": [{"do": "heal"}]}
LENT_SWITCH = {"name": "Lent", "effects": [{"do": "heal"}]}
ABILITY_VALUES = {
    "range": [[2, 2], [0, 1]],
    "against": [[arena.MARK]],
    "needs": [[need] for need in NEEDS],
    "action": list(arena.CHARACTER["actions"]),
    "spend": ["pip"],
    "spend_amount": [2],
    "whose": ["own", "ally", "enemy", "other"],
    "roll": ["orange"],
    "character": ["a"],
    "count": [2],
    "movement_cost": [1],
    "target": list(AIMS),
    "lasts": ["action", "attack"],
    "skills": [{"lent": LENT}],
    "switches": [{"lent": LENT_SWITCH}],
    (Action, "cost"): [3],
    (Switch, "cost"): ["!"],
}
NOT_VARIED = ("name", "text", "image", "source", "effects", "when")
"""Words for players, and what PLACES and the effects' tests vary."""
SAME_FOR = 80
"""How many moves must be the same without the keys that are called idle."""


@dataclass
class Place:
    """An ability, `probe`, and what holds it: a Tactic, an action, or else every character."""

    struct: type
    keys: dict
    holder: dict | None = None

    @property
    def key(self):
        table = {Action: "actions", Switch: "switches", Skill: "skills", Tactic: "tactics"}[self.struct]
        outer = "characters.a." if self.struct is not Tactic else ""
        if self.holder:
            outer = "tactics.probe." if "when" in self.holder else "characters.a.actions.probe."
        return f"{outer}{table}.probe"

    @property
    def witness(self):
        """Skills need none, since nothing asks whether they would do anything."""
        if self.keys.get("target") == "hex":
            return [WITNESS | {"who": "around-hex"}]
        return [] if self.struct is Skill else [ANSWER if self.keys.get("when") == cast.ANSWERING else WITNESS]

    def __str__(self):
        keys = self.keys | (self.holder or {})
        return "-".join([self.struct.__name__, *(f"{k}={v}" if isinstance(v, str) else k for k, v in keys.items())])

    def tree(self, **keys):
        tree = {"name": "Probe", **self.keys, **keys}
        words = self.key.split(".")
        if self.holder:
            tree, words = {"name": "Holder", **self.holder, words[-2]: {"probe": tree}}, words[:-2]
        for word in reversed(words):
            tree = {word: tree}
        return tree

    def content(self, **keys):
        tree = self.tree(**keys)
        if self.keys.get("when") == cast.ANSWERING:  # something to answer
            tree["tactics"]["spare"] = {"name": "Spare", "when": "turn", "effects": [WITNESS], **CARDS}
        return arena.content_with({"character": tree["characters"]["a"]} if "characters" in tree else tree)

    def refused(self, **keys):
        """The keys that a pack of format 2 would be refused for."""
        tree, content = self.tree(**keys), self.content(**keys)
        alone = msgspec.structs.replace(content, characters={"a": content.characters["a"]})
        senseless = [m.key for check in (cast, loops) for m in check.mistakes(alone) if "probe" in m.key]
        idle = [] if senseless else [*idle_abilities.idle_keys(alone), *markers.idle_keys(alone)]
        return senseless + [i.key for i in idle if not i.only_if_written or is_written(tree, i.key)]

    def game(self, **keys):
        return arena.game_with(self.content(**keys))

    def play(self, **keys):
        return Play(self.game(**keys), 40, 60, arena.crowd, arena.outcomes)

    def plays_as_worded(self, **keys):
        content = self.content(**keys)
        worded = without_idle_keys(content, idle_abilities.idle_keys(content))
        return worded == content or not self.play(**keys).differs_from(arena.game_with(worded), SAME_FOR)


ATTACK = {"cost": 2, "attack": True, "roll": "red orange yellow"}
ROLLED = {"cost": 2, "target": "anyone", "roll": "red orange yellow"}
COUNTING = ROLLED | {"effects": [WITNESS | {"each": True}]}
NEAR_HEX = {"target": "hex", "range": [0, 2]}
CARDS = {"count": 10}
PLACES = [
    Place(Action, ATTACK),
    Place(Action, ROLLED),
    *(Place(Action, {"target": aim, "cost": 2, "once": True}) for aim in AIMS if aim != "hex"),
    Place(Action, {"cost": 2, "once": True, **NEAR_HEX}),
    Place(Switch, {}),
    *(Place(Switch, {}, action) for action in (ATTACK, COUNTING, COUNTING | {"target": "none"})),
    *(Place(Skill, {"when": when}) for when in get_args(SkillTrigger)),
    *(Place(Skill, {"when": "action-succeeds", "action": action}) for action in ("attack", "wave", "rest")),
    *(Place(Skill, {"when": "before-roll", "action": action}) for action in ("shove", "rest")),
    *(Place(Tactic, {"when": when, **CARDS}) for when in get_args(TacticTrigger) if when != cast.ANSWERING),
    Place(Tactic, {"when": cast.ANSWERING, "count": 3}),
    *(Place(Tactic, {"when": "turn", "target": aim, **CARDS}) for aim in ("other", "benched")),
    Place(Tactic, {"when": "turn", **NEAR_HEX, **CARDS}),
]


def plain_effect(place):
    """One that works in that place, and on the target if there is one."""
    choices = [WITNESS | {"who": "around-hex"}, WITNESS | {"who": "target"}, WITNESS, {"do": "add", "dice": "S"}]
    choices += [{"do": "guard", "who": "target"}, {"do": "numb"}, ANSWER]
    return next(e for e in choices if not any(".effects" in key for key in place.refused(effects=[e])))


@pytest.mark.parametrize("place", PLACES, ids=str)
def test_each_key_of_each_effect_changes_play_or_is_refused_by_name(place):
    assert {"do", "who", *EFFECT_VALUES} == set(Effect.__struct_fields__)
    key, nothing, faults, honoured = f"{place.key}.effects.0", place.play(effects=place.witness), [], 0

    def beside_witness(effect):
        return {"effects": [effect, *place.witness]}

    def refused(effect):
        return [
            found for found in place.refused(**beside_witness(effect)) if is_within(found, key) or found == place.key
        ]

    def check(effect, *others):
        game = place.game(**beside_witness(effect))
        if not all(other.differs_from(game) for other in (nothing, *others)):
            faults.append(f"accepted, but idle: {effect}")

    for verb in get_args(Verb):
        plain = {"do": verb, **NEEDED.get(verb, {})}
        if verb == "cancel" and place.keys.get("when") == cast.ANSWERING:
            plain = {"do": verb}
        if {key, place.key} & set(refused(plain | {"who": "beside"})):  # it has no sense at this moment, in any format
            continue
        working, idle = [], {}
        for effect in (_with_who(plain, who) for who in WHO):
            if not (named := refused(effect)):
                as_default = verb in TOKEN_VERBS and effect.get("who") == "hex"  # it only says so aloud
                check(effect, *(play for _, play in working[:1] if not as_default))
                working.append((effect, place.play(**beside_witness(effect))))
            elif not working or named != [f"{key}.who"]:
                assert all(found in (key, f"{key}.who", f"{key}.do") for found in named), (effect, named)
            if named and effect.get("who") == "target" and key not in named:
                idle |= effect
        for (effect, play), (field, values) in product(working, EFFECT_VALUES.items()):
            for value in values if field == "range" or effect is working[0][0] else ():
                if field == "dice" and (value == {"dice": "red"}) != (verb == "remove-dice"):
                    continue
                if named := refused(effect | value):
                    assert named == [f"{key}.{field}"], (effect | value, named)
                    idle |= value if effect is working[0][0] and field != "against" else {}
                else:
                    check(effect | value, play)
                    honoured += 1
        if not place.plays_as_worded(**beside_witness((working[0][0] if working else plain) | idle)):
            faults.append(f"called idle, but played: {plain | idle}")
    assert honoured
    assert faults == []


def _with_who(effect, who):
    return effect if who == "self" else effect | {"who": who}


def test_each_state_can_be_imposed_and_only_poison_stacks():
    place, stacking = Place(Action, ROLLED), []
    for state in get_args(StateName):
        effect = {"do": "impose", "who": "target", "state": state}
        assert place.play().differs_from(place.game(effects=[effect]))
        once = place.play(effects=[effect])
        for more in ({"amount": 2}, {"each": True}):
            accepted = not place.refused(effects=[effect | more])
            assert once.differs_from(place.game(effects=[effect | more]), SAME_FOR) == accepted
            stacking += [state] * accepted
    assert stacking == ["poisoned"] * 2


OTHER_PLACES = [
    Place(Tactic, {"when": "turn", "character": "a", "count": 1}),
    Place(Tactic, {"when": "turn", "skills": {"lent": LENT}, **CARDS}),
]


@pytest.mark.parametrize("place", PLACES + OTHER_PLACES, ids=str)
def test_each_key_of_each_ability_changes_play_or_is_refused_by_name(place):
    effects = {"effects": [plain_effect(place)]}
    assert place.refused(**effects) == []
    play, nothing, faults = place.play(**effects), place.play(), []
    for field in msgspec.structs.fields(place.struct):
        if field.name in NOT_VARIED:
            continue
        given = place.keys.get(field.name, field.default)
        values = [not given] if isinstance(field.default, bool) else ABILITY_VALUES.get((place.struct, field.name))
        for value in values or ABILITY_VALUES[field.name]:
            keys = effects | {field.name: value}
            if value == given or (field.name, value, given) == (
                "whose",
                "enemy",
                None,
            ):  # as an effect on the target implies
                continue
            if named := place.refused(**keys):
                assert all(is_within(found, place.key) for found in named), (keys, named)
                is_idle = named == [f"{place.key}.{field.name}"] and not any(cast.mistakes(place.content(**keys)))
                if is_idle and place.struct is Skill and not place.plays_as_worded(**keys):
                    faults.append(f"called idle, but played: {keys}")
            elif not (play.differs_from(place.game(**keys)) and nothing.differs_from(place.game(**keys))):
                faults.append(f"accepted, but idle: {keys}")
    assert faults == []


@pytest.mark.parametrize("needs", list(combinations(NEEDS, 2)), ids="-".join)
def test_needs_are_refused_exactly_if_no_roll_meets_them_all(needs):
    place = Place(Switch, {})
    keys = {"needs": list(needs), "effects": [WITNESS]}
    never = not place.play().differs_from(place.game(**keys), 10 * SAME_FOR)
    assert place.refused(**keys) == [f"{place.key}.needs"] * never


@pytest.mark.parametrize("lasts", get_args(Tactic.__annotations__["lasts"]))
@pytest.mark.parametrize("when", [when for when in get_args(TacticTrigger) if when != cast.ANSWERING])
def test_what_a_card_lends_is_refused_exactly_if_its_moment_never_comes(when, lasts):
    card = {"when": when, "lasts": lasts, "effects": [WITNESS], **CARDS}
    cards = [card, card | {"needs": ["attacking"]}] if when in cast.IN_ROLL else [card]
    lent = [(Switch, {}), *((Skill, {"when": moment}) for moment in get_args(SkillTrigger))]
    faults = []
    for card, (struct, keys) in product(cards, lent):
        place = Place(struct, keys, card)
        effects = [plain_effect(Place(struct, keys))]
        refused = place.refused(effects=effects)
        assert all(is_within(found, place.key) for found in refused)
        if place.play().differs_from(place.game(effects=effects), 2 * SAME_FOR if refused else None) == bool(refused):
            faults.append((card.get("needs"), keys, refused))
    assert faults == []

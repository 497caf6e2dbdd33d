"""The keys that each kind of effect reads, and the effects that could never do anything where they stand."""

from collections.abc import Iterator

from startable.engine.idle import IdleKey, unread
from startable.games.aristeia.rules import dice, dome
from startable.games.aristeia.rules.pieces import AROUND_USER, AT_HEX, COUNTER_VERBS
from startable.games.aristeia.schema import Effect, Skill
from startable.games.aristeia.validation.cast import ANSWERING, SYMBOLS, KeyedAbility
from startable.games.aristeia.validation.occasions import COMBAT, OPPOSED, Occasion

_ON_CHARACTERS = ("who", "range", "against")
_COUNTED = ("amount", "each", "per")
KEYS_BY_VERB: dict[str, tuple[str, ...]] = {
    "damage": (*_ON_CHARACTERS, *_COUNTED),
    "heal": (*_ON_CHARACTERS, *_COUNTED),
    "impose": (*_ON_CHARACTERS, *_COUNTED, "state"),
    **dict.fromkeys(("displace", "push", "drag", "teleport"), (*_ON_CHARACTERS, *_COUNTED, "may")),
    **dict.fromkeys(COUNTER_VERBS, (*_ON_CHARACTERS, *_COUNTED, "counter")),
    "place": (*_ON_CHARACTERS, "token"),
    "remove-token": _ON_CHARACTERS,
    "discard": ("who", *_COUNTED, "random", "against"),
    **dict.fromkeys(("cleanse", "pull", "swap", "swap-another", "guard"), _ON_CHARACTERS),
    **dict.fromkeys(("action-points", "movement-points", "draw", "recover"), (*_COUNTED, "against")),
    "initiative": ("amount", "against"),
    **dict.fromkeys(("attack", "attack-another", "vault"), ("against",)),
    "add": ("dice", "amount", "who", "range", "against"),
    "remove-dice": ("dice", "who", "range", "against"),
    "cancel": ("dice", "amount", "against"),
    **dict.fromkeys(("replace", "cover", "own-cover"), ("dice", "against")),
    "cancel-die": ("amount", "against"),
    "reroll": ("who", "amount", "against"),
    "reach": ("amount",),
    **dict.fromkeys(("anchor", "numb", "see-through", "unanswered"), ()),
}
"""The keys that each verb reads, besides `do`. List a new key here once the rules read it."""

LONGEST_RANGE = 2 * dome.RADIUS
_ON_THE_RIVAL = ("cancel", "cancel-die")
_SPENT_BY_THEN = ("!", "CB")


def idle_keys(key: str, effect: Effect, written: KeyedAbility, occasion: Occasion) -> Iterator[IdleKey]:
    verb = effect.do
    taken = KEYS_BY_VERB[verb]
    for field in Effect.__struct_fields__:
        if field == "do" or (field == "who" and effect.who == "self" and verb not in _ON_THE_RIVAL):
            continue
        if field not in taken:
            others = f"It takes {', '.join(taken)}." if taken else "It takes no other key."
            yield unread(f"{key}.{field}", f"{verb} ignores `{field}`. {others}")
        elif problem := _unread(field, effect, written, occasion):
            yield unread(f"{key}.{field}", problem)
    if found := _futile(effect, occasion, isinstance(written.ability, Skill)):
        yield IdleKey(f"{key}.{found[0]}", found[1], (key,))
    if verb == "attack-another" and not occasion.aims:
        yield IdleKey(f"{key}.do", 'there is no first target to spare. Write do = "attack".')
    if problem := _idle_dice(effect, occasion):
        yield IdleKey(f"{key}.dice", problem)


def _unread(field: str, effect: Effect, written: KeyedAbility, occasion: Occasion) -> str:
    """Why a key that this kind of effect takes is not read here, if it is not."""
    verb = effect.do
    if field == "who" and verb == "reroll" and effect.who != "target":
        return 'reroll works on the dice of "self" or of the "target", and of nobody else.'
    if field in ("who", "range") and verb == "add" and not isinstance(written.ability, Skill):
        return "only a skill can add dice to the rolls of others, as an aura. A Tactic can lend such a skill."
    if field == "who" and verb == "add" and effect.who not in AROUND_USER:
        return "a skill adds dice to its own character's rolls or, as an aura, to those of allies or enemies nearby."
    if field == "who" and verb == "discard" and effect.who not in ("target", "enemies"):
        return "the one who discards is the user's player, the target's, or for enemies the rival."
    if field == "who" and verb == "discard" and effect.who == "target" and _aims_at_own_team(written, occasion):
        return "the target is always the user's own ally, so the user's player discards anyway."
    if field in ("dice", "amount") and verb == "cancel" and occasion.trigger == ANSWERING:
        return "in answer to a Tactic, cancel takes the whole card."
    if field == "range" and effect.who not in ("allies", "enemies"):
        return f'an effect has a range only for "allies" and "enemies", not for "{effect.who}".'
    if field == "amount" and verb == "add" and isinstance(written.ability, Skill):
        return "a skill adds its dice once. List them all in `dice`."
    if field == "each" and not occasion.counted:
        return "no roll gives successes or damage to count here."
    if field in _COUNTED and verb == "impose" and effect.state != "poisoned":
        # With no counters, or in a Switch or a roll's card with no successes, it imposes nothing.
        return (
            "" if field == "per" or (field == "each" and occasion.in_roll) else "of the States, only poisoned stacks."
        )
    return ""


def _aims_at_own_team(written: KeyedAbility, occasion: Occasion) -> bool:
    follows_ally = getattr(written.ability, "whose", None) == "ally"
    return follows_ally or occasion.trigger == "ally-attacked" or occasion.aims in ({"ally"}, {"benched"})


def _futile(effect: Effect, occasion: Occasion, is_skill: bool) -> tuple[str, str] | None:
    """The key that keeps the whole effect from ever happening, and why."""
    verb, who, taken = effect.do, effect.who, KEYS_BY_VERB[effect.do]
    if effect.against and "against" in taken and not occasion.aims:
        return "against", "there is no target here to have a State, so the effect would never happen."
    on_rival_dice = verb in ("reroll", "remove-dice") and who == "target"
    if (verb in _ON_THE_RIVAL or on_rival_dice) and not occasion.rolls & OPPOSED and occasion.trigger != ANSWERING:
        return "who" if on_rival_dice else "do", f"{verb} needs an opposed roll, and this is never in one."
    if verb == "discard" and who == "target" and not occasion.aims:
        return "who", "there is no target here, so nobody would discard."
    if verb in ("cover", "own-cover") and not occasion.rolls & COMBAT:
        return "do", "cover counts only in an attack, and this is never in one."
    if "range" not in taken or (verb == "add" and not (who in AROUND_USER and is_skill)):
        return None
    if who in AT_HEX and not occasion.at_hex:
        return "who", "the ability is not aimed at a hex, so the effect would happen nowhere."
    if verb in ("push", "drag") and who in ("self", "hex"):
        return "who", f"{verb} leads along the line from the user or the hex, so it cannot be on the one who is there."
    if verb == "swap-another" and occasion.on_bench:
        return "do", "the second target would be on the Bench, where nobody can be shifted."
    if who == "target" and not occasion.aims:
        return "who", "there is no target here, so the effect would happen to nobody."
    if who == "target" and occasion.on_bench and verb not in ("impose", "cleanse", *COUNTER_VERBS):
        return "who", f"the target is on the Bench, where {verb} does nothing."
    if who == "self" and verb in ("swap", "guard"):
        return "who", f'{verb} needs another character, as in who = "target".'
    if verb == "drag" and (who == "beside" or (who in ("allies", "enemies") and effect.range[1] == 1)):
        return "who" if who == "beside" else "range", "whoever is beside the user cannot be dragged any closer."
    if who in ("allies", "enemies"):
        nearest, farthest = effect.range
        if nearest > LONGEST_RANGE or (
            not farthest and (who == "enemies" or verb in ("swap", "guard", "push", "drag"))
        ):
            return "range", "no other character is ever at that range."
    return None


def _idle_dice(effect: Effect, occasion: Occasion) -> str:
    words = effect.dice.split()
    if effect.do == "remove-dice" and any(map(SYMBOLS.fullmatch, words)):
        return "remove-dice takes dice, and ignores symbols. To take symbols from a roll, use cancel."
    if effect.do == "cancel" and not all(map(SYMBOLS.fullmatch, words)):
        return "cancel takes symbols, and ignores dice. To cancel a die, use cancel-die."
    if effect.do in ("add", "cancel") and occasion.trigger == "after-switches":
        symbols = dice.symbol_names(dice.read_symbols(" ".join(filter(SYMBOLS.fullmatch, words)).upper()))
        if late := [symbol for symbol in _SPENT_BY_THEN if symbol in symbols]:
            return f"after the Switches, {late[0]} counts for nothing."
    return ""

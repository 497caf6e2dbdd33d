"""What States, tokens and counters do, in words. A pack's are worded from their keys, unless it has words for them."""

from collections.abc import Iterable

from startable.games.aristeia.rules import states
from startable.games.aristeia.rules.box import Box
from startable.games.aristeia.rules.pieces import NO_KIND, Ability
from startable.games.aristeia.rules.token_layout import WHOLE_MATCH, TokenKind
from startable.games.aristeia.scene import words
from startable.kit.drawing.phrases import counted

_FORBIDDEN = {"attacks": "cannot attack", "switches": "cannot use Switches", "healing": "cannot be healed"}
_STATE_LASTS = {"one-activation": "goes after its next activation", "until-removed": "stays until it is removed"}
_SET_OFF_BY = {"everyone": "anyone", "enemies": "an enemy", "allies": "an ally"}
_SET_OFF_WHEN = {"entered": "enters its hex", "activation-end": "ends an activation on it"}


def _own(text: str) -> str:
    return " ".join(text.split()).removesuffix(".")


def state_rule(box: Box, key: str) -> str:
    """As a clause. It is empty for a State whose name says it all."""
    written = box.content.states.get(key)
    if written is None:
        return words.STATE_RULES.get(key, "")
    figures = {"Speed": written.speed, "Energy": written.energy, "Initiative": written.initiative}
    parts = [f"{words.signed(change)} {name}" for name, change in figures.items() if change]
    parts += [_FORBIDDEN[what] for what in dict.fromkeys(written.forbids)]
    skills = next(state.skills for state in box.added_states.each if state.id == key)
    parts += [words.rule(box, skill) for skill in skills]
    return _own(written.text) or "; ".join(parts) or "a mark, which does nothing by itself"


def state_lasts(box: Box, key: str, blue: bool = False) -> str:
    written = box.content.states.get(key)
    usual = _STATE_LASTS["one-activation"] if blue else "lasts for two of its activations"
    return usual if written is None else _STATE_LASTS.get(written.lasts, usual)


def of_state(box: Box, key: str) -> str:
    """Its rule and, if that is unusual, how long it lasts."""
    written = box.content.states.get(key)
    return "; ".join(filter(None, [state_rule(box, key), _STATE_LASTS.get(written.lasts) if written else None]))


def token_rule(box: Box, kind: TokenKind) -> str:
    written = kind.written
    if written.text:
        return _own(written.text)
    parts = ["blocks sight through it, and beyond range 1 into it and out of it"] * written.blocks_sight
    parts += ["nobody can enter its hex"] * written.blocks_movement
    if does := kind.ability.effects and words.effects(box, kind.ability):
        gone = ", and it is used up" * written.once
        parts.append(f"when {_SET_OFF_BY[written.affects]} {_SET_OFF_WHEN[written.when]}: {does}{gone}")
    return "; ".join(parts) or "a mark, which does nothing"


def token_lasts(rounds: int) -> str:
    """`rounds` counts the present one."""
    if rounds == WHOLE_MATCH:
        return "it stays for the whole match"
    return "it goes as this Round ends" if rounds == 1 else f"it stays for {counted(rounds - 1, 'more Round')}"


def of_token(box: Box, kind: TokenKind) -> str:
    lasts = {1: "it goes as the Round ends", WHOLE_MATCH: "it stays for the whole match"}
    usual = f"it lasts {kind.rounds} Rounds, counting the one in which it is placed"
    return f"{token_rule(box, kind)}; {lasts.get(kind.rounds, usual)}"


def of_counter(box: Box, kind: int) -> str:
    return f"a counter; a character holds up to {box.counter_kinds[kind].most}, and the Infirmary resets them"


def of_ability(box: Box, ability: Ability) -> list[str]:
    """What the States that it puts on, and the tokens that it places, do."""
    return [f"{name}: {text}." for name, text in _entries(box, [ability], core_states=True).items()]


def of_pack_pieces(box: Box, abilities: Iterable[Ability]) -> dict[str, str]:
    """By name, the pack's States and tokens that these abilities bring into play."""
    return _entries(box, abilities, core_states=False)


def _entries(box: Box, abilities: Iterable[Ability], core_states: bool) -> dict[str, str]:
    found: dict[str, str] = {}
    for effect in (effect for ability in abilities for effect in ability.effects):
        if effect.verb == "impose" and (core_states or effect.state >= states.FIRST_ADDED):
            for key in states.names_of(effect.state, box.state_ids):
                found[words.state_name(box, key)] = of_state(box, key)
        elif effect.token != NO_KIND:
            found[box.token_kinds[effect.token].name] = of_token(box, box.token_kinds[effect.token])
    return {name: text for name, text in found.items() if text}


def everything(box: Box) -> dict[str, tuple[str, str]]:
    """The name and the rule of each of a pack's States, tokens and counters, by its key in the content."""
    return {
        **{f"states.{state.id}": (state.name, of_state(box, state.id)) for state in box.added_states.each},
        **{f"tokens.{kind.id}": (kind.name, of_token(box, kind)) for kind in box.token_kinds},
        **{
            f"counters.{key}": (box.counter_kinds[kind].name, of_counter(box, kind))
            for kind, key in enumerate(box.counter_ids)
        },
    }

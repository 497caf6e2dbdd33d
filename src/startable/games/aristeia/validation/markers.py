"""Finds mistakes in a pack's States, tokens and counters, and in what refers to them."""

from collections.abc import Iterable, Iterator

from startable.engine.content import duplicate_names
from startable.engine.errors import Mistake, unknown_reference
from startable.engine.idle import IdleKey, unread, unread_fields
from startable.games.aristeia.rules import states
from startable.games.aristeia.schema import SMOKE, Ability, Content, Effect
from startable.games.aristeia.validation.cast import abilities


def mistakes(content: Content) -> Iterator[Mistake]:
    for key, state in content.states.items():
        if key in states.NAMES:
            yield Mistake(
                f"states.{key}", "the core game has a State with this id, which cannot change. Choose another."
            )
        elif state.name.casefold() in states.NAMES:
            yield Mistake(f"states.{key}.name", "the core game has a State of this name. Choose another.")
    for table in ("states", "tokens", "counters"):
        yield from duplicate_names(table, getattr(content, table))
    for key, character in content.characters.items():
        for kind, count in character.counters.items():
            where = f"characters.{key}.counters.{kind}"
            yield from _counter(content, where, kind, count)
    for written in abilities(content):
        key, ability = written.key, written.ability
        yield from _states(content, f"{key}.against", ability.against)
        yield from _counter(content, f"{key}.spend", ability.spend, ability.spend_amount)
        for index, effect in enumerate(ability.effects):
            yield from _effect(content, f"{key}.effects.{index}", effect, ability)


def _effect(content: Content, key: str, effect: Effect, ability: Ability) -> Iterator[Mistake]:
    yield from _states(content, f"{key}.against", effect.against)
    yield from _counter(content, f"{key}.counter", effect.counter)
    yield from _counter(content, f"{key}.per", effect.per)
    if effect.state:
        yield from _defined(f"{key}.state", "State", effect.state, [*states.NAMES, *content.states])
    if effect.token:
        yield from _defined(f"{key}.token", "token", effect.token, dict.fromkeys([*content.tokens, SMOKE]))
    token = content.tokens.get(effect.token or "")
    if effect.do == "place" and token and token.blocks_movement and getattr(ability, "target", "") != "hex":
        yield Mistake(
            key, f"{token.name} blocks movement, so it cannot go under a character. Aim the ability at a hex."
        )


def _states(content: Content, key: str, named: Iterable[str]) -> Iterator[Mistake]:
    for index, name in enumerate(named):
        yield from _defined(f"{key}.{index}", "State", name, [*states.NAMES, *content.states])


def _counter(content: Content, key: str, kind: str | None, count: int = 1) -> Iterator[Mistake]:
    if kind is None:
        return
    yield from _defined(key, "counter", kind, content.counters)
    if kind in content.counters and count > (most := content.counters[kind].most):
        yield Mistake(key, f"that is {count} {content.counters[kind].name}, but a character can hold only {most}.")


def _defined(key: str, what: str, given: str, known: Iterable[str]) -> Iterator[Mistake]:
    for mistake in unknown_reference(key, what, given, known):
        yield Mistake(key, f"{mistake.problem} To make a new one, add it under {what.lower()}s, with a name.")


def idle_keys(content: Content) -> Iterator[IdleKey]:
    for word, token in content.tokens.items():
        key = f"tokens.{word}"
        if not token.effects:
            yield from unread_fields(key, ("when", "affects", "once"), "the token has no effects to set off.")
        elif token.blocks_movement:
            yield IdleKey(f"{key}.effects", "it blocks movement, so nobody ever sets it off.", (f"{key}.effects",))
    for written in abilities(content):
        if written.ability.spend is None:
            yield unread(f"{written.key}.spend_amount", "it spends no kind of counter.")

"""Keys of abilities, loot, hazard cards and epilogues that the rules ignore."""

from collections.abc import Iterator

from startable.engine.idle import IdleKey, unread, unread_fields
from startable.games.masseffect.rules.enemies import ESCALATIONS_TO_RESHUFFLE
from startable.games.masseffect.schema import Ability, Content, Faction
from startable.games.masseffect.schema.forces import Loot

_OF_EVERY_ABILITY = ("name", "text", "source", "owner", "effect", "box", "requires")
_PRICE = ("die", "boxes", "cost")
_OF_A_HIT = ("amount", "range", "line", "by", "stun", "biotic", "boosted")
KEYS_BY_EFFECT: dict[str, tuple[str, ...]] = {
    "attack": (*_PRICE, *_OF_A_HIT, "splash"),
    "burst": (*_PRICE, *_OF_A_HIT),
    **dict.fromkeys(("heal", "shield"), (*_PRICE, "amount", "range")),
    "disable": (*_PRICE, "range"),
    **dict.fromkeys(("dash", "order", "fly", "charge"), (*_PRICE, "amount")),
    **dict.fromkeys(("door", "hack", "avoid"), _PRICE),
    "armour": ("amount",),
}
"""Besides those of every ability. To let an effect honour another key, teach the rules to read it and list it here."""


def idle_keys(content: Content) -> Iterator[IdleKey]:
    for word, ability in content.abilities.items():
        yield from _ability(f"abilities.{word}", ability, content.squadmates[ability.owner].track)
    for word, token in content.loot.items():
        yield from _loot(f"loot.{word}", token)
    for word, faction in content.factions.items():
        yield from _hazards(f"factions.{word}.hazards", faction)
    first: dict[tuple[bool, int], str] = {}
    for word, epilogue in content.epilogues.items():
        if (other := first.setdefault((epilogue.won, epilogue.readiness), word)) != word:
            problem = f"epilogues.{other} has the same `won` and `readiness`, so one of the two is never read."
            yield IdleKey(f"epilogues.{word}.readiness", problem)


def _ability(key: str, ability: Ability, track: int) -> Iterator[IdleKey]:
    effect, taken = ability.effect, KEYS_BY_EFFECT[ability.effect]
    for field in Ability.__struct_fields__:
        if field not in (*_OF_EVERY_ABILITY, *taken) and (effect, field, ability.die) != ("armour", "die", "none"):
            yield unread(f"{key}.{field}", f"{effect} ignores `{field}`. It takes {', '.join(taken)}.")
    if ability.box != "locked":
        yield unread(f"{key}.requires", f'only a "locked" box waits for others, and this one is "{ability.box}".')
    if effect == "armour" and not ability.amount:
        yield _without_amount(key, effect)
    if effect not in ("attack", "burst"):
        return
    boosts = ability.boosted and ability.cost < track
    if ability.boosted and not boosts:
        yield unread(f"{key}.boosted", "its cost takes the whole track, which leaves nothing to spend.")
    if not (ability.amount or boosts or ability.stun or ability.biotic or (effect == "attack" and ability.splash)):
        yield _without_amount(key, effect)
    if not ability.range and ability.by != "drone":
        yield IdleKey(f"{key}.range", "expected at least 1: no enemy shares a squadmate's hex.")


def _without_amount(key: str, effect: str) -> IdleKey:
    """Reports the effect and not the amount, so a designer can still try a built-in piece with its amount at 0."""
    return IdleKey(f"{key}.effect", f"with no `amount`, {effect} does nothing. Give one.", only_if_written=True)


def _loot(key: str, token: Loot) -> Iterator[IdleKey]:
    if token.effect == "intel":
        yield from unread_fields(key, ("amount", "range"), "each intel token counts as one, wherever it is.")
        return
    if not token.amount:
        yield _without_amount(key, token.effect)
    if token.effect == "attack" and not token.range:
        yield IdleKey(f"{key}.range", "expected at least 1: no enemy shares a squadmate's hex.")


def _hazards(key: str, faction: Faction) -> Iterator[IdleKey]:
    escalations = sum(hazard.count for hazard in faction.hazards.values() if hazard.escalation)
    for word, hazard in faction.hazards.items():
        for index, called in enumerate(hazard.activate):
            if called in hazard.activate[:index]:
                yield unread(f"{key}.{word}.activate.{index}", f"{called!r} is listed twice, but acts only once.")
        if hazard.escalation and hazard.count and escalations < ESCALATIONS_TO_RESHUFFLE:
            problem = f"it takes {ESCALATIONS_TO_RESHUFFLE} such cards to do anything, and the deck has {escalations}."
            yield unread(f"{key}.{word}.escalation", problem)
        if hazard.elites and not faction.elites:
            yield unread(f"{key}.{word}.elites", "the faction has no elites.")

"""What a pack's States and counters are worth, roughly in Victory Points, judged from their keys alone."""

from typing import Final

from startable.games.aristeia.rules import pieces, states
from startable.games.aristeia.rules.box import Box
from startable.games.aristeia.rules.pieces import NO_KIND, Ability, AddedState, Effect
from startable.games.aristeia.rules.teams import Fighter

CORE_STATES: Final[dict[int, float]] = {
    states.DAZZLED: 0.25,
    states.BURNING: 0.25,
    states.TAUNTED: 0.2,
    states.IMMOBILIZED: 0.7,
    states.STUNNED: 0.3,
    states.FOCUSED: 0.15,
    states.HIDDEN: 0.15,
    states.SILENCED: 0.03,
    states.MORE_SPEED: 0.25,
    states.LESS_SPEED: 0.25,
    states.MORE_ENERGY: 0.5,
    states.LESS_ENERGY: 0.5,
    states.MORE_INITIATIVE: 0.05,
    states.LESS_INITIATIVE: 0.05,
    states.POISONED: 0.3,
}
"""How much each one matters, for good or ill."""
COUNTER: Final = 0.1
"""What a counter is worth to a character that has a use for it."""
DIE: Final = 0.08
"""What one more die is worth in the rolls to come."""
_DAMAGE: Final = 0.3
_FALL: Final = 1.5
_MARK: Final = 0.1
"""What it costs to have a State that some ability asks for."""
_SMALL_FAVOUR: Final = 0.1
_SETBACKS: Final[list[str]] = ["discard", "remove-counter", "push", "drag"]


def of_state(box: Box, state: AddedState) -> float:
    """To the character that has it."""
    added, value = box.added_states, 0.0
    for more, change in state.changes.items():
        value += CORE_STATES[more] * change / 2
    for barred, cost in ((added.no_attacks, 0.5), (added.no_switches, 0.15), (added.no_healing, 0.05)):
        value -= cost if barred & state.bit else 0.0
    for skill in state.skills:
        for effect in skill.effects:
            on_rivals = effect.who == "enemies" or (effect.who == "target" and skill.follows != "ally")
            value += (-1.5 if on_rivals else 1.5) * _of_effect(effect)
    if any(_asks_for(ability, state.bit) for ability in box.abilities):
        value -= _MARK
    return value * (0.7 if added.brief & state.bit else 1.3 if added.lasting & state.bit else 1.0)


def _asks_for(ability: Ability, state: int) -> bool:
    return bool(ability.against & state) or any(effect.against & state for effect in ability.effects)


def _of_effect(effect: Effect) -> float:
    """To the character that it is on."""
    verb = effect.verb
    if verb == "damage":
        return -_DAMAGE * effect.amount
    if verb == "add" or verb == "remove-dice":
        return DIE * max(1, len(effect.pool.dice)) * (1 if verb == "add" else -1)
    if verb == "impose":
        size = CORE_STATES.get(effect.state, 0.0)
        return size if effect.state & states.BENEFICIAL else -size
    return _SMALL_FAVOUR * (-effect.amount if verb in _SETBACKS else effect.amount)


def of_effect(box: Box, effect: Effect, fighter: Fighter) -> float:
    """What it is worth to that character to undergo it."""
    verb = effect.verb
    if verb == "damage" and effect.amount >= fighter.health():
        return -_FALL
    if verb == "heal":
        return 0.6 * _DAMAGE * min(effect.amount, fighter.damage)
    if verb == "cleanse":
        return 0.0
    if verb == "impose" and fighter.has_anew(effect.state):
        return 0.0
    if verb == "impose" and effect.state >= states.FIRST_ADDED:
        return of_state(box, box.added_states.among(effect.state)[0])
    if effect.on_counters:
        return of_counter(box, fighter, effect.counter) * (effect.amount if verb == "add-counter" else -effect.amount)
    return _of_effect(effect)


def of_counter(box: Box, fighter: Fighter, kind: int) -> float:
    """One of them, which is worth something only to a character with an ability or a card that uses it."""
    character = fighter.character
    own = character.actions + [skill for skills in character.skills for skill in skills]
    cards = [card for card in box.tactics if card.owner == fighter.index or card.owner == pieces.NO_ONE]
    uses = any(ability.counter == kind or any(e.per == kind for e in ability.effects) for ability in own + cards)
    return COUNTER if uses else 0.0


def price(ability: Ability) -> float:
    """Of the counters that it spends."""
    return 0.0 if ability.counter == NO_KIND else COUNTER * ability.counter_cost


def held_by(box: Box, fighter: Fighter) -> float:
    """The counters and the pack's States that it has."""
    value = sum([count * of_counter(box, fighter, kind) for kind, count in enumerate(fighter.counters) if count])
    return value + 0.5 * sum([of_state(box, state) for state in box.added_states.among(fighter.fresh | fighter.fading)])

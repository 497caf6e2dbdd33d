"""Characters, Tactics, States and ways of scoring in words. All are made from the content, so packs read well too."""

from startable.engine.idle import without_idle_keys
from startable.games.aristeia import validation
from startable.games.aristeia.rules import dice, dome, pieces, states
from startable.games.aristeia.rules.box import Box
from startable.games.aristeia.rules.dice import Pool
from startable.games.aristeia.rules.pieces import NO_KIND, Ability, Character, Effect
from startable.games.aristeia.rules.scenario import Scenario
from startable.games.aristeia.scene.written import wording
from startable.kit.drawing.phrases import capital, counted, listed

STATE_RULES = {
    "dazzled": "sees only the hexes beside it",
    "burning": "takes 1 damage when this token goes",
    "taunted": "can attack only the one who taunted it",
    "immobilized": "cannot walk",
    "stunned": "each of its rolls loses a success, though never a critical one",
    "focused": "may give this up before one roll, to add to that roll",
    "hidden": "enemies need clear sight of it",
    "silenced": "of its own actions, can use only attacks",
    "poisoned": "takes 1 damage for each token that flips",
}
WAYS = {
    "alone": "being alone in {site}",
    "majority": "a majority in {site}",
    "tie": "a tie in {site}",
    "empty-tie": "nobody being in {site}",
    "presence": "each character in {site}",
    "more-zones": "holding more zones",
    "equal-zones": "holding as many zones",
    "centre": "holding the centre",
    "ziggurat": "each ziggurat conquered",
    "runner-alone": "the only character of the Turn in {site}",
    "runner-both": "both characters of the Turn in {site}",
    "frag": "each Frag",
    "frag-light": "a Frag of up to 2 HP",
    "frag-medium": "a Frag of 3 or 4 HP",
    "frag-heavy": "a Frag of 5 HP or more",
    "frag-on-site": "a Frag in {site}",
    "frag-from-site": "a Frag by an attack from {site}",
    "frag-trophies": "each Trophy of the fallen",
    "flag-held": "holding the flag as the round ends",
    "flag-home": "bringing the flag home",
    "frag-bearer": "a Frag of the flag's bearer",
    "target-home": "the Target home as the round ends",
    "target-home-tokens": "each token when the Target is home",
    "target-token": "a token, after the Target's turn",
    "frag-target": "a Frag of the Human Target",
    "frag-target-tokens": "each token of the fallen Target",
}
ENDS = {"at-once": "at once", "turn": "after a Turn", "round": "after a Round"}
_MOMENTS = {
    pieces.ACTIVATION_START: "as an activation starts",
    pieces.TURN_START: "as {whose} turn starts",
    pieces.INITIATIVE: "when Initiative is revealed",
    pieces.BEFORE_ROLL: "before {whose} {roll}",
    pieces.AFTER_ROLL: "after {whose} {roll}",
    pieces.AFTER_SWITCHES: "after Switches in {whose} {roll}",
    pieces.AFTER_DISPLACING: "after you displace",
    pieces.ACTION_SUCCEEDS: "when {action} succeeds",
    pieces.DEALT_DAMAGE: "after dealing combat damage",
    pieces.ALLY_HURT: "when an ally is hurt",
    pieces.ALLY_ATTACKED: "after an ally is attacked",
    pieces.TURN: "in {whose} turn",
    pieces.ACTIVATION_END: "as {whose} activation ends",
    pieces.TACTIC_PLAYED: "when the rival plays a Tactic",
}
_FOLLOWED = {"own": "its", "ally": "an ally's", "enemy": "an enemy's", "other": "anyone else's"}
ROLLS = {
    "attacking": "attack roll",
    "defending": "Defense roll",
    "combat": "combat roll",
    "opposed": "opposed roll",
    "agility": "Agility roll",
}
_EFFECTS = {
    "damage": "deal {n} damage to {who}",
    "heal": "heal {n} on {who}",
    "impose": "put {state} on {who}{times}",
    "cleanse": "remove all States from {who}",
    "displace": "displace {who}{times}",
    "push": "push {who} {hexes} straight away",
    "drag": "drag {who} {hexes} straight closer",
    "teleport": "place {who} on a free hex within {n}",
    "add-counter": "give {who} {n} {counter}",
    "remove-counter": "take {n} {counter} from {who}",
    "place": "put {token} {where}",
    "remove-token": "remove any token {where}",
    "discard": "{player} {cards}{lot}",
    pieces.CANCEL_TACTIC: "cancel that Tactic",
    "remove-dice": "roll without {dice}",
    "pull": "pull {who} to your side",
    "swap": "swap places with {who}",
    "swap-another": "swap two targets",
    "guard": "take its damage instead",
    "vault": "vault an adjacent character to a free hex beside it, with no roll",
    "action-points": "+{n} AP",
    "movement-points": "+{n} MP",
    "initiative": "+{n} Initiative",
    "draw": "draw {cards}",
    "recover": "take back a discarded Tactic{times}",
    "attack": "attack for 0 AP",
    "attack-another": "attack another target for 0 AP",
    "add": "add {dice}{times}",
    "replace": "roll {dice} instead",
    "cover": "the defender's cover gives {dice}",
    "own-cover": "its own cover gives {dice}",
    "cancel": "cancel {some} opposing {dice}",
    "cancel-die": "cancel an opposing die{times}",
    "reroll": "reroll any of {whose} dice{times}",
    "anchor": "enemies cannot shift it",
    "numb": "damage becomes Poisoned tokens",
    "reach": "+{n} range",
    "see-through": "characters block no sight",
    "unanswered": "the defender deals no damage",
}
_WHO = {
    "self": "itself",
    "target": "the target",
    "allies": "every ally",
    "enemies": "every enemy",
    "beside": "everyone adjacent",
    "hex": "whoever is on the hex",
    "around-hex": "everyone on or beside the hex",
}
_AURAS = {"add": "{who} adds {dice}", "remove-dice": "{who} rolls without {dice}"}
_DISCARDERS = {"enemies": "the rival discards", "target": "the target's player discards"}
AIMS = {"enemy": "an enemy", "ally": "an ally", "other": "another", "anyone": "anyone", "benched": "a benched ally"}
_LASTS = {"round": "this round", "action": "next action", "attack": "next attack"}


def sentence(text: str) -> str:
    return f"{capital(text)}."


def state_names(box: Box, held: int, size: int = 2) -> list[str]:
    return [state_name(box, key, size) for key in states.names_of(held, box.state_ids)]


def state_name(box: Box, name: str, size: int = 2) -> str:
    if name in box.content.states:
        return box.content.states[name].name
    if name[0] in "+-":
        return f"{'+' if name[0] == '+' else '−'}{size} {name[1:].title()}"
    return name.title()


def site_name(site: int) -> str:
    if site == dome.CENTRE:
        return "the central zone"
    return f"zone {site}" if site in dome.ZONES else f"ziggurat {dome.SITE_NAMES[site].upper()}"


def zones_name(zones: list[int]) -> str:
    return site_name(zones[0]) if len(zones) == 1 else f"zones {listed([str(zone) for zone in zones])}"


def way(scenario: Scenario, key: str, site: int | None = None) -> str:
    named = None if site is None else site_name(site)
    if scenario.sites == dome.ZIGGURATS:
        return WAYS[key].replace(" in {site}", " on {site}").format(site=named or "the scoring spaces")
    return WAYS[key].format(site=named or "the zone")


def signed(change: int) -> str:
    return f"{change:+}".replace("-", "−")


def pool(box: Box, held: Pool) -> str:
    counted = [(held.dice.count(die), box.die_ids[die]) for die in dict.fromkeys(held.dice)]
    parts = [name if count == 1 else f"{count} {name}" for count, name in counted]
    return ", ".join(parts + dice.symbol_names(held.fixed)) or "nothing"


def span(nearest: int, farthest: int) -> str:
    return str(nearest) if nearest == farthest else f"{nearest}–{farthest}"


def _as_played(box: Box, ability: Ability) -> Ability:
    """The ability without the idle keys that a pack of format 1 may have given it, so that no card promises them."""
    if box.as_played is None:
        box.as_played = Box(box.options, without_idle_keys(box.content, validation.idle_keys(box.content)))
    return box.as_played.abilities[ability.index]


def _range(limited: Ability | Effect) -> str:
    unlimited = limited.nearest == 0 and limited.farthest >= pieces.ANY_RANGE
    return "" if unlimited else f" at range {span(limited.nearest, limited.farthest)}"


def _against(box: Box, wanted: int) -> str:
    return f" if the target has {' or '.join(state_names(box, wanted))}" if wanted else ""


def counters(box: Box, held: list[int]) -> list[str]:
    """`held` is how many there are of each kind."""
    return [f"{count} {kind.name}" for kind, count in zip(box.counter_kinds, held, strict=True) if count]


def counter_price(box: Box, ability: Ability) -> str:
    """Empty if it spends none."""
    return "" if ability.counter == NO_KIND else f"{ability.counter_cost} {box.counter_kinds[ability.counter].name}"


def dice_phrase(box: Box, held: Pool) -> str:
    if held.fixed or not held.dice:
        return pool(box, held)
    return f"1 {pool(box, held)} die" if len(held.dice) == 1 else f"{pool(box, held)} dice"


def _who(ability: Ability, effect: Effect) -> str:
    if effect.who == "self" and ability.kind in ("tactic", "token"):
        return "your character" if ability.kind == "tactic" else "that character"
    if effect.who == "target" and (effect.is_aura or ability.follows):
        return "the other side" if effect.is_aura else "that character"
    return _WHO[effect.who] + _range(effect)


def _where(ability: Ability, effect: Effect) -> str:
    if ability.at_hex and effect.who in ("self", *pieces.AT_HEX):
        return "on the hex and those beside it" if effect.who == "around-hex" else "on the hex"
    return f"under {_who(ability, effect)}"


def _effect(box: Box, ability: Ability, effect: Effect) -> str:
    text = (_AURAS if effect.is_aura else _EFFECTS)[effect.verb].format(
        hexes=counted(effect.amount, "hex"),
        where=_where(ability, effect),
        token="" if effect.token == NO_KIND else box.token_kinds[effect.token].name,
        counter="" if effect.counter == NO_KIND else box.counter_kinds[effect.counter].name,
        player=_DISCARDERS.get(effect.who, "discard"),
        lot=" at random" * effect.by_lot,
        n=effect.amount,
        cards=counted(effect.amount, "Tactic"),
        times=f" {effect.amount} times" if effect.amount > 1 else "",
        who=_who(ability, effect),
        whose="the rival's" if effect.who == "target" else "your",
        state=" ".join(state_names(box, effect.state)),
        dice=(dice_phrase if ability.kind == "tactic" else pool)(box, effect.pool),
        some="every" if effect.amount >= pieces.ANY_RANGE else effect.amount,
    )
    each = " for each damage" if ability.trigger == pieces.DEALT_DAMAGE else " for each success"
    per = "" if effect.per == NO_KIND else f" for each {box.counter_kinds[effect.per].name} held"
    return "may " * effect.may + text + each * effect.each + per + _against(box, effect.against)


def effects(box: Box, ability: Ability) -> str:
    if own := wording(box, ability):
        return own
    ability = _as_played(box, ability)
    parts = [_effect(box, ability, effect) for effect in ability.effects]
    if ability.kind == "tactic" and ability.lends:
        parts.append(f"{_LASTS[ability.lasts]}, " + "; ".join(rule(box, lent) for lent in ability.lends))
    return "; ".join(parts) or ("" if ability.is_attack or ability.lends else "do nothing")


def _roll(needs: list[str]) -> str:
    """The narrowest kind of roll among those needed."""
    if "opposed" in needs and "agility" in needs:
        return "opposed Agility roll"
    return next((words for need, words in ROLLS.items() if need in needs), "roll")


def _action_name(box: Box, skill: Ability) -> str:
    """The name of the action that a skill goes with. A standard Tactic's skill may go with several."""
    owners = [
        character
        for character in box.characters
        if skill.path.startswith((f"characters.{character.id}.", *(f"{card.path}." for card in character.tactics)))
    ]
    actions = [action for character in owners or box.characters for action in character.actions]
    names = {action.name for action in actions if action.id == skill.action}
    return names.pop() if len(names) == 1 else skill.action.title()


def moment(box: Box, ability: Ability) -> str:
    whose = "a" if ability.needs or "{roll}" in _MOMENTS[ability.trigger] else "your"
    if ability.own_only:
        whose = f"{box.characters[ability.owner].name}'s"
    whose = _FOLLOWED.get(ability.follows, whose)
    roll = _roll(ability.needs)
    if whose == "a" and roll[0] in "aAo":
        whose = "an"
    action = _action_name(box, ability) if ability.action else "an action"
    said = _MOMENTS[ability.trigger].format(whose=whose, roll=roll, action=action)
    return said + f", for {box.characters[ability.owner].name}" if _is_owners_answer(ability) else said


def _is_owners_answer(card: Ability) -> bool:
    return card.own_only and card.trigger == pieces.TACTIC_PLAYED


def action_price(action: Ability) -> str:
    if not action.movement_cost:
        return f"{action.cost} AP"
    return f"{action.cost} AP and " * (action.cost > 0) + f"{action.movement_cost} MP"


def price(box: Box, switch: Ability) -> str:
    parts = [dice.write_symbols(switch.cost), "a Tactic" * switch.discards, counter_price(box, switch)]
    return " and ".join(filter(None, parts)) or "free"


def rule(box: Box, ability: Ability) -> str:
    """What an ability does, as a clause."""
    ability = _as_played(box, ability)
    does, limits = effects(box, ability), _range(ability) + _against(box, ability.against)
    spent = counter_price(box, ability)
    if own := wording(box, ability):
        if ability.kind == "skill":
            return own
        if ability.kind == "switch":
            return f"spend {price(box, ability)}{limits}{', any number of times' * ability.repeats}: {own}"
    if ability.kind == "switch":
        return f"spend {price(box, ability)}{limits}{', any number of times,' * ability.repeats} to {does}"
    if ability.kind == "action":
        aim = "on a hex" * ability.at_hex
        facts = [action_price(ability), spent, aim, limits.removeprefix(" at "), "once" * (not ability.repeats)]
        rolled = [] if ability.pool.is_empty() else [pool(box, ability.pool)]
        return "; ".join([", ".join(filter(None, facts)), *rolled, *filter(None, [does])])
    if ability.trigger == pieces.ALWAYS:
        return does
    aim = ", on a hex" if ability.at_hex else f", on {AIMS[ability.aim]}" if ability.aim != "none" else ""
    return f"{moment(box, ability)}{aim}{limits}{f', for {spent}' * bool(spent)}: {'may ' * ability.may}{does}"


def abilities_of(character: Character) -> list[Ability]:
    """Each action with its own Switches, then the other Switches and the skills."""
    general = [
        skill for skills in character.skills for skill in skills if not (skill.action and skill.kind == "switch")
    ]
    return [part for action in character.actions[:-1] for part in (action, *action.lends)] + general


def pools(character: Character) -> dict[str, Pool]:
    return {"Defense": character.defense, "Brawn": character.brawn, "Agility": character.agility}


def tactic(box: Box, card: Ability) -> tuple[str, str]:
    """When it is played, and what it does."""
    does = effects(box, card)
    return rule(box, card).removesuffix(f": {does}"), does


def sheet(box: Box, character: Character) -> list[str]:
    return [
        *(f"{name}: {pool(box, held)}" for name, held in pools(character).items()),
        *([f"Starts with: {listed(counters(box, character.counters))}"] if any(character.counters) else []),
        *(f"{ability.name}: {rule(box, ability)}" for ability in abilities_of(character)),
    ]

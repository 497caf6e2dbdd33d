"""The lines of the log."""

from startable.engine.journal import Event
from startable.engine.scene import Words
from startable.engine.steps import NOBODY
from startable.games.aristeia import events
from startable.games.aristeia.rules import dome, states
from startable.games.aristeia.rules.box import Box
from startable.games.aristeia.rules.pieces import NO_ONE
from startable.games.aristeia.scene import dice_text, glossary, roll_words, words
from startable.kit.drawing.phrases import counted, listed

GAINS = {"action-points": "AP", "movement-points": "MP", "initiative": "Initiative"}
_HANDLING = {"pick-up": "picks up", "take": "takes over", "deliver": "delivers"}
_REMOVALS = {
    "expired": "The Round ends, and {token} goes from {hex}.",
    "spent": "{token} on {hex} is used up.",
    "replaced": "{cause} takes {token} back from {hex}, since the team has no more.",
    "removed": "{cause} removes {token} from {hex}.",
}


def narrate(box: Box, event: Event) -> Words:
    details = event.details
    if isinstance(details, events.Caused):
        return [_of_effect(box, details)]
    if isinstance(details, events.OfCharacter):
        return _of_character(box, details)
    return _of_match(box, details)


def _of_match(box: Box, details: object) -> Words:
    who, abilities = box.characters, box.abilities
    match details:
        case events.BecameUnderdog(seat):
            return [seat, " is the Underdog, and wins ties of Initiative."]
        case events.HomeTaken(seat, zones):
            return [seat, f" takes {words.zones_name(list(zones))}."]
        case events.RoundBegan(_, number):
            return [f"Round {number} begins."]
        case events.TurnRevealed(_, turn, (one, other), (first, second)):
            return [f"Turn {turn}: {who[one].name} meets {who[other].name}, with Initiative {first} to {second}."]
        case events.Drew(seat, cards):
            return [seat, f" draws {counted(cards, 'Tactic')}."]
        case events.Reshuffled(seat):
            return [seat, " shuffles the discards into a new deck."]
        case events.Discarded(seat, tactic):
            return [seat, f" discards {abilities[tactic].name} from the hand."]
        case events.ForcedToDiscard(seat, tactic, ability, by_lot):
            return [
                f"{abilities[ability].name} makes ",
                seat,
                f" discard {abilities[tactic].name}{', at random' * by_lot}.",
            ]
        case events.TacticCancelled(_, tactic, ability):
            return [f"{abilities[ability].name} cancels {abilities[tactic].name}, which does nothing."]
        case events.TokenPlaced(_, token, cell, ability):
            return [f"{abilities[ability].name} puts {box.token_kinds[token].name} on {dome.NAMES[cell]}."]
        case events.TokenRemoved(_, token, cell, ability, reason):
            cause = "" if ability == NO_ONE else abilities[ability].name
            return [_REMOVALS[reason].format(token=box.token_kinds[token].name, hex=dome.NAMES[cell], cause=cause)]
        case events.Recovered(seat, tactic):
            return [seat, f" takes {abilities[tactic].name} back from the discards."]
        case events.Thrown(seat, roll):
            return [roll_words.throw(box, roll, next(side for side in roll.sides if side.seat == seat))]
        case events.Resolved(_, roll):
            return [roll_words.result(box, roll)]
        case events.Scored(seat, points=points, total=total):
            return [seat, f" scores {points} for {reason_for_points(box, details)}, and has {total}."]
        case events.SiteChosen(seat, site):
            return [seat, f" makes {words.site_name(site)} the place that scores."]
        case events.Scorched(_, site):
            return [f"A red counter scorches {words.site_name(site)}."]
        case events.Conquered(seat, site) if seat == NOBODY:
            return [f"A tie leaves {words.site_name(site)} unconquered."]
        case events.Conquered(seat, site):
            return [seat, f" conquers {words.site_name(site)}."]
        case events.FlagDropped(seat):
            return ["The flag of ", seat, " goes to the central zone."]
        case events.CounterPlaced(_, cell):
            return [f"The counter lies at {dome.NAMES[cell]}."]
    raise TypeError(f"The log has no line for {details!r}.")


def reason_for_points(box: Box, scored: events.Scored) -> str:
    """The way of scoring, with the site or the character behind it."""
    own, rival = scored.characters[scored.seat], scored.characters[1 - scored.seat]
    way = words.way(box.scenario, scored.way, scored.sites[0] if scored.sites else None)
    if way.startswith("each "):
        noun, space, rest = way.removeprefix("each ").partition(" ")
        way = counted(scored.points // box.scenario.scoring[scored.way], noun) + space + rest
    if not scored.sites:
        return f"{way} ({box.characters[(own + rival)[0]].name})"
    if scored.way in ("majority", "tie"):
        return f"{way} ({len(own)} against {len(rival)})"
    if scored.way in ("ziggurat", "more-zones", "equal-zones"):
        return f"{way} ({listed(dome.SITE_NAMES[site].title() for site in scored.sites)})"
    return way


def _of_character(box: Box, details: events.OfCharacter) -> Words:
    seat, character, abilities = details.seat, box.characters[details.character], box.abilities
    name = character.name
    match details:
        case events.Drafted():
            return [seat, f" drafts {name}."]
        case events.Played(tactic=tactic):
            return [seat, f" plays {abilities[tactic].name} for {name}: {_does(box, tactic)}."]
        case events.Activated(cell=dome.INFIRMARY):
            return [f"{name} is in the Infirmary and does nothing."]
        case events.Activated():
            return [seat, f" activates {name}."]
        case events.Entered(cell=cell):
            return [seat, f" brings {name} in at {dome.NAMES[cell]}."]
        case events.DieCancelled(die=die, ability=ability):
            cause = "A critical block" if ability == NO_ONE else abilities[ability].name
            return [f"{cause} cancels {name}'s die: {roll_words.faces(box, (die,))}."]
        case events.StateHurt(state=state, amount=amount):
            return [f"The State {_states(box, state)} hits {name} for {amount}."]
        case events.PassFailed():
            return [f"The pass to {name} goes astray."]
    return [f"{name} {_in_activation(box, details) or _in_roll(box, details) or _befalls(box, details)}"]


def _in_activation(box: Box, details: events.OfCharacter) -> str:
    who = box.characters
    match details:
        case events.Readied(character=character, action_points=points):
            change = points - who[character].energy
            return f"has {points} AP{f', with {words.signed(change)} Energy' if change else ''}."
        case events.MoveBought(character=character, movement_points=points):
            change = points - who[character].speed
            state = f", with {words.signed(change)} Speed" if change else ""
            return f"buys a Move for {box.move_cost} AP: {points} MP{state}."
        case events.Walked(cell=cell, path=path):
            return f"walks {counted(len(path) - 1, 'hex')} to {dome.NAMES[cell]}."
        case events.Vaulted(cell=cell):
            return f"vaults to {dome.NAMES[cell]}."
        case events.TriedToLeave(blocker=blocker):
            return f"tries to break away from {who[blocker].name}."
        case events.Acted(action=action, target=target, cost=cost) if box.abilities[action].is_attack:
            return f"attacks {who[target].name} with {box.abilities[action].name}, for {cost} AP."
        case events.Acted(action=action, target=target, cost=cost):
            ability, on = box.abilities[action], "" if target == NO_ONE else f" on {who[target].name}"
            return f"uses {ability.name}{on}, for {words.action_price(ability)}."
        case events.FlagCaptured():
            return f"captures the flag, for {box.capture.cost} AP!"
        case events.CounterHandled(verb=verb, cost=cost):
            return f"{_HANDLING[verb]} the counter, for {cost} AP."
        case events.Passed(receiver=receiver):
            return f"passes to {who[receiver].name}, for {box.throw.cost} AP."
        case events.Disputed(receiver=receiver):
            return f"disputes the pass with {who[receiver].name}."
    return ""


def _in_roll(box: Box, details: events.OfCharacter) -> str:
    match details:
        case events.FocusUsed():
            return f"gives up Focused, and adds {dice_text.spelled(words.dice_phrase(box, box.focus))}."
        case events.SuccessLost():
            return "is Stunned, and loses a success."
        case events.SwitchUsed(switch=index):
            switch = box.abilities[index]
            price = dice_text.spelled(words.price(box, switch))
            paid = f"spends {price} on" if switch.cost or switch.discards else "uses"
            return f"{paid} the Switch {switch.name}: {_does(box, index)}."
        case events.DiceAdded(ability=ability, dice=thrown):
            return f"rolls for {box.abilities[ability].name}: {roll_words.faces(box, thrown)}."
        case events.Rerolled(ability=ability, before=before, after=after):
            cause, old, new = box.abilities[ability].name, roll_words.faces(box, before), roll_words.faces(box, after)
            return f"rerolls {old} for {cause}, and gets {new}."
    return ""


def _befalls(box: Box, details: events.OfCharacter) -> str:
    match details:
        case events.Held(movement_points_lost=points):
            return f"stays where it is, and loses {points} MP."
        case events.Damaged(amount=amount, health=health):
            return f"takes {amount} damage, and has {health} HP left."
        case events.KnockedOut(cell=cell):
            return f"is knocked out at {dome.NAMES[cell]}: a Frag!"
        case events.Benched():
            return "leaves the Infirmary for the Bench, with full HP and the State −2 Energy."
        case events.StatesEnded(states=ended):
            return f"loses the State{'s' * (ended.bit_count() > 1)} {_states(box, ended, 1)}."
        case events.TokenSetOff(cell=cell, token=token):
            return f"sets off {box.token_kinds[token].name} on {dome.NAMES[cell]}."
        case events.CountersReset(character=character):
            held = words.counters(box, box.characters[character].counters)
            return f"is back to {listed(held) if held else 'no counters'}, in the Infirmary."
        case events.TrophyGained():
            return "gains a Hunter's Trophy."
        case events.CounterTaken():
            return "is now the Human Target."
    raise TypeError(f"The log has no line for {details!r}.")


def _of_effect(box: Box, details: events.Caused) -> str:
    who, name = box.characters, box.characters[details.character].name
    if details.ability == NO_ONE:
        return f"{name} is moved off the place that will score, to {dome.NAMES[details.cell]}."
    cause = box.abilities[details.ability].name
    match details:
        case events.Gained(what=what, amount=amount):
            return f"{cause} gives {name} {amount} {GAINS[what]}."
        case events.Pushed(cell=cell, towards=towards):
            return f"{cause} {'drags' if towards else 'pushes'} {name} to {dome.NAMES[cell]}."
        case events.Teleported(cell=cell):
            return f"{cause} places {name} on {dome.NAMES[cell]}."
        case events.AimedAtHex(goal=goal):
            return f"{name} aims {cause} at {dome.NAMES[goal]}."
        case events.CountersChanged(counter=counter, change=change, total=total):
            moved = f"{abs(change)} {box.counter_kinds[counter].name}"
            deed = f"gives {name} {moved}" if change > 0 else f"takes {moved} from {name}"
            return f"{cause} {deed}, which makes {total}."
        case events.CountersSpent(ability=ability, total=total):
            return f"{cause} costs {name} {words.counter_price(box, box.abilities[ability])}, which leaves {total}."
        case events.Displaced(cell=cell):
            return f"{cause} shifts {name} to {dome.NAMES[cell]}."
        case events.Swapped(other=other):
            return f"{cause} makes {name} and {who[other].name} swap places."
        case events.Anchored():
            return f"{cause} keeps {name} from being shifted."
        case events.Struck(amount=amount):
            return f"{cause} hits {name} for {amount}."
        case events.Numbed(amount=amount):
            return f"{cause} turns {amount} damage to {name} into the State Poisoned."
        case events.Healed(amount=amount, health=health):
            return f"{cause} heals {name} by {amount}, to {health} HP."
        case events.Guarded(ally=ally, amount=amount):
            return f"{cause} lets {name} stand in for {who[ally].name}, against {amount} damage."
        case events.StateImposed(state=state):
            rule = dice_text.spelled(glossary.of_state(box, states.names_of(state, box.state_ids)[0]))
            return f"{cause} gives {name} the State {_states(box, state)}{f' ({rule})' if rule else ''}."
        case events.Cleansed():
            return f"{cause} removes all States from {name}."
    raise TypeError(f"The log has no line for {details!r}.")


def _does(box: Box, ability: int) -> str:
    return dice_text.spelled(words.effects(box, box.abilities[ability]))


def _states(box: Box, held: int, size: int = 2) -> str:
    return listed(words.state_names(box, held, size))

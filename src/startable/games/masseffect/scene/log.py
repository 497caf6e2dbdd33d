"""The lines of the log. Each gives its cause and its figures, so that the log alone accounts for the whole game."""

import textwrap

from startable.engine.journal import Event
from startable.engine.scene import Words
from startable.games.masseffect import events
from startable.games.masseffect.rules import dice, enemies, missions, pieces, story, terrain, unlocks
from startable.games.masseffect.rules.box import Box
from startable.games.masseffect.rules.table import BIOTIC_PENALTY
from startable.games.masseffect.scene import cargo_words, task_words, words
from startable.kit.drawing.phrases import counted, listed

_STORY_LETTERS = 70
FINISHED = {
    terrain.TERMINAL: "hacks the terminal",
    terrain.INTEREST: "deals with the point of interest",
    terrain.REFUGEE: "frees the refugee",
    **dict.fromkeys(terrain.TURRETS, "disables the turret"),
}


def narrate(box: Box, event: Event) -> Words:
    match event.details:
        case events.TurnBegan(seat=seat, sheet=sheet):
            turn = f"{box.sheets[sheet].name}'s turn"
            return [f"{turn}, played by ", seat, "."] if box.players > 1 else [f"{turn}."]
        case events.Harmed() as details:
            return [_harm(box, details)]
        case events.AbilityUsed() as details:
            return [_ability(box, details) + _price(box, box.abilities[details.ability])]
        case events.CargoEvent() as details:
            return [cargo_words.narrate(box, details)]
        case events.SquadmateEvent() as details:
            return [_of_a_squadmate(box, details)]
        case events.EnemyEvent() as details:
            return [_of_an_enemy(box, details)]
    return [_of_the_mission(box, event.details)]


def _harm(box: Box, event: events.Harmed) -> str:
    name, damage = box.sheets[event.sheet].name, event.damage
    match event:
        case events.Burned():
            return f"The fire at {event.cell} burns {name} for {damage}."
        case events.HurtByCoolant():
            return f"{name} ends the turn on the coolant leak at {event.cell}, and takes {damage}."
        case events.HitByTurret(start=start):
            return f"The turret at {start} shoots {name} for {damage}."
        case events.HitByEnemy(start=start, enemy=enemy, opportunity=opportunity):
            kind = box.kinds[enemy]
            weakened = f" (its attack of {kind.attack}, weakened by a biotic token)" * (damage < kind.attack)
            hit = f"{kind.name} at {start} {'shoots' if kind.ranged else 'hits'} {name} for {damage}{weakened}"
            return f"As {name} moves away, the {hit}{', and pins them' * kind.pins}." if opportunity else f"The {hit}."
    raise ValueError(f"No words for {event}.")


def _ability(box: Box, event: events.AbilityUsed) -> str:
    sheet, used = box.sheets[event.sheet], box.abilities[event.ability]

    def dealt(damage: int) -> str:
        boost = damage - used.amount
        return f"{damage} damage" + f" ({used.amount} + {boost} {words.TRACKS[sheet.core]})" * bool(boost)

    match event:
        case events.Attacked(enemy=enemy, cell=cell, damage=damage):
            target = f"{sheet.name} attacks the {box.kinds[enemy].name} at {cell} with “{used.name}”"
            return f"{target}: {dealt(damage)}." if damage else f"{target}."
        case events.Burst(damage=damage):
            return f"{sheet.name} uses “{used.name}”: {dealt(damage)} to each enemy in reach."
        case events.Helped(ally=ally):
            helped = box.sheets[ally].name
            if used.effect == pieces.REVIVE:
                return f"{sheet.name} revives {helped}."
            if used.effect == pieces.AVOID:
                return f"{sheet.name} uses “{used.name}”: {helped}'s hazard card is discarded."
            return f"{sheet.name} uses “{used.name}” for {helped}."
    return f"{sheet.name} uses “{used.name}”."


def _price(box: Box, used: pieces.Ability) -> str:
    owners = (sheet for sheet in box.sheets if used.cost and used in sheet.abilities)
    return next((f" It costs {used.cost} {words.TRACKS[sheet.core]}." for sheet in owners), "")


def _vitals(name: str, event: events.VitalsChanged) -> str:
    shields, health = event.shields_gained, event.health_gained
    amounts = [counted(abs(shields), "shield")] * bool(shields) + [f"{abs(health)} health"] * bool(health)
    verb = "loses" if shields + health < 0 else "gains"
    return f"{name} {verb} {listed(amounts)}: now {words.vitals(event.shields, event.health)}."


def _of_a_squadmate(box: Box, event: events.SquadmateEvent) -> str:
    sheet = box.sheets[event.sheet]
    name = sheet.name
    match event:
        case events.Deployed(cell=cell, shields=shields, health=health):
            return f"{name} starts at {cell} with {words.vitals(shields, health)}."
        case events.Rolled(count=count, kept=kept, pool=pool):
            keeps = (
                "" if kept == dice.NO_DIE else f"keeps one {words.caption(dice.NAMES[kept])} as it was passed on, and "
            )
            rolled = {face: n - (die == kept) for die, (face, n) in enumerate(zip(dice.NAMES, pool, strict=True))}
            faces = ", ".join(f"{n}\N{NO-BREAK SPACE}× {words.caption(face)}" for face, n in rolled.items() if n)
            return f"{name} {keeps}rolls {counted(count, 'die')}: {faces}."
        case events.TrackFilled(stars=stars, charge=charge):
            return f"{counted(stars, 'star')} for {name}: {words.TRACKS[sheet.core]} is at {charge} of {sheet.track}."
        case events.DieChanged(die=old, face=face):
            before, after = words.caption(dice.NAMES[old]), words.caption(dice.FACES[face])
            return f"{name} spends a Renegade token: {before} becomes {after}."
        case events.Moved(start=start, cell=cell, forced=forced):
            return f"{name} {'is forced' if forced else 'moves'} from {start} to {cell}."
        case events.DroneMoved(start=start, cell=cell):
            return f"{name}'s drone flies from {start} to {cell}."
        case events.HazardForeseen(card=card):
            return f"Analysis turns over {name}'s hazard card: {box.cards[card].name}."
        case events.HazardResolved(card=card):
            return f"{name}'s hazard card is {box.cards[card].name}: {words.card(box, box.cards[card])}."
        case events.DoorToggled(start=start, cell=cell, locked=locked):
            return f"{name} {'locks' if locked else 'unlocks'} the door between {start} and {cell}."
        case events.TokenWorked(mark=mark, cell=cell, left=0):
            return f"{name} {FINISHED[mark]} at {cell}."
        case events.TokenWorked(cell=cell, left=left):
            return f"{name} makes headway at {cell}: {counted(left, 'Mission action')} to go."
        case events.LootFound(loot=token, cell=cell):
            return f"{name} finds loot at {cell}: {box.loot[token].name} ({words.ability(box.loot[token])})."
        case events.RefugeesDelivered(count=count, cell=cell):
            return f"{name} brings {counted(count, 'refugee')} to safety at {cell}."
        case events.VitalsChanged():
            return _vitals(name, event)
        case events.Downed(refugees_lost=lost):
            return f"{name} is down!" + f" Lost with them: {counted(lost, 'refugee')}." * bool(lost)
        case events.XpMarked(xp=xp):
            return f"{name} gains 1 XP: now {xp} of {unlocks.XP_TO_UNLOCK}."
    raise ValueError(f"No words for {event}.")


def _enemy_hurt(box: Box, event: events.EnemyHurt) -> str:
    shields = box.kinds[event.enemy].shields
    total, shield, left = event.earlier + event.damage, shields[event.broken], len(shields) - event.broken - 1
    cause, so_far = event.cause and f" from {event.cause}", f", which makes {total}," * bool(event.earlier)
    takes = f"takes {event.damage}{cause}{so_far} against a shield of {shield}"
    if total < shield:
        return takes
    return f"{takes}: the shield breaks, with {left} to go" if left else f"{takes}: it is defeated"


def _of_an_enemy(box: Box, event: events.EnemyEvent) -> str:
    name = box.kinds[event.enemy].name
    there = f"The {name} at {event.cell}"
    match event:
        case events.EnemyMoved(path=path, reacting=reacting):
            why = "reacts to the hit, and " if reacting else "has nobody in reach, and "
            return f"The {name} at {path[0]} {why}moves to {event.cell}."
        case events.EnemyStayed():
            return f"{there} has nobody in reach, and can get no nearer."
        case events.EnemySpawned():
            return f"A new {name} arrives at {event.cell}."
        case events.EnemyHurt():
            return f"{there} {_enemy_hurt(box, event)}."
        case events.EnemyHindered(stunned=stunned, biotic=biotic):
            states = ["is stunned"] * stunned + [f"has a biotic token (attack −{BIOTIC_PENALTY})"] * biotic
            return f"{there} {listed(states)} for this round."
    raise ValueError(f"No words for {event}.")


def _paragraph(box: Box, paragraph: missions.Paragraph, places: tuple[int, ...]) -> str:
    """Its opening words, and all that it changes. The story's page has the rest."""
    written = story.passages_of(box.content, paragraph.data)
    own = len(paragraph.data.introduces)
    changes = (words.consequences(box, written[place]) for place in places if place != own)
    effects = ", ".join(filter(None, [words.consequences(box, paragraph.data), *changes]))
    opening = textwrap.shorten(paragraph.data.text, _STORY_LETTERS, placeholder=" …")
    return f"The story: {opening}" + f" ({effects})" * bool(effects)


def objective_text(box: Box, mission: int, role: str) -> str:
    return next(task_words.text(goal) for goal in box.missions[mission].objectives if goal.role == role)


def none_awake(box: Box, event: events.NoneAwake) -> str:
    types = words.minion_types(box, box.cards[event.card])
    names = listed((types[name].name for name in event.types), "or")
    return f"No {names} can act, so it calls for {counted(len(event.types), 'new minion')}."


def _of_the_mission(box: Box, event: object) -> str:
    match event:
        case events.MissionBegan(mission=mission):
            return f"{box.missions[mission].name}. {box.missions[mission].data.summary}"
        case events.RoundBegan(round=number, on_point=sheet):
            return f"Round {number}. {box.sheets[sheet].name} is On Point."
        case events.RoundEnded(round=number):
            return f"Round {number} ends. Shields refill, and enemies lose their damage, stuns and biotic tokens."
        case events.NoneAwake():
            return none_awake(box, event)
        case events.Escalated(count=count):
            return f"That is Escalation {count} of {enemies.ESCALATIONS_TO_RESHUFFLE}."
        case events.CircleMarked(circles=circles):
            last = " This is the last round!" * (circles == enemies.LAST_CIRCLE)
            return f"The hazard deck is shuffled: time circle {circles} of {enemies.LAST_CIRCLE}.{last}"
        case events.ZoneHeld(rounds=rounds):
            return f"The zone has been held for {counted(rounds, 'round')}."
        case events.StepFinished(mission=mission, objective=index, step=step):
            goal = box.missions[mission].objectives[index]
            finished = f"Step {step + 1} of {len(goal.steps)} of the {words.role(goal.role)} objective is done."
            return f"{finished} Next: {task_words.step(goal, step + 1)}."
        case events.ObjectiveMet(mission=mission, role=role):
            return f"The {words.role(role)} objective is met: {objective_text(box, mission, role)}"
        case events.ObjectiveLost(mission=mission, role=role):
            return f"The {words.role(role)} objective can no longer be met: {objective_text(box, mission, role)}"
        case events.ReadinessChanged(gained=gained, total=total):
            return f"War Readiness {'rises' if gained > 0 else 'falls'} by {abs(gained)}, to {total}."
        case events.PlayedOn():
            return "With the Renegade victory in hand, the squad plays on for Paragon."
        case events.ParagraphRead(mission=mission, paragraph=index, passages=places):
            return _paragraph(box, box.missions[mission].story[index], places)
        case events.StoryChosen(mission=mission, paragraph=index, choice=choice):
            chosen = words.choices(box, box.missions[mission], index)[choice]
            return f"“{chosen.text}” ({words.consequences(box, chosen) or 'no effect'})"
        case events.MissionEnded(mission=mission, outcome=outcome):
            return f"{box.missions[mission].name}. {words.OUTCOMES[outcome]}."
        case events.IntelMarked(caches=caches, total=total):
            return f"The squad gains {caches} intel: now {total}. Every {unlocks.INTEL_A_ROW} unlock an ability."
        case events.AbilityUnlocked(ability=index):
            return f"Unlocked: {box.abilities[index].name} ({words.ability(box.abilities[index])})."
    raise ValueError(f"No words for {event}.")

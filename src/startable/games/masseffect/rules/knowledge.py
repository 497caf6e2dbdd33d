"""What the squad knows: its view, and dealing the face-down cards and loot afresh."""

from typing import Final, Literal

from startable.engine.chance import DEAL
from startable.games.masseffect.rules import (
    abilities,
    campaign,
    cargo,
    dice,
    enemies,
    harm,
    missions,
    movement,
    objectives,
    order,
    pieces,
    story_views,
    terrain,
    turn,
    unlocks,
)
from startable.games.masseffect.rules.missions import Objective
from startable.games.masseffect.rules.routes import Routes
from startable.games.masseffect.rules.table import DELIVERED, LYING, NO_CARD, Enemy, Mate, Table
from startable.games.masseffect.rules.things import Thing
from startable.games.masseffect.saved import campaign_code
from startable.games.masseffect.view import (
    CargoStatus,
    CargoView,
    EnemyView,
    MateView,
    MissionView,
    ObjectiveView,
    OfferView,
    Phase,
    RouteView,
    View,
)
from startable.kit.hexes import NO_CELL

_PHASES: Final[dict[object, Phase]] = {
    campaign.ChooseMission: "mission",
    campaign.ChooseSquad: "squad",
    campaign.Deploy: "deploy",
    turn.Keep: "keep",
    turn.Act: "act",
    turn.Change: "change",
    movement.Walk: "walk",
    abilities.Aim: "aim",
    harm.React: "react",
    enemies.Activate: "activate",
    enemies.Strike: "strike",
    unlocks.Unlock: "unlock",
    objectives.Story: "story",
    objectives.Claim: "claim",
}


def phase_of(table: Table) -> Phase:
    return _PHASES[type(table.stack[-1])] if table.stack else "over"


def view(table: Table, seat: int | None) -> View:
    box, progress, phase = table.box, table.progress, phase_of(table)
    deciding = table.stack[-1].seat if table.stack else None
    epilogue = story_views.epilogue(table)
    return View(
        seat=seat,
        phase=phase,
        deciding=deciding,
        subject=subject_of(table),
        offers=_offers(table, phase) if seat == deciding else {},
        mission=_mission_view(table) if table.mates else None,
        history=[[box.missions[n].id, outcome] for n, outcome in progress.history if n != campaign.EARLIER],
        squad=[box.sheets[n].id for n in progress.squad],
        unlocked=[box.abilities[n].id for n in progress.unlocked],
        unlockable=_unlockable(table) if phase == "unlock" else [],
        paragon_dice=progress.victories(missions.PARAGON),
        war_readiness=progress.readiness,
        intel=progress.intel,
        code=campaign_code.write(box, progress) if phase == "mission" or phase == "squad" else None,
        facts=[fact for fact in box.content.facts if fact in progress.facts],
        epilogue="\n\n".join([story_views.as_text(box, page.passages) for page in epilogue]) or None,
        epilogue_pages=epilogue,
        ending=table.ending,
    )


def subject_of(table: Table) -> str | None:
    step = table.stack[-1] if table.stack else None
    if isinstance(step, campaign.ChooseSquad):
        return table.box.missions[step.mission].id
    if isinstance(step, (campaign.Deploy, movement.Walk)):
        return table.mates[step.place].sheet.id
    if isinstance(step, (harm.React, enemies.Strike)):
        return table.land.names[step.cell]
    if isinstance(step, abilities.Aim):
        return table.box.abilities[step.ability].id
    return dice.NAMES[step.die] if isinstance(step, turn.Change) else None


def _unlockable(table: Table) -> list[str]:
    step = table.stack[-1]
    assert isinstance(step, unlocks.Unlock)
    return [action.removeprefix("unlock ") for action in step.options(table)]


def _route_offer(table: Table, mate: Mate, points: int, safe: bool, begun: bool) -> OfferView:
    names, points = table.land.names, points if begun else cargo.slowed(table, mate, points)
    routes = [
        RouteView([names[cell] for cell in way.path()], way.damage, [e.kind.name for e in way.attackers], way.cut_short)
        for way in Routes(table, mate, safe, begun).within(points)
        if way.length
    ]
    return OfferView(points=points, routes=routes)


def _offers(table: Table, phase: str) -> dict[str, OfferView]:
    step = table.stack[-1] if table.stack else None
    if isinstance(step, movement.Walk):
        return {"walk": _route_offer(table, table.mates[step.place], step.points, step.safe, True)}
    if phase != "act":
        return {}
    mate = table.current()
    offers = {f"move{points}": _route_offer(table, mate, points, False, False) for points in (2, 3)}
    for ability in mate.abilities + table.box.loot:
        if ability.effect == pieces.DASH:
            offers[ability.id] = _route_offer(table, mate, ability.amount, True, False)
        elif abilities.is_aimed(ability) and ability.effect != pieces.INTEL:
            offers[ability.id] = OfferView([table.land.names[cell] for cell in abilities.targets(table, mate, ability)])
    return offers


def _mate_view(table: Table, mate: Mate) -> MateView:
    thing = cargo.carried_by(table, mate)
    return MateView(
        id=mate.sheet.id,
        seat=mate.seat,
        cell=None if mate.cell == NO_CELL else table.land.names[mate.cell],
        shields=mate.shields,
        full_shields=mate.full_shields,
        health=mate.health,
        charge=mate.charge,
        drone=None if mate.drone == NO_CELL else table.land.names[mate.drone],
        xp=mate.xp,
        renegade_tokens=mate.tokens,
        refugees=mate.refugees,
        due=mate.due,
        has_hazard=mate.card != NO_CARD,
        hazard=table.box.cards[mate.card].id if mate.foreseen else None,
        carrying=None if thing is None else thing.index,
    )


def cargo_status(table: Table, thing: Thing) -> CargoStatus:
    holder = cargo.holder_of(table, thing)
    if holder == LYING:
        return "sealed" if order.thing_is_sealed(table, thing, cargo.cell_of(table, thing)) else "lying"
    return "carried" if holder >= 0 else "delivered" if holder == DELIVERED else "destroyed"


def _cargo_view(table: Table, thing: Thing) -> CargoView:
    names, status = table.land.names, cargo_status(table, thing)
    if status == "carried":
        return CargoView(thing.kind, status, None, [names[end] for end in cargo.accepting(table, thing)])
    return CargoView(thing.kind, status, names[cargo.cell_of(table, thing)], [])


def _sealed(table: Table) -> list[str]:
    cells = [cell for cell, token in enumerate(table.tokens) if token] if table.stages else []
    return [table.land.names[cell] for cell in cells if order.token_is_sealed(table, cell)]


def _enemy_view(table: Table, enemy: Enemy) -> EnemyView:
    return EnemyView(
        number=enemy.number,
        kind=enemy.kind.id,
        cell=table.land.names[enemy.cell],
        attack=enemy.attack(),
        damage=enemy.damage,
        shields_broken=enemy.broken,
        stunned=enemy.stunned,
        biotic=enemy.biotic,
        shrouded=not table.is_visible(enemy.cell),
    )


def objective_status(table: Table, objective: Objective) -> Literal["open", "achieved", "forfeited"]:
    return "open" if table.is_open(objective) else "achieved" if table.achieved & objective.bit else "forfeited"


def _objective_view(table: Table, objective: Objective) -> ObjectiveView:
    progress = [objectives.progress(table, task) for task in objective.tasks]
    return ObjectiveView(objective.role, objective_status(table, objective), progress, order.step_of(table, objective))


def _mission_view(table: Table) -> MissionView:
    box, land, mission = table.box, table.land, table.mission
    return MissionView(
        id=mission.id,
        round=table.round,
        circles=table.circles,
        escalations=enemies.escalations(table),
        on_point=table.on_point,
        turn=table.turn,
        squad=[_mate_view(table, mate) for mate in table.mates],
        enemies=[_enemy_view(table, enemy) for enemy in table.enemies],
        tokens={
            land.names[cell]: 1 if land.marks[cell] == terrain.LOOT else token
            for cell, token in enumerate(table.tokens)
            if token
        },
        sealed=_sealed(table),
        cargo=[_cargo_view(table, thing) for thing in mission.things],
        locked_doors=[number for number, door in enumerate(land.doors) if table.locked & door.bit],
        visible_areas=[letter for letter in sorted(set(land.letters)) if table.visible & terrain.area_bit(letter)],
        pool={dice.NAMES[die]: count for die, count in enumerate(table.pool) if count},
        placed=[[box.abilities[n].id, "" if die == dice.NO_DIE else dice.NAMES[die]] for n, die in table.placed],
        whites_to_place=table.whites_to_place,
        inventory={token.id: table.inventory[token.loot] for token in box.loot if table.inventory[token.loot]},
        bag={box.kinds[kind].id: table.bag.count(kind) for kind in table.bag},
        deck_size=len(table.deck),
        discards=[box.cards[card].id for card in table.discards],
        last_hazard=None if table.last_card == NO_CARD else box.cards[table.last_card].id,
        deeds=[[deed[0], deed[1], deed[2], deed[3]] for deed in table.deeds],
        objectives=[_objective_view(table, objective) for objective in mission.objectives],
        story=story_views.paragraphs(table),
        outcome=table.outcome or None,
    )


def redeal(table: Table, seat: int | None) -> None:
    """Deals the face-down hazard cards and loot again. `seat` is unused, since all seats know the same."""
    holders = [mate for mate in table.mates if mate.card != NO_CARD and not mate.foreseen]
    table.deck = sorted(table.deck + [mate.card for mate in holders])
    table.chance.shuffle(DEAL, table.deck)
    for mate in holders:
        mate.card = table.deck.pop()
    campaign.deal_loot(table, [cell for cell in table.mission.loot_cells if table.tokens[cell]])

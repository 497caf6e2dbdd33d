"""What a seat knows: its view, and dealing the rest afresh."""

from startable.games.aristeia import view as views
from startable.games.aristeia.rules import cards, catalog, dice, dome, pieces, states
from startable.games.aristeia.rules.box import Box
from startable.games.aristeia.rules.effects import Displace
from startable.games.aristeia.rules.pieces import NO_ONE, holds
from startable.games.aristeia.rules.pushes import Push, Teleport
from startable.games.aristeia.rules.roll_sides import NO_ROLL, Side
from startable.games.aristeia.rules.table import Question, Table, TacticWindow
from startable.games.aristeia.rules.teams import Fighter, Team


def view(table: Table, seat: int | None) -> views.View:
    pending = [stack[-1] for stack in table.lanes or [table.stack] if stack]
    return views.View(
        seat=seat,
        scenario=table.scenario.id,
        arena=arena(table),
        own=None if seat is None else secrets(table.box, table.teams[seat]),
        questions=[_question(table.box, step) for step in pending if isinstance(step, Question)],
        ending=table.ending,
        winners=list(table.winners),
    )


def secrets(box: Box, team: Team) -> views.Secrets:
    return views.Secrets(card_ids(box, team.kept), card_ids(box, team.hand), [box.character_ids[i] for i in team.plan])


def arena(table: Table) -> views.Arena:
    box = table.box
    return views.Arena(
        round=table.round,
        turn=table.turn,
        underdog=_seat(table.underdog),
        first_underdog=_seat(table.first_underdog),
        teams=[_team(table, team) for team in table.teams],
        active=_name(box.character_ids, table.active),
        activated=[box.character_ids[index] for index in table.activated],
        action_points=table.action_points,
        movement_points=list(table.points_by_move),
        spent=[box.abilities[index].path for index in table.spent],
        roll=_roll(table),
        attack_from=_name(dome.NAMES, table.attack_from),
        site=_name(dome.SITE_NAMES, table.site),
        scored=table.scored,
        scorched=[dome.SITE_NAMES[site] for site in table.scorched],
        owners={dome.SITE_NAMES[site]: seat for site, seat in enumerate(table.owners) if seat >= 0},
        counter=_name(dome.NAMES, table.counter),
        holder=_name(box.character_ids, table.holder),
        tokens=[views.TokenView(t.kind.id, dome.NAMES[t.cell], t.seat, t.rounds) for t in table.hex_tokens.placed],
    )


def card_ids(box: Box, held: list[int]) -> list[str]:
    return [box.tactics[card].id for card in held]


def _name(names: list[str], index: int) -> str | None:
    return names[index] if index >= 0 else None


def _seat(seat: int) -> int | None:
    return seat if seat >= 0 else None


def _path(box: Box, ability: int) -> str | None:
    return None if ability == NO_ONE else box.abilities[ability].path


def _question(box: Box, step: Question) -> views.QuestionView:
    return views.QuestionView(
        kind=catalog.QUESTIONS[type(step)],
        seat=step.seat,
        subject=_name(box.character_ids, step.subject),
        target=_name(box.character_ids, step.target),
        ability=_path(box, step.ability),
        trigger=pieces.TRIGGERS[step.trigger] if isinstance(step, TacticWindow) else None,
        count=step.hexes if isinstance(step, (Displace, Push, Teleport)) else 0,
    )


def _team(table: Table, team: Team) -> views.TeamView:
    box = table.box
    return views.TeamView(
        fighters=[_fighter(box, fighter) for fighter in team.fighters],
        home=list(team.home),
        points=team.points,
        frags=team.frags,
        round_points=team.round_points,
        round_frags=team.round_frags,
        earnings=dict(team.earnings),
        revealed=[box.character_ids[index] for index in team.plan[: table.turn]],
        planned=len(team.plan),
        boost=team.boost,
        kept_count=len(team.kept),
        hand_size=len(team.hand),
        deck_size=len(team.deck),
        discards=card_ids(box, team.discards),
        shown=card_ids(box, team.shown),
        seen=card_ids(box, team.seen),
        flag=_name(dome.SITE_NAMES, team.flag),
        bearer=_name(box.character_ids, team.bearer),
    )


def _fighter(box: Box, fighter: Fighter) -> views.FighterView:
    return views.FighterView(
        id=fighter.character.id,
        place=dome.NAMES[fighter.cell] if fighter.in_arena() else dome.OFF_BOARD[fighter.cell],
        damage=fighter.damage,
        harm=fighter.harm,
        states=states.names_of(fighter.fresh, box.state_ids),
        blue_states=states.names_of(fighter.fading, box.state_ids),
        poison=fighter.poison,
        taunter=_name(box.character_ids, fighter.taunter),
        boons=[boon.id for boon in fighter.boons],
        tokens=fighter.tokens,
        counters=counters_of(box, fighter.counters) if fighter.counters else {},
    )


def counters_of(box: Box, held: list[int]) -> dict[str, int]:
    return {box.counter_ids[kind]: count for kind, count in enumerate(held) if count}


def _roll(table: Table) -> views.RollView | None:
    box, roll = table.box, table.roll
    if roll is NO_ROLL:
        return None
    return views.RollView(
        kind=roll.kind,
        seat=roll.seat,
        first=_side(box, roll.first),
        second=_side(box, roll.second) if roll.opposed() else None,
        action=_path(box, roll.action),
        goal=_name(dome.NAMES if roll.kind == "leave" else box.character_ids, roll.goal),
        repeated=roll.repeated,
        covered=roll.covered,
        attacker_covered=roll.attacker_covered,
        answered=roll.answered,
        thrown=roll.thrown,
        done=roll.done,
    )


def _side(box: Box, side: Side) -> views.SideView:
    return views.SideView(
        fighter=box.character_ids[side.fighter],
        extra=dice.write_pool(side.extra, box.die_ids),
        dice=_dice(box, side.dice),
        cancelled=_dice(box, side.cancelled),
        picked=_dice(box, side.picked),
        symbols=dice.symbol_names(side.symbols),
        used=[box.abilities[index].path for index in side.used],
        stunned=side.stunned,
    )


def _dice(box: Box, thrown: list[int]) -> list[views.DieView]:
    return [views.DieView(box.die_ids[die // dice.SIDES], die % dice.SIDES) for die in thrown]


def redeal(table: Table, seat: int | None) -> None:
    """Deals afresh what `seat` cannot know: the decks, and the rival's hand, kept Tactics and plan."""
    for other, team in enumerate(table.teams):
        if other == seat:
            team.deck = cards.shuffled(table, team.deck)
        else:
            _guess_cards(table, team)
            _guess_plan(table, team)


def _guess_cards(table: Table, team: Team) -> None:
    kept = len(team.kept)
    team.kept = team.seen
    cards.keep_by_lot(table, team, kept)
    if not team.deck and not team.hand:
        return
    unseen = table.box.standard + team.kept
    for card in team.discards + team.shown:
        unseen.remove(card)
    unseen = cards.shuffled(table, unseen)
    in_deck = len(team.deck)
    team.deck = unseen[:in_deck]
    team.hand = sorted(team.shown + unseen[in_deck:])


def _guess_plan(table: Table, team: Team) -> None:
    known = team.plan[: table.turn]
    rest = cards.shuffled(table, [fighter.index for fighter in team.fighters if not holds(known, fighter.index)])
    team.plan = (known + rest)[: len(team.plan)]

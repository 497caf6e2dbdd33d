"""What the stage shows of each event: a card for what matters, and marks on the board."""

from collections.abc import Sequence

from startable.engine.journal import Event
from startable.engine.moments import Block, Mark, Moment, Place, Tone
from startable.games.aristeia import events
from startable.games.aristeia.judgement import marker_value
from startable.games.aristeia.rules import dome, states
from startable.games.aristeia.rules.box import Box
from startable.games.aristeia.rules.pieces import Ability
from startable.games.aristeia.scene import (
    art,
    dice_text,
    log,
    roll_card,
    roll_words,
    sprites,
    tactic_art,
    terrain,
    words,
    written,
)
from startable.games.aristeia.scene.roll_card import portrait
from startable.kit.drawing import moments as m
from startable.kit.drawing.phrases import capital, counted

_WITHIN_ROLL = (
    events.Thrown,
    events.SuccessLost,
    events.SwitchUsed,
    events.DiceAdded,
    events.DieCancelled,
    events.Rerolled,
    events.Discarded,
    events.CountersSpent,
)
_HARM = (events.Struck, events.StateHurt, events.Guarded, events.Damaged, events.Numbed)
_QUIET = (events.Readied, events.MoveBought, events.Drew, events.Reshuffled, events.CounterHandled)


def moment(box: Box, step: Sequence[Event], at: int) -> Moment | None:
    details = step[at].details
    if isinstance(details, (*_WITHIN_ROLL, events.Resolved)) and not isinstance(details, events.CountersSpent):
        return _of_roll(box, step, at)
    if isinstance(details, _HARM):
        return _of_harm(box, [details, *m.following(step, at, *_HARM)])
    if isinstance(details, _QUIET):
        return Moment(weight="quiet")
    match details:
        case events.Scored():
            return _of_points(box, details, step[:at])
        case events.Played():
            return _of_tactic(box, details, m.following(step, at, events.Gained))
        case events.Activated():  # quiet, so that the last thing that mattered stays up
            readied = m.following(step, at, events.Readied)
            return Moment(marks=(m.ring(_place(details)),), weight="quiet", heading="turn", gathers=1 + len(readied))
        case events.OfCharacter():
            return _of_character(box, details)
    return _of_match(box, details)


def _figure(character: int) -> str:
    return f"figure-{character}"


def _point(cell: int) -> Place:
    x, y = art.CENTRES[cell]
    return round(x), round(y)


def _place(details: events.Placed) -> Place:
    return _point(details.cell) if details.cell >= 0 else _figure(details.character)


def _redrawn(character: int) -> Mark:
    return m.reveal(_figure(character), f"fighter-{character}")


def _pointing(origin: int, goal: int, tone: Tone) -> tuple[Mark, ...]:
    if goal < 0 or goal == origin:
        return (m.ring(_point(origin)),)
    return (m.arrow(_point(origin), _point(goal), tone),)


def _of_roll(box: Box, step: Sequence[Event], at: int) -> Moment | None:
    """All of a roll that lies in this step is one moment: its result if that is here, or else its throw."""
    first = step[at].details
    run = [] if isinstance(first, events.Resolved) else [first, *m.following(step, at, *_WITHIN_ROLL)]
    end = at + len(run)
    last, thrown = step[end].details if end < len(step) else None, isinstance(first, events.Thrown)
    if isinstance(last, events.Resolved):
        return _of_result(box, last.roll, m.following(step, end, *_HARM, events.Held), thrown, len(run) + 1)
    if isinstance(first, events.Thrown):
        card, aim = roll_card.card(box, first.roll, fresh=True, final=False), _aim(first.roll)
        return Moment((card,), aim, "brief", "dice", len(first.roll.sides))
    return Moment(sound="dice") if isinstance(first, events.Rerolled | events.DiceAdded) else None


def _aim(roll: events.RollReport) -> tuple[Mark, ...]:
    return _pointing(roll.sides[0].cell, roll.goal_cell, "harm" if roll.kind == "attack" else "")


def _of_result(box: Box, roll: events.RollReport, then: Sequence[object], thrown: bool, told: int) -> Moment:
    """`then` is the harm or the hold that comes straight after. Only combat's own damage belongs to the roll."""
    card, marks = roll_card.card(box, roll, thrown, final=True), _aim(roll)
    if roll.kind != "attack":
        tone: Tone = "gain" if roll.sides[0].successes else "harm"
        outcome = m.result(capital(roll_words.verdict(box, roll)), tone=tone)
        held = bool(then) and isinstance(then[0], events.Held)
        return Moment((card, outcome), marks, "normal", "dice" if thrown else "", told + held)
    attacker, defender = roll.sides
    harm = then if attacker.successes or defender.successes else []
    said = [_wound(box, each) for each in harm if isinstance(each, events.Damaged | events.Numbed)]
    if not said:
        blows = ((defender, attacker.successes), (attacker, defender.successes))
        said = [f"{box.characters[side.character].name} is hit for {amount}" for side, amount in blows if amount]
    outcomes = [m.result(line, tone="harm") for line in said] or [m.result("No damage", tone="guard")]
    return Moment((card, *outcomes), marks + _wounds(harm), "major", "hit" if said else "dice", told + len(harm))


def _wound(box: Box, details: events.Damaged | events.Numbed) -> str:
    name = box.characters[details.character].name
    if isinstance(details, events.Numbed):
        return f"{name} takes {details.amount} as Poison"
    return f"{name} takes {details.amount}: {f'{details.health} HP left' if details.health else 'knocked out!'}"


def _wounds(harm: Sequence[object]) -> tuple[Mark, ...]:
    marks = []
    for details in harm:
        if isinstance(details, events.Numbed):
            marks += [m.rise(_place(details), "Poisoned", "harm"), _redrawn(details.character)]
        elif isinstance(details, events.Damaged):
            marks.append(m.rise(_place(details), f"−{details.amount}", "harm"))
            marks.append(m.retext(f"health-{details.character}", str(details.health)))
            tallies = () if details.health else ("goals", f"team-{1 - details.seat}")
            marks.append(m.reveal(f"fighter-{details.character}", *tallies))
    return tuple(marks)


def _of_harm(box: Box, harm: Sequence[events.Placed]) -> Moment:
    """Damage outside a combat's own step, with whatever caused or diverted it."""
    wounded = [each for each in harm if isinstance(each, events.Damaged | events.Numbed)]
    if not wounded:
        return Moment(marks=(m.ring(*map(_place, harm), tone="harm"),), gathers=len(harm))
    causes = dict.fromkeys(filter(None, (_cause_of_harm(box, each) for each in harm)))
    card = (
        m.row([portrait(box, each.character, each.seat) for each in wounded]),
        *map(m.title, causes),
        *(m.result(_wound(box, each), tone="harm") for each in wounded),
    )
    return Moment(card if causes else (), _wounds(harm), "normal" if causes else "brief", "hit", len(harm))


def _cause_of_harm(box: Box, details: events.Placed) -> str:
    match details:
        case events.StateHurt(state=state, amount=amount):
            return f"The State {words.state_names(box, state)[0]}: {amount} damage"
        case events.Struck(ability=ability, amount=amount):
            return f"{box.abilities[ability].name}: {amount} damage"
        case events.Guarded(ability=ability, ally=ally):
            return f"{box.abilities[ability].name}: the damage meant for {box.characters[ally].name}"
    return ""


def _card(box: Box, tactic: Ability) -> Block:
    text = words.sentence(dice_text.spelled(words.effects(box, tactic)))
    picture, style = sprites.of_tactic(box, tactic), f"ar-tactic {tactic_art.timing(tactic)}"
    style += " own" * bool(written.image(box, tactic))
    return m.playing_card(tactic.name, text, symbol=picture, classes=style)


def _of_tactic(box: Box, played: events.Played, gains: list[events.Gained]) -> Moment:
    card = (
        m.block("", played.seat, f" plays for {box.characters[played.character].name}"),
        _card(box, box.abilities[played.tactic]),
    )
    return Moment(card, (m.ring(_place(played)), *map(_gain, gains)), "normal", "card", 1 + len(gains))


def _gain(details: events.Gained) -> Mark:
    return m.rise(_place(details), f"+{details.amount} {log.GAINS[details.what]}", "gain")


def _of_character(box: Box, details: events.OfCharacter) -> Moment | None:
    figure = _figure(details.character)
    match details:
        case events.Drafted(seat, character):
            card = portrait(box, character, seat), m.title(seat, f" drafts {box.characters[character].name}")
            return Moment(card, sound="card")
        case events.Walked(path=path):
            return Moment(marks=(m.move(figure, *map(_point, path)),), sound="move")
        case events.Displaced(origin=origin, cell=cell) | events.Vaulted(origin=origin, cell=cell):
            return Moment(marks=(m.move(figure, _point(origin), _point(cell)),), sound="move")
        case events.Entered(cell=cell):
            return Moment(marks=(m.move(figure, _point(cell)),), sound="move")
        case events.Swapped(cell=cell, other=other, other_cell=other_cell):
            here, there = _point(cell), _point(other_cell)
            return Moment(marks=(m.move(figure, there, here), m.move(_figure(other), here, there)), sound="move")
        case events.KnockedOut():
            where = _place(details)
            return Moment(
                marks=(m.ring(where, tone="harm"), m.rise(where, "Frag!", "harm"), _redrawn(details.character))
            )
        case events.Benched():
            return Moment(marks=(m.ring("bench"), _redrawn(details.character)))
        case events.StatesEnded() | events.CountersReset():
            return Moment(marks=(m.ring(figure), _redrawn(details.character)), weight="quiet")
        case events.Placed():
            return Moment(marks=_marks(box, details))
    return None


def _marks(box: Box, details: events.Placed) -> tuple[Mark, ...]:
    where, redrawn = _place(details), _redrawn(details.character)
    match details:
        case events.Acted(cell=cell, action=action, target_cell=goal):
            return _pointing(cell, goal, "harm" if box.abilities[action].is_attack else "")
        case events.Passed(cell=cell, receiver_cell=goal) | events.Disputed(cell=cell, receiver_cell=goal):
            return _pointing(cell, goal, "")
        case events.TriedToLeave(blocker_cell=cell):
            return (m.ring(where, _point(cell)),)
        case events.Gained():
            return (_gain(details),)
        case events.Healed(amount=amount):
            return m.rise(where, f"+{amount}", "gain"), redrawn
        case events.StateImposed(state=state):
            name = words.state_names(box, state)[0]
            return m.rise(where, name, "gain" if _is_welcome(box, state) else "harm"), redrawn
        case events.AimedAtHex(cell=cell, goal=goal):
            return _pointing(cell, goal, "")
        case events.CountersChanged(counter=counter, change=change):
            return m.rise(where, f"{words.signed(change)} {box.counter_kinds[counter].name}", ""), redrawn
        case events.CountersSpent(ability=ability):
            return m.rise(where, f"−{words.counter_price(box, box.abilities[ability])}", ""), redrawn
        case events.TokenSetOff(token=token):
            return m.ring(where), m.rise(where, f"{box.token_kinds[token].name}!", "")
        case events.Cleansed() | events.TrophyGained() | events.FlagCaptured() | events.CounterTaken():
            return m.ring(where, tone="gain"), redrawn
    return (m.ring(where),)


def _is_welcome(box: Box, state: int) -> bool:
    added = box.added_states.among(state)
    return marker_value.of_state(box, added[0]) > 0 if added else bool(state & states.BENEFICIAL)


def _card_lost(box: Box, tactic: int, *caption: str | int) -> Moment:
    """A Tactic that was cancelled, or that its player had to give up."""
    return Moment((m.result(*caption, tone="harm"), _card(box, box.abilities[tactic])), (), "normal", "card")


def _of_match(box: Box, details: object) -> Moment | None:
    match details:
        case events.RoundBegan():
            return Moment(heading="round")
        case events.TurnRevealed(_, turn, characters, initiatives):
            one, other = (_contender(box, characters[seat], seat, initiatives[seat]) for seat in (0, 1))
            card = m.title(f"Turn {turn}"), m.row(one, m.note("meets"), other)
            return Moment(card, (m.ring(*map(_figure, characters)),), "normal", "card", heading="round")
        case events.HomeTaken(zones=zones):
            return Moment(marks=(m.ring(*map(art.middle, zones)),))
        case events.SiteChosen(site=site) | events.Scorched(site=site) | events.Conquered(site=site):
            return Moment(marks=(m.ring(art.middle(site), tone="score"), m.reveal(f"site-{site}")))
        case events.TacticCancelled(_, tactic, ability):
            return _card_lost(box, tactic, f"{box.abilities[ability].name} cancels it")
        case events.ForcedToDiscard(seat, tactic, ability):
            return _card_lost(box, tactic, f"{box.abilities[ability].name}: ", seat, " discards")
        case events.TokenPlaced(cell=cell) | events.TokenRemoved(cell=cell):
            return Moment(marks=(m.ring(_point(cell)), m.reveal(terrain.key_of(cell))))
        case events.FlagDropped():
            return Moment(marks=(m.ring(art.middle(dome.CENTRE)),))
        case events.CounterPlaced(cell=cell):
            return Moment(marks=(m.ring(_point(cell)),))
    return None


def _contender(box: Box, character: int, seat: int, initiative: int) -> Block:
    figure = m.figure(sprites.figure(box.character_ids[character], seat), box.characters[character].name)
    return m.column(figure, m.note(f"Initiative {initiative}"))


def _points_of(seat: int, step: Sequence[Event]) -> list[Block]:
    scores = [each.details for each in step if isinstance(each.details, events.Scored) and each.seat == seat]
    if not scores:
        return []
    points = sum(score.points for score in scores)
    return [m.result(seat, f" scores {points}, and has {scores[-1].total}", tone="score")]


def _of_points(box: Box, scored: events.Scored, earlier: Sequence[Event]) -> Moment:
    """If both teams score at once, this card is the one that stays up, so it has the rival's points too."""
    seat, rise = scored.seat, f"+{scored.points}"
    places: list[Place] = [art.middle(site) for site in scored.sites]
    places = places or [_point(scored.cell) if scored.cell >= 0 else "infirmary"]
    own, rival = ([portrait(box, index, side) for index in scored.characters[side]] for side in (seat, 1 - seat))
    card = (
        *_points_of(1 - seat, earlier),
        m.result(seat, f" scores {counted(scored.points, 'point')}", tone="score"),
        m.row(own, m.note("against") if own and rival else None, rival),
        m.block("", f"for {log.reason_for_points(box, scored)}"),
        m.note(f"That makes {scored.total}. The goal is {box.scenario.goal}."),
    )
    marks = (
        m.ring(*places, tone="score"),
        m.rise(places[0], rise, "score"),
        m.ring(f"points-{seat}", tone="score"),
        m.retext(f"points-{seat}", str(scored.total)),
    )
    return Moment(card, marks, "major", "score")

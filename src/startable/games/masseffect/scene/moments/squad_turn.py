"""The moments of a squadmate's turn: the roll, moves, attacks, help and work."""

from collections.abc import Sequence

from startable.engine.journal import Event
from startable.engine.moments import Block, Mark, Moment
from startable.games.masseffect import events
from startable.games.masseffect.rules import dice, pieces, terrain
from startable.games.masseffect.rules.box import Box
from startable.games.masseffect.scene import art, log, symbols, words
from startable.games.masseffect.scene.moments import pieces as p
from startable.kit.drawing import moments as m
from startable.kit.drawing.phrases import capital, counted, listed

_AFTER_A_HIT = (events.EnemyHurt, events.EnemyHindered, events.XpMarked)


def moment(box: Box, step: Sequence[Event], at: int) -> Moment | None:
    match step[at].details:
        case events.Deployed(cell=cell):
            return Moment(marks=(m.ring(p.place(cell)),), sound="move")
        case events.TurnBegan():
            return Moment(weight="quiet", heading="turn")
        case events.Rolled() as roll:
            return _roll(box, roll, m.following(step, at, events.TrackFilled))
        case events.Moved(forced=False) as move:
            return _walk(box, move)
        case events.DroneMoved(sheet=sheet, start=start, cell=cell):
            name, flight = (
                box.sheets[sheet].name,
                m.move(f"drone-{box.sheets[sheet].id}", p.place(start), p.place(cell)),
            )
            card = p.beside(
                m.figure(symbols.DRONE), m.title(f"{name}'s drone flies"), m.note(f"from {start} to {cell}")
            )
            return Moment(card, (flight,), sound="move")
        case events.Attacked() | events.Burst() as attack:
            return _attack(box, attack, m.following(step, at, *_AFTER_A_HIT))
        case events.Helped() as helped:
            return _help(box, helped, m.following(step, at, events.VitalsChanged))
        case events.AbilityUsed(sheet=sheet, ability=used):
            filled = m.following(step, at, events.TrackFilled)
            title = m.title(f"{box.sheets[sheet].name} uses {box.abilities[used].name}")
            return Moment(p.beside(p.mate(box, sheet), title, _stars(box, filled)), gathers=1 + len(filled))
        case events.TokenWorked() as work:
            return _work(box, work)
        case events.DoorToggled(start=start, cell=cell):
            return Moment(marks=(m.ring(p.place(start), p.place(cell)), m.reveal("doors")), sound="move")
        case events.LootFound(sheet=sheet, loot=loot, cell=cell):
            token = box.loot[loot]
            text = (m.title(f"{box.sheets[sheet].name} finds loot"), m.result(token.name, tone="score"))
            card = p.beside(m.figure(symbols.loot_id(box, token.id)), text, m.note(capital(words.ability(token))))
            return Moment(card, (m.ring(p.place(cell), tone="score"), m.reveal("tokens")), "normal", "card")
        case events.RefugeesDelivered(sheet=sheet, count=count, cell=cell):
            text = (m.title(f"{box.sheets[sheet].name} reaches the exit"), m.result(f"{count} saved", tone="gain"))
            card = p.beside(m.figure(symbols.token_id(terrain.REFUGEE)), text)
            return Moment(card, (m.rise(p.place(cell), p.signed(count), "gain"),), "normal", "score")
    return None


def _stars(box: Box, filled: list[events.TrackFilled], how: str = "") -> Block | None:
    if not filled:
        return None
    sheet, stars = box.sheets[filled[0].sheet], filled[0].stars
    track = f"{counted(stars, 'star')}{how}: {words.TRACKS[sheet.core]} is at {filled[0].charge} of {sheet.track}"
    return m.block("me-stars", m.icon(art.die_id("star")), track)


def _roll(box: Box, roll: events.Rolled, filled: list[events.TrackFilled]) -> Moment:
    faces = [
        m.face(art.die_id(dice.NAMES[die]), words.die(dice.NAMES[die]), "fixed" * (die == roll.kept and n == 0))
        for die, count in enumerate(roll.pool)
        for n in range(count)
    ]
    title, kept = m.title(f"{box.sheets[roll.sheet].name} rolls {counted(roll.count, 'die')}"), None
    if roll.kept != dice.NO_DIE:
        face = dice.NAMES[roll.kept]
        why = words.GOOD_FOR[face.removeprefix("blue ")]
        kept = m.block("me-kept", f"and keeps one {words.caption(face)} from the last roll: {why}")
    stars = _stars(box, filled, ", rolled again")
    card = p.beside(p.mate(box, roll.sheet), title, kept, m.block("me-roll", faces), stars)
    return Moment(card, (m.reveal("dice"),), "normal", "dice", 1 + len(filled))


def _walk(box: Box, move: events.Moved) -> Moment:
    """The figure has followed each step already, so the moment only points the way."""
    order = f", on {box.sheets[move.playing].name}'s order" * (move.playing != move.sheet)
    text = (m.title(f"{box.sheets[move.sheet].name} moves"), m.note(f"from {move.start} to {move.cell}{order}"))
    way = m.arrow(p.place(move.start), p.place(move.cell), "")
    return Moment(p.beside(p.mate(box, move.sheet), text), (way,), sound="move")


def _attack(box: Box, attack: events.Attacked | events.Burst, after: Sequence[object]) -> Moment:
    sheet, used = box.sheets[attack.sheet], box.abilities[attack.ability]
    hurts = [event for event in after if isinstance(event, events.EnemyHurt)]
    hindered = [event for event in after if isinstance(event, events.EnemyHindered)]
    attacker = m.figure(symbols.DRONE, "Drone") if used.by == pieces.BY_DRONE else p.mate(box, attack.sheet)
    terms: list[Block | str] = [m.term(attack.damage, "damage", "harm")]
    if attack.damage > used.amount:
        terms = [m.term(used.amount, "damage"), "+", m.term(attack.damage - used.amount, words.TRACKS[sheet.core])]
    direct = [hurt for hurt in hurts if not hurt.cause]
    if isinstance(attack, events.Attacked):
        cells, target = [attack.cell], p.enemy(box, attack.enemy)
        result = p.hurt_result(box, direct[0]) if direct else ""
        for hurt in direct:
            terms += ["+", m.term(hurt.earlier, "earlier")] * bool(hurt.earlier)
            terms += [m.note("vs"), m.term(box.kinds[hurt.enemy].shields[hurt.broken], "shield", "guard")]
    else:
        struck = {event.cell: event.enemy for event in (*hurts, *hindered)}
        cells, target = list(struck), m.block("me-crowd", [p.enemy(box, kind) for kind in [*struck.values()][:3]])
        result = f"{len(struck)} hit, {sum(p.defeats(box, hurt) for hurt in hurts)} defeated"
    extras = ["stunned"] * any(each.stunned for each in hindered) + ["biotic"] * any(each.biotic for each in hindered)
    extras += [f"splash hits {len(hurts) - len(direct)} more"] * (len(hurts) > len(direct))
    extras += [f"+{xp} XP"] if (xp := sum(isinstance(event, events.XpMarked) for event in after)) else []
    outcome = m.row(result and m.result(result, tone="score"), m.note(capital(listed(extras))))
    marks: list[Mark] = [m.arrow(p.place(attack.start), p.place(cell), "guard") for cell in cells]
    marks += [mark for hurt in hurts for mark in p.hurt_marks(hurt)] + [m.reveal(f"enemy-{h.number}") for h in hindered]
    card = (m.title(f"{sheet.name} attacks: {used.name}"), p.clash(attacker, m.equation(*terms), target), outcome)
    return Moment(card, tuple(marks), "normal", "hit", 1 + len(after))


def _help(box: Box, helped: events.Helped, changes: list[events.VitalsChanged]) -> Moment:
    used, ally = box.abilities[helped.ability], box.sheets[helped.ally].name
    does = f"revives {ally}" if used.effect == pieces.REVIVE else f"uses {used.name}"
    text = [m.title(f"{box.sheets[helped.sheet].name} {does}"), m.note(capital(words.ability(used)))]
    marks = [m.ring(p.place(helped.cell), tone="gain")]
    for change in changes:
        gained = (
            f"+{change.health_gained} health"
            if change.health_gained
            else f"+{counted(change.shields_gained, 'shield')}"
        )
        text[1:] = [m.result(gained, tone="gain"), m.note(f"{ally} has {words.vitals(change.shields, change.health)}")]
        marks += p.vitals_marks(box, change)
    card = p.beside(p.mate(box, helped.ally), text)
    return Moment(card, tuple(marks), "normal" if changes else "brief", "card", 1 + len(changes))


def _work(box: Box, work: events.TokenWorked) -> Moment:
    name = box.sheets[work.sheet].name
    title = f"{name} works on the {words.TOKEN_NAMES[work.mark]}" if work.left else f"{name} {log.FINISHED[work.mark]}"
    result = m.result(f"{counted(work.left, 'more action')} needed" if work.left else "Finished", tone="gain")
    card = p.beside(m.figure(symbols.token_id(work.mark)), m.title(f"{title} at {work.cell}"), result)
    marks = (m.ring(p.place(work.cell), tone="gain"), m.reveal("tokens", "needs"))
    return Moment(card, marks, "normal", "card" if work.left else "score")

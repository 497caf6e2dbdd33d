"""The Void's moments on the stage. A public event of a hidden card holds no card, so its moment shows the back."""

from collections.abc import Sequence

from msgspec.structs import replace

from startable.engine.journal import Event
from startable.engine.moments import Block, Mark, Moment, Tone
from startable.games.void import events
from startable.games.void.rules import grid
from startable.games.void.rules.box import BOULDERS, PIT, TECHNOLOGY, Box, card_of, kind_of
from startable.games.void.scene import artifacts, symbols, words
from startable.games.void.scene.context import centre_of, place_of
from startable.kit.drawing import moments as m
from startable.kit.drawing.phrases import capital


def moment(box: Box, happened: Sequence[Event], at: int) -> Moment | None:
    match event := happened[at].details:
        case events.Roll():
            return _roll(box, event, next(iter(m.following(happened, at, events.Wake)), None))
        case events.Discover():
            gains, losses = m.following(happened, at, events.GainEnergy), m.following(happened, at, events.LoseEnergy)
            return _discovery(box, event, gains[0] if gains else losses[0] if losses else None)
        case events.Advance() | events.Jump():
            return _step(box, event)
        case events.GoOutside():
            return _setback(box, event)
        case events.GainEnergy() | events.LoseEnergy():
            return _energy_change(box, event)
        case events.CardEvent():
            return _known_card(box, event)
        case events.CellEvent():
            return _hidden_card(box, event)
        case events.Win(seat):
            picture = symbols.card_id(box, card_of(TECHNOLOGY, grid.ALL_EXITS))
            card = _pictured(
                picture, m.title(seat, " reaches the centre"), m.result("The technology is won!", tone="score")
            )
            return Moment(card, (m.ring(grid.NAMES[grid.CENTRE], tone="score"),), "normal", "score")
        case events.Draw():
            return Moment(weight="quiet")
    return None


def _pictured(symbol: str, heading: Block, *text: m.Content) -> tuple[Block]:
    """A picture, with words beside it."""
    return (m.block("void-moment", heading, Block("void-picture", (), symbol), m.column(text)),)


def _paid(cost: int, free: bool, left: int) -> Block:
    return m.note("Free, by the artifact" if free else f"Costs {cost} energy ({left} left)")


def _changed(cell: int, tone: Tone = "") -> tuple[Mark, ...]:
    return m.reveal(f"picture-{grid.NAMES[cell]}"), m.ring(grid.NAMES[cell], tone=tone)


def _roll(box: Box, roll: events.Roll, wake: events.Wake | None) -> Moment:
    rolled, had = sum(roll.dice), roll.energy_after - roll.gained
    terms: list[Block | str] = [m.term(had, "saved"), "+", m.term(rolled, "rolled")]
    if roll.gained < rolled:
        terms += ["−", m.term(rolled - roll.gained, "too many")]
    total = m.equation(*terms, "=", m.term(roll.energy_after, "energy", "gain"))
    card = [
        m.title(roll.seat, " rolls for energy"),
        m.block(f"m-row void-roll seat-{roll.seat}", m.row(map(m.die, roll.dice)), total),
    ]
    if wake:
        artifact = box.artifact_named[wake.artifact_id]
        woken = f"It wakes the artifact {artifact.name}: {words.power(artifact)} this turn."
        card.append(m.block("void-woken", m.icon(artifacts.symbol_id(artifact)), woken))
    marks = (m.ring(f"pawn-{roll.seat}"),)
    return Moment(tuple(card), marks, "normal", "dice", gathers=2 if wake else 1, heading="turn")


def _outcome(change: events.GainEnergy | events.LoseEnergy) -> tuple[str, Tone]:
    return (f"+{change.amount}", "gain") if isinstance(change, events.GainEnergy) else (f"−{change.amount}", "harm")


def _discovery(box: Box, found: events.Discover, change: events.GainEnergy | events.LoseEnergy | None) -> Moment:
    kind = box.kinds[kind_of(found.card)]
    heading = m.title(found.seat, f" discovers {grid.NAMES[found.cell]}")
    paid, picture = _paid(box.discover_cost, found.free, found.energy_after), symbols.card_id(box, found.card)
    if change is None:
        special = kind.effect in (PIT, BOULDERS)
        name = m.result(kind.name, tone="harm" if kind.effect == PIT else "")
        return Moment(
            _pictured(picture, heading, paid, name), _changed(found.cell), "normal" if special else "brief", "card"
        )
    amount, tone = _outcome(change)
    after = f"now {change.energy_after}" if change.energy_after else "all that was left"
    card = _pictured(picture, heading, paid, m.result(kind.name, tone=tone), f"{amount} energy, {after}")
    marks = (*_changed(found.cell, tone), m.rise(centre_of(found.cell), amount, tone))
    return Moment(card, marks, "normal", "hit" if tone == "harm" else "score", gathers=2)


def _energy_change(box: Box, change: events.GainEnergy | events.LoseEnergy) -> Moment:
    """One that no discovery shows: an artifact's gift, or a hazard that its finder chose to suffer."""
    if isinstance(change, events.LoseEnergy):
        picture, deed = symbols.card_id(box, change.card), f" suffers {box.kinds[kind_of(change.card)].name}"
    elif change.from_artifact:
        artifact = box.artifact_named[change.source_id]
        picture, deed = artifacts.symbol_id(artifact), f" uses {artifact.name}"
    else:
        kind = box.kind_named[change.source_id]
        picture, deed = symbols.face_id(kind, grid.EXIT_NAMES[kind.exits]), f" finds {kind.name}"
    amount, tone = _outcome(change)
    card = _pictured(
        picture,
        m.title(change.seat, deed),
        m.result(f"{amount} energy", tone=tone),
        m.note(f"Now {change.energy_after}"),
    )
    return Moment(card, (m.rise(f"pawn-{change.seat}", amount, tone),), "normal", "hit" if tone == "harm" else "score")


def _step(box: Box, step: events.Advance | events.Jump) -> Moment:
    if isinstance(step, events.Jump):
        verb, paid = "jumps", _paid(0, True, 0)
    else:
        verb, paid = "advances", _paid(box.advance_cost, step.free, step.energy_after)
    heading = m.title(step.seat, f" {verb} to {grid.NAMES[step.cell]}")
    card = _pictured(symbols.pawn_id(step.seat), heading, paid, capital(words.distance(step.cell)))
    walk = m.move(f"pawn-{step.seat}", place_of(step.origin, box.corners[step.seat]), centre_of(step.cell))
    return Moment(card, (walk,), sound="move")


def _setback(box: Box, setback: events.GoOutside) -> Moment:
    heading = m.title(setback.seat, " meets a pit" if setback.by_pit else " runs out of energy")
    lost = m.note(f"The pawn leaves {grid.NAMES[setback.origin]} and starts again")
    card = _pictured(symbols.pawn_id(setback.seat), heading, m.result("Back outside!", tone="harm"), lost)
    start, camp = centre_of(setback.origin), place_of(grid.OUTSIDE, box.corners[setback.seat])
    return Moment(card, (m.move(f"pawn-{setback.seat}", start, camp), m.arrow(start, camp)), "major", "hit")


def _known_card(box: Box, event: events.CardEvent) -> Moment:
    """What happens to a card that the event's audience sees."""
    name, place = words.described(box, event.card), grid.NAMES[event.cell]

    def shown(deed: str, note: Block) -> Moment:
        card = _pictured(symbols.card_id(box, event.card), m.title(event.seat, f" {deed}"), note, name)
        return Moment(card, _changed(event.cell), "normal", "card")

    match event:
        case events.Bore(free=free, energy_after=left):
            return replace(shown(f"bores {place}, turning it", _paid(box.bore_cost, free, left)), weight="brief")
        case events.HalfTurn():
            return replace(shown(f"flips {place} the other way", m.note("Free, as the card was known")), weight="brief")
        case events.Peek(surveyed=True, free=free, energy_after=left):
            return shown(f"surveys {place} in secret", _paid(box.survey_cost, free, left))
        case events.Peek():
            return shown(f"sees {place} in secret", m.note("It stays face down"))
        case events.LaidCard():
            return replace(shown(f"laid this at {place}", m.note("Face down, in secret")), weight="quiet")
        case events.LayFaceUp(replaced=replaced):
            return shown(f"lays a card at {place}", m.note(capital(words.in_place_of(box, event.card, replaced))))
        case events.Hide():
            return shown(f"buries {place} with the boulders", m.note("It must be discovered again"))
    return shown(f"is safe from {place}", m.note("The artifact wards it off"))


def _hidden_card(box: Box, event: events.CellEvent) -> Moment:
    place, picture = grid.NAMES[event.cell], symbols.BACK
    match event:
        case events.Survey(free=free, energy_after=left):
            deed, note, text = f"surveys {place}", _paid(box.survey_cost, free, left), "A secret look at it"
        case events.BoreHidden(quarters=quarters, free=free, energy_after=left):
            deed, note = f"bores {place}, face down", _paid(box.bore_cost, free, left)
            picture, text = symbols.angle_id(quarters), f"It turns {words.ANGLES[quarters]}"
        case _:
            deed, note, text = f"lays a card at {place}", m.note("In place of a hidden card"), "Face down, in secret"
    return Moment(_pictured(picture, m.title(event.seat, f" {deed}"), note, text), _changed(event.cell), sound="card")

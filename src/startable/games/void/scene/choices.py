"""The legal actions as things to click, with their costs, their risks, and reasons for the rest."""

from collections.abc import Iterator
from typing import NamedTuple

from startable.games.void.rules import grid, moves
from startable.games.void.rules.box import DRAIN, PIT, REFRESH, Artifact, Box, Kind, exits_of
from startable.games.void.scene import art, words
from startable.games.void.scene.context import SceneContext, place_of
from startable.kit.drawing.controls import Choice, Menu
from startable.kit.drawing.phrases import percent

_LAST_ENERGY = "This spends your last energy: you will be back outside."
_PIT_AHEAD = "This is a pit: you will be back outside."
_WALL = "The card that you stand on has no path to it."
_OCCUPIED = Choice("Advance", note="another pawn is there")
_CUT_OFF = Choice("Advance", note="no open path leads there")


UNKNOWN, KNOWN, OPEN, TAKEN = range(4)
"""How a card stands: face down and unknown to the player, or known; face up and free, or under a pawn."""

_PAID_SURVEYS, _FREE_SURVEYS = frozenset(moves.PAID.survey), frozenset(moves.FREE.survey)


class Terms(NamedTuple):
    """All that decides what the player can do with a card from afar. It holds for every card alike."""

    box: Box
    surveyor: Artifact | None
    """The artifact that pays for a survey."""
    layer: Artifact | None
    """The artifact that lays an extra card."""
    can_pay: bool
    """For a survey."""
    energy: int | None
    """None if there would be some left after paying."""
    inside: bool


def terms_of(look: SceneContext) -> Terms:
    surveyor = None if _FREE_SURVEYS.isdisjoint(look.allowed) else look.artifact
    layer = look.artifact if look.offers(moves.LAY) else None
    can_pay, short = not _PAID_SURVEYS.isdisjoint(look.allowed), look.energy <= look.box.survey_cost
    return Terms(
        look.box, surveyor, layer, can_pay, look.energy if short else None, short and look.here != grid.OUTSIDE
    )


def from_afar(terms: Terms, cell: int, standing: int) -> tuple[Choice, ...]:
    """While spending energy, for a card that the pawn cannot get at."""
    if standing == TAKEN:
        return (_OCCUPIED,)
    return *([_CUT_OFF] if standing == OPEN else _surveying(terms, cell, standing == KNOWN)), *_laying(terms, cell)


def within_reach(look: SceneContext, terms: Terms) -> dict[int, tuple[Choice, ...]]:
    """While spending energy, for the pawn's own card, those beside it, and those that it can walk or jump to."""
    found: dict[int, tuple[Choice, ...]] = {} if look.here == grid.OUTSIDE else {look.here: ()}
    for cell in look.beside(look.here):
        seen = look.cells[cell]
        if seen.face_up:
            found[cell] = *_walking(look, cell, True), *_jumping(look, cell), *_boring(look, cell)
        else:
            found[cell] = *_discovering(look, cell), *_surveying(terms, cell, seen.card is not None)
    jumps = [cell for cell in range(grid.CELLS) if look.offered(moves.JUMP, cell)] if look.offers(moves.JUMP) else []
    for cell in (*look.walks, *jumps):
        if cell not in found:
            found[cell] = *_walking(look, cell, False), *_jumping(look, cell)
    for cell in found.keys() - look.pawns if terms.layer else ():
        found[cell] += _laying(terms, cell)
    return found


def _laying(terms: Terms, cell: int) -> tuple[Choice, ...]:
    if terms.layer is None or cell == grid.CENTRE:
        return ()
    return (Choice("Lay an extra card here", (moves.LAY_AT[cell],), terms.layer.name),)


def _price(look: SceneContext, action: str) -> tuple[int, str]:
    move = moves.MOVES[action]
    cost = 0 if move.free else look.box.costs[move.verb]
    return cost, f"free with {look.artifact.name}" if move.free else f"{cost} energy"


def _too_dear(label: str, cost: int, energy: int) -> Choice:
    return Choice(label, note=f"needs {cost} energy, and you have {energy}")


def _exhausts(look: SceneContext, cost: int) -> str:
    return _LAST_ENERGY if look.energy == cost and look.here != grid.OUTSIDE else ""


def _arrival_risk(look: SceneContext, cell: int, cost: int) -> str:
    kind = look.kind_at(cell)
    if kind is not None and kind.effect == PIT and not look.charges(moves.FILTER):
        return _PIT_AHEAD
    return _LAST_ENERGY if look.energy == cost and cell != grid.CENTRE else ""


def walk_to(look: SceneContext, cell: int, free_steps: int) -> Choice:
    path = look.walks[cell]
    free_steps = min(free_steps, len(path))
    cost = (len(path) - free_steps) * look.box.advance_cost
    label = "Take the technology" if cell == grid.CENTRE else "Advance" if len(path) == 1 else f"Walk {len(path)} cards"
    # Free steps come first, and a pawn with no energy is sent outside after any of them.
    if cost > look.energy or (not look.energy and len(path) > 1):
        return _too_dear(label, max(cost, 1), look.energy)
    steps = [(moves.FREE if number < free_steps else moves.PAID).advance[step] for number, step in enumerate(path)]
    points = " ".join("{},{}".format(*place_of(step, look.corner)) for step in [look.here, *path])
    note = f"{cost} energy" if cost else "free"
    note += f" with {look.artifact.name}" if free_steps else ""
    return Choice(label, tuple(steps), note, _arrival_risk(look, cell, cost), path=points, usual=True)


def _walking(look: SceneContext, cell: int, beside: bool) -> Iterator[Choice]:
    if cell in look.walks:
        yield walk_to(look, cell, look.charges(moves.ADVANCE))
        if look.charges(moves.ADVANCE) and moves.PAID.advance[cell] in look.allowed:
            yield walk_to(look, cell, 0)
    elif beside:
        yield _OCCUPIED if cell in look.pawns else Choice("Advance", note="the paths do not meet")


def _jumping(look: SceneContext, cell: int) -> Iterator[Choice]:
    for action in look.offered(moves.JUMP, cell):
        yield Choice("Jump here", (action,), _price(look, action)[1], _arrival_risk(look, cell, 0))


def _boring(look: SceneContext, cell: int) -> Iterator[Choice]:
    kind = look.kind_at(cell)
    if kind is None or len(kind.orientations) == 1:
        return
    actions = look.offered(moves.BORE, cell)
    if not actions:
        yield _too_dear("Bore", look.box.bore_cost, look.energy)
    for action in actions:
        exits = grid.EXIT_NAMES[moves.MOVES[action].exits]
        cost = _price(look, action)[0]
        joins = look.opens_toward(cell, moves.MOVES[action].exits)
        yield Choice(
            f"Turn it {words.open_to(exits)}" + ", joining your path" * joins,
            (action,),
            f"Bore: {cost or 'free'}",
            "Last energy!" if _exhausts(look, cost) else "",
            art.face(kind, exits),
        )


def _discovering(look: SceneContext, cell: int) -> Iterator[Choice]:
    actions = look.offered(moves.DISCOVER, cell)
    if not actions:
        yield _too_dear("Discover", look.box.discover_cost, look.energy)
    for action in actions:
        cost, note = _price(look, action)
        warning = _discovery_risk(look, cell, cost)
        if not warning:
            note, warning = note + _odds(look, cell, cost), "" if look.opens_toward(cell) else _WALL
        yield Choice("Discover", (action,), note, warning, usual=True)


def _sends_outside(look: SceneContext, kind: Kind, cost: int) -> bool:
    """Whether discovering such a card would, for a pawn that is inside."""
    harmful = kind.effect == PIT or (kind.effect == DRAIN and look.energy - cost <= kind.amount)
    return harmful and not look.charges(moves.FILTER)


def _odds(look: SceneContext, cell: int, cost: int) -> str:
    """Counted from the cards that the player has not seen. A rival's card was chosen, so it has no odds."""
    seen = look.cells[cell]
    if look.here == grid.OUTSIDE or seen.card is not None:
        return ""
    if seen.laid_by is not None:
        return "; a rival laid it"
    fatal = sum([count for kind, count in look.unseen if _sends_outside(look, kind, cost)])
    risk = fatal / sum([count for _, count in look.unseen])
    return f"; {percent(risk)} risk of going outside, by the unseen cards" if fatal else ""


def _discovery_risk(look: SceneContext, cell: int, cost: int) -> str:
    kind = look.kind_at(cell)
    if look.here == grid.OUTSIDE or (kind is not None and kind.effect == REFRESH):
        return ""
    if kind is not None and _sends_outside(look, kind, cost):
        return _PIT_AHEAD if kind.effect == PIT else "This will drain all your energy: you will be back outside."
    if kind is None and _exhausts(look, cost):
        return "This spends your last energy: unless you find water, you will be back outside."
    return _exhausts(look, cost)


def _surveying(terms: Terms, cell: int, known: bool) -> Iterator[Choice]:
    price, needless = terms.box.survey_cost, "You already know this card." * known
    if terms.surveyor:
        warning = _LAST_ENERGY if terms.inside and terms.energy == 0 else needless
        yield Choice("Survey", (moves.FREE.survey[cell],), f"free with {terms.surveyor.name}", warning)
    if terms.can_pay:
        warning = _LAST_ENERGY if terms.inside and terms.energy == price else needless
        yield Choice("Survey", (moves.PAID.survey[cell],), f"{price} energy", warning)
    elif not (terms.surveyor or known):
        yield _too_dear("Survey", price, terms.energy or 0)


def laying_menu(box: Box, hand: list[str], face_up: bool, ahead: bool, insistent: bool) -> Menu:
    title, who = ("face up", "Everyone sees it.") if face_up else ("face down", "Only you will know it.")
    ways = tuple(way for key in dict.fromkeys(hand) for way in _placements(box, box.kind_named[key], face_up, ahead))
    return Menu(f"Lay which card {title}?", f"{who} You then draw, so there is no undo.", ways, art.CARD_BOX, insistent)


def _placements(box: Box, kind: Kind, face_up: bool, ahead: bool) -> Iterator[Choice]:
    """Each way that a card can lie. A place is `ahead` if the player's pawn may go there next."""
    harms = kind.effect == PIT or (kind.effect == DRAIN and not face_up)
    for action in kind.placements:
        exits = grid.EXIT_NAMES[exits_of(box.placements[action])]
        warning = "In your own way!" * (ahead and harms)
        yield Choice(words.open_to(exits), (action,), kind.name, warning, art.face(kind, exits))


def flip_menu(look: SceneContext, cell: int) -> Menu:
    kind = look.kind_at(cell)
    assert kind is not None
    ways = [(action, grid.EXIT_NAMES[moves.MOVES[action].exits]) for action in look.legal]
    choices = tuple(Choice(words.open_to(exits), (action,), picture=art.face(kind, exits)) for action, exits in ways)
    return Menu("Flip it which way?", "You knew this card, so you may add a half turn.", choices, art.CARD_BOX, True)

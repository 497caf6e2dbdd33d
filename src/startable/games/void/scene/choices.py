"""The legal actions as things to click, with their costs, their risks, and reasons for the rest."""

from collections.abc import Iterator

from startable.games.void.rules import grid, moves
from startable.games.void.rules.box import DRAIN, PIT, REFRESH, Box, Kind, exits_of
from startable.games.void.scene import art, words
from startable.games.void.scene.outlook import Outlook, place_of
from startable.kit.drawing.controls import Choice, Menu
from startable.kit.drawing.phrases import percent

_LAST_ENERGY = "This spends your last energy: you will be back outside."
_PIT_AHEAD = "This is a pit: you will be back outside."
_WALL = "The card that you stand on has no path to it."
_OCCUPIED = Choice("Advance", note="another pawn is there")
_CUT_OFF = Choice("Advance", note="no open path leads there")


def by_cell(look: Outlook) -> dict[int, list[Choice]]:
    """What the player can do while spending energy, for each card that has anything to offer."""
    found, near = {}, look.beside(look.here)
    may_lay = look.offers(moves.LAY)
    for cell, seen in enumerate(look.cells):
        choices: list[Choice] = []
        if not seen.face_up:
            choices += _discovering(look, cell) if cell in near else ()
            choices += _surveying(look, cell)
        elif cell in near:
            choices += *_walking(look, cell, True), *_jumping(look, cell), *_boring(look, cell)
        elif cell in look.walks or look.offered(moves.JUMP, cell):
            choices += *_walking(look, cell, False), *_jumping(look, cell)
        elif cell != look.here:
            choices.append(_OCCUPIED if cell in look.pawns else _CUT_OFF)
        for action in look.offered(moves.LAY, cell) if may_lay else ():
            choices.append(Choice("Lay an extra card here", (action,), look.artifact.name))
        if choices:
            found[cell] = choices
    return found


def _price(look: Outlook, action: str) -> tuple[int, str]:
    move = moves.MOVES[action]
    cost = 0 if move.free else look.box.costs[move.verb]
    return cost, f"free with {look.artifact.name}" if move.free else f"{cost} energy"


def _too_dear(look: Outlook, label: str, cost: int) -> Choice:
    return Choice(label, note=f"needs {cost} energy, and you have {look.energy}")


def _exhausts(look: Outlook, cost: int) -> str:
    return _LAST_ENERGY if look.energy == cost and look.here != grid.OUTSIDE else ""


def _arrival_risk(look: Outlook, cell: int, cost: int) -> str:
    kind = look.kind_at(cell)
    if kind is not None and kind.effect == PIT and not look.charges(moves.FILTER):
        return _PIT_AHEAD
    return _LAST_ENERGY if look.energy == cost and cell != grid.CENTRE else ""


def walk_to(look: Outlook, cell: int, free_steps: int) -> Choice:
    path = look.walks[cell]
    free_steps = min(free_steps, len(path))
    cost = (len(path) - free_steps) * look.box.advance_cost
    label = "Take the technology" if cell == grid.CENTRE else "Advance" if len(path) == 1 else f"Walk {len(path)} cards"
    # Free steps come first, and a pawn with no energy is sent outside after any of them.
    if cost > look.energy or (not look.energy and len(path) > 1):
        return _too_dear(look, label, max(cost, 1))
    steps = [(moves.FREE if number < free_steps else moves.PAID).advance[step] for number, step in enumerate(path)]
    points = " ".join("{},{}".format(*place_of(step, look.corner)) for step in [look.here, *path])
    note = f"{cost} energy" if cost else "free"
    note += f" with {look.artifact.name}" if free_steps else ""
    return Choice(label, tuple(steps), note, _arrival_risk(look, cell, cost), path=points, usual=True)


def _walking(look: Outlook, cell: int, beside: bool) -> Iterator[Choice]:
    if cell in look.walks:
        yield walk_to(look, cell, look.charges(moves.ADVANCE))
        if look.charges(moves.ADVANCE) and moves.PAID.advance[cell] in look.legal:
            yield walk_to(look, cell, 0)
    elif beside:
        yield _OCCUPIED if cell in look.pawns else Choice("Advance", note="the paths do not meet")


def _jumping(look: Outlook, cell: int) -> Iterator[Choice]:
    for action in look.offered(moves.JUMP, cell):
        yield Choice("Jump here", (action,), _price(look, action)[1], _arrival_risk(look, cell, 0))


def _boring(look: Outlook, cell: int) -> Iterator[Choice]:
    kind = look.kind_at(cell)
    if kind is None or len(kind.orientations) == 1:
        return
    actions = look.offered(moves.BORE, cell)
    if not actions:
        yield _too_dear(look, "Bore", look.box.bore_cost)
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


def _discovering(look: Outlook, cell: int) -> Iterator[Choice]:
    actions = look.offered(moves.DISCOVER, cell)
    if not actions:
        yield _too_dear(look, "Discover", look.box.discover_cost)
    for action in actions:
        cost, note = _price(look, action)
        warning = _discovery_risk(look, cell, cost) or ("" if look.opens_toward(cell) else _WALL)
        yield Choice("Discover", (action,), note if warning else note + _odds(look, cell, cost), warning, usual=True)


def _sends_outside(look: Outlook, kind: Kind, cost: int) -> bool:
    """Whether discovering such a card would, for a pawn that is inside."""
    harmful = kind.effect == PIT or (kind.effect == DRAIN and look.energy - cost <= kind.amount)
    return harmful and not look.charges(moves.FILTER)


def _odds(look: Outlook, cell: int, cost: int) -> str:
    """Counted from the cards that the player has not seen. A rival's card was chosen, so it has no odds."""
    seen = look.cells[cell]
    if look.here == grid.OUTSIDE or seen.card is not None:
        return ""
    if seen.laid_by is not None:
        return "; a rival laid it"
    fatal = sum([count for kind, count in look.unseen if _sends_outside(look, kind, cost)])
    return f"; {percent(fatal / sum([count for _, count in look.unseen]))} risk of going outside" if fatal else ""


def _discovery_risk(look: Outlook, cell: int, cost: int) -> str:
    kind = look.kind_at(cell)
    if look.here == grid.OUTSIDE or (kind is not None and kind.effect == REFRESH):
        return ""
    if kind is not None and _sends_outside(look, kind, cost):
        return _PIT_AHEAD if kind.effect == PIT else "This will drain all your energy: you will be back outside."
    if kind is None and _exhausts(look, cost):
        return "This spends your last energy: unless you find water, you will be back outside."
    return _exhausts(look, cost)


def _surveying(look: Outlook, cell: int) -> list[Choice]:
    actions, known = look.offered(moves.SURVEY, cell), look.cells[cell].card is not None
    if not actions:
        return [] if known else [_too_dear(look, "Survey", look.box.survey_cost)]
    choices = []
    for action in actions:
        cost, note = _price(look, action)
        choices.append(
            Choice("Survey", (action,), note, _exhausts(look, cost) or "You already know this card." * known)
        )
    return choices


def hand_menu(box: Box, hand: list[str], face_up: bool, ahead: bool, insistent: bool) -> Menu:
    """Each card in the hand, each way that it can lie. A place is `ahead` if the player's pawn may go there next."""
    choices, kinds = [], {kind.id: kind for kind in box.kinds}
    for kind in map(kinds.__getitem__, dict.fromkeys(hand)):
        harms = kind.effect == PIT or (kind.effect == DRAIN and not face_up)
        for action in kind.placements:
            exits = grid.EXIT_NAMES[exits_of(box.placements[action])]
            warning = "In your own way!" * (ahead and harms)
            choices.append(Choice(words.open_to(exits), (action,), kind.name, warning, art.face(kind, exits)))
    title, who = ("face up", "Everyone sees it.") if face_up else ("face down", "Only you will know it.")
    text = f"{who} You then draw, so there is no undo."
    return Menu(f"Lay which card {title}?", text, tuple(choices), art.CARD_BOX, insistent)


def flip_menu(look: Outlook, cell: int) -> Menu:
    kind = look.kind_at(cell)
    assert kind is not None
    ways = [(action, grid.EXIT_NAMES[moves.MOVES[action].exits]) for action in look.legal]
    choices = tuple(Choice(words.open_to(exits), (action,), picture=art.face(kind, exits)) for action, exits in ways)
    return Menu("Flip it which way?", "You knew this card, so you may add a half turn.", choices, art.CARD_BOX, True)

"""A character in a team, with all that is seen of it but the hex that it stands on.

Characters walk far more often than anything else happens to them, so the rest is worked out once.
"""

from startable.games.aristeia.rules import dome, states
from startable.games.aristeia.rules.table import Fighter
from startable.games.aristeia.scene import art, lettering, words
from startable.games.aristeia.scene.catalogue import Catalogue
from startable.games.aristeia.view import Arena
from startable.kit.drawing import tags as h
from startable.kit.drawing.keeping import kept
from startable.kit.drawing.seats import COLOURS, INK

_OFF_BOARD = {name: place for place, name in dome.OFF_BOARD.items()}


class Member:
    """It never changes, and those that look alike are mostly one object, which makes it a cheap key."""

    def __init__(
        self,
        catalogue: Catalogue,
        key: str,
        seat: int,
        away: int | None,
        active: bool,
        holds_counter: bool,
        bears_flag: bool,
        damage: int,
        poison: int,
        tokens: int,
        marks: tuple[tuple[str, ...], ...] | None,
    ) -> None:
        """`away` is its place off the board. The `marks` are its States, its blue States and its boons."""
        self.id = key
        self.seat = seat
        self.away = away
        self.active = active
        self.character = catalogue.characters[key]
        self.fighter = fighter = Fighter(self.character, seat)
        """On no hex."""
        fresh, fading, boons = marks or ((), (), ())
        fighter.damage, fighter.poison, fighter.tokens = damage, poison, tokens
        fighter.fresh, fighter.fading = states.named(fresh), states.named(fading)
        fighter.boons = [catalogue.box.tactic_named[boon] for boon in boons]
        self.conditions = _conditions(catalogue, fighter, holds_counter, bears_flag)
        """All that marks it: a style, a short name and an explanation for each."""

        # Its figure's part, as markup: the two ends of its label, and its picture.
        self.part = f"figure-{fighter.index}"
        self.name = h.escaped(self.character.name)
        notes = "".join(f"\n{name}: {text}." for _, name, text in self.conditions)
        self.facts = h.escaped(f"{fighter.health()} of {self.character.hp} HP.{notes}")
        self.picture = (
            f'<circle class="halo" r="18"/><g data-flash="{damage}">'
            f"{art.figure(catalogue.emblem(self.character), seat)}</g>{_badges(fighter, holds_counter, bears_flag)}"
        )


_member = kept(2048)(Member)


def places_of(catalogue: Catalogue, arena: Arena) -> dict[Member, str]:
    """Every member, team by team, and where it is."""
    active, holder = arena.active, arena.holder
    return {
        _member(
            catalogue,
            seen.id,
            seat,
            _OFF_BOARD.get(seen.place),
            seen.id == active,
            seen.id == holder,
            seen.id == team.bearer,
            seen.damage,
            seen.poison,
            seen.tokens,
            (tuple(seen.states), tuple(seen.blue_states), tuple(seen.boons))
            if seen.states or seen.blue_states or seen.boons
            else None,
        ): seen.place
        for seat, team in enumerate(arena.teams)
        for seen in team.fighters
    }


def _conditions(
    catalogue: Catalogue, fighter: Fighter, holds_counter: bool, bears_flag: bool
) -> list[tuple[str, str, str]]:
    box, found = catalogue.box, []
    for style, held, size in (("fresh", fighter.fresh, 2), ("fading", fighter.fading, 1)):
        for name in states.names_of(held):
            stack = f" ×{fighter.poison}" if name == "poisoned" and fighter.poison > 1 else ""
            lasts = "goes after its next activation" if size == 1 else "lasts for two of its activations"
            text = "; ".join(filter(None, [words.STATE_RULES.get(name), lasts]))
            found.append((style, words.state_name(name, size) + stack, text))
    found += [("boon", boon.name, lettering.spelled(words.effects(box, boon))) for boon in fighter.boons]
    if holds_counter:
        found.append(("prize", "Human Target", "holds the counter"))
    if bears_flag:
        found.append(("prize", "Flag", "carries the rival's flag"))
    if fighter.tokens:
        noun = "Trophies" if box.scenario.contest == "trophies" else "VP tokens"
        found.append(("prize", f"{noun} {fighter.tokens}", "see the scenario's objectives"))
    return found


def _badges(fighter: Fighter, holds_counter: bool, bears_flag: bool) -> str:
    drawn = (
        f'<circle cx="11" cy="-10" r="6.6" fill="{"#c4221a" if fighter.damage else INK}" stroke="{art.PALE}"/>'
        f'<text class="health" x="11" y="-6.3">{fighter.health()}</text>'
    )
    if fighter.fresh | fighter.fading:
        drawn += f'<path d="M-13-2L-8 3L-13 8L-18 3Z" fill="#ff8fc7" stroke="{INK}"/>'
    if holds_counter:
        drawn += f'<g transform="translate(-12 -12)">{art.COUNTER}</g>'
    if bears_flag:
        drawn += f'<g transform="translate(-11 -15) scale(1.2)">{art.FLAG.format(COLOURS[1 - fighter.seat])}</g>'
    return f'<g aria-hidden="true">{drawn}</g>'

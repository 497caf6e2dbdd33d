"""A team's character as a scene draws it, with its States and tokens."""

from msgspec import Struct

from startable.games.aristeia.rules import dome, from_view, states
from startable.games.aristeia.rules.box import Box
from startable.games.aristeia.rules.teams import Fighter
from startable.games.aristeia.scene import art, dice_text, glossary, marker_art, words
from startable.games.aristeia.scene.assets import Assets
from startable.games.aristeia.view import Arena, FighterView
from startable.kit.drawing.seats import COLOURS, INK

_OFF_BOARD = {name: place for place, name in dome.OFF_BOARD.items()}


class Member(Struct, frozen=True, array_like=True):
    seen: FighterView
    seat: int
    rank: int
    """Its place in its team."""
    active: bool
    holds_counter: bool
    bears_flag: bool
    underfoot: str | None
    """The id of the token on its hex."""

    @property
    def id(self) -> str:
        return self.seen.id

    @property
    def place(self) -> str:
        return self.seen.place

    @property
    def away(self) -> int | None:
        """Its place off the board."""
        return _OFF_BOARD.get(self.seen.place)


def of(arena: Arena) -> list[Member]:
    """Every member, team by team."""
    tokens = {token.place: token.id for token in arena.tokens}
    return [
        Member(
            seen,
            seat,
            rank,
            seen.id == arena.active,
            seen.id == arena.holder,
            seen.id == team.bearer,
            tokens.get(seen.place),
        )
        for seat, team in enumerate(arena.teams)
        for rank, seen in enumerate(team.fighters)
    ]


def fighter_of(assets: Assets, member: Member) -> Fighter:
    """The member as the rules know it, for asking about its health, Speed and so on."""
    fighter = Fighter(assets.characters[member.id], member.seat)
    from_view.fill_fighter(assets.box, fighter, member.seen)
    return fighter


def conditions(box: Box, member: Member, fighter: Fighter) -> list[tuple[str, str, str]]:
    """Its States, lent skills and tokens: a style, a short name and an explanation for each."""
    found = []
    for style, held, size in (("fresh", fighter.fresh, 2), ("fading", fighter.fading, 1)):
        for name in states.names_of(held, box.state_ids):
            stack = f" ×{fighter.poison}" if name == "poisoned" and fighter.poison > 1 else ""
            text = "; ".join(filter(None, [glossary.state_rule(box, name), glossary.state_lasts(box, name, size == 1)]))
            found.append((style, words.state_name(box, name, size) + stack, dice_text.spelled(text)))
    for kind, count in enumerate(fighter.counters):
        if count:
            found.append(("counter", f"{box.counter_kinds[kind].name} {count}", glossary.of_counter(box, kind)))
    if member.underfoot is not None:
        token = box.token_kinds[box.token_ids.index(member.underfoot)]
        found.append(("underfoot", f"On {token.name}", dice_text.spelled(glossary.token_rule(box, token))))
    found += [("boon", boon.name, dice_text.spelled(words.effects(box, boon))) for boon in fighter.boons]
    if member.holds_counter:
        found.append(("prize", "Human Target", "holds the counter"))
    if member.bears_flag:
        found.append(("prize", "Flag", "carries the rival's flag"))
    if fighter.tokens:
        noun = "Trophies" if box.scenario.contest == "trophies" else "VP tokens"
        found.append(("prize", f"{noun} {fighter.tokens}", "see the scenario's objectives"))
    return found


def badges(member: Member, fighter: Fighter) -> str:
    """They stay within the figure's own hex, so that no neighbour covers them."""
    drawn = (
        f'<circle cx="9" cy="10" r="6.8" fill="{"#c4221a" if fighter.damage else INK}" stroke="{art.PALE}"/>'
        f'<text class="health" x="9" y="14" data-place="health-{fighter.index}">{fighter.health()}</text>'
    )
    if fighter.fresh | fighter.fading:
        drawn += f'<path d="M-10.5 5.5l5 5-5 5-5-5z" fill="#ff8fc7" stroke="{INK}"/>'
    if held := sum(fighter.counters):
        drawn += f'<circle cx="10" cy="-10" r="6" fill="{marker_art.COUNTER_COLOUR}" stroke="{INK}"/>'
        drawn += f'<text class="odds" x="10" y="-6.3">{held}</text>'
    if member.holds_counter:
        drawn += f'<g transform="translate(-10 -10) scale(.8)">{art.COUNTER}</g>'
    if member.bears_flag:
        drawn += f'<g transform="translate(-9 -9)">{art.FLAG.format(COLOURS[1 - fighter.seat])}</g>'
    return f'<g aria-hidden="true">{drawn}</g>'

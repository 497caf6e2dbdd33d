"""The scenario's objectives, and each team's score and character cards."""

from functools import lru_cache

import htpy as h
from markupsafe import Markup

from startable.games.aristeia.rules import dome
from startable.games.aristeia.rules.box import PLAYERS, Box
from startable.games.aristeia.rules.pieces import Character
from startable.games.aristeia.rules.scenario import Scenario
from startable.games.aristeia.rules.table import Fighter
from startable.games.aristeia.scene import figures, words
from startable.games.aristeia.scene.outlook import Outlook
from startable.kit.drawing import controls
from startable.kit.drawing.seats import name_tag

_AWAY = {dome.WAITING: "", dome.BENCH: "Bench", dome.INFIRMARY: "Infirmary"}


@lru_cache(maxsize=16)
def _objectives(scenario: Scenario) -> Markup:
    lines = [h.li[h.b[points], " ", words.way(scenario, way)] for way, points in scenario.scoring.items()]
    return Markup(h.ul[lines, h.li(".goal")[f"{scenario.goal} points end the match {words.ENDS[scenario.ends]}."]])


def draw(look: Outlook) -> Markup:
    return Markup(h.div(".roster")[_scoreboard(look), h.div(".teams")[(_team(look, seat) for seat in range(PLAYERS))]])


def _scoreboard(look: Outlook) -> Markup:
    table, scenario = look.table, look.table.scenario
    when = f"Round {table.round} of {scenario.rounds}" if table.round else "Setting up"
    scores = [
        h.b(f".points.seat-{seat}", controls.explained(f"{look.names[seat]}: {words.plural(team.points, 'point')}"))[
            h.span(data_pop=str(team.points))[team.points]
        ]
        for seat, team in enumerate(table.teams)
    ]
    title = h.a(href=f"games/aristeia/scenarios/{scenario.id}", target="_blank")[scenario.name]
    return Markup(
        h.section(".panel.scoreboard")[
            h.header[h.div[h.h2[title], h.small[when, f", Turn {table.turn}" if table.turn else ""]], scores],
            _objectives(scenario),
        ]
    )


def _team(look: Outlook, seat: int) -> h.Element:
    table, seen = look.table, look.view.arena.teams[seat]
    team = table.teams[seat]
    discards = ", ".join(look.box.tactics[card].name for card in team.discards) or "none"
    cards = f"{words.plural(seen.hand_size, 'Tactic')} in hand, {seen.deck_size} in the deck.\nDiscards: {discards}."
    underdog = controls.explained("Underdog: wins ties of Initiative, and makes the scenario's choices.")
    return h.section(f".panel.team.seat-{seat}")[
        h.header[
            h.h2[name_tag(seat, look.names[seat])],
            table.underdog == seat and h.span(".badge", underdog)["Underdog"],
            h.small[words.plural(team.frags, "Frag")],
            h.small(controls.explained(cards))[words.plural(seen.hand_size, "card")],
        ],
        (_card(look, fighter) for fighter in team.fighters),
    ]


@lru_cache(maxsize=64)
def _sheet(box: Box, character: Character) -> str:
    return "\n".join(words.sheet(box, character))


def _card(look: Outlook, fighter: Fighter) -> Markup:
    table, character = look.table, fighter.character
    plan = table.teams[fighter.seat].plan
    marks = figures.conditions(look, fighter)
    if away := _AWAY.get(fighter.cell):
        marks.insert(0, ("away", away, "returns by way of the Bench"))
    style = "active" if fighter.index == table.active else "done" if fighter.index in table.activated else "ready"
    return _drawn_card(
        look.portrait(fighter),
        character,
        fighter.damage,
        f"Init {fighter.initiative()} · Speed {fighter.speed()} · AP {fighter.energy()}",
        plan.index(fighter.index) + 1 if fighter.index in plan else 0,
        style,
        tuple(marks),
        _sheet(look.box, character),
    )


@lru_cache(maxsize=512)
def _drawn_card(
    portrait: Markup,
    character: Character,
    damage: int,
    figures: str,
    order: int,
    style: str,
    marks: tuple[tuple[str, str, str], ...],
    sheet: str,
) -> Markup:
    left = character.hp - damage
    notes = "".join(f"{name}: {text}.\n" for _, name, text in marks)
    label = f"{character.name}: {left} of {character.hp} HP\n{figures}\n{notes}{sheet}"
    return Markup(
        h.div(f".fighter.{style}", controls.explained(label))[
            portrait,
            h.div[
                h.div(".line")[
                    h.b[character.name],
                    h.span(".pips", data_flash=str(damage))[[h.i] * left, [h.i(".lost")] * damage],
                ],
                h.div(".line")[[h.span(f".mark.{kind}")[name] for kind, name, _ in marks] or h.small[figures]],
            ],
            h.span(".order")[order or ""],
        ]
    )

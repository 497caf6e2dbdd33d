"""Aristeia!'s options and content. Never compile this package: msgspec validates by its annotations."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from startable.engine.content import Id, Section
from startable.engine.forms import label
from startable.engine.options import Lineup, described, lined_up, offered
from startable.games.aristeia.schema import descriptions
from startable.games.aristeia.schema.arenas import Board, Entry, Scenario, Way
from startable.games.aristeia.schema.cast import (
    Ability,
    Action,
    Character,
    Core,
    Die,
    Effect,
    Skill,
    SpecialAction,
    SpecialActions,
    Switch,
    Tactic,
)
from startable.games.aristeia.schema.markers import USUAL_SMOKE, Counter, State, Token
from startable.games.aristeia.schema.vocabulary import SMOKE, StateName, Symbols

__all__ = [
    "BY_LOT",
    "SMOKE",
    "USUAL_SMOKE",
    "Ability",
    "Action",
    "Board",
    "Character",
    "Content",
    "Counter",
    "Effect",
    "Entry",
    "Options",
    "Scenario",
    "Skill",
    "SpecialAction",
    "State",
    "StateName",
    "Switch",
    "Symbols",
    "Tactic",
    "Token",
    "Way",
]

BY_LOT = "random"
"""The value of an option that leaves the choice to chance. A scenario with this id goes before it."""


def _scenarios(content: "Content") -> dict[str, str]:
    names = {key: scenario.name for key, scenario in content.scenarios.items()}
    names.setdefault(BY_LOT, "By lot")
    return names


def _about_scenarios(content: "Content") -> dict[str, str]:
    about = {key: descriptions.of_scenario(scenario) for key, scenario in content.scenarios.items()}
    about.setdefault(BY_LOT, "One of the scenarios is drawn as the game begins, before the teams are picked.")
    return about


def _lineup(content: "Content") -> Lineup:
    return Lineup(
        teams=2,
        size=4,
        members={key: character.name for key, character in content.characters.items()},
        about={key: descriptions.of_character(character) for key, character in content.characters.items()},
    )


class Options(Struct, frozen=True):
    scenario: Annotated[
        str,
        offered(_scenarios),
        described(_about_scenarios),
        Meta(title="Scenario", description="How points are scored."),
    ] = "assault"
    teams: Annotated[
        str | list[list[str]],
        lined_up(_lineup),
        Meta(
            title="Teams",
            description="Pick characters in turn, draw them by lot, or name both teams.",
            extra_json_schema={"enum": ["draft", "random"]},
        ),
    ] = "draft"
    """It can also name both teams, as two lists or as "a,b,c,d/e,f,g,h"."""
    decks: Annotated[
        Literal["choose", "random"],
        Meta(title="Decks", description="Choose which of your characters' Tactics to keep, or draw them by lot."),
    ] = "choose"


class Content(Section, frozen=True, kw_only=True):
    core: Annotated[Core, label("Core rules")]
    """The core game's numbers."""
    dice: Annotated[dict[Id, Die], Meta(max_length=12)]
    """A kind of die. Rolls are made of these."""
    characters: Annotated[dict[Id, Character], Meta(max_length=60)]
    """A character. A game needs eight."""
    tactics: Annotated[dict[Id, Annotated[Tactic, label("Tactic")]], Meta(max_length=300)]
    """A Tactic card, for one character or for every deck."""
    special_actions: SpecialActions
    """The actions of Capture the Flag and Human Target."""
    boards: Annotated[dict[Id, Board], Meta(max_length=20)]
    """A side of the board. The zones and the ziggurats always lie in the same places."""
    scenarios: Annotated[dict[Id, Scenario], Meta(min_length=1, max_length=40)]
    """A scenario. Each game is played with one."""
    states: Annotated[dict[Id, Annotated[State, label("State")]], Meta(max_length=24)] = field(default_factory=dict)
    """A State besides the core game's. With only a name, it is a mark that abilities can ask for."""
    tokens: Annotated[dict[Id, Token], Meta(max_length=12)] = field(default_factory=dict)
    """A token that abilities place on a hex, such as smoke, fire or a mine."""
    counters: Annotated[dict[Id, Counter], Meta(max_length=8)] = field(default_factory=dict)
    """A kind of counter that characters gain and spend, such as ammunition."""

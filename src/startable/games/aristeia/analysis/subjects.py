"""The pieces of Aristeia! that the lab can judge, and how each comes into play."""

from collections.abc import Iterator

from msgspec.structs import replace

from startable.engine.hooks.analysis import Alternative, Subject
from startable.engine.packs.keys import is_within
from startable.games.aristeia.rules import moves
from startable.games.aristeia.rules.box import Box
from startable.games.aristeia.rules.pieces import NO_ONE, Ability
from startable.games.aristeia.schema import BY_LOT

SPECIAL_ACTIONS = {
    moves.CAPTURE: ("capture", "Capturing the flag", "flags"),
    moves.PICK_UP: ("pick_up", "Picking up the counter", "human-target"),
    "take": ("take", "Taking the counter", "human-target"),
    "deliver": ("deliver", "Delivering the counter", "human-target"),
    "pass": ("pass", "Passing the counter", "human-target"),
}
"""By action or verb: each one's id in the content, its name, and the contest that it belongs to."""

_PICKED = {"teams": "draft", "decks": "choose"}
"""Under these options, the lab can pick the piece for one team and the rest by lot."""
_DEALT = {"decks": BY_LOT}


def subjects(box: Box) -> list[Subject]:
    owners = [*_characters(box), *_tactics(box)]
    return [*owners, *_markers(box, owners), *_scenarios(box), *_parts_of_scenarios(box)]


def _characters(box: Box) -> Iterator[Subject]:
    for character, draft in zip(box.characters, box.character_moves["draft"], strict=True):
        yield Subject(f"characters.{character.id}", character.name, "character", "role", _PICKED, take=draft)


def _tactics(box: Box) -> Iterator[Subject]:
    for tactic in box.tactics:
        if not tactic.copies:
            continue
        if tactic.owner == NO_ONE:
            yield Subject(tactic.path, tactic.name, "standard Tactic", measures=("frags",), dealt_with=_DEALT)
        else:
            draft, keep = box.character_moves["draft"][tactic.owner], f"keep {tactic.id}"
            instead = _in_place_of(box, tactic, (draft, keep))
            yield Subject(
                tactic.path, tactic.name, "Tactic", "hand", _PICKED, (draft,), keep, instead=instead, dealt_with=_DEALT
            )


def _in_place_of(box: Box, tactic: Ability, choices: tuple[str, ...]) -> Alternative | None:
    """The first standard Tactic, if the character has no other to keep instead."""
    owner = box.characters[tactic.owner]
    if len(owner.tactics) > box.tactics_kept or not box.standard:
        return None
    standard = box.content.tactics[box.tactics[box.standard[0]].id]
    return Alternative(standard.name, _PICKED, choices, replace(standard, character=owner.id, count=1))


def _markers(box: Box, owners: list[Subject]) -> Iterator[Subject]:
    """Each added State, token and counter is handed out with the first character or Tactic that uses it."""
    effects = [(ability, effect) for ability in box.abilities for effect in ability.effects]

    def marker(key: str, name: str, kind: str, users: list[Ability]) -> Subject:
        owner = next((o for o in owners if o.is_held and any(is_within(user.path, o.key) for user in users)), None)
        if owner is None:
            return Subject(key, name, kind, measures=("frags",))
        return Subject(key, name, kind, "hand", _PICKED, (*owner.choices, owner.take))

    for state in box.added_states.each:
        yield marker(
            f"states.{state.id}", state.name, "State", [a for a, effect in effects if effect.state == state.bit]
        )
    for token in box.token_kinds:
        if token.id in box.content.tokens:
            yield marker(
                f"tokens.{token.id}", token.name, "token", [a for a, effect in effects if effect.token == token.index]
            )
    for index, (key, counter) in enumerate(box.content.counters.items()):
        users = [ability for ability, effect in effects if index in (ability.counter, effect.counter)]
        yield marker(f"counters.{key}", counter.name, "counter", users)


def _scenarios(box: Box) -> Iterator[Subject]:
    scenarios = box.content.scenarios
    for key, scenario in scenarios.items():
        other = next((other for other in (box.scenario.id, *scenarios) if other != key), None)
        instead = None if other is None else Alternative(scenarios[other].name, {"scenario": other})
        yield Subject(f"scenarios.{key}", scenario.name, "scenario", "setting", {"scenario": key}, instead=instead)


def _parts_of_scenarios(box: Box) -> Iterator[Subject]:
    scenarios = {box.scenario.id: box.content.scenarios[box.scenario.id]} | box.content.scenarios

    def within(key: str, name: str, kind: str, users: list[str]) -> Subject:
        if not users:
            return Subject(key, name, kind, absent="No scenario has it.")
        return Subject(key, name, kind, options={"scenario": users[0]})

    for board in box.content.boards:
        users = [key for key, scenario in scenarios.items() if scenario.board == board]
        yield within(f"boards.{board}", f"Board {board.upper()}", "board", users)
    for action, name, contest in SPECIAL_ACTIONS.values():
        users = [key for key, scenario in scenarios.items() if scenario.contest == contest]
        yield within(f"special_actions.{action}", name, "action", users)

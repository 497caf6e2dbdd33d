"""Which of the things that today's code can store a file holds. A field that is always empty proves nothing."""

import json
from functools import cache

import msgspec
from msgspec import inspect

import startable
from startable.engine import internal
from startable.engine.steps import Decision
from tests.formats import files

_TOO_RARE = {"Evict", "ending complete"}
"""No bot's game has come to these. The names of all steps and endings are held all the same."""


def _name(kind, field):
    return f"{kind.__name__.lstrip('_')}.{field}"


def fields_of(*kinds):
    """Of these types and all within them, as in "Seat.host"."""
    found, seen, left = set(), set(), list(inspect.multi_type_info(kinds))
    while left:
        part = left.pop()
        if isinstance(part, tuple):
            left += part
        elif isinstance(part, inspect.Type | inspect.Field) and id(part) not in seen:
            seen.add(id(part))
            found |= {_name(part.cls, field.name) for field in getattr(part, "fields", ())}
            left += msgspec.structs.astuple(part)
    return found


def filled(value):
    """The names of the fields in it that hold something."""
    if isinstance(value, dict | list | tuple):
        return set().union(*map(filled, value.values() if isinstance(value, dict) else value))
    names = getattr(value, "__struct_fields__", None) or getattr(value, "__dataclass_fields__", ())
    parts = {_name(type(value), name): getattr(value, name) for name in names}
    return {name for name, part in parts.items() if part}.union(*map(filled, parts.values()))


@cache
def _pieces_type(game_id):
    game = startable.load(game_id)
    return type(internal.rules(game).save(internal.world(game.new(seed=1))))


def can_be_in_a_state(game):
    decisions = {kind.__name__ for kind in internal.rules(game).step_types() if issubclass(kind, Decision)}
    endings = {f"ending {ending}" for ending in internal.title(game).endings}
    return (fields_of(_pieces_type(game.id)) | decisions | endings) - _TOO_RARE


def in_state(text):
    state = json.loads(text)
    steps = {step[0] for stack in (state["stack"], *state["lanes"]) for step in stack}
    return filled(msgspec.convert(state["pieces"], _pieces_type(state["game"]))) | steps | {f"ending {state['ending']}"}


def in_stored_states(game_id):
    """Of today's format."""
    places = files.sets("state", files.versions("state")[-1])
    paths = [path for place in places for path in place.glob(f"{game_id}*.jsonl.xz")]
    return set().union(*(in_state(text) for path in paths for text in files.lines(path)))

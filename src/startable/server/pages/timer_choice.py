"""The choice of a move timer, in the new-table form and at a table."""

import json
from typing import Any

import htpy as h

from startable.engine import internal
from startable.engine.title import Title
from startable.server.tables import timers
from startable.server.tables.missed_turns import MAX_MISSED
from startable.server.tables.position import Position

_HEADING = "Time for each move"
_NO_LIMIT = "no limit"
_GROUPS = {"quick": ("In one sitting", timers.QUICK), "slow": ("Over days", timers.SLOW)}
_EXPLAINED = {
    "none": "To play over days, choose hours or days: nobody then has to answer at once.",
    "quick": "When it runs out, a bot stands in until that player is back. It runs only while two or more people play.",
    "slow": "Come and go as you like. Alerts can remind you. When it runs out, a bot plays that one turn. "
    f"After {MAX_MISSED} missed turns in a row, the bot plays on until that player is back.",
    "rated": "In a rated game, whoever lets it run out loses.",
}


def field(title: Title[Any, Any]) -> h.Element:
    """The form's script shows the note that fits the choice."""
    groups = (
        h.optgroup(label=label)[(h.option(value=str(each), data_kind=kind)[timers.in_words(each)] for each in offered)]
        for kind, (label, offered) in _GROUPS.items()
    )
    return h.label("#timer-field.field", data_slow_options=json.dumps(dict(internal.slow_options(title))))[
        h.span[_HEADING],
        h.select(name="timer")[h.option(value="", data_kind="none")[_NO_LIMIT], groups],
        (h.small(data_kind=kind, hidden=True)[text] for kind, text in _EXPLAINED.items()),
    ]


def at_table(position: Position, may_set: bool) -> h.Element:
    timer = position.meta.timer
    kind = "none" if timer is None else "slow" if position.meta.slow else "quick"
    if position.meta.rated or not may_set:
        note = _EXPLAINED["rated" if position.meta.rated else kind]
        return h.section[h.h2[_HEADING], h.p[_label(timer)], h.small[note]]

    obstacle = timers.obstacle_to_slow_play(position.state)
    offered = {*timers.QUICK, *(() if obstacle else timers.SLOW), *filter(None, [timer])}
    choices = (_button(each, each == timer) for each in (None, *sorted(offered)))
    notes = [obstacle] if obstacle and kind == "none" else [_EXPLAINED[kind], obstacle]
    return h.section[h.h2[_HEADING], h.div(".row.compact")[choices], h.small[" ".join(filter(None, notes))]]


def _label(seconds: int | None) -> str:
    return _NO_LIMIT if seconds is None else timers.in_words(seconds)


def _button(seconds: int | None, chosen: bool) -> h.Element:
    pressed = str(chosen).lower()
    return h.button(type="button", data_command="timer", data_seconds=seconds, aria_pressed=pressed)[_label(seconds)]

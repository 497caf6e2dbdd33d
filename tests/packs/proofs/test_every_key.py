"""Every key of every game's schema changes play or is refused by name, beside each kind of key that it depends on.

A new table fails here until it has a subject, and a new key until some value of it changes play.
"""

from collections import defaultdict
from itertools import combinations

import pytest
from msgspec import inspect

import startable
from startable.engine import packs
from startable.engine.errors import BadPack
from startable.engine.packs import keys
from startable.engine.registry import assemble, find_title
from startable.games.aristeia import schema as aristeia
from tests.packs.proofs import test_aristeia_abilities, test_aristeia_markers
from tests.packs.proofs.plays import Play
from tests.packs.proofs.subjects import SUBJECTS, VALUES, merged, nested
from tests.packs.test_exporting import structs_in

SHOWN = {"name", "text", "summary", "blurb", "story", "title", "emblem", "colour", "squares", "Mission.areas"}
SHOWN |= {"image"}
SHOWN |= {"Board.ziggurats"}  # it draws them; a scenario that scores on them is refused on a board without
"""Keys that are for players' eyes, as sources are. The rules have no use for them."""
PROVED_APART = {
    aristeia.Effect,
    *(place.struct for place in test_aristeia_abilities.PLACES),
    *test_aristeia_markers.PLAIN,
}
FIELDS_PROVED_APART = {"Character.counters"}
SAME_FOR = 100
"""How many moves must be the same with and without a key that is called idle."""


def rule_fields(table):
    """Those that hold values for the rules, not words or further tables."""
    return [
        field
        for field in table.fields
        if not (field.name.endswith("source") or SHOWN & {field.name, f"{table.cls.__name__}.{field.name}"})
        and not any(structs_in(field.type))
        and f"{table.cls.__name__}.{field.name}" not in FIELDS_PROVED_APART
    ]


TABLES = {
    f"{game_id}-{table.cls.__name__}": (game_id, table)
    for game_id in startable.game_ids()
    for table in structs_in(keys.content_type(find_title(game_id)))
    if rule_fields(table) and table.cls not in PROVED_APART
}


def values_for(table, field, present):
    kind = keys.bare(field.type)
    if (listed := VALUES.get(f"{table.cls.__name__}.{field.name}")) is not None:
        values = listed(present) if callable(listed) else listed
    elif isinstance(kind, inspect.BoolType):
        values = [not present]
    elif isinstance(kind, inspect.LiteralType):
        values = kind.values
    else:
        assert isinstance(kind, inspect.IntType), f"List values to try for {table.cls.__name__}.{field.name}."
        values = [(present or 0) + 1 if present != kind.le else present - 1]
    return [value for value in values if value != present]


def lay(subject, changes, version=packs.FORMAT):
    pack = packs.Pack("proof", "proof", subject.game, changes, replace=subject.replace, format=version)
    return packs.apply_packs(find_title(subject.game), [pack])


def game_of(subject, content):
    return assemble(find_title(subject.game), subject.players, subject.options, content)


def play_of(subject, content):
    return Play(game_of(subject, content), subject.seeds, subject.steps, subject.start, bot=subject.bot)


def try_value(subject, play, key, value):
    """One of "honoured" and "refused", or else what is wrong."""
    changes = merged(subject.changes, nested(key, value))
    try:
        return "honoured" if play.differs_from(game_of(subject, lay(subject, changes).content)) else "ignored"
    except BadPack as error:
        named = [mistake.key for mistake in error.mistakes]
    try:
        lenient = lay(subject, changes, 1)
    except BadPack:
        return "refused"  # as it always was
    if [mistake.key for mistake in lenient.idle] != named:
        return f"refused for {named}, but format 1 warns of other keys"
    if not any(keys.is_within(found, key) for found in named):
        return "refused"  # it leaves another key idle, which is named
    worded = packs.as_played(find_title(subject.game), lenient.content)
    if worded != lenient.content and not subject.leaves_traces:
        same = not play_of(subject, lenient.content).differs_from(game_of(subject, worded), SAME_FOR)
        return "refused" if same else "called idle, but played"
    return "refused"


@pytest.mark.parametrize("name", TABLES)
def test_each_key_changes_play_or_is_refused_by_name(name):
    game_id, table = TABLES[name]
    title, verdicts, kinds = find_title(game_id), defaultdict(list), defaultdict(dict)
    for subject in (s for s in SUBJECTS if s.game == game_id and keys.type_at(title, s.key).cls is table.cls):
        content = lay(subject, subject.changes).content
        play, piece = play_of(subject, content), keys.value_at(content, subject.key)
        if subject.kind:
            kinds[subject.kind][piece[subject.kind]] = play, game_of(subject, content)
        for field in rule_fields(table):
            if field.name != subject.kind and field.name in (subject.only or [field.name]):
                for value in values_for(table, field, piece[field.encode_name]):
                    verdict = try_value(subject, play, f"{subject.key}.{field.encode_name}", value)
                    verdicts[verdict].append((field.name, value, subject.label))
    honoured = {field for field, _, _ in verdicts.pop("honoured", [])}
    verdicts.pop("refused", None)
    assert dict(verdicts) == {}
    assert {field.name for field in rule_fields(table)} == honoured | set(kinds)
    for word, games in kinds.items():
        assert set(games) == set(keys.bare(next(f.type for f in table.fields if f.name == word)).values)
        assert [(a, b) for a, b in combinations(games, 2) if not games[a][0].differs_from(games[b][1])] == []

"""Chooses the options and the deal that bring a draft's own pieces into a game, for the first seat."""

import secrets
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from startable.engine import internal, packs
from startable.engine.errors import BadInput
from startable.engine.game import SEED_BITS, Game
from startable.engine.hooks.analysis import Analysis, Subject
from startable.engine.options import describe_options
from startable.engine.packs.differences import type_within
from startable.engine.packs.keys import is_within, notes, type_at
from startable.engine.registry import assemble
from startable.lab.spec import Run
from startable.server.workshop.checking import Checked, check

_MAX_DEALS = 500


class Featured(NamedTuple):
    options: dict[str, Any]
    seed: int | None
    """Set only where chance would otherwise decide whether the first seat gets a piece."""


def featuring(game_id: str, body: bytes, players: int, open_key: str) -> Featured:
    """The piece that is open goes first, and then as many of the draft's others as fit into the same game."""
    checked = check(game_id, body)
    checked.require_sound()
    title, content = checked.title, checked.content
    changed = [piece.key for piece in packs.changed_pieces(title, content) if piece.kind != "removed"]
    keys = sorted(changed, key=lambda key: not is_within(key, open_key))
    usual = dict(title.browser_options(1))
    known = _analysis(assemble(title, players, usual, content)).subjects()
    subjects = [each for key in keys for each in known if is_within(key, each.key)]
    card = next((subject for subject in subjects[:1] if subject.dealt_with is not None), None)
    options = _teams(checked, keys, fills_anyway=card is not None) | dict((card and card.dealt_with) or {})
    for subject in subjects:
        wider = {**subject.options, **options}
        if _can_be_played(checked, players, usual | wider):
            options = wider
    return Featured(usual | options, _seed(assemble(title, players, usual | options, content), subjects, card))


def _analysis(game: Game) -> Analysis:
    return Run(game, ("greedy",), 1, 0).analysis


def _can_be_played(checked: Checked, players: int, options: dict[str, Any]) -> bool:
    try:
        assemble(checked.title, players, options, checked.content)
    except BadInput:
        return False
    return True


def _teams(checked: Checked, keys: Sequence[str], fills_anyway: bool) -> dict[str, Any]:
    """Where an option names teams, the draft's own members fill the first, and others are drawn by lot.

    If it has no members, the teams are left to the players, unless `fills_anyway`.
    """
    wanted = list(dict.fromkeys(word for key in keys for word in _own_and_owners_ids(checked, key)))
    for option in describe_options(checked.title, checked.content):
        if (lineup := option.lineup) and ((own := [word for word in wanted if word in lineup.members]) or fills_anyway):
            others = [word for word in lineup.members if word not in own]
            secrets.SystemRandom().shuffle(others)
            members = own + others
            teams = (members[team * lineup.size : (team + 1) * lineup.size] for team in range(lineup.teams))
            return {option.name: "/".join(",".join(team) for team in teams)}
    return {}


def _own_and_owners_ids(checked: Checked, key: str) -> Iterator[str]:
    yield key.rpartition(".")[2]
    piece, kind = packs.value_at(checked.content, key), type_at(checked.title, key)
    for word, value in piece.items() if isinstance(piece, dict) else ():
        if (field := type_within(kind, word)) and notes(field).get("refers_to", {}).get("owner") and value:
            yield value


def _seed(game: Game, subjects: Sequence[Subject], card: Subject | None) -> int | None:
    role = next((subject.role for subject in subjects if subject.role), "")
    if not role and card is None:
        return None
    analysis = _analysis(game)

    def is_dealt(world: object) -> bool:
        return card.key in analysis.in_hand(world, 0) if card else (role, 0) in analysis.holders(world)

    seeds = (secrets.randbits(SEED_BITS) for _ in range(_MAX_DEALS))
    return next((seed for seed in seeds if is_dealt(internal.world(game.new(seed)))), None)

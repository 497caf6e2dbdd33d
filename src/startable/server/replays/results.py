"""A seat's result at a finished table, and the terms on which results can be compared."""

import msgspec

from startable.engine import internal
from startable.engine.content_versions import version_of
from startable.engine.game import Game
from startable.engine.hindsight import Feat, hindsight_of
from startable.engine.options import Option, describe_options
from startable.engine.result import RESIGNED
from startable.kit.drawing.phrases import listed
from startable.server.tables.meta import TableMeta
from startable.server.tables.position import Position
from startable.store.rows import TableRow


class Entry(msgspec.Struct):
    """A result, as it is compared with its player's best."""

    key: str
    """The same for all games that can be compared. The database holds its hash."""
    game: str
    terms: str
    rank: tuple[float, ...]
    words: str
    obstacle: str | None
    """Why this game does not count."""


def feat_of(position: Position, seat: int) -> Feat | None:
    """None for a game that the seat has not played to its end."""
    result, state = position.result, position.state
    if result is None or result.ending == RESIGNED or position.meta.seats[seat].resigned:
        return None
    rank, words = hindsight_of(state.game).feat(internal.world(state), seat)
    return Feat(tuple(map(float, rank)), words)


def entry(row: TableRow, position: Position, seat: int) -> Entry | None:
    """Only for the one person at a table."""
    meta, game = position.meta, position.state.game
    if [number for number, other in enumerate(meta.seats) if other.token_hash or not other.bot] != [seat]:
        return None
    if (feat := feat_of(position, seat)) is None:
        return None
    bots = sorted(str(other.bot) for number, other in enumerate(meta.seats) if number != seat)
    name, obstacle = internal.title(game).name, _obstacle(row, game, meta)
    return Entry(key_of(game, bots), name, terms(game, bots), feat.rank, feat.words, obstacle)


def key_of(game: Game, bots: list[str]) -> str:
    chosen = {option.name: value for option, value in _chosen(game)}
    return msgspec.json.encode([game.id, chosen, bots, *_edition(game)], order="sorted").decode()


def terms(game: Game, bots: list[str]) -> str:
    """As in "against a hard bot · Map: The maze"."""
    kinds = [
        f"{bots.count(bot)} {bot} bots" if bots.count(bot) > 1 else f"{'an' if bot[0] in 'aeiou' else 'a'} {bot} bot"
        for bot in dict.fromkeys(bots)
    ]
    company = f"{'With' if internal.title(game).cooperative else 'Against'} {listed(kinds)}" if bots else "Solo"
    return " · ".join([company, *options_in_words(game), *_edition(game).values()])


def options_in_words(game: Game) -> list[str]:
    """Those that are not the usual ones."""
    return [f"{option.label}: {_shown(option, value)}" for option, value in _chosen(game)]


def _edition(game: Game) -> dict[int, str]:
    """The edition that the game's content belongs to. The first is left out, as it is from the first release's keys."""
    editions, version = hindsight_of(game).editions(), version_of(internal.title(game), internal.content(game))
    begun = [first for first in editions if version and first <= version]
    return {max(begun): editions[max(begun)]} if begun else {}


def _chosen(game: Game) -> list[tuple[Option, object]]:
    """Defaults are left out, so that a game's later options change no key."""
    idle, values = hindsight_of(game).idle_options(), game.options
    described = describe_options(internal.title(game), internal.content(game))
    return [(o, values[o.name]) for o in described if values[o.name] != o.default and o.name not in idle]


def _shown(option: Option, value: object) -> str:
    if option.is_code:
        return "given"
    return "chosen" if isinstance(value, list) else option.labels.get(value, str(value).lower())


def _obstacle(row: TableRow, game: Game, meta: TableMeta) -> str | None:
    reasons = {
        "it was played on from a replay": meta.played_on,
        "it was a challenge": meta.rival is not None,
        "its seed was chosen": row.seed_chosen,
        "it used a pack": bool(row.pack),
        "a bot stood in or was changed": meta.recast,
        "a seat changed hands": bool(meta.former_holders),
        "a bot failed": bool(meta.bot_failures),
        "it went on from a saved code": any(option.is_code for option, _ in _chosen(game)),
    }
    return next((reason for reason, holds in reasons.items() if holds), None)

"""What pages say about rated tables: the choice, its terms for those who join, and the ratings at the end."""

from collections.abc import Sequence

import htpy as h

from startable.engine.game import Game
from startable.engine.scene import Scene
from startable.kit.drawing.seats import name_tag
from startable.server.club.ratings import PROVISIONAL_GAMES, SeatChange, Standing
from startable.server.pages import components
from startable.server.replays import results
from startable.server.tables import rated, timers
from startable.server.tables.meta import TableMeta

BADGE = h.span(".badge.rated")["rated"]
_RULES = "There are no hints, pauses or stand-ins, and running out of time loses."
_PROVISIONAL = f"? means provisional: under {PROVISIONAL_GAMES} games."


def points(standing: Standing) -> h.Node:
    mark = standing.provisional and h.abbr(title=_PROVISIONAL)["?"]
    return [str(standing.rating), mark]


def signed(change: int) -> h.Element:
    tone = "up" if change > 0 else "down" if change < 0 else "quiet"
    return h.span(class_=["change", tone])[f"{change:+}".replace("-", "−") if change else "±0"]


def field() -> h.Element:
    """For the form that sets a table."""
    return h.div[
        h.label(".check")[h.input(type="checkbox", name="rated"), "Rated"],
        h.small[f"For people only, each on their own device. The result changes their ratings. {_RULES}"],
    ]


def terms(game: Game, meta: TableMeta) -> h.Node:
    """For the lobby, above the free seats."""
    if not meta.rated or meta.timer is None:
        return None
    conditions = ". ".join([f"{timers.in_words(meta.timer)} for each move", *results.options_in_words(game)])
    return h.p("#rated-terms")[h.b["This game is rated. "], f"{conditions}. {_RULES} The deal shows when play begins."]


def before_the_deal(game_id: str) -> Scene:
    cover = h.image(href=components.cover_address(game_id), width="640", height="360", aria_hidden="true")
    return Scene("", "0 0 640 360", {"cover": str(cover)})


def at_the_end(meta: TableMeta) -> h.Node:
    """The page asks for the changes, since a frame is drawn without reading the database."""
    if meta.rated and rated.is_called_off(meta):
        return h.p["That was before their first move, so the game is not rated."]
    return meta.rated and h.div("#rating-changes", role="status")


def changes(found: Sequence[SeatChange], meta: TableMeta) -> h.Fragment:
    entries = (
        h.li[name_tag(each.seat, meta.seats[each.seat].name), " ", h.b[points(each)], " ", signed(each.change)]
        for each in found
    )
    note = any(each.provisional for each in found) and h.small[_PROVISIONAL]
    return h.fragment[bool(found) and [h.h3["New ratings"], h.ul[entries], note]]

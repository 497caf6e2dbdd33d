"""Reads and writes of the workshop's drafts. Each names the player, so that none can reach another's draft."""

from collections.abc import Collection, Mapping
from typing import Literal, NamedTuple

import sqlalchemy as sa

from startable.store import pictures
from startable.store.schema import drafts, picture_holders

_HOLDER = "draft:"


class Draft(NamedTuple):
    id: str
    player_id: str
    game: str
    name: str
    revision: int
    """Counts its saves. A save names the revision that it follows."""
    changed_at: float
    body: bytes = b""


def find(connection: sa.Connection, player_id: str, draft_id: str) -> Draft | None:
    row = connection.execute(sa.select(*drafts.c[Draft._fields]).where(_own(player_id, draft_id))).first()
    return None if row is None else Draft(*row)


def of_player(connection: sa.Connection, player_id: str) -> list[Draft]:
    """Without their bodies, the last changed first."""
    query = sa.select(*drafts.c[Draft._fields[:-1]]).where(drafts.c.player_id == player_id)
    return [Draft(*row) for row in connection.execute(query.order_by(drafts.c.changed_at.desc(), drafts.c.id))]


def existing(connection: sa.Connection, draft_ids: Collection[str]) -> set[str]:
    return set(connection.scalars(sa.select(drafts.c.id).where(drafts.c.id.in_(draft_ids))))


def add(
    connection: sa.Connection, draft: Draft, shown: Mapping[str, bytes], most_each: int, most_in_all: int
) -> Literal["added", "player is full", "server is full"]:
    count = sa.select(sa.func.count()).select_from(drafts)
    if connection.execute(count.where(drafts.c.player_id == draft.player_id)).scalar_one() >= most_each:
        return "player is full"
    if connection.execute(count).scalar_one() >= most_in_all:
        return "server is full"
    connection.execute(drafts.insert().values(draft._asdict()))
    pictures.hold(connection, _HOLDER + draft.id, shown)
    return "added"


def drop_blank(connection: sa.Connection, most_bytes: int, before: float) -> None:
    """Deletes the drafts that were made before then, were never saved, and are no longer than a blank one."""
    is_blank = (drafts.c.revision == 0) & (sa.func.length(drafts.c.body) <= most_bytes)
    for draft_id in connection.scalars(sa.select(drafts.c.id).where(is_blank, drafts.c.changed_at < before)).all():
        if connection.execute(drafts.delete().where(is_blank, drafts.c.id == draft_id)).rowcount:
            pictures.release(connection, _HOLDER + draft_id)


def save(connection: sa.Connection, draft: Draft) -> bool:
    """Stores the next revision, unless another has been stored since the one that it follows."""
    unchanged = _own(draft.player_id, draft.id) & (drafts.c.revision == draft.revision - 1)
    return bool(connection.execute(drafts.update().where(unchanged).values(draft._asdict())).rowcount)


def delete(connection: sa.Connection, draft: Draft) -> None:
    connection.execute(drafts.delete().where(_own(draft.player_id, draft.id)))
    pictures.release(connection, _HOLDER + draft.id)


def pass_on(connection: sa.Connection, player_id: str, heir_id: str) -> None:
    connection.execute(drafts.update().where(drafts.c.player_id == player_id).values(player_id=heir_id))


def pictures_of(connection: sa.Connection, draft_id: str, ids: Collection[str]) -> dict[str, bytes]:
    """Those of the pictures that the draft holds."""
    return pictures.bodies(connection, pictures.held(connection, _HOLDER + draft_id).keys() & set(ids))


def add_picture(
    connection: sa.Connection,
    draft_id: str,
    picture: tuple[str, bytes],
    in_use: Collection[str],
    most: int,
    most_bytes: int,
) -> bool:
    """Pictures that are no longer in use stay for Undo until their room is needed. False if there is still none."""
    holder, (picture_id, body) = _HOLDER + draft_id, picture
    held = pictures.held(connection, holder) | {picture_id: len(body)}
    needed = {each: size for each, size in held.items() if each in in_use or each == picture_id}
    if len(needed) > most or sum(needed.values()) > most_bytes:
        return False
    if len(held) > most or sum(held.values()) > most_bytes:
        pictures.release(connection, holder, keep=needed)
    pictures.hold(connection, holder, {picture_id: body})
    return True


def stale_holders(connection: sa.Connection) -> list[str]:
    """The holders of pictures whose drafts went with their player."""
    holder = picture_holders.c.holder
    gone = holder.startswith(_HOLDER) & holder.not_in(sa.select(_HOLDER + drafts.c.id))
    return list(connection.scalars(sa.select(holder).where(gone).distinct()))


def _own(player_id: str, draft_id: str) -> sa.ColumnElement[bool]:
    return (drafts.c.id == draft_id) & (drafts.c.player_id == player_id)

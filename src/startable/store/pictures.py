"""Packs' pictures. Each is stored once, for as long as something holds it, such as a table's content."""

from collections.abc import Collection, Iterable, Mapping

import sqlalchemy as sa

from startable.store.schema import picture_holders, pictures


def hold(connection: sa.Connection, holder: str, by_id: Mapping[str, bytes]) -> None:
    """Stores those that are new, and notes that `holder` needs them all."""
    if not by_id:
        return
    stored = set(connection.scalars(sa.select(pictures.c.id).where(pictures.c.id.in_(by_id))))
    if new := [{"id": picture_id, "body": by_id[picture_id]} for picture_id in sorted(by_id.keys() - stored)]:
        connection.execute(pictures.insert(), new)
    if unheld := sorted(by_id.keys() - held(connection, holder).keys()):
        connection.execute(picture_holders.insert(), [{"holder": holder, "picture_id": each} for each in unheld])


def release(connection: sa.Connection, holder: str, keep: Collection[str] = ()) -> None:
    """Lets go of the holder's pictures but for `keep`, and deletes those that nothing else holds."""
    if freed := sorted(held(connection, holder).keys() - set(keep)):
        own = picture_holders.c.holder == holder
        connection.execute(picture_holders.delete().where(own, picture_holders.c.picture_id.in_(freed)))
        unheld = ~sa.exists().where(picture_holders.c.picture_id == pictures.c.id)
        connection.execute(pictures.delete().where(pictures.c.id.in_(freed), unheld))


def held(connection: sa.Connection, holder: str) -> dict[str, int]:
    """The size of each of the holder's pictures, by id."""
    query = sa.select(pictures.c.id, sa.func.length(pictures.c.body).label("size")).join(picture_holders)
    return {row.id: row.size for row in connection.execute(query.where(picture_holders.c.holder == holder))}


def total_size(connection: sa.Connection) -> int:
    return connection.scalar(sa.select(sa.func.sum(sa.func.length(pictures.c.body)))) or 0


def bodies(connection: sa.Connection, ids: Iterable[str]) -> dict[str, bytes]:
    """Those of the pictures that are stored."""
    query = pictures.select().where(pictures.c.id.in_(list(ids))).order_by(pictures.c.id)
    return {row.id: row.body for row in connection.execute(query)}

"""Keeps the players' drafts and their pictures, within stated limits."""

import re
import secrets
import time
from collections.abc import Iterable, Mapping
from functools import partial
from http import HTTPStatus

import msgspec

from startable.engine.packs import pictures
from startable.server.errors import Refusal, conflict
from startable.server.workshop import documents
from startable.server.workshop.documents import Document
from startable.store import drafts
from startable.store import pictures as stored_pictures
from startable.store.drafts import Draft
from startable.store.store import Store

MAX_OF_ONE_PLAYER = 20
MAX_IN_ALL = 1000
MAX_PICTURE_BYTES = 2_000_000_000
"""Of all of a server's pictures. Tables' count too, since they outlive the drafts that they came from."""
BLANK_SECONDS = 24 * 3600
"""After this long, a draft that was never edited gives way to a new one when there is no other room."""
_DRAFT_ID = re.compile(r"[0-9a-f]{24}")
_PICTURE_ID = re.compile(rb"[0-9a-f]{32}\.webp")
_FULL = {
    "player is full": f"You can keep {MAX_OF_ONE_PLAYER} drafts. Download one and delete it, to make room.",
    "server is full": f"This server keeps at most {MAX_IN_ALL:,} drafts, and is full.",
}


class Drafts:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def of_player(self, player: str) -> list[Draft]:
        return await self._store.read(drafts.of_player, player)

    async def find(self, player: str | None, draft_id: str) -> Draft:
        """Another's draft is refused just as one that does not exist."""
        is_possible = player is not None and _DRAFT_ID.fullmatch(draft_id)
        found = await self._store.read(drafts.find, player or "", draft_id) if is_possible else None
        if found is None:
            raise Refusal(HTTPStatus.NOT_FOUND, "You have no such draft. Only the player who made one can open it.")
        return found

    async def add(self, player: str, game_id: str, document: Document, shown: Mapping[str, bytes]) -> Draft:
        draft = Draft(secrets.token_hex(12), player, game_id, document.shown_name, 0, time.time(), encoded(document))
        adding = partial(drafts.add, draft=draft, shown=shown, most_each=MAX_OF_ONE_PLAYER, most_in_all=MAX_IN_ALL)
        await self._require_room_for(shown.values())
        if (outcome := await self._store.write(adding)) == "server is full":
            blank, before = len(encoded(Document(documents.UNNAMED))), time.time() - BLANK_SECONDS
            await self._store.write(partial(drafts.drop_blank, most_bytes=blank, before=before))
            outcome = await self._store.write(adding)
        if outcome != "added":
            raise conflict(_FULL[outcome])
        return draft

    async def save(self, draft: Draft, revision: int, document: Document) -> int:
        """Stores the document that follows `revision`, and gives the new revision. A repeated save changes nothing."""
        body = encoded(document)
        if body == draft.body:
            return draft.revision
        new = draft._replace(name=document.shown_name, revision=revision + 1, changed_at=time.time(), body=body)
        if revision != draft.revision or not await self._store.write(partial(drafts.save, draft=new)):
            raise conflict("This draft has been changed in another tab or on another device.")
        return new.revision

    async def delete(self, draft: Draft) -> None:
        await self._store.write(partial(drafts.delete, draft=draft))

    async def add_picture(self, draft: Draft, picture: bytes) -> str:
        """Keeps a picture that has been checked, and gives its id."""
        await self._require_room_for([picture])
        picture_id, most, most_bytes = pictures.id_of(picture), pictures.MAX_PICTURES, pictures.MAX_KEPT_BYTES
        adding = partial(drafts.add_picture, draft_id=draft.id, picture=(picture_id, picture), in_use=_in_use(draft))
        if not await self._store.write(partial(adding, most=most, most_bytes=most_bytes)):
            raise conflict(f"A pack has at most {most} pictures, of {most_bytes // 10**6} MB in all. Remove one first.")
        return picture_id

    async def pictures(self, draft: Draft) -> dict[str, bytes]:
        return await self._store.read(drafts.pictures_of, draft.id, _in_use(draft))

    async def release_stale_pictures(self) -> None:
        for holder in await self._store.read(drafts.stale_holders):
            await self._store.write(partial(stored_pictures.release, holder=holder))

    async def _require_room_for(self, new: Iterable[bytes]) -> None:
        size = sum(map(len, new))
        if size and size + await self._store.read(stored_pictures.total_size) > MAX_PICTURE_BYTES:
            raise conflict(f"This server keeps at most {MAX_PICTURE_BYTES / 10**9:g} GB of pictures, and is full.")


def encoded(document: Document) -> bytes:
    body = msgspec.json.encode(document)
    if len(body) > documents.MAX_BYTES:
        problem = f"A draft has at most {documents.MAX_BYTES:,} bytes of text. Take something out of this one."
        raise Refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, problem)
    return body


def _in_use(draft: Draft) -> set[str]:
    return {found.decode() for found in _PICTURE_ID.findall(draft.body)}

"""Makes players, and signs their devices in and out."""

from contextlib import suppress
from functools import partial
from http import HTTPStatus

from startable.server.clock import Clock
from startable.server.errors import Refusal
from startable.server.ids import new_player_id
from startable.server.players import keys
from startable.server.players.sessions import Sessions, signed_out
from startable.server.tables.meta import LONGEST_NAME
from startable.server.tables.names import one_line
from startable.store import players
from startable.store.players import Device
from startable.store.rows import Query, StoreError
from startable.store.store import Store

LINK_SECONDS = 24 * 3600
_SEEN_SECONDS = 3600
"""A device's last use is stored no more often than this."""


class Players:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._store = store
        self._clock = clock
        self._site_id: str | None = None
        self.sessions = Sessions(store)

    async def site_id(self) -> str | None:
        """What tells this database from others, once it has a player."""
        self._site_id = self._site_id or await self._store.read(players.site_id)
        return self._site_id

    async def find(self, key: str) -> Device | None:
        return await self._store.read(players.device, keys.device_id(key))

    async def devices_of(self, player: str) -> list[Device]:
        return await self._store.read(players.devices_of, player)

    async def create(self, name: str | None, label: str) -> tuple[Device, str]:
        """Makes a player, and returns its first device with that device's key."""
        device, key = self._new_device(new_player_id(), _checked(name), label)
        await self._store.write(partial(players.add_player, first=device))
        return device, key

    async def note_seen(self, device: Device) -> bool:
        """Stores that the device is in use, unless that was done lately. Returns whether it was due."""
        now = self._clock.wall_time()
        if due := now - device.seen_at >= _SEEN_SECONDS:
            with suppress(StoreError):  # a server with a full disk still shows tables
                await self._store.write(partial(players.note_seen, device_id=device.id, now=now))
        return due

    async def rename(self, sender: Device, name: str) -> Device:
        if (name := _checked(name)) != sender.name:
            await self._change(partial(players.update, sender=sender, name=name))
        return sender._replace(name=name)

    async def new_link(self, sender: Device) -> str:
        """Returns the code of a personal link, which replaces the last one."""
        code, until = keys.new_code(), self._clock.wall_time() + LINK_SECONDS
        await self._change(partial(players.update, sender=sender, link_hash=keys.hash_code(code), link_until=until))
        return code

    async def new_recovery_code(self, sender: Device) -> str:
        code = keys.new_code()
        await self._change(partial(players.update, sender=sender, recovery_hash=keys.hash_code(code)))
        return code

    async def admitted_by(self, code: str) -> tuple[str, str] | None:
        """The id and name of the player whom a recovery code or a personal link's code signs in."""
        return await self._store.read(players.admitted_by, keys.hash_code(code), self._clock.wall_time())

    async def sign_in(self, code: str, label: str) -> tuple[Device, str]:
        """Adds a device to the code's player, and returns it with its key."""
        if found := await self.admitted_by(code):
            device, key = self._new_device(*found, label)
            adding = partial(players.sign_in, new=device, code_hash=keys.hash_code(code))
            if await self._store.write(adding, players.SIGN_OUTS):
                return device, key
        raise wrong_code()

    async def sign_out(self, sender: Device, device_id: str) -> None:
        await self._revoke(partial(players.sign_out, sender=sender, device_id=device_id))

    async def renew(self, sender: Device) -> tuple[str, str]:
        """Voids all of a player's keys and codes. Returns the sender's new key, and a new recovery code."""
        (device, key), code = self._new_device(sender.player, sender.name, sender.label), keys.new_code()
        await self._revoke(partial(players.renew, sender=sender, new=device, recovery_hash=keys.hash_code(code)))
        return key, code

    async def delete(self, sender: Device) -> None:
        await self._revoke(partial(players.forget, sender=sender))

    def _new_device(self, player: str, name: str, label: str) -> tuple[Device, str]:
        key, now = keys.new_key(), self._clock.wall_time()
        return Device(keys.device_id(key), player, name, label, now, now), key

    async def _change(self, query: Query[bool], topic: str | None = None) -> None:
        if not await self._store.write(query, topic):
            raise signed_out()

    async def _revoke(self, query: Query[bool]) -> None:
        await self._change(query, players.SIGN_OUTS)
        await self.sessions.settle()


def wrong_code() -> Refusal:
    return Refusal(HTTPStatus.FORBIDDEN, "That code or link is wrong, too old, or has been replaced by a newer one.")


def _checked(name: str | None) -> str:
    return one_line("A name", name or "", LONGEST_NAME)

"""A player's channels for alerts: adding, listing, testing and removing them."""

import asyncio
import hashlib
import secrets
from functools import partial
from http import HTTPStatus
from urllib.parse import urlsplit

import msgspec

from startable.engine.errors import BadInput
from startable.server.alerts import push
from startable.server.alerts.addresses import AllowedAddresses
from startable.server.alerts.delivery import Sender
from startable.server.alerts.messages import TEST
from startable.server.alerts.watcher import Watcher
from startable.server.clock import Clock
from startable.server.errors import Refusal, conflict
from startable.store import alerts as stored
from startable.store import players
from startable.store.alerts import Channel
from startable.store.players import Device
from startable.store.store import Store

MAX_WEBHOOKS = 5
_NAMES = {"discord": "Discord", "slack": "Slack", "ntfy": "ntfy"}
_SHOWN_ENDING = 4


class Subscription(msgspec.Struct):
    """A browser's `PushSubscription.toJSON()`, and the key that it was made with."""

    endpoint: str
    keys: push.BrowserKeys
    server_key: str


class ShownChannel(msgspec.Struct):
    """A channel as its player sees it. Its address lets anyone post there, so that never leaves the server."""

    id: str
    name: str
    detail: str
    is_webhook: bool
    is_on: bool
    problem: str | None
    endpoint_hash: str | None
    """Only for the device that asks, which can tell by it whether its subscription has changed."""


class Channels:
    def __init__(self, store: Store, clock: Clock, allowed: AllowedAddresses, watcher: Watcher, sender: Sender) -> None:
        self._store = store
        self._clock = clock
        self._allowed = allowed
        self._watcher = watcher
        self._sender = sender

    async def shown_to(self, device: Device) -> list[ShownChannel]:
        if not (channels := await self._store.read(stored.channels_of, device.player)):
            return []
        labels = {each.id: each.label for each in await self._store.read(players.devices_of, device.player)}
        return [_shown(channel, device, labels) for channel in channels]

    async def server_key(self) -> str:
        """The public key that a browser subscribes with. It is made when the first one asks."""
        push.require()
        if (public := await self._store.read(stored.public_key)) is None:
            public, private = await asyncio.to_thread(push.new_key)
            await self._store.write(partial(stored.add_key, public=public, private=private))
        return public

    async def add_browser(self, device: Device, subscription: Subscription, site: str) -> None:
        address, key = self._allowed.check(subscription.endpoint, ["push"]), subscription.server_key
        if key != await self.server_key():
            raise BadInput("That subscription was not made with this server's key.")
        await asyncio.to_thread(push.check, subscription.keys)
        browser_keys = msgspec.json.encode(subscription.keys).decode()
        new = Channel(_new_id(), device.player, *address, site, self._clock.wall_time(), device.id, browser_keys, key)
        await self._store.write(partial(stored.add_browser, new=new))
        await self._watcher.sweep(device.player)

    async def add_webhook(self, device: Device, url: str, site: str) -> None:
        new = Channel(_new_id(), device.player, *self._allowed.webhook(url), site, self._clock.wall_time())
        if not await self._store.write(partial(stored.add_webhook, new=new, most=MAX_WEBHOOKS)):
            raise conflict(f"A player has at most {MAX_WEBHOOKS} webhooks. Remove one first.")
        await self._watcher.sweep(device.player)

    async def pass_on(self, old: Device, new: Device) -> None:
        """For a browser that has joined its player to another: its subscription and the webhooks go on working."""
        for channel in await self._store.read(stored.channels_of, old.player):
            moved = channel._replace(id=_new_id(), player_id=new.player)
            if channel.device_id is None:
                await self._store.write(partial(stored.add_webhook, new=moved, most=MAX_WEBHOOKS))
            elif channel.device_id == old.id:
                await self._store.write(partial(stored.add_browser, new=moved._replace(device_id=new.id)))
        await self._watcher.sweep(new.player)

    async def find(self, device: Device, channel_id: str) -> Channel:
        for channel in await self._store.read(stored.channels_of, device.player):
            if channel.id == channel_id:
                return channel
        raise Refusal(HTTPStatus.NOT_FOUND, "You have no such channel for alerts.")

    async def test(self, channel: Channel) -> None:
        """Sends an alert at once, and stores how that went. If it gets through, the channel is on again."""
        failure = await self._sender.send(channel, TEST)
        is_on = True if failure is None else False if failure.final else None
        problem = failure and failure.reason
        await self._store.write(partial(stored.set_health, channel_id=channel.id, problem=problem, is_on=is_on))
        await self._watcher.sweep(channel.player_id)

    async def remove(self, channel: Channel) -> None:
        await self._store.write(partial(stored.remove_channel, channel_id=channel.id))


def _new_id() -> str:
    return secrets.token_hex(12)


def _shown(channel: Channel, device: Device, labels: dict[str, str]) -> ShownChannel:
    endpoint_hash = None
    if channel.device_id is None:
        address = urlsplit(channel.url)
        name, detail = _NAMES[channel.kind], f"{address.hostname}/…{address.path[-_SHOWN_ENDING:].split('/')[-1]}"
    elif channel.device_id == device.id:
        name, detail, endpoint_hash = "This device", device.label, hashlib.sha256(channel.url.encode()).hexdigest()
    else:
        name, detail = "Another device", labels.get(channel.device_id, "")
    is_webhook = channel.device_id is None
    return ShownChannel(channel.id, name, detail, is_webhook, channel.is_on, channel.problem, endpoint_hash)

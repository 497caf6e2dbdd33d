"""The routes that the measurements use."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import msgspec

from .requests import Client, Cookie


class Receipt(msgspec.Struct, gc=False):
    step: int
    prompt: str | None
    legal: list[str]


class Snapshot(Receipt):
    over: bool
    paused: bool
    deadline: float | None


read_snapshot = msgspec.json.Decoder(Snapshot).decode
_read_receipt = msgspec.json.Decoder(Receipt).decode


@dataclass(frozen=True)
class Table:
    id: str
    tokens: dict[int, str]
    """By seat, for the people."""

    @property
    def path(self) -> str:
        return f"/api/tables/{self.id}"


async def new_table(client: Client, game: str, seats: Sequence[str], more: Mapping[str, object]) -> Table:
    """A guest takes each open seat."""
    made = msgspec.json.decode(await client.fetch("POST", "/api/tables", {"game": game, "seats": seats, **more}))
    table = Table(made["id"], {seat: token for seat, token in enumerate(made["tokens"]) if token})
    for seat, kind in enumerate(seats):
        if kind == "open":
            claimed = await client.fetch("POST", f"{table.path}/seats/{seat}", {"name": f"Guest {seat}"})
            table.tokens[seat] = msgspec.json.decode(claimed)["token"]
    return table


async def new_player(client: Client) -> Cookie:
    """The client must be a first visit's."""
    return (await client.request("POST", "/ui/me", {"name": "Guest"})).cookie


async def look(client: Client, table: Table) -> Snapshot:
    return read_snapshot(await client.fetch("GET", table.path))


async def act(client: Client, table: Table, action: str, prompt: str | None) -> Snapshot:
    return read_snapshot(await client.fetch("POST", f"{table.path}/actions", {"action": action, "prompt": prompt}))


async def click(client: Client, table: Table, seat: int, action: str, prompt: str | None) -> Receipt:
    """A move as the page sends it."""
    path = f"/ui/tables/{table.id}/actions?seat={seat}"
    return _read_receipt(await client.fetch("POST", path, {"action": action, "prompt": prompt}))


async def command(client: Client, table: Table, name: str, /, **fields: object) -> Snapshot:
    return read_snapshot(await client.fetch("POST", f"{table.path}/commands", {"command": name, **fields}))

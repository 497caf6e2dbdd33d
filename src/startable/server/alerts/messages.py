"""What an alert says. A locked screen or a club's channel may show it, so it holds only what a spectator could know."""

import hashlib

import msgspec

from startable.store.alerts import Alert

MINUTE, HOUR, DAY = 60, 3600, 86_400
LIFETIME = 7 * DAY
_ALIAS_LENGTH = 20


def alias(table_id: str) -> str:
    """What an alert calls a table. Its real id would let a reader watch it or take a free seat."""
    return hashlib.sha256(f"alerts of {table_id}".encode()).hexdigest()[:_ALIAS_LENGTH]


def path_to(table_id: str) -> str:
    return f"alerts/{alias(table_id)}"


class Message(msgspec.Struct, frozen=True, omit_defaults=True):
    """Plain text. The queue stores it as JSON, so the names of these fields are part of the database's format."""

    title: str
    body: str
    table: str | None = None
    """The id of the table that it leads to. Only the table's alias is sent."""
    lifetime: float = LIFETIME
    """The seconds for which it is worth keeping for a device that is off."""
    of_play: bool = False
    """It tells how play stands, so the table's next such alert outdates it."""

    @property
    def path(self) -> str:
        return "account" if self.table is None else path_to(self.table)

    @property
    def tag(self) -> str:
        """A device shows only the last alert with a tag."""
        return self.path if self.of_play else f"{self.path} {self.title}"

    def stored(self, asked_at: int | None = None) -> Alert:
        """`asked_at` is the table's step, if the alert is void once the player has moved."""
        return Alert(self.tag, msgspec.json.encode(self).decode(), self.table, asked_at)


TEST = Message("Alerts work", "This is how startable will tell you of your turn.", lifetime=MINUTE)

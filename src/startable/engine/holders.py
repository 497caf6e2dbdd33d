"""Who held a seat before it changed hands, so that the log keeps each line under the name that it had."""

from collections.abc import Sequence

import msgspec

MAX_FORMER_HOLDERS = 20
"""The limit for each seat, since a table stores and shows them all."""


class FormerHolder(msgspec.Struct, frozen=True, omit_defaults=True):
    seat: int
    name: str
    last_step: int
    """The step that freed the seat."""
    bot: bool = False


def names_at(step: int, names: Sequence[str], former: Sequence[FormerHolder]) -> list[str]:
    """The seats' names as they were at `step`. `names` are the present ones, and `former` is in order of time."""
    then = list(names)
    for holder in reversed(former):
        if step <= holder.last_step:
            then[holder.seat] = holder.name
    return then

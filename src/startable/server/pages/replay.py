"""The page that shows a finished game."""

import htpy as h

from startable.server.live import LiveTable
from startable.server.pages import shell


def page(table: LiveTable) -> h.Node:
    viewers = (h.option(value=str(seat))[name] for seat, name in enumerate(table.position.ledger.labels))
    return shell.stage(
        h.div(".row.scrubber")[
            h.button("#back", type="button", aria_label="One step back")["◀"],
            h.input("#scrub", type="range", min="0", max=str(table.position.step), value="0", aria_label="Step"),
            h.button("#forward", type="button", aria_label="One step forward")["▶"],
            h.select("#viewer", aria_label="Seen by")[h.option(value="")["Spectator"], viewers],
        ]
    )

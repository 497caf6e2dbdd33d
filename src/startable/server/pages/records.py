"""The page that opens a record's file, and lists those that `startable replay` was given."""

from collections.abc import Collection

import htpy as h

from startable.engine.registry import find_title
from startable.kit.drawing.phrases import counted, listed
from startable.server.replays.library import KEPT_SECONDS, MAX_RECORD_BYTES
from startable.server.replays.uploaded import UploadedRecord


def page(given: Collection[UploadedRecord], max_zipped_bytes: int) -> h.Element:
    picker = h.input(
        "#record.unseen",
        type="file",
        accept=".json,.gz",
        data_most_bytes=MAX_RECORD_BYTES,
        data_most_zipped=max_zipped_bytes,
    )
    return h.main(".sheet.narrow")[
        h.h1["Replay a record"],
        bool(given) and h.ul(".given")[map(_list_item, given)],
        h.p[
            "A record is the file that Save gives at the end of a game, or one that the lab has kept. ",
            "Choose one, or drop it on this page.",
        ],
        h.label(".button.primary.picker")["Open a record…", picker],
        h.p("#reading", role="status"),
        h.p(".problem.lines", role="alert"),
        h.small[
            f"It may have up to {MAX_RECORD_BYTES // 1_000_000} MB. The server stores nothing of it, and forgets it ",
            f"{KEPT_SECONDS // 3600} hours after it was last looked at.",
        ],
    ]


def _list_item(upload: UploadedRecord) -> h.Element:
    about = f"{listed(upload.names)}, {counted(len(upload.states), 'step')}. {upload.note}"
    return h.li[h.a(href=f"records/{upload.id}/replay")[h.b[find_title(upload.setup.game).name], h.small[about]]]

"""A table's link as other devices must be given it, with its QR code."""

from dataclasses import dataclass
from functools import lru_cache

import htpy as h
import segno
from fastapi.requests import HTTPConnection
from markupsafe import Markup

from startable.server.http.network import is_loopback
from startable.server.http.requests import config_of
from startable.server.tables.seating import HANDOVER_SECONDS


@dataclass(frozen=True)
class Invitation:
    url: str
    travels: bool
    """Whether other devices can open the link."""

    @classmethod
    def to(cls, table_id: str, connection: HTTPConnection) -> "Invitation":
        return cls.at(f"tables/{table_id}", connection)

    @classmethod
    def at(cls, path: str, connection: HTTPConnection) -> "Invitation":
        base, config = connection.base_url, config_of(connection)
        here = str(base.replace(scheme="https" if base.is_secure else "http"))
        if not is_loopback(base.hostname or "") and not config.origin.endswith(f"//{base.netloc}"):
            return cls(f"{here}{path}", travels=True)
        return cls(f"{config.network_url or here}{path}", travels=config.network_url is not None)

    @property
    def html(self) -> Markup:
        return _invitation(self)

    def handover(self, seat: int, name: str, code: str) -> Markup:
        warning = f"It works once, for {HANDOVER_SECONDS // 60} minutes. Keep it private: it gives away your seat."
        link = Invitation(f"{self.url}#seat={seat}&code={code}", self.travels)
        return Markup(
            h.section[
                h.h2[f"Move {name}'s seat"],
                link.shown("On the other device, open this link or scan the code.", "The link that moves your seat"),
                h.p[warning],
            ]
        )

    def field(self, label: str) -> h.Element:
        return h.div(".row.link")[
            h.input(readonly=True, value=self.url, aria_label=label), h.button(type="button", data_copy=True)["Copy"]
        ]

    def shown(self, instruction: str, label: str) -> h.Element:
        link = self.field(label)
        if self.travels:
            # Any mask scans, and choosing the best of the eight is most of the work.
            code = segno.make(self.url, micro=False, mask=2).svg_inline(omitsize=True, light="#fff", border=3)
            picture = h.div(".qr", role="img", aria_label="A QR code of the link")[Markup(code)]
            return h.div[h.p[instruction], link, picture]
        advice = [
            "Other devices cannot reach this server. To let them in, stop it and start it again with ",
            h.code["--lan"],
            ". The table will still be here.",
        ]
        return h.div[h.p[advice], h.p["In another browser on this computer, open:"], link]


@lru_cache(maxsize=1024)
def _invitation(invitation: Invitation) -> Markup:
    return Markup(invitation.shown("Friends open this link, or scan the code.", "This table's link"))

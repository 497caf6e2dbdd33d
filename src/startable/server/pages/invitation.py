"""A link for other devices to open, with its QR code. `routes/links.py` works out its address."""

from dataclasses import dataclass
from functools import lru_cache

import htpy as h
import segno
from markupsafe import Markup

from startable.server.tables.seating import HANDOVER_SECONDS


@dataclass(frozen=True)
class Invitation:
    url: str
    travels: bool
    """Whether other devices can open the link."""

    @property
    def html(self) -> Markup:
        return _invitation(self)

    def handover(self, seat: int, name: str, code: str) -> Markup:
        warning = f"It works once, for {HANDOVER_SECONDS // 60} minutes. Keep it private: it gives away your seat."
        instead = ["To play on both, ", h.a(href="account#devices")["add a device to your player"], " instead."]
        link = Invitation(f"{self.url}#seat={seat}&code={code}", self.travels)
        qr = link.with_qr_code("On the other device, open this link or scan the code.", "The link that moves your seat")
        return Markup(h.section[h.h2[f"Move {name}'s seat"], qr, h.p[warning], h.p[instead]])

    def field(self, label: str) -> h.Element:
        return h.div(".row.link")[
            h.input(readonly=True, value=self.url, aria_label=label), h.button(type="button", data_copy=True)["Copy"]
        ]

    def with_qr_code(self, instruction: str, label: str) -> h.Element:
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
    return Markup(invitation.with_qr_code("Friends open this link, or scan the code.", "This table's link"))

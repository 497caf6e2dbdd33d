"""The bodies of the workshop's requests, about a draft for Reynoldsworld that changes nothing."""

import io
import json
from base64 import b64encode
from random import Random

from PIL import Image

from .packs import Files
from .stage import PASSWORD
from .values import HUGE, NEGATIVE, STRANGE, UNPRINTABLE, Fields, Items, Plain, Shape, Spoiled, word

_ODD_TEXT = [*UNPRINTABLE, *STRANGE, ""]
_ODD_VALUES = [*_ODD_TEXT, *HUGE, *NEGATIVE, b"null", b"[]", b"{}", b"[[7]]", b'{"0":{"image":"x"}}', b"0.5", b"true"]
_PASSWORD = word(PASSWORD, "")
_MAP = {"name": "Ring", "hexes": "R\n", "ship_rows": 6, "last_launch": 4, "image": "", "supply_dice": [4] * 6}


class _Pieces:
    """A draft's pieces are kept and checked whatever they hold, so no odd one need be refused."""

    def sound(self) -> bytes:
        return json.dumps({"maps.ring": _MAP}).encode()

    def spoiled(self, random: Random) -> Spoiled:
        odd = Plain(1, odd=_ODD_VALUES).spoiled(random).json
        if random.random() < 0.3:
            key = random.choice(["rounds", "maps", "maps.standard", "game", "maps.a.b", ".", *STRANGE])
            return Spoiled(b"{%s:%s}" % (json.dumps(key).encode(), odd), surely=False)
        marked = json.dumps({"maps.ring": _MAP | {random.choice(list(_MAP)): "ODD"}}).encode()
        return Spoiled(marked.replace(b'"ODD"', odd), surely=False)


_DOCUMENT = Fields({"name": Plain("Mine", ["x" * 61], _ODD_TEXT), "pieces": _Pieces()}, ["name"])


def _required(**fields: Shape) -> Fields:
    return Fields(fields, list(fields))


def _key(key: str) -> Plain:
    return Plain(key, ["x" * 301], [*_ODD_TEXT, "maps.", "maps.ring.hexes.0", "rounds", "solo.verdicts.99"])


def _picture() -> Plain:
    Image.new("RGB", (8, 8)).save(file := io.BytesIO(), "PNG")
    data = file.getvalue()
    bad = [b"", data[:40], b"<svg/>", data[:16] + b"\x7f" * 8 + data[24:]]
    return Plain(b64encode(data).decode(), [*(b64encode(each).decode() for each in bad), "!"])


_PLACE = Items([Plain(0, odd=[*HUGE, *NEGATIVE]), Plain(0, odd=[*HUGE, *NEGATIVE])])
_STROKE = Fields({"brush": Plain("*", odd=_ODD_TEXT), "places": Items([_PLACE]), "grow": word("top")}, unsent=["grow"])

ACCEPTED: dict[str, list[Shape]] = {
    "POST /ui/drafts": [
        Fields({"game": word("void"), "served": word("none"), "password": _PASSWORD}, ["game"], unsent=["served"]),
        _required(files=Files("reynoldsworld"), password=_PASSWORD),
    ],
    "POST /ui/drafts/{draft_id}/check": [_required(document=_DOCUMENT, key=_key("maps.ring"))],
    "POST /ui/drafts/{draft_id}/starter": [_required(document=_DOCUMENT, key=_key("maps"))],
    "POST /ui/drafts/{draft_id}/paint": [_required(document=_DOCUMENT, key=_key("maps.ring"), stroke=_STROKE)],
    "POST /ui/drafts/{draft_id}/pictures": [_required(data=_picture(), password=_PASSWORD)],
}
REFUSED: dict[str, list[Shape]] = {
    "POST /ui/drafts/{draft_id}": [_required(revision=Plain(99, [*HUGE, *NEGATIVE]), document=_DOCUMENT)],
    "POST /ui/drafts/{draft_id}/table": [
        _required(seats=Items([word("open")] * 9, [b"[]"]), key=_key("maps.ring"), password=_PASSWORD)
    ],
    "POST /ui/drafts/{draft_id}/runs": [_required(games=Plain(10, [*HUGE, *NEGATIVE]), password=_PASSWORD)],
}
"""Even as they stand, so that no odd value can change the draft, set a table or start a run."""

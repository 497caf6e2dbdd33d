"""Puts a pack's pictures into a drawing. svglib sees only a placeholder for each, and so never opens a file."""

import re
from collections.abc import Mapping
from io import BytesIO
from typing import Any

from PIL import Image, ImageOps
from reportlab.graphics.shapes import DirectDraw
from reportlab.lib.utils import ImageReader

from startable.kit.drawing.pictures import MARKUP

_QUALITY = 90


class Picture(DirectDraw):  # type: ignore[misc]
    """Fills a box with rounded corners. The file holds it as a JPEG, once however often it is drawn."""

    _attrMap = None  # noqa: N815 - ReportLab would refuse attributes that it does not know

    def __init__(self, jpeg: bytes, box: tuple[float, ...], corner: float) -> None:
        self._jpeg, self._box, self._corner = jpeg, box, corner

    def drawDirectly(self, renderer: Any) -> None:  # noqa: N802
        canvas = renderer._canvas  # noqa: SLF001 - the only way from a renderer to its page
        x, y, width, height = self._box
        canvas.saveState()
        canvas.transform(1, 0, 0, -1, x, y + height)  # in a drawing, y runs down
        outline = canvas.beginPath()
        outline.roundRect(0, 0, width, height, self._corner)
        canvas.clipPath(outline, stroke=0)
        canvas.drawImage(ImageReader(BytesIO(self._jpeg)), 0, 0, width, height)
        canvas.restoreState()


class Pictures:
    def __init__(self, by_id: Mapping[str, bytes]) -> None:
        self._by_id = by_id
        self._cropped: dict[tuple[str, float], bytes] = {}
        self.placed: dict[str, Picture] = {}
        """By the id of its placeholder."""

    def with_placeholders(self, art: str) -> str:
        return MARKUP.sub(self._placeholder, art)

    def _placeholder(self, found: re.Match[str]) -> str:
        if found["id"] not in self._by_id:
            return ""
        box = tuple(float(found[name]) for name in ("x", "y", "width", "height"))
        name = f"picture-{len(self.placed)}"
        self.placed[name] = Picture(self._jpeg(found["id"], box[2] / box[3]), box, float(found["corner"] or 0))
        return f'<rect id="{name}" width="1" height="1"/>'

    def _jpeg(self, picture_id: str, shape: float) -> bytes:
        """Cropped to that ratio of width to height, and on white where it is transparent."""
        if (picture_id, shape) not in self._cropped:
            image = Image.open(BytesIO(self._by_id[picture_id]), formats=["WEBP"]).convert("RGBA")
            width = min(image.width, image.height * shape)
            cropped = ImageOps.fit(image, (max(1, round(width)), max(1, round(width / shape))))
            file = BytesIO()
            white = Image.new("RGBA", cropped.size, "white")
            Image.alpha_composite(white, cropped).convert("RGB").save(file, "JPEG", quality=_QUALITY)
            self._cropped[picture_id, shape] = file.getvalue()
        return self._cropped[picture_id, shape]

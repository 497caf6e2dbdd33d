"""Writes pages as a PDF: svglib reads each drawing once, and ReportLab stores it once."""

from collections.abc import Mapping, Sequence
from io import BytesIO
from typing import Any

from reportlab.graphics import renderPDF
from reportlab.graphics.shapes import Group, String
from reportlab.lib.colors import Color
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from svglib.svglib import svg2rlg

from startable.printing.fonts import Fonts
from startable.printing.pages import Page, Placed
from startable.printing.pictures import Pictures

_BLEED = 1.0
"""A margin around each drawing, so that a line along its edge keeps its outer half."""


def write(pages: Sequence[Page], fonts: Fonts, title: str, by_id: Mapping[str, bytes]) -> bytes:
    pictures = Pictures(by_id)
    file = BytesIO()
    canvas = Canvas(file, invariant=True, pageCompression=True, initialFontName=fonts.usual, lang="en")
    canvas.setTitle(title)
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("startable")
    canvas.setViewerPreference("PrintScaling", "None")
    forms: dict[tuple[str, tuple[float, float]], str] = {}
    for key in dict.fromkeys((placed.art, placed.size) for page in pages for placed in page.placed):
        art, (width, height) = key
        forms[key] = f"art{len(forms)}"
        canvas.beginForm(forms[key], -_BLEED * mm, -_BLEED * mm, (width + _BLEED) * mm, (height + _BLEED) * mm)
        _draw(canvas, fonts, pictures, art, width, height)
        canvas.endForm()
    listed: set[str] = set()
    for number, page in enumerate(pages):
        canvas.setPageSize((page.paper.width * mm, page.paper.height * mm))
        canvas.bookmarkPage(f"page{number}")
        for index, name in enumerate(name for name in dict.fromkeys(page.parts) if name not in listed):
            canvas.bookmarkPage(f"page{number}-{index}")
            canvas.addOutlineEntry(name, f"page{number}-{index}")
        listed.update(page.parts)
        for placed in page.placed:
            _place(canvas, placed, forms[placed.art, placed.size], page.paper.height)
        _draw(canvas, fonts, pictures, page.art, page.paper.width, page.paper.height)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _place(canvas: Any, placed: Placed, form: str, page_height: float) -> None:
    width, height = placed.size
    canvas.saveState()
    if placed.window:
        x, y, across, down = placed.window
        window = canvas.beginPath()
        window.rect(x * mm, (page_height - y - down) * mm, across * mm, down * mm)
        canvas.clipPath(window, stroke=0)
    canvas.translate(placed.x * mm, (page_height - placed.y - height) * mm)
    if placed.upside_down:
        canvas.transform(-1, 0, 0, -1, width * mm, height * mm)
    canvas.doForm(form)
    canvas.restoreState()


def _draw(canvas: Any, fonts: Fonts, pictures: Pictures, art: str, width: float, height: float) -> None:
    across, down = width + 2 * _BLEED, height + 2 * _BLEED
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{across}mm" height="{down}mm" '
        f'viewBox="{-_BLEED} {-_BLEED} {across} {down}" font-family="Helvetica">{pictures.with_placeholders(art)}</svg>'
    )
    drawing: Any = svg2rlg(BytesIO(svg.encode()))
    _prepare(drawing, fonts, pictures)
    drawing.initialFontName = fonts.usual
    renderPDF.draw(drawing, canvas, -_BLEED * mm, -_BLEED * mm)


def _prepare(group: Any, fonts: Fonts, pictures: Pictures) -> None:
    """Gives each text fonts that have its characters, makes all paint opaque, and puts in the pictures."""
    for index, shape in enumerate(group.contents):
        if picture := pictures.placed.get(getattr(shape, "svgid", "")):
            group.contents[index] = picture
            continue
        if isinstance(shape, Group):
            _prepare(shape, fonts, pictures)
            continue
        for paint in ("fill", "stroke"):
            colour, opacity = getattr(shape, f"{paint}Color", None), getattr(shape, f"{paint}Opacity", None)
            if colour is not None and (share := min(colour.alpha, 1 if opacity is None else opacity)) < 1:
                setattr(shape, f"{paint}Color", _on_white(colour, share))
            if opacity is not None and opacity < 1:
                setattr(shape, f"{paint}Opacity", 1)
        if isinstance(shape, String):
            group.contents[index] = _with_fonts(shape, fonts)


def _on_white(colour: Any, opacity: float) -> Any:
    """Blends a colour with white. ReportLab's forms cannot hold transparency, and many printers rasterize it."""
    return Color(*(1 - opacity * (1 - channel) for channel in colour.rgb()))


def _with_fonts(text: Any, fonts: Fonts) -> Any:
    runs = fonts.runs(text.text, "Bold" in text.fontName)
    x = text.x - text.fontSize * sum(run.width for run in runs) * {"middle": 0.5, "end": 1}.get(text.textAnchor, 0)
    pieces = []
    for run in runs:
        letters = String(
            x / run.squeeze, text.y, run.text, fontName=run.font, fontSize=text.fontSize, fillColor=text.fillColor
        )
        pieces.append(Group(letters, transform=(run.squeeze, 0, 0, 1, 0, 0)))
        x += text.fontSize * run.width
    return pieces[0] if len(pieces) == 1 else Group(*pieces)

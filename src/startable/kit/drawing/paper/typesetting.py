"""Sets text as SVG, which wraps nothing by itself. All text is escaped here, and shrinks rather than spills."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from markupsafe import escape

from startable.kit.drawing.paper.parts import Strip
from startable.kit.drawing.paper.shapes import INK, at

BODY = 3.1
"""The size of body text: just under 9 points."""
LEGIBLE = 1.6
_LEADING = 1.25
_BASELINE = 0.95
_ICON = 1.2
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_WORDS = re.compile(r" +|[\u2e80-\u9fff\uf900-\ufaff][\u3001\u3002\uff01-\uff1f]*|[^ \u2e80-\u9fff\uf900-\ufaff]+")
"""A line can break at a space, and after any Chinese or Japanese character but before its punctuation."""


class Bold(str):
    __slots__ = ()


@dataclass(frozen=True)
class Icon:
    """A picture within a line of text. It is centred on the origin, and `across` is its width."""

    art: str
    across: float


Span = str | Icon


class Para:
    def __init__(self, *spans: Span, scale: float = 1, colour: str = INK, centred: bool = False) -> None:
        self.spans = spans
        self.scale = scale
        self.colour = colour
        self.centred = centred


def _plain(text: str) -> str:
    return unicodedata.normalize("NFC", _UNPRINTABLE.sub(" ", text))


def _text(text: str, x: float, y: float, size: float, colour: str, bold: bool, anchor: str = "start") -> str:
    style = ' font-weight="bold"' * bold + f' text-anchor="{anchor}"' * (anchor != "start")
    return f'<text x="{x:.2f}" y="{y:.2f}" font-size="{size:.3f}" fill="{colour}"{style}>{escape(text)}</text>'


class Typesetter:
    def __init__(self, measure: Callable[[str, bool], float]) -> None:
        """`measure` gives the width of a text, plain or bold, at size 1."""
        self._measure = measure
        self.too_small: list[str] = []
        """Each text that had to be set too small to read."""

    def label(
        self,
        text: object,
        x: float,
        y: float,
        size: float = BODY,
        *,
        room: float = 0,
        colour: str = INK,
        bold: bool = False,
        anchor: str = "middle",
    ) -> str:
        """One line, no wider than `room`, whose capitals are centred on the height y."""
        words = _plain(str(text)).strip()
        width = self._measure(words, bold)
        if 0 < room < width * size:
            size = room / width
            self._warn_if_too_small(words, size)
        return _text(words, x, y + 0.365 * size, size, colour, bold, anchor)

    def flow(self, paras: Sequence[Para | str], width: float, size: float = BODY, gap: float = 0.4) -> Strip:
        """Paragraphs, as high as they need to be. The gap between them is a share of the size."""
        art, y = "", 0.0
        for given in paras:
            para = Para(given) if isinstance(given, str) else given
            own = size * para.scale
            for spans in self._lines(para, width / own):
                art += self._set(spans, para, width, y, own)
                y += own * _LEADING
            y += gap * size
        return Strip(art, max(0, y - gap * size))

    def block(
        self,
        paras: Sequence[Para | str],
        box: tuple[float, float, float, float],
        size: float = BODY,
        middle: bool = False,
    ) -> str:
        """Paragraphs within x, y, width and height: at the top, or in the middle."""
        x, y, width, height = box
        while (strip := self.flow(paras, width, size)).height > height or (
            size > LEGIBLE * 1.1 and self._splits_a_word(paras, width / size)
        ):
            size *= 0.94
        spans = (span for para in paras for span in ((para,) if isinstance(para, str) else para.spans))
        self._warn_if_too_small(next((span for span in spans if isinstance(span, str)), ""), size)
        return at(x, y + middle * (height - strip.height) / 2, strip.art)

    def _warn_if_too_small(self, text: str, size: float) -> None:
        if size < LEGIBLE and text not in self.too_small:
            self.too_small.append(text)

    def _width(self, span: Span) -> float:
        return _ICON if isinstance(span, Icon) else self._measure(span, isinstance(span, Bold))

    def _splits_a_word(self, paras: Sequence[Para | str], width: float) -> bool:
        each = (Para(para) if isinstance(para, str) else para for para in paras)
        return any(self._width(word) * para.scale > width for para in each for word in _words(para))

    def _units(self, para: Para, width: float) -> Iterator[list[Span]]:
        """What stays together on a line: a word with the icons that touch it, or else a letter of one too long."""
        units: list[list[Span]] = []
        for word in _words(para):
            last = units[-1][-1] if units else " "
            if " " not in (word, last) and (isinstance(word, Icon) or isinstance(last, Icon)):
                units[-1].append(word)
            else:
                units.append([word])
        for unit in units:
            if sum(map(self._width, unit)) <= width:
                yield unit
                continue
            for word in unit:
                pieces: Sequence[Span] = [word] if isinstance(word, Icon) else _letters(word)
                yield from ([piece] for piece in pieces)

    def _lines(self, para: Para, width: float) -> Iterator[list[Span]]:
        line: list[Span] = []
        used = 0.0
        for unit in self._units(para, width):
            blank, length = unit == [" "], sum(map(self._width, unit))
            if line and not blank and used + length > width:
                yield line
                line, used = [], 0.0
            if line or not blank:
                line += unit
                used += length
        if line:
            yield line

    def _set(self, spans: list[Span], para: Para, width: float, top: float, size: float) -> str:
        runs: list[Span] = []
        for span in spans:
            if runs and isinstance(span, str) and isinstance(runs[-1], str) and type(span) is type(runs[-1]):
                runs[-1] = type(span)(runs[-1] + span)
            else:
                runs.append(span)
        if isinstance(runs[-1], str):
            runs[-1] = type(runs[-1])(runs[-1].rstrip())
        x = (width - size * sum(map(self._width, runs))) / 2 if para.centred else 0.0
        art = ""
        for run in runs:
            if isinstance(run, Icon):
                art += at(x + size * _ICON / 2, top + size * 0.6, run.art, size * (_ICON - 0.08) / run.across)
            elif run.strip():
                indent = size * self._measure(run[: len(run) - len(run.lstrip())], isinstance(run, Bold))
                art += _text(run.strip(), x + indent, top + size * _BASELINE, size, para.colour, isinstance(run, Bold))
            x += size * self._width(run)
        return art


def _words(para: Para) -> Iterator[Span]:
    for span in para.spans:
        if isinstance(span, Icon):
            yield span
        else:
            kind = Bold if isinstance(span, Bold) else str
            yield from (kind(word if word.strip(" ") else " ") for word in _WORDS.findall(_plain(span)))


def _letters(word: str) -> list[str]:
    """Each letter with the marks that sit on it."""
    letters: list[str] = []
    for character in word:
        if letters and unicodedata.category(character).startswith("M"):
            letters[-1] += character
        else:
            letters.append(character)
    return [type(word)(letter) for letter in letters]

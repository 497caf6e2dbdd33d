"""Finds a font for each character: the user's own, then ReportLab's Vera, then those of this computer."""

import os
import re
import struct
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path

import reportlab
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont, shapeStr

from startable.engine.errors import BadInput, quote, some_of
from startable.printing.direction import is_right_to_left, left_to_right

_VERA = Path(reportlab.__file__).parent / "fonts"
_CONDENSED = 0.9
"""The horizontal scale of Vera and of DejaVu, which are wide. DejaVu's own condensed style is made this way."""
_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    "$WINDIR/Fonts",
    "$LOCALAPPDATA/Microsoft/Windows/Fonts",
)
_BROAD = (
    *("dejavusans", "notosansregular", "arial", "liberationsansregular", "segoeui", "seguisym", "arialunicode"),
    *("notosanssymbolsregular", "notosanssymbols2regular", "droidsansfallbackfull", "wqymicrohei", "wqyzenhei"),
    *("msyh", "yugothr", "malgun", "applegothic", "nanumgothic", "nirmala", "leelawui", "freesans"),
)
"""Files that cover much of Unicode on Linux, macOS and Windows, named as `_key` names them."""
_BOLD = {"dejavusans": "dejavusansbold", "notosansregular": "notosansbold", "arial": "arialbd", "segoeui": "segoeuib"}
_MISSING_GLYPH = "?"


@dataclass(frozen=True)
class Run:
    text: str
    font: str
    squeeze: float
    width: float
    """The width at size 1."""


class _Face:
    def __init__(self, path: Path) -> None:
        self.name = f"startable {path}"
        font = TTFont(self.name, str(path))
        pdfmetrics.registerFont(font)
        self.characters = frozenset(chr(code) for code, glyph in font.face.charToGlyph.items() if glyph)
        self.squeeze = _CONDENSED if _key(path).startswith(("vera", "dejavusans")) else 1.0

    def run(self, text: str) -> Run:
        return Run(text, self.name, self.squeeze, self.squeeze * pdfmetrics.stringWidth(text, self.name, 1))

    def shaped(self, text: str) -> Run:
        """A run whose letters are joined, reordered and mirrored as their script requires."""
        glyphs = shapeStr(text, self.name, 1, force=True)
        advances = [glyph.x_advance for glyph in getattr(glyphs, "__shapeData__", ())]
        width = self.squeeze * sum(advances) / 1000
        return Run(glyphs, self.name, self.squeeze, width) if advances else self.run(glyphs)


def _plain(letters: Iterable[tuple[_Face, str]]) -> list[Run]:
    return [face.run("".join(letter for _, letter in run)) for face, run in groupby(letters, lambda pair: pair[0])]


def _needs_shaping(word: str) -> bool:
    return not word.isascii() and (is_right_to_left(word) or any(unicodedata.category(c)[0] == "M" for c in word))


def _key(path: Path) -> str:
    return re.sub(r"[^a-z0-9]", "", path.stem.lower())


@cache
def _face(path: Path) -> _Face | None:
    try:
        return _Face(path)
    except (TTFError, OSError, LookupError, ValueError, struct.error):
        return None


@cache
def system_fonts() -> dict[str, Path]:
    folders = (Path(os.path.expandvars(folder)).expanduser() for folder in _FOLDERS)
    found = (
        path for folder in folders if folder.is_absolute() and folder.is_dir() for path in sorted(folder.rglob("*"))
    )
    return {_key(path): path for path in found if path.suffix.lower() in (".ttf", ".ttc")}


class Fonts:
    def __init__(self, own: Sequence[Path] = ()) -> None:
        self._own = [self._read(path) for path in own]
        self._vera = {False: self._read(_VERA / "Vera.ttf"), True: self._read(_VERA / "VeraBd.ttf")}
        self._runs: dict[tuple[str, bool], list[Run]] = {}
        self._missing: dict[str, str] = {}
        """Each character that no font has, and a word that it is in."""
        self._unshaped: dict[str, None] = {}
        self.usual = self._vera[False].name

    @staticmethod
    def _read(path: Path) -> _Face:
        if not path.is_file():
            raise BadInput(f"The font {quote(str(path))} is not a file.")
        face = _face(path.resolve())
        if face is None:
            raise BadInput(f"The font {quote(str(path))} cannot be embedded. Use a .ttf with TrueType outlines.")
        return face

    def measure(self, text: str, bold: bool) -> float:
        return sum(run.width for run in self.runs(text, bold))

    def runs(self, text: str, bold: bool) -> list[Run]:
        """Splits text into runs of one font, from left to right. A word keeps to one font if any has all of it."""
        if (text, bold) not in self._runs:
            runs: list[Run] = []
            for complex_script, words in groupby(left_to_right(text), _needs_shaping):
                if complex_script:
                    runs += [run for word in words for run in self._shaped(word, bold)]
                else:
                    runs += _plain(pair for word in words for pair in self._assign_fonts(word, bold))
            self._runs[text, bold] = runs
        return self._runs[text, bold]

    def _shaped(self, word: str, bold: bool) -> list[Run]:
        """A word that no one font covers is shaped in parts."""
        letters = list(self._assign_fonts(word, bold))
        parts = [(face, "".join(letter for _, letter in run)) for face, run in groupby(letters, lambda pair: pair[0])]
        if find_spec("uharfbuzz") is None:
            self._unshaped[word] = None
            return _plain(letters)
        return [face.shaped(text) for face, text in (parts[::-1] if is_right_to_left(word) else parts)]

    def _assign_fonts(self, word: str, bold: bool) -> Iterator[tuple[_Face, str]]:
        word = "".join(letter for letter in word if not _invisible(letter))
        whole = self._face_for(word, bold)
        for letter in word:
            face = whole or self._face_for(letter, bold)
            if face is None and not letter.isspace():
                self._missing.setdefault(letter, word)
            yield (face, letter) if face else (self._vera[bold], " " if letter.isspace() else _MISSING_GLYPH)

    def _face_for(self, text: str, bold: bool) -> _Face | None:
        if self._vera[bold].characters.issuperset(text):
            return self._vera[bold]
        return next((face for face in self._candidates(text, bold) if face.characters.issuperset(text)), None)

    def _candidates(self, text: str, bold: bool) -> Iterator[_Face]:
        """The fonts to try. Reading one is slow, so of the system's only broad ones and the script's own are tried."""
        yield from self._own
        scripts = sorted({unicodedata.name(letter, "none").split()[0].lower() for letter in text})
        keys = [*_BROAD, *(f"notosans{script}regular" for script in scripts)]
        for key in keys:
            for name in (_BOLD.get(key, key.replace("regular", "bold")), key) if bold else (key,):
                if name in system_fonts() and (face := _face(system_fonts()[name])):
                    yield face

    def warnings(self) -> list[str]:
        found = []
        if self._missing:
            missing = (f"U+{ord(letter):04X} in {quote(word)}" for letter, word in self._missing.items())
            found.append(
                f"No font here has these characters, which are printed as {_MISSING_GLYPH}: {some_of(missing)}. "
                "Give a TrueType font that has them with --font FILE.ttf."
            )
        if self._unshaped:
            found.append(
                "Without the package uharfbuzz, the letters of these words are not joined or ordered as they should "
                f"be: {some_of(map(quote, self._unshaped))}."
            )
        return found


def _invisible(letter: str) -> bool:
    """True for joiners, marks of direction and variation selectors."""
    return unicodedata.category(letter) == "Cf" or "\ufe00" <= letter <= "\ufe0f"

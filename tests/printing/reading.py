"""Makes a PDF, and reads it back as a viewer would."""

import pypdfium2 as pdfium

import startable
from startable import printing
from startable.engine import packs
from startable.engine.registry import assemble, find_title

MM = 72 / 25.4
SIZES = {"a4": (210, 297), "letter": (215.9, 279.4)}


def load(game_id, tmp_path=None, pack=""):
    if not pack:
        return startable.load(game_id)
    path = tmp_path / "pack.toml"
    path.write_text(f'game = "{game_id}"\nformat = 1\n{pack}', "utf-8")
    title = find_title(game_id)
    return assemble(title, None, {}, packs.content_of(title, [packs.read_pack(path)]))


class Printed:
    def __init__(self, game, paper="a4", **options):
        self.printout = printing.render(game, paper, **options)
        self.pdf = pdfium.PdfDocument(self.printout.pdf)
        self.texts = [" ".join(page.get_textpage().get_text_range().split()) for page in self.pdf]

    def numbers(self, title):
        """The indexes of the pages with exactly that title."""
        return [n for n, text in enumerate(self.texts) if f"{title} {n + 1} of {len(self.texts)}" in text]

    def text(self, title):
        return " ".join(self.texts[n] for n in self.numbers(title))

    def corners(self, number):
        """The lower left corner of each piece on a page, in millimetres."""
        forms = self.pdf[number].get_objects([pdfium.raw.FPDF_PAGEOBJ_FORM], max_depth=1)
        return [tuple(value / MM for value in form.get_matrix().get()[4:]) for form in forms]

    def place_of(self, number, word):
        """Where a word starts, in millimetres."""
        page = self.pdf[number].get_textpage()
        index, _ = page.search(word, match_case=True, match_whole_word=True).get_next()
        return tuple(value / MM for value in page.get_charbox(index, loose=True)[:2])

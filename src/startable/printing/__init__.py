"""Print-and-play: a game's content as a PDF. Importing this package needs no extra; rendering needs `print`."""

from startable.printing.pages import PAPERS
from startable.printing.press import Printout, is_printable, render

__all__ = ["PAPERS", "Printout", "is_printable", "render"]

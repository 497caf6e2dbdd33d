"""Print-and-play: a game's content as a PDF. Importing this package needs no extra; rendering needs `print`."""

from startable.printing.document import Printout, is_printable, render
from startable.printing.pages import PAPERS

__all__ = ["PAPERS", "Printout", "is_printable", "render"]

"""The sentences that the operator's page and commands share."""

from rich.filesize import decimal

from startable.kit.drawing.phrases import counted
from startable.server.tables import timers
from startable.store.shrinking import Shrunk


def amount(count: int, size: int) -> str:
    return f"{counted(count, 'table')} ({decimal(size)})"


def idle(seconds: float) -> str:
    """In its largest unit alone."""
    return " ".join(timers.in_words(max(1.0, seconds)).split()[:2])


def of_shrinking(shrunk: Shrunk) -> str:
    if shrunk.before is None or shrunk.after is None:
        return shrunk.advice or ""
    if shrunk.after < shrunk.before and not shrunk.advice:
        return f"The file shrank from {decimal(shrunk.before)} to {decimal(shrunk.after)}."
    return f"The file takes {decimal(shrunk.after)}. {shrunk.advice or 'It has no space to give back.'}"

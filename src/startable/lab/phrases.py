"""Formats numbers for the lab's sentences and tables."""

from startable.kit.drawing.phrases import counted
from startable.lab.stats.estimates import Estimate


def _decimals(size: float) -> int:
    return 1 if abs(size) >= 100 else 2


def uncapitalized(label: str) -> str:
    """A measure's label for the middle of a sentence. A term such as War Readiness stays as it is."""
    return label if label.istitle() and " " in label else label[:1].lower() + label[1:]


def level(value: float, is_share: bool) -> str:
    return f"{value:.1%}" if is_share else f"{value:,.{_decimals(value)}f}"


def span(estimate: Estimate, is_share: bool) -> str:
    return f"{level(estimate.low, is_share)} to {level(estimate.high, is_share)}"


def level_and_span(estimate: Estimate | None, is_share: bool) -> tuple[str, str]:
    return (level(estimate.mean, is_share), span(estimate, is_share)) if estimate else ("-", "-")


def confidence(comparisons: int) -> str:
    return f"Allowing for {comparisons} comparisons" if comparisons > 1 else "With 95% confidence"


def gap(size: float, is_share: bool) -> str:
    """The size of a difference. For shares, it is in percentage points."""
    return f"{100 * abs(size):.1f} points" if is_share else level(abs(size), False)


def signed(value: float, is_share: bool) -> str:
    return f"{100 * value:+z.1f}" if is_share else f"{value:+z,.{_decimals(value)}f}"


def signed_span(estimate: Estimate, is_share: bool) -> str:
    return f"{signed(estimate.low, is_share)} to {signed(estimate.high, is_share)}"


def change(estimate: Estimate, is_share: bool) -> str:
    return f"{signed(estimate.mean, is_share)}{' points' * is_share} ({signed_span(estimate, is_share)})"


def duration(seconds: float) -> str:
    for unit, length in (("day", 86400), ("hour", 3600), ("minute", 60)):
        if seconds >= 1.75 * length:
            return f"about {counted(round(seconds / length), unit)}"
    return f"about {counted(max(1, round(seconds) if seconds < 10 else 5 * round(seconds / 5)), 'second')}"

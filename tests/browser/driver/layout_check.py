"""Finds clipped text and covered controls in a table's page."""

from pathlib import Path

SCRIPT = Path(__file__).with_name("layout_check.js").read_text()


def layout_faults(page, every_tab=False):
    while (found := page.evaluate("everyTab => window.layoutFaults?.(everyTab)", every_tab)) is None:
        page.evaluate(f"() => {{ {SCRIPT} }}")
    return found

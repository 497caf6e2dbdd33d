"""The check that the other browser tests use."""

import pytest

from tests.browser.accessibility import findings

pytestmark = pytest.mark.browser


def test_axe_runs_its_mild_its_optional_and_its_experimental_rules(visit):
    page = visit(None)
    page.set_content("""<!doctype html><html lang="en"><title>Faults</title><main><h1>Title</h1><h3>Too deep</h3>
        <p style="color: #666">Grey</p><button aria-label="Stop">Go on</button><div tabindex="0">Idle</div></main>""")
    assert {rule for rule, *_ in findings(page)} == {
        "heading-order",
        "color-contrast-enhanced",
        "label-content-name-mismatch",
        "focus-order-semantics",
    }

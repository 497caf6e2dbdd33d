from axe_playwright_python.base import AXE_SCRIPT

RUN = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"], selectors: false });
    const grave = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    return grave.map(({ id, nodes: [first] }) => [id, first.html, first.failureSummary]);
}"""


def assert_accessible(page):
    """No serious or critical finding by axe."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    assert page.evaluate(RUN) == []

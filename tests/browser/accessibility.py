from axe_playwright_python.base import AXE_SCRIPT

# A finding has its rule's impact, so the milder rules need not run.
RUN = """async () => {
    const isGrave = ({ impact }) => impact === "serious" || impact === "critical";
    const mild = axe.getRules().map(({ ruleId }) => axe.utils.getRule(ruleId)).filter((rule) => !isGrave(rule));
    const rules = Object.fromEntries(mild.map(({ id }) => [id, { enabled: false }]));
    const { violations } = await axe.run({ rules, resultTypes: ["violations"], selectors: false });
    return violations.map(({ id, nodes: [first] }) => [id, first.html, first.failureSummary]);
}"""


def assert_accessible(page):
    """No serious or critical finding by axe."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    assert page.evaluate(RUN) == []

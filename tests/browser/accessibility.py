from axe_playwright_python.base import AXE_SCRIPT

RUN = """async () => {
    // What three rules get wrong about a table. Each still holds for everything else.
    const EXCUSED = {
        // A piece takes the focus so as to explain itself, though nothing can be done with it.
        "focus-order-semantics": ({ element }) => element.matches("[role=img]:is([data-tip], [data-spot])"),
        // The figures on a space are part of its drawing, which its label describes.
        "label-content-name-mismatch": ({ element }) => element.matches("[data-spot]"),
        // These are large enough, but can be scrolled half under the prompt or a lesson.
        "target-size": ({ element }) =>
            element.matches(".play-area *") && Math.min(element.offsetWidth, element.offsetHeight) >= 24,
    };
    const rules = Object.fromEntries(axe.getRules().map(({ ruleId }) => [ruleId, { enabled: true }]));
    // To read a shadow root's style sheets, axe would copy them inline, which the page's policy forbids.
    const options = { rules, preload: !document.querySelector("#preview"), selectors: false, elementRef: true };
    const { violations } = await axe.run({ ...options, resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) =>
        nodes.filter((node) => !EXCUSED[id]?.(node)).map((node) => [id, node.html, node.failureSummary]),
    );
}"""


def findings(page):
    """By every rule that axe has, also those that it leaves off by default."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    return page.evaluate(RUN)


def assert_accessible(page):
    found = findings(page)
    assert not found, (page.url, found)

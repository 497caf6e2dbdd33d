import os
import shutil

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.browser.driver.inputs import FULL_SPEED
from tests.serving import Server

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
# Each window would load the pages of its address bar, which takes over a second. The rest are from Playwright's
# own list of features to turn off, which this one replaces.
UNWANTED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,SpareRendererForSitePerProcess,"
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,LensOverlay,MediaRouter,"
    "PaintHolding,Translate,OptimizationHints"
)
# Drawing through an emulated graphics card would cost more than all the rest.
FLAGS = ["--disable-gpu", "--disable-gpu-rasterization", "--disable-smooth-scrolling", f"--disable-features={UNWANTED}"]
# Pages are laid out and painted as ever, but most tiles get no pixels. No test looks at those; a screenshot would.
FEW_PIXELS = ["--force-gpu-mem-available-mb=1"] if os.environ.get("CI") else []
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
TABLET = PHONE | {"viewport": {"width": 1024, "height": 768}}


def installed():
    """The headless shell is the same engine without the browser's own windows, which cost a second for each test."""
    names = ("chromium-headless-shell", *NAMES)
    return os.environ.get("STARTABLE_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def launch(playwright, *flags):
    """With nothing on the PATH, Playwright looks where Chrome's own installer puts it."""
    path = installed()
    return playwright.chromium.launch(executable_path=path, channel=None if path else "chrome", args=[*FLAGS, *flags])


@pytest.fixture(scope="package")
def browser():
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        try:
            chromium = launch(playwright, *FEW_PIXELS)
        except Error:
            if installed() or os.environ.get("CI"):
                raise
            pytest.skip("No Chromium or Chrome is installed. Install one, or name it in STARTABLE_CHROMIUM.")
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("browser") / "tables.db") as running:
        yield running


@pytest.fixture
def server(shared_server):
    """A server and its workers take seconds to start, so tests share one, each with tables of its own."""
    yield shared_server
    shared_server.assert_no_traceback()


@pytest.fixture
def visit(browser, server, request):
    """Opens a page in a browser of its own, or with no path a blank one. Any error in a page fails the test."""
    contexts, errors = [], []
    # A test that stops the server or sends a stale move expects the request to fail.
    expected = ["net::ERR_", "status of 409"]

    # Hundreds of moves would spend most of their time on animations, which the short tests run.
    motion = "reduce" if "_whole_" in request.node.name else "no-preference"

    def note(message):
        if message.type == "error" and not any(words in message.text for words in expected):
            errors.append(message.text)

    def open_page(path="/", device=LAPTOP, refusals=False, missing=False):
        expected.extend(["status of 401", "status of 422"] * refusals + ["status of 404"] * missing)
        contexts.append(browser.new_context(base_url=server.url, reduced_motion=motion, **device))
        contexts[-1].add_init_script(FULL_SPEED)
        page = contexts[-1].new_page()
        page.on("console", note)
        page.on("pageerror", errors.append)
        if path:
            page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []

"""A pytest plugin that skips the tests of packages that `run.py` left out, having no wheel for this computer.

A test that fails to import one, or fails after the product has looked for it in this process, is skipped by itself.
One that needs it in another process says so with `@pytest.mark.needs(PACKAGE)`.
"""

import os

import pytest

from startable.engine import extras

MODULES = {
    "open-spiel": ("open_spiel", "pyspiel"),
    "python-bidi": ("bidi",),
    "pywebpush": ("pywebpush", "cryptography"),
    "vl-convert-python": ("vl_convert",),
}
"""Where they are not named after their package."""

asked_for = []
"""The modules that the product has looked for during the current test."""


def pytest_addoption(parser):
    parser.addoption("--without", action="append", default=[], metavar="PACKAGE", help="Skip the tests that need it.")


def pytest_configure(config):
    if config.option.without and os.environ.get("CI"):
        raise pytest.UsageError(f"CI runs every test, so it needs {', '.join(config.option.without)}.")


def left_out(config, module):
    """The package that would have brought this module, if it was left out."""
    packages = config.option.without
    return next((name for name in packages if module in MODULES.get(name, [name.replace("-", "_")])), None)


def reason(package):
    return f"{package} has no wheel for this computer."


def missing_module(error):
    while error is not None and not isinstance(error, ModuleNotFoundError):
        error = error.__cause__
    return (getattr(error, "name", None) or "").partition(".")[0]


def skip_if_left_out(config, report, modules):
    if package := next(filter(None, (left_out(config, module) for module in modules)), None):
        report.outcome, report.longrepr = "skipped", (report.fspath, 1, f"Skipped: {reason(package)}")


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    report = yield
    if report.failed:
        skip_if_left_out(collector.config, report, [missing_module(report.call.excinfo.value)])
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.failed and call.excinfo is not None:
        skip_if_left_out(item.config, report, [missing_module(call.excinfo.value), *asked_for])
    return report


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    asked_for.clear()
    for package in (package for mark in item.iter_markers("needs") for package in mark.args):
        if package in item.config.option.without:
            pytest.skip(reason(package))


@pytest.fixture(scope="session", autouse=True)
def note_what_the_product_asks_for():
    """Skipping there and then would kill the thread of an in-process server."""
    find_spec = extras.find_spec

    def find_and_note(module):
        asked_for.append(module)
        return find_spec(module)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(extras, "find_spec", find_and_note)
        yield

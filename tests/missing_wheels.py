"""A pytest plugin that skips the tests of packages that `run.py` left out, having no wheel for this computer.

A test that imports one, or makes the product ask for it in this process, is skipped by itself. One that needs it in a
server or another process says so with `@pytest.mark.needs(PACKAGE)`.
"""

import os

import pytest

from startable.engine import extras

MODULES = {"open-spiel": ("open_spiel", "pyspiel"), "vl-convert-python": ("vl_convert",)}
"""Where they are not named after their package."""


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


def skip_failed_import(config, report, error):
    while error is not None and not isinstance(error, ModuleNotFoundError):
        error = error.__cause__
    if error is not None and (package := left_out(config, (error.name or "").partition(".")[0])):
        report.outcome, report.longrepr = "skipped", (report.fspath, 1, f"Skipped: {reason(package)}")


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    report = yield
    if report.failed:
        skip_failed_import(collector.config, report, report.call.excinfo.value)
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if call.excinfo is not None:
        skip_failed_import(item.config, report, call.excinfo.value)
    return report


def pytest_runtest_setup(item):
    for package in (package for mark in item.iter_markers("needs") for package in mark.args):
        if package in item.config.option.without:
            pytest.skip(reason(package))


@pytest.fixture(scope="session", autouse=True)
def skip_when_an_extra_is_asked_for(pytestconfig):
    require = extras.require

    def require_or_skip(extra, purpose, *modules):
        for module in modules or extras._MODULES[extra]:
            if package := left_out(pytestconfig, module):
                pytest.skip(reason(package))
        require(extra, purpose, *modules)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(extras, "require", require_or_skip)
        yield

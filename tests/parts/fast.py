"""`pytest --fast` leaves out each test at the moment that it asks for a browser or a server.

Every part says so as it starts, so no test needs a mark, whichever fixture leads to the part.
"""

import pytest

LEFT_OUT = "left out by --fast"
is_on = False


def needs_server():
    """Leave the running test out of a fast run. Call it before starting a browser or server."""
    if is_on:
        pytest.skip(LEFT_OUT)


def pytest_addoption(parser):
    parser.addoption("--fast", action="store_true", help="only what needs no browser or server")


def pytest_configure(config):
    global is_on
    is_on = config.getoption("fast")


@pytest.hookimpl(tryfirst=True)
def pytest_report_teststatus(report):
    """Count these apart from the tests that are skipped because the machine lacks something."""
    if report.skipped and LEFT_OUT in str(report.longrepr):
        return "deselected", "", ""
    return None

"""The built site under a sub-path, and a page that fails its test on any error in the console."""

import fnmatch
from pathlib import PurePosixPath
from urllib.parse import urlsplit

import pytest

from support.hosting import PATIENCE_MS, hosted


@pytest.fixture(scope="session")
def browser_context_args(browser_context_args):
    """Playing by itself and copying the site to the device are much of a short visit's cost. A test asks for them."""
    return browser_context_args | {"reduced_motion": "reduce", "service_workers": "block"}


@pytest.fixture(scope="session")
def site(built):
    """The address of the built page."""
    with hosted() as host:
        yield host.url


@pytest.fixture
def host(site):
    """A host of the test's own, to record requests or to be given faults."""
    with hosted() as host:
        yield host
    asked = [PurePosixPath(urlsplit(request.split()[1]).path).name for request in host.requests if request.strip()]
    assert all(fnmatch.filter(asked, pattern) for pattern in host.faults), "A fault was never met."


@pytest.fixture
def console_errors():
    """What the page has logged as errors. A test that provokes some checks them and clears the list."""
    errors = []
    yield errors
    assert not errors


@pytest.fixture
def page(page, console_errors):
    page.set_default_timeout(PATIENCE_MS)
    page.on("console", lambda message: message.type == "error" and console_errors.append(message.text))
    page.on("pageerror", lambda error: console_errors.append(str(error)))
    return page

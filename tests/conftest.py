"""Settings for every test: seeded property tests, and the browser to drive."""

import os

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings
from playwright.sync_api import expect

from support.hosting import PATIENCE_MS
from tools.browsers import launch_options
from tools.environment import CACHE
from tools.website import build_site

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.register_profile("long", settings.get_profile("seeded"), derandomize=False, max_examples=20_000)
settings.load_profile("seeded")
expect.set_options(timeout=PATIENCE_MS)
# Containers often set this. It makes each child process compile Rockfall anew, and would hide a stray __pycache__.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.fixture(scope="session")
def built():
    """Brings dist/ up to date, in one process at a time. Only the tests that need the page ask for this."""
    with FileLock(CACHE / "build.lock"):
        build_site()


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, browser_type):
    options = launch_options(browser_type, light=browser_type_launch_args.get("headless", True))
    if browser_type.name == "chromium":  # A test is over before optimising its WebAssembly would pay.
        options["args"] = ["--js-flags=--liftoff-only"]
    return browser_type_launch_args | options

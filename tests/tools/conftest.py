import pytest

from tools.website import build_site


@pytest.fixture(scope="session", autouse=True)
def _built():
    build_site()

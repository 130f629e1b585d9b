import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support.browser import CHROMIUM, Devices, chromium
from tests.support.postgres import INITDB, throwaway_postgres
from tests.support.server import serving

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """In CI everything is installed, so a skipped test is a failed one."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Skipped in CI: {report.longrepr[-1]}"
    return report


@pytest.fixture(autouse=True)
def _own_data_folder(tmp_path, monkeypatch):
    """No test may reach the campaigns of whoever runs it."""
    for variable in ("INGLENOOK_DATABASE", "INGLENOOK_SECRET"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))


@pytest.fixture(scope="session")
def postgres():
    if INITDB is None:
        pytest.skip("PostgreSQL is not installed")
    with throwaway_postgres() as running:
        yield running


@pytest.fixture(params=["sqlite", "postgresql"])
def location(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "sqlite":
        return str(tmp_path / "inglenook.db")
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def server(tmp_path):
    with serving(tmp_path / "inglenook.db") as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    if CHROMIUM is None:
        pytest.skip("Chromium is not on PATH")
    with chromium() as running:
        yield running


@pytest.fixture
def devices(browser):
    opened = Devices(browser)
    yield opened
    opened.close()
    assert opened.errors == []

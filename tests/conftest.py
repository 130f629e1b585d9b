import gc
import os
import signal
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.constants_ast import Constants

from inglenook.delivery import courier
from inglenook.table.outbox import notices
from tests.support.browser import CHROMIUM, Devices, chromium
from tests.support.by_post import Clock, Group
from tests.support.postgres import INITDB, throwaway_postgres
from tests.support.proxy import NGINX
from tests.support.server import serving
from tests.support.services import stand_in
from tests.support.tunnel import stand_in_tunnel

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# It also draws on the literals in whichever of our modules are loaded, so that a test's examples
# would depend on the tests before it. No setting turns that off.
patch("hypothesis.internal.conjecture.providers._get_local_constants", Constants).start()

# Under nohup or in the background these are ignored, and the servers under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP"):
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    sampled = set()
    for item in items:
        if item.get_closest_marker("sampled"):
            if item.function in sampled:
                item.add_marker(pytest.mark.sweep)
            sampled.add(item.function)


def pytest_collection_finish():
    # Each full collection would otherwise walk every module that any test imports.
    gc.freeze()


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
    # In place of asking the system for its route to an outside address.
    monkeypatch.setenv("INGLENOOK_ADDRESS", "127.0.0.1")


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
def server(request, tmp_path):
    # It calls on these until it stops. Whatever is set up first is taken down last.
    for name in ("tunnel", "outside"):
        if name in request.fixturenames:
            request.getfixturevalue(name)
    with serving(tmp_path / "inglenook.db") as running:
        yield running


@pytest.fixture
def tunnel(monkeypatch):
    """Until its `install()`, this computer has no cloudflared."""
    if NGINX is None:
        pytest.skip("nginx is not installed")
    with stand_in_tunnel() as running:
        for variable in ("PATH", "INGLENOOK_PROGRAM_FOLDER"):
            monkeypatch.setenv(variable, str(running.path))
        monkeypatch.setattr("inglenook.hosting.tunnel.RETRY_SECONDS", 0.1)
        monkeypatch.setattr("inglenook.hosting.tunnel.SETTLE_SECONDS", 0)
        yield running
        assert not running.is_running(), "It would go on writing in a folder that is being deleted."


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


@pytest.fixture
def outside(monkeypatch):
    """Discord and a push service, stood in for. The outbox waits for nothing."""
    monkeypatch.setattr(courier, "FIRST_RETRY_SECONDS", 0.01)
    monkeypatch.setattr(courier, "POLL_SECONDS", 0.05)
    for occasion in notices.GATHER_SECONDS:
        monkeypatch.setitem(notices.GATHER_SECONDS, occasion, 0)
    with stand_in() as running:
        yield running


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def group(tmp_path, clock, outside):
    with serving(tmp_path / "inglenook.db", clock.chance) as server:
        yield Group(server)

import pytest

from tests.support.browser import visit
from tests.support.other_browsers import PROGRAMS, OtherDevices, missing_for


@pytest.fixture
def ann(server):
    return server.host()


@pytest.fixture
def ben(ann, devices):
    return visit(devices.join(ann.link(), "Ben"), "story")


@pytest.fixture(params=[pytest.param(engine, marks=pytest.mark.sweep) for engine in PROGRAMS])
def other_devices(request):
    """WebKit, then Firefox."""
    if missing := missing_for(request.param):
        pytest.skip(f"Not installed: {', '.join(missing)}")
    with OtherDevices(request.param) as opened:
        yield opened

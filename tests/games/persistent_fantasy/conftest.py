import pytest

from tests.support.fantasy import three_heroes


@pytest.fixture
def table():
    return three_heroes()

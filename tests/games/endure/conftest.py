import pytest

from tests.support.endure import Table


@pytest.fixture
def table():
    return Table()


@pytest.fixture
def mara(table):
    """Ann's survivor, with 35 Endurance and 10 points of running."""
    return table.survivor("Ann", "Mara", items=["a torch"], running=5)


@pytest.fixture
def teo(table):
    """Ben's survivor, with 40 Endurance."""
    return table.survivor("Ben", "Teo")

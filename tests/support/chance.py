from contextlib import contextmanager
from datetime import datetime
from types import SimpleNamespace
from unittest.mock import patch

from inglenook.core.dice import Dice
from inglenook.core.ids import id_source
from inglenook.table.table import DiceAndClock


def seeded(**clock):
    """The same dice and ids in every run."""
    return DiceAndClock(Dice(seed=1), id_source(seed=1001), **clock)


@contextmanager
def from_noon():
    """Every table's clock starts at one noon, so that no midnight parts two runs to be compared."""
    shift = datetime(2026, 3, 1, 12).astimezone() - datetime.now().astimezone()
    shifted = SimpleNamespace(now=lambda zone: datetime.now(zone) + shift)
    with patch("inglenook.table.table.datetime", shifted):
        yield

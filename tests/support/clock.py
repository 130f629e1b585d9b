from contextlib import contextmanager
from datetime import datetime
from types import SimpleNamespace
from unittest.mock import patch


@contextmanager
def from_noon():
    """Every table's clock starts at one noon, so that no midnight parts two runs to be compared."""
    shift = datetime(2026, 3, 1, 12).astimezone() - datetime.now().astimezone()
    shifted = SimpleNamespace(now=lambda zone: datetime.now(zone) + shift)
    with patch("inglenook.table.table.datetime", shifted):
        yield

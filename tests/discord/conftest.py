import gc
import logging

import pytest

from tests.support.discord import simulated_discord


@pytest.fixture
def offline_discord(monkeypatch, caplog):
    """No server has been given a token yet."""
    # What an earlier test left of an event loop logs an error whenever it is collected.
    gc.collect()
    with simulated_discord(monkeypatch) as simulated:
        yield simulated
    assert [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR] == []


@pytest.fixture
def discord(offline_discord, server):
    return offline_discord.connect(server)

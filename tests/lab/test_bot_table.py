import pytest

from inglenook.lab.bot_table import BotTable
from tests.support.bots import RealTable, play


@pytest.mark.parametrize("game", ["persistent_fantasy", "endure"])
def test_bots_find_what_they_would_at_a_real_table(game):
    (_, ours), (_, real) = (play(table, game, sessions=3) for table in (BotTable, RealTable))
    assert ours.counts == real.counts != {}

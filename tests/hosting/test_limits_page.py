import re
from pathlib import Path

from inglenook.core import limits
from inglenook.games.endure import limits as endure
from inglenook.games.persistent_fantasy import limits as persistent_fantasy

PAGE = Path(__file__).parents[2] / "docs" / "limits.md"
MODULES = (limits, endure, persistent_fantasy)


def test_the_limits_page_gives_true_values():
    rows = re.findall(r"\| ([\d,]+)( MB)? \| `(\w+)` \|", PAGE.read_text("utf-8"))
    assert rows
    for number, megabytes, name in rows:
        listed = int(number.replace(",", "")) * (limits.MEGABYTE if megabytes else 1)
        assert {vars(each)[name] for each in MODULES if name in vars(each)} == {listed}, name

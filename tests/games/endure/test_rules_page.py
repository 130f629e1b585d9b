import re
from pathlib import Path

from inglenook.games.endure.rules.pack_format import Pack, read_pack

PAGE = Path(__file__).parents[3] / "docs" / "endure.md"
TEXT = PAGE.read_text(encoding="utf-8")


def test_the_page_lists_every_heading_of_a_pack():
    headings = [name.replace("_", " ").capitalize() for name in Pack.model_fields][2:]
    assert [heading for heading in headings if heading not in TEXT] == []


def test_the_pages_pack_can_be_read():
    assert read_pack(re.search(r"```text\n(.*?)```", TEXT, re.DOTALL)[1]).name == "Salt mine"
